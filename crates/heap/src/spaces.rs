//! The spaces, and allocation in them.
//!
//! ```text
//! nursery  | eden -> | survivors -> | empty survivor space |
//! ```

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::address_space::{self, NURSERY, OLD, PAGE, Reservation};
use crate::cards::{self, CARD_SHIFT, CARD_SIZE};
use crate::object::Obj;
use crate::policy::{HeapOptions, MAX_EDEN, Policy};
use crate::roots::{RootCell, Roots, object_in};
use crate::{check, compact, references, scavenge};

const EDEN: usize = NURSERY.start;
const SURVIVOR_SPACES: [usize; 2] = [EDEN + MAX_EDEN, EDEN + 2 * MAX_EDEN];
/// The old space's pages are asked for in steps of this size. Huge pages would be quicker on most machines, but take
/// several times longer on virtual ones whose host reclaims free memory.
const OLD_STEP: usize = 256 << 10;

/// A thread's own piece of eden, already zeroed.
#[derive(Default)]
#[repr(C)]
pub struct AllocationBuffer {
    top: Cell<usize>,
    end: Cell<usize>,
    /// Bytes taken from the heap so far. Buffers grow with it, so idle threads hold little.
    taken: Cell<usize>,
}

impl AllocationBuffer {
    /// `size` zeroed bytes, a multiple of 8.
    #[inline(always)]
    pub fn take(&self, size: usize) -> Option<usize> {
        let start = self.top.get();
        let top = start + size;
        (top <= self.end.get()).then(|| {
            self.top.set(top);
            start
        })
    }

    /// Gives up the rest. Every buffer must be retired before a collection.
    pub fn retire(&self) {
        self.taken.set(self.allocated());
        self.top.set(0);
        self.end.set(0);
    }

    /// Bytes that the thread has allocated.
    pub fn allocated(&self) -> usize {
        self.taken.get() - (self.end.get() - self.top.get())
    }
}

/// Objects lie end to end here, so the space can be walked from any of them.
pub(crate) struct OldSpace {
    pub top: usize,
    /// Memory from here on has never been written, or has been given back.
    untouched: usize,
    /// For each card, the object that covers its first byte.
    covering: Reservation,
}

impl OldSpace {
    /// Room for an object that is about to be copied in.
    #[inline(always)]
    pub fn take_for_copy(&mut self, size: usize) -> usize {
        if self.top + size > self.untouched {
            let ahead = (self.top + size).next_multiple_of(OLD_STEP);
            address_space::prefault(std::mem::replace(&mut self.untouched, ahead)..ahead);
        }
        self.bump(size)
    }

    #[inline(always)]
    fn bump(&mut self, size: usize) -> usize {
        let start = self.top;
        self.top += size;
        let mut boundary = start.next_multiple_of(CARD_SIZE);
        while boundary < self.top {
            self.covering.halves()[(boundary - OLD) >> CARD_SHIFT] = (start >> 3) as u32;
            boundary += CARD_SIZE;
        }
        start
    }

    pub fn object_covering(&mut self, card_start: usize) -> usize {
        (self.covering.halves()[(card_start - OLD) >> CARD_SHIFT] as usize) << 3
    }

    fn used(&self) -> usize {
        self.top - OLD
    }
}

pub(crate) struct Spaces {
    pub old: OldSpace,
    pub survivors: Range<usize>,
    policy: Policy,
    statistics: Statistics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collection {
    Young,
    Full,
    /// A full collection that also clears soft references: the last step before `OutOfMemoryError`.
    LastResort,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub young_count: u64,
    pub young_time: Duration,
    pub full_count: u64,
    pub full_time: Duration,
    pub last_full: Option<Instant>,
}

/// Sizes in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub young_used: usize,
    pub young_capacity: usize,
    pub old_used: usize,
    pub old_capacity: usize,
    pub initial: usize,
    pub max: usize,
}

/// There is one heap in a process, because its addresses are fixed.
pub struct Heap {
    eden_top: AtomicUsize,
    eden_end: AtomicUsize,
    /// Eden's pages are in memory up to here.
    eden_touched: AtomicUsize,
    spaces: Mutex<Spaces>,
}

/// The references that the collector has cleared and Java code has not yet fetched, linked through `discovered`.
static PENDING_REFERENCES: RootCell = RootCell::new();

impl Heap {
    pub fn new(options: HeapOptions) -> io::Result<Self> {
        let policy = Policy::new(options);
        // Promotion never fails: whatever the limit, the whole nursery fits behind it.
        let old_size = (policy.options.max_size + NURSERY.len()).next_multiple_of(PAGE);
        address_space::reserve(cards::TABLE)?;
        address_space::reserve(OLD..OLD + old_size)?;
        address_space::reserve(NURSERY)?;
        let old = OldSpace { top: OLD, untouched: OLD, covering: Reservation::new(old_size / CARD_SIZE * 4)? };
        let survivors = SURVIVOR_SPACES[0]..SURVIVOR_SPACES[0];
        Ok(Self {
            eden_top: AtomicUsize::new(EDEN),
            eden_end: AtomicUsize::new(EDEN + policy.eden_size),
            eden_touched: AtomicUsize::new(EDEN),
            spaces: Mutex::new(Spaces { old, survivors, policy, statistics: Statistics::default() }),
        })
    }

    /// Makes `size` bytes of the file the start of the old space, and gives the first object.
    ///
    /// # Safety
    /// Nothing has been allocated. The bytes are the words of a [`crate::HeapImage`] whose layouts are in place, and
    /// `covering` is its table. The file is never changed in place.
    pub unsafe fn map_image(&self, file: &File, offset: usize, size: usize, covering: &[u32]) -> io::Result<Obj<'_>> {
        let old = &mut self.spaces.lock().old;
        // SAFETY: the caller's promise.
        unsafe { address_space::map_file(OLD..OLD + size, file, offset)? };
        (old.top, old.untouched) = (OLD + size, (OLD + size).next_multiple_of(PAGE));
        old.covering.halves()[..covering.len()].copy_from_slice(covering);
        // SAFETY: an image starts with an object.
        Ok(unsafe { Obj::at(OLD) })
    }

    pub fn pending_references() -> &'static RootCell {
        &PENDING_REFERENCES
    }

    /// `size` zeroed bytes, or the collection that might make room for them.
    pub fn allocate(&self, buffer: &AllocationBuffer, size: usize) -> Result<usize, Collection> {
        if let Some(address) = buffer.take(size) {
            return Ok(address);
        }
        if size > 4096 && size > (self.eden_end.load(Relaxed) - EDEN) / 4 {
            return self.allocate_old(buffer, size, false).ok_or(Collection::Full);
        }
        let refill = (buffer.taken.get() / 2).clamp(1 << 10, 32 << 10) & !7;
        if size > refill / 4 {
            return self.take_eden(buffer, size);
        }
        buffer.retire();
        let start = self.take_eden(buffer, refill)?;
        buffer.top.set(start + size);
        buffer.end.set(start + refill);
        Ok(start)
    }

    /// Allocates straight after `collection`, with the world still stopped. Gives `None` if the heap counts as full.
    pub fn allocate_after(&self, collection: Collection, buffer: &AllocationBuffer, size: usize) -> Option<usize> {
        let spaces = self.spaces.lock();
        let room = spaces.policy.options.max_size.saturating_sub(spaces.old.used());
        let is_full = room < size.max(spaces.policy.least_room());
        drop(spaces);
        if is_full {
            return None;
        }
        let address = self.allocate(buffer, size).ok();
        address.or_else(|| self.allocate_old(buffer, size, collection != Collection::Young))
    }

    fn take_eden(&self, buffer: &AllocationBuffer, size: usize) -> Result<usize, Collection> {
        let end = self.eden_end.load(Relaxed);
        let bump = |top| Some(top + size).filter(|&top| top <= end);
        let start = self.eden_top.fetch_update(Relaxed, Relaxed, bump).map_err(|_| Collection::Young)?;
        let touched = self.eden_touched.load(Relaxed);
        if start + size > touched {
            let ahead = (start + size).next_multiple_of(64 << 10);
            address_space::prefault(touched..ahead);
            self.eden_touched.fetch_max(ahead, Relaxed);
        }
        // SAFETY: the bump made the range ours.
        unsafe { std::ptr::write_bytes(start as *mut u8, 0, size) };
        buffer.taken.set(buffer.taken.get() + size);
        Ok(start)
    }

    fn allocate_old(&self, buffer: &AllocationBuffer, size: usize, may_grow: bool) -> Option<usize> {
        let mut spaces = self.spaces.lock();
        let needed = spaces.old.used() + size;
        if needed > spaces.policy.old_limit {
            if !may_grow || needed > spaces.policy.options.max_size {
                return None;
            }
            spaces.policy.after_full(usize::MAX, needed);
            self.fit_eden(&spaces, needed);
        }
        let start = spaces.old.bump(size);
        let written = spaces.old.untouched.saturating_sub(start).min(size);
        spaces.old.untouched = spaces.old.untouched.max(start + size);
        drop(spaces);
        // SAFETY: the bump made the range ours.
        unsafe { std::ptr::write_bytes(start as *mut u8, 0, written) };
        buffer.taken.set(buffer.taken.get() + size);
        Some(start)
    }

    /// Eden gets no more than the limit leaves, so that the limit holds however often a program catches its errors.
    fn fit_eden(&self, spaces: &Spaces, old_used: usize) {
        let room = spaces.policy.options.max_size.saturating_sub(old_used + spaces.survivors.len());
        self.eden_end.store(EDEN + (spaces.policy.eden_size.min(room) & !7), Relaxed);
    }

    /// Runs the wanted collection, or a fuller one if that is due, and tells which.
    ///
    /// # Safety
    /// The world is stopped, every buffer is retired, and `roots` shows every reference outside the heap.
    pub unsafe fn collect(&self, wanted: Collection, roots: &mut dyn Roots) -> Collection {
        let spaces = &mut *self.spaces.lock();
        let eden = EDEN..self.eden_top.load(Relaxed);
        let checking = spaces.policy.options.check;
        let (before, started) = (spaces.old.used() + eden.len() + spaces.survivors.len(), Instant::now());
        if checking {
            // SAFETY: the caller's promise.
            unsafe { check::check(&[OLD..spaces.old.top, eden.clone(), spaces.survivors.clone()], roots) };
        }
        let vacated = [eden.clone(), spaces.survivors.clone()];
        let is_due = spaces.old.used() > spaces.policy.old_limit;
        let collection = if is_due { wanted.max(Collection::Full) } else { wanted };
        // SAFETY: the caller's promise.
        unsafe {
            let notified = match collection {
                Collection::Young => Self::collect_young(spaces, roots),
                _ => self.collect_full(spaces, eden, collection == Collection::LastResort, roots),
            };
            PENDING_REFERENCES.set(references::link_pending(&notified, object_in(PENDING_REFERENCES.slot())));
            if checking {
                vacated.iter().for_each(|space| std::ptr::write_bytes(space.start as *mut u8, 0xdb, space.len()));
            }
        }
        self.eden_top.store(EDEN, Relaxed);
        self.fit_eden(spaces, spaces.old.used());

        let (statistics, time) = (&mut spaces.statistics, started.elapsed());
        if collection == Collection::Young {
            statistics.young_count += 1;
            statistics.young_time += time;
        } else {
            statistics.full_count += 1;
            statistics.full_time += time;
            statistics.last_full = Some(started);
        }
        let after = spaces.old.used() + spaces.survivors.len();
        log::debug!("{collection:?} collection: {} KB to {} KB in {time:?}", before >> 10, after >> 10);
        collection
    }

    /// # Safety
    /// As for `collect`.
    unsafe fn collect_young(spaces: &mut Spaces, roots: &mut dyn Roots) -> Vec<Obj<'static>> {
        let empty = SURVIVOR_SPACES[usize::from(spaces.survivors.start == SURVIVOR_SPACES[0])];
        // SAFETY: the caller's promise.
        let outcome = unsafe { scavenge::collect(&mut spaces.old, empty..empty + spaces.policy.eden_size / 8, roots) };
        spaces.survivors = outcome.survivors;
        spaces.policy.after_young(outcome.work, spaces.old.used());
        outcome.notified
    }

    /// # Safety
    /// As for `collect`.
    unsafe fn collect_full(
        &self,
        spaces: &mut Spaces,
        eden: Range<usize>,
        clear_soft: bool,
        roots: &mut dyn Roots,
    ) -> Vec<Obj<'static>> {
        let used = [OLD..spaces.old.top, eden, spaces.survivors.clone()];
        // SAFETY: the caller's promise. What is discarded lies above the live objects, which are all old by then.
        unsafe {
            let notified = compact::collect(&mut spaces.old, &used, clear_soft, roots);
            spaces.survivors.end = spaces.survivors.start;
            spaces.policy.after_full(used.iter().map(Range::len).sum(), spaces.old.used());

            let kept = spaces.old.top.max(OLD + spaces.policy.old_limit).next_multiple_of(OLD_STEP);
            address_space::discard(kept..spaces.old.untouched.next_multiple_of(PAGE));
            spaces.old.untouched = spaces.old.untouched.min(kept);
            let eden_end = EDEN + spaces.policy.eden_size;
            if self.eden_touched.fetch_min(eden_end, Relaxed) > eden_end {
                address_space::discard(eden_end..NURSERY.end);
            }
            notified
        }
    }

    /// # Safety
    /// The world is stopped for as long as the objects are used.
    pub unsafe fn old_objects<'t>(&self) -> impl Iterator<Item = Obj<'t>> + use<'t> {
        let top = self.spaces.lock().old.top;
        // SAFETY: objects lie end to end up to the top.
        let at = move |address| (address < top).then(|| unsafe { Obj::at(address) });
        std::iter::successors(at(OLD), move |object| at(object.address() + object.size()))
    }

    pub fn statistics(&self) -> Statistics {
        self.spaces.lock().statistics
    }

    pub fn usage(&self) -> Usage {
        let spaces = self.spaces.lock();
        let HeapOptions { initial_size: initial, max_size: max, .. } = spaces.policy.options;
        let young_used = self.eden_top.load(Relaxed) - EDEN + spaces.survivors.len();
        let old_used = spaces.old.used().min(max - young_used);
        let young_capacity = spaces.policy.eden_size.min(max - old_used).max(young_used);
        let old_capacity = spaces.policy.old_limit.min(max - young_capacity).max(old_used);
        Usage { young_used, young_capacity, old_used, old_capacity, initial, max }
    }
}
