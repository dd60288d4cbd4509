//! How large the spaces are, and when the old one is collected.

use crate::address_space::{NURSERY, OLD};

const MB: usize = 1 << 20;
pub(crate) const MAX_EDEN: usize = 64 * MB;
const FIRST_EDEN: usize = 2 * MB;
/// A program that has had fewer young collections than this has lost little time to them, whatever eden's size.
const BRIEF: u64 = 32;
/// The old space is not collected before it has grown by this much.
const OLD_GROWTH: usize = 24 * MB;
/// What 32-bit references can reach, less the room that a young collection may need for promotion.
pub const MAX_HEAP_SIZE: usize = NURSERY.start - OLD - (NURSERY.end - NURSERY.start);

#[derive(Clone, Copy, Debug)]
pub struct HeapOptions {
    /// The size below which the old space is collected only on request.
    pub initial_size: usize,
    /// Sizes above [`MAX_HEAP_SIZE`] mean that one.
    pub max_size: usize,
    /// Checks every reachable object around each collection, and poisons the memory that it frees.
    pub check: bool,
}

pub(crate) struct Policy {
    pub options: HeapOptions,
    pub eden_size: usize,
    /// The size of the old space that calls for a full collection.
    pub old_limit: usize,
    young_count: u64,
}

impl Policy {
    pub fn new(options: HeapOptions) -> Self {
        let options = HeapOptions { max_size: options.max_size.min(MAX_HEAP_SIZE), ..options };
        let mut policy = Self { options, eden_size: 0, old_limit: 0, young_count: 0 };
        policy.eden_size = FIRST_EDEN.min(policy.largest_eden(0));
        policy.after_full(0, 0);
        policy
    }

    /// A small program's eden stays small, because memory is part of what it costs.
    fn largest_eden(&self, old_used: usize) -> usize {
        (old_used / 8)
            .clamp(if self.young_count < BRIEF { 4 * MB } else { 8 * MB }, MAX_EDEN)
            .min(self.options.max_size / 8)
            .next_multiple_of(64 << 10)
    }

    /// `work` is what the collection had to read and copy, in bytes. Eden grows while that is a real share of it.
    pub fn after_young(&mut self, work: usize, old_used: usize) {
        self.young_count += 1;
        if work > self.eden_size / 32 {
            self.eden_size = (self.eden_size * 2).min(self.largest_eden(old_used)).max(self.eden_size);
        }
    }

    /// `live` bytes are left of `before`. A heap in which hardly anything died is being built up, and gets more room.
    pub fn after_full(&mut self, before: usize, live: usize) {
        let growth = if before.saturating_sub(live) < live / 16 { live * 3 } else { live * 3 / 2 };
        self.eden_size = self.eden_size.min(self.largest_eden(live));
        let wanted = (live + growth.max(OLD_GROWTH)).max(self.options.initial_size);
        self.old_limit = wanted.min(self.options.max_size - self.eden_size.min(self.options.max_size));
    }

    /// A heap with less room than this counts as full: going on would only collect again at once.
    pub fn least_room(&self) -> usize {
        self.options.max_size / 64
    }
}
