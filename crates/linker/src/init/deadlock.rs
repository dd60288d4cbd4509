//! Which thread waits for which, and the cycles that they form. All of it needs the world stopped.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Acquire;

use rjvm_runtime::jdk::thread as fields;
use rjvm_runtime::monitor::Queued;
use rjvm_runtime::thread::java::{self, Status};
use rjvm_runtime::{Class, Obj, Reference, Thread, ThreadState, Traits, known_fields};

use super::awaited_class;

const OWNABLE: &str = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
known_fields! { "java/util/concurrent/locks/AbstractOwnableSynchronizer"; OWNER: Reference = "exclusiveOwnerThread"; }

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
    pub fn of(viewer: &Thread, threads: &[Arc<ThreadState>], waiter: &Arc<ThreadState>) -> Option<Dependence> {
        let find =
            |test: &dyn Fn(&ThreadState) -> bool| threads.iter().find(|it| test(it)).map(|it| (it, name(viewer, it)));
        let running = |object: Obj| find(&|other| other.java_thread_seen_by(viewer) == Some(object));
        let object = waiter.java_thread_seen_by(viewer)?;
        let is = |status: Status| fields::holder(object).is_some_and(|it| fields::STATUS.get(it) == status as i32);
        let class = awaited_class(waiter);
        let (holder, text) = match (class, waiter.locks.awaited(viewer)) {
            (Some(class), _) => {
                let (holder, name) = find(&|other| other.number == class.state.initializer.load(Acquire))?;
                (holder, format!("waits for {class}, which {name} is initializing"))
            }
            (_, Some((lock, Queued::ToEnter))) => {
                let (holder, name) = find(&|other| other.locks.owns(lock))?;
                (holder, format!("waits for the monitor of a {}, which {name} holds", Class::of(lock)))
            }
            (_, Some((joined, Queued::ToBeNotified))) => {
                let is_joining = waiter.frames().any(|it| it.method.name() == b"join");
                let (holder, name) = running(joined).filter(|_| is_joining && is(Status::Waiting))?;
                (holder, format!("waits for {name} to end"))
            }
            _ => {
                let lock = (is(Status::Parked) && fields::PARK_BLOCKER.exists(object))
                    .then(|| fields::PARK_BLOCKER.get(object))??;
                Class::of(lock).superclasses().find(|class| class.is_boot_class(OWNABLE))?;
                let (holder, name) = running(OWNER.get(lock)?)?;
                (holder, format!("waits for a {}, which {name} holds", Class::of(lock)))
            }
        };
        Some(Dependence { waiter: waiter.clone(), holder: holder.clone(), is_for_class: class.is_some(), text })
    }

    /// The waits that lead from a thread back to itself.
    pub fn cycle(viewer: &Thread, threads: &[Arc<ThreadState>], start: &Arc<ThreadState>) -> Option<Vec<Dependence>> {
        let mut chain = vec![Dependence::of(viewer, threads, start)?];
        // The chain may run into another cycle, and so never end.
        while let Some(last) = chain.last().filter(|last| last.holder.number != start.number) {
            chain.push(Dependence::of(viewer, threads, &last.holder).filter(|_| chain.len() < threads.len())?);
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
