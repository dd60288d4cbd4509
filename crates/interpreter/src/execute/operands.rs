//! The kinds of operand. An instruction's row in the table lists its operands by these types, which say both how its
//! handler reads them and what the assembler may do with them.

use std::marker::PhantomData;

use rjvm_runtime::{Class, Metadata, Method, Obj, RootCell, Thread};

use super::machine::{At, Machine};
use super::unit::MAX_COPIES;

/// A reference, good until the handler ends.
pub type Ref = Option<Obj<'static>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accumulator {
    None,
    Integer,
    Float,
}

/// What a slot or an immediate can hold.
pub trait Word: Copy {
    const ACCUMULATOR: Accumulator = Accumulator::Integer;
    fn from_bits(bits: u64) -> Self;
    fn to_bits(self) -> u64;
}

macro_rules! words {
    ($($type:ty $(, $accumulator:ident)?: |$bits:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Word for $type {
            $(const ACCUMULATOR: Accumulator = Accumulator::$accumulator;)?
            #[inline(always)]
            fn from_bits($bits: u64) -> Self {
                $from
            }
            #[inline(always)]
            fn to_bits(self) -> u64 {
                let $value = self;
                $to
            }
        }
    )*};
}

words! {
    i32: |bits| bits as i32, |value| u64::from(value as u32);
    u32: |bits| bits as u32, |value| u64::from(value);
    i64: |bits| bits as i64, |value| value as u64;
    u64: |bits| bits, |value| value;
    f32: |bits| f32::from_bits(bits as u32), |value| u64::from(value.to_bits());
    f64, Float: |bits| f64::from_bits(bits), |value| value.to_bits();
    // SAFETY: the translator gives this type only to slots that hold references.
    Ref: |bits| unsafe { Obj::from_bits(bits as u32) }, |value| u64::from(Obj::bits_of(value));
    // SAFETY: linking stored the id of a class that the code's loader keeps alive.
    &'static Class: |bits| unsafe { Class::from_id(bits as u32) }, |value| u64::from(value.id());
    // SAFETY: likewise for a method.
    &'static Method: |bits| unsafe { Method::from_id(bits as u32) }, |value| u64::from(value.id());
    // SAFETY: likewise for a cell.
    &'static RootCell: |bits| unsafe { RootCell::at(bits as u32) }, |value| u64::from(value.address());
}

/// Each instruction has a handler for each mode. Mode 0 reads every operand from its slot; modes 1, 2 and 3 read
/// `b`, `c` or `a` from an accumulator. A call's mode is the number of arguments that it copies, plus
/// `RECEIVER_MODES` if the accumulator has its receiver.
pub const MODES: usize = 2 * RECEIVER_MODES as usize;
/// The mode in which `b` and `c` are the last two doubles computed.
pub const BOTH_FLOATS: u8 = 4;
pub const RECEIVER_MODES: u8 = MAX_COPIES as u8 + 1;

pub trait Operand {
    type Value;
    /// The mode in which this operand comes from an accumulator, and from which.
    const CACHED: (u8, Accumulator) = (0, Accumulator::None);
    const IS_CALL: bool = false;
    fn read<const MODE: u8>(machine: Machine) -> Self::Value;
}

macro_rules! slot_operands {
    ($($name:ident $mode:literal |$unit:ident| $slot:expr;)*) => {$(
        pub struct $name<T>(PhantomData<T>);

        impl<T: Word> Operand for $name<T> {
            type Value = T;
            const CACHED: (u8, Accumulator) = ($mode, T::ACCUMULATOR);

            #[inline(always)]
            fn read<const MODE: u8>(machine: Machine) -> T {
                let $unit = machine.ip;
                T::from_bits(match T::ACCUMULATOR {
                    Accumulator::Float if MODE == BOTH_FLOATS && $mode == 1 => machine.older_float.to_bits(),
                    Accumulator::Float if MODE == BOTH_FLOATS && $mode == 2 => machine.float_acc.to_bits(),
                    _ if MODE != $mode => machine.at().get($slot),
                    Accumulator::Float => machine.float_acc.to_bits(),
                    _ => machine.acc,
                })
            }
        }
    )*};
}

slot_operands! {
    B 1 |unit| unit.b;
    C 2 |unit| unit.c();
    A 3 |unit| unit.a;
}

macro_rules! constant_operands {
    ($($name:ident $part:ident;)*) => {$(
        pub struct $name<T>(PhantomData<T>);

        impl<T: Word> Operand for $name<T> {
            type Value = T;

            #[inline(always)]
            fn read<const MODE: u8>(machine: Machine) -> T {
                T::from_bits(machine.ip.$part().into())
            }
        }
    )*};
}

constant_operands! {
    W w;
    E e;
    Immediate immediate;
}

/// The current thread.
pub struct Current;

impl Operand for Current {
    type Value = &'static Thread;

    #[inline(always)]
    fn read<const MODE: u8>(machine: Machine) -> Self::Value {
        machine.thread()
    }
}

/// The frame and the instruction themselves.
pub struct Here;

impl Operand for Here {
    type Value = At;

    #[inline(always)]
    fn read<const MODE: u8>(machine: Machine) -> At {
        machine.at()
    }
}

/// The mirror in cell `w`, which holds a class's static fields.
pub struct Statics;

impl Operand for Statics {
    type Value = Obj<'static>;

    #[inline(always)]
    fn read<const MODE: u8>(machine: Machine) -> Self::Value {
        // SAFETY: a class is linked, and so has its mirror, before a static field's instruction is.
        unsafe { machine.thread().load(W::<&RootCell>::read::<0>(machine).slot()).unwrap_unchecked() }
    }
}
