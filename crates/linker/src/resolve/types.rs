//! References to classes (JVMS 5.4.3.1).

use rjvm_classfile::{CpIndex, FieldType, MethodDescriptor};
use rjvm_runtime::{Class, JResult, Thread, Thrown, errors};
use smallvec::SmallVec;

use crate::access;
use crate::outcome::Outcome;

/// Only code that was not verified can name an entry of the wrong kind.
#[cold]
pub(super) fn throw_wrong_entry(thread: &mut Thread, from: &Class, index: CpIndex) -> Thrown {
    thread.throw(&errors::VERIFY_ERROR, format_args!("Illegal type at constant pool entry {} in class {from}", index.0))
}

#[inline]
fn entry(from: &'static Class, index: CpIndex) -> Option<(&'static [u8], Outcome<Class>)> {
    // SAFETY: the word of a class entry is used only here.
    Some((from.pool.class_name(index)?, unsafe { Outcome::new(from.resolved(index)) }))
}

pub fn class(thread: &mut Thread, from: &'static Class, index: CpIndex) -> JResult<&'static Class> {
    // No name finds a hidden class.
    if index == from.this_class {
        return Ok(from);
    }
    let (name, outcome) = entry(from, index).ok_or_else(|| throw_wrong_entry(thread, from, index))?;
    outcome.settle(thread, from, |thread| {
        let class = rjvm_loader::load_referenced_class(thread, from.loader(), name)?;
        rjvm_loader::access::check_package(thread, from, class)?;
        access::check_class(thread, from, class).map(|()| class)
    })
}

#[inline]
pub fn peek_class(from: &'static Class, index: CpIndex) -> Option<&'static Class> {
    if index == from.this_class { Some(from) } else { entry(from, index)?.1.peek() }
}

/// Resolves a type in a descriptor as if the pool had an entry for it (JVMS 5.4.3.5).
pub(super) fn field_type(thread: &mut Thread, from: &'static Class, field_type: FieldType) -> JResult<&'static Class> {
    let class = rjvm_loader::load_type(thread, from.loader(), field_type)?;
    rjvm_loader::access::check_package(thread, from, class)?;
    access::check_class(thread, from, class).map(|()| class)
}

/// A method descriptor whose types are resolved.
#[derive(Clone)]
pub(crate) struct Signature {
    pub descriptor: &'static [u8],
    pub params: SmallVec<[&'static Class; 4]>,
    pub result: &'static Class,
}

impl Signature {
    pub fn resolve(thread: &mut Thread, from: &'static Class, descriptor: &'static [u8]) -> JResult<Self> {
        let mut types = MethodDescriptor::new(descriptor).params();
        let params = types.by_ref().map(|param| field_type(thread, from, param)).collect::<JResult<_>>()?;
        Ok(Self { descriptor, params, result: field_type(thread, from, types.result())? })
    }
}
