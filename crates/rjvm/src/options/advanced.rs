//! `-XX:` flags: those that change behaviour are honoured or refused, and tuning flags are ignored.

use std::ffi::OsStr;
use std::num::NonZeroU32;

use super::error::OptionError;
use super::vm_options::{Verify, VmOptions};
use super::words::split_value;

/// HotSpot has about a thousand tuning flags and they change with each release, so they are known by the words in
/// their names. A name with none of these is taken for a mistake.
const TUNING_WORDS: &str = "\
    Use GC G1 CMS Shenandoah Parallel Conc Heap Size Ratio Percent Fraction Threshold Tier Compil Inlin Code Class \
    Print Trace Log Unlock Verify Shared Archive AOT Thread Stack Memory Page TLAB PLAB Ref String Perf Error Abort \
    Loop Alloc Pre Lock Monitor Safepoint Spin Escape Elim Optimi Always Disable Enable Max Min Young Survivor Tenur \
    Metaspace Collect Uncommit Generational Numa NUMA Align Contended Debug Profil Check JNI JVMCI Signal Vector Dump \
    Segment Count Interval Limit Policy Level Delay Time Aggressive Cache Display Show Allow Compress Compact Omit \
    Block Method Coredump Priority Sweep Opto Chunk Peel Padding Cutoff Invariant Reduce Rewrite Attach SuperWord \
    Proactive FlightRecorder";

/// Switches that ask for one of HotSpot's reports.
const REPORT_PREFIXES: [&str; 4] = ["Print", "Trace", "Log", "HeapDump"];

/// Flags that ask for a feature that rjvm lacks.
const REFUSED: [(&str, &str); 4] = [
    ("StartFlightRecording", "flight recorder"),
    ("OnError", "commands run on crashes"),
    ("Flags", "flags files; use @FILE"),
    ("CRaCRestoreFrom", "checkpoints"),
];

/// Applies what follows `-XX:`.
pub fn apply(flag: &OsStr, vm: &mut VmOptions, notice: &mut dyn FnMut(String)) -> Result<(), OptionError> {
    let text = flag.to_string_lossy();
    let option = || format!("-XX:{text}");
    let setting = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    let improper = || OptionError::ImproperValue { option: setting.to_owned() };
    let switch =
        || (setting.len() < text.len() && value.is_empty()).then(|| text.starts_with('+')).ok_or_else(improper);
    let size = || parse_size(value).ok_or_else(improper);
    let heap_size = |what| parse_size(value).ok_or_else(|| OptionError::InvalidSize { what, option: option() });
    match name {
        "MaxHeapSize" => vm.memory.max_heap = Some(heap_size("maximum heap")?),
        "InitialHeapSize" => vm.memory.initial_heap = Some(heap_size("initial heap")?),
        "ThreadStackSize" => vm.memory.thread_stack = Some(size()?.saturating_mul(1024)).filter(|&size| size > 0),
        "MaxMetaspaceSize" => vm.memory.max_metaspace = Some(size()?),
        "MaxRAM" => vm.memory.max_ram = Some(size()?),
        "MaxRAMPercentage" => {
            let percentage = value.parse().ok().filter(|percentage| (0.0..=100.0).contains(percentage));
            vm.memory.max_ram_percentage = Some(percentage.ok_or_else(improper)?);
        }
        "MaxRAMFraction" => vm.memory.max_ram_percentage = Some(100.0 / size()?.max(1) as f64),
        "MaxDirectMemorySize" => vm.set_property("sun.nio.MaxDirectMemorySize", size()?.to_string()),
        "AutoBoxCacheMax" => vm.set_property("java.lang.Integer.IntegerCache.high", size()?.to_string()),
        "ActiveProcessorCount" => {
            vm.active_processors = NonZeroU32::new(value.parse::<i32>().map_err(|_| improper())?.max(0) as u32);
        }
        "ExitOnOutOfMemoryError" => vm.on_out_of_memory.exit = switch()?,
        "CrashOnOutOfMemoryError" => vm.on_out_of_memory.crash = switch()?,
        "OnOutOfMemoryError" => vm.on_out_of_memory.commands.extend(value.split(';').map(str::to_owned)),
        "HeapDumpOnOutOfMemoryError" => vm.on_out_of_memory.dump_heap = switch()?,
        "HeapDumpPath" => vm.on_out_of_memory.heap_dump_path = Some(split_value(flag).1.ok_or_else(improper)?.into()),
        "DisableExplicitGC" => vm.disable_explicit_gc = switch()?,
        "UseContainerSupport" => vm.ignore_container_limits = !switch()?,
        "ShowCodeDetailsInExceptionMessages" => vm.plain_null_messages = !switch()?,
        "ShowHiddenFrames" => vm.show_hidden_frames = switch()?,
        "StackTraceInThrowable" => vm.max_stack_trace_depth = if switch()? { None } else { Some(0) },
        "MaxJavaStackTraceDepth" => {
            vm.max_stack_trace_depth = Some(match size()? {
                0 => usize::MAX,
                depth => depth as usize,
            })
        }
        "ReduceSignalUsage" => vm.reduce_signal_usage = switch()?,
        "BytecodeVerificationRemote" => vm.verify = if switch()? { Verify::Remote } else { Verify::None },
        "BytecodeVerificationLocal" => vm.verify = if switch()? { Verify::All } else { Verify::Remote },
        "TraceClassLoading" => vm.trace.load = switch()?,
        "TraceClassInitialization" => vm.trace.init = switch()?,
        "TraceClassUnloading" => vm.trace.unload = switch()?,
        // The launcher looks for this one before it applies any.
        "IgnoreUnrecognizedVMOptions" => {}
        _ => {
            let bare_name = name.split(':').next().unwrap_or(name);
            if let Some(&(_, feature)) = REFUSED.iter().find(|(refused, _)| *refused == bare_name) {
                return Err(OptionError::Unsupported { option: option(), feature });
            }
            if !TUNING_WORDS.split(' ').any(|word| name.contains(word)) {
                return Err(OptionError::UnrecognizedVmOption { name: setting.to_owned() });
            }
            if text.starts_with('+') && REPORT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                notice(format!("rjvm: warning: ignoring {}: rjvm has no such report", option()));
            }
            log::debug!("ignored the tuning flag {}", option());
        }
    }
    Ok(())
}

/// A decimal or `0x` number of bytes, with an optional `k`, `m`, `g` or `t`.
pub fn parse_size(text: &str) -> Option<u64> {
    let unit = "kmgt".find(text.chars().last()?.to_ascii_lowercase());
    let (digits, shift) = unit.map_or((text, 0), |unit| (&text[..text.len() - 1], 10 * (unit + 1)));
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |digits| (digits, 16));
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?.checked_mul(1 << shift)
}
