//! Linking an instruction when it first runs (JVMS 5.4.3), and initializing the class that it needs (JVMS 5.5).
//!
//! The instruction keeps coming here until that class is fully initialized, so that other threads wait for it.

use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::{AccessFlags, Bytecode, InvokeKind, descriptor::MAX_DIMENSIONS};
use rjvm_linker::resolve::{self, CallSite, Invocation, Loadable};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, Frame, JResult, Metadata, Method, Thread, errors};

use super::calls::{select, throw_not_implemented};
use crate::execute::instructions::Op;
use crate::execute::machine::{At, Resume};
use crate::execute::unit::Unit;
use crate::translate::{Linked, NO_HINT, code_of, field_use};

pub fn bytecode_at(origin: Frame) -> Bytecode {
    let code = origin.method.bytecode().map_or(&[][..], |code| code.bytecode);
    rjvm_classfile::decode(code, origin.bci.into()).expect("it was decoded to be translated").0
}

/// The method and the bytecode that an instruction was made of. Its `w` may hold the bytecode until it is linked,
/// which sets `e` or clears both.
fn source_of(at: At) -> (&'static Method, Bytecode) {
    let hint = at.ip.immediate();
    let has_hint = (1..=u32::MAX.into()).contains(&hint) && at.ip.b != NO_HINT;
    let hinted = has_hint.then(|| rjvm_classfile::decode(&hint.to_le_bytes(), 0).ok());
    match hinted.flatten() {
        Some((bytecode, _)) => (at.code().tables.method, bytecode),
        None => {
            let origin = at.origin();
            (origin.method, bytecode_at(origin))
        }
    }
}

/// How many arguments a call copies, which is its mode.
pub fn copies(call: &Unit) -> usize {
    call.tail().sources.iter().take_while(|&&source| source != 0).count()
}

/// `needed` is the class, if any, that the instruction had to initialize.
fn rewrite(unit: &Unit, linked: Linked, mode: usize, needed: Option<&Class>) -> JResult<Resume> {
    let handler = linked.op.handler(mode);
    unit.set_words(linked.w, linked.e);
    if needed.is_none_or(Class::is_initialized) {
        unit.set_handler(handler);
    }
    Ok(Resume::Using(handler))
}

pub fn link(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (method, bytecode) = source_of(at);
    let from = method.class();
    let mut needed = None;
    let linked = match bytecode {
        Bytecode::Ldc(index) | Bytecode::Ldc2(index) => match resolve::constant(thread, from, index)? {
            Loadable::Primitive(bits) => Linked::constant(bits),
            Loadable::Null => Linked::constant(0),
            Loadable::Reference(cell) => Linked::new(Op::LoadCell, cell.address()),
        },
        Bytecode::New(index) => {
            let class = *needed.insert(resolve::class(thread, from, index)?);
            if class.flags.intersects(AccessFlags::INTERFACE | AccessFlags::ABSTRACT) {
                return Err(thread.throw(&errors::INSTANTIATION_ERROR, class));
            }
            if rjvm_runtime::jdk::CLASS.is(class) {
                return Err(thread.throw(&errors::ILLEGAL_ACCESS_ERROR, class));
            }
            thread.initialize(class, InitCause::New)?;
            Linked::new(Op::New, class.id())
        }
        Bytecode::NewArray(element) => Linked::new(Op::NewArray, Class::primitive_array(element).id()),
        Bytecode::NewReferenceArray(index) => {
            let component = resolve::class(thread, from, index)?;
            if component.dimensions() >= MAX_DIMENSIONS {
                return Err(thread.throw(&errors::VERIFY_ERROR, "Array with too many dimensions"));
            }
            Linked::new(Op::NewArray, component.array_class().id())
        }
        Bytecode::NewMultiArray(index, count) => {
            Linked { op: Op::NewNestedArrays, w: count.into(), e: resolve::class(thread, from, index)?.id() }
        }
        Bytecode::CheckCast(index) => Linked::cast(resolve::class(thread, from, index)?),
        Bytecode::InstanceOf(index) => Linked::new(Op::InstanceOf, resolve::class(thread, from, index)?.id()),
        _ => {
            let (index, usage) = field_use(bytecode).expect("no other instruction is linked here");
            let field = resolve::field(thread, method, index, usage)?;
            if usage.is_static {
                let cause = if usage.is_write { InitCause::PutStatic(field) } else { InitCause::GetStatic(field) };
                thread.initialize(needed.insert(field.class()), cause)?;
            }
            Linked::field(field, usage.is_write)
        }
    };
    rewrite(at.ip, linked, 0, needed)
}

pub fn link_call(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (caller, bytecode) = source_of(at);
    let mode = copies(at.ip);
    let invocation = match bytecode {
        Bytecode::Invoke(kind, index) => resolve::method(thread, caller.class(), index, kind)?,
        Bytecode::InvokeDynamic(index) => match resolve::call_site(thread, caller, at.origin().bci, index)? {
            CallSite::Handle { invoker, appendix } => Invocation::Handle { invoker, appendix },
            CallSite::Static(method) => Invocation::Static(method),
            CallSite::Constant(cell) => {
                return rewrite(at.ip, Linked::new(Op::CallConstant, cell.address()), mode, None);
            }
            CallSite::Concat(recipe) => return rewrite(at.ip, Linked::new(Op::CallConcat, recipe.id()), mode, None),
        },
        _ => unreachable!("only calls are linked here"),
    };
    let has_receiver = matches!(bytecode, Bytecode::Invoke(kind, _) if kind != InvokeKind::Static);
    if has_receiver && !matches!(invocation, Invocation::Handle { .. }) {
        thread.non_null(at.handle(at.ip.b))?;
    }
    let mut needed = None;
    let linked = match invocation {
        Invocation::Static(method) => {
            thread.initialize(needed.insert(method.class()), InitCause::InvokeStatic(method))?;
            Linked::direct_call(code_of(thread, method)?, false)
        }
        Invocation::Direct(method) => Linked::direct_call(code_of(thread, method)?, true),
        Invocation::SpecialInInterface { method, interface } => {
            Linked { op: Op::CallChecked, w: interface.id(), e: code_of(thread, method)?.start() }
        }
        Invocation::Virtual(method) => link_selecting(thread, at, method, method.class())?,
        Invocation::Interface { method, interface } => link_selecting(thread, at, method, interface)?,
        Invocation::Handle { invoker, appendix } => {
            Linked { op: Op::CallWithAppendix, w: appendix.address(), e: code_of(thread, invoker)?.start() }
        }
        Invocation::InvokeBasic => Linked::new(Op::CallForm, 0),
        Invocation::LinkToDirect => Linked::new(Op::CallMember, 0),
        Invocation::LinkToSelected => Linked::new(Op::CallSelectedMember, 0),
    };
    rewrite(at.ip, linked, mode, needed)
}

fn link_selecting(thread: &mut Thread, at: At, method: &'static Method, required: &Class) -> JResult<Linked> {
    let receiver = super::faults::class_in(thread, at, at.ip.b);
    if !receiver.extends(required) {
        return Err(throw_not_implemented(thread, receiver, required));
    }
    let target = select(thread, receiver, method)?.start();
    at.ip.tail().method.store(method.id(), Relaxed);
    // A site caches only a class that outlives it, so unloading has no caches to clear. A thread that loses a race
    // to link the site may still write these words, so they are a valid cache either way.
    let holder = at.code().tables.method.class();
    Ok(match receiver.owner().is_permanent() || [holder.owner(), holder.loader()].contains(&receiver.owner()) {
        true => Linked { op: Op::CallWatching, w: receiver.id(), e: target },
        false => Linked::new(Op::CallSelected, 0),
    })
}
