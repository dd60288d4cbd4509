//! Typed, bounds-checked views of arrays.

use std::marker::PhantomData;
use std::ops::Range;

use crate::cards::dirty_cards;
use crate::layout::Shape;
use crate::object::{ARRAY_DATA, Obj, Primitive};

/// The longest array, as on HotSpot.
pub const MAX_ARRAY_LENGTH: usize = i32::MAX as usize - 2;

/// An array whose elements are `T`, a primitive or `Obj`. Like a slice, it panics on an index out of bounds.
#[derive(Clone, Copy)]
pub struct Array<'t, T> {
    object: Obj<'t>,
    length: usize,
    element: PhantomData<T>,
}

impl<'t> Obj<'t> {
    /// This object, if it is an array of primitives as wide as `T`.
    #[inline]
    pub fn as_array<T: Primitive>(self) -> Option<Array<'t, T>> {
        let fits = self.layout().shape == Shape::PrimitiveArray && 1 << self.layout().element_shift == size_of::<T>();
        self.length().filter(|_| fits).map(|length| Array { object: self, length, element: PhantomData })
    }

    #[inline]
    pub fn as_reference_array(self) -> Option<Array<'t, Obj<'t>>> {
        let fits = self.layout().shape == Shape::ReferenceArray;
        self.length().filter(|_| fits).map(|length| Array { object: self, length, element: PhantomData })
    }

    /// The elements of an array of any primitive type, as bytes. See [`Array::as_slice`].
    #[inline]
    pub fn primitive_bytes(self) -> Option<&'t [u8]> {
        let length =
            self.length().filter(|_| self.layout().shape == Shape::PrimitiveArray)? << self.layout().element_shift;
        Some(Array::<u8> { object: self, length, element: PhantomData }.as_slice())
    }

    /// Copies elements between arrays of one kind and width, which may be the same array. Checks no element's type.
    /// Gives false, having copied nothing, if the arrays differ in kind or a range is out of bounds.
    #[inline]
    pub fn copy_elements(self, from: usize, target: Obj<'_>, to: usize, count: usize) -> bool {
        let (layout, other) = (self.layout(), target.layout());
        let holds = |array: Obj, start: usize| array.length().is_some_and(|n| start <= n && count <= n - start);
        let possible = (layout.shape, layout.element_shift) == (other.shape, other.element_shift)
            && holds(self, from)
            && holds(target, to);
        if possible {
            let element = |array: Obj, index: usize| array.address() + ARRAY_DATA + (index << layout.element_shift);
            let has_references = layout.shape == Shape::ReferenceArray;
            // SAFETY: both ranges were checked above.
            unsafe {
                move_bytes(element(self, from), element(target, to), count << layout.element_shift, has_references)
            };
        }
        possible
    }
}

/// # Safety
/// Both ranges lie in live objects, and hold references at the same places.
#[inline]
pub(crate) unsafe fn move_bytes(from: usize, to: usize, size: usize, has_references: bool) {
    // SAFETY: the caller's promise. On x86-64 the C library moves aligned data in pieces no narrower than its
    // alignment, so a racing thread never sees half a reference.
    unsafe { std::ptr::copy(from as *const u8, to as *mut u8, size) };
    if has_references {
        dirty_cards(to..to + size);
    }
}

impl<'t, T> Array<'t, T> {
    pub fn object(&self) -> Obj<'t> {
        self.object
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    fn offset(&self, index: usize) -> usize {
        assert!(index < self.length);
        ARRAY_DATA + index * size_of::<T>()
    }
}

impl<'t, T: Primitive> Array<'t, T> {
    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.object.get(self.offset(index))
    }

    #[inline]
    pub fn set(&self, index: usize, value: T) {
        self.object.set(self.offset(index), value);
    }

    pub fn as_ptr(&self) -> *mut T {
        (self.object.address() + ARRAY_DATA) as *mut T
    }

    /// The elements, for bulk reading. A Java thread that races on them makes the values unspecified, so the reader
    /// must not rely on reading the same value twice.
    #[inline]
    pub fn as_slice(&self) -> &'t [T] {
        // SAFETY: the array has `length` aligned elements and stays in place for `'t`.
        unsafe { std::slice::from_raw_parts(self.as_ptr(), self.length) }
    }

    #[inline]
    pub fn write(&self, start: usize, values: &[T]) {
        assert!(start <= self.length && values.len() <= self.length - start);
        // SAFETY: the range was checked above.
        unsafe { std::ptr::copy(values.as_ptr(), self.as_ptr().add(start), values.len()) }
    }

    #[inline]
    pub fn fill(&self, range: Range<usize>, value: T) {
        self.write_each(range, std::iter::repeat(value));
    }

    /// The same bytes as elements of another type.
    #[inline]
    pub fn reinterpret<U: Primitive>(self) -> Array<'t, U> {
        Array { object: self.object, length: self.length * size_of::<T>() / size_of::<U>(), element: PhantomData }
    }

    #[inline]
    pub fn write_each(&self, range: Range<usize>, values: impl Iterator<Item = T>) {
        assert!(range.end <= self.length);
        for (index, value) in range.zip(values) {
            // SAFETY: the range was checked above. Plain stores let the compiler use vector instructions.
            unsafe { self.as_ptr().add(index).write(value) }
        }
    }
}

impl<'t> Array<'t, Obj<'t>> {
    #[inline]
    pub fn at(&self, index: usize) -> Option<Obj<'t>> {
        self.object.get_reference(self.offset(index))
    }

    /// The caller has checked the value's class against the array's.
    #[inline]
    pub fn put(&self, index: usize, value: Option<Obj<'_>>) {
        self.object.set_reference(self.offset(index), value);
    }

    pub fn iter(self) -> impl Iterator<Item = Option<Obj<'t>>> {
        (0..self.length).map(move |index| self.at(index))
    }
}
