//! A class's dispatch table: from a resolved method to the code that its instances run for it.
//!
//! One table serves virtual and interface calls. It is filled as calls are made, so linking builds nothing and a
//! class pays only for the methods that are called on it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parking_lot::Mutex;

use super::{Class, Method};
use crate::arena::Metadata;

/// The address of the entries in the low half, and their count less one in the high half; 0 while there are none.
/// An entry has the resolved method's id in its low half, and the address of the instructions in its high half.
#[derive(Default)]
#[repr(transparent)]
pub struct DispatchTable(AtomicU64);

/// The entry that holds `method_id`, or else the empty one where it belongs.
#[inline(always)]
fn probe(entries: &[AtomicU64], method_id: u32) -> (&AtomicU64, u64) {
    // Methods of one class lie side by side, and so start at different entries.
    let mut probe = method_id as usize / size_of::<Method>();
    loop {
        // SAFETY: the length is a power of two, so the masked index is within it.
        let entry = unsafe { entries.get_unchecked(probe & (entries.len() - 1)) };
        let word = entry.load(Acquire);
        if word as u32 == method_id || word == 0 {
            return (entry, word);
        }
        probe += 1;
    }
}

impl DispatchTable {
    #[inline(always)]
    fn entries(&self) -> Option<&'static [AtomicU64]> {
        let word = self.0.load(Acquire);
        // SAFETY: `set_dispatch` stored the address and size of entries in the class's arena.
        (word != 0).then(|| unsafe { std::slice::from_raw_parts(word as u32 as usize as _, (word >> 32) as usize + 1) })
    }

    /// The address of the instructions to run for the resolved method with this id.
    #[inline(always)]
    pub fn find(&self, method_id: u32) -> Option<u32> {
        let (_, word) = probe(self.entries()?, method_id);
        (word != 0).then_some((word >> 32) as u32)
    }

    /// Sends the calls that go to the instructions at `old` to those at `new`.
    pub fn redirect(&self, old: u32, new: u32) {
        for entry in self.entries().unwrap_or_default() {
            let word = entry.load(Relaxed);
            if (word >> 32) as u32 == old {
                entry.store(u64::from(word as u32) | u64::from(new) << 32, Release);
            }
        }
    }
}

impl Class {
    /// Records that calls of `resolved`, a method of a supertype, go to the instructions at `target`.
    pub fn set_dispatch(&self, resolved: &Method, target: u32) {
        static WRITING: Mutex<()> = Mutex::new(());
        let _writing = WRITING.lock();
        let mut entries = self.state.dispatch.entries().unwrap_or_default();
        let used = entries.iter().map(|entry| entry.load(Relaxed)).filter(|&word| word != 0);
        if 2 * (used.clone().count() + 1) > entries.len() {
            // Readers may still be in the old entries, which the arena keeps.
            entries = self.owner().arena.keep_each((2 * entries.len()).max(8), |_| AtomicU64::new(0));
            used.for_each(|word| probe(entries, word as u32).0.store(word, Relaxed));
            self.state.dispatch.0.store(entries.as_ptr() as u64 | (entries.len() as u64 - 1) << 32, Release);
        }
        probe(entries, resolved.id()).0.store(u64::from(resolved.id()) | u64::from(target) << 32, Release);
    }
}
