//! Binding native methods (JVMS 5.6).

use rjvm_runtime::{JResult, Method, NativeBinding, Thread};

/// The `Services` entry.
pub fn bind_native(_: &mut Thread, method: &'static Method) -> JResult<&'static NativeBinding> {
    let _ = crate::registry::native(method);
    todo!()
}
