//! The classes that box primitive values (JLS 5.1.7).

use rjvm_classfile::BasicType;
use rjvm_runtime::{Class, JResult, Thread};

/// In the order of [`BasicType`].
const NAMES: [&str; 8] = [
    "java/lang/Boolean",
    "java/lang/Byte",
    "java/lang/Character",
    "java/lang/Short",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Float",
    "java/lang/Double",
];

/// `primitive` is not `void`, here and below.
pub(crate) fn name_for(primitive: BasicType) -> &'static str {
    NAMES[primitive as usize]
}

pub(crate) fn class_for(thread: &mut Thread, primitive: BasicType) -> JResult<&'static Class> {
    rjvm_loader::load_boot_class(thread, name_for(primitive).as_bytes())
}

pub(crate) fn value_of_descriptor(primitive: BasicType) -> String {
    format!("({})L{};", char::from(primitive.letter()), name_for(primitive))
}

/// The type that `class` boxes, if any.
pub(crate) fn primitive_in(class: &Class) -> Option<BasicType> {
    NAMES.iter().position(|name| class.is_boot_class(name)).map(|index| BasicType::ALL[index])
}
