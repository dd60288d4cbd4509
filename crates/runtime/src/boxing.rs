//! Boxing, unboxing and widening (JLS 5.1.2, 5.1.7, 5.1.8).

use rjvm_classfile::BasicType;

use crate::{Class, Handle, JResult, KnownClass, KnownField, KnownMethod, Obj, Thread, Value};

struct Wrapper {
    class: KnownClass,
    value: KnownField<()>,
    value_of: KnownMethod,
}

macro_rules! wrappers {
    ($($name:literal $letter:literal),*) => {
        [$(Wrapper {
            class: KnownClass::new(concat!("java/lang/", $name)),
            value: KnownField::new(concat!("java/lang/", $name), "value"),
            value_of: KnownMethod::new(
                concat!("java/lang/", $name),
                "valueOf",
                concat!("(", $letter, ")Ljava/lang/", $name, ";"),
            ),
        }),*]
    };
}

/// In the order of `BasicType`.
static WRAPPERS: [Wrapper; 8] = wrappers!("Boolean" "Z", "Byte" "B", "Character" "C", "Short" "S", "Integer" "I", "Long" "J", "Float" "F", "Double" "D");

/// `primitive` is not `void`, here and in the next two.
pub fn name_for(primitive: BasicType) -> &'static str {
    WRAPPERS[primitive as usize].class.name
}

pub fn class_for(thread: &mut Thread, primitive: BasicType) -> JResult<&'static Class> {
    WRAPPERS[primitive as usize].class.get(thread)
}

pub fn value_of_descriptor(primitive: BasicType) -> &'static str {
    WRAPPERS[primitive as usize].value_of.descriptor
}

/// The type that `class` boxes, if any.
pub fn primitive_in(class: &Class) -> Option<BasicType> {
    WRAPPERS.iter().position(|wrapper| wrapper.class.is(class)).map(|index| BasicType::ALL[index])
}

/// A value of type `kind` as an object. `void` gives null.
pub fn to_object(thread: &mut Thread, kind: BasicType, value: Value) -> JResult<Option<Handle>> {
    match WRAPPERS.get(kind as usize) {
        Some(wrapper) => wrapper.value_of.call(thread, &[value]).map(Value::handle),
        None => Ok(value.handle()),
    }
}

/// The value in a box as a `wanted`, if the object is a box and its type widens to that.
pub fn unbox(thread: &Thread, object: Obj, wanted: BasicType) -> Option<Value> {
    let kind = primitive_in(Class::of(object))?;
    widen(Value::load(thread, object, WRAPPERS[kind as usize].value.offset(object), kind), kind, wanted)
}

/// Identity, or a widening primitive conversion.
pub fn widens(from: BasicType, to: BasicType) -> bool {
    use BasicType::*;
    from == to || (from, to) == (Byte, Short) || (Byte <= from && from < to && (Int..=Double).contains(&to))
}

/// None unless `from` is `to` or widens to it.
pub fn widen(value: Value, from: BasicType, to: BasicType) -> Option<Value> {
    use BasicType::*;
    widens(from, to).then_some(match (value, to) {
        (Value::Int(value), Long) => Value::Long(value.into()),
        (Value::Int(value), Float) => Value::Float(value as f32),
        (Value::Int(value), Double) => Value::Double(value.into()),
        (Value::Long(value), Float) => Value::Float(value as f32),
        (Value::Long(value), Double) => Value::Double(value as f64),
        (Value::Float(value), Double) => Value::Double(value.into()),
        _ => value,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widening_follows_the_language() {
        let targets = |from| -> String {
            BasicType::ALL[..8].iter().filter(|&&to| widens(from, to)).map(|to| char::from(to.letter())).collect()
        };
        let found: Vec<String> = BasicType::ALL[..8].iter().copied().map(targets).collect();
        assert_eq!(found, ["Z", "BSIJFD", "CIJFD", "SIJFD", "IJFD", "JFD", "FD", "D"]);
    }
}
