//! The thread dump that `SIGQUIT` prints: stacks, locks, initialization waits and deadlocks.

use std::fmt::{Result, Write};
use std::sync::Arc;

use rjvm_linker::{Dependence, describe_cycle};
use rjvm_runtime::jdk::thread as fields;
use rjvm_runtime::lock_owners::{Owners, Wait};
use rjvm_runtime::monitor::Queued;
use rjvm_runtime::thread::java::{self, Status};
use rjvm_runtime::{Class, Obj, Thread, ThreadState, Traits};

const STATES: [(Status, &str); 7] = [
    (Status::Runnable, "RUNNABLE"),
    (Status::Sleeping, "TIMED_WAITING (sleeping)"),
    (Status::Waiting, "WAITING (on object monitor)"),
    (Status::TimedWaiting, "TIMED_WAITING (on object monitor)"),
    (Status::Parked, "WAITING (parking)"),
    (Status::TimedParked, "TIMED_WAITING (parking)"),
    (Status::Blocked, "BLOCKED (on object monitor)"),
];

pub(crate) fn thread_dump(thread: &mut Thread) -> String {
    let mut text = String::from("Full thread dump rjvm:\n");
    thread.stop_the_world(|viewer, threads| {
        let owners = Owners::new(viewer, threads);
        for state in threads {
            _ = state
                .java_thread_seen_by(viewer)
                .map(|object| describe(&mut text, viewer, &owners, threads, state, object));
        }
        for state in threads {
            let cycle = Dependence::cycle(viewer, &owners, threads, state);
            if let Some(cycle) = cycle.filter(|cycle| cycle.iter().all(|wait| wait.waiter.number >= state.number)) {
                text += &format!("\nFound one Java-level deadlock:\n{}", describe_cycle(viewer, &cycle));
            }
        }
    });
    text + "\n"
}

fn describe<'t>(
    out: &mut String,
    viewer: &'t Thread,
    owners: &Owners<'t>,
    all: &[Arc<ThreadState>],
    state: &Arc<ThreadState>,
    object: Obj,
) -> Result {
    let lock = |lock: Obj| match Class::of_mirror(lock) {
        Some(class) => format!("<{:#018x}> (a java.lang.Class for {class})", lock.address()),
        None => format!("<{:#018x}> (a {})", lock.address(), Class::of(lock)),
    };
    let holder = fields::holder(object);
    let daemon = if holder.is_some_and(|holder| fields::DAEMON.get(holder)) { " daemon" } else { "" };
    writeln!(out, "\n\"{}\" #{}{daemon}", java::name_of(object), fields::ID.get(object))?;
    let status = STATES.iter().find(|(status, _)| java::status_of(object) == *status as i32);
    writeln!(out, "   java.lang.Thread.State: {}", status.map_or("TERMINATED", |(_, name)| name))?;

    if let Some(Wait { lock: awaited, monitor, .. }) = owners.wait_of(viewer, state) {
        let activity = match monitor {
            Some(Queued::ToEnter) => "waiting to lock",
            Some(Queued::ToBeNotified) => "waiting on",
            None => "parking to wait for",
        };
        writeln!(out, "\t- {activity} {}", lock(awaited))?;
    }
    Dependence::of(viewer, owners, all, state).iter().try_for_each(|wait| writeln!(out, "\t- {}", wait.text))?;
    for frame in state.frames().filter(|frame| !frame.method.has(Traits::HIDDEN)) {
        writeln!(out, "\tat {frame}")?;
    }
    let mut held = state.locks.entered(viewer);
    held.dedup();
    held.iter().rev().filter(|&&it| state.locks.owns(it)).try_for_each(|&it| writeln!(out, "\t- locked {}", lock(it)))
}
