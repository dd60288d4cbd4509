//! Finding an exception's handler (JVMS 2.10).

use rjvm_classfile::CpIndex;
use rjvm_linker::resolve;
use rjvm_runtime::code::{Code, Handler, UNIT};
use rjvm_runtime::frame::{HEADER_SLOT, Position};
use rjvm_runtime::{Handle, Thread, Thrown, exit};

use super::objects;
use crate::entry::exit_address;
use crate::execute::machine::At;

/// Pops frames until one handles the pending exception, or one marks a call from Rust. Gives the place to go on from.
pub fn find_handler(thread: &mut Thread, thrown: Thrown) -> Position {
    thread.scoped(|thread| {
        let mut exception = thread.catch(thrown);
        // A loop can be made of throwing and catching alone.
        thread.poll();
        loop {
            let position = thread.top.get();
            let Some((Some(code), caller)) = position.read() else {
                let _ = thread.throw_object(exception.get(thread));
                return Position { ip: exit_address(), ..position };
            };
            // SAFETY: it is this thread's innermost frame.
            let at = unsafe { At::from_position(position) };
            if let Some(handler) = handler_in(thread, code, position.ip, &mut exception) {
                at.set(handler.slot, exception.get(thread).bits().into());
                return Position { ip: code.start() + handler.unit * UNIT as u32, ..position };
            }
            if objects::leave_monitors(thread, at) > 0 && !exit::is_thread_abandoned() {
                let unbalanced = objects::throw_unbalanced(thread);
                exception = thread.catch(unbalanced);
            }
            // These slots are back in the caller's reference map, and the callee may have put anything in them.
            let first_argument = HEADER_SLOT - code.tables.method.argument_count() as u16;
            (first_argument..=HEADER_SLOT).for_each(|slot| at.set(slot, 0));
            thread.top.set(caller);
        }
    })
}

/// If a handler's class cannot be resolved, that error takes the exception's place.
fn handler_in(thread: &mut Thread, code: &'static Code, ip: u32, exception: &mut Handle) -> Option<&'static Handler> {
    let tables = code.tables;
    if tables.handlers.is_empty() || exit::is_thread_abandoned() {
        return None;
    }
    let position = tables.outer_position(code.site_at(ip));
    tables.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&position)).find(|handler| {
        handler.catch_type == 0
            || match resolve::class(thread, tables.method.class(), CpIndex(handler.catch_type)) {
                Ok(class) => exception.class(thread).is_subtype_of(class),
                Err(thrown) => {
                    *exception = thread.catch(thrown);
                    false
                }
            }
    })
}
