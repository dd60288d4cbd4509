//! rjvm, a small bytecode-interpreting JVM.

pub mod options;
