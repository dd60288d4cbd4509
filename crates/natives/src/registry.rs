//! Every table of natives and intrinsics. They serve only the classes of the JDK's own loaders.

use rjvm_runtime::{ClassTraits, Intrinsic, Method};

use crate::table::native::Call;

#[rustfmt::skip]
const NATIVES: &[fn(&Method) -> Option<Call>] = &[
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
];

#[rustfmt::skip]
const INTRINSICS: &[fn(&Method) -> Option<Intrinsic>] = &[
    crate::lang::class::intrinsics,
    crate::reflect::array::intrinsics,
    crate::lang::object::intrinsics,
];

pub(crate) fn native(method: &Method) -> Option<Call> {
    method.class().loader().is_privileged().then(|| NATIVES.iter().find_map(|table| table(method)))?
}

/// The `Services` entry.
pub fn intrinsic(method: &'static Method) -> Option<Intrinsic> {
    method.class().traits.contains(ClassTraits::BOOT).then(|| INTRINSICS.iter().find_map(|table| table(method)))?
}
