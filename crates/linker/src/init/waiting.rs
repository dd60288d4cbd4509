//! Threads that wait for another thread's `<clinit>`, and the deadlocks that they can form.

use std::io::Write;
use std::sync::atomic::Ordering::{Acquire, SeqCst};
use std::sync::atomic::{AtomicUsize, fence};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use rjvm_runtime::lock_owners::Owners;
use rjvm_runtime::{Class, InitState, Thread, ThreadState};

use super::deadlock::{Dependence, describe_cycle};

const FIRST_LOOK: Duration = Duration::from_millis(50);
const LAST_LOOK: Duration = Duration::from_secs(1);

struct Wait {
    thread: u64,
    class: &'static Class,
}

static WAITS: Mutex<Vec<Wait>> = Mutex::new(Vec::new());
/// The length of `WAITS`, so that finishing takes no lock while nobody waits.
static WAIT_COUNT: AtomicUsize = AtomicUsize::new(0);
/// The waiting threads whose deadlock has been reported.
static REPORTED: Mutex<Vec<u64>> = Mutex::new(Vec::new());
static FINISHED: Condvar = Condvar::new();

/// The class whose initialization the thread is waiting for. Its `state.initializer` tells by whom.
pub fn awaited_class(thread: &ThreadState) -> Option<&'static Class> {
    wait_of(&WAITS.lock(), thread.number).map(|wait| wait.class)
}

fn is_finished(class: &Class) -> bool {
    class.init_state() > InitState::Initializing
}

fn wait_of(waits: &[Wait], thread_number: u64) -> Option<&Wait> {
    waits.iter().find(|wait| wait.thread == thread_number && !is_finished(wait.class))
}

pub(super) fn finish(class: &Class, state: InitState) {
    class.set_init_state(state);
    fence(SeqCst);
    if WAIT_COUNT.load(SeqCst) != 0 {
        let _waits = WAITS.lock();
        FINISHED.notify_all();
    }
}

/// Waits, deaf to interrupts, until the class is initialized or has failed.
#[cold]
pub(super) fn wait_for(thread: &mut Thread, class: &'static Class) {
    if is_finished(class) {
        return;
    }
    let number = thread.number;
    let mut is_suspect = {
        let mut waits = WAITS.lock();
        waits.push(Wait { thread: number, class });
        WAIT_COUNT.fetch_add(1, SeqCst);
        fence(SeqCst);
        closes_cycle(&waits, number)
    };
    // A cycle through a lock or a join can close later, and without passing here. So a long wait looks again.
    let mut patience = FIRST_LOOK;
    while !is_finished(class) {
        if is_suspect {
            report_deadlock(thread);
        }
        thread.blocking(|| FINISHED.wait_while_for(&mut WAITS.lock(), |_| !is_finished(class), patience));
        (is_suspect, patience) = (true, LAST_LOOK.min(2 * patience));
    }
    WAITS.lock().retain(|wait| wait.thread != number);
    WAIT_COUNT.fetch_sub(1, SeqCst);
    REPORTED.lock().retain(|&reported| reported != number);
}

/// Whether waits for classes alone lead from a thread back to itself.
fn closes_cycle(waits: &[Wait], thread_number: u64) -> bool {
    let initializer = |wait: &Wait| wait.class.state.initializer.load(Acquire);
    let chain = std::iter::successors(wait_of(waits, thread_number), |wait| wait_of(waits, initializer(wait)));
    // The chain may run into an older cycle, and so never end.
    chain.take(waits.len()).any(|wait| initializer(wait) == thread_number)
}

/// Reports the cycle that the thread is in, if there is one and it is news.
fn report_deadlock(thread: &mut Thread) {
    if REPORTED.lock().contains(&thread.number) {
        return;
    }
    let stacks = thread.stop_the_world(|viewer, threads| {
        let mut reported = REPORTED.lock();
        let cycle = Dependence::cycle(viewer, &Owners::new(viewer, threads), threads, &viewer.share())
            .filter(|_| !reported.contains(&viewer.number))?;
        reported.extend(cycle.iter().filter(|wait| wait.is_for_class).map(|wait| wait.waiter.number));
        Some(describe_cycle(viewer, &cycle))
    });
    let Some(stacks) = stacks else { return };
    let report = format!(
        "rjvm: class initialization deadlock. These threads wait for each other:\n{stacks}\n\
         To avoid it, let no static initializer wait for a thread that needs its class, \
         or use one of the classes before the threads start.\n"
    );
    _ = thread.blocking(|| std::io::stderr().write_all(report.as_bytes()));
}
