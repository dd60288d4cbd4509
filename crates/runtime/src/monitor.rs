//! Monitors (JVMS 2.11.10, JLS 17.2).
//!
//! An object's mark word says only whether it is locked, and whether threads wait. Who holds it, and how often, is
//! in the holder's own list of locks. Waiting threads queue in a table keyed by identity hash, which survives moves.
//! So no monitor is ever allocated, inflated or reclaimed.

use std::cell::{Cell, UnsafeCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rjvm_heap::mark_word::{CONTENDED, HAS_WAITERS, LOCKED};
use rjvm_heap::{Obj, Slot};

use crate::thread::java::{self, Status};
use crate::{Handle, JResult, Thread, ThreadState, Thrown, errors};

/// A thread tries a held lock so many times before it sleeps, each time after twice as long a pause, which leaves
/// the lock's cache line to its holder.
const TRIES: u32 = 9;

struct Held {
    object: Slot,
    /// Whether this entry took the lock, rather than entered it again.
    is_first: Cell<bool>,
}

/// Why a thread is queued on an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queued {
    ToEnter = 1,
    ToBeNotified = 2,
}

/// A thread's side of its monitors.
#[derive(Default)]
pub struct Locks {
    held: UnsafeCell<Vec<Held>>,
    /// The object that the thread is entering or waiting on.
    awaited: Slot,
    /// A `Queued`, or 0. Changed only under the queue's lock.
    queued: AtomicU8,
    pub blocked_count: AtomicU64,
    pub waited_count: AtomicU64,
}

type Queue = Vec<Arc<ThreadState>>;
static QUEUES: [Mutex<Queue>; 64] = [const { Mutex::new(Vec::new()) }; 64];

impl Locks {
    #[inline(always)]
    fn held(&self) -> &[Held] {
        // SAFETY: only the owner changes the list, in `change`, and never while it is borrowed from here.
        unsafe { &*self.held.get() }
    }

    #[inline(always)]
    fn change<R>(&self, change: impl FnOnce(&mut Vec<Held>) -> R) -> R {
        // SAFETY: only the running owner calls this, and `change` reaches the list in no other way.
        change(unsafe { &mut *self.held.get() })
    }

    #[inline(always)]
    pub fn holds(&self, object: Obj) -> bool {
        self.held().iter().rev().any(|held| held.object.load(Relaxed) == object.bits())
    }

    /// How many times the thread has entered a monitor and not left it.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.held().len()
    }

    /// The objects entered, outermost first and once for each entry. One that is being waited on is among them.
    pub fn entered<'t>(&self, viewer: &'t Thread) -> Vec<Obj<'t>> {
        self.held().iter().filter_map(|held| viewer.load(&held.object)).collect()
    }

    /// The object that the thread is entering or waiting on.
    pub fn awaited<'t>(&self, viewer: &'t Thread) -> Option<(Obj<'t>, Queued)> {
        let is_waiting = self.is(Queued::ToBeNotified);
        viewer
            .load(&self.awaited)
            .map(|object| (object, if is_waiting { Queued::ToBeNotified } else { Queued::ToEnter }))
    }

    /// Whether the thread holds the monitor now: it has entered it, and has not let go to wait.
    pub fn owns(&self, object: Obj) -> bool {
        self.holds(object) && self.awaited.load(Relaxed) != object.bits()
    }

    fn is(&self, queued: Queued) -> bool {
        self.queued.load(Acquire) == queued as u8
    }

    fn is_queued_on(&self, object: Obj, queued: Queued) -> bool {
        self.is(queued) && self.awaited.load(Relaxed) == object.bits()
    }

    pub(crate) fn for_each_root(&self, visit: &mut dyn FnMut(&Slot)) {
        visit(&self.awaited);
        self.held().iter().for_each(|held| visit(&held.object));
    }
}

#[inline(always)]
fn try_lock(object: Obj) -> bool {
    let mark = object.mark().load(Relaxed);
    mark & LOCKED == 0 && object.mark().compare_exchange(mark, mark | LOCKED, Acquire, Relaxed).is_ok()
}

/// Enters the monitor if that takes no waiting and no allocation.
#[inline(always)]
pub fn try_enter(thread: &Thread, object: Obj) -> bool {
    if thread.locks.change(|held| held.len() == held.capacity()) {
        return false;
    }
    let is_first = try_lock(object);
    let entered = is_first || thread.locks.holds(object);
    if entered {
        thread.locks.change(|held| {
            let entry = Held { object: Slot::new(object.bits()), is_first: Cell::new(is_first) };
            // SAFETY: there is room, as checked above.
            unsafe {
                held.as_mut_ptr().add(held.len()).write(entry);
                held.set_len(held.len() + 1);
            }
        });
    }
    entered
}

/// Leaves the monitor if it is the one entered last, and nobody needs waking.
#[inline(always)]
pub fn try_exit(thread: &Thread, object: Obj) -> bool {
    let Some(last) = thread.locks.held().last().filter(|last| last.object.load(Relaxed) == object.bits()) else {
        return false;
    };
    let mark = object.mark().load(Relaxed) & !CONTENDED;
    let left = !last.is_first.get() || object.mark().compare_exchange(mark, mark & !LOCKED, Release, Relaxed).is_ok();
    if left {
        thread.locks.change(Vec::pop);
    }
    left
}

/// As `try_exit`, for whichever monitor brought the thread's depth to one more than `depth`.
#[inline(always)]
pub fn try_exit_to(thread: &Thread, depth: usize) -> bool {
    let held = thread.locks.held();
    held.len() == depth + 1 && thread.load(&held[depth].object).is_some_and(|object| try_exit(thread, object))
}

pub fn enter(thread: &mut Thread, object: Handle) {
    thread.locks.change(|held| held.reserve(1));
    if !try_enter(thread, object.get(thread)) {
        lock(thread, object);
        let entry = Held { object: Slot::new(object.get(thread).bits()), is_first: Cell::new(true) };
        thread.locks.change(|held| held.push(entry));
    }
}

/// Leaves the monitor. Gives false if the thread does not hold it.
#[must_use]
pub fn exit(thread: &Thread, object: Obj) -> bool {
    if try_exit(thread, object) {
        return true;
    }
    let index = thread.locks.held().iter().rposition(|held| held.object.load(Relaxed) == object.bits());
    if index.is_some_and(|index| thread.locks.change(|held| held.remove(index)).is_first.get()) {
        unlock(thread, object);
    }
    index.is_some()
}

/// Leaves the monitors entered since the thread's [`Locks::depth`] was `depth`.
pub fn exit_down_to(thread: &Thread, depth: usize) {
    while let Some(object) = thread.locks.held().get(depth..).and_then(|held| thread.load(&held.last()?.object)) {
        let _ = exit(thread, object);
    }
}

/// Runs `work` inside the object's monitor.
pub fn synchronized<R>(thread: &mut Thread, object: Handle, work: impl FnOnce(&mut Thread) -> R) -> R {
    enter(thread, object);
    let result = work(thread);
    let _ = exit(thread, object.get(thread));
    result
}

pub fn throw_not_owner(thread: &mut Thread) -> Thrown {
    thread.throw(&errors::ILLEGAL_MONITOR_STATE_EXCEPTION, "current thread is not owner")
}

fn queue_of(thread: &Thread, object: Obj) -> MutexGuard<'static, Queue> {
    QUEUES[thread.identity_hash(object) as usize % QUEUES.len()].lock()
}

fn enqueue(thread: &Thread, queue: &mut Queue, object: Obj, queued: Queued) {
    thread.locks.awaited.store(object.bits(), Relaxed);
    thread.locks.queued.store(queued as u8, Release);
    queue.push(thread.share());
}

/// Sleeps until `unlock` takes the thread off the queue.
fn sleep_while_queued(thread: &mut Thread) {
    let state = thread.share();
    thread.set_status(Status::Blocked);
    thread.locks.blocked_count.fetch_add(1, Relaxed);
    thread.blocking(|| state.parker.sleep_until(None, || state.locks.queued.load(Acquire) == 0));
}

fn lock(thread: &mut Thread, handle: Handle) {
    let mut tries = 0;
    while !try_lock(handle.get(thread)) {
        if tries < TRIES {
            (0..2 << tries).for_each(|_| std::hint::spin_loop());
            tries += 1;
            thread.poll();
            continue;
        }
        let object = handle.get(thread);
        let mut queue = queue_of(thread, object);
        if object.mark().fetch_update(Relaxed, Relaxed, |mark| (mark & LOCKED != 0).then_some(mark | CONTENDED)).is_ok()
        {
            enqueue(thread, &mut queue, object, Queued::ToEnter);
            drop(queue);
            sleep_while_queued(thread);
            tries = 0;
        }
    }
    if thread.locks.awaited.swap(0, Relaxed) != 0 {
        thread.set_status(Status::Runnable);
    }
}

/// Unlocks, and wakes the thread that has waited longest to enter. It competes with newcomers.
fn unlock(thread: &Thread, object: Obj) {
    let mut queue = queue_of(thread, object);
    let wants_in = |other: &Arc<ThreadState>| other.locks.is_queued_on(object, Queued::ToEnter);
    let next = queue.iter().position(wants_in).map(|index| queue.remove(index));
    object.mark().fetch_and(if queue.iter().any(wants_in) { !LOCKED } else { !(LOCKED | CONTENDED) }, Release);
    if let Some(next) = next {
        next.locks.queued.store(0, Release);
        drop(queue);
        next.parker.wake();
    }
}

/// `Object.wait`.
pub fn wait(thread: &mut Thread, handle: Handle, deadline: Option<Instant>) -> JResult<()> {
    if !thread.locks.holds(handle.get(thread)) {
        return Err(throw_not_owner(thread));
    }
    thread.throw_if_interrupted(None)?;

    let (state, object) = (thread.share(), handle.get(thread));
    let status = if deadline.is_some() { Status::TimedWaiting } else { Status::Waiting };
    enqueue(thread, &mut queue_of(thread, object), object, Queued::ToBeNotified);
    object.mark().fetch_or(HAS_WAITERS, Relaxed);
    unlock(thread, object);

    let is_dequeued = || state.locks.queued.load(Acquire) == 0;
    thread.sleep_interruptibly(status, deadline, is_dequeued);
    // A notified thread returns normally even if it was interrupted too, so that no notification is lost (JLS 17.2.4).
    let mut queue = queue_of(thread, handle.get(thread));
    let was_notified = !state.locks.is(Queued::ToBeNotified);
    if !is_dequeued() {
        queue.retain(|other| !Arc::ptr_eq(other, &state));
        state.locks.queued.store(0, Release);
    }
    drop(queue);
    lock(thread, handle);
    if was_notified { Ok(()) } else { thread.throw_if_interrupted(None) }
}

/// `Object.notify` or `notifyAll`. Gives false if the thread does not hold the monitor.
#[must_use]
pub fn notify(thread: &Thread, object: Obj, all: bool) -> bool {
    let is_owner = thread.locks.holds(object);
    if is_owner && object.mark().load(Relaxed) & HAS_WAITERS != 0 {
        let queue = queue_of(thread, object);
        let mut waiters = queue.iter().filter(|other| other.locks.is_queued_on(object, Queued::ToBeNotified));
        // They could not enter yet, so they sleep on until the monitor is left.
        for waiter in waiters.by_ref().take(if all { usize::MAX } else { 1 }) {
            waiter.locks.queued.store(Queued::ToEnter as u8, Release);
            object.mark().fetch_or(CONTENDED, Relaxed);
            if let Some(thread_object) = waiter.java_thread_seen_by(thread) {
                java::set_status(thread_object, Status::Blocked);
            }
        }
        if waiters.next().is_none() {
            object.mark().fetch_and(!HAS_WAITERS, Relaxed);
        }
    }
    is_owner
}
