//! The natives of `java.lang`.

pub mod object;
