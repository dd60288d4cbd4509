//! The tie between a VM thread and its `java.lang.Thread`: status, interrupts, sleeping and parking.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::fence;
use std::time::Instant;

use rjvm_heap::Obj;

use super::{Thread, ThreadState, Unstarted, safepoint};
use crate::jdk::thread as fields;
use crate::{JResult, errors, strings};

/// The values of `Thread.threadStatus`, which are JVMTI's thread state bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    New = 0,
    Runnable = 0x5,
    Sleeping = 0xe1,
    Waiting = 0x191,
    TimedWaiting = 0x1a1,
    Parked = 0x291,
    TimedParked = 0x2a1,
    Blocked = 0x401,
    Terminated = 0x2,
}

pub fn set_status(thread_object: Obj, status: Status) {
    if let Some(holder) = fields::holder(thread_object) {
        fields::STATUS.set(holder, status as i32);
    }
}

/// The bits of a [`Status`].
pub fn status_of(thread_object: Obj) -> i32 {
    fields::holder(thread_object).map_or(0, |holder| fields::STATUS.get(holder))
}

pub fn name_of(thread_object: Obj) -> String {
    fields::NAME.get(thread_object).map(strings::to_string).unwrap_or_default()
}

/// The VM thread that runs a `java.lang.Thread`, if it is alive.
pub fn state_of(thread_object: Obj) -> Option<Arc<ThreadState>> {
    safepoint::with_registry(|| {
        let state = fields::VM_THREAD.get(thread_object) as *const ThreadState;
        // SAFETY: a thread clears the field before it leaves the registry, which it cannot do now.
        (!state.is_null()).then(|| unsafe {
            Arc::increment_strong_count(state);
            Arc::from_raw(state)
        })
    })
}

impl Unstarted {
    /// As [`Thread::bind_java_thread`].
    pub fn bind_java_thread(&self, thread_object: Obj) {
        self.0.bind(thread_object);
    }
}

impl ThreadState {
    fn bind(&self, thread_object: Obj) {
        self.object.store(thread_object.bits(), Relaxed);
        fields::VM_THREAD.set(thread_object, &raw const *self as i64);
        set_status(thread_object, Status::Runnable);
    }

    /// The thread's `java.lang.Thread`, as seen from the running thread `viewer`.
    #[inline]
    pub fn java_thread_seen_by<'t>(&self, viewer: &'t Thread) -> Option<Obj<'t>> {
        viewer.load(&self.object)
    }

    /// Wakes the thread, whose `interrupted` field the library has just set.
    pub fn interrupt(&self) {
        self.parker.interrupt_hint.store(true, SeqCst);
        self.unpark();
    }

    pub fn unpark(&self) {
        if !self.parker.permit.swap(true, SeqCst) || self.parker.interrupt_hint.load(SeqCst) {
            self.parker.wake();
        }
    }
}

impl Thread {
    /// `Thread.currentThread()`. There is none early in boot.
    #[inline]
    pub fn java_thread(&self) -> Option<Obj<'_>> {
        self.load(&self.object)
    }

    /// Makes `thread_object` this thread's, and alive.
    pub fn bind_java_thread(&self, thread_object: Obj) {
        self.bind(thread_object);
    }

    /// Marks the Java thread as ended. Must come before `detach`.
    pub fn unbind_java_thread(&self) {
        self.set_status(Status::Terminated);
        if let Some(thread_object) = self.java_thread() {
            fields::VM_THREAD.set(thread_object, 0);
            fence(SeqCst);
        }
    }

    pub fn set_status(&self, status: Status) {
        if let Some(thread_object) = self.java_thread() {
            set_status(thread_object, status);
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.parker.interrupt_hint.store(false, SeqCst);
        self.java_thread().is_some_and(|thread_object| fields::INTERRUPTED.get(thread_object))
    }

    /// Clears the interrupt status and throws `InterruptedException`, if the status was set.
    pub fn throw_if_interrupted(&mut self, message: Option<&str>) -> JResult<()> {
        let Some(thread_object) = self.java_thread().filter(|_| self.is_interrupted()) else { return Ok(()) };
        fields::INTERRUPTED.set(thread_object, false);
        Err(match message {
            Some(message) => self.throw(&errors::INTERRUPTED_EXCEPTION, message),
            None => self.throw_bare(&errors::INTERRUPTED_EXCEPTION),
        })
    }

    /// Sleeps in `status` until `is_ready`, an interrupt or the deadline.
    pub fn sleep_interruptibly(&mut self, status: Status, deadline: Option<Instant>, is_ready: impl Fn() -> bool) {
        let state = self.share();
        let is_woken = || is_ready() || state.parker.interrupt_hint.load(SeqCst);
        self.locks.waited_count.fetch_add(1, Relaxed);
        self.set_status(status);
        while !is_ready()
            && !self.is_interrupted()
            && self.blocking(|| state.parker.spin_then_sleep_until(deadline, is_woken))
        {}
        self.set_status(Status::Runnable);
    }

    /// `Thread.sleep`. No deadline means one too far off to matter.
    pub fn sleep(&mut self, deadline: Option<Instant>) -> JResult<()> {
        self.sleep_interruptibly(Status::Sleeping, deadline, || false);
        self.throw_if_interrupted(Some("sleep interrupted"))
    }

    /// `LockSupport.park`.
    pub fn park(&mut self, deadline: Option<Instant>) {
        let state = self.share();
        let status = if deadline.is_some() { Status::TimedParked } else { Status::Parked };
        self.sleep_interruptibly(status, deadline, || state.parker.permit.load(SeqCst));
        state.parker.permit.store(false, SeqCst);
    }
}
