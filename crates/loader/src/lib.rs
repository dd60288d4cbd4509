//! Loading (JVMS 5.3): finds the bytes of classes and turns them into classes of a loader.
//!
//! Names are modified UTF-8 in internal form. No lock of this crate is held while Java code runs.

pub mod access;
pub mod boot;
pub mod builtin;
pub mod cached;
pub mod constraints;
mod define;
mod delegate;
mod derive;
mod origin;
pub mod source;
mod sources;

pub use boot::{find_boot_class, load_boot_class};
pub use define::{HiddenOptions, define_class, define_hidden_class};
pub use delegate::{NEEDS_JDK, find_loaded, load_class, load_referenced_class, load_type};
pub use derive::MAX_HIERARCHY_DEPTH;
pub use sources::{Library, Sources, sources};

type Loaded = rjvm_runtime::JResult<&'static rjvm_runtime::Class>;
type Found = rjvm_runtime::JResult<Option<&'static rjvm_runtime::Class>>;
