//! Linking (JVMS 5.4) and initialization (JVMS 5.5).
//!
//! [`resolve`] works on constant-pool entries and remembers each outcome. [`lookup`], [`access`] and [`constraints`]
//! are its steps, for callers that have no constant pool: JNI, method handles and reports.

pub mod access;
pub mod constraints;
mod init;
mod link;
pub mod lookup;
mod member;
mod outcome;
pub mod resolve;
mod select;
mod sites;
pub mod verify;

pub use init::{Dependence, awaited_class, describe_cycle, initialize};
pub use link::{Verification, link, prepare_methods, set_verification};
pub use member::Member;
pub use resolve::{CallSite, FieldUse, Invocation, Loadable};
pub use select::{peek_selected, select_method, select_special};
pub use sites::Concat;
