//! Access control (JVMS 5.4.4). The rules for classes, with modules, are the loader's.

use rjvm_classfile::AccessFlags;
use rjvm_loader::access::{describe_origin, is_reflection_accessor, nest_host};
use rjvm_runtime::{Class, JResult, Thread, errors};

use crate::Member;

/// Throws `IllegalAccessError` unless `from` may name `class`.
pub fn check_class(thread: &mut Thread, from: &'static Class, class: &'static Class) -> JResult<()> {
    let verdict = rjvm_loader::access::check_class(thread, from, class);
    verdict.map_err(|message| thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message))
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
