//! Subtype tests in constant time: each class has a hash set of all its supertypes.

use super::Class;
use crate::arena::{Arena, Metadata};

/// Open addressing, at most a third full, so that most tests end at the first probe. Holds class ids; 0 is empty.
#[derive(Clone, Copy)]
pub(super) struct Supertypes(&'static [u32]);

#[inline(always)]
fn first_probe(id: u32) -> usize {
    (id.wrapping_mul(0x9e37_79b9) >> 14) as usize
}

impl Supertypes {
    pub(super) fn new(arena: &Arena, ids: impl Iterator<Item = u32> + Clone) -> Self {
        let table = arena.keep_each((3 * ids.clone().count()).next_power_of_two(), |_| 0);
        let mask = table.len() - 1;
        for id in ids {
            let free = (first_probe(id)..).map(|probe| probe & mask).find(|&index| table[index] == 0);
            table[free.expect("the table has room")] = id;
        }
        Self(table)
    }

    #[inline(always)]
    fn contains(self, id: u32) -> bool {
        let mut probe = first_probe(id);
        loop {
            // SAFETY: the length is a power of two, so the masked index is within it.
            match unsafe { *self.0.get_unchecked(probe & (self.0.len() - 1)) } {
                found if found == id => return true,
                0 => return false,
                _ => probe += 1,
            }
        }
    }
}

impl Class {
    /// Whether a value of this type may be assigned to `target` (JVMS 6.5, `checkcast`).
    #[inline(always)]
    pub fn is_subtype_of(&self, target: &Class) -> bool {
        let (mut this, mut target) = (self, target);
        while let Some(wanted) = target.component {
            let Some(component) = this.component else { return false };
            (this, target) = (component, wanted);
        }
        this.extends(target)
    }

    /// As `is_subtype_of`, for a target that is known to be no array class.
    #[inline(always)]
    pub fn extends(&self, target: &Class) -> bool {
        self.supertypes.contains(target.id())
    }
}
