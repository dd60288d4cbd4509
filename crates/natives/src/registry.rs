//! Every table of natives and intrinsics. They serve only the classes of the JDK's own loaders.

use rjvm_runtime::{ClassTraits, Intrinsic, Method};

use crate::table::native::Call;

#[rustfmt::skip]
const NATIVES: &[fn(&Method) -> Option<Call>] = &[
    crate::lang::object::natives,
];

#[rustfmt::skip]
const INTRINSICS: &[fn(&Method) -> Option<Intrinsic>] = &[
    crate::lang::object::intrinsics,
];

pub(crate) fn native(method: &Method) -> Option<Call> {
    method.class().loader().is_privileged().then(|| NATIVES.iter().find_map(|table| table(method)))?
}

/// The `Services` entry.
pub fn intrinsic(method: &'static Method) -> Option<Intrinsic> {
    method.class().traits.contains(ClassTraits::BOOT).then(|| INTRINSICS.iter().find_map(|table| table(method)))?
}
