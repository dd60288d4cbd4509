//! Direct byte buffers.

use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Obj, Thread, known_fields};

use super::env::{Object, jni_functions};

/// From 21 on.
static NEW_BUFFER: KnownMethod = KnownMethod::new("java/nio/DirectByteBuffer", "<init>", "(JJ)V");
static NEW_BUFFER_17: KnownMethod = KnownMethod::new("java/nio/DirectByteBuffer", "<init>", "(JI)V");

known_fields! { "java/nio/Buffer"; ADDRESS: i64 = "address"; CAPACITY: i32 = "capacity"; }

/// A buffer over memory that it does not own.
pub fn new_direct_buffer(thread: &mut Thread, address: i64, capacity: i64) -> JResult<Handle> {
    match NEW_BUFFER.find(thread)? {
        Some(_) => NEW_BUFFER.construct(thread, &[address.into(), capacity.into()]),
        None => NEW_BUFFER_17.construct(thread, &[address.into(), i32::try_from(capacity).unwrap_or(-1).into()]),
    }
}

fn direct(thread: &Thread, buffer: Object) -> Option<Obj<'_>> {
    let is_direct = |class: &Class| class.all_interfaces.iter().any(|it| it.is_boot_class("sun/nio/ch/DirectBuffer"));
    buffer.get(thread).filter(|&buffer| is_direct(Class::of(buffer)) && ADDRESS.exists(buffer))
}

jni_functions! {
    fn new(thread, address: i64, capacity: i64) -> Handle {
        new_direct_buffer(thread, address, capacity)
    }

    fn address(thread, buffer: Object) -> i64 {
        Ok(direct(thread, buffer).map_or(0, |buffer| ADDRESS.get(buffer)))
    }

    fn capacity(thread, buffer: Object) -> i64 {
        Ok(direct(thread, buffer).map_or(-1, |buffer| CAPACITY.get(buffer).into()))
    }
}
