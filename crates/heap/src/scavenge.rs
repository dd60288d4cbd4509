//! The young collection: Cheney's copying. An object that survives it twice is promoted.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::address_space::{NURSERY, OLD, prefetch};
use crate::cards::{self, dirty_card};
use crate::layout::Shape;
use crate::object::Obj;
use crate::policy::MAX_EDEN;
use crate::references::{self, Tracer, referent_offset};
use crate::roots::{self, Roots, Slot, is_young};
use crate::spaces::OldSpace;

/// In place of a layout: the object has been copied, and its mark word refers to the copy.
const FORWARDED: u32 = 1;
/// What a root costs to visit, as bytes copied.
const ROOT_WORK: usize = 16;
/// Dirty cards are scattered, so the memory of several is fetched at once.
const CARD_BATCH: usize = 16;

pub(crate) struct Outcome {
    pub survivors: Range<usize>,
    pub notified: Vec<Obj<'static>>,
    pub work: usize,
}

struct Scavenger<'a> {
    old: &'a mut OldSpace,
    survivor_space: Range<usize>,
    survivor_top: usize,
    /// Copies up to these two addresses have had their references updated.
    survivors_scanned: usize,
    old_scanned: usize,
}

/// # Safety
/// As for `Heap::collect`. `survivor_space` is empty.
pub(crate) unsafe fn collect(old: &mut OldSpace, survivor_space: Range<usize>, roots: &mut dyn Roots) -> Outcome {
    let (old_top, start) = (old.top, survivor_space.start);
    let mut scavenger =
        Scavenger { old, survivor_space, survivor_top: start, survivors_scanned: start, old_scanned: old_top };
    let mut work = 0;
    let mut dirty = Vec::with_capacity(CARD_BATCH);
    // SAFETY: the world is stopped.
    unsafe {
        cards::drain_dirty(OLD..old_top, |card| {
            work += card.len() / 4;
            let first = scavenger.old.object_covering(card.start);
            card.clone().step_by(128).chain([first]).for_each(prefetch);
            dirty.push((first, card));
            if dirty.len() == CARD_BATCH {
                scavenger.scan_cards(&mut dirty);
            }
        });
    }
    scavenger.scan_cards(&mut dirty);
    roots::visit_remembered(|slot| scavenger.update(slot));
    roots.threads(&mut |slot| {
        scavenger.update(slot);
        work += ROOT_WORK;
    });
    let notified = references::process(&mut scavenger);
    let survivors = start..scavenger.survivor_top;
    Outcome { work: work + survivors.len() + (old.top - old_top), survivors, notified }
}

impl Scavenger<'_> {
    /// Each card comes with the address of the object that covers its start.
    fn scan_cards(&mut self, cards: &mut Vec<(usize, Range<usize>)>) {
        for (mut address, card) in cards.drain(..) {
            while address < card.end {
                // SAFETY: objects lie end to end in the old space.
                let object = unsafe { Obj::at(address) };
                object.for_each_slot_within(card.clone(), |slot| self.update_old(slot));
                address += object.size();
            }
        }
    }

    /// The object in `slot`, if it lies in the spaces being emptied.
    #[inline(always)]
    fn condemned(&self, slot: &Slot) -> Option<Obj<'static>> {
        let bits = slot.load(Relaxed);
        let address = (bits as usize) << 3;
        // SAFETY: slots hold references, and the collector alone is running.
        (is_young(bits) && !self.survivor_space.contains(&address)).then(|| unsafe { Obj::at(address) })
    }

    #[inline(always)]
    fn update(&mut self, slot: &Slot) {
        if let Some(object) = self.condemned(slot) {
            let is_copied = object.slot(0).load(Relaxed) == FORWARDED;
            slot.store(if is_copied { object.mark().load(Relaxed) } else { self.copy(object) }, Relaxed);
        }
    }

    #[inline(always)]
    fn update_old(&mut self, slot: &Slot) {
        self.update(slot);
        if is_young(slot.load(Relaxed)) {
            dirty_card(slot.as_ptr() as usize);
        }
    }

    #[inline]
    fn copy(&mut self, object: Obj) -> u32 {
        let (from, size) = (object.address(), object.size());
        let to = if from < NURSERY.start + MAX_EDEN && self.survivor_top + size <= self.survivor_space.end {
            self.survivor_top += size;
            self.survivor_top - size
        } else {
            self.old.take_for_copy(size)
        };
        // SAFETY: `to` was just allocated with the object's size. The survivor space has unused, mapped room
        // behind its top, so a fixed-size copy may run past a small object's end.
        unsafe {
            if size <= 64 && to >= NURSERY.start {
                (to as *mut [u64; 8]).write((from as *const [u64; 8]).read());
            } else {
                std::ptr::copy_nonoverlapping(from as *const u8, to as *mut u8, size);
            }
        }
        let bits = (to >> 3) as u32;
        object.slot(0).store(FORWARDED, Relaxed);
        object.mark().store(bits, Relaxed);
        bits
    }

    /// Updates the references of the copy at `address`, and gives its size.
    #[inline(always)]
    fn scan(&mut self, address: usize, discovered: &mut Vec<Obj<'static>>, update: impl Fn(&mut Self, &Slot)) -> usize {
        // SAFETY: copies lie end to end.
        let object = unsafe { Obj::at(address) };
        object.for_each_slot(|slot| update(self, slot));
        if let Shape::Reference(kind) = object.layout().shape {
            if references::is_discoverable(object, kind, false) {
                discovered.push(object);
            } else {
                update(self, object.slot(referent_offset()));
            }
        }
        object.size()
    }
}

impl Tracer for Scavenger<'_> {
    fn is_alive(&self, slot: &Slot) -> bool {
        self.condemned(slot).is_none_or(|object| object.slot(0).load(Relaxed) == FORWARDED)
    }

    fn keep(&mut self, slot: &Slot) {
        self.update_old(slot);
    }

    fn trace(&mut self) -> Vec<Obj<'static>> {
        let mut discovered = Vec::new();
        while self.survivors_scanned < self.survivor_top || self.old_scanned < self.old.top {
            while self.survivors_scanned < self.survivor_top {
                self.survivors_scanned += self.scan(self.survivors_scanned, &mut discovered, Self::update);
            }
            while self.old_scanned < self.old.top {
                self.old_scanned += self.scan(self.old_scanned, &mut discovered, Self::update_old);
            }
        }
        discovered
    }
}
