//! The natives of `java.lang.reflect` and `jdk.internal.reflect`.

pub mod array;
pub mod constant_pool;
pub mod invocation;
pub mod members;

pub use members::{field_of, method_of, new_executable, new_field};
