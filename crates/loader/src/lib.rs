//! Loading (JVMS 5.3): finds the bytes of classes and turns them into classes of a loader.

pub mod source;
