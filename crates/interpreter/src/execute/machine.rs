//! Dispatch. Each handler ends by calling the next with the machine's registers as arguments. Optimized builds turn
//! that call into a jump; other builds return to a loop that makes it.
//!
//! Nothing here checks an operand. That is sound because code is made only by the translator, and only from verified
//! bytecode: slots lie in the frame, hold the types that their readers expect, and jumps land on instructions.

use std::ptr::NonNull;

use rjvm_runtime::code::{Code, UNIT};
use rjvm_runtime::frame::{HEADER_SLOT, Header, Position};
use rjvm_runtime::{Arguments, Frame, Handle, JResult, Metadata, Obj, Thread, ThreadState};

use super::unit::Unit;
use crate::slow::unwind;

/// The interpreter's registers. The accumulators only repeat the slot last written, which spares the next
/// instruction a load; they are dead after anything that can collect.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Machine {
    pub ip: &'static Unit,
    pub fp: *mut Header,
    pub state: &'static ThreadState,
    pub acc: u64,
    pub float_acc: f64,
    /// What `float_acc` held before. A double takes far longer than an integer to come back from its slot.
    pub older_float: f64,
}

pub type Handler = extern "C" fn(&'static Unit, *mut Header, &'static ThreadState, u64, f64, f64) -> Exit;

#[cfg(tail_calls)]
pub type Exit = ();

/// The handler to run next, if any.
#[cfg(not(tail_calls))]
#[repr(C)]
pub struct Exit(Option<Handler>, Machine);

/// What runs after an instruction: the dispatch, or the next part of a fused sequence.
pub trait Then {
    fn run(machine: Machine) -> Exit;
}

pub struct Dispatch;

impl Then for Dispatch {
    #[inline(always)]
    fn run(machine: Machine) -> Exit {
        #[cfg(feature = "count-sequences")]
        super::census::record(machine.ip);
        machine.continue_with(handler_at(machine.ip.handler()))
    }
}

/// The handler that does `T`.
pub extern "C" fn handler<T: Then>(
    ip: &'static Unit,
    fp: *mut Header,
    state: &'static ThreadState,
    acc: u64,
    float_acc: f64,
    older_float: f64,
) -> Exit {
    T::run(Machine { ip, fp, state, acc, float_acc, older_float })
}

/// The start of the executable or library that holds the handlers.
#[inline(always)]
fn origin() -> *const () {
    let origin;
    // SAFETY: it only takes the address of a symbol that every ELF linker defines. As an `extern` static, the address
    // would be loaded from memory at each dispatch.
    unsafe {
        std::arch::asm!("lea {}, [rip + __ehdr_start]", out(reg) origin, options(pure, nomem, nostack, preserves_flags))
    };
    origin
}

pub fn offset_of(function: *const ()) -> u32 {
    (function as usize).wrapping_sub(origin() as usize) as u32
}

#[inline(always)]
pub fn function_at(offset: u32) -> *const () {
    origin().wrapping_byte_add(offset as usize)
}

#[inline(always)]
fn handler_at(offset: u32) -> Handler {
    // SAFETY: an instruction's offset was taken of a handler of this executable.
    unsafe { std::mem::transmute(function_at(offset)) }
}

impl Machine {
    /// Runs until the frame that marks a call from Rust is reached.
    pub fn run(self) {
        #[cfg(tail_calls)]
        Dispatch::run(self);
        #[cfg(not(tail_calls))]
        {
            let mut next = Dispatch::run(self);
            while let Exit(Some(handler), Machine { ip, fp, state, acc, float_acc, older_float }) = next {
                next = handler(ip, fp, state, acc, float_acc, older_float);
            }
        }
    }

    #[inline(always)]
    pub fn continue_with(self, handler: Handler) -> Exit {
        #[cfg(tail_calls)]
        return handler(self.ip, self.fp, self.state, self.acc, self.float_acc, self.older_float);
        #[cfg(not(tail_calls))]
        Exit(Some(handler), self)
    }

    #[inline(always)]
    pub fn stop(self) -> Exit {
        #[cfg(not(tail_calls))]
        Exit(None, self)
    }

    #[inline(always)]
    pub fn at(self) -> At {
        At { ip: self.ip, fp: self.fp }
    }

    #[inline(always)]
    pub fn thread(self) -> &'static Thread {
        // SAFETY: the machine runs on its own thread, and only slow paths collect, which end the handler.
        unsafe { self.state.as_thread() }
    }

    #[inline(always)]
    pub fn moved_by(self, bytes: isize) -> Self {
        // SAFETY: see the module's comment.
        Self { ip: unsafe { &*(self.ip as *const Unit).byte_offset(bytes) }, ..self }
    }

    #[inline(always)]
    pub fn moved_to(self, address: u32) -> Self {
        // SAFETY: see the module's comment.
        Self { ip: unsafe { Unit::at(address) }, ..self }
    }

    #[inline(always)]
    pub fn advanced(self, units: usize) -> Self {
        self.moved_by((units * UNIT) as isize)
    }

    /// Whether a frame at `fp` would overflow the stack, or another thread wants this one to stop.
    #[inline(always)]
    pub fn must_poll(self, fp: *mut Header) -> bool {
        fp as usize > self.state.poll_limit.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Takes a branch, and polls so that no loop delays a collection.
    #[inline(always)]
    pub fn jump(self, bytes: i32) -> Exit {
        if self.must_poll(self.fp) {
            return polling_jump(self.ip, self.fp, self.state, self.acc, bytes, self.float_acc, self.older_float);
        }
        Dispatch::run(self.moved_by(bytes as isize))
    }

    #[inline(always)]
    pub fn slow(self, path: SlowPath) -> Exit {
        slow_handler(self.ip, self.fp, self.state, path)
    }
}

#[cold]
#[inline(never)]
extern "C" fn polling_jump(
    ip: &'static Unit,
    fp: *mut Header,
    state: &'static ThreadState,
    acc: u64,
    bytes: i32,
    float_acc: f64,
    older_float: f64,
) -> Exit {
    // Only backward branches have reference maps.
    if bytes <= 0 {
        poll(At { ip, fp }, state);
    }
    Dispatch::run(Machine { ip, fp, state, acc, float_acc, older_float }.moved_by(bytes as isize))
}

#[inline(never)]
fn poll(at: At, state: &'static ThreadState) {
    state.top.set(at.position());
    // SAFETY: no handler holds a reference across this.
    unsafe { Thread::from_state(NonNull::from(state)) }.poll();
}

/// A frame stopped at an instruction: what a slow path works on.
#[derive(Clone, Copy)]
pub struct At {
    pub ip: &'static Unit,
    pub fp: *mut Header,
}

impl At {
    /// # Safety
    /// `position` is a frame of the current thread.
    pub unsafe fn from_position(position: Position) -> Self {
        // SAFETY: the caller's promise.
        Self { ip: unsafe { Unit::at(position.ip) }, fp: position.frame }
    }

    #[inline(always)]
    pub fn position(self) -> Position {
        Position { frame: self.fp, ip: self.ip.address() }
    }

    #[inline(always)]
    fn slot(self, slot: u16) -> NonNull<u64> {
        // SAFETY: see the module's comment.
        unsafe { NonNull::new_unchecked(self.fp.cast::<u64>().sub(HEADER_SLOT.into()).add(slot.into())) }
    }

    #[inline(always)]
    pub fn get(self, slot: u16) -> u64 {
        // SAFETY: see the module's comment.
        unsafe { self.slot(slot).read() }
    }

    #[inline(always)]
    pub fn set(self, slot: u16, bits: u64) {
        // SAFETY: see the module's comment.
        unsafe { self.slot(slot).write(bits) }
    }

    /// The slots from `first` on.
    #[inline(always)]
    pub fn arguments(self, first: u16) -> Arguments {
        // SAFETY: the instruction's reference map covers its operands.
        unsafe { Arguments::new(self.slot(first)) }
    }

    #[inline(always)]
    pub fn object(self, thread: &Thread, slot: u16) -> Option<Obj<'_>> {
        self.arguments(slot).object(thread, 0)
    }

    pub fn handle(self, slot: u16) -> Option<Handle> {
        self.arguments(slot).handle(0)
    }

    #[inline(always)]
    pub fn header(self) -> Header {
        // SAFETY: a frame starts with its header.
        unsafe { self.fp.read() }
    }

    #[inline(always)]
    pub fn set_header(self, header: Header) {
        // SAFETY: the stack has room for the largest frame beyond its limit.
        unsafe { self.fp.write(header) }
    }

    #[inline(always)]
    pub fn code(self) -> &'static Code {
        // SAFETY: only frames of Java methods run instructions that ask, and a frame keeps its class alive.
        unsafe { Code::from_id(self.header().code) }
    }

    /// What the integer accumulator holds when the frame's code starts.
    pub fn first_argument(self) -> u64 {
        self.get(HEADER_SLOT - self.code().tables.method.argument_count() as u16)
    }

    /// The method, perhaps an inlined one, and the bytecode that the instruction was made of.
    pub fn origin(self) -> Frame {
        let (tables, site) = (self.code().tables, self.code().site_at(self.ip.address()));
        let method = tables.inlined_call(site.inlined).map_or(tables.method, |call| call.method);
        Frame { method, bci: site.position as u16 }
    }
}

/// How to go on after a slow path.
pub enum Resume {
    /// With the instruction after this one, which is so many units long.
    After(usize),
    /// Likewise, having written these bits to slot `a`.
    With(u64, usize),
    /// By running this call again.
    Retry,
    /// By running this instruction with another handler, just this once.
    Using(u32),
    /// At another instruction of the same frame.
    At(u32),
}

/// The part of an instruction that may collect, block, throw or call Java code.
pub type SlowPath = fn(&mut Thread, At) -> JResult<Resume>;

#[cold]
#[inline(never)]
#[expect(improper_ctypes_definitions, reason = "only Rust calls it; the C ABI is for its fixed registers")]
extern "C" fn slow_handler(ip: &'static Unit, fp: *mut Header, state: &'static ThreadState, path: SlowPath) -> Exit {
    let (handler, acc) = run_slow_path(At { ip, fp }, state, path);
    // SAFETY: the slow path has left the place to go on from in `top`.
    let At { ip, fp } = unsafe { At::from_position(state.top.get()) };
    Machine { ip, fp, state, acc, float_acc: f64::from_bits(acc), older_float: 0.0 }.continue_with(handler_at(handler))
}

/// Apart from `slow_handler`, whose frame must be empty for its tail call.
#[inline(never)]
fn run_slow_path(at: At, state: &'static ThreadState, path: SlowPath) -> (u32, u64) {
    // SAFETY: no handler holds a reference across a slow path.
    let thread = &mut unsafe { Thread::from_state(NonNull::from(state)) };
    state.top.set(at.position());
    let after = |units: usize| Position { ip: at.ip.address() + (units * UNIT) as u32, frame: at.fp };
    let (position, acc) = match thread.scoped(|thread| path(thread, at)) {
        Ok(Resume::After(units)) => (after(units), 0),
        Ok(Resume::With(bits, units)) => {
            at.set(at.ip.a, bits);
            (after(units), bits)
        }
        Ok(Resume::Retry) => (after(0), at.get(at.ip.b)),
        Ok(Resume::Using(handler)) => return (handler, 0),
        Ok(Resume::At(ip)) => (Position { ip, frame: at.fp }, at.first_argument()),
        Err(thrown) => (unwind::find_handler(thread, thrown), 0),
    };
    state.top.set(position);
    // SAFETY: the position is in one of this thread's frames.
    (unsafe { Unit::at(position.ip) }.handler(), acc)
}
