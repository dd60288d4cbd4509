//! References that lie outside the heap.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

use parking_lot::Mutex;

use crate::address_space::NURSERY;
use crate::object::Obj;

/// A place that holds a reference's bits, or 0 for null.
pub type Slot = AtomicU32;

/// How the collector finds the roots. It is called with the world stopped, and may be shown a slot twice.
pub trait Roots {
    /// Every slot that is not a [`RootCell`]: frames and handles.
    fn threads(&mut self, visit: &mut dyn FnMut(&Slot));
    /// The cells that are always strong.
    fn globals(&mut self, visit: &mut dyn FnMut(&Slot));
    /// The cells that are strong once some object is alive. Called again until it shows nothing new.
    fn dependents(&mut self, is_alive: &dyn Fn(&Slot) -> bool, visit: &mut dyn FnMut(&Slot));
    /// The weak cells: forgets those whose object is dead, and shows the others.
    fn sweep(&mut self, is_alive: &dyn Fn(&Slot) -> bool, visit: &mut dyn FnMut(&Slot));
}

/// A long-lived root with a write barrier: a young collection reads only the cells that were given young objects.
/// Its memory may be freed only straight after a full collection. All zeroes is an empty cell.
#[derive(Default)]
#[repr(C)]
pub struct RootCell {
    slot: Slot,
    remembered: AtomicBool,
}

static REMEMBERED: Mutex<Vec<&'static RootCell>> = Mutex::new(Vec::new());

#[inline(always)]
pub(crate) fn is_young(bits: u32) -> bool {
    bits >= (NURSERY.start >> 3) as u32
}

impl RootCell {
    pub const fn new() -> Self {
        Self { slot: Slot::new(0), remembered: AtomicBool::new(false) }
    }

    /// # Safety
    /// `address` came from [`RootCell::address`], and the cell has not been freed.
    #[inline(always)]
    pub unsafe fn at(address: u32) -> &'static Self {
        // SAFETY: the caller's promise.
        unsafe { &*(address as usize as *const Self) }
    }

    /// The address of a cell that lies in the metadata range.
    pub fn address(&'static self) -> u32 {
        u32::try_from(self as *const Self as usize).expect("a cell in the metadata range")
    }

    #[inline(always)]
    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.slot.load(Acquire) == 0
    }

    pub fn set(&'static self, value: Option<Obj<'_>>) {
        self.slot.store(Obj::bits_of(value), Release);
        self.remember();
    }

    /// Fills an empty cell. Of racing threads, the first wins.
    pub fn set_once(&'static self, value: Obj<'_>) {
        if self.slot.compare_exchange(0, value.bits(), Release, Relaxed).is_ok() {
            self.remember();
        }
    }

    fn remember(&'static self) {
        if is_young(self.slot.load(Relaxed)) && !self.remembered.swap(true, Relaxed) {
            REMEMBERED.lock().push(self);
        }
    }
}

/// Shows `visit` the cells that may hold young objects, and forgets those that then do not.
pub(crate) fn visit_remembered(mut visit: impl FnMut(&Slot)) {
    REMEMBERED.lock().retain(|cell| {
        visit(&cell.slot);
        let young = is_young(cell.slot.load(Relaxed));
        cell.remembered.store(young, Relaxed);
        young
    });
}

pub(crate) fn forget_remembered() {
    REMEMBERED.lock().drain(..).for_each(|cell| cell.remembered.store(false, Relaxed));
}

/// The object in a slot.
///
/// # Safety
/// The world is stopped, and the slot holds null or a reference.
#[inline(always)]
pub(crate) unsafe fn object_in(slot: &Slot) -> Option<Obj<'static>> {
    // SAFETY: the caller's promise.
    unsafe { Obj::from_bits(slot.load(Relaxed)) }
}
