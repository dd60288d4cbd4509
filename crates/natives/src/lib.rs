//! What native code and the class library ask of the VM.

mod binding;
mod config;
mod lang;
pub mod libraries;
pub mod reflect;
mod registry;
pub mod shim;
pub mod table;
pub mod threads;

pub use binding::bind_native;
pub use config::{Config, config, configure, on_halt};
pub use lang::assertions::{AssertionRule, Assertions};
pub use registry::intrinsic;
