//! What the collector knows of a class: how large its objects are and where their references lie.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::roots::RootCell;

/// The subclasses of `java.lang.ref.Reference`, from the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    Soft,
    Weak,
    Final,
    Phantom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Instance,
    /// An instance whose referent is left out of the layout's references.
    Reference(ReferenceKind),
    /// A `java.lang.Class`, followed by the static fields of the class that it stands for, references first.
    Mirror,
    PrimitiveArray,
    ReferenceArray,
}

/// An object's header holds the address of its layout, so layouts live in the metadata range.
#[repr(C)]
pub struct Layout {
    /// Bytes in an instance, a multiple of 8.
    pub size: u32,
    /// The address of a root cell whose object each instance keeps alive, or 0.
    holder: AtomicU32,
    /// Bit `n` says that a reference lies at offset `4 * n`.
    near_references: u64,
    far_references: &'static [u32],
    pub shape: Shape,
    /// log2 of an array element's size.
    pub element_shift: u8,
}

impl Layout {
    const NEAR: u32 = 4 * u64::BITS;

    /// `references` are ascending offsets. `keep` stores, for as long as the layout lives, those of large objects.
    pub fn instance(shape: Shape, size: u32, references: &[u32], keep: impl FnOnce(&[u32]) -> &'static [u32]) -> Self {
        let (near, far) = references.split_at(references.partition_point(|&offset| offset < Self::NEAR));
        Self {
            size: size.next_multiple_of(8),
            holder: AtomicU32::new(0),
            near_references: near.iter().fold(0, |bits, offset| bits | 1 << (offset / 4)),
            far_references: if far.is_empty() { &[] } else { keep(far) },
            shape,
            element_shift: 0,
        }
    }

    pub fn array(shape: Shape, element_size: usize) -> Self {
        Self { element_shift: element_size.trailing_zeros() as u8, ..Self::instance(shape, 0, &[], |_| &[]) }
    }

    /// Makes each instance keep the object in `cell` alive: that is how instances hold on to their class loader.
    pub fn set_holder(&self, cell: &'static RootCell) {
        self.holder.store(cell.address(), Relaxed);
    }

    pub fn holder(&self) -> Option<&'static RootCell> {
        let address = self.holder.load(Relaxed);
        // SAFETY: only `set_holder` stores here, and it took a `&'static`.
        (address != 0).then(|| unsafe { RootCell::at(address) })
    }

    pub fn is_array(&self) -> bool {
        matches!(self.shape, Shape::PrimitiveArray | Shape::ReferenceArray)
    }

    /// Bytes in an array of `length` elements.
    #[inline]
    pub fn array_size(&self, length: usize) -> usize {
        (crate::ARRAY_DATA + (length << self.element_shift) + 7) & !7
    }

    /// Calls `visit` with the offset of each reference field, ascending.
    #[inline(always)]
    pub fn for_each_reference(&self, mut visit: impl FnMut(usize)) {
        let mut bits = self.near_references;
        while bits != 0 {
            visit(4 * bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
        for &offset in self.far_references {
            visit(offset as usize);
        }
    }
}
