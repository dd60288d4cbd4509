//! What native code and the class library ask of the VM.

mod binding;
mod builtin;
mod config;
mod hot;
mod invoke;
mod jni;
mod lang;
pub mod libraries;
mod management;
mod misc;
mod os;
pub mod reflect;
mod registry;
pub mod shim;
mod statics;
pub mod table;
mod thread_dump;
pub mod threads;

pub use binding::{bind_native, jni_names};
pub use config::{Config, HeapArchive, config, configure, on_halt};
pub use lang::assertions::{AssertionRule, Assertions};
pub use os::stack_left;
pub use registry::{implements, intrinsic};

/// Throws the error that names something rjvm cannot do.
fn unsupported<T>(thread: &mut rjvm_runtime::Thread, what: &str) -> rjvm_runtime::JResult<T> {
    let class = &rjvm_runtime::errors::UNSUPPORTED_OPERATION_EXCEPTION;
    Err(thread.throw(class, format_args!("rjvm does not support {what}")))
}
