//! The one place where a thread sleeps, whatever it waits for.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// About what it takes to fall asleep and be woken on another processor.
const SPIN_TIME: Duration = Duration::from_micros(40);

pub struct Parker {
    is_asleep: Mutex<bool>,
    wake_up: Condvar,
    /// How many waits in a row have outlasted their spinning.
    long_waits: AtomicU32,
    /// `LockSupport`'s permit.
    pub permit: AtomicBool,
    /// Says that the thread should look at its interrupt status, which is in the heap and so out of a sleeper's reach.
    pub interrupt_hint: AtomicBool,
}

impl Default for Parker {
    /// A new thread does not spin at first: the JDK's service threads wait for good.
    fn default() -> Self {
        let (is_asleep, wake_up, permit, interrupt_hint) = Default::default();
        Self { is_asleep, wake_up, long_waits: AtomicU32::new(28), permit, interrupt_hint }
    }
}

impl Parker {
    /// As `sleep_until`, for what another thread may be about to hand over. It spins first, unless that has lately
    /// been in vain, and then tries again now and then.
    pub fn spin_then_sleep_until(&self, deadline: Option<Instant>, is_ready: impl Fn() -> bool) -> bool {
        let long_waits = self.long_waits.load(Relaxed);
        if long_waits < 3 || long_waits.is_multiple_of(32) {
            let end = deadline.into_iter().fold(Instant::now() + SPIN_TIME, Instant::min);
            while Instant::now() < end {
                if is_ready() {
                    self.long_waits.store(0, Relaxed);
                    return true;
                }
                std::hint::spin_loop();
            }
        }
        self.long_waits.store(long_waits.wrapping_add(1), Relaxed);
        self.sleep_until(deadline, is_ready)
    }

    /// Sleeps until `is_ready` or the deadline, and tells which. Call it inside `Thread::blocking`.
    pub fn sleep_until(&self, deadline: Option<Instant>, is_ready: impl Fn() -> bool) -> bool {
        let mut is_asleep = self.is_asleep.lock().unwrap_or_else(PoisonError::into_inner);
        while !is_ready() {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            *is_asleep = true;
            is_asleep = match left {
                None => self.wake_up.wait(is_asleep).unwrap_or_else(PoisonError::into_inner),
                Some(left) if left.is_zero() => return false,
                Some(left) => self.wake_up.wait_timeout(is_asleep, left).unwrap_or_else(PoisonError::into_inner).0,
            };
            *is_asleep = false;
        }
        true
    }

    /// Makes a sleeper test its condition again. Call it after making the condition true.
    pub fn wake(&self) {
        let was_asleep = std::mem::take(&mut *self.is_asleep.lock().unwrap_or_else(PoisonError::into_inner));
        if was_asleep {
            self.wake_up.notify_one();
        }
    }
}
