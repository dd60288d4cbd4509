//! References, object headers and field access.
//!
//! ```text
//! instance  | layout:32 | mark:32 | fields...
//! array     | layout:32 | mark:32 | length:32 | unused:32 | elements...
//! mirror    | layout:32 | mark:32 | class:32 | size:32 | static references:32 | fields... | statics...
//! mark      | identity hash:29 | has waiters:1 | contended:1 | locked:1 |
//! ```

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, fence};

use crate::cards::dirty_card;
use crate::layout::{Layout, Shape};
use crate::references::referent_offset;
use crate::roots::Slot;

pub const HEADER_SIZE: usize = 8;
pub const MARK_WORD: usize = 4;
pub const ARRAY_LENGTH: usize = 8;
pub const ARRAY_DATA: usize = 16;
const MIRROR_CLASS: usize = 8;
const MIRROR_SIZE: usize = 12;
const MIRROR_REFERENCES: usize = 16;
pub const MIRROR_HEADER_SIZE: usize = 20;

/// The bits of the mark word. The collector only carries them along.
pub mod mark_word {
    pub const LOCKED: u32 = 1;
    pub const CONTENDED: u32 = 2;
    pub const HAS_WAITERS: u32 = 4;
    pub const HASH_SHIFT: u32 = 3;
}

/// A Java primitive as it lies in the heap. Java code may race on it, so every access is atomic.
pub trait Primitive: Copy + 'static {
    /// # Safety
    /// `address` is aligned and lies in a live object.
    unsafe fn load(address: usize) -> Self;
    /// # Safety
    /// As for `load`, and no reference lies there.
    unsafe fn store(self, address: usize);
}

macro_rules! primitives {
    ($($type:ty: $atomic:ty, $from_bits:expr, $to_bits:expr;)*) => {$(
        impl Primitive for $type {
            #[inline(always)]
            unsafe fn load(address: usize) -> Self {
                // SAFETY: the caller's promise.
                $from_bits(unsafe { &*(address as *const $atomic) }.load(Relaxed))
            }
            #[inline(always)]
            unsafe fn store(self, address: usize) {
                // SAFETY: the caller's promise.
                unsafe { &*(address as *const $atomic) }.store($to_bits(self), Relaxed)
            }
        }
    )*};
}

primitives! {
    bool: AtomicU8, |bits| bits != 0, u8::from;
    u8: AtomicU8, u8::from, u8::from;
    i8: AtomicU8, u8::cast_signed, i8::cast_unsigned;
    u16: AtomicU16, u16::from, u16::from;
    i16: AtomicU16, u16::cast_signed, i16::cast_unsigned;
    u32: AtomicU32, u32::from, u32::from;
    i32: AtomicU32, u32::cast_signed, i32::cast_unsigned;
    u64: AtomicU64, u64::from, u64::from;
    i64: AtomicU64, u64::cast_signed, i64::cast_unsigned;
    f32: AtomicU32, f32::from_bits, f32::to_bits;
    f64: AtomicU64, f64::from_bits, f64::to_bits;
}

/// A reference that is not null. `'t` borrows the running thread, which a collection needs mutably, so the object
/// cannot move while this lives. Field offsets must come from the object's own class or a superclass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Obj<'t>(NonZeroU32, PhantomData<&'t *const ()>);

impl<'t> Obj<'t> {
    /// # Safety
    /// `bits` is 0 or refers to an object that stays in place for `'t`.
    #[inline(always)]
    pub unsafe fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(|bits| Self(bits, PhantomData))
    }

    /// # Safety
    /// An object lies at `address`, and stays in place for `'t`.
    #[inline(always)]
    pub unsafe fn at(address: usize) -> Self {
        // SAFETY: the heap starts far above address 8.
        Self(unsafe { NonZeroU32::new_unchecked((address >> 3) as u32) }, PhantomData)
    }

    /// Makes an instance of zeroed memory.
    ///
    /// # Safety
    /// `address` is freshly allocated, with room for an object of `layout`.
    #[inline(always)]
    pub unsafe fn format(address: usize, layout: &Layout) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            (layout as *const Layout as u64).store(address);
            // Whoever sees the reference must see the header.
            fence(Release);
            Self::at(address)
        }
    }

    /// # Safety
    /// As for `format`, with room for `length` elements.
    #[inline(always)]
    pub unsafe fn format_array(address: usize, layout: &Layout, length: u32) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            length.store(address + ARRAY_LENGTH);
            Self::format(address, layout)
        }
    }

    /// Makes the mirror of `class`, `size` bytes in all, whose statics begin with `references` references.
    ///
    /// # Safety
    /// As for `format`, with room for `size` bytes.
    pub unsafe fn format_mirror(address: usize, layout: &Layout, class: u32, size: u32, references: u32) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            class.store(address + MIRROR_CLASS);
            size.store(address + MIRROR_SIZE);
            references.store(address + MIRROR_REFERENCES);
            Self::format(address, layout)
        }
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.get()
    }

    /// The bits of a reference that may be null.
    #[inline(always)]
    pub fn bits_of(object: Option<Self>) -> u32 {
        object.map_or(0, Self::bits)
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        (self.bits() as usize) << 3
    }

    #[inline(always)]
    pub fn layout(self) -> &'static Layout {
        // SAFETY: every object starts with the address of its layout, which outlives it.
        unsafe { &*(u32::load(self.address()) as usize as *const Layout) }
    }

    #[inline(always)]
    pub fn mark(self) -> &'t AtomicU32 {
        self.slot(MARK_WORD)
    }

    /// The class that `format_mirror` was given, if this is a mirror.
    #[inline]
    pub fn mirrored(self) -> Option<u32> {
        (self.layout().shape == Shape::Mirror).then(|| self.word(MIRROR_CLASS))
    }

    /// The length, if this is an array.
    #[inline]
    pub fn length(self) -> Option<usize> {
        self.layout().is_array().then(|| self.word(ARRAY_LENGTH) as usize)
    }

    /// Bytes in the object, with its header.
    #[inline(always)]
    pub fn size(self) -> usize {
        let layout = self.layout();
        match layout.shape {
            Shape::Instance | Shape::Reference(_) => layout.size as usize,
            Shape::Mirror => self.word(MIRROR_SIZE) as usize,
            Shape::PrimitiveArray | Shape::ReferenceArray => layout.array_size(self.word(ARRAY_LENGTH) as usize),
        }
    }

    #[inline(always)]
    pub fn get<T: Primitive>(self, offset: usize) -> T {
        debug_assert!(offset + size_of::<T>() <= self.size());
        // SAFETY: the object is in place, and offsets come from its class.
        unsafe { T::load(self.address() + offset) }
    }

    #[inline(always)]
    pub fn set<T: Primitive>(self, offset: usize, value: T) {
        debug_assert!(offset >= HEADER_SIZE && offset + size_of::<T>() <= self.size());
        // SAFETY: as in `get`.
        unsafe { value.store(self.address() + offset) }
    }

    #[inline(always)]
    pub fn get_reference(self, offset: usize) -> Option<Obj<'t>> {
        debug_assert!(offset < self.size());
        // SAFETY: a reference field holds null or a live object, which cannot move during `'t` either.
        unsafe { Self::from_bits(self.slot(offset).load(Acquire)) }
    }

    #[inline(always)]
    pub fn set_reference(self, offset: usize, value: Option<Obj<'_>>) {
        debug_assert!(offset >= HEADER_SIZE && offset < self.size());
        self.slot(offset).store(Obj::bits_of(value), Release);
        dirty_card(self.address() + offset);
    }

    /// Copies every field or element of `source`, which has the same layout and size.
    pub fn copy_contents_from(self, source: Obj<'_>) {
        let size = self.size();
        assert!(std::ptr::eq(self.layout(), source.layout()) && size == source.size());
        let (from, to) = (source.address() + HEADER_SIZE, self.address() + HEADER_SIZE);
        let has_references = self.layout().shape != Shape::PrimitiveArray;
        // SAFETY: both objects are in place and `size` bytes long.
        unsafe { crate::array::move_bytes(from, to, size - HEADER_SIZE, has_references) };
    }

    /// Calls `visit` with the offset and target of each reference that keeps its target alive unconditionally.
    pub fn for_each_strong_reference(self, mut visit: impl FnMut(usize, Obj<'t>)) {
        self.for_each_slot(|slot| {
            let offset = slot.as_ptr() as usize - self.address();
            if let Some(target) = self.get_reference(offset) {
                visit(offset, target);
            }
        });
    }

    #[inline(always)]
    fn word(self, offset: usize) -> u32 {
        self.slot(offset).load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn slot(self, offset: usize) -> &'t Slot {
        // SAFETY: the object is in place, and offsets come from its layout.
        unsafe { &*((self.address() + offset) as *const Slot) }
    }

    /// Visits each reference but the referent of a `Reference`.
    #[inline(always)]
    pub(crate) fn for_each_slot(self, mut visit: impl FnMut(&'t Slot)) {
        let layout = self.layout();
        layout.for_each_reference(|offset| visit(self.slot(offset)));
        if layout.shape != Shape::Instance {
            self.trailing_references().step_by(4).for_each(|offset| visit(self.slot(offset)));
        }
    }

    /// Visits each reference, referents too, that lies within `addresses`.
    #[inline(always)]
    pub(crate) fn for_each_slot_within(self, addresses: Range<usize>, mut visit: impl FnMut(&'t Slot)) {
        let wanted = addresses.start.saturating_sub(self.address())..addresses.end - self.address();
        let mut visit_if_wanted = |offset| {
            if wanted.contains(&offset) {
                visit(self.slot(offset));
            }
        };
        self.layout().for_each_reference(&mut visit_if_wanted);
        if let Shape::Reference(_) = self.layout().shape {
            visit_if_wanted(referent_offset());
        }
        let trailing = self.trailing_references();
        (trailing.start.max(wanted.start)..trailing.end.min(wanted.end)).step_by(4).for_each(visit_if_wanted);
    }

    /// The offsets of the references whose number differs from object to object.
    #[inline(always)]
    fn trailing_references(self) -> Range<usize> {
        let (start, count) = match self.layout().shape {
            Shape::ReferenceArray => (ARRAY_DATA, self.word(ARRAY_LENGTH)),
            Shape::Mirror => (self.layout().size as usize, self.word(MIRROR_REFERENCES)),
            _ => (0, 0),
        };
        start..start + 4 * count as usize
    }
}
