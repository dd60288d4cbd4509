//! The write barrier: a byte for each 512 of the heap says whether a reference was stored there.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::address_space::{CARDS, NURSERY};

pub(crate) const CARD_SHIFT: usize = 9;
pub(crate) const CARD_SIZE: usize = 1 << CARD_SHIFT;
pub(crate) const TABLE: Range<usize> = CARDS..CARDS + (NURSERY.end >> CARD_SHIFT);

/// Records that a reference was stored at `address`, which lies in an object.
#[inline(always)]
pub fn dirty_card(address: usize) {
    debug_assert!(address < NURSERY.end);
    // SAFETY: the table covers every address up to the heap's end, and exists as soon as any object does.
    unsafe { &*((CARDS + (address >> CARD_SHIFT)) as *const AtomicU8) }.store(1, Relaxed);
}

#[inline]
pub(crate) fn dirty_cards(addresses: Range<usize>) {
    if addresses.start < NURSERY.start {
        (addresses.start & !(CARD_SIZE - 1)..addresses.end).step_by(CARD_SIZE).for_each(dirty_card);
    }
}

/// Cleans each dirty card of `addresses`, which starts at a multiple of eight cards, and calls `visit` with its part.
///
/// # Safety
/// The world is stopped.
#[inline]
pub(crate) unsafe fn drain_dirty(addresses: Range<usize>, mut visit: impl FnMut(Range<usize>)) {
    for group in addresses.clone().step_by(8 * CARD_SIZE) {
        let cards = (CARDS + (group >> CARD_SHIFT)) as *mut u64;
        // SAFETY: the cards exist, are aligned, and no other thread runs.
        let mut dirty = unsafe { cards.read() };
        if dirty != 0 {
            // SAFETY: as above.
            unsafe { cards.write(0) };
        }
        while dirty != 0 {
            let start = group + dirty.trailing_zeros() as usize / 8 * CARD_SIZE;
            dirty &= dirty - 1;
            if start < addresses.end {
                visit(start..addresses.end.min(start + CARD_SIZE));
            }
        }
    }
}
