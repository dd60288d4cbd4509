//! Static fields of the class library that the VM writes.

use rjvm_runtime::{JResult, KnownClass, Thread, Value, errors};

/// Initializes the class, then sets its field, even a final one.
pub(crate) fn set(thread: &mut Thread, class: &KnownClass, name: &str, value: impl Into<Value>) -> JResult<()> {
    let class = class.initialized(thread)?;
    let field = class.fields().iter().find(|field| field.is_static() && field.name() == name.as_bytes());
    let field = field.ok_or_else(|| thread.throw(&errors::NO_SUCH_FIELD_ERROR, format_args!("{class}.{name}")))?;
    let mirror = class.mirror(thread)?;
    value.into().store(thread, mirror.get(thread), field.offset(), field.basic_type);
    Ok(())
}
