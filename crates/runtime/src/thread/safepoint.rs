//! Stopping the world.
//!
//! A thread is either running, and may touch the heap, or stopped: in native code, blocked, or waiting here. So a
//! Rust lock that is ever held across a collection must be taken inside [`Thread::blocking`].

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};

use super::{Thread, ThreadState};

static THREADS: RwLock<Vec<Arc<ThreadState>>> = RwLock::new(Vec::new());
/// Held for as long as the world is stopped.
static WORLD: Mutex<()> = Mutex::new(());
static STOP_REQUESTED: AtomicBool = AtomicBool::new(false);

pub(super) fn register(state: Arc<ThreadState>) {
    THREADS.write().push(state);
}

pub(super) fn unregister(state: &Arc<ThreadState>) {
    state.buffer.retire();
    THREADS.write().retain(|other| !Arc::ptr_eq(other, state));
    state.is_running.store(false, Release);
}

/// Every attached thread, oldest first.
pub fn all_threads() -> Vec<Arc<ThreadState>> {
    THREADS.read().clone()
}

/// Runs `work` while no thread can leave the registry.
pub(super) fn with_registry<R>(work: impl FnOnce() -> R) -> R {
    let _registry = THREADS.read();
    work()
}

impl Thread {
    /// Runs `work`, which does not touch the heap and may take long, while collections go on.
    #[inline]
    pub fn blocking<R>(&mut self, work: impl FnOnce() -> R) -> R {
        self.stop_running();
        let result = work();
        self.resume_running();
        result
    }

    /// Lets a collection happen, if one is waiting. Long loops in Rust call this.
    #[inline]
    pub fn poll(&mut self) {
        if self.poll_limit.load(Relaxed) == 0 {
            self.blocking(|| ());
        }
    }

    /// Half of [`Thread::blocking`], for native code's boundary.
    #[inline]
    pub fn stop_running(&mut self) {
        if self.critical_depth.get() == 0 {
            self.is_running.store(false, Release);
        }
    }

    /// The other half.
    #[inline]
    pub fn resume_running(&self) {
        self.is_running.store(true, SeqCst);
        if self.poll_limit.load(SeqCst) == 0 {
            self.wait_for_world();
        }
    }

    #[cold]
    fn wait_for_world(&self) {
        loop {
            self.poll_limit.store(self.stack_limit, SeqCst);
            if !STOP_REQUESTED.load(SeqCst) || self.critical_depth.get() > 0 {
                return;
            }
            self.is_running.store(false, Release);
            let _world = WORLD.lock();
            self.is_running.store(true, SeqCst);
        }
    }

    /// Starts a JNI critical region: until its end the thread counts as running, so no object moves.
    pub fn enter_critical(&self) {
        self.critical_depth.set(self.critical_depth.get() + 1);
    }

    pub fn leave_critical(&self) {
        self.critical_depth.set(self.critical_depth.get().saturating_sub(1));
        if STOP_REQUESTED.load(SeqCst) {
            self.poll_limit.store(0, SeqCst);
        }
    }

    /// Runs `work` while every other thread is stopped, and shows it all threads. It must not collect or run Java code.
    pub fn stop_the_world<R>(&mut self, work: impl FnOnce(&mut Thread, &[Arc<ThreadState>]) -> R) -> R {
        let world = self.blocking(|| WORLD.lock());
        STOP_REQUESTED.store(true, SeqCst);
        // A thread that registers later starts with its poll set, and so sees the request.
        let threads = all_threads();
        let others = || threads.iter().filter(|other| other.number != self.number);
        others().for_each(|other| other.poll_limit.store(0, SeqCst));
        for other in others() {
            let mut tries = 0;
            while other.is_running.load(SeqCst) {
                match tries {
                    0..200 => std::hint::spin_loop(),
                    200..220 => std::thread::yield_now(),
                    _ => std::thread::sleep(Duration::from_micros(20)),
                }
                tries = (tries + 1).min(220);
            }
        }
        std::sync::atomic::fence(Acquire);
        // A thread may have started another before it stopped, and that one already holds its object.
        let result = work(self, &all_threads());
        STOP_REQUESTED.store(false, SeqCst);
        // Fairly, so that a thread that collects again and again cannot starve the others.
        parking_lot::MutexGuard::unlock_fair(world);
        result
    }
}
