//! The kinds of result. An instruction's row in the table gives one of these types, which says both how its handler
//! goes on and what the assembler must know of that.

use rjvm_runtime::code::UNIT;

use super::machine::{At, Dispatch, Exit, Machine, SlowPath, Then};
use super::operands::{Accumulator, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// To the next instruction, or to the target in `e`.
    Branch,
    /// Never to the next instruction.
    Away,
}

pub trait Outcome {
    /// The accumulator that repeats the result, if there is one in slot `a`.
    const WRITES: Accumulator = Accumulator::None;
    const FLOW: Flow = Flow::Next;
    /// Whether the accumulators are lost on some way to the next instruction.
    const CLOBBERS: bool = false;
    fn finish<T: Then>(self, machine: Machine) -> Exit;
}

impl Outcome for () {
    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        T::run(machine.advanced(1))
    }
}

#[inline(always)]
pub fn with_result<V: Word>(machine: Machine, value: V) -> Machine {
    let bits = value.to_bits();
    machine.at().set(machine.ip.a, bits);
    match V::ACCUMULATOR {
        Accumulator::Float => Machine { float_acc: f64::from_bits(bits), older_float: machine.float_acc, ..machine },
        _ => Machine { acc: bits, ..machine },
    }
}

impl<V: Word> Outcome for V {
    const WRITES: Accumulator = V::ACCUMULATOR;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        T::run(with_result(machine, self).advanced(1))
    }
}

/// A slow path that only throws.
pub struct Fault(pub SlowPath);
pub type Checked<V> = Result<V, Fault>;

impl<V: Outcome> Outcome for Checked<V> {
    const WRITES: Accumulator = V::WRITES;
    const FLOW: Flow = V::FLOW;
    const CLOBBERS: bool = V::CLOBBERS;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        match self {
            Ok(value) => value.finish::<T>(machine),
            Err(Fault(path)) => machine.slow(path),
        }
    }
}

/// A slow path that may also finish the instruction's work.
pub struct Detour(pub SlowPath);
pub type Slowly<V> = Result<V, Detour>;

impl From<Fault> for Detour {
    #[inline(always)]
    fn from(Fault(path): Fault) -> Self {
        Self(path)
    }
}

impl<V: Outcome> Outcome for Slowly<V> {
    const WRITES: Accumulator = V::WRITES;
    const FLOW: Flow = V::FLOW;
    const CLOBBERS: bool = true;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        self.map_err(|Detour(path)| Fault(path)).finish::<T>(machine)
    }
}

/// Whether to branch.
impl Outcome for bool {
    const FLOW: Flow = Flow::Branch;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        if self { machine.jump(machine.ip.e() as i32) } else { T::run(machine.advanced(1)) }
    }
}

/// A shortcut, which gives up by branching forward to the general code.
pub struct Attempt<V>(pub Option<V>);

impl<V: Outcome> Outcome for Attempt<V> {
    const WRITES: Accumulator = V::WRITES;
    const FLOW: Flow = Flow::Branch;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        match self.0 {
            Some(value) => value.finish::<T>(machine),
            None => {
                std::hint::cold_path();
                Dispatch::run(machine.moved_by(machine.ip.e() as isize))
            }
        }
    }
}

/// Declares an outcome that never reaches the next instruction.
macro_rules! departures {
    ($($(#[$doc:meta])* $name:ident $(($field:ty))? |$this:pat_param, $machine:ident| $finish:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name $((pub $field))?;

        impl Outcome for $name {
            const FLOW: Flow = Flow::Away;

            #[inline(always)]
            fn finish<T: Then>(self, $machine: Machine) -> Exit {
                let $this = self;
                $finish
            }
        }
    )*};
}

departures! {
    /// By so many bytes.
    Goto(i32) |Goto(bytes), machine| machine.jump(bytes);
    /// Back from a shortcut's general code, with the accumulators that the shortcut would have left.
    Rejoined((u64, f64)) |Rejoined((acc, float_acc)), machine| {
        Dispatch::run(Machine { acc, float_acc, ..machine }.moved_by(machine.ip.e() as i32 as isize))
    };
    Leave |Leave, machine| Dispatch::run(caller_of(machine).advanced(2));
    LeaveWith(u64) |LeaveWith(bits), machine| Dispatch::run(with_result(caller_of(machine), bits).advanced(2));
    Escape(SlowPath) |Escape(path), machine| machine.slow(path);
    Stop |Stop, machine| machine.stop();
}

#[inline(always)]
fn caller_of(machine: Machine) -> Machine {
    let header = machine.at().header();
    Machine { fp: machine.fp.wrapping_byte_sub(header.caller_distance as usize), ..machine }.moved_to(header.caller_ip)
}

/// Returns these bits, if there are any.
pub struct MayLeave(pub Option<u64>);

impl Outcome for MayLeave {
    const CLOBBERS: bool = true;

    #[inline(always)]
    fn finish<T: Then>(self, machine: Machine) -> Exit {
        match self.0 {
            Some(bits) => LeaveWith(bits).finish::<T>(machine),
            None => T::run(machine.advanced(1)),
        }
    }
}

/// The target of a switch whose table holds the default first. Targets are in bytes from the switch.
#[inline(always)]
pub fn table_switch(at: At, key: i32) -> Goto {
    let (index, count) = (key.wrapping_sub(at.ip.w() as i32) as u32 as usize, at.ip.e() as usize);
    Goto(at.ip.table(count + 1)[if index < count { index + 1 } else { 0 }])
}

/// Likewise, where the default is followed by the keys, ascending, and then by their targets.
#[inline(always)]
pub fn lookup_switch(at: At, key: i32) -> Goto {
    let count = at.ip.e() as usize;
    let table = at.ip.table(2 * count + 1);
    // SAFETY: the table has `count` keys and as many targets.
    unsafe {
        let found = table.get_unchecked(1..=count).binary_search(&key);
        Goto(*table.get_unchecked(found.map_or(0, |index| 1 + count + index)))
    }
}

const _: () = assert!(size_of::<super::unit::Unit>() == UNIT && size_of::<super::unit::CallTail>() == UNIT);
