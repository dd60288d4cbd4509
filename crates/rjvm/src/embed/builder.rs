use std::ffi::{OsStr, OsString};
use std::path::Path;

use rjvm_loader::source::expand_wildcards;

use super::closures::{self, Closure};
use super::{ClassEvent, Java, Parameters, Result, ToJava, events};
use crate::options::{Runtime, VmOptions};
use crate::{StartError, Vm};

/// The choices that are made before a VM starts. [`Vm::builder`] gives one.
#[derive(Default)]
#[must_use]
pub struct Builder {
    options: VmOptions,
    flags: Vec<OsString>,
    closures: Vec<Closure>,
    listeners: Vec<events::Listener>,
    stack_left: Option<usize>,
}

impl From<VmOptions> for Builder {
    fn from(options: VmOptions) -> Self {
        Builder { options, ..Builder::default() }
    }
}

impl Builder {
    /// Adds to the class path, as `-cp` has it: folders, jars and `folder/*`, joined by `:`.
    /// Without any, the class path is the current folder.
    pub fn class_path(mut self, path: impl AsRef<Path>) -> Self {
        if !self.options.class_path.is_empty() {
            self.options.class_path.push(":");
        }
        self.options.class_path.push(expand_wildcards(path.as_ref().as_os_str()));
        self
    }

    /// Adds a VM option of the command, in its one-word form: `-Xmx64m`, `-ea`, `--explain=Main`.
    pub fn option(mut self, option: impl Into<OsString>) -> Self {
        self.flags.push(option.into());
        self
    }

    /// Sets a system property.
    pub fn property(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.options.set_property(&name, &value);
        self
    }

    /// Chooses the class library. The default is a JDK's if one is found, and else the built-in one.
    pub fn runtime(mut self, runtime: Runtime) -> Self {
        self.options.runtime = runtime;
        self
    }

    /// Lets the VM act as the `rjvm` command does: it handles signals, raises the limit on open files, and ends the
    /// process on `System.exit`.
    pub fn own_process(mut self) -> Self {
        self.options.owns_process = true;
        self
    }

    /// Implements the `native` methods of this name that take as many arguments as `P` has. The receiver, if there is
    /// one, is the first. Overloads of one length are told apart by a descriptor after the name: `log(I)V`.
    ///
    /// An [`Error::Exception`](crate::Error::Exception) is thrown as it is. Another error, or a panic, is thrown as a
    /// `RuntimeException`.
    ///
    /// ```
    /// // class Host { static native int count(String text); }
    /// let vm = rjvm::Vm::builder()
    ///     .native("Host", "count", |_, (text,): (String,)| Ok(text.split(' ').count() as i32))
    ///     .start()?;
    /// # Ok::<(), rjvm::StartError>(())
    /// ```
    pub fn native<P: Parameters, R: ToJava>(
        mut self,
        class: &str,
        method: &str,
        body: impl Fn(&mut Java, P) -> Result<R> + Send + Sync + 'static,
    ) -> Self {
        self.closures.push(Closure::new(class, method, body));
        self
    }

    /// Has `listener` told of each step in each class's life, on the thread that takes the step. Collections wait for
    /// it, so it must not wait for a thread that is calling Java, and it must not panic.
    ///
    /// ```
    /// use rjvm::{Step, Vm};
    ///
    /// let (sender, initialized) = std::sync::mpsc::channel();
    /// let mut vm = Vm::builder()
    ///     .on_event(move |event| {
    ///         if let Step::Initializing { .. } = event.step {
    ///             _ = sender.send(event.class);
    ///         }
    ///     })
    ///     .start()?;
    /// vm.new_object("java.util.PriorityQueue", ())?;
    /// assert!(initialized.try_iter().any(|class| class == "java.util.PriorityQueue"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_event(mut self, listener: impl Fn(ClassEvent) + Send + Sync + 'static) -> Self {
        self.listeners.push(Box::new(listener));
        self
    }

    /// Spares asking the system, which is slow on a process's first thread.
    pub(crate) fn stack_left(self, bytes: usize) -> Self {
        Builder { stack_left: Some(bytes), ..self }
    }

    /// Starts the VM. The current thread becomes Java's main thread. A process can start one VM, once.
    pub fn start(self) -> std::result::Result<Vm, StartError> {
        let Builder { mut options, flags, closures, listeners, stack_left } = self;
        options.apply_flags(&flags, &mut |notice| log::warn!("{notice}")).map_err(StartError::Option)?;
        let stack_left = stack_left.map_or_else(rjvm_natives::stack_left, Ok).map_err(StartError::Memory)?;
        Vm::start(&options, stack_left, || {
            closures::install(closures);
            listeners.into_iter().for_each(events::subscribe);
        })
    }
}
