//! The stream of class life-cycle events, on which tracing, reports and the embedding API are built.
//! With no listener, an event costs one load and is never made.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::RwLock;

use crate::{Class, Field, JResult, Loader, Method, Thread};

/// What made a class initialize (JVMS 5.5).
#[derive(Clone, Copy)]
pub enum InitCause {
    New,
    GetStatic(&'static Field),
    PutStatic(&'static Field),
    InvokeStatic(&'static Method),
    Reflection,
    MethodHandle,
    SupertypeOf(&'static Class),
    MainClass,
    Jni,
    /// The VM itself needed the class.
    Vm,
}

impl fmt::Display for InitCause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New => write!(out, "new"),
            Self::GetStatic(field) => write!(out, "getstatic {field}"),
            Self::PutStatic(field) => write!(out, "putstatic {field}"),
            Self::InvokeStatic(method) => write!(out, "invokestatic {method}"),
            Self::Reflection => write!(out, "reflection"),
            Self::MethodHandle => write!(out, "method handle"),
            Self::SupertypeOf(class) => write!(out, "supertype of {class}"),
            Self::MainClass => write!(out, "main class"),
            Self::Jni => write!(out, "JNI"),
            Self::Vm => write!(out, "the VM"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Load,
    Verify,
    Prepare,
    Init,
}

impl fmt::Display for Phase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["load", "verify", "prepare", "init"][*self as usize])
    }
}

/// Names are in internal form.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A loader was asked for a class that it had not loaded yet. One request may give this more than once.
    Asked {
        name: &'a [u8],
        loader: &'static Loader,
    },
    /// The loader that was asked did not find the class.
    NotFound {
        name: &'a [u8],
        loader: &'static Loader,
    },
    Began {
        phase: Phase,
        name: &'a [u8],
        loader: &'static Loader,
    },
    /// If the phase failed, its exception is pending on the thread.
    Ended {
        phase: Phase,
        name: &'a [u8],
        loader: &'static Loader,
        failed: bool,
    },
    Loaded {
        class: &'static Class,
        source: &'a str,
    },
    Linked {
        class: &'static Class,
    },
    /// The class's initializer is about to run, its supertypes' having run.
    Initializing {
        class: &'static Class,
        cause: InitCause,
    },
    /// Comes with the world stopped. The class is freed straight afterwards.
    Unloaded {
        class: &'static Class,
    },
}

/// A listener cannot collect or run Java code. It is given the thread that caused the event.
pub type Listener = Box<dyn Fn(&Thread, &Event) + Send + Sync>;

static IS_ON: AtomicBool = AtomicBool::new(false);
static LISTENERS: RwLock<Vec<Listener>> = RwLock::new(Vec::new());

pub fn subscribe(listener: Listener) {
    LISTENERS.write().push(listener);
    IS_ON.store(true, Relaxed);
}

#[inline]
pub fn is_on() -> bool {
    IS_ON.load(Relaxed)
}

#[inline]
pub fn emit(thread: &Thread, event: Event) {
    if is_on() {
        LISTENERS.read().iter().for_each(|listener| listener(thread, &event));
    }
}

/// Runs one phase of a class's life between its two events.
#[inline]
pub fn span<R>(
    thread: &mut Thread,
    phase: Phase,
    name: &[u8],
    loader: &'static Loader,
    work: impl FnOnce(&mut Thread) -> JResult<R>,
) -> JResult<R> {
    emit(thread, Event::Began { phase, name, loader });
    let result = work(thread);
    emit(thread, Event::Ended { phase, name, loader, failed: result.is_err() });
    result
}
