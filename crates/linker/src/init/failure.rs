//! Why a class failed to initialize, kept as the cause of each later `NoClassDefFoundError`.

use parking_lot::Mutex;
use rjvm_runtime::jdk::throwable;
use rjvm_runtime::thread::java;
use rjvm_runtime::{Class, Handle, JResult, KnownMethod, RootCell, Thread, Thrown, backtrace, errors};
use rustc_hash::FxHashMap;

static GET_STACK_TRACE: KnownMethod =
    KnownMethod::new("java/lang/Throwable", "getStackTrace", "()[Ljava/lang/StackTraceElement;");

/// Of one loader's classes.
#[derive(Default)]
struct Failures(Mutex<FxHashMap<&'static Class, &'static RootCell>>);

#[cold]
pub(super) fn record(thread: &mut Thread, class: &'static Class, exception: Handle) {
    // Short of stack or heap, the exception itself has to do.
    let cause = summarize(thread, exception).unwrap_or_else(|thrown| {
        thread.catch(thrown);
        exception
    });
    let cell = class.owner().anchor(cause.get(thread));
    class.owner().extension::<Failures>().0.lock().insert(class, cell);
}

/// An error with the exception's text and stack trace, which unlike the exception keeps no class alive.
fn summarize(thread: &mut Thread, exception: Handle) -> JResult<Handle> {
    // Where the stack has run out, a first use of the library's classes would fail them for good too.
    if errors::STACK_OVERFLOW_ERROR.is(exception.class(thread))
        || errors::OUT_OF_MEMORY_ERROR.is(exception.class(thread))
    {
        let summary = new_summary(thread, exception)?;
        throwable::BACKTRACE.set_handle(thread, summary, throwable::BACKTRACE.handle(thread, exception));
        throwable::DEPTH.set(summary.get(thread), throwable::DEPTH.get(exception.get(thread)));
        return Ok(summary);
    }
    let summary = new_summary(thread, exception)?;
    let trace = GET_STACK_TRACE.call(thread, &[exception.into()])?;
    throwable::STACK_TRACE.set_handle(thread, summary, trace.handle());
    throwable::BACKTRACE.set(summary.get(thread), None);
    Ok(summary)
}

fn new_summary(thread: &mut Thread, exception: Handle) -> JResult<Handle> {
    let name = thread.java_thread().map(java::name_of).unwrap_or_default();
    let message = format!("Exception {} [in thread \"{name}\"]", backtrace::summary(exception.get(thread)));
    let class = errors::EXCEPTION_IN_INITIALIZER_ERROR.initialized(thread)?;
    thread.new_exception(class, Some(&message))
}

/// Step 5 of JVMS 5.5.
#[cold]
pub(super) fn throw_again(thread: &mut Thread, class: &'static Class) -> Thrown {
    let cause = class.owner().extension::<Failures>().0.lock().get(class).copied().and_then(Handle::of_cell);
    let cause = cause.expect("a failure is recorded before the class is marked");
    let error = &errors::NO_CLASS_DEF_FOUND_ERROR;
    // The error cannot be made if it is one of its own classes that failed.
    if error.get(thread).is_ok_and(|error| error.extends(class)) {
        return thread.throw_object(cause.get(thread));
    }
    thread.throw_with_cause(error, Some(&format!("Could not initialize class {class}")), cause)
}
