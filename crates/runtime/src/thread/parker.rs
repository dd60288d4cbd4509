//! The one place where a thread sleeps, whatever it waits for.

use std::sync::atomic::AtomicBool;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Instant;

#[derive(Default)]
pub struct Parker {
    is_asleep: Mutex<bool>,
    wake_up: Condvar,
    /// `LockSupport`'s permit.
    pub permit: AtomicBool,
    /// Says that the thread should look at its interrupt status, which is in the heap and so out of a sleeper's reach.
    pub interrupt_hint: AtomicBool,
}

impl Parker {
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
