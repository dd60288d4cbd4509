//! Where linking imposes loader constraints (JVMS 5.3.4): both users of a descriptor must mean the same classes.

use rjvm_classfile::names;
use rjvm_loader::access::describe_origin;
use rjvm_runtime::{Class, JResult, Method, Thread, errors};

use crate::Member;

/// For a reference in `from` that resolved to `member` (JVMS 5.4.3.2 to 5.4.3.4).
pub fn impose_for_reference(thread: &mut Thread, from: &'static Class, member: Member) -> JResult<()> {
    impose(thread, from, member, || format!("when resolving {member}"))
}

/// For a method that instances of `class` run in place of `inherited` (JVMS 5.4.2).
pub(crate) fn impose_for_selection(
    thread: &mut Thread,
    class: &Class,
    selected: &'static Method,
    inherited: &'static Method,
) -> JResult<()> {
    let occasion = || format!("when selecting {} for class {class}", Member::Method(selected));
    impose(thread, selected.class(), Member::Method(inherited), occasion)
}

fn impose(thread: &mut Thread, user: &'static Class, member: Member, occasion: impl Fn() -> String) -> JResult<()> {
    let owner = member.class();
    if user.loader() == owner.loader() {
        return Ok(());
    }
    let Some(name) =
        rjvm_loader::constraints::check_descriptor(thread, member.descriptor(), user.loader(), owner.loader())
    else {
        return Ok(());
    };
    let message = format!(
        "loader constraint violation: {} the class loader {} of {user} and the class loader {} of {owner} have \
         different Class objects for the type {} used in the signature ({})",
        occasion(),
        user.loader().describe(thread),
        owner.loader().describe(thread),
        names::binary_name(name),
        describe_origin(thread, user, owner),
    );
    Err(thread.throw(&errors::LINKAGE_ERROR, message))
}
