//! How many threads there are, and the processor time and memory that each has used.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;
use rjvm_runtime::jdk::thread as fields;
use rjvm_runtime::thread::safepoint;
use rjvm_runtime::{Handle, Obj, Thread, ThreadState};
use rustc_hash::FxHashMap;

use crate::lang::thread::{is_virtual, live_threads};
use crate::os;
use crate::table::{Rest, natives};

/// The counts are of platform threads.
struct Census {
    live: i32,
    peak: i32,
    started: i64,
    allocated_by_ended: usize,
}

static CENSUS: Mutex<Census> = Mutex::new(Census { live: 0, peak: 0, started: 0, allocated_by_ended: 0 });
static SHOWS_CPU_TIME: AtomicBool = AtomicBool::new(true);
static SHOWS_ALLOCATION: AtomicBool = AtomicBool::new(true);

/// In place of a thread's id.
const CURRENT: i64 = 0;
const NOT_ALIVE: i64 = -1;

natives! {
    "sun/management/VMManagementImpl" {
        "getTotalThreadCount" => |_: &mut Thread, _: Rest| CENSUS.lock().started,
        "getLiveThreadCount" => |_: &mut Thread, _: Rest| CENSUS.lock().live,
        "getPeakThreadCount" => |_: &mut Thread, _: Rest| CENSUS.lock().peak,
        "getDaemonThreadCount" => daemon_count,
        "isThreadCpuTimeEnabled" => |_: &mut Thread, _: Rest| SHOWS_CPU_TIME.load(Relaxed),
        "isThreadAllocatedMemoryEnabled" => |_: &mut Thread, _: Rest| SHOWS_ALLOCATION.load(Relaxed),
    }
    "sun/management/ThreadImpl" {
        "getThreads" => live_threads,
        "resetPeakThreadCount0" => |_: &mut Thread| {
            let census = &mut *CENSUS.lock();
            census.peak = census.live;
        },
        "setThreadCpuTimeEnabled0" => |_: &mut Thread, is_on: bool| SHOWS_CPU_TIME.store(is_on, Relaxed),
        "setThreadAllocatedMemoryEnabled0" => |_: &mut Thread, is_on: bool| SHOWS_ALLOCATION.store(is_on, Relaxed),
        "getThreadTotalCpuTime0" => |t: &mut Thread, id: i64| measure(t, &[id], cpu_time::<false>)[0],
        "getThreadUserCpuTime0" => |t: &mut Thread, id: i64| measure(t, &[id], cpu_time::<true>)[0],
        "getThreadAllocatedMemory0" => |t: &mut Thread, id: i64| measure(t, &[id], allocated)[0],
        "getThreadTotalCpuTime1" => |t: &mut Thread, ids: Handle, to: Handle| measure_into(t, ids, to, cpu_time::<false>),
        "getThreadUserCpuTime1" => |t: &mut Thread, ids: Handle, to: Handle| measure_into(t, ids, to, cpu_time::<true>),
        "getThreadAllocatedMemory1" => |t: &mut Thread, ids: Handle, to: Handle| measure_into(t, ids, to, allocated),
        "getTotalThreadAllocatedMemory" => |t: &mut Thread| {
            t.stop_the_world(|t, all| {
                let living = all.iter().filter(|state| state.java_thread_seen_by(t).is_some_and(is_alive));
                living.map(|state| allocated(state)).sum::<i64>() + CENSUS.lock().allocated_by_ended as i64
            })
        },
    }
}

pub fn note_start(thread_object: Obj) {
    if !is_virtual(thread_object) {
        let census = &mut *CENSUS.lock();
        census.started += 1;
        census.live += 1;
        census.peak = census.peak.max(census.live);
    }
}

/// For a thread that the system then refused to create.
pub fn undo_start(thread_object: Obj) {
    if !is_virtual(thread_object) {
        let census = &mut *CENSUS.lock();
        census.started -= 1;
        census.live -= 1;
    }
}

pub fn note_end(thread: &Thread) {
    let census = &mut *CENSUS.lock();
    census.live -= i32::from(!thread.java_thread().is_some_and(is_virtual));
    census.allocated_by_ended += thread.buffer.allocated();
}

fn is_alive(object: Obj) -> bool {
    fields::VM_THREAD.get(object) != 0
}

/// The platform threads that are alive, with their objects. One that is attaching has no name yet, and is left out.
pub fn platform_threads<'a, 't>(
    viewer: &'t Thread,
    all: &'a [Arc<ThreadState>],
) -> impl Iterator<Item = (&'a ThreadState, Obj<'t>)> {
    let threads = all.iter().filter_map(|state| Some((&**state, state.java_thread_seen_by(viewer)?)));
    threads.filter(|&(_, object)| is_alive(object) && fields::NAME.get(object).is_some() && !is_virtual(object))
}

pub fn by_id<'a>(viewer: &Thread, all: &'a [Arc<ThreadState>]) -> FxHashMap<i64, &'a ThreadState> {
    platform_threads(viewer, all).map(|(state, object)| (fields::ID.get(object), state)).collect()
}

pub fn ids_in(thread: &Thread, array: Handle) -> Vec<i64> {
    array.get(thread).as_array().map(|ids| ids.as_slice().to_vec()).unwrap_or_default()
}

fn daemon_count(thread: &mut Thread, _: Rest) -> i32 {
    let all = safepoint::all_threads();
    platform_threads(thread, &all)
        .filter(|&(_, object)| fields::holder(object).is_some_and(|it| fields::DAEMON.get(it)))
        .count() as i32
}

/// Reads a figure of the current thread, or of a stopped one.
type Meter = fn(&ThreadState) -> i64;

fn cpu_time<const IS_USER_ONLY: bool>(state: &ThreadState) -> i64 {
    // SAFETY: a thread cannot end while it is stopped.
    state.os_thread.get().map_or(0, |&thread| unsafe { os::cpu_nanos(thread, IS_USER_ONLY) }.unwrap_or(NOT_ALIVE))
}

fn allocated(state: &ThreadState) -> i64 {
    state.buffer.allocated() as i64
}

fn measure(thread: &mut Thread, ids: &[i64], meter: Meter) -> Vec<i64> {
    if ids == [CURRENT] {
        return vec![meter(thread)];
    }
    thread.stop_the_world(|thread, all| {
        let states = by_id(thread, all);
        ids.iter().map(|id| states.get(id).map_or(NOT_ALIVE, |state| meter(state))).collect()
    })
}

fn measure_into(thread: &mut Thread, ids: Handle, results: Handle, meter: Meter) {
    let figures = measure(thread, &ids_in(thread, ids), meter);
    results.get(thread).as_array().inspect(|results| results.write(0, &figures));
}
