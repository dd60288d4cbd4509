//! Throwing from Rust. The exception waits in the thread, and `Err(Thrown)` says that it is there.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::names::INIT;
use rjvm_heap::Obj;

use crate::global::{Global, Strength};
use crate::jdk::throwable;
use crate::{Class, Handle, KnownClass, Thread, Value, backtrace, errors, settings, strings};

/// Proof that the current thread has an exception pending.
#[derive(Debug)]
#[must_use]
pub struct Thrown(());

pub type JResult<T> = Result<T, Thrown>;

/// Thrown when there is no room even for an error.
static SPARE_ERROR: OnceLock<Global> = OnceLock::new();

thread_local! {
    static IS_OUT_OF_MEMORY: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn reserve_out_of_memory_error(thread: &mut Thread) -> JResult<()> {
    let error = thread.new_unconstructed(&errors::OUT_OF_MEMORY_ERROR, Some("Java heap space"))?;
    SPARE_ERROR.get_or_init(|| Global::new(error.get(thread), Strength::Strong));
    Ok(())
}

impl Thread {
    pub fn throw_object(&self, exception: Obj) -> Thrown {
        self.exception_slot().store(exception.bits(), Relaxed);
        Thrown(())
    }

    fn throw_made(&mut self, make: impl FnOnce(&mut Thread) -> JResult<Handle>) -> Thrown {
        self.scoped(|thread| make(thread).map_or_else(|thrown| thrown, |made| thread.throw_object(made.get(thread))))
    }

    /// Throws a new exception, or the one that making it gave.
    #[cold]
    pub fn throw(&mut self, class: &KnownClass, message: impl Display) -> Thrown {
        let message = message.to_string();
        self.throw_made(|thread| thread.new_known_exception(class, Some(&message)))
    }

    /// Throws a new exception with no message.
    #[cold]
    pub fn throw_bare(&mut self, class: &KnownClass) -> Thrown {
        self.throw_made(|thread| thread.new_known_exception(class, None))
    }

    #[cold]
    pub fn throw_with_cause(&mut self, class: &KnownClass, message: Option<&str>, cause: Handle) -> Thrown {
        self.throw_made(|thread| {
            let exception = thread.new_known_exception(class, message)?;
            throwable::CAUSE.set_handle(thread, exception, cause);
            Ok(exception)
        })
    }

    /// The value, or `NullPointerException`.
    #[inline]
    pub fn non_null<T>(&mut self, value: Option<T>) -> JResult<T> {
        value.ok_or_else(|| self.throw_bare(&errors::NULL_POINTER_EXCEPTION))
    }

    fn new_known_exception(&mut self, class: &KnownClass, message: Option<&str>) -> JResult<Handle> {
        self.take_exception();
        let class = class.initialized(self)?;
        self.new_exception(class, message)
    }

    /// Makes a throwable of an initialized class with its `(String)` constructor, or `()` if there is no message.
    pub fn new_exception(&mut self, class: &'static Class, message: Option<&str>) -> JResult<Handle> {
        let descriptor = if message.is_some() { "(Ljava/lang/String;)V" } else { "()V" };
        let Some(constructor) = class.declared_method(INIT, descriptor.as_bytes()) else {
            return Err(self.throw(&errors::NO_SUCH_METHOD_ERROR, format_args!("{class}.<init>{descriptor}")));
        };
        let message = message.map(|message| strings::new(self, message).map(Value::from)).transpose()?;
        self.construct(constructor, message.as_slice())
    }

    fn new_unconstructed(&mut self, class: &KnownClass, message: Option<&str>) -> JResult<Handle> {
        let error = self.new_instance(class.core())?;
        let message = message.map(|message| strings::new(self, message)).transpose()?;
        throwable::MESSAGE.set_handle(self, error, message);
        backtrace::fill_in(self, error).map(|()| error)
    }

    /// Throws an error of a core class, running no Java code.
    pub(crate) fn throw_unconstructed(&mut self, class: &KnownClass, message: Option<&str>) -> Thrown {
        self.throw_made(|thread| thread.new_unconstructed(class, message))
    }

    #[cold]
    pub fn throw_out_of_memory(&mut self, message: &str) -> Thrown {
        settings().on_out_of_memory.act(message);
        if IS_OUT_OF_MEMORY.replace(true) {
            let spare = SPARE_ERROR.get().and_then(|spare| spare.get(self));
            return self.throw_object(spare.expect("the heap has room for the VM's first objects"));
        }
        let thrown = self.throw_unconstructed(&errors::OUT_OF_MEMORY_ERROR, Some(message));
        IS_OUT_OF_MEMORY.set(false);
        thrown
    }

    #[inline]
    pub fn pending_exception(&self) -> Option<Obj<'_>> {
        self.load(self.exception_slot())
    }

    /// `Err` if an exception is pending, as after C code has run.
    #[inline]
    pub fn check_exception(&self) -> JResult<()> {
        if self.pending_exception().is_some() { Err(Thrown(())) } else { Ok(()) }
    }

    /// Clears the pending exception, if any, and gives it.
    #[inline]
    pub fn take_exception(&self) -> Option<Handle> {
        let exception = self.handle_or_null(self.pending_exception());
        self.exception_slot().store(0, Relaxed);
        exception
    }

    pub fn catch(&self, _: Thrown) -> Handle {
        self.take_exception().expect("`Thrown` means that an exception is pending")
    }

    /// Whether the pending exception is an instance of `class`.
    pub fn is_throwing(&self, class: &KnownClass) -> bool {
        self.pending_exception().is_some_and(|exception| Class::of(exception).superclasses().any(|it| class.is(it)))
    }
}
