//! `System`, `Runtime` and `Shutdown`: clocks, memory figures, properties and the end of the process.

use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

use rjvm_heap::Collection;
use rjvm_runtime::{Handle, JResult, KnownClass, Obj, Thread, gc, heap, jdk, settings, strings};

use crate::config::{config, halt};
use crate::table::{Rest, intrinsics, natives};
use crate::{libraries, os, statics};

static SYSTEM: KnownClass = KnownClass::new("java/lang/System");

natives! {
    "java/lang/System" {
        "setIn0" => |t: &mut Thread, stream: Option<Handle>| statics::set(t, &SYSTEM, "in", stream),
        "setOut0" => |t: &mut Thread, stream: Option<Handle>| statics::set(t, &SYSTEM, "out", stream),
        "setErr0" => |t: &mut Thread, stream: Option<Handle>| statics::set(t, &SYSTEM, "err", stream),
    }
    "java/lang/Runtime" {
        "availableProcessors" => |_: &mut Thread, _: Rest| processor_count(),
        "freeMemory" => |_: &mut Thread, _: Rest| free_memory(),
        "totalMemory" => |_: &mut Thread, _: Rest| total_memory(),
        "maxMemory" => |_: &mut Thread, _: Rest| heap().usage().max as i64,
        "gc" => collect,
    }
    "java/lang/Shutdown" {
        "beforeHalt" => |_: &mut Thread| (),
        "halt0" => halt,
    }
    "jdk/internal/util/SystemProps$Raw" {
        "vmProperties" => properties,
    }
}

intrinsics! {
    "java/lang/System" {
        "currentTimeMillis" => |_: &Thread| nanos_since_epoch().div_euclid(1_000_000) as i64,
        "nanoTime" => |_: &Thread| os::monotonic_nanos(),
        "identityHashCode" => |t: &Thread, object: Option<Obj>| object.map_or(0, |object| t.identity_hash(object)),
    }
    "jdk/internal/misc/VM" {
        "getNanoTimeAdjustment" => nanos_since,
    }
}

pub(crate) fn nanos_since_epoch() -> i128 {
    match SystemTime::now().duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

/// -1 tells the library that `seconds` is over 2^32 seconds from now.
fn nanos_since(_: &Thread, seconds: i64) -> i64 {
    let nanos = nanos_since_epoch() - i128::from(seconds) * 1_000_000_000;
    if nanos.abs() < 1_000_000_000 << 32 { nanos as i64 } else { -1 }
}

/// Respects the affinity mask and a container's quota.
pub(crate) fn processor_count() -> i32 {
    static AVAILABLE: LazyLock<u32> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, |n| n.get() as u32));
    config().processor_count.unwrap_or_else(|| *AVAILABLE) as i32
}

fn total_memory() -> i64 {
    let usage = heap().usage();
    (usage.young_capacity + usage.old_capacity) as i64
}

fn free_memory() -> i64 {
    let usage = heap().usage();
    (usage.young_capacity + usage.old_capacity - usage.young_used - usage.old_used) as i64
}

fn collect(thread: &mut Thread, _: Rest) {
    if !config().ignores_explicit_gc {
        gc::collect(thread, Collection::Full);
    }
}

pub(crate) fn string_array<S: AsRef<str>>(thread: &mut Thread, texts: &[S]) -> JResult<Handle> {
    thread.new_array_of(jdk::STRING.core(), texts, |thread, text| strings::new(thread, text.as_ref()).map(Some))
}

/// Keys and values in turn. The library lets a later key override an earlier one.
fn properties(thread: &mut Thread) -> JResult<Handle> {
    let version = settings().java_version.to_string();
    let inherited = std::env::var_os("LD_LIBRARY_PATH").map(|path| path.to_string_lossy().into_owned() + ":");
    let library_path = inherited.unwrap_or_default() + os::LIBRARY_PATH;
    let mut pairs = vec![
        ["java.vm.specification.name", "Java Virtual Machine Specification"],
        ["java.vm.specification.vendor", "Oracle Corporation"],
        ["java.vm.specification.version", &version],
        ["java.vm.name", "rjvm"],
        ["java.vm.vendor", "rjvm"],
        ["java.vm.version", env!("CARGO_PKG_VERSION")],
        ["java.vm.info", "interpreted mode"],
        ["jdk.debug", "release"],
        ["java.library.path", &library_path],
        ["java.class.path", ""],
    ];
    if let Some(jdk) = libraries::jdk_folders() {
        pairs.extend([["java.home", &jdk.home], ["sun.boot.library.path", &jdk.libraries]]);
    }
    pairs.extend(config().properties.iter().map(|(key, value)| [key.as_str(), value]));
    string_array(thread, pairs.as_flattened())
}
