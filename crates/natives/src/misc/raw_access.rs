//! `Unsafe`'s reads, writes and atomic updates of one value.
//!
//! A place is an object and an offset, or null and an address. The library vouches that it is valid and holds a value
//! of that type; every `unsafe` block here rests on that. The weaker orderings that the library writes in Java are
//! matched too, by the start of their names.

use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, fence};

use rjvm_heap::{Primitive, dirty_card};
use rjvm_runtime::{JResult, Obj, Thread, Value};

use super::raw_memory::throw_fault;
use crate::os::signals;
use crate::table::leaf::Ref;
use crate::table::{Rest, Scalar, intrinsics, natives};

natives! {
    "jdk/internal/misc/Unsafe" {
        // Reached when the intrinsic has declined.
        "get*" | "put*" | "compareAnd*" => |t: &mut Thread, _: Rest| -> JResult<Value> { Err(throw_fault(t)) },
    }
}

intrinsics! {
    "jdk/internal/misc/Unsafe" {
        "getReference*" => |_: &Thread, _: Obj, base: Obj, offset: i64| Ref::to(base.get_reference(offset as usize)),
        "getInt*" => get::<i32>,
        "getLong*" => get::<i64>,
        "getBoolean*" => get::<bool>,
        "getByte*" => get::<i8>,
        "getShort*" => get::<i16>,
        "getChar*" => get::<u16>,
        "getFloat*" => get::<f32>,
        "getDouble*" => get::<f64>,
        "putReferenceVolatile" => put_reference::<true>,
        "putIntVolatile" => put::<i32, true>,
        "putLongVolatile" => put::<i64, true>,
        "putBooleanVolatile" => put::<bool, true>,
        "putByteVolatile" => put::<i8, true>,
        "putShortVolatile" => put::<i16, true>,
        "putCharVolatile" => put::<u16, true>,
        "putFloatVolatile" => put::<f32, true>,
        "putDoubleVolatile" => put::<f64, true>,
        "putReference*" => put_reference::<false>,
        "putInt*" => put::<i32, false>,
        "putLong*" => put::<i64, false>,
        "putBoolean*" => put::<bool, false>,
        "putByte*" => put::<i8, false>,
        "putShort*" => put::<i16, false>,
        "putChar*" => put::<u16, false>,
        "putFloat*" => put::<f32, false>,
        "putDouble*" => put::<f64, false>,
        "compareAndSetReference" | "weakCompareAndSetReference*" => compare_and_set_reference,
        "compareAndSetInt" | "weakCompareAndSetInt*" => compare_and_set::<i32>,
        "compareAndSetLong" | "weakCompareAndSetLong*" => compare_and_set::<i64>,
        "compareAndExchangeReference*" => compare_and_exchange_reference,
        "compareAndExchangeInt*" => compare_and_exchange::<i32>,
        "compareAndExchangeLong*" => compare_and_exchange::<i64>,
        "getAndAddInt*" => get_and_add::<i32>,
        "getAndAddLong*" => get_and_add::<i64>,
        "getAndSetInt*" => get_and_set::<i32>,
        "getAndSetLong*" => get_and_set::<i64>,
        "getAndSetReference*" => get_and_set_reference,
        "loadFence" => |_: &Thread, _: Obj| fence(Acquire),
        "storeFence" | "storeStoreFence" => |_: &Thread, _: Obj| fence(Release),
        "fullFence" => |_: &Thread, _: Obj| fence(SeqCst),
    }
    // What buffers use. These decline memory that belongs to a session, which the library must check.
    "jdk/internal/misc/ScopedMemoryAccess" {
        "getByte" => |t: &Thread, this: Obj, session: Option<Obj>, base: Option<Obj>, offset: i64| {
            session.is_none().then(|| get::<i8>(t, this, base, offset))?
        },
        "putByte" => |t: &Thread, this: Obj, session: Option<Obj>, base: Option<Obj>, offset: i64, value: i8| {
            session.is_none().then(|| put::<i8, false>(t, this, base, offset, value))?
        },
        "getShortUnaligned" => get_ordered::<i16>,
        "putShortUnaligned" => put_ordered::<i16>,
        "getCharUnaligned" => get_ordered::<u16>,
        "putCharUnaligned" => put_ordered::<u16>,
        "getIntUnaligned" => get_ordered::<i32>,
        "putIntUnaligned" => put_ordered::<i32>,
        "getLongUnaligned" => get_ordered::<i64>,
        "putLongUnaligned" => put_ordered::<i64>,
    }
}

/// The value with its bytes in the other order, if `is_big_endian`.
#[inline(always)]
fn ordered<T: Scalar>(value: T, is_big_endian: bool) -> T {
    if is_big_endian { T::from_slot(value.to_slot().swap_bytes() >> (64 - 8 * size_of::<T>())) } else { value }
}

#[inline(always)]
fn get_ordered<T: Primitive + Scalar>(
    t: &Thread,
    this: Obj,
    session: Option<Obj>,
    base: Option<Obj>,
    offset: i64,
    is_big_endian: bool,
) -> Option<T> {
    session.is_none().then(|| get(t, this, base, offset))?.map(|value| ordered(value, is_big_endian))
}

#[inline(always)]
fn put_ordered<T: Primitive + Scalar>(
    t: &Thread,
    this: Obj,
    session: Option<Obj>,
    base: Option<Obj>,
    offset: i64,
    value: T,
    is_big_endian: bool,
) -> Option<()> {
    session.is_none().then(|| put::<T, false>(t, this, base, offset, ordered(value, is_big_endian)))?
}

/// The address of a place, unless it lies in a mapped file past its end.
#[inline(always)]
fn address<T>(base: Option<Obj>, offset: i64) -> Option<usize> {
    let offset = offset as usize;
    match base {
        Some(base) => Some(base.address().wrapping_add(offset)),
        // SAFETY: see the module's comment. A file ends after the value's last byte, or that byte faults.
        None => unsafe { signals::is_backed(offset.wrapping_add(size_of::<T>() - 1)) }.then_some(offset),
    }
}

#[inline(always)]
fn get<T: Primitive>(_: &Thread, _: Obj, base: Option<Obj>, offset: i64) -> Option<T> {
    let place = address::<T>(base, offset)? as *const T;
    // SAFETY: see the module's comment.
    let value = unsafe { if place.is_aligned() { T::load(place as usize) } else { place.read_unaligned() } };
    fence(Acquire);
    Some(value)
}

#[inline(always)]
fn put<T: Primitive + Scalar, const VOLATILE: bool>(
    _: &Thread,
    _: Obj,
    base: Option<Obj>,
    offset: i64,
    value: T,
) -> Option<()> {
    let place = base.map_or(0, Obj::address).wrapping_add(offset as usize);
    // SAFETY: see the module's comment. On x86-64 any store is a release.
    unsafe { signals::try_store(place, value.to_slot(), size_of::<T>()) }.then_some(())?;
    if VOLATILE {
        fence(SeqCst);
    }
    Some(())
}

#[inline(always)]
fn put_reference<const VOLATILE: bool>(_: &Thread, _: Obj, base: Obj, offset: i64, value: Option<Obj>) {
    base.set_reference(offset as usize, value);
    if VOLATILE {
        fence(SeqCst);
    }
}

enum Update<T> {
    Set(T),
    Add(T),
    SetIf { expected: T, new: T },
}

trait Word: Copy + Eq {
    /// Gives the old value.
    ///
    /// # Safety
    /// `address` is aligned and holds a value of this type.
    unsafe fn update(address: usize, update: Update<Self>) -> Self;
}

macro_rules! words {
    ($($type:ty: $atomic:ty),*) => {$(
        impl Word for $type {
            #[inline(always)]
            unsafe fn update(address: usize, update: Update<Self>) -> Self {
                // SAFETY: the caller's promise.
                let word = unsafe { <$atomic>::from_ptr(address as *mut $type) };
                match update {
                    Update::Set(new) => word.swap(new, SeqCst),
                    Update::Add(more) => word.fetch_add(more, SeqCst),
                    Update::SetIf { expected, new } => {
                        word.compare_exchange(expected, new, SeqCst, SeqCst).unwrap_or_else(|old| old)
                    }
                }
            }
        }
    )*};
}
words!(i32: AtomicI32, i64: AtomicI64, u32: AtomicU32);

#[inline(always)]
fn update<T: Word>(base: Option<Obj>, offset: i64, update: Update<T>) -> Option<T> {
    let address = address::<T>(base, offset).filter(|address| address.is_multiple_of(size_of::<T>()))?;
    // SAFETY: see the module's comment.
    unsafe { (base.is_some() || signals::is_writable(address)).then(|| T::update(address, update)) }
}

fn compare_and_exchange<T: Word>(_: &Thread, _: Obj, base: Option<Obj>, offset: i64, expected: T, new: T) -> Option<T> {
    update(base, offset, Update::SetIf { expected, new })
}

fn compare_and_set<T: Word>(_: &Thread, _: Obj, base: Option<Obj>, offset: i64, expected: T, new: T) -> Option<bool> {
    Some(update(base, offset, Update::SetIf { expected, new })? == expected)
}

fn get_and_add<T: Word>(_: &Thread, _: Obj, base: Option<Obj>, offset: i64, more: T) -> Option<T> {
    update(base, offset, Update::Add(more))
}

fn get_and_set<T: Word>(_: &Thread, _: Obj, base: Option<Obj>, offset: i64, new: T) -> Option<T> {
    update(base, offset, Update::Set(new))
}

#[inline(always)]
fn update_reference(base: Obj<'_>, offset: i64, change: Update<u32>) -> Option<Obj<'_>> {
    let address = base.address().wrapping_add(offset as usize);
    // SAFETY: see the module's comment. What the field held cannot move while `base` cannot.
    let old = unsafe { Obj::from_bits(u32::update(address, change)) };
    dirty_card(address);
    old
}

fn set_if(expected: Option<Obj>, new: Option<Obj>) -> Update<u32> {
    Update::SetIf { expected: Obj::bits_of(expected), new: Obj::bits_of(new) }
}

fn compare_and_exchange_reference(_: &Thread, _: Obj, base: Obj, at: i64, old: Option<Obj>, new: Option<Obj>) -> Ref {
    Ref::to(update_reference(base, at, set_if(old, new)))
}

fn compare_and_set_reference(_: &Thread, _: Obj, base: Obj, at: i64, old: Option<Obj>, new: Option<Obj>) -> bool {
    update_reference(base, at, set_if(old, new)) == old
}

fn get_and_set_reference(_: &Thread, _: Obj, base: Obj, offset: i64, new: Option<Obj>) -> Ref {
    Ref::to(update_reference(base, offset, Update::Set(Obj::bits_of(new))))
}
