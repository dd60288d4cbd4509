//! Native libraries.

use rjvm_loader::source::Jdk;
use rjvm_runtime::{JResult, Thread};

/// Loads the stand-in for `libjvm.so`, and `libjava`. The error names the cause. Not for the built-in runtime.
pub fn boot(_: &mut Thread, _: &Jdk) -> Result<(), String> {
    let _: Option<JResult<()>> = None;
    todo!()
}
