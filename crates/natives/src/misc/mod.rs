//! The natives of `jdk.internal`: `Unsafe`, signals, and what the library asks about its VM.

pub mod raw_access;
pub mod raw_memory;
pub mod signal;
pub mod unsafe_objects;
pub mod vm;
