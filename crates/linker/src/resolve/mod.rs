//! Resolution of constant-pool entries (JVMS 5.4.3), each when it is first used.
//!
//! The `peek_` functions have no side effects. They answer only for an entry that is resolved and fit for the use.

mod call_sites;
mod constants;
mod fields;
mod library;
mod methods;
mod types;

pub use call_sites::{CallSite, call_site, peek_call_site};
pub use constants::{Loadable, constant, peek_constant};
pub use fields::{FieldUse, STRICT_FINALS_VERSION, field, peek_field};
pub use methods::{Invocation, method, peek_method};
pub(crate) use types::Signature;
pub use types::{class, peek_class};
