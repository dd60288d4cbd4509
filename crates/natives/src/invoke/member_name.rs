//! `MethodHandleNatives`, which ties a `MemberName` to a field or method of the VM.

use std::sync::atomic::{Ordering::SeqCst, fence};

use rjvm_classfile::{AccessFlags, BasicType, ReferenceKind};
use rjvm_linker::Member;
use rjvm_runtime::jdk::{self, invoke::VM_TARGET};
use rjvm_runtime::{
    Class, Field, Handle, JResult, KnownField, Metadata, Method, Obj, Reference, Thread, Traits, boxing, errors,
    known_fields, strings,
};

use crate::reflect;
use crate::table::{Rest, natives};

known_fields! { "java/lang/invoke/MemberName";
    pub(super) CLASS: Reference = "clazz";
    pub(super) NAME: Reference = "name";
    pub(super) TYPE: Reference = "type";
    FLAGS: i32 = "flags";
}
known_fields! { "java/lang/invoke/CallSite"; TARGET: Reference = "target"; }

// The bits of `flags` above the modifiers.
const IS_METHOD: i32 = 0x1_0000;
const IS_CONSTRUCTOR: i32 = 0x2_0000;
const IS_FIELD: i32 = 0x4_0000;
const CALLER_SENSITIVE: i32 = 0x10_0000;
const TRUSTED_FINAL: i32 = 0x20_0000;
const KIND_SHIFT: u32 = 24;

natives! {
    "java/lang/invoke/MethodHandleNatives" {
        "init" => init,
        "expand" => expand,
        "objectFieldOffset" => |t: &mut Thread, name: Handle| field(t, name, false).map(|it| it.offset() as i64),
        "staticFieldOffset" => |t: &mut Thread, name: Handle| field(t, name, true).map(|it| it.offset() as i64),
        "staticFieldBase" => |t: &mut Thread, name: Handle| field(t, name, true).map(Field::class),
        "getMemberVMInfo" => describe_for_assertions,
        "setCallSiteTargetNormal" | "setCallSiteTargetVolatile" => set_target,
        // No code depends on a call site's target, and no constants are shown for the library to compare.
        "registerNatives" | "clearCallSiteContext" => |_: &mut Thread, _: Rest| (),
        "getNamedCon" => |_: &mut Thread, _: Rest| 0_i32,
    }
}

pub(super) fn kind_of(name: Obj) -> Option<ReferenceKind> {
    ReferenceKind::from_u8((FLAGS.get(name) >> KIND_SHIFT) as u8 & 0xf)
}

/// The member of a resolved name. It is good while the name is reachable.
pub(super) fn target_of(name: Obj) -> Option<Member> {
    let id = Some(VM_TARGET.get(name)).filter(|&id| id != 0)?;
    // SAFETY: `bind` stored the id, flags that tell its type, and a mirror that keeps it alive.
    Some(unsafe {
        if FLAGS.get(name) & IS_FIELD != 0 {
            Member::Field(Field::from_id(id))
        } else {
            Member::Method(Method::from_id(id))
        }
    })
}

fn bind(thread: &mut Thread, name: Handle, class: &'static Class, id: u32, flags: i32) -> JResult<()> {
    let mirror = class.mirror(thread)?;
    CLASS.set_handle(thread, name, mirror);
    FLAGS.set(name.get(thread), flags);
    VM_TARGET.set(name.get(thread), id);
    Ok(())
}

pub(super) fn bind_field(thread: &mut Thread, name: Handle, field: &'static Field, is_setter: bool) -> JResult<()> {
    let kind = match (field.is_static(), is_setter) {
        (false, false) => ReferenceKind::GetField,
        (false, true) => ReferenceKind::PutField,
        (true, false) => ReferenceKind::GetStatic,
        (true, true) => ReferenceKind::PutStatic,
    };
    let trust = if field.is_trusted_final() { TRUSTED_FINAL } else { 0 };
    let flags = i32::from(field.flags.bits()) | IS_FIELD | trust | (kind as i32) << KIND_SHIFT;
    bind(thread, name, field.class(), field.id(), flags)
}

/// The modifiers, and the bits above them that do not depend on how the method is called.
pub(super) fn method_flags(method: &Method) -> i32 {
    // The linker methods take exactly what each call passes.
    let dropped = if method.has(Traits::SIGNATURE_POLYMORPHIC) { AccessFlags::VARARGS } else { AccessFlags::empty() };
    i32::from((method.flags - dropped).bits())
        | if method.is_constructor() { IS_CONSTRUCTOR } else { IS_METHOD }
        | if method.has(Traits::CALLER_SENSITIVE) { CALLER_SENSITIVE } else { 0 }
}

/// `found_in` is the class where lookup began. The library picks a `linkTo` method by the kind that is set here.
pub(super) fn bind_method(
    thread: &mut Thread,
    name: Handle,
    found_in: &'static Class,
    method: &'static Method,
    is_special: bool,
) -> JResult<()> {
    let owner = method.class();
    let (kind, class) = match (owner.is_interface(), found_in.is_interface()) {
        _ if method.is_static() => (ReferenceKind::InvokeStatic, owner),
        _ if is_special || method.is_statically_bound() && !method.is_abstract() => {
            (ReferenceKind::InvokeSpecial, owner)
        }
        (false, _) => (ReferenceKind::InvokeVirtual, owner),
        (true, true) => (ReferenceKind::InvokeInterface, owner),
        (true, false) => (ReferenceKind::InvokeVirtual, found_in),
    };
    bind(thread, name, class, method.id(), method_flags(method) | (kind as i32) << KIND_SHIFT)
}

/// From a `Field`, `Method` or `Constructor`. The library deals with signature-polymorphic methods by itself.
fn init(thread: &mut Thread, name: Handle, reflected: Handle) -> JResult<()> {
    match (reflect::field_of(reflected.get(thread)), reflect::method_of(reflected.get(thread))) {
        (Some(field), _) => bind_field(thread, name, field, false),
        (_, Some(method)) if !method.has(Traits::SIGNATURE_POLYMORPHIC) => {
            rjvm_linker::link(thread, method.class())?;
            bind_method(thread, name, method.class(), method, false)
        }
        _ => Ok(()),
    }
}

fn member(thread: &mut Thread, name: Handle) -> JResult<Member> {
    target_of(name.get(thread)).ok_or_else(|| thread.throw(&errors::INTERNAL_ERROR, "the member is not resolved"))
}

fn field(thread: &mut Thread, name: Handle, is_static: bool) -> JResult<&'static Field> {
    match member(thread, name)? {
        Member::Field(field) if field.is_static() == is_static => Ok(field),
        _ => Err(thread.throw(
            &errors::INTERNAL_ERROR,
            if is_static { "static field required" } else { "non-static field required" },
        )),
    }
}

/// Fills in the name and the type, which the library takes as a descriptor.
fn expand(thread: &mut Thread, name: Handle) -> JResult<()> {
    let member = member(thread, name)?;
    describe(thread, name, [&NAME, &TYPE], member)
}

/// Stores the member's name and descriptor in those of the two fields that are null.
pub(super) fn describe(
    thread: &mut Thread,
    object: Handle,
    fields: [&KnownField<Reference>; 2],
    member: Member,
) -> JResult<()> {
    for (field, text) in fields.into_iter().zip([member.name(), member.descriptor()]) {
        if field.get(object.get(thread)).is_none() {
            let text = strings::intern_mutf8(thread, text)?;
            field.set_handle(thread, object, text);
        }
    }
    Ok(())
}

/// A field's offset and class; or, for a method, a number that is negative unless calls select, and the name itself.
fn describe_for_assertions(thread: &mut Thread, name: Handle) -> JResult<Handle> {
    let selects =
        matches!(kind_of(name.get(thread)), Some(ReferenceKind::InvokeVirtual | ReferenceKind::InvokeInterface));
    let (index, target) = match member(thread, name)? {
        Member::Field(field) => (field.offset() as i64, field.class().mirror(thread)?),
        Member::Method(method) => (if selects { method.index() as i64 } else { -1 }, name),
    };
    let index = boxing::to_object(thread, BasicType::Long, index.into())?;
    thread.new_array_of(jdk::OBJECT.core(), [index, Some(target)], |_, element| Ok(element))
}

fn set_target(thread: &mut Thread, site: Handle, target: Option<Handle>) {
    TARGET.set_handle(thread, site, target);
    fence(SeqCst);
}
