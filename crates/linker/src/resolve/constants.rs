//! Loadable constants (JVMS 5.1): numbers, strings, classes, method types, method handles and dynamic constants.

use rjvm_classfile::{
    BasicType, BootstrapMethod, Constant, CpIndex, DynamicRef, FieldType, MemberKind, MemberRef, ReferenceKind,
};
use rjvm_runtime::{Class, Handle, JResult, Metadata, RootCell, Thread, Value, boxing, jdk, strings};

use super::library;
use super::types::{self, throw_wrong_entry};
use crate::lookup;
use crate::outcome::Outcome;

#[derive(Clone, Copy)]
pub enum Loadable {
    /// The bits of a frame's slot.
    Primitive(u64),
    Null,
    Reference(&'static RootCell),
}

impl Metadata for Loadable {}

enum Entry {
    Number(u64),
    Class,
    Object(Constant<'static>, Outcome<Loadable>),
}

#[inline]
fn entry(from: &'static Class, index: CpIndex) -> Option<Entry> {
    Some(match from.pool.get(index)? {
        Constant::Integer(value) => Entry::Number(value.cast_unsigned().into()),
        Constant::Float(value) => Entry::Number(value.to_bits().into()),
        Constant::Long(value) => Entry::Number(value.cast_unsigned()),
        Constant::Double(value) => Entry::Number(value.to_bits()),
        Constant::Class(_) => Entry::Class,
        it @ (Constant::String(_) | Constant::MethodType(_) | Constant::MethodHandle(..) | Constant::Dynamic(_)) => {
            // SAFETY: the words of these entries are used only here.
            Entry::Object(it, unsafe { Outcome::new(from.resolved(index)) })
        }
        _ => return None,
    })
}

pub fn constant(thread: &mut Thread, from: &'static Class, index: CpIndex) -> JResult<Loadable> {
    match entry(from, index).ok_or_else(|| throw_wrong_entry(thread, from, index))? {
        Entry::Number(bits) => Ok(Loadable::Primitive(bits)),
        Entry::Class => {
            let class = types::class(thread, from, index)?;
            thread.scoped(|thread| class.mirror(thread).map(|_| Loadable::Reference(class.mirror_cell())))
        }
        Entry::Object(constant, outcome) => {
            let attempt = |thread: &mut Thread| {
                let loadable = match compute(thread, from, index, constant)? {
                    Value::Reference(None) => Loadable::Null,
                    Value::Reference(Some(object)) => Loadable::Reference(from.owner().anchor(object.get(thread))),
                    primitive => Loadable::Primitive(primitive.to_bits(thread)),
                };
                Ok(from.owner().arena.keep(loadable))
            };
            outcome.settle(thread, from, attempt).copied()
        }
    }
}

#[inline]
pub fn peek_constant(from: &'static Class, index: CpIndex) -> Option<Loadable> {
    match entry(from, index)? {
        Entry::Number(bits) => Some(Loadable::Primitive(bits)),
        Entry::Class => {
            let cell = types::peek_class(from, index)?.mirror_cell();
            (!cell.is_empty()).then_some(Loadable::Reference(cell))
        }
        Entry::Object(_, outcome) => outcome.peek().copied(),
    }
}

fn compute(thread: &mut Thread, from: &'static Class, index: CpIndex, constant: Constant<'static>) -> JResult<Value> {
    match constant {
        Constant::String(text) => strings::intern_mutf8(thread, text).map(Value::from),
        Constant::MethodType(descriptor) => library::method_type(thread, from, descriptor),
        Constant::MethodHandle(kind, member) => {
            let reference = from.pool.member_ref(member).ok_or_else(|| throw_wrong_entry(thread, from, member))?;
            method_handle(thread, from, kind, reference)
        }
        Constant::Dynamic(dynamic) => {
            let bootstrap = resolve_bootstrap(thread, from, index, dynamic, |thread| {
                types::field_type(thread, from, FieldType::new(dynamic.descriptor))?.mirror(thread).map(Value::from)
            })?;
            let result = library::link_dynamic_constant(thread, from, &bootstrap)?;
            match FieldType::new(dynamic.descriptor).basic_type() {
                BasicType::Reference => Ok(result),
                primitive => {
                    let value = result.handle().and_then(|boxed| boxing::unbox(thread, boxed.get(thread), primitive));
                    thread.non_null(value)
                }
            }
        }
        _ => Err(throw_wrong_entry(thread, from, index)),
    }
}

/// JVMS 5.4.3.5. The library looks the member up, through `MethodHandleNatives.resolve`.
fn method_handle(
    thread: &mut Thread,
    from: &'static Class,
    kind: ReferenceKind,
    reference: MemberRef<'static>,
) -> JResult<Value> {
    let class = types::class(thread, from, reference.class)?;
    lookup::check_class_kind(thread, class, reference.kind)?;
    // The library would report this as a matter of access.
    if reference.kind != MemberKind::Field
        && let Some(method) = lookup::method(class, reference.name, reference.descriptor)
    {
        lookup::check_staticness(thread, method, kind)?;
    }
    let member_type = match reference.kind {
        MemberKind::Field => {
            types::field_type(thread, from, FieldType::new(reference.descriptor))?.mirror(thread)?.into()
        }
        _ => library::method_type(thread, from, reference.descriptor)?,
    };
    library::link_method_handle(thread, from, kind, class, reference.name, member_type)
}

pub(super) fn bootstrap_method(from: &Class, dynamic: DynamicRef) -> Option<BootstrapMethod<'static>> {
    from.attributes().bootstrap_methods().nth(dynamic.bootstrap.into())
}

/// The first task of JVMS 5.4.3.6: the bootstrap method, then the type, then the static arguments.
pub(super) fn resolve_bootstrap(
    thread: &mut Thread,
    from: &'static Class,
    index: CpIndex,
    dynamic: DynamicRef,
    resolve_type: impl FnOnce(&mut Thread) -> JResult<Value>,
) -> JResult<library::Bootstrap> {
    // A constant may be among its own arguments.
    thread.check_native_stack()?;
    let specifier = bootstrap_method(from, dynamic).ok_or_else(|| throw_wrong_entry(thread, from, index))?;
    let target = from.pool.method_handle(specifier.method).and_then(|(_, member)| from.pool.member_ref(member));
    library::require(thread, || match target {
        Some(target) => {
            let class = rjvm_classfile::names::binary_name(from.pool.class_name(target.class).unwrap_or_default());
            format!("the bootstrap method {class}.{}", rjvm_runtime::text(target.name))
        }
        None => "a bootstrap method".into(),
    })?;
    let method = boxed_constant(thread, from, specifier.method)?.into();
    let result_type = resolve_type(thread)?;
    let indices: Vec<CpIndex> = specifier.arguments.collect();
    let arguments = match indices.is_empty() {
        true => Value::NULL,
        false => {
            thread.new_array_of(jdk::OBJECT.core(), indices, |thread, it| boxed_constant(thread, from, it))?.into()
        }
    };
    let name = strings::intern_mutf8(thread, dynamic.name)?.into();
    Ok(library::Bootstrap { index, method, name, result_type, arguments })
}

fn boxed_constant(thread: &mut Thread, from: &'static Class, index: CpIndex) -> JResult<Option<Handle>> {
    let bits = match constant(thread, from, index)? {
        Loadable::Null => return Ok(None),
        Loadable::Reference(cell) => return Ok(Handle::of_cell(cell)),
        Loadable::Primitive(bits) => bits,
    };
    let primitive = match from.pool.get(index) {
        Some(Constant::Float(_)) => BasicType::Float,
        Some(Constant::Long(_)) => BasicType::Long,
        Some(Constant::Double(_)) => BasicType::Double,
        Some(Constant::Dynamic(dynamic)) => FieldType::new(dynamic.descriptor).basic_type(),
        _ => BasicType::Int,
    };
    // SAFETY: a constant whose type is a reference type is never a `Loadable::Primitive`.
    let value = unsafe { Value::from_bits(thread, primitive, bits) };
    boxing::to_object(thread, primitive, value)
}
