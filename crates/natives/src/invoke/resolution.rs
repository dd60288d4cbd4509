//! `MethodHandleNatives.resolve`: resolution as for a constant-pool entry (JVMS 5.4.3.5), from a class, name and type.

use rjvm_classfile::{AccessFlags, MemberKind, ReferenceKind, names};
use rjvm_linker::{Member, access, constraints, lookup};
use rjvm_runtime::{
    Class, Handle, JResult, Method, Obj, Reference, Thread, Traits, errors, jdk, known_fields, strings,
};

use super::member_name::{CLASS, NAME, TYPE, bind_field, bind_method, kind_of, target_of};
use crate::table::natives;

known_fields! { "java/lang/invoke/MethodType"; RESULT: Reference = "rtype"; PARAMETERS: Reference = "ptypes"; }

/// The lookup mode of `publicLookup`, whose class stands for no loader in particular.
const UNCONDITIONAL: i32 = 0x20;
/// The lookup mode of the library's own lookups.
const TRUSTED: i32 = -1;

natives! {
    "java/lang/invoke/MethodHandleNatives" {
        "resolve" => resolve,
    }
}

struct Request {
    kind: ReferenceKind,
    class: &'static Class,
    name: Vec<u8>,
    descriptor: Vec<u8>,
}

/// A speculative attempt gives null where another would throw a `LinkageError`.
fn resolve(
    thread: &mut Thread,
    name: Handle,
    caller: Option<&'static Class>,
    mode: i32,
    is_speculative: bool,
) -> JResult<Option<Handle>> {
    if target_of(name.get(thread)).is_some() {
        return Ok(Some(name));
    }
    let Some(request) = Request::read(name.get(thread)) else {
        return Err(thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "nothing to resolve"));
    };
    // The library probes for its pregenerated forms all the time, and a miss should not cost an exception.
    if is_speculative
        && !request.kind.is_field()
        && lookup::method(request.class, &request.name, &request.descriptor).is_none()
    {
        return Ok(None);
    }
    let constrained = caller.filter(|_| mode & UNCONDITIONAL == 0 || mode == TRUSTED);
    match request.resolve(thread, name, caller, constrained) {
        Err(thrown) if is_speculative && thread.is_throwing(&errors::LINKAGE_ERROR) => {
            thread.catch(thrown);
            Ok(None)
        }
        outcome => outcome.map(|()| Some(name)),
    }
}

/// Of a `Class`, a `MethodType`, or a descriptor that is one already.
fn descriptor_of(member_type: Obj) -> Option<Vec<u8>> {
    if let Some(class) = Class::of_mirror(member_type) {
        return Some(class.descriptor());
    } else if Class::of(member_type) == jdk::STRING.core() {
        return Some(strings::to_mutf8(member_type));
    } else if !Class::of(member_type).is_boot_class("java/lang/invoke/MethodType") {
        return None;
    }
    let mut descriptor = vec![b'('];
    for parameter in PARAMETERS.get(member_type)?.as_reference_array()?.iter() {
        descriptor.extend(Class::of_mirror(parameter?)?.descriptor());
    }
    descriptor.push(b')');
    descriptor.extend(Class::of_mirror(RESULT.get(member_type)?)?.descriptor());
    Some(descriptor)
}

impl Request {
    fn read(name: Obj) -> Option<Self> {
        Some(Self {
            kind: kind_of(name)?,
            class: Class::of_mirror(CLASS.get(name)?)?,
            name: strings::to_mutf8(NAME.get(name)?),
            descriptor: descriptor_of(TYPE.get(name)?)?,
        })
    }

    /// Access to the member is checked for `caller`, and loader constraints are imposed for `constrained`. Access to
    /// the class is the library's to check: the caller of `publicLookup` is `Object`, which reads no other module.
    fn resolve(
        &self,
        thread: &mut Thread,
        name: Handle,
        caller: Option<&'static Class>,
        constrained: Option<&'static Class>,
    ) -> JResult<()> {
        let Self { kind, class, .. } = *self;
        let constrain = |thread: &mut Thread, member| {
            constrained.map_or(Ok(()), |caller| constraints::impose_for_reference(thread, caller, member))
        };
        rjvm_linker::link(thread, class)?;
        if kind.is_field() {
            // The library checks access to fields, and whether they are static.
            let field = lookup::require_field(thread, class, &self.name, &self.descriptor)?;
            constrain(thread, Member::Field(field))?;
            return bind_field(thread, name, field, matches!(kind, ReferenceKind::PutField | ReferenceKind::PutStatic));
        }
        let mut method = self.find_method(thread)?;
        caller.map_or(Ok(()), |caller| access::check_member(thread, caller, class, Member::Method(method)))?;
        constrain(thread, Member::Method(method))?;
        lookup::check_staticness(thread, method, kind)?;
        if kind == ReferenceKind::InvokeSpecial {
            method = rjvm_linker::select_special(thread, caller.unwrap_or(class), class, method)?;
        }
        bind_method(thread, name, class, method, kind == ReferenceKind::InvokeSpecial)
    }

    fn find_method(&self, thread: &mut Thread) -> JResult<&'static Method> {
        match self.kind {
            ReferenceKind::InvokeVirtual => lookup::check_class_kind(thread, self.class, MemberKind::Method)?,
            ReferenceKind::InvokeInterface => {
                lookup::check_class_kind(thread, self.class, MemberKind::InterfaceMethod)?
            }
            _ => (),
        }
        let method = lookup::require_method(thread, self.class, &self.name, &self.descriptor)?;
        // Only a call instruction can link `invokeExact` and its kin. The library makes invokers for them instead.
        let needs_invoker = method.has(Traits::SIGNATURE_POLYMORPHIC) && method.flags.contains(AccessFlags::PUBLIC);
        if needs_invoker || self.name == names::CLINIT {
            return Err(thread.throw(&errors::NO_SUCH_METHOD_ERROR, format_args!("no method handle can name {method}")));
        }
        Ok(method)
    }
}
