//! The natives of `java.lang`.

pub mod arraycopy;
pub mod assertions;
pub mod caller;
pub mod class;
pub mod class_loader;
pub mod class_relatives;
pub mod module;
pub mod object;
pub mod reference;
pub mod system;
pub mod thread;
pub mod throwable;
