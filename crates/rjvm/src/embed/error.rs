use std::fmt;

use rjvm_runtime::{Handle, KnownMethod, Thread, Thrown, backtrace, errors, strings};

use super::Object;

static GET_MESSAGE: KnownMethod = KnownMethod::new("java/lang/Throwable", "getMessage", "()Ljava/lang/String;");

pub type Result<T> = std::result::Result<T, Error>;

/// Why a call gave no result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    Exception(Box<Exception>),
    /// Java code called `System.exit` or `Runtime.halt` with this status. Every later call gives it too.
    Exit(i32),
    /// No method fits the call, or a value does not fit its type. The text says which.
    Misuse(String),
}

/// A Java throwable that was not caught.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exception {
    /// As `Class.getName` has it.
    pub class: String,
    pub message: Option<String>,
    /// With its causes.
    pub stack_trace: String,
    pub object: Object,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Exception(exception) => {
                out.write_str(&exception.class)?;
                exception.message.iter().try_for_each(|message| write!(out, ": {message}"))
            }
            Error::Exit(status) => write!(out, "the Java program exited with status {status}"),
            Error::Misuse(text) => out.write_str(text),
        }
    }
}

impl std::error::Error for Error {}

/// An error on its way out of the VM, where an exception is still pending on the thread.
pub enum Fault {
    Thrown(Thrown),
    Misuse(String),
}

impl From<Thrown> for Fault {
    fn from(thrown: Thrown) -> Self {
        Fault::Thrown(thrown)
    }
}

impl Fault {
    #[cold]
    pub fn into_error(self, thread: &mut Thread) -> Error {
        match self {
            Fault::Thrown(thrown) => {
                let exception = thread.catch(thrown);
                Error::of_exception(thread, exception)
            }
            Fault::Misuse(text) => Error::Misuse(text),
        }
    }
}

impl Error {
    pub(super) fn of_exception(thread: &mut Thread, exception: Handle) -> Error {
        let message = GET_MESSAGE.get(thread).and_then(|method| thread.call_virtual(method, &[exception.into()]));
        let message = message.map_err(|thrown| thread.catch(thrown)).ok().and_then(|message| message.handle());
        Error::Exception(Box::new(Exception {
            class: exception.class(thread).to_string(),
            message: message.map(|message| strings::to_string(message.get(thread))),
            stack_trace: backtrace::describe(exception.get(thread)),
            object: Object::new(thread, exception),
        }))
    }

    pub(super) fn throw(self, thread: &mut Thread) -> Thrown {
        match self {
            Error::Exception(exception) => {
                let object = exception.object.handle(thread);
                match object.class(thread).superclasses().any(|class| rjvm_runtime::jdk::THROWABLE.is(class)) {
                    true => thread.throw_object(object.get(thread)),
                    false => thread.throw(&errors::RUNTIME_EXCEPTION, Error::Exception(exception)),
                }
            }
            other => thread.throw(&errors::RUNTIME_EXCEPTION, other),
        }
    }
}
