//! `Arrays` and `ArraysSupport`.

use rjvm_heap::{ARRAY_DATA, Array, Primitive};
use rjvm_runtime::{Class, Obj, Thread};

use super::strings::hash_utf16;
use super::{common_prefix, part, polynomial_hash, span};
use crate::table::intrinsics;
use crate::table::leaf::Ref;

intrinsics! {
    "java/util/Arrays" {
        "equals([B[B)Z" | "equals([C[C)Z" | "equals([I[I)Z" | "equals([J[J)Z" => |_: &Thread, one: Obj, other: Obj| {
            Some(one.primitive_bytes()? == other.primitive_bytes()?)
        },
        "hashCode([B)I" => |_: &Thread, array: Array<i8>| polynomial_hash(1, array.as_slice(), i32::from),
        "hashCode([C)I" => |_: &Thread, array: Array<u16>| polynomial_hash(1, array.as_slice(), i32::from),
        "hashCode([I)I" => |_: &Thread, array: Array<i32>| polynomial_hash(1, array.as_slice(), i32::from),
        "fill" => fill::<bool>,
        "fill" => fill::<i8>,
        "fill" => fill::<u16>,
        "fill" => fill::<i16>,
        "fill" => fill::<i32>,
        "fill" => fill::<i64>,
        "fill" => fill::<f64>,
        "fill" => fill_range::<i8>,
        "fill" => fill_range::<u16>,
        "fill" => fill_range::<i32>,
        "fill" => fill_range::<i64>,
        "copyOf" => |t: &Thread, array: Obj, length: i32| copy_of_range(t, array, 0, length),
        "copyOfRange" => copy_of_range,
    }
    "jdk/internal/util/ArraysSupport" {
        "vectorizedMismatch" => mismatch,
        "vectorizedHashCode" => hash,
    }
}

fn fill<T: Primitive>(_: &Thread, array: Array<T>, value: T) {
    array.fill(0..array.len(), value);
}

fn fill_range<T: Primitive>(_: &Thread, array: Array<T>, start: i32, end: i32, value: T) -> Option<()> {
    span(&array, start, end.checked_sub(start)?).map(|range| array.fill(range, value))
}

fn copy_of_range(thread: &Thread, array: Obj, start: i32, end: i32) -> Option<Ref> {
    let (length, start) = (u32::try_from(end.checked_sub(start)?).ok()?, usize::try_from(start).ok()?);
    let count = array.length()?.checked_sub(start)?.min(length as usize);
    let copy = thread.try_new_array(Class::of(array), length)?;
    array.copy_elements(start, copy, 0, count).then(|| Ref::to(copy))
}

/// Gives the first index that differs, or the complement of how many elements are left to compare: none.
fn mismatch(_: &Thread, one: Obj, at: i64, other: Obj, other_at: i64, length: i32, shift: i32) -> Option<i32> {
    let size = usize::try_from(length).ok()?.checked_shl(shift as u32)?;
    let start = |offset: i64| usize::try_from(offset).ok()?.checked_sub(ARRAY_DATA);
    let one = one.primitive_bytes()?.get(start(at)?..)?.get(..size)?;
    let same = common_prefix(one, other.primitive_bytes()?.get(start(other_at)?..)?.get(..size)?);
    Some(if same < size { (same >> shift) as i32 } else { !0 })
}

/// `element` is a `newarray` code (JVMS 6.5), where `boolean` stands for unsigned bytes.
fn hash(_: &Thread, array: Obj, start: i32, count: i32, initial: i32, element: i32) -> Option<i32> {
    Some(match (element, array.as_array::<u8>()) {
        (4, Some(bytes)) => polynomial_hash(initial, part(bytes, start, count)?, i32::from),
        (5, Some(bytes)) => hash_utf16(initial, part(bytes, start.checked_mul(2)?, count.checked_mul(2)?)?),
        (5, None) => polynomial_hash(initial, part(array.as_array::<u16>()?, start, count)?, i32::from),
        (8, _) => polynomial_hash(initial, part(array.as_array::<i8>()?, start, count)?, i32::from),
        (10, _) => polynomial_hash(initial, part(array.as_array::<i32>()?, start, count)?, i32::from),
        _ => return None,
    })
}
