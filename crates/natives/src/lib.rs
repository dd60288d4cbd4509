//! What native code and the class library ask of the VM.

pub mod shim;
