use std::ffi::{OsStr, OsString};
use std::num::NonZeroU32;
use std::path::PathBuf;

pub use rjvm_natives::{AssertionRule, Assertions};
pub use rjvm_runtime::OnOutOfMemory;

/// All that shapes a VM. The default is what the command uses when it is given no option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VmOptions {
    /// The value of `java.class.path`, with wildcards expanded. Empty means the current folder, unless there is a
    /// main module.
    pub class_path: OsString,
    /// `-Xbootclasspath/a`, the value of `jdk.boot.class.path.append`.
    pub boot_class_path: OsString,
    pub jdk: Option<PathBuf>,
    pub runtime: Runtime,
    /// System properties in the order given, each name once. Module options are here as `jdk.module.*`.
    pub properties: Vec<(OsString, OsString)>,
    pub memory: Memory,
    pub on_out_of_memory: OnOutOfMemory,
    pub assertions: Assertions,
    pub verify: Verify,
    pub share: Share,
    pub trace: Trace,
    /// Patterns of the classes to explain at exit, in which `*` stands for any text.
    pub explain: Vec<String>,
    pub timeline: Option<PathBuf>,
    pub enable_preview: bool,
    /// Collect at every Nth chance, and check the heap.
    pub gc_stress: Option<NonZeroU32>,
    pub active_processors: Option<NonZeroU32>,
    pub disable_explicit_gc: bool,
    pub disable_finalization: bool,
    /// `-XX:-UseContainerSupport`.
    pub ignore_container_limits: bool,
    /// `-XX:-ShowCodeDetailsInExceptionMessages`.
    pub plain_null_messages: bool,
    /// `-XX:+ShowHiddenFrames`.
    pub show_hidden_frames: bool,
    /// `-XX:-StackTraceInThrowable` or `-XX:MaxJavaStackTraceDepth`; `None` leaves the VM's default.
    pub max_stack_trace_depth: Option<usize>,
    /// See [`Builder::own_process`](crate::Builder::own_process).
    pub owns_process: bool,
    /// `-Xrs`: leave the shutdown signals and SIGQUIT alone.
    pub reduce_signal_usage: bool,
    /// What `RuntimeMXBean.getInputArguments` returns.
    pub input_arguments: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    /// A JDK's class library if one is found, and else the built-in one.
    #[default]
    Auto,
    Jdk,
    Builtin,
}

/// Sizes are in bytes. `None` leaves the choice to the VM.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub max_heap: Option<u64>,
    pub initial_heap: Option<u64>,
    pub thread_stack: Option<u64>,
    pub max_metaspace: Option<u64>,
    /// Stands in for the size of the machine's memory.
    pub max_ram: Option<u64>,
    /// The share of memory that the heap may take if `max_heap` is not set.
    pub max_ram_percentage: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verify {
    None,
    /// Every class from outside the JDK's image.
    #[default]
    Remote,
    All,
}

/// How the start-up cache is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Share {
    #[default]
    Auto,
    Off,
    /// Fail if it cannot be used.
    On,
}

/// Which life-cycle lines are printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub load: bool,
    pub link: bool,
    pub init: bool,
    pub unload: bool,
    /// Leave out the JDK's classes.
    pub application_only: bool,
    /// Where the lines go, if not to standard output: `/dev/stderr` or a file.
    pub output: Option<PathBuf>,
}

impl VmOptions {
    /// Sets a system property, replacing an earlier value.
    pub fn set_property(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        let (name, value) = (name.into(), value.into());
        match self.properties.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.properties.push((name, value)),
        }
    }

    pub fn property(&self, name: &str) -> Option<&OsStr> {
        self.properties.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_os_str())
    }
}
