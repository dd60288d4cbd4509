//! A running VM. A process has at most one.

mod boot;
mod cache_builder;
mod configure;
mod embedded;
mod error;

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use anyhow::{anyhow, bail};
use rjvm_loader::Library;
use rjvm_loader::source::Jdk;
use rjvm_natives::{HeapArchive, threads};
use rjvm_runtime::{JResult, KnownMethod, Loader, Thread, exit, settings};

pub use error::StartError;

use crate::cache::{self, CacheFile, Contents};
use crate::options::VmOptions;
use crate::{Builder, Error, Java, process, report};

static SYSTEM_CLASS_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");

static IS_READY: AtomicBool = AtomicBool::new(false);

/// The VM, as its main thread holds it. It calls Java through the methods of [`Java`].
///
/// Dropping it leaves Java's threads running. [`Vm::shut_down`] ends the program in order.
pub struct Vm {
    java: Java,
}

impl Deref for Vm {
    type Target = Java;

    fn deref(&self) -> &Java {
        &self.java
    }
}

impl DerefMut for Vm {
    fn deref_mut(&mut self) -> &mut Java {
        &mut self.java
    }
}

impl Vm {
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Makes another Rust thread a Java daemon thread while it runs `work`.
    ///
    /// ```
    /// let vm = rjvm::Vm::builder().start()?;
    /// let other = std::thread::spawn(|| rjvm::Vm::attach(|java| java.call_static::<f64>("java.lang.Math", "sqrt", (9,))));
    /// assert_eq!(other.join().unwrap()?, 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attach<R>(work: impl FnOnce(&mut Java) -> crate::Result<R>) -> crate::Result<R> {
        if !IS_READY.load(Acquire) || Thread::current_state().is_some() {
            return Err(Error::Misuse("only a thread outside a running VM can attach to it".into()));
        }
        let thread = rjvm_natives::stack_left().and_then(|left| Thread::attach(settings().stack_size, left));
        let mut java = Java { thread: thread.map_err(|error| Error::Misuse(format!("cannot attach: {error}")))? };
        let adopted = java.attempt(|thread| Ok(threads::adopt_current(thread, None, None, true)?));
        let outcome = catch_unwind(AssertUnwindSafe(|| adopted.and_then(|()| work(&mut java))));
        java.thread.resume_running();
        threads::exit_current(&mut java.thread);
        java.thread.detach();
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// The native stack that the thread which starts a VM should have.
    pub(crate) fn native_stack_size(options: &VmOptions) -> usize {
        threads::native_stack_size(configure::java_stack_size(options))
    }

    /// The current thread has `native_stack_left` bytes of stack to spare. `extend` runs before any class is loaded,
    /// and in this process only.
    pub(crate) fn start(
        options: &VmOptions,
        native_stack_left: usize,
        extend: impl FnOnce(),
    ) -> Result<Vm, StartError> {
        if process::LIBRARY.get().is_some() {
            return Err(StartError::AlreadyStarted);
        }
        let (jdk, library) = configure::class_library(options)?;
        let cache = jdk.as_ref().map(|jdk| cache::find(options, jdk, cache_builder::BUILDER));
        let cache = cache.transpose().map_err(StartError::Cache)?.flatten();
        let mut thread =
            Self::create(options, jdk.as_ref(), library, cache.as_ref(), HeapArchive::Unused, native_stack_left)?;
        drop(cache);
        extend();
        thread.scoped(|thread| {
            boot::start_base(thread, jdk.as_ref())?;
            boot::start_modules(thread)?;
            boot::start_system_loader(thread)
        })?;
        thread.stop_running();
        IS_READY.store(true, Release);
        Ok(Vm { java: Java { thread } })
    }

    /// Builds the start-up cache anew for the JDK that the options choose, and tells where it is.
    /// Comes before any VM is started in this process.
    pub(crate) fn rebuild_cache(options: &VmOptions) -> anyhow::Result<PathBuf> {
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
        if options.owns_process {
            process::raise_open_file_limit();
        }

        Thread::attach(stack_size, native_stack_left).map_err(StartError::Memory)
    }

    /// The app loader, or the one that `java.system.class.loader` names.
    pub(crate) fn system_loader(thread: &mut Thread) -> JResult<&'static Loader> {
        let object = SYSTEM_CLASS_LOADER.call(thread, &[])?.handle();
        Ok(Loader::of(object.map(|object| object.get(thread))))
    }

    /// Ends the main thread, waits for the other non-daemon threads, and runs the shutdown hooks. Daemon threads go
    /// on, and the VM's memory is not given back. Gives the status if the program has called `System.exit`.
    pub fn shut_down(mut self) -> Option<i32> {
        self.enter(|thread| {
            // This reports the exception that the launcher has left pending, if any.
            threads::exit_current(thread);
            if exit::status().is_none() {
                threads::shut_down(thread);
            }
            report::finish(thread);
        });
        exit::status()
    }
}
