//! The run-time exceptions of JVMS 6.5.

use rjvm_runtime::{Class, JResult, Thread, errors};

use crate::execute::access::length;
use crate::execute::machine::{At, Resume};
use crate::execute::operands::Word;

/// The class of the object in a slot that the fast path has found not to be null.
pub fn class_in(thread: &Thread, at: At, slot: u16) -> &'static Class {
    Class::of(at.object(thread, slot).expect("checked by the fast path"))
}

pub fn throw(thread: &mut Thread, at: At) -> JResult<Resume> {
    let exception = thread.non_null(at.handle(at.ip.b))?;
    Err(thread.throw_object(exception.get(thread)))
}

/// The message is worked out only if the program asks for it.
pub fn null_pointer(thread: &mut Thread, _: At) -> JResult<Resume> {
    Err(thread.throw_bare(&errors::NULL_POINTER_EXCEPTION))
}

pub fn division_by_zero(thread: &mut Thread, _: At) -> JResult<Resume> {
    Err(thread.throw(&errors::ARITHMETIC_EXCEPTION, "/ by zero"))
}

pub fn out_of_bounds(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (index, length) = (at.get(at.ip.c()) as i32, at.object(thread, at.ip.b).map_or(0, length));
    let message = format_args!("Index {index} out of bounds for length {length}");
    Err(thread.throw(&errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION, message))
}

pub fn array_store(thread: &mut Thread, at: At) -> JResult<Resume> {
    Err(thread.throw(&errors::ARRAY_STORE_EXCEPTION, class_in(thread, at, at.ip.a)))
}

pub fn class_cast(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (found, wanted) = (class_in(thread, at, at.ip.b), <&Class>::from_bits(at.ip.e().into()));
    let origins = rjvm_loader::access::describe_origin(thread, found, wanted);
    let message = format_args!("class {found} cannot be cast to class {wanted} ({origins})");
    Err(thread.throw(&errors::CLASS_CAST_EXCEPTION, message))
}

pub fn illegal_receiver(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (found, interface) = (class_in(thread, at, at.ip.b), <&Class>::from_bits(at.ip.w().into()));
    let message =
        format_args!("Receiver class {found} must be the current class or a subtype of interface {interface}");
    Err(thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message))
}
