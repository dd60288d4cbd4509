//! rjvm, a small bytecode-interpreting JVM.

mod cache;
mod check;
pub mod launcher;
pub mod options;
pub mod process;
mod report;
mod vm;

pub use vm::{StartError, Vm};
