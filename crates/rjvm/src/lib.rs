//! rjvm, a small bytecode-interpreting JVM.

mod cache;
pub mod launcher;
pub mod options;
pub mod process;
mod trace;
mod vm;

pub use vm::{StartError, Vm};
