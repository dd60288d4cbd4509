//! Boxing, unboxing and widening (JLS 5.1.2, 5.1.7, 5.1.8).

use rjvm_classfile::BasicType;
use rjvm_runtime::{Class, Handle, JResult, KnownField, KnownMethod, Obj, Thread, Value};

struct Wrapper {
    class: &'static str,
    value: KnownField<()>,
    value_of: KnownMethod,
}

macro_rules! wrappers {
    ($($name:literal $letter:literal),*) => {
        [$(Wrapper {
            class: concat!("java/lang/", $name),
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

/// A value of type `kind` as an object. `void` gives null.
pub fn to_object(thread: &mut Thread, kind: BasicType, value: Value) -> JResult<Option<Handle>> {
    match WRAPPERS.get(kind as usize) {
        Some(wrapper) => wrapper.value_of.call(thread, &[value]).map(Value::handle),
        None => Ok(value.handle()),
    }
}

/// The value in a box as a `wanted`, if the object is a box and its type widens to that.
pub fn unbox(thread: &Thread, object: Obj, wanted: BasicType) -> Option<Value> {
    let mut candidates = BasicType::ALL.into_iter().zip(&WRAPPERS);
    let (kind, wrapper) = candidates.find(|(_, wrapper)| Class::of(object).is_boot_class(wrapper.class))?;
    widen(Value::load(thread, object, wrapper.value.offset(object), kind), kind, wanted)
}

/// None unless `from` is `to` or widens to it.
pub fn widen(value: Value, from: BasicType, to: BasicType) -> Option<Value> {
    use BasicType::*;
    Some(match (value, from, to) {
        _ if from == to => value,
        (_, Boolean, _) => return None,
        (_, Byte, Short) | (Value::Int(_), _, Int) => value,
        (Value::Int(value), _, Long) => Value::Long(value.into()),
        (Value::Int(value), _, Float) => Value::Float(value as f32),
        (Value::Int(value), _, Double) => Value::Double(value.into()),
        (Value::Long(value), _, Float) => Value::Float(value as f32),
        (Value::Long(value), _, Double) => Value::Double(value as f64),
        (Value::Float(value), _, Double) => Value::Double(value.into()),
        _ => return None,
    })
}
