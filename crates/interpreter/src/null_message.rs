//! Helpful `NullPointerException` messages (JEP 358).

use rjvm_runtime::Method;

pub fn null_pointer_message(_method: &'static Method, _bci: u16) -> Option<String> {
    None
}
