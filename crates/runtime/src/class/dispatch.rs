//! A class's dispatch table: from a resolved method to the code that its instances run for it.
//!
//! One table serves virtual and interface calls. It is filled as calls are made, so linking builds nothing and a
//! class pays only for the methods that are called on it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parking_lot::Mutex;

use super::{Class, Method};
use crate::arena::Metadata;

/// At most one entry in so many is used, so that nearly every call ends at its first probe.
const SPARSENESS: usize = 3;

#[derive(Default)]
#[repr(C)]
struct Entry {
    /// The resolved method's id; 0 in an empty entry.
    method: AtomicU32,
    /// The address of the instructions to run.
    target: AtomicU32,
}

/// Open addressing. A reader may pair an old mask with newer entries; it then only misses.
#[derive(Default)]
#[repr(C)]
pub struct DispatchTable {
    /// The offset of the last entry, in bytes; 0 while there are none.
    mask: AtomicU32,
    entries: AtomicU32,
}

/// The offset at which to look first, before masking. Methods of one class lie side by side, and so differ in it.
#[inline(always)]
fn first_probe(method_id: u32) -> u32 {
    method_id / (size_of::<Method>() / size_of::<Entry>()) as u32
}

impl DispatchTable {
    fn entries(&self) -> &'static [Entry] {
        match self.mask.load(Acquire) as usize {
            0 => &[],
            // SAFETY: `set_dispatch` stored the address of at least so many entries, in the class's arena.
            mask => unsafe {
                std::slice::from_raw_parts(self.entries.load(Acquire) as usize as _, mask / size_of::<Entry>() + 1)
            },
        }
    }

    /// The address of the instructions to run for the resolved method with this id.
    #[inline(always)]
    pub fn find(&self, method_id: u32) -> Option<u32> {
        let mask = Some(self.mask.load(Acquire)).filter(|&mask| mask != 0)?;
        let (entries, mut probe) = (self.entries.load(Acquire) as usize, first_probe(method_id));
        loop {
            // SAFETY: as in `entries`.
            let entry = unsafe { &*((entries + (probe & mask) as usize) as *const Entry) };
            let method = entry.method.load(Acquire);
            if method == method_id {
                return Some(entry.target.load(Acquire));
            }
            std::hint::cold_path();
            // With an old mask, the entries in reach may all be full.
            if method == 0 || mask != self.mask.load(Relaxed) {
                return None;
            }
            probe += size_of::<Entry>() as u32;
        }
    }

    /// Sends the calls that go to the instructions at `old` to those at `new`.
    pub fn redirect(&self, old: u32, new: u32) {
        for entry in self.entries().iter().filter(|entry| entry.target.load(Relaxed) == old) {
            entry.target.store(new, Release);
        }
    }
}

fn insert(entries: &[Entry], method_id: u32, target: u32) {
    let mut probes =
        (first_probe(method_id) as usize / size_of::<Entry>()..).map(|index| &entries[index % entries.len()]);
    let entry = probes.find(|entry| [0, method_id].contains(&entry.method.load(Relaxed))).expect("the table has room");
    entry.target.store(target, Release);
    entry.method.store(method_id, Release);
}

impl Class {
    /// Records that calls of `resolved`, a method of a supertype, go to the instructions at `target`.
    pub fn set_dispatch(&self, resolved: &Method, target: u32) {
        static WRITING: Mutex<()> = Mutex::new(());
        let _writing = WRITING.lock();
        let table = &self.state.dispatch;
        let mut entries = table.entries();
        let used = entries.iter().filter(|entry| entry.method.load(Relaxed) != 0);
        if SPARSENESS * (used.clone().count() + 1) > entries.len() {
            // Readers may still be in the old entries, which the arena keeps.
            entries = self.owner().arena.keep_each((2 * entries.len()).max(8), |_| Entry::default());
            used.for_each(|old| insert(entries, old.method.load(Relaxed), old.target.load(Relaxed)));
            table.entries.store(entries.as_ptr() as usize as u32, Release);
            table.mask.store(size_of_val(&entries[1..]) as u32, Release);
        }
        insert(entries, resolved.id(), target);
    }
}
