//! `java.lang.reflect.Array`.

use rjvm_classfile::BasicType::{self, *};
use rjvm_classfile::descriptor::MAX_DIMENSIONS;
use rjvm_heap::ARRAY_DATA;
use rjvm_runtime::{Class, Handle, JResult, Obj, Thread, Value, errors};

use super::members::throw_illegal_argument;
use crate::table::leaf::Ref;
use crate::table::{intrinsics, natives};
use rjvm_runtime::boxing;

const MISMATCH: &str = "argument type mismatch";
const NOT_AN_ARRAY: &str = "Argument is not an array";

intrinsics! {
    "java/lang/reflect/Array" {
        "getLength" => |_: &Thread, array: Obj| array.length().map(|length| length as i32),
        "newArray" => |t: &Thread, component: &'static Class, length: i32| {
            t.try_new_array(array_class(component, 1)?, length.try_into().ok()?).map(Ref::to)
        },
    }
}

natives! {
    "java/lang/reflect/Array" {
        "getLength" => |t: &mut Thread, _: Handle| Err::<i32, _>(throw_illegal_argument(t, NOT_AN_ARRAY)),
        "newArray" => |t: &mut Thread, component: &'static Class, length: i32| new_arrays(t, component, &[length]),
        "multiNewArray" => |t: &mut Thread, component: &'static Class, lengths: Handle| {
            let lengths = lengths.get(t).as_array().map(|lengths| lengths.as_slice().to_vec());
            new_arrays(t, component, &lengths.unwrap_or_default())
        },
        "get" => get_object,
        "getBoolean" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Boolean),
        "getByte" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Byte),
        "getChar" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Char),
        "getShort" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Short),
        "getInt" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Int),
        "getLong" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Long),
        "getFloat" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Float),
        "getDouble" => |t: &mut Thread, array: Handle, index: i32| get(t, array, index, Double),
        "set" => set_object,
        "setBoolean" => |t: &mut Thread, array: Handle, index: i32, it: bool| set(t, array, index, Boolean, it.into()),
        "setByte" => |t: &mut Thread, array: Handle, index: i32, it: i8| set(t, array, index, Byte, it.into()),
        "setChar" => |t: &mut Thread, array: Handle, index: i32, it: u16| set(t, array, index, Char, it.into()),
        "setShort" => |t: &mut Thread, array: Handle, index: i32, it: i16| set(t, array, index, Short, it.into()),
        "setInt" => |t: &mut Thread, array: Handle, index: i32, it: i32| set(t, array, index, Int, it.into()),
        "setLong" => |t: &mut Thread, array: Handle, index: i32, it: i64| set(t, array, index, Long, it.into()),
        "setFloat" => |t: &mut Thread, array: Handle, index: i32, it: f32| set(t, array, index, Float, it.into()),
        "setDouble" => |t: &mut Thread, array: Handle, index: i32, it: f64| set(t, array, index, Double, it.into()),
    }
}

fn array_class(component: &'static Class, dimensions: usize) -> Option<&'static Class> {
    let is_possible = component.basic_type != Void && component.dimensions() + dimensions <= MAX_DIMENSIONS;
    is_possible.then(|| (0..dimensions).fold(component, |class, _| class.array_class())).filter(|_| dimensions > 0)
}

fn new_arrays(thread: &mut Thread, component: &'static Class, lengths: &[i32]) -> JResult<Handle> {
    lengths.iter().try_for_each(|&length| thread.checked_length(length).map(drop))?;
    match array_class(component, lengths.len()) {
        Some(class) => thread.new_nested_arrays(class, lengths),
        None if lengths.is_empty() => Err(throw_illegal_argument(thread, "Wrong number of dimensions")),
        None => Err(thread.throw_bare(&errors::ILLEGAL_ARGUMENT_EXCEPTION)),
    }
}

/// The array's component type, and the offset of one element.
fn locate(thread: &mut Thread, array: Handle, index: i32, needs_primitives: bool) -> JResult<(&'static Class, usize)> {
    let (Some(component), Some(length)) = (array.class(thread).component(), array.get(thread).length()) else {
        return Err(throw_illegal_argument(thread, NOT_AN_ARRAY));
    };
    if needs_primitives && !component.is_primitive() {
        return Err(throw_illegal_argument(thread, "Argument is not an array of primitive type"));
    }
    match usize::try_from(index) {
        Ok(index) if index < length => Ok((component, ARRAY_DATA + index * component.basic_type.size())),
        _ => Err(thread.throw_bare(&errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION)),
    }
}

fn get_object(thread: &mut Thread, array: Handle, index: i32) -> JResult<Option<Handle>> {
    let (component, offset) = locate(thread, array, index, false)?;
    let value = Value::load(thread, array.get(thread), offset, component.basic_type);
    boxing::to_object(thread, component.basic_type, value)
}

fn get(thread: &mut Thread, array: Handle, index: i32, wanted: BasicType) -> JResult<Value> {
    let (component, offset) = locate(thread, array, index, true)?;
    let value = Value::load(thread, array.get(thread), offset, component.basic_type);
    boxing::widen(value, component.basic_type, wanted).ok_or_else(|| throw_illegal_argument(thread, MISMATCH))
}

fn set_object(thread: &mut Thread, array: Handle, index: i32, element: Option<Handle>) -> JResult<()> {
    let (component, offset) = locate(thread, array, index, false)?;
    let value = match (element, component.basic_type) {
        (Some(element), Reference) if !element.class(thread).is_subtype_of(component) => {
            return Err(throw_illegal_argument(thread, "array element type mismatch"));
        }
        (_, Reference) => element.into(),
        (None, _) => return Err(thread.throw_bare(&errors::ILLEGAL_ARGUMENT_EXCEPTION)),
        (Some(element), primitive) => boxing::unbox(thread, element.get(thread), primitive)
            .ok_or_else(|| throw_illegal_argument(thread, MISMATCH))?,
    };
    value.store(thread, array.get(thread), offset, component.basic_type);
    Ok(())
}

fn set(thread: &mut Thread, array: Handle, index: i32, kind: BasicType, value: Value) -> JResult<()> {
    let (component, offset) = locate(thread, array, index, true)?;
    let value = boxing::widen(value, kind, component.basic_type);
    let value = value.ok_or_else(|| throw_illegal_argument(thread, MISMATCH))?;
    value.store(thread, array.get(thread), offset, component.basic_type);
    Ok(())
}
