//! The beans of the runtime and of class loading, and which optional features there are.

use std::time::Instant;

use rjvm_runtime::{Handle, JResult, KnownClass, Thread, loader};

use super::{INTERFACE_VERSION, uptime_millis};
use crate::config::config;
use crate::lang::system::{nanos_since_epoch, processor_count, string_array};
use crate::table::{Rest, natives};
use crate::{statics, unsupported};

static START_MILLIS: std::sync::LazyLock<i64> =
    std::sync::LazyLock::new(|| (nanos_since_epoch() / 1_000_000) as i64 - uptime_millis(Instant::now()));

natives! {
    "sun/management/VMManagementImpl" {
        "getVersion0" => |_: &mut Thread| format!("{INTERFACE_VERSION}.0"),
        "initOptionalSupportFields" => publish_features,
        "getVmArguments0" => |t: &mut Thread, _: Rest| string_array(t, &config().input_arguments),
        "getProcessId" => |_: &mut Thread, _: Rest| std::process::id() as i32,
        "getAvailableProcessors" => |_: &mut Thread, _: Rest| processor_count(),
        "getStartupTime" => |_: &mut Thread, _: Rest| *START_MILLIS,
        "getUptime0" => |_: &mut Thread, _: Rest| uptime_millis(Instant::now()),
        "getTotalClassCount" => total_class_count,
        "getUnloadedClassCount" => |_: &mut Thread, _: Rest| loader::unloaded_class_count() as i64,
        "getVerboseClass" => |_: &mut Thread, _: Rest| config().traces_class_loading,
        "getVerboseGC" | "isThreadContentionMonitoringEnabled" => |_: &mut Thread, _: Rest| false,
    }
    "sun/management/ClassLoadingImpl" {
        "setVerboseClass" => |t: &mut Thread, is_on: bool| {
            if is_on == config().traces_class_loading { Ok(()) } else { unsupported(t, "changing -verbose:class while running") }
        },
    }
    "sun/management/MemoryImpl" {
        "setVerboseGC" => |t: &mut Thread, _: Handle, is_on: bool| if is_on { unsupported(t, "-verbose:gc") } else { Ok(()) },
    }
    // None of HotSpot's flags exists, and the library then says so.
    "com/sun/management/internal/Flag" {
        "getInternalFlagCount" | "getFlags" => |_: &mut Thread, _: Rest| 0,
        "getAllFlagNames" => |t: &mut Thread| string_array::<&str>(t, &[]),
    }
    "com/sun/management/internal/HotSpotDiagnostic" {
        "dumpHeap0" => |t: &mut Thread, _: Rest| unsupported::<()>(t, "heap dumps"),
    }
}

fn publish_features(thread: &mut Thread) -> JResult<()> {
    static MANAGEMENT: KnownClass = KnownClass::new("sun/management/VMManagementImpl");
    let features = [
        "currentThreadCpuTimeSupport",
        "otherThreadCpuTimeSupport",
        "objectMonitorUsageSupport",
        "synchronizerUsageSupport",
        "threadAllocatedMemorySupport",
    ];
    features.into_iter().try_for_each(|feature| statics::set(thread, &MANAGEMENT, feature, true))
}

fn total_class_count(_: &mut Thread, _: Rest) -> i64 {
    let classes = loader::all().into_iter().flat_map(|loader| loader.classes());
    classes.filter(|class| !class.is_array() && !class.is_primitive()).count() as i64
        + loader::unloaded_class_count() as i64
}
