//! What each thread is doing, which locks it holds and awaits, and deadlocks.

use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::{AccessFlags, Bytecode, instructions};
use rjvm_runtime::lock_owners::{Owners, synchronizer_owner};
use rjvm_runtime::monitor::Queued;
use rjvm_runtime::thread::java::{Status, status_of};
use rjvm_runtime::{Class, Frame, Handle, JResult, KnownClass, KnownMethod, Obj, Thread, ThreadState, Value, gc, jdk};
use rustc_hash::{FxHashMap, FxHashSet};

use super::thread_usage::{by_id, ids_in, platform_threads};
use crate::lang::throwable::new_elements;
use crate::table::natives;
use crate::threads::THREAD;

static THREAD_INFO: KnownClass = KnownClass::new("java/lang/management/ThreadInfo");
static NEW_INFO: KnownMethod = KnownMethod::new(
    "java/lang/management/ThreadInfo",
    "<init>",
    "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
);

/// A bit of the state that the library is given.
const IN_NATIVE: i32 = 0x40_0000;
const NOT_MEASURED: Value = Value::Long(-1);
const UNKNOWN_DEPTH: i32 = -1;

natives! {
    "sun/management/ThreadImpl" {
        "getThreadInfo1" => |t: &mut Thread, ids: Handle, depth: i32, results: Handle| {
            let infos = dump(t, Some(ids), false, false, depth)?;
            infos.get(t).copy_elements(0, results.get(t), 0, infos.get(t).length().unwrap_or(0));
            JResult::Ok(())
        },
        "dumpThreads0" => dump,
        "findMonitorDeadlockedThreads0" => |t: &mut Thread| deadlocked(t, false),
        "findDeadlockedThreads0" => |t: &mut Thread| deadlocked(t, true),
    }
}

/// The threads in cycles of waiting, or null. A thread waits for at most one other.
fn deadlocked(thread: &mut Thread, counts_synchronizers: bool) -> Option<JResult<Handle>> {
    let found = thread.stop_the_world(|thread, all| {
        let owners = Owners::new(thread, all);
        let awaited = |(state, object): (_, Obj)| {
            let wait = owners.wait_of(thread, state)?;
            let counts = wait.monitor.map_or(counts_synchronizers, |queued| queued == Queued::ToEnter);
            Some((object.bits(), wait.owner.filter(|_| counts)?))
        };
        let awaited: FxHashMap<u32, Obj> = platform_threads(thread, all).filter_map(awaited).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for (_, first) in platform_threads(thread, all) {
            let chain = std::iter::successors(Some(first), |object| awaited.get(&object.bits()).copied());
            let chain: Vec<Obj> = chain.take_while(|object| seen.insert(object.bits())).collect();
            let next = chain.last().and_then(|last| awaited.get(&last.bits()));
            found.extend(chain.iter().skip_while(|&object| Some(object) != next).map(|&object| thread.handle(object)));
        }
        found
    });
    (!found.is_empty()).then(|| THREAD.get(thread).and_then(|class| array_of(thread, class, found)))
}

fn array_of(thread: &mut Thread, class: &'static Class, objects: Vec<Handle>) -> JResult<Handle> {
    thread.new_array_of(class, objects, |_, object| Ok(Some(object)))
}

/// How many monitors a frame holds. A `synchronized` block is known by its handler, which leaves the monitor at once.
fn monitors_in(frame: &Frame) -> usize {
    let blocks = frame.method.bytecode().map_or(0, |code| {
        let covering = code
            .exception_table()
            .filter(|it| it.catch_type.is_none() && (it.start..it.end).contains(&frame.bci.into()));
        let unlocks = |start: usize| {
            instructions(&code.bytecode[start..]).nth(2).is_some_and(|it| matches!(it, (_, Bytecode::MonitorExit)))
        };
        covering.filter(|entry| unlocks(entry.handler as usize)).count()
    });
    blocks + usize::from(frame.method.flags.contains(AccessFlags::SYNCHRONIZED))
}

/// A thread at one moment.
struct Snapshot {
    object: Handle,
    status: i32,
    lock: Option<Handle>,
    lock_owner: Option<Handle>,
    blocked_count: i64,
    waited_count: i64,
    frames: Vec<Frame>,
    /// Innermost first, each with the index of the frame that entered it.
    monitors: Vec<(Handle, i32)>,
}

impl Snapshot {
    fn take<'t>(viewer: &'t Thread, owners: &Owners<'t>, state: &ThreadState, max_depth: usize) -> Option<Self> {
        let object = state.java_thread_seen_by(viewer)?;
        let wait = owners.wait_of(viewer, state);
        let mut frames: Vec<Frame> = state.frames().filter(Frame::is_shown).collect();
        let monitors = Self::monitors(viewer, state, &frames, max_depth);
        let is_native = status_of(object) == Status::Runnable as i32
            && state.number != viewer.number
            && frames.first().is_some_and(|top| top.method.is_native());
        frames.truncate(max_depth);
        frames.iter().for_each(|frame| _ = frame.method.class().keep_alive(viewer));
        Some(Snapshot {
            object: viewer.handle(object),
            status: status_of(object) | if is_native { IN_NATIVE } else { 0 },
            lock: wait.as_ref().map(|wait| viewer.handle(wait.lock)),
            lock_owner: viewer.handle_or_null(wait.and_then(|wait| wait.owner)),
            blocked_count: state.locks.blocked_count.load(Relaxed) as i64,
            waited_count: state.locks.waited_count.load(Relaxed) as i64,
            frames,
            monitors,
        })
    }

    /// If the frames do not account for the monitors, as when native code has entered one, no depth is known.
    fn monitors(viewer: &Thread, state: &ThreadState, frames: &[Frame], max_depth: usize) -> Vec<(Handle, i32)> {
        let entered = state.locks.entered(viewer);
        if entered.is_empty() {
            return Vec::new();
        }
        let depths =
            frames.iter().enumerate().rev().flat_map(|(depth, frame)| std::iter::repeat_n(depth, monitors_in(frame)));
        let mut depths: Vec<usize> = depths.collect();
        // A synchronized method has its frame while it waits to enter.
        if state.locks.awaited(viewer).is_some() && depths.len() == entered.len() + 1 {
            depths.pop();
        }
        let depth = |index: usize| match depths.len() == entered.len() && depths[index] < max_depth {
            true => depths[index] as i32,
            false => UNKNOWN_DEPTH,
        };
        let owned = entered.iter().enumerate().rev().filter(|&(_, &lock)| state.locks.owns(lock));
        owned.map(|(index, &lock)| (viewer.handle(lock), depth(index))).collect()
    }

    fn into_info(self, thread: &mut Thread, synchronizers: &[Handle]) -> JResult<Handle> {
        let trace = new_elements(thread, &self.frames)?;
        let (monitors, depths): (Vec<_>, Vec<_>) = self.monitors.into_iter().unzip();
        let (monitors, depths) =
            (array_of(thread, jdk::OBJECT.core(), monitors)?, thread.new_primitive_array(&depths)?);
        let is_own = |lock: &Handle| synchronizer_owner(lock.get(thread)) == Some(self.object.get(thread));
        let synchronizers = synchronizers.iter().copied().filter(is_own).collect();
        let synchronizers = array_of(thread, jdk::OBJECT.core(), synchronizers)?;
        let state = [self.object.into(), self.status.into(), self.lock.into(), self.lock_owner.into()];
        let counts = [self.blocked_count.into(), NOT_MEASURED, self.waited_count.into(), NOT_MEASURED];
        NEW_INFO.construct(
            thread,
            [state, counts, [trace, monitors, depths, synchronizers].map(Value::from)].as_flattened(),
        )
    }
}

/// A `ThreadInfo[]` of the threads with these ids, or of all. A negative depth is no limit.
fn dump(
    thread: &mut Thread,
    ids: Option<Handle>,
    with_monitors: bool,
    with_synchronizers: bool,
    max_depth: i32,
) -> JResult<Handle> {
    let synchronizers =
        if with_synchronizers { gc::find_objects(thread, |it| synchronizer_owner(it).is_some()) } else { Vec::new() };
    let snapshots: Vec<_> = thread.stop_the_world(|thread, all| {
        let (owners, states) = (Owners::new(thread, all), by_id(thread, all));
        let wanted: Vec<Option<&ThreadState>> = match ids {
            Some(ids) => ids_in(thread, ids).iter().map(|id| states.get(id).copied()).collect(),
            None => platform_threads(thread, all).map(|(state, _)| Some(state)).collect(),
        };
        wanted.into_iter().map(|state| Snapshot::take(thread, &owners, state?, max_depth as usize)).collect()
    });
    let class = THREAD_INFO.get(thread)?;
    thread.new_array_of(class, snapshots, |thread, snapshot| {
        let Some(mut snapshot) = snapshot else { return Ok(None) };
        snapshot.monitors.retain(|_| with_monitors);
        snapshot.into_info(thread, &synchronizers).map(Some)
    })
}
