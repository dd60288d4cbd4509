//! Calls from Rust into Java.
//!
//! ```text
//! | frames so far | entry header | result | arguments | callee's header | ...
//! ```

use std::sync::LazyLock;

use rjvm_runtime::code::{Code, UNIT};
use rjvm_runtime::frame::{FIRST_LOCAL_SLOT, HEADER_SLOT, Header, Position};
use rjvm_runtime::{JResult, Loader, Metadata, Method, Thread, ThreadState, Value};

use crate::execute::instructions::Op;
use crate::execute::machine::{At, Machine};
use crate::execute::unit::RawUnit;
use crate::slow;
use crate::translate::{code_of, keep_units};

const RESULT_SLOT: u16 = FIRST_LOCAL_SLOT;

/// What the callee returns to: a call's two units, and then the instruction that ends the run.
static STUB: LazyLock<u32> = LazyLock::new(|| {
    let stop: RawUnit = [Op::ReturnToRust.handler(0), 0, 0, 0];
    keep_units(&Loader::boot().arena, &[[0, RESULT_SLOT.into(), 0, 0], [0; 4], stop])
});

/// The instruction at which an exception leaves the interpreter.
pub(crate) fn exit_address() -> u32 {
    *STUB + 2 * UNIT as u32
}

/// See `Services::call`.
pub fn call(thread: &mut Thread, method: &'static Method, arguments: &[Value]) -> JResult<Value> {
    let code = code_of(thread, method)?;
    run(thread, code, arguments)
}

/// See `Services::call_virtual`.
pub fn call_virtual(thread: &mut Thread, method: &'static Method, arguments: &[Value]) -> JResult<Value> {
    let receiver = thread.non_null(arguments.first().and_then(|receiver| receiver.handle()))?;
    let code = slow::calls::select(thread, receiver.class(thread), method)?;
    run(thread, code, arguments)
}

fn run(thread: &mut Thread, code: &'static Code, arguments: &[Value]) -> JResult<Value> {
    let method = code.tables.method;
    assert!(arguments.len() == method.argument_count(), "{method} was given {} arguments", arguments.len());
    thread.check_native_stack()?;
    let outer = thread.top.get();
    let outer_slots = outer.read().map(|(code, _)| code.map_or(RESULT_SLOT + 1, |code| code.tables.frame_slots));
    let distance = outer_slots.map_or(0, |slots| 8 * u32::from(slots - HEADER_SLOT));
    let base = if distance == 0 { thread.stack_base() as *mut Header } else { outer.frame };
    let frame = base.wrapping_byte_add(distance as usize);
    if frame as usize > thread.stack_limit() {
        return Err(thread.throw_stack_overflow());
    }

    let callee_distance = 8 * (u32::from(RESULT_SLOT + 1 - HEADER_SLOT) + arguments.len() as u32);
    let callee_frame = frame.wrapping_byte_add(callee_distance as usize);
    // SAFETY: both frames lie in this thread's stack, above all that is in use. The state outlives the run.
    let (entry, callee, state) = unsafe {
        let callee = At::from_position(Position { frame: callee_frame, ip: code.start() });
        (At::from_position(Position { frame, ip: *STUB }), callee, &*(&**thread as *const ThreadState))
    };
    entry.set_header(Header { caller_ip: outer.ip, caller_distance: distance, code: 0 });
    for (slot, argument) in (RESULT_SLOT + 1..).zip(arguments) {
        entry.set(slot, argument.to_bits(thread));
    }
    callee.set_header(Header { caller_ip: entry.ip.address(), caller_distance: callee_distance, code: code.id() });
    let result = method.result;
    Machine { ip: callee.ip, fp: callee.fp, state, acc: callee.first_argument(), float_acc: 0.0, older_float: 0.0 }
        .run();

    thread.top.set(outer);
    thread.check_exception()?;
    // SAFETY: the callee has just returned a value of that type.
    Ok(unsafe { Value::from_bits(thread, result, entry.get(RESULT_SLOT)) })
}
