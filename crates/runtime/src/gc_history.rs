//! The latest collections, for the management beans.

use std::collections::VecDeque;
use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use rjvm_heap::Usage;

use crate::{Thread, arena, heap};

/// A listener that lags by more collections than this misses some.
const KEPT: usize = 64;

/// The use of memory at one moment.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Instant,
    pub heap: Usage,
    pub metadata: usize,
}

impl Sample {
    pub fn now() -> Sample {
        Sample { time: Instant::now(), heap: heap().usage(), metadata: arena::bytes_in_use() }
    }

    /// The bytes in use in the young space, the old space and the metadata.
    pub fn used(&self) -> [usize; 3] {
        [self.heap.young_used, self.heap.old_used, self.metadata]
    }
}

#[derive(Clone, Copy)]
pub struct Record {
    /// Counts all collections, from 1.
    pub number: u64,
    /// Counts those of its kind, from 1.
    pub index: u64,
    pub is_full: bool,
    /// Whether it was asked for, and not forced by an allocation.
    pub is_explicit: bool,
    pub before: Sample,
    pub after: Sample,
}

struct History {
    recent: VecDeque<Record>,
    /// The last young and the last full one.
    last: [Option<Record>; 2],
    /// As [`Sample::used`].
    peaks: [usize; 3],
}

static HISTORY: Mutex<History> = Mutex::new(History { recent: VecDeque::new(), last: [None; 2], peaks: [0; 3] });
static RECORDED: Condvar = Condvar::new();

pub(crate) fn record(before: Sample, is_full: bool, is_explicit: bool) {
    let (after, history) = (Sample::now(), &mut *HISTORY.lock());
    history.peaks = std::array::from_fn(|space| history.peaks[space].max(before.used()[space]));
    let number = history.recent.back().map_or(1, |last| last.number + 1);
    let last = &mut history.last[usize::from(is_full)];
    let index = last.map_or(1, |last| last.index + 1);
    if history.recent.len() == KEPT {
        history.recent.pop_front();
    }
    history.recent.push_back(*last.insert(Record { number, index, is_full, is_explicit, before, after }));
    RECORDED.notify_all();
}

pub fn last(is_full: bool) -> Option<Record> {
    HISTORY.lock().last[usize::from(is_full)]
}

pub fn count() -> u64 {
    HISTORY.lock().recent.back().map_or(0, |last| last.number)
}

/// Waits for a collection with a higher number, and gives the first.
pub fn next_after(thread: &mut Thread, number: u64) -> Record {
    thread.blocking(|| {
        let mut history = HISTORY.lock();
        loop {
            match history.recent.iter().find(|record| record.number > number) {
                Some(&record) => return record,
                None => RECORDED.wait(&mut history),
            }
        }
    })
}

/// The most that a collection has found in use, for an index of [`Sample::used`].
pub fn peak(space: usize) -> usize {
    HISTORY.lock().peaks[space]
}

pub fn reset_peak(space: usize) {
    HISTORY.lock().peaks[space] = 0;
}
