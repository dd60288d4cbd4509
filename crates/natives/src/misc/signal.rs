//! `Signal`: hands signals to the library's handlers, and prints the threads' stacks on `SIGQUIT`.

use std::sync::Once;

use libc::{SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};
use rjvm_runtime::{Handle, JResult, KnownMethod, Thread, Value, errors, settings, strings};

use crate::config::config;
use crate::os::{self, signals};
use crate::table::natives;
use crate::thread_dump::thread_dump;
use crate::threads;

static DISPATCH: KnownMethod = KnownMethod::new("jdk/internal/misc/Signal", "dispatch", "(I)V");
static EXIT: KnownMethod = KnownMethod::new("java/lang/Shutdown", "exit", "(I)V");

const SHUTDOWN_SIGNALS: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];

/// The library's number for "call `Signal.dispatch`". Its 0 and 1 are the system's default and ignore.
const JAVA_HANDLER: i64 = 2;
const REFUSED: i64 = -1;

natives! {
    "jdk/internal/misc/Signal" {
        "findSignal0" => |t: &mut Thread, name: Handle| signals::number_of(&strings::to_string(name.get(t))).unwrap_or(-1),
        "handle0" => |_: &mut Thread, signal: i32, handler: i64| handle(signal, handler).unwrap_or(REFUSED),
        "raise0" => raise,
    }
}

fn is_for_shutdown(signal: i32) -> bool {
    SHUTDOWN_SIGNALS.contains(&signal)
}

fn handle(signal: i32, handler: i64) -> Option<i64> {
    let is_reserved = [SIGFPE, SIGILL, SIGSEGV, SIGBUS, SIGQUIT].contains(&signal);
    if is_reserved || !config().owns_process || is_for_shutdown(signal) && config().reduces_signal_usage {
        return None;
    }
    // SAFETY: nothing is set. A process that was started with the signal ignored, as by `nohup`, keeps it so.
    if is_for_shutdown(signal) && unsafe { signals::swap_handler(signal, None) }? == signals::IGNORE {
        return Some(signals::IGNORE as i64);
    }
    let address = if handler == JAVA_HANDLER { start_dispatcher() } else { handler as usize };
    // SAFETY: the library passes only its three numbers, or a handler that this function gave it.
    let old = unsafe { signals::swap_handler(signal, Some(address)) }?;
    Some(if old == signals::queueing_handler() { JAVA_HANDLER } else { old as i64 })
}

fn raise(thread: &mut Thread, signal: i32) -> JResult<()> {
    if is_for_shutdown(signal) && config().reduces_signal_usage {
        return Err(thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "-Xrs leaves this signal to the system"));
    }
    signals::raise(signal);
    Ok(())
}

/// For the built-in runtime, which has no `Signal`: the shutdown signals run the hooks and end the program.
pub(crate) fn handle_shutdown_signals() {
    SHUTDOWN_SIGNALS.into_iter().for_each(|signal| _ = handle(signal, JAVA_HANDLER));
}

fn deliver(thread: &mut Thread, signal: i32) -> JResult<Value> {
    match settings().is_builtin_runtime {
        true => EXIT.call(thread, &[(128 + signal).into()]),
        false => DISPATCH.call(thread, &[signal.into()]),
    }
}

/// Gives the handler that wakes the dispatcher.
fn start_dispatcher() -> usize {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let stack_size = threads::native_stack_size(0);
        if let Err(error) = std::thread::Builder::new().stack_size(stack_size).spawn(move || dispatch(stack_size)) {
            log::warn!("cannot start the signal dispatcher: {error}");
        } else if !config().reduces_signal_usage {
            // SAFETY: it is a signal handler.
            unsafe { signals::swap_handler(SIGQUIT, Some(signals::queueing_handler())) };
        }
    });
    signals::queueing_handler()
}

/// Becomes a Java thread only at the first signal, which most programs never get.
fn dispatch(stack_size: usize) {
    let mut signal = signals::next();
    let Ok(mut thread) = Thread::attach(settings().stack_size, stack_size - os::THREAD_OVERHEAD) else { return };
    let mut is_adopted = false;
    loop {
        thread.scoped(|thread| {
            let group = threads::system_group(thread);
            is_adopted = is_adopted || threads::adopt_current(thread, group, Some(b"Signal Dispatcher"), true).is_ok();
            if signal == SIGQUIT {
                let dump = thread_dump(thread);
                _ = thread.blocking(|| os::write_all(libc::STDOUT_FILENO, dump.as_bytes()));
            } else if !is_adopted || deliver(thread, signal).is_err() {
                os::report(format_args!("rjvm: the handler of signal {signal} could not be started\n"));
            }
            thread.take_exception();
        });
        signal = thread.blocking(signals::next);
    }
}
