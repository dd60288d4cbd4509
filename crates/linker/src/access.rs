//! Access control (JVMS 5.4.4). The rules for classes, with modules, are the loader's.

use rjvm_classfile::AccessFlags;
use rjvm_loader::access::{describe_origin, nest_host};
use rjvm_runtime::{Class, JResult, Thread, errors};

use crate::Member;

/// On JDK 17 and 21, reflection generates classes that are exempt from verification and access control.
pub(crate) fn is_reflection_accessor(class: &'static Class) -> bool {
    class.superclasses().any(|class| class.is_boot_class("jdk/internal/reflect/MagicAccessorImpl"))
}

/// Throws `IllegalAccessError` unless `from` may name `class`.
pub fn check_class(thread: &mut Thread, from: &'static Class, class: &'static Class) -> JResult<()> {
    let element = class.element();
    if element.is_primitive() {
        return Ok(());
    }
    match rjvm_loader::access::check_class(thread, from, element) {
        Err(message) if !is_reflection_accessor(from) => Err(thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message)),
        _ => Ok(()),
    }
}

/// Throws `IllegalAccessError` unless `from` may use `member` through a reference that names `class`.
pub fn check_member(thread: &mut Thread, from: &'static Class, class: &'static Class, member: Member) -> JResult<()> {
    if is_accessible(thread, from, class, member)? || is_reflection_accessor(from) {
        return Ok(());
    }
    let words = [
        (AccessFlags::ABSTRACT, "abstract "),
        (AccessFlags::PROTECTED, "protected "),
        (AccessFlags::PRIVATE, "private "),
    ];
    let modifiers: String = words.iter().filter(|(flag, _)| member.flags().contains(*flag)).map(|it| it.1).collect();
    let origin = describe_origin(thread, from, member.class());
    let message = format_args!("class {from} tried to access {modifiers}{member} ({origin})");
    Err(thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message))
}

fn is_accessible(thread: &mut Thread, from: &'static Class, class: &'static Class, member: Member) -> JResult<bool> {
    let (flags, owner) = (member.flags(), member.class());
    // An array's `clone` is public (JLS 10.7).
    if flags.contains(AccessFlags::PUBLIC) || owner == from || (class.is_array() && member.name() == b"clone") {
        return Ok(true);
    }
    if flags.contains(AccessFlags::PRIVATE) {
        return Ok(nest_host(thread, from)? == nest_host(thread, owner)?);
    }
    let is_related = || flags.contains(AccessFlags::STATIC) || from.is_subtype_of(class) || class.extends(from);
    Ok(from.is_same_package(owner) || (flags.contains(AccessFlags::PROTECTED) && from.extends(owner) && is_related()))
}
