//! The full collection: marks in a bitmap, then slides every live object down into the old space.
//!
//! The bitmap has a bit for each live word, so an object's new address is a count of the bits before it, and one
//! pass can both move objects and update their references.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::address_space::{OLD, PAGE};
use crate::layout::Shape;
use crate::object::Obj;
use crate::references::{self, Tracer, referent_offset};
use crate::roots::{self, Roots, Slot, is_young, object_in};
use crate::spaces::OldSpace;
use crate::{Heap, address_space, cards};

/// Heap words for each word of the bitmap.
const BLOCK: usize = 64;
const FETCH_AHEAD: usize = 8;

/// A bit for each word of the used parts of the old space and the nursery, in that order.
pub(crate) struct Bitmap {
    blocks: Vec<u64>,
    /// What to subtract from a young reference to get its index.
    young_bias: usize,
}

impl Bitmap {
    pub fn new(used: &[Range<usize>; 3]) -> Self {
        let old_blocks = (used[0].len() / 8).div_ceil(BLOCK);
        let young_blocks = ((used[2].end - address_space::NURSERY.start) / 8).div_ceil(BLOCK);
        let young_bias = address_space::NURSERY.start / 8 - old_blocks * BLOCK;
        Self { blocks: vec![0; old_blocks + young_blocks + 1], young_bias }
    }

    #[inline(always)]
    fn index(&self, bits: u32) -> usize {
        bits as usize - if is_young(bits) { self.young_bias } else { OLD / 8 }
    }

    #[inline(always)]
    pub fn contains(&self, bits: u32) -> bool {
        let index = self.index(bits);
        self.blocks[index / BLOCK] >> (index % BLOCK) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, object: Obj) {
        let first = self.index(object.bits());
        let last = first + object.size() / 8 - 1;
        let (head, tail) = (u64::MAX << (first % BLOCK), u64::MAX >> (BLOCK - 1 - last % BLOCK));
        if first / BLOCK == last / BLOCK {
            self.blocks[first / BLOCK] |= head & tail;
        } else {
            self.blocks[first / BLOCK] |= head;
            self.blocks[first / BLOCK + 1..last / BLOCK].fill(u64::MAX);
            self.blocks[last / BLOCK] |= tail;
        }
    }

    /// The first live address in `addresses`, which lie in one space.
    #[inline(always)]
    fn first_in(&self, addresses: Range<usize>) -> Option<usize> {
        let mut address = addresses.start;
        while address < addresses.end {
            let index = self.index((address >> 3) as u32);
            let rest = self.blocks[index / BLOCK] >> (index % BLOCK);
            if rest != 0 {
                return Some(address + 8 * rest.trailing_zeros() as usize).filter(|&live| live < addresses.end);
            }
            address += 8 * (BLOCK - index % BLOCK);
        }
        None
    }
}

struct Marks {
    live: Bitmap,
    /// Objects that are reachable and may not have been scanned. A list, so that depth costs no native stack.
    grey: Vec<Obj<'static>>,
    fetching: VecDeque<Obj<'static>>,
    root_slots: Vec<*const Slot>,
}

impl Marks {
    fn is_alive(&self, slot: &Slot) -> bool {
        let bits = slot.load(Relaxed);
        bits == 0 || self.live.contains(bits)
    }

    #[inline(always)]
    fn shade(&mut self, slot: &Slot) {
        // SAFETY: the world is stopped, and the collector is shown only reference slots.
        self.grey.extend(unsafe { object_in(slot) }.filter(|object| !self.live.contains(object.bits())));
    }

    /// The next object to scan. It has waited in a short queue while its memory was fetched.
    #[inline(always)]
    fn next_grey(&mut self) -> Option<Obj<'static>> {
        while self.fetching.len() < FETCH_AHEAD
            && let Some(object) = self.grey.pop()
        {
            address_space::prefetch(object.address());
            self.fetching.push_back(object);
        }
        self.fetching.pop_front()
    }

    fn add_root(&mut self, slot: &Slot) {
        self.root_slots.push(slot);
        self.shade(slot);
    }
}

struct Marker<'a> {
    marks: RefCell<Marks>,
    roots: &'a mut dyn Roots,
    clear_soft: bool,
}

impl Tracer for Marker<'_> {
    fn is_alive(&self, slot: &Slot) -> bool {
        self.marks.borrow().is_alive(slot)
    }

    fn keep(&mut self, slot: &Slot) {
        self.marks.get_mut().shade(slot);
    }

    fn trace(&mut self) -> Vec<Obj<'static>> {
        let mut discovered = Vec::new();
        loop {
            let marks = self.marks.get_mut();
            while let Some(object) = marks.next_grey() {
                if marks.live.contains(object.bits()) {
                    continue;
                }
                marks.live.insert(object);
                object.for_each_slot(|slot| marks.shade(slot));
                if let Some(holder) = object.layout().holder() {
                    marks.shade(holder.slot());
                }
                if let Shape::Reference(kind) = object.layout().shape {
                    if references::is_discoverable(object, kind, self.clear_soft) {
                        discovered.push(object);
                    } else {
                        marks.shade(object.slot(referent_offset()));
                    }
                }
            }
            let marks = &self.marks;
            self.roots.dependents(&|slot| marks.borrow().is_alive(slot), &mut |slot| marks.borrow_mut().add_root(slot));
            if marks.borrow().grey.is_empty() {
                return discovered;
            }
        }
    }
}

/// Where each live object goes.
struct Plan {
    live: Bitmap,
    /// The new reference of each block's first live word.
    destinations: Vec<u32>,
}

impl Plan {
    fn new(live: Bitmap) -> Self {
        let mut next = (OLD >> 3) as u32;
        let mut destinations = vec![0; live.blocks.len()];
        for (destination, block) in destinations.iter_mut().zip(&live.blocks).filter(|(_, block)| **block != 0) {
            *destination = next;
            next += block.count_ones();
        }
        Self { live, destinations }
    }

    #[inline(always)]
    fn destination(&self, bits: u32) -> u32 {
        let index = self.live.index(bits);
        let before = self.live.blocks[index / BLOCK] & ((1 << (index % BLOCK)) - 1);
        self.destinations[index / BLOCK] + before.count_ones()
    }

    #[inline(always)]
    fn update(&self, slot: &Slot) {
        let bits = slot.load(Relaxed);
        if bits != 0 {
            slot.store(self.destination(bits), Relaxed);
        }
    }
}

/// Collects the `used` parts of the old space, eden and the survivors. Gives the references to notify.
///
/// # Safety
/// As for `Heap::collect`.
pub(crate) unsafe fn collect(
    old: &mut OldSpace,
    used: &[Range<usize>; 3],
    clear_soft: bool,
    roots: &mut dyn Roots,
) -> Vec<Obj<'static>> {
    roots::forget_remembered();
    let mut marks =
        Marks { live: Bitmap::new(used), grey: Vec::new(), fetching: VecDeque::new(), root_slots: Vec::new() };
    marks.add_root(Heap::pending_references().slot());
    roots.threads(&mut |slot| marks.add_root(slot));
    roots.globals(&mut |slot| marks.add_root(slot));
    let mut marker = Marker { marks: RefCell::new(marks), roots, clear_soft };
    let notified = references::process(&mut marker);
    let mut weak_slots: Vec<*const Slot> = Vec::new();
    marker.roots.sweep(&|slot| marker.marks.borrow().is_alive(slot), &mut |slot| weak_slots.push(slot));

    let Marks { live, mut root_slots, .. } = marker.marks.into_inner();
    let plan = Plan::new(live);
    root_slots.append(&mut weak_slots);
    root_slots.sort_unstable();
    root_slots.dedup();
    // SAFETY: the world is stopped, so the slots are still there. Objects move down in address order, so none is
    // overwritten before it has moved.
    unsafe {
        root_slots.iter().for_each(|&slot| plan.update(&*slot));
        cards::drain_dirty(used[0].clone(), |_| ());
        old.top = OLD;
        for space in used {
            let mut address = space.start;
            while let Some(from) = plan.live.first_in(address..space.end) {
                let object = Obj::at(from);
                address_space::prefetch(from + PAGE);
                let size = object.size();
                object.for_each_slot(|slot| plan.update(slot));
                if let Shape::Reference(_) = object.layout().shape {
                    plan.update(object.slot(referent_offset()));
                }
                let to = old.take_for_copy(size);
                if to != from {
                    std::ptr::copy(from as *const u8, to as *mut u8, size);
                }
                address = from + size;
            }
        }
        notified.iter().map(|reference| Obj::at((plan.destination(reference.bits()) as usize) << 3)).collect()
    }
}
