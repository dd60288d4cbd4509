//! Fields. One function serves every type, which the field itself knows.

use std::sync::atomic::{Ordering::SeqCst, fence};

use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Field, Handle, JResult, Metadata, Thread, Value, errors, text};

use super::env::{Env, Object, Text, is_float, jni_functions, value_from_native};
use crate::reflect::members;

pub(super) extern "C" fn field_id<const STATIC: bool>(env: Env, class: Object, name: Text, descriptor: Text) -> usize {
    env.enter(|thread| {
        let [name, descriptor] = [&name, &descriptor].map(|text| text.bytes().unwrap_or_default());
        let class = class.class(thread)?;
        thread.initialize(class, InitCause::Jni)?;
        let found = match STATIC {
            true => rjvm_linker::lookup::field(class, name, descriptor).filter(|field| field.is_static()),
            false => {
                class.superclasses().find_map(|it| it.declared_field(name, descriptor).filter(|it| !it.is_static()))
            }
        };
        found.map(|field| field.id() as usize).ok_or_else(|| {
            let (name, descriptor) = (text(name), text(descriptor));
            let message = if STATIC { name.into_owned() } else { format!("{class}.{name} {descriptor}") };
            thread.throw(&errors::NO_SUCH_FIELD_ERROR, message)
        })
    })
}

#[inline]
fn holder(thread: &mut Thread, object: Object, field: &Field) -> JResult<Handle> {
    if field.is_static() { field.class().mirror(thread) } else { object.required(thread) }
}

jni_functions! {
    fn get(thread, object: Object, field: &'static Field) -> Value {
        let holder = holder(thread, object, field)?;
        Ok(Value::load(thread, holder.get(thread), field.offset(), field.basic_type))
    }

    /// The value is in the register that its type takes.
    fn set(thread, object: Object, field: &'static Field, integer: u64, float: f64) -> () {
        let (holder, kind) = (holder(thread, object, field)?, field.basic_type);
        let value = value_from_native(thread, kind, if is_float(kind) { float.to_bits() } else { integer });
        value.store(thread, holder.get(thread), field.offset(), kind);
        if field.is_volatile() {
            fence(SeqCst);
        }
        Ok(())
    }

    fn from_reflected(thread, object: Object) -> usize {
        let field = thread.non_null(object.get(thread).and_then(members::field_of))?;
        thread.initialize(field.class(), InitCause::Jni).map(|()| field.id() as usize)
    }

    fn to_reflected(thread, _class: Object, field: &'static Field) -> Handle {
        members::new_field(thread, field)
    }
}
