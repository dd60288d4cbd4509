//! The natives of `java.lang.invoke`, and of `StackWalker`, which names its frames' methods in the same way.

pub mod member_name;
pub mod resolution;
pub mod stack_walker;
