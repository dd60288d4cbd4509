//! Which thread waits for which, and the cycles that they form. All of it needs the world stopped.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Acquire;

use rjvm_runtime::lock_owners::{Owners, Wait};
use rjvm_runtime::monitor::Queued;
use rjvm_runtime::thread::java::{self, Status};
use rjvm_runtime::{Class, Obj, Thread, ThreadState, Traits};

use super::awaited_class;

/// A wait without a time limit that only one other thread can end.
#[derive(Clone)]
pub struct Dependence {
    pub waiter: Arc<ThreadState>,
    holder: Arc<ThreadState>,
    pub is_for_class: bool,
    /// As in `waits for p.C, which "main" is initializing`.
    pub text: String,
}

fn name(viewer: &Thread, thread: &ThreadState) -> String {
    format!("\"{}\"", thread.java_thread_seen_by(viewer).map(java::name_of).unwrap_or_default())
}

impl Dependence {
    pub fn of<'t>(
        viewer: &'t Thread,
        owners: &Owners<'t>,
        threads: &[Arc<ThreadState>],
        waiter: &Arc<ThreadState>,
    ) -> Option<Dependence> {
        let find =
            |test: &dyn Fn(&ThreadState) -> bool| threads.iter().find(|it| test(it)).map(|it| (it, name(viewer, it)));
        let running = |object: Obj| find(&|other| other.java_thread_seen_by(viewer) == Some(object));
        let object = waiter.java_thread_seen_by(viewer)?;
        let is = |status: Status| java::status_of(object) == status as i32;
        let class = awaited_class(waiter);
        let (holder, text) = match (class, owners.wait_of(viewer, waiter)) {
            (Some(class), _) => {
                let (holder, name) = find(&|other| other.number == class.state.initializer.load(Acquire))?;
                (holder, format!("waits for {class}, which {name} is initializing"))
            }
            (_, Some(Wait { lock, owner, monitor: Some(Queued::ToEnter) })) => {
                let (holder, name) = running(owner?)?;
                (holder, format!("waits for the monitor of a {}, which {name} holds", Class::of(lock)))
            }
            (_, Some(Wait { lock: joined, monitor: Some(Queued::ToBeNotified), .. })) => {
                let is_joining = waiter.frames().any(|it| it.method.name() == b"join");
                let (holder, name) = running(joined).filter(|_| is_joining && is(Status::Waiting))?;
                (holder, format!("waits for {name} to end"))
            }
            (_, wait) => {
                let Wait { lock, owner, .. } = wait.filter(|_| is(Status::Parked))?;
                let (holder, name) = running(owner?)?;
                (holder, format!("waits for a {}, which {name} holds", Class::of(lock)))
            }
        };
        Some(Dependence { waiter: waiter.clone(), holder: holder.clone(), is_for_class: class.is_some(), text })
    }

    /// The waits that lead from a thread back to itself.
    pub fn cycle<'t>(
        viewer: &'t Thread,
        owners: &Owners<'t>,
        threads: &[Arc<ThreadState>],
        start: &Arc<ThreadState>,
    ) -> Option<Vec<Dependence>> {
        let mut chain = vec![Dependence::of(viewer, owners, threads, start)?];
        // The chain may run into another cycle, and so never end.
        while let Some(last) = chain.last().filter(|last| last.holder.number != start.number) {
            chain.push(Dependence::of(viewer, owners, threads, &last.holder).filter(|_| chain.len() < threads.len())?);
        }
        Some(chain)
    }
}

/// Each thread of a cycle, with what it waits for and its stack.
pub fn describe_cycle(viewer: &Thread, cycle: &[Dependence]) -> String {
    let mut report = String::new();
    for wait in cycle {
        _ = writeln!(report, "\n{} {}", name(viewer, &wait.waiter), wait.text);
        for frame in wait.waiter.frames().filter(|frame| !frame.method.has(Traits::HIDDEN)) {
            _ = writeln!(report, "\tat {frame}");
        }
    }
    report
}
