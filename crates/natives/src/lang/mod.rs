//! The natives of `java.lang`.

pub mod assertions;
pub mod class;
pub mod class_loader;
pub mod class_relatives;
pub mod module;
pub mod object;
