//! Runs Java methods.

use rjvm_runtime::{JResult, Method, Thread, Value};

pub fn call(_: &mut Thread, _: &'static Method, _: &[Value]) -> JResult<Value> {
    todo!()
}

pub use call as call_virtual;
