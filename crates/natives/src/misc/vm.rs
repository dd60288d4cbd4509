//! What the library asks about its VM: features, arguments, class-data sharing and counters.

use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Thread, errors, strings};

use crate::config::{HeapArchive, config};
use crate::jni::buffers::new_direct_buffer;
use crate::lang::system::string_array;
use crate::table::{Rest, natives};
use crate::{os, unsupported};

static SET_PROPERTY: KnownMethod =
    KnownMethod::new("java/util/Properties", "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;");

/// From 25 on, the library prepares its module graph for archiving only when it sees this bit.
const IS_DUMPING_STATIC_ARCHIVE: i32 = 4;

natives! {
    // The VM finds the natives of these classes by name.
    "java/lang/System" | "java/lang/Class" | "java/lang/ClassLoader" | "java/lang/Thread" | "java/lang/VirtualThread"
    | "java/lang/invoke/MethodHandleNatives" | "jdk/internal/misc/Unsafe" | "jdk/internal/misc/ScopedMemoryAccess"
    | "jdk/internal/perf/Perf" | "jdk/internal/vm/Continuation" | "jdk/internal/vm/vector/VectorSupport" {
        "registerNatives" => |_: &mut Thread| 0,
    }
    "jdk/internal/misc/VM" {
        "initialize" => |_: &mut Thread| (),
        "getRuntimeArguments" => |t: &mut Thread| string_array(t, &config().input_arguments),
    }
    "jdk/internal/misc/PreviewFeatures" {
        "isPreviewEnabled" => |_: &mut Thread| config().is_preview_enabled,
    }
    "jdk/internal/misc/CDS" {
        "isDumpingClassList0" | "isDumpingArchive0" | "isSharingEnabled0" => |_: &mut Thread| false,
        "needsClassInitBarrier0" => |_: &mut Thread, _: Rest| false,
        "getCDSConfigStatus" => |_: &mut Thread| {
            if matches!(config().heap_archive, HeapArchive::Dumping) { IS_DUMPING_STATIC_ARCHIVE } else { 0 }
        },
        // The seed only varies the order in which `Set.of` and `Map.of` iterate, so archived ones need none.
        "getRandomSeedForDumping" => |_: &mut Thread| 0i64,
        "initializeFromArchive" => |t: &mut Thread, mirror: Handle| {
            match (config().heap_archive, Class::of_mirror(mirror.get(t))) {
                (HeapArchive::Mapped { initialize_class, .. }, Some(class)) => initialize_class(t, class),
                _ => Ok(()),
            }
        },
        "defineArchivedModules" => |t: &mut Thread, _: Rest| {
            if let HeapArchive::Mapped { define_modules, .. } = config().heap_archive {
                define_modules(t);
            }
        },
    }
    "java/util/concurrent/atomic/AtomicLong" {
        "VMSupportsCS8" => |_: &mut Thread| true,
    }
    "jdk/internal/vm/ForeignLinkerSupport" {
        "isSupported0" => |_: &mut Thread| false,
    }
    "jdk/internal/vm/vector/VectorSupport" {
        // No vector instructions are used, and the library then computes lane by lane.
        "getMaxLaneCount" => |_: &mut Thread, _: Rest| -1,
        "getCPUFeatures" => |_: &mut Thread| String::new(),
    }
    "jdk/internal/vm/VMSupport" {
        "initAgentProperties" => agent_properties,
        "getVMTemporaryDirectory" => |_: &mut Thread| "/tmp".to_owned(),
    }
    "jdk/internal/platform/CgroupMetrics" {
        "isUseContainerSupport" => |_: &mut Thread| !config().ignores_container_limits,
        "isContainerized0" => |_: &mut Thread| os::is_containerized(),
    }
    "jdk/internal/perf/Perf" {
        "createLong" => |t: &mut Thread, _: Handle, _name: Handle, _: i32, _: i32, value: i64| {
            new_counter(t, &value.to_ne_bytes(), size_of::<i64>())
        },
        "createByteArray" => create_byte_array,
        "highResCounter" => |_: &mut Thread, _: Rest| os::monotonic_nanos(),
        "highResFrequency" => |_: &mut Thread, _: Rest| 1_000_000_000i64,
        "attach" | "attach0" => |t: &mut Thread, _: Rest| unsupported::<Handle>(t, "attaching to performance counters"),
    }
}

fn agent_properties(thread: &mut Thread, properties: Handle) -> JResult<Handle> {
    let command = config().properties.iter().rfind(|(key, _)| key == "sun.java.command").map_or("", |(_, value)| value);
    let arguments = config().input_arguments.join(" ");
    for (key, value) in [("sun.java.command", command), ("sun.jvm.args", &arguments), ("sun.jvm.flags", "")] {
        let (key, value) = (strings::new(thread, key)?, strings::new(thread, value)?);
        SET_PROPERTY.call(thread, &[properties.into(), key.into(), value.into()])?;
    }
    Ok(properties)
}

/// A counter lasts as long as the process, and no other process can see it.
fn new_counter(thread: &mut Thread, value: &[u8], size: usize) -> JResult<Handle> {
    let mut bytes = value.to_vec();
    bytes.resize(size, 0);
    new_direct_buffer(thread, bytes.leak().as_mut_ptr() as i64, size as i64)
}

fn create_byte_array(
    t: &mut Thread,
    _: Handle,
    _name: Handle,
    _: i32,
    _: i32,
    value: Handle,
    size: i32,
) -> JResult<Handle> {
    let size = usize::try_from(size).map_err(|_| t.throw_bare(&errors::ILLEGAL_ARGUMENT_EXCEPTION))?;
    let value = value.get(t).as_array().expect("a byte array").as_slice().to_vec();
    new_counter(t, &value, size)
}
