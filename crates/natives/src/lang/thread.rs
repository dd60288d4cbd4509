//! `Thread`. There are no continuations, so a virtual thread has an OS thread too and is its own carrier.

use std::sync::LazyLock;
use std::sync::atomic::AtomicI64;
use std::time::{Duration, Instant};

use rjvm_runtime::thread::{java, safepoint};
use rjvm_runtime::{Class, Frame, Handle, JResult, Obj, Thread, errors, settings, strings};

use super::throwable::{STACK_TRACE_ELEMENT, new_elements};
use crate::management::thread_usage::platform_threads;
use crate::table::leaf::Ref;
use crate::table::{Rest, intrinsics, natives};
use crate::threads::{self, THREAD};
use crate::{os, unsupported};

/// The library counts in it through `Unsafe`. It starts after the number that the library gives the main thread.
static NEXT_ID: LazyLock<AtomicI64> =
    LazyLock::new(|| AtomicI64::new(if settings().java_version < 25 { 2 } else { 4 }));

natives! {
    "java/lang/Thread" {
        "start0" => threads::start,
        "yield" | "yield0" => |t: &mut Thread| t.blocking(std::thread::yield_now),
        "sleep" => |t: &mut Thread, millis: i64| sleep(t, millis, Duration::from_millis),
        "sleep0" | "sleepNanos0" => |t: &mut Thread, nanos: i64| sleep(t, nanos, Duration::from_nanos),
        "interrupt0" => |t: &mut Thread, this: Handle| java::state_of(this.get(t)).iter().for_each(|it| it.interrupt()),
        // The event is Windows'. Linux lets only root raise a priority, so the library's field is all there is.
        "clearInterruptEvent" | "setPriority0" => |_: &mut Thread, _: Rest| (),
        "setNativeName" => set_native_name,
        "getThreads" => live_threads,
        "dumpThreads" => dump_threads,
        "getStackTrace0" => stack_trace,
        "getNextThreadIdOffset" => |_: &mut Thread| NEXT_ID.as_ptr() as i64,
        "findScopedValueBindings" => find_scoped_value_bindings,
        "stop0" => stop,
        "suspend0" => |t: &mut Thread, _: Rest| unsupported::<()>(t, "Thread.suspend"),
        // No thread is ever suspended.
        "resume0" => |_: &mut Thread, _: Rest| (),
    }
    // Initializing the class starts a daemon that waits here. With no continuations there is never any to unblock.
    "java/lang/VirtualThread" {
        "takeVirtualThreadListToUnblock" => |t: &mut Thread| -> Option<Handle> { t.blocking(|| loop { std::thread::park() }) },
    }
    "jdk/internal/vm/ContinuationSupport" {
        "isSupported0" => |_: &mut Thread| false,
    }
}

intrinsics! {
    "java/lang/Thread" {
        "currentThread" | "currentCarrierThread" => |t: &Thread| Ref::to(t.java_thread()),
        "holdsLock" => |t: &Thread, object: Obj| t.locks.holds(object),
        "scopedValueCache" => |t: &Thread| Ref::to(t.scoped_value_cache()),
        "setScopedValueCache" => |t: &Thread, cache: Option<Obj>| t.set_scoped_value_cache(cache),
    }
    "java/lang/Thread" | "java/security/AccessController" {
        "ensureMaterializedForStackWalk" => |_: &Thread, _: Rest| (),
    }
}

fn sleep(thread: &mut Thread, length: i64, unit: fn(u64) -> Duration) -> JResult<()> {
    match u64::try_from(length) {
        Ok(length) => thread.sleep(Instant::now().checked_add(unit(length))),
        Err(_) => Err(thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "timeout value is negative")),
    }
}

fn is_current(thread: &Thread, object: Handle) -> bool {
    thread.java_thread() == Some(object.get(thread))
}

/// The name of the process's first thread is the process's, and stays.
fn set_native_name(thread: &mut Thread, this: Handle, name: Handle) {
    if is_current(thread, this) && thread.number != 1 {
        os::name_current_thread(&strings::to_string(name.get(thread)));
    }
}

fn stop(thread: &mut Thread, this: Handle, error: Handle) -> JResult<()> {
    if is_current(thread, this) {
        return Err(thread.throw_object(error.get(thread)));
    }
    java::state_of(this.get(thread)).map_or(Ok(()), |_| unsupported(thread, "Thread.stop on another thread"))
}

pub(crate) fn is_virtual(thread_object: Obj) -> bool {
    Class::of(thread_object).superclasses().any(|class| class.is_boot_class("java/lang/BaseVirtualThread"))
}

/// A `Thread[]` of the platform threads that are alive.
pub(crate) fn live_threads(thread: &mut Thread) -> JResult<Handle> {
    let states = safepoint::all_threads();
    let handles: Vec<_> = platform_threads(thread, &states).map(|(_, object)| thread.handle(object)).collect();
    let class = THREAD.get(thread)?;
    thread.new_array_of(class, handles, |_, handle| Ok(Some(handle)))
}

/// The visible frames of each thread that is alive, all at one moment. Their classes live as long as the handle scope.
pub(crate) fn snapshot(thread: &mut Thread, targets: &[Option<Handle>]) -> Vec<Option<Vec<Frame>>> {
    thread.stop_the_world(|thread, _| {
        let frames_of = |target: &Option<Handle>| {
            let state = java::state_of((*target)?.get(thread))?;
            let frames: Vec<_> = state.frames().filter(Frame::is_shown).collect();
            frames.iter().for_each(|frame| _ = frame.method.class().keep_alive(thread));
            Some(frames)
        };
        targets.iter().map(frames_of).collect()
    })
}

fn stack_trace(thread: &mut Thread, this: Handle) -> JResult<Option<Handle>> {
    snapshot(thread, &[Some(this)]).remove(0).map(|frames| new_elements(thread, &frames)).transpose()
}

fn dump_threads(thread: &mut Thread, targets: Handle) -> JResult<Handle> {
    let targets = targets.get(thread).as_reference_array().into_iter().flat_map(|targets| targets.iter());
    let targets: Vec<_> = targets.map(|target| thread.handle_or_null(target)).collect();
    let (stacks, trace_class) = (snapshot(thread, &targets), STACK_TRACE_ELEMENT.get(thread)?.array_class());
    thread.new_array_of(trace_class, stacks, |thread, stack| stack.map(|it| new_elements(thread, &it)).transpose())
}

/// The bindings that the innermost `runWith` was given.
fn find_scoped_value_bindings(thread: &mut Thread) -> Option<Handle> {
    let mut frames = thread.frames();
    frames.find(|Frame { method, .. }| {
        method.name() == b"runWith"
            && (THREAD.is(method.class()) || method.class().is_boot_class("java/lang/ScopedValue$Carrier"))
    })?;
    thread.handle_or_null(frames.argument(thread, 1))
}
