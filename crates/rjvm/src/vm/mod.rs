//! A running VM. A process has at most one.

mod boot;
mod cache_builder;
mod configure;
mod embedded;
mod error;

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use rjvm_loader::Library;
use rjvm_loader::source::Jdk;
use rjvm_natives::{HeapArchive, threads};
use rjvm_runtime::{JResult, KnownMethod, Loader, Thread};

pub use error::StartError;

use crate::cache::{self, CacheFile, Contents};
use crate::options::VmOptions;
use crate::{process, report};

static SYSTEM_CLASS_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");

/// The VM, as its main thread holds it.
pub struct Vm {
    thread: Thread,
}

impl Vm {
    /// The native stack that the thread which starts a VM should have.
    pub fn native_stack_size(options: &VmOptions) -> usize {
        threads::native_stack_size(configure::java_stack_size(options))
    }

    /// Starts the VM and its class library. The current thread, which has `native_stack_left` bytes of stack to spare,
    /// becomes Java's main thread.
    pub fn start(options: &VmOptions, native_stack_left: usize) -> Result<Vm, StartError> {
        let (jdk, library) = configure::class_library(options)?;
        let cache = jdk.as_ref().map(|jdk| cache::find(options, jdk, cache_builder::BUILDER));
        let cache = cache.transpose().map_err(StartError::Cache)?.flatten();
        let mut thread =
            Self::create(options, jdk.as_ref(), library, cache.as_ref(), HeapArchive::Unused, native_stack_left)?;
        drop(cache);
        thread.scoped(|thread| {
            boot::start_base(thread, jdk.as_ref())?;
            boot::start_modules(thread)?;
            boot::start_system_loader(thread)
        })?;
        Ok(Vm { thread })
    }

    /// Builds the start-up cache anew for the JDK that the options choose, and tells where it is.
    /// Comes before any VM is started in this process.
    pub fn rebuild_cache(options: &VmOptions) -> anyhow::Result<PathBuf> {
        let Some(jdk) = configure::class_library(options)?.0 else {
            bail!("Error: the built-in runtime has no start-up cache")
        };
        cache::rebuild(&jdk, cache_builder::BUILDER)
            .map_err(|cause| anyhow!("Error: cannot build the start-up cache: {cause}"))
    }

    /// Sets every crate up, and attaches the current thread. No class is loaded yet.
    fn create(
        options: &VmOptions,
        jdk: Option<&Jdk>,
        library: Library,
        cache: Option<&CacheFile>,
        mut heap_archive: HeapArchive,
        native_stack_left: usize,
    ) -> Result<Thread, StartError> {
        let description = jdk.map(|jdk| format!("JDK {} in {}", jdk.version(), jdk.home().display()));
        let description = process::LIBRARY.get_or_init(|| description.unwrap_or("the built-in runtime".into()));
        let settings = configure::settings(options, jdk);
        log::debug!("starting on {description} with {settings:?}");

        let stack_size = settings.stack_size;
        rjvm_runtime::start(settings, configure::SERVICES).map_err(StartError::Memory)?;
        let contents = cache.map(CacheFile::map_metadata).transpose().map_err(StartError::Memory)?;
        if let (Some(file), Some(Contents { objects: Some(objects), .. })) = (cache, contents)
            && cache::allows_archived_objects(options)
        {
            heap_archive = cache::restore::map(file, objects).map_err(StartError::Memory)?;
        }
        configure::sources(options, library, contents.map(|contents| contents.classes)).install();
        rjvm_linker::set_verification(configure::verification(options));
        rjvm_natives::configure(configure::natives(options, heap_archive));
        report::start(options)?;
        process::raise_open_file_limit();

        Thread::attach(stack_size, native_stack_left).map_err(StartError::Memory)
    }

    pub(crate) fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    /// The app loader, or the one that `java.system.class.loader` names.
    pub(crate) fn system_loader(thread: &mut Thread) -> JResult<&'static Loader> {
        let object = SYSTEM_CLASS_LOADER.call(thread, &[])?.handle();
        Ok(Loader::of(object.map(|object| object.get(thread))))
    }

    /// Ends the main thread, reporting its pending exception if it has one. Then waits for the other non-daemon
    /// threads, and runs the shutdown hooks. Daemon threads go on, and the VM's memory is not given back.
    pub fn shut_down(mut self) {
        threads::exit_current(&mut self.thread);
        threads::shut_down(&mut self.thread);
        report::finish(&mut self.thread);
        // Daemon threads must be able to collect without this one.
        self.thread.stop_running();
    }
}
