//! The invocation interface: the `JavaVM`, by which native code's own threads come and go.

use std::ffi::c_void;
use std::sync::LazyLock;

use jni_sys::{JNI_EDETACHED, JNI_EEXIST, JNI_ENOMEM, JNI_ERR, JNI_EVERSION, JNI_OK};
use rjvm_runtime::{Thread, settings};

use super::env::{Env, Object, Text};
use super::references;
use crate::{os, threads};

/// A `JavaVMAttachArgs`.
#[repr(C)]
struct Attachment {
    version: i32,
    name: Text,
    group: Object,
}

/// The `JavaVM*`.
pub fn address() -> usize {
    static FUNCTIONS: LazyLock<[usize; 8]> = LazyLock::new(|| {
        let [plain, daemon] = [attach::<false> as *const (), attach::<true> as _];
        let reserved = std::ptr::null();
        [reserved, reserved, reserved, destroy as _, plain, detach as _, get_env as _, daemon].map(|it| it as usize)
    });
    static JAVA_VM: LazyLock<usize> = LazyLock::new(|| FUNCTIONS.as_ptr() as usize);
    &raw const *JAVA_VM as usize
}

/// Calls a library's `JNI_OnLoad` or `JNI_OnUnload`. Only the first has a result.
///
/// # Safety
/// One of the two lies at `hook`.
pub unsafe fn run_hook(thread: &mut Thread, hook: usize) -> i32 {
    // SAFETY: the caller's promise.
    let hook = unsafe { std::mem::transmute::<usize, extern "C" fn(usize, usize) -> i32>(hook) };
    references::with_own_frames(|| thread.blocking(|| hook(address(), 0)))
}

pub(super) extern "C" fn get_java_vm(_: Env, result: &mut usize) -> i32 {
    *result = address();
    JNI_OK
}

pub(super) extern "C" fn get_created(first: Option<&mut usize>, room: i32, count: Option<&mut i32>) -> i32 {
    first.filter(|_| room > 0).into_iter().for_each(|first| *first = address());
    count.into_iter().for_each(|count| *count = 1);
    JNI_OK
}

pub(super) extern "C" fn create() -> i32 {
    JNI_EEXIST
}

extern "C" fn get_env(_: *const c_void, result: &mut Option<Env>, version: i32) -> i32 {
    let env = Env::current();
    *result = env.filter(|_| super::supports(version));
    match (env, *result) {
        (None, _) => JNI_EDETACHED,
        (_, None) => JNI_EVERSION,
        _ => JNI_OK,
    }
}

extern "C" fn attach<const DAEMON: bool>(_: *const c_void, result: &mut Option<Env>, how: Option<&Attachment>) -> i32 {
    if Env::current().is_none() {
        let attached = os::stack_left().and_then(|left| Thread::attach(settings().stack_size, left)).ok();
        let Some(mut thread) = attached else { return JNI_ENOMEM };
        let how = how.filter(|how| super::supports(how.version));
        let adopted = thread.scoped(|thread| {
            let group = how.and_then(|how| how.group.handle(thread));
            threads::adopt_current(thread, group, how.and_then(|how| how.name.bytes()), DAEMON)
        });
        if adopted.is_err() {
            thread.detach();
            return JNI_ERR;
        }
        thread.stop_running();
    }
    *result = Env::current();
    JNI_OK
}

/// A thread that Java code has called cannot leave.
fn leave(last_work: fn(&mut Thread)) -> i32 {
    let Some(mut thread) = Env::current().map(Env::resume) else { return JNI_OK };
    if thread.frames().next().is_some() {
        thread.stop_running();
        return JNI_ERR;
    }
    threads::exit_current(&mut thread);
    last_work(&mut thread);
    thread.detach();
    JNI_OK
}

extern "C" fn detach() -> i32 {
    leave(|_| ())
}

extern "C" fn destroy(vm: *const c_void) -> i32 {
    match attach::<true>(vm, &mut None, None) {
        JNI_OK => leave(threads::shut_down),
        failure => failure,
    }
}
