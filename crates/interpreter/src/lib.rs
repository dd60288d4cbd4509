//! Runs Java methods.
//!
//! A method's first call translates its stack bytecode to a register form, whose instructions link themselves as they
//! first run. A hot method is translated again, with what was linked and seen: small callees inlined, constants
//! folded, code that never ran left out, and frequent sequences fused. No machine code is made.

mod entry;
mod execute;
mod null_message;
mod slow;
mod translate;

pub use entry::{call, call_virtual};
pub use null_message::null_pointer_message;
pub use translate::translate_for_cache;
