//! Remembers how an attempt to link ended. The first result stands, and so does the first `LinkageError` (JVMS 5.4.3).

use std::marker::PhantomData;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use rjvm_classfile::names::INIT;
use rjvm_runtime::jdk::throwable;
use rjvm_runtime::{Class, Handle, JResult, Loader, Metadata, Obj, Thread, errors, strings};

const FAILED: u32 = 1;

/// A word that is 0, the id of a `T`, or the id of a [`Failure`] plus `FAILED`.
pub(crate) struct Outcome<T> {
    word: &'static AtomicU32,
    result: PhantomData<T>,
}

impl<T: Metadata> Outcome<T> {
    /// # Safety
    /// The word starts as 0, and is only ever used as an outcome of this same `T`.
    #[inline]
    pub unsafe fn new(word: &'static AtomicU32) -> Self {
        Self { word, result: PhantomData }
    }

    #[inline]
    fn read(&self) -> Option<Result<&'static T, &'static Failure>> {
        // SAFETY: `settle` stored the id, of metadata that lives as long as the word.
        unsafe {
            match self.word.load(Acquire) {
                0 => None,
                id if id & FAILED == 0 => Some(Ok(T::from_id(id))),
                id => Some(Err(Failure::from_id(id - FAILED))),
            }
        }
    }

    #[inline]
    pub fn peek(&self) -> Option<&'static T> {
        self.read()?.ok()
    }

    /// The outcome so far, or else that of `attempt`, which runs in a handle scope of its own. `class` holds the word,
    /// and must keep the result alive. Threads may race: they all get the outcome of the first to finish.
    #[inline]
    pub fn settle(
        &self,
        thread: &mut Thread,
        class: &Class,
        attempt: impl FnOnce(&mut Thread) -> JResult<&'static T>,
    ) -> JResult<&'static T> {
        if self.read().is_none() {
            let store = |word| self.word.compare_exchange(0, word, AcqRel, Acquire).is_ok();
            match thread.scoped(attempt) {
                Ok(result) => _ = store(result.id()),
                Err(thrown) => {
                    let failure = Failure::of_pending(thread, class.owner());
                    if failure.is_none_or(|failure| store(failure.id() + FAILED)) {
                        return Err(thrown);
                    }
                    thread.scoped(|thread| _ = thread.catch(thrown));
                }
            }
        }
        self.read().expect("an outcome was stored").or_else(|failure| {
            thread.scoped(|thread| failure.recreate(thread).and_then(|it| Err(thread.throw_object(it.get(thread)))))
        })
    }
}

/// An error, without the stack trace that would keep other loaders alive.
struct Failure {
    class: &'static Class,
    message: Option<&'static str>,
    cause: Option<&'static Failure>,
}

impl Metadata for Failure {}

impl Failure {
    #[cold]
    fn of_pending(thread: &Thread, owner: &Loader) -> Option<&'static Failure> {
        let error = thread.pending_exception().filter(|_| thread.is_throwing(&errors::LINKAGE_ERROR))?;
        let cause = throwable::CAUSE.get(error).filter(|&cause| cause != error);
        Some(Self::record(thread, owner, error, cause.map(|cause| Self::record(thread, owner, cause, None))))
    }

    fn record(thread: &Thread, owner: &Loader, error: Obj, cause: Option<&'static Failure>) -> &'static Failure {
        let message = throwable::MESSAGE.get(error).map(strings::to_string);
        let message = message.and_then(|message| str::from_utf8(owner.arena.keep_slice(message.as_bytes())).ok());
        let class = Class::of(error);
        owner.depend_on(thread, class.owner());
        owner.arena.keep(Failure { class, message, cause })
    }

    /// An error of the same class, message and cause, with the current stack.
    #[cold]
    fn recreate(&self, thread: &mut Thread) -> JResult<Handle> {
        let error = thread.new_instance(self.class)?;
        // A subclass's constructors may take anything, and need not leave the message alone.
        let constructor = rjvm_runtime::jdk::THROWABLE.get(thread)?.declared_method(INIT, b"()V");
        thread.call(constructor.expect("Throwable has this constructor"), &[error.into()])?;
        let message = self.message.map(|message| strings::new(thread, message)).transpose()?;
        throwable::MESSAGE.set_handle(thread, error, message);
        let cause = self.cause.map(|cause| cause.recreate(thread)).transpose()?;
        throwable::CAUSE.set_handle(thread, error, cause.unwrap_or(error));
        Ok(error)
    }
}
