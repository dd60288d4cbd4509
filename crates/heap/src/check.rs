//! The heap check of stress runs: every reachable reference must lead to a whole object.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::address_space::{CARDS, METADATA, NURSERY};
use crate::cards::CARD_SHIFT;
use crate::compact::Bitmap;
use crate::roots::{self, Roots, Slot, is_young, object_in};

/// Checks what the threads and the remembered cells reach, and panics at the first fault.
///
/// # Safety
/// The world is stopped.
pub(crate) unsafe fn check(used: &[Range<usize>; 3], roots: &mut dyn Roots) {
    let mut seen = Bitmap::new(used);
    let mut unscanned = Vec::new();
    let mut visit = |slot: &Slot, unscanned: &mut Vec<_>| {
        // SAFETY: the object is read only once it is known to lie in a space.
        let Some(object) = (unsafe { object_in(slot) }) else { return };
        let (place, address) = (slot.as_ptr() as usize, object.address());
        let space = used.iter().find(|space| space.contains(&address));
        let space = space.unwrap_or_else(|| panic!("the slot at {place:#x} points outside the heap, at {address:#x}"));
        let has_layout = METADATA.contains(&(object.slot(0).load(Relaxed) as usize));
        assert!(has_layout && address + object.size() <= space.end, "the slot at {place:#x} points at no object");
        if used[0].contains(&place) && is_young(object.bits()) {
            // SAFETY: the table covers the old space.
            let card = unsafe { *((CARDS + (place >> CARD_SHIFT)) as *const u8) };
            assert!(card != 0, "the store at {place:#x} missed the write barrier");
        }
        if !seen.contains(object.bits()) {
            seen.insert(object);
            unscanned.push(object);
        }
    };
    roots.threads(&mut |slot| visit(slot, &mut unscanned));
    roots.globals(&mut |slot| visit(slot, &mut unscanned));
    roots::visit_remembered(|slot| visit(slot, &mut unscanned));
    while let Some(object) = unscanned.pop() {
        object.for_each_slot_within(0..NURSERY.end, |slot| visit(slot, &mut unscanned));
    }
}
