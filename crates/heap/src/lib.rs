//! Objects, references, allocation and collection. Knows layouts, not classes.
//!
//! The collector is precise, generational and moving: a copying nursery over a compacting old space. It stops the
//! world, which is the caller's job, and learns of the roots through [`Roots`].

pub mod address_space;
mod array;
mod cards;
mod check;
mod compact;
mod image;
mod layout;
mod object;
mod policy;
mod references;
mod roots;
mod scavenge;
mod spaces;

pub use array::{Array, MAX_ARRAY_LENGTH};
pub use cards::dirty_card;
pub use image::HeapImage;
pub use layout::{Layout, ReferenceKind, Shape};
pub use object::{ARRAY_DATA, ARRAY_LENGTH, HEADER_SIZE, MARK_WORD, MIRROR_HEADER_SIZE, Obj, Primitive, mark_word};
pub use policy::{HeapOptions, MAX_HEAP_SIZE};
pub use references::ReferenceOffsets;
pub use roots::{RootCell, Roots, Slot};
pub use spaces::{AllocationBuffer, Collection, Heap, Statistics, Usage};
