//! The checks and heap accesses that the table's instructions are made of.

use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{compiler_fence, fence};

use rjvm_classfile::BasicType;
use rjvm_heap::{ARRAY_DATA, ARRAY_LENGTH, Primitive};
use rjvm_runtime::{Class, Obj};

use super::machine::{At, SlowPath};
use super::operands::{Ref, Word};
use super::outcomes::{Checked, Detour, Fault, Slowly};
use crate::slow::faults;

#[inline(always)]
pub fn unless(is_slow: bool, path: SlowPath) -> Slowly<()> {
    if is_slow { Err(Detour(path)) } else { Ok(()) }
}

#[inline(always)]
pub fn non_null(reference: Ref) -> Checked<Obj<'static>> {
    reference.ok_or(Fault(faults::null_pointer))
}

#[inline(always)]
pub fn nonzero<T: Default + PartialEq>(divisor: T) -> Checked<T> {
    if divisor == T::default() { Err(Fault(faults::division_by_zero)) } else { Ok(divisor) }
}

#[inline(always)]
pub fn positive<T: Default + PartialOrd>(divisor: T) -> T {
    // SAFETY: the translator makes only a positive divisor a constant operand.
    unsafe { std::hint::assert_unchecked(divisor > T::default()) };
    divisor
}

/// `drem`, and exactly `frem` too. Mostly the operands are whole numbers, whose remainder is far quicker to find.
#[inline(always)]
pub fn remainder(x: f64, y: f64) -> f64 {
    let (whole_x, whole_y) = (x as i64, y as i64);
    let are_whole =
        whole_x as f64 == x && whole_y as f64 == y && whole_x != i64::MAX && (1..i64::MAX).contains(&whole_y);
    if are_whole { ((whole_x % whole_y) as f64).copysign(x) } else { x % y }
}

/// Takes one from the instruction's counter, and tells whether it had run out. Threads may lose each other's counts.
#[inline(always)]
pub fn count_down(at: At) -> bool {
    let left = at.ip.e();
    at.ip.set_words(0, left.saturating_sub(1));
    left == 0
}

/// For a class that is no array class.
#[inline(always)]
pub fn is_instance(reference: Ref, class: &Class) -> bool {
    reference.is_some_and(|object| Class::of(object) == class || Class::of(object).extends(class))
}

#[inline(always)]
pub fn is_any_instance(reference: Ref, class: &Class) -> bool {
    reference.is_some_and(|object| Class::of(object) == class || Class::of(object).is_subtype_of(class))
}

#[inline(always)]
pub fn check_cast(fits: bool) -> Checked<()> {
    if fits { Ok(()) } else { Err(Fault(faults::class_cast)) }
}

/// On x86-64 every load acquires, so this serves volatile fields too.
#[inline(always)]
pub fn load<T: Primitive + Into<V>, V>(object: Obj, offset: u32) -> V {
    let value = object.get::<T>(offset as usize);
    compiler_fence(Acquire);
    value.into()
}

/// What a field or an element can hold.
pub trait Storable {
    fn put(self, object: Obj, offset: usize);
}

macro_rules! storable {
    ($($type:ty),*) => {$(
        impl Storable for $type {
            #[inline(always)]
            fn put(self, object: Obj, offset: usize) {
                object.set(offset, self);
            }
        }
    )*};
}
storable!(u8, u16, u32, u64, f64);

impl Storable for Ref {
    #[inline(always)]
    fn put(self, object: Obj, offset: usize) {
        object.set_reference(offset, self);
    }
}

#[inline(always)]
pub fn put_field(reference: Ref, offset: u32, value: impl Storable) -> Checked<()> {
    non_null(reference).map(|object| value.put(object, offset as usize))
}

/// The operand that tells `put_volatile` of a field: its offset, under its type's descriptor letter.
pub fn volatile_place(offset: usize, basic_type: BasicType) -> u32 {
    offset as u32 | u32::from(basic_type.letter()) << 25
}

#[inline(always)]
pub fn put_volatile(object: Obj, place: u32, bits: u64) {
    let offset = place as usize & ((1 << 25) - 1);
    fence(Release);
    match (place >> 25) as u8 {
        b'L' => Ref::from_bits(bits).put(object, offset),
        b'I' | b'F' => (bits as u32).put(object, offset),
        b'J' | b'D' => bits.put(object, offset),
        b'Z' => (bits as u8 & 1).put(object, offset),
        b'B' => (bits as u8).put(object, offset),
        _ => (bits as u16).put(object, offset),
    }
    fence(SeqCst);
}

#[inline(always)]
pub fn length(array: Obj) -> u32 {
    array.get(ARRAY_LENGTH)
}

/// The array, and the offset of its element.
#[inline(always)]
fn element<T>(reference: Ref, index: u32) -> Checked<(Obj<'static>, usize)> {
    let array = non_null(reference)?;
    if index >= length(array) {
        return Err(Fault(faults::out_of_bounds));
    }
    Ok((array, ARRAY_DATA + index as usize * size_of::<T>()))
}

#[inline(always)]
pub fn get_element<T: Primitive + Into<V>, V>(reference: Ref, index: u32) -> Checked<V> {
    element::<T>(reference, index).map(|(array, offset)| array.get::<T>(offset).into())
}

#[inline(always)]
pub fn put_element<T: Storable>(reference: Ref, index: u32, value: T) -> Checked<()> {
    element::<T>(reference, index).map(|(array, offset)| value.put(array, offset))
}

/// `bastore` keeps only the low bit for a boolean array.
#[inline(always)]
pub fn put_byte_or_boolean(reference: Ref, index: u32, value: u32) -> Checked<()> {
    let is_boolean = Class::of(non_null(reference)?).component().is_some_and(|it| it.basic_type == BasicType::Boolean);
    put_element(reference, index, if is_boolean { value as u8 & 1 } else { value as u8 })
}

#[inline(always)]
pub fn put_reference_element(reference: Ref, index: u32, value: Ref) -> Checked<()> {
    let (array, offset) = element::<Ref>(reference, index)?;
    let takes = |component: &Class| component.superclass.is_none() || is_any_instance(value, component);
    if value.is_some() && !Class::of(array).component().is_some_and(takes) {
        return Err(Fault(faults::array_store));
    }
    value.put(array, offset);
    Ok(())
}

/// Where a string's `value` and `coder` lie. They share the upper half of `w`, which `c` leaves free.
#[derive(Clone, Copy)]
pub struct StringLayout {
    pub value: u8,
    pub coder: u8,
}

impl StringLayout {
    pub fn encode(self) -> u32 {
        u32::from_le_bytes([0, 0, self.value, self.coder])
    }

    #[inline(always)]
    pub fn of(at: At) -> Self {
        let [_, _, value, coder] = at.ip.w().to_le_bytes();
        Self { value, coder }
    }

    #[inline(always)]
    fn parts(self, string: Obj<'static>) -> (Ref, u8) {
        (string.get_reference(self.value.into()), string.get(self.coder.into()))
    }

    #[inline(always)]
    pub fn length(self, string: Obj<'static>) -> u32 {
        let (bytes, coder) = self.parts(string);
        bytes.map_or(0, length).wrapping_shr(coder.into())
    }

    #[inline(always)]
    pub fn char_at(self, string: Obj<'static>, index: u32) -> Option<u32> {
        match self.parts(string) {
            (bytes, 0) => get_element::<u8, _>(bytes, index).ok(),
            (bytes, _) => bytes
                .filter(|&it| index < length(it) / 2)
                .map(|it| it.get::<u16>(ARRAY_DATA + 2 * index as usize).into()),
        }
    }
}
