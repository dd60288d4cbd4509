//! The fast paths of calls. A Java call pushes a frame and jumps; it never recurses in Rust.

use std::sync::atomic::Ordering::Relaxed;

use rjvm_runtime::code::Code;
use rjvm_runtime::frame::Header;
use rjvm_runtime::jdk::invoke;
use rjvm_runtime::{Arguments, Class, Intrinsic, Metadata, Method, Obj, Thread};

use super::machine::{self, At, Dispatch, Exit, Machine, Then};
use super::operands::{Accumulator, Operand, RECEIVER_MODES, Ref, Word};
use super::outcomes::{Detour, Outcome, Slowly, with_result};
use super::unit::MAX_COPIES;
use crate::slow::{self, faults};

/// A call whose arguments are in place. Reading this operand puts them there.
#[derive(Clone, Copy)]
pub struct Call {
    pub at: At,
    first: u64,
}

impl Operand for Call {
    type Value = Call;
    const IS_CALL: bool = true;

    #[inline(always)]
    fn read<const MODE: u8>(machine: Machine) -> Call {
        Call::copying(machine.at(), MODE.into())
    }
}

/// A call that has modes for finding its receiver in the accumulator, since so much waits for that.
pub struct SelectingCall;

impl Operand for SelectingCall {
    type Value = Call;
    const CACHED: (u8, Accumulator) = (RECEIVER_MODES, Accumulator::Integer);
    const IS_CALL: bool = true;

    #[inline(always)]
    fn read<const MODE: u8>(machine: Machine) -> Call {
        let call = Call::copying(machine.at(), (MODE % RECEIVER_MODES).into());
        if MODE >= RECEIVER_MODES { Call { first: machine.acc, ..call } } else { call }
    }
}

impl Call {
    #[inline(always)]
    pub fn copying(at: At, count: usize) -> Call {
        let (base, sources) = (usize::from(at.ip.b), &at.ip.tail().sources);
        let mut first = if count == 0 { at.get(at.ip.b) } else { 0 };
        let arguments = At { fp: at.fp.wrapping_byte_add(8 * base), ..at };
        for (index, &source) in sources.iter().enumerate().take(count.min(MAX_COPIES)) {
            let bits = at.get(source);
            arguments.set(index as u16, bits);
            if index == 0 {
                first = bits;
            }
        }
        Call { at, first }
    }

    #[inline(always)]
    pub fn receiver(self) -> Slowly<Obj<'static>> {
        Ref::from_bits(self.first).ok_or(Detour(faults::null_pointer))
    }

    #[inline(always)]
    pub fn arguments(self) -> Arguments {
        self.at.arguments(self.at.ip.b)
    }

    /// The slot above the arguments.
    #[inline(always)]
    fn end(self) -> u16 {
        rjvm_runtime::frame::HEADER_SLOT + (self.at.ip.tail().distance / 8) as u16
    }

    #[inline(always)]
    pub fn to(self, target: u32) -> Enter {
        Enter { target: target as usize, distance: self.at.ip.tail().distance as usize, first: self.first }
    }

    #[inline(always)]
    pub fn linked(self) -> Enter {
        self.to(self.at.ip.e())
    }

    /// Through the receiver's dispatch table.
    #[inline(always)]
    pub fn selected(self) -> Slowly<Enter> {
        let found = Class::of(self.receiver()?).state.dispatch.find(self.at.ip.tail().method.load(Relaxed));
        found.map(|target| self.to(target)).ok_or(Detour(slow::calls::fill_dispatch_table))
    }

    /// Through the site's cache of one receiver class, or else the dispatch table.
    #[inline(always)]
    pub fn cached(self, on_miss: impl FnOnce() -> Slowly<()>) -> Slowly<Enter> {
        let cache = self.at.ip.immediate();
        if Class::of(self.receiver()?).id() == cache as u32 {
            return Ok(self.to((cache >> 32) as u32));
        }
        on_miss().and_then(|()| self.selected())
    }

    #[inline(always)]
    pub fn with_appendix(self, appendix: Ref) -> Enter {
        self.at.set(self.end(), appendix.to_bits());
        Enter { distance: self.linked().distance + 8, first: self.at.get(self.at.ip.b), ..self.linked() }
    }

    /// The method that the last argument, a `MemberName`, stands for.
    #[inline(always)]
    pub fn trailing_member(self) -> Slowly<&'static Method> {
        Ref::from_bits(self.at.get(self.end() - 1)).map(method_of_member).ok_or(Detour(faults::null_pointer))
    }

    /// `MethodHandle.invokeBasic`.
    #[inline(always)]
    pub fn through_form(self) -> Slowly<Enter> {
        entry_of_handle(self.receiver()?).map(|target| self.to(target)).ok_or(Detour(slow::calls::translate_form))
    }

    /// `MethodHandle.linkToStatic` and its kin.
    #[inline(always)]
    pub fn through_member(self, selects: bool) -> Slowly<Enter> {
        let method = self.trailing_member()?;
        if !method.is_static() {
            self.receiver()?;
        }
        let target = match selects {
            true => {
                Class::of(self.receiver()?).state.dispatch.find(method.id()).ok_or(Detour(slow::calls::select_member))
            }
            false => entry_of(method).ok_or(Detour(slow::calls::translate_member)),
        };
        target.map(|target| Enter { distance: self.linked().distance - 8, ..self.to(target) })
    }

    #[inline(always)]
    pub fn intrinsic(self, thread: &Thread) -> Shortcut {
        match intrinsic_at(self.at.ip.w())(thread, self.arguments()) {
            Some(bits) => Shortcut::Done(bits),
            None => Shortcut::Enter(Call::copying(self.at, 0).linked()),
        }
    }
}

#[inline(always)]
pub fn intrinsic_at(offset: u32) -> Intrinsic {
    // SAFETY: the translator took the offset of an intrinsic of this executable.
    unsafe { std::mem::transmute(machine::function_at(offset)) }
}

#[inline(never)]
pub fn method_of_member(member_name: Obj) -> &'static Method {
    // SAFETY: the library passes only resolved members, and a member keeps its class alive.
    unsafe { Method::from_id(invoke::VM_TARGET.get(member_name)) }
}

/// The method that runs a method handle's `LambdaForm`.
#[inline(always)]
pub fn method_of_handle(handle: Obj) -> Option<&'static Method> {
    invoke::VM_ENTRY.get(invoke::FORM.get(handle)?).map(method_of_member)
}

#[inline(never)]
fn entry_of_handle(handle: Obj) -> Option<u32> {
    entry_of(method_of_handle(handle)?)
}

#[inline(never)]
fn entry_of(method: &Method) -> Option<u32> {
    method.code().get().map(Code::start)
}

/// Pushes a frame `distance` bytes up, and goes to `target`.
pub struct Enter {
    target: usize,
    distance: usize,
    /// The first argument, which the callee finds in the accumulator.
    first: u64,
}

impl Outcome for Enter {
    const WRITES: Accumulator = Accumulator::Integer;
    const CLOBBERS: bool = true;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        let Enter { target, distance, first } = self;
        let callee = Machine { fp: machine.fp.wrapping_byte_add(distance), acc: first, ..machine };
        if machine.must_poll(callee.fp) {
            return machine.slow(slow::calls::poll_or_overflow);
        }
        let code = (target - size_of::<Code>()) as u32;
        callee.at().set_header(Header { caller_ip: machine.ip.address(), caller_distance: distance as u32, code });
        Dispatch::run(callee.moved_to(target as u32))
    }
}

/// A call that may need no frame.
pub enum Shortcut {
    Done(u64),
    Enter(Enter),
}

impl Outcome for Shortcut {
    const WRITES: Accumulator = Accumulator::Integer;
    const CLOBBERS: bool = true;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        // Saying so spares the handler saving it around the intrinsic.
        let machine = Machine { acc: 0, float_acc: 0.0, older_float: 0.0, ..machine };
        match self {
            Self::Done(bits) => Dispatch::run(with_result(machine, bits).advanced(2)),
            Self::Enter(enter) => enter.finish::<T>(machine),
        }
    }
}
