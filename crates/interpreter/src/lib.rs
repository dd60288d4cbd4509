//! Runs Java methods.

use rjvm_runtime::{JResult, Method, Thread, Value};

pub fn call(_: &mut Thread, _: &'static Method, _: &[Value]) -> JResult<Value> {
    todo!()
}

pub use call as call_virtual;

pub fn null_pointer_message(_: &'static Method, _bci: u16) -> Option<String> {
    todo!()
}
