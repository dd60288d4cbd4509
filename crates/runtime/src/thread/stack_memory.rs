//! The memory of a thread's handles and Java stack. A few pieces are kept from ended threads for new ones, since
//! mapping, touching and unmapping is much of what a short thread costs.

use std::io;
use std::ops::Range;

use parking_lot::Mutex;
use rjvm_heap::address_space::Reservation;

const MAX_SPARE: usize = 8;

static SPARE: Mutex<Vec<Reservation>> = Mutex::new(Vec::new());

/// Its contents are unspecified at first.
pub(super) struct StackMemory {
    range: Range<usize>,
    reservation: Option<Reservation>,
    may_be_kept: bool,
}

impl StackMemory {
    /// What is kept stays in memory as far as it was used, so only a piece of the usual size may be.
    pub(super) fn new(size: usize, is_usual_size: bool) -> io::Result<Self> {
        let spare = SPARE.lock().pop_if(|spare| spare.range().len() == size);
        let reservation = spare.map_or_else(|| Reservation::new(size), Ok)?;
        Ok(Self { range: reservation.range(), reservation: Some(reservation), may_be_kept: is_usual_size })
    }

    #[inline]
    pub(super) fn range(&self) -> Range<usize> {
        self.range.clone()
    }
}

impl Drop for StackMemory {
    fn drop(&mut self) {
        let mut spare = SPARE.lock();
        if self.may_be_kept && spare.len() < MAX_SPARE {
            spare.extend(self.reservation.take());
        }
    }
}
