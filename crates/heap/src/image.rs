//! A copy of some objects that a later process maps as the start of its old space.

use std::collections::HashMap;

use crate::address_space::OLD;
use crate::cards::CARD_SIZE;
use crate::layout::{Layout, Shape};
use crate::object::{MARK_WORD, Obj, mark_word};

/// The collector never gives back this first part of the old space, where it would then read the file and not zeroes.
pub(crate) const MAX_IMAGE_SIZE: usize = 2 << 20;

pub struct HeapImage {
    pub words: Vec<u32>,
    /// For each card, the object that covers its first byte.
    pub covering: Vec<u32>,
}

impl HeapImage {
    /// Lays the objects out in this order, with their identity hashes and the layouts that `layout_of` gives.
    /// None if they are too many, refer to others, or include mirrors or `Reference`s.
    pub fn of<'t>(objects: &[Obj<'t>], layout_of: impl Fn(Obj<'t>) -> &'static Layout) -> Option<Self> {
        let (mut top, mut places, mut covering) = (OLD, HashMap::new(), Vec::new());
        for &object in objects {
            let bits = (top >> 3) as u32;
            places.insert(object, bits);
            top += object.size();
            covering.resize((top - OLD).div_ceil(CARD_SIZE), bits);
        }
        let (mut words, mut is_fit) = (Vec::<u32>::new(), top - OLD <= MAX_IMAGE_SIZE);
        for &object in objects {
            is_fit &= !matches!(object.layout().shape, Shape::Mirror | Shape::Reference(_));
            let start = words.len();
            words.extend((0..object.size()).step_by(4).map(|offset| object.get::<u32>(offset)));
            let copy = &mut words[start..];
            copy[0] = layout_of(object) as *const Layout as u32;
            copy[MARK_WORD / 4] &= u32::MAX << mark_word::HASH_SHIFT;
            object.for_each_strong_reference(|offset, target| match places.get(&target) {
                Some(&bits) => copy[offset / 4] = bits,
                None => is_fit = false,
            });
        }
        is_fit.then_some(Self { words, covering })
    }
}
