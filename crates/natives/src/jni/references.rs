//! Local, global and weak references, and monitors.

use std::cell::RefCell;

use rjvm_runtime::global::{Global, Strength};
use rjvm_runtime::thread::HandleMark;
use rjvm_runtime::{Handle, RootCell, monitor};

use super::env::{Done, Env, Object, jni_functions};

/// HotSpot's limit on what may be asked for at once.
const MAX_CAPACITY: i32 = 1 << 16;

thread_local! {
    /// The frames that `PushLocalFrame` has opened.
    static FRAMES: RefCell<Vec<HandleMark>> = const { RefCell::new(Vec::new()) };
}

/// A thread that detaches in a destructor of its own has lost the list by then, and its frames are not popped.
fn frames<R: Default>(work: impl FnOnce(&mut Vec<HandleMark>) -> R) -> R {
    FRAMES.try_with(|frames| work(&mut frames.borrow_mut())).unwrap_or_default()
}

/// Runs native code, and forgets the frames that it leaves open.
#[inline]
pub(super) fn with_own_frames<R>(work: impl FnOnce() -> R) -> R {
    let depth = frames(|frames| frames.len());
    let result = work();
    frames(|frames| frames.truncate(depth));
    result
}

pub(super) extern "C" fn ensure_capacity(_: Env, capacity: i32) -> i32 {
    if (0..=MAX_CAPACITY).contains(&capacity) { jni_sys::JNI_OK } else { jni_sys::JNI_ERR }
}

pub(super) extern "C" fn push_frame(env: Env, capacity: i32) -> i32 {
    let status = ensure_capacity(env, capacity);
    if status == jni_sys::JNI_OK {
        env.run(|thread| frames(|frames| frames.push(thread.open_handles())));
    }
    status
}

pub(super) extern "C" fn pop_frame(env: Env, result: Object) -> Object {
    env.run(|thread| {
        let result = result.get(thread);
        frames(Vec::pop).into_iter().for_each(|mark| thread.close_handles(mark));
        Object::local(thread, result)
    })
}

pub(super) extern "C" fn delete_local(env: Env, object: Object) {
    if let Some(slot) = object.0 {
        // SAFETY: it is a root, and `release` does not read the object.
        env.run(|thread| thread.release(unsafe { Handle::from_slot(slot.into()) }));
    }
}

const fn strength(is_weak: bool) -> Strength {
    if is_weak { Strength::Weak } else { Strength::Strong }
}

pub(super) extern "C" fn new_global<const WEAK: bool>(env: Env, object: Object) -> Object {
    env.run(|thread| Object(object.get(thread).map(|object| Global::new(object, strength(WEAK)).into_cell().slot())))
}

pub(super) extern "C" fn delete_global<const WEAK: bool>(env: Env, cell: Option<&'static RootCell>) {
    // SAFETY: a global reference points to the slot that starts its cell, and is deleted once.
    env.run(|_| drop(cell.map(|cell| unsafe { Global::from_cell(cell, strength(WEAK)) })));
}

jni_functions! {
    fn new_local(thread, object: Object) -> Option<Handle> {
        Ok(object.handle(thread))
    }

    fn is_same(thread, one: Object, other: Object) -> bool {
        Ok(one.get(thread) == other.get(thread))
    }

    fn kind_of(_, object: Object) -> i32 {
        use jni_sys::jobjectRefType::*;
        Ok(match object.0.map(|slot| Global::strength_of(slot)) {
            None => JNIInvalidRefType,
            Some(None) => JNILocalRefType,
            Some(Some(Strength::Strong)) => JNIGlobalRefType,
            Some(Some(Strength::Weak)) => JNIWeakGlobalRefType,
        } as i32)
    }

    fn enter_monitor(thread, object: Object) -> Done {
        let object = object.required(thread)?;
        monitor::enter(thread, object);
        Ok(Done)
    }

    fn exit_monitor(thread, object: Object) -> Done {
        let object = object.required(thread)?;
        if monitor::exit(thread, object.get(thread)) { Ok(Done) } else { Err(monitor::throw_not_owner(thread)) }
    }
}
