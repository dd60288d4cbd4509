//! Every table of natives and intrinsics. They serve only the classes of the JDK's own loaders.

use rjvm_runtime::{ClassTraits, Intrinsic, Method, settings};

use crate::table::native::Call;

#[rustfmt::skip]
const NATIVES: &[fn(&Method) -> Option<Call>] = &[
    crate::lang::arraycopy::natives,
    crate::lang::caller::natives,
    crate::lang::reference::natives,
    crate::lang::system::natives,
    crate::lang::thread::natives,
    crate::lang::throwable::natives,
    crate::libraries::natives,
    crate::management::memory::natives,
    crate::management::notifications::natives,
    crate::management::thread_info::natives,
    crate::management::thread_usage::natives,
    crate::management::vm::natives,
    crate::misc::vm::natives,
    crate::misc::signal::natives,
    crate::misc::raw_memory::natives,
    crate::misc::unsafe_objects::natives,
    // After the rest of `Unsafe`, since it matches by the start of a name.
    crate::misc::raw_access::natives,
    crate::lang::assertions::natives,
    crate::lang::class::natives,
    crate::lang::class_loader::natives,
    crate::lang::class_relatives::natives,
    crate::lang::module::natives,
    crate::reflect::array::natives,
    crate::reflect::constant_pool::natives,
    crate::reflect::invocation::natives,
    crate::reflect::members::natives,
    crate::lang::object::natives,
    crate::invoke::member_name::natives,
    crate::invoke::resolution::natives,
    crate::invoke::stack_walker::natives,
];

#[rustfmt::skip]
const INTRINSICS: &[fn(&Method) -> Option<Intrinsic>] = &[
    crate::lang::arraycopy::intrinsics,
    crate::lang::reference::intrinsics,
    crate::lang::system::intrinsics,
    crate::lang::thread::intrinsics,
    crate::misc::raw_access::intrinsics,
    crate::misc::raw_memory::intrinsics,
    crate::misc::unsafe_objects::intrinsics,
    crate::lang::class::intrinsics,
    crate::reflect::array::intrinsics,
    crate::reflect::invocation::intrinsics,
    crate::lang::object::intrinsics,
    crate::hot::arrays::intrinsics,
    crate::hot::big_integers::intrinsics,
    crate::hot::builders::intrinsics,
    crate::hot::digests::intrinsics,
    crate::hot::numbers::intrinsics,
    crate::hot::strings::intrinsics,
];

pub(crate) fn native(method: &Method) -> Option<Call> {
    let builtin = || settings().is_builtin_runtime.then(|| crate::builtin::natives(method))?;
    method.class().loader().is_privileged().then(|| NATIVES.iter().find_map(|table| table(method)).or_else(builtin))?
}

/// The `Services` entry.
pub fn intrinsic(method: &'static Method) -> Option<Intrinsic> {
    method.class().traits.contains(ClassTraits::BOOT).then(|| INTRINSICS.iter().find_map(|table| table(method)))?
}

/// Whether the VM has a function of its own for a native method.
pub fn implements(method: &'static Method) -> bool {
    native(method).is_some() || intrinsic(method).is_some()
}
