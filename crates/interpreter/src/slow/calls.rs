//! The slow paths of calls.

use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::Bytecode;
use rjvm_linker::Concat;
use rjvm_linker::resolve::{self, Invocation};
use rjvm_runtime::code::Code;
use rjvm_runtime::frame::HEADER_SLOT;
use rjvm_runtime::{Class, JResult, Metadata, Method, Thread, Thrown, errors, services};

use super::faults::class_in;
use super::link::{bytecode_at, copies};
use crate::execute::calls::{Call, method_of_handle};
use crate::execute::instructions::Op;
use crate::execute::machine::{At, Resume};
use crate::execute::operands::Word;
use crate::translate::code_of;

pub fn poll_or_overflow(thread: &mut Thread, at: At) -> JResult<Resume> {
    // The appendix of a call may take one slot more.
    if at.fp as usize + at.ip.tail().distance as usize + 8 > thread.stack_limit() {
        return Err(thread.throw_stack_overflow());
    }
    thread.poll();
    Ok(Resume::Retry)
}

pub fn throw_not_implemented(thread: &mut Thread, receiver: &Class, interface: &Class) -> Thrown {
    let message = format_args!("Class {receiver} does not implement the requested interface {interface}");
    thread.throw(&errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, message)
}

/// The code that instances of `receiver` run for `resolved`, by way of its dispatch table.
pub fn select(thread: &mut Thread, receiver: &'static Class, resolved: &'static Method) -> JResult<&'static Code> {
    if let Some(target) = receiver.state.dispatch.find(resolved.id()) {
        // SAFETY: the table holds the starts of code that the receiver keeps alive.
        return Ok(unsafe { Code::from_id(target - size_of::<Code>() as u32) });
    }
    if !receiver.extends(resolved.class()) {
        return Err(throw_not_implemented(thread, receiver, resolved.class()));
    }
    let selected = rjvm_linker::select_method(thread, receiver, resolved)?;
    let code = code_of(thread, selected)?;
    receiver.set_dispatch(resolved, code.start());
    Ok(code)
}

pub fn fill_dispatch_table(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (receiver, origin) = (class_in(thread, at, at.ip.b), at.origin());
    if let Bytecode::Invoke(kind, index) = bytecode_at(origin)
        && let Some(Invocation::Interface { interface, .. }) = resolve::peek_method(origin.method.class(), index, kind)
        && !receiver.extends(interface)
    {
        return Err(throw_not_implemented(thread, receiver, interface));
    }
    select(thread, receiver, <&Method>::from_bits(at.ip.tail().method.load(Relaxed).into()))?;
    Ok(Resume::Retry)
}

pub fn stop_caching(_: &mut Thread, at: At) -> JResult<Resume> {
    at.ip.set_handler(Op::CallSelected.handler(copies(at.ip)));
    Ok(Resume::Retry)
}

pub fn translate_form(thread: &mut Thread, at: At) -> JResult<Resume> {
    match at.object(thread, at.ip.b).and_then(method_of_handle) {
        Some(method) => code_of(thread, method).map(|_| Resume::Retry),
        None => Err(thread.throw(&errors::INTERNAL_ERROR, "a method handle's form has not been prepared")),
    }
}

fn member_of(at: At) -> &'static Method {
    Call::copying(at, 0).trailing_member().ok().expect("checked by the fast path")
}

pub fn translate_member(thread: &mut Thread, at: At) -> JResult<Resume> {
    code_of(thread, member_of(at)).map(|_| Resume::Retry)
}

pub fn select_member(thread: &mut Thread, at: At) -> JResult<Resume> {
    select(thread, class_in(thread, at, at.ip.b), member_of(at)).map(|_| Resume::Retry)
}

pub fn concatenate(thread: &mut Thread, at: At) -> JResult<Resume> {
    // SAFETY: linking stored the id, and the recipe lies in the arena of the code's class.
    let string = unsafe { Concat::from_id(at.ip.e()) }.run(thread, at.arguments(at.ip.b))?;
    Ok(Resume::With(string.get(thread).bits().into(), 2))
}

pub fn run_native(thread: &mut Thread, at: At) -> JResult<Resume> {
    let method = at.code().tables.method;
    let binding = match method.native().get() {
        Some(binding) => binding,
        None => method.native().set_once((services().bind_native)(thread, method)?),
    };
    let arguments = at.arguments(HEADER_SLOT - method.argument_count() as u16);
    (binding.call)(thread, binding, arguments).map(|bits| Resume::With(bits, 1))
}
