//! What the launcher tells the natives.

use std::sync::OnceLock;

use rjvm_runtime::{Class, JResult, Thread, exit};

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Those of `-D`, and the launcher's own: `java.home`, `java.class.path`, `sun.java.command`, `jdk.module.*`.
    /// They override the VM's, and a later one overrides an earlier.
    pub properties: Vec<(String, String)>,
    /// The VM's options, as `RuntimeMXBean.getInputArguments` gives them.
    pub input_arguments: Vec<String>,
    pub assertions: crate::Assertions,
    pub is_preview_enabled: bool,
    /// Whether the VM may handle signals and end the process.
    pub owns_process: bool,
    /// `-Xrs`: leaves the shutdown signals to the operating system.
    pub reduces_signal_usage: bool,
    /// `-XX:+DisableExplicitGC`.
    pub ignores_explicit_gc: bool,
    /// `-XX:-ShowCodeDetailsInExceptionMessages`.
    pub hides_null_pointer_details: bool,
    /// `-XX:-UseContainerSupport`.
    pub ignores_container_limits: bool,
    /// `-verbose:class`.
    pub traces_class_loading: bool,
    /// `-XX:ActiveProcessorCount`.
    pub processor_count: Option<u32>,
    pub heap_archive: HeapArchive,
}

/// What stands behind the library's hooks for archived objects, in `jdk.internal.misc.CDS`.
#[derive(Clone, Copy, Debug, Default)]
pub enum HeapArchive {
    #[default]
    Unused,
    /// This VM runs only to make one.
    Dumping,
    Mapped {
        /// Sets the class's static fields that have archived values.
        initialize_class: fn(&mut Thread, &'static Class) -> JResult<()>,
        define_modules: fn(&mut Thread),
    },
}

static CONFIG: OnceLock<Config> = OnceLock::new();

/// Comes before any Java code runs. Only the first call counts.
pub fn configure(config: Config) {
    CONFIG.get_or_init(|| config);
    std::sync::LazyLock::force(&crate::management::STARTED);
}

pub fn config() -> &'static Config {
    CONFIG.get_or_init(Config::default)
}

static HALT_HOOKS: parking_lot::Mutex<Vec<HaltHook>> = parking_lot::Mutex::new(Vec::new());
type HaltHook = Box<dyn FnOnce(&mut rjvm_runtime::Thread) + Send>;

/// Has `hook` run when Java code ends the program, by `System.exit` or `Runtime.halt`.
pub fn on_halt(hook: impl FnOnce(&mut rjvm_runtime::Thread) + Send + 'static) {
    HALT_HOOKS.lock().push(Box::new(hook));
}

pub(crate) fn halt(thread: &mut rjvm_runtime::Thread, status: i32) -> JResult<()> {
    let hooks = std::mem::take(&mut *HALT_HOOKS.lock());
    hooks.into_iter().for_each(|hook| hook(thread));
    if config().owns_process { std::process::exit(status) } else { Err(exit::abandon_thread(thread, status)) }
}
