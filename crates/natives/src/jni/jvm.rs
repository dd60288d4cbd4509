//! The functions of `libjvm.so` that the JDK's C code calls for work of its own.
//!
//! The others only stand behind wrappers of natives that the VM binds by name. Reaching one throws.

use std::ffi::{c_char, c_void};

use parking_lot::RawMutex;
use parking_lot::lock_api::RawMutex as _;
use rjvm_runtime::{Handle, heap};

use super::env::{Env, jni_functions};
use super::java_vm;
use crate::config::config;
use crate::lang::{system, thread};
use crate::shim::{self, ShimError};
use crate::{os, unsupported};

pub fn install() -> Result<(), ShimError> {
    let functions: [(&str, *const c_void); _] = [
        ("JNI_CreateJavaVM", java_vm::create as _),
        ("JNI_GetCreatedJavaVMs", java_vm::get_created as _),
        ("JVM_ActiveProcessorCount", processor_count as _),
        ("JVM_CurrentTimeMillis", current_millis as _),
        ("JVM_FindLibraryEntry", libc::dlsym as _),
        ("JVM_GetAllThreads", all_threads as _),
        ("JVM_GetManagement", management_table as _),
        ("JVM_GetVmArguments", arguments as _),
        ("JVM_IsStaticallyLinked", is_statically_linked as _),
        ("JVM_MaxObjectInspectionAge", millis_since_full_collection as _),
        ("JVM_NanoTime", nano_time as _),
        ("JVM_NativePath", native_path as _),
        ("JVM_RawMonitorCreate", create_monitor as _),
        ("JVM_RawMonitorDestroy", destroy_monitor as _),
        ("JVM_RawMonitorEnter", enter_monitor as _),
        ("JVM_RawMonitorExit", exit_monitor as _),
    ];
    // SAFETY: each has the signature of `jvm.h`, less parameters that it ignores.
    unsafe { shim::install(&functions, refuse) }
}

fn refuse(name: &'static str) -> usize {
    match Env::current() {
        Some(env) => env.enter(|thread| unsupported::<()>(thread, name)),
        None => os::report(format_args!("rjvm does not support {name}\n")),
    }
    0
}

jni_functions! {
    fn all_threads(current) -> Handle {
        thread::live_threads(current)
    }

    fn arguments(current) -> Handle {
        system::string_array(current, &config().input_arguments)
    }
}

/// The management libraries ask for this table as they load, and call its third entry. Their natives are bound by name.
extern "C" fn management_table() -> *const extern "C" fn() -> usize {
    extern "C" fn version() -> usize {
        crate::management::INTERFACE_VERSION << 16
    }
    extern "C" fn other() -> usize {
        refuse("this function of JVM_GetManagement")
    }
    static TABLE: [extern "C" fn() -> usize; 64] = {
        let mut table = [other as _; 64];
        table[2] = version as _;
        table
    };
    TABLE.as_ptr()
}

extern "C" fn processor_count() -> i32 {
    system::processor_count()
}

extern "C" fn current_millis() -> i64 {
    system::nanos_since_epoch().div_euclid(1_000_000) as i64
}

extern "C" fn nano_time() -> i64 {
    os::monotonic_nanos()
}

extern "C" fn is_statically_linked() -> bool {
    false
}

/// If there has been none, the heap has gone uninspected for longer than any limit.
extern "C" fn millis_since_full_collection() -> i64 {
    let age = || heap().statistics().last_full.map_or(i32::MAX.into(), |time| time.elapsed().as_millis() as i64);
    Env::current().map_or_else(age, |env| env.run(|_| age()))
}

extern "C" fn native_path(path: *const c_char) -> *const c_char {
    path
}

extern "C" fn create_monitor() -> Box<RawMutex> {
    Box::new(RawMutex::INIT)
}

extern "C" fn destroy_monitor(_: Option<Box<RawMutex>>) {}

extern "C" fn enter_monitor(monitor: &RawMutex) -> i32 {
    monitor.lock();
    0
}

extern "C" fn exit_monitor(monitor: &RawMutex) {
    // SAFETY: the C code leaves only what it has entered.
    unsafe { monitor.unlock() }
}
