//! Threads that wait for another thread's `<clinit>`, and the deadlocks that they can form.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, SeqCst};
use std::sync::atomic::{AtomicUsize, fence};

use parking_lot::{Condvar, Mutex};
use rjvm_runtime::thread::java;
use rjvm_runtime::{Class, InitState, Thread, ThreadState, Traits};

#[derive(Clone)]
struct Wait {
    thread: Arc<ThreadState>,
    class: &'static Class,
}

static WAITS: Mutex<Vec<Wait>> = Mutex::new(Vec::new());
/// The length of `WAITS`, so that finishing takes no lock while nobody waits.
static WAIT_COUNT: AtomicUsize = AtomicUsize::new(0);
static FINISHED: Condvar = Condvar::new();

/// The class whose initialization the thread is waiting for. Its `state.initializer` tells by whom.
pub fn awaited_class(thread: &ThreadState) -> Option<&'static Class> {
    wait_of(&WAITS.lock(), thread.number).map(|wait| wait.class)
}

fn is_finished(class: &Class) -> bool {
    class.init_state() > InitState::Initializing
}

fn wait_of(waits: &[Wait], thread_number: u64) -> Option<&Wait> {
    waits.iter().find(|wait| wait.thread.number == thread_number && !is_finished(wait.class))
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
    let cycle = {
        let mut waits = WAITS.lock();
        waits.push(Wait { thread: thread.share(), class });
        WAIT_COUNT.fetch_add(1, SeqCst);
        fence(SeqCst);
        cycle_through(&waits, number)
    };
    if let Some(cycle) = cycle {
        let report = thread.stop_the_world(|viewer, _| describe_deadlock(viewer, &cycle));
        let _ = thread.blocking(|| std::io::Write::write_all(&mut std::io::stderr(), report.as_bytes()));
    }
    thread.blocking(|| {
        let mut waits = WAITS.lock();
        FINISHED.wait_while(&mut waits, |_| !is_finished(class));
        waits.retain(|wait| wait.thread.number != number);
        WAIT_COUNT.fetch_sub(1, SeqCst);
    });
}

/// The waits that lead from a thread back to itself, each for a class that the next one's thread is initializing.
fn cycle_through(waits: &[Wait], thread_number: u64) -> Option<Vec<Wait>> {
    let initializer = |wait: &Wait| wait.class.state.initializer.load(Acquire);
    let chain = std::iter::successors(wait_of(waits, thread_number), |wait| wait_of(waits, initializer(wait)));
    // The chain may run into an older cycle, and so never end.
    let last = chain.clone().take(waits.len()).position(|wait| initializer(wait) == thread_number)?;
    Some(chain.take(last + 1).cloned().collect())
}

fn describe_deadlock(viewer: &Thread, cycle: &[Wait]) -> String {
    let name = |wait: &Wait| wait.thread.java_thread_seen_by(viewer).map(java::name_of).unwrap_or_default();
    let mut report = String::from("rjvm: class initialization deadlock. These threads will wait forever:\n");
    for (wait, next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
        let _ =
            writeln!(report, "\n\"{}\" waits for {}, which \"{}\" is initializing", name(wait), wait.class, name(next));
        for frame in wait.thread.frames().filter(|frame| !frame.method.has(Traits::HIDDEN)) {
            let _ = writeln!(report, "\tat {frame}");
        }
    }
    report
        + "\nTo avoid it, break the cycle between the static initializers, or use one of the classes before the threads start.\n"
}
