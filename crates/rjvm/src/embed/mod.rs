//! The API for Rust programs. Their code always runs with the thread stopped, so the collector never waits for it.

mod builder;
mod by_name;
mod closures;
mod convert;
mod error;
mod events;
mod java;
mod method;
mod object;

pub use builder::Builder;
pub(crate) use closures::bind_native;
pub use convert::{Arguments, FromJava, Parameters, ToJava};
pub use error::{Error, Exception, Result};
pub use events::{ClassEvent, Step};
pub use java::Java;
pub use method::Method;
pub use object::Object;
