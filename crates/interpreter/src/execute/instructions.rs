//! The one table of the interpreter's instructions. The opcodes, the handlers and what the assembler knows of each
//! instruction are all made from it. A `K` in a name stands for a constant operand.

use rjvm_runtime::{Class, ClassTraits, Method, RootCell, Traits, monitor};

use super::access::*;
use super::calls::{Call, Enter, SelectingCall, Shortcut, intrinsic_at};
use super::machine::{self, Dispatch, Exit, Handler, Machine, Then};
use super::operands::*;
use super::outcomes::*;
use crate::slow::{self, faults, link, objects, tiers};

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// For each mode, the accumulator that it reads, if the instruction has that mode.
    pub reads: [Accumulator; MODES],
    pub writes: Accumulator,
    pub flow: Flow,
    pub clobbers: bool,
    pub is_call: bool,
}

pub trait Instruction {
    const FORM: Form;
    fn execute<const MODE: u8, T: Then>(machine: Machine) -> Exit;
}

/// Instruction `I` in one of its modes, and then `T`.
pub struct Step<I, const MODE: u8, T = Dispatch>(std::marker::PhantomData<(I, T)>);

impl<I: Instruction, const MODE: u8, T: Then> Then for Step<I, MODE, T> {
    #[inline(always)]
    fn run(machine: Machine) -> Exit {
        I::execute::<MODE, T>(machine)
    }
}

fn handler_for<I: Instruction>(mode: usize) -> Option<Handler> {
    const fn exists(form: Form, mode: u8) -> bool {
        let needs = if form.is_call { mode - mode % RECEIVER_MODES } else { mode };
        needs == 0 || !matches!(form.reads[needs as usize], Accumulator::None)
    }
    macro_rules! by_mode {
        ($($mode:literal)*) => {
            match mode {
                $($mode => const { if exists(I::FORM, $mode) { Some(machine::handler::<Step<I, $mode>> as Handler) } else { None } },)*
                _ => None,
            }
        };
    }
    by_mode!(0 1 2 3 4 5 6 7 8 9)
}

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $operand:ty),*) -> $outcome:ty $body:block)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        /// A type for each instruction, to build fused sequences of.
        pub mod types {
            $(pub struct $name;)*
        }

        $(impl Instruction for types::$name {
            const FORM: Form = {
                let mut reads = [Accumulator::None; MODES];
                $(reads[<$operand>::CACHED.0 as usize] = <$operand>::CACHED.1;)*
                reads[0] = Accumulator::None;
                if let [_, Accumulator::Float, Accumulator::Float, ..] = reads {
                    reads[BOTH_FLOATS as usize] = Accumulator::Float;
                }
                Form {
                    reads,
                    writes: <$outcome>::WRITES,
                    flow: <$outcome>::FLOW,
                    clobbers: <$outcome>::CLOBBERS,
                    is_call: false $(|| <$operand>::IS_CALL)*,
                }
            };

            #[inline(always)]
            fn execute<const MODE: u8, T: Then>(machine: Machine) -> Exit {
                #[inline(always)]
                fn body($($argument: <$operand as Operand>::Value),*) -> $outcome $body
                body($(<$operand>::read::<MODE>(machine)),*).finish::<T>(machine)
            }
        })*

        pub const OPS: &[Op] = &[$(Op::$name),*];
        static FORMS: [Form; OPS.len()] = [$(types::$name::FORM),*];
        static HANDLERS: [fn(usize) -> Option<Handler>; OPS.len()] = [$(handler_for::<types::$name>),*];
    };
}

impl Op {
    #[inline]
    pub fn form(self) -> &'static Form {
        &FORMS[self as usize]
    }

    /// The handler for one of the instruction's modes, as a unit names it.
    #[inline]
    pub fn handler(self, mode: usize) -> u32 {
        machine::offset_of(HANDLERS[self as usize](mode).expect("a mode that the instruction has") as *const ())
    }
}

instructions! {
    // Moves. A 32-bit value's high half is unspecified, so one move serves every type.
    /// A label in the translator's list; never assembled.
    Nop() -> () {}
    Move(x: B<u64>) -> u64 { x }
    Constant(k: Immediate<u64>) -> u64 { k }
    LoadCell(thread: Current, cell: E<&'static RootCell>) -> Ref { thread.load(cell.slot()) }

    IntAdd(x: B<i32>, y: C<i32>) -> i32 { x.wrapping_add(y) }
    IntSub(x: B<i32>, y: C<i32>) -> i32 { x.wrapping_sub(y) }
    IntMul(x: B<i32>, y: C<i32>) -> i32 { x.wrapping_mul(y) }
    IntAnd(x: B<i32>, y: C<i32>) -> i32 { x & y }
    IntOr(x: B<i32>, y: C<i32>) -> i32 { x | y }
    IntXor(x: B<i32>, y: C<i32>) -> i32 { x ^ y }
    IntDiv(x: B<i32>, y: C<i32>) -> Checked<i32> { nonzero(y).map(|y| x.wrapping_div(y)) }
    IntRem(x: B<i32>, y: C<i32>) -> Checked<i32> { nonzero(y).map(|y| x.wrapping_rem(y)) }
    IntShl(x: B<i32>, n: C<u32>) -> i32 { x.wrapping_shl(n) }
    IntShr(x: B<i32>, n: C<u32>) -> i32 { x.wrapping_shr(n) }
    IntUshr(x: B<u32>, n: C<u32>) -> u32 { x.wrapping_shr(n) }
    IntAddK(x: B<i32>, k: W<i32>) -> i32 { x.wrapping_add(k) }
    IntMulK(x: B<i32>, k: W<i32>) -> i32 { x.wrapping_mul(k) }
    IntAndK(x: B<i32>, k: W<i32>) -> i32 { x & k }
    IntOrK(x: B<i32>, k: W<i32>) -> i32 { x | k }
    IntXorK(x: B<i32>, k: W<i32>) -> i32 { x ^ k }
    IntDivK(x: B<i32>, k: W<i32>) -> i32 { x / positive(k) }
    IntRemK(x: B<i32>, k: W<i32>) -> i32 { x % positive(k) }
    IntShlK(x: B<i32>, n: W<u32>) -> i32 { x.wrapping_shl(n) }
    IntShrK(x: B<i32>, n: W<u32>) -> i32 { x.wrapping_shr(n) }
    IntUshrK(x: B<u32>, n: W<u32>) -> u32 { x.wrapping_shr(n) }
    IntSubFromK(x: B<i32>, k: W<i32>) -> i32 { k.wrapping_sub(x) }

    LongAdd(x: B<i64>, y: C<i64>) -> i64 { x.wrapping_add(y) }
    LongSub(x: B<i64>, y: C<i64>) -> i64 { x.wrapping_sub(y) }
    LongMul(x: B<i64>, y: C<i64>) -> i64 { x.wrapping_mul(y) }
    LongAnd(x: B<i64>, y: C<i64>) -> i64 { x & y }
    LongOr(x: B<i64>, y: C<i64>) -> i64 { x | y }
    LongXor(x: B<i64>, y: C<i64>) -> i64 { x ^ y }
    LongDiv(x: B<i64>, y: C<i64>) -> Checked<i64> { nonzero(y).map(|y| x.wrapping_div(y)) }
    LongRem(x: B<i64>, y: C<i64>) -> Checked<i64> { nonzero(y).map(|y| x.wrapping_rem(y)) }
    LongShl(x: B<i64>, n: C<u32>) -> i64 { x.wrapping_shl(n) }
    LongShr(x: B<i64>, n: C<u32>) -> i64 { x.wrapping_shr(n) }
    LongUshr(x: B<u64>, n: C<u32>) -> u64 { x.wrapping_shr(n) }
    LongAddK(x: B<i64>, k: Immediate<i64>) -> i64 { x.wrapping_add(k) }
    LongMulK(x: B<i64>, k: Immediate<i64>) -> i64 { x.wrapping_mul(k) }
    LongAndK(x: B<i64>, k: Immediate<i64>) -> i64 { x & k }
    LongOrK(x: B<i64>, k: Immediate<i64>) -> i64 { x | k }
    LongXorK(x: B<i64>, k: Immediate<i64>) -> i64 { x ^ k }
    LongDivK(x: B<i64>, k: Immediate<i64>) -> i64 { x / positive(k) }
    LongRemK(x: B<i64>, k: Immediate<i64>) -> i64 { x % positive(k) }
    LongShlK(x: B<i64>, n: W<u32>) -> i64 { x.wrapping_shl(n) }
    LongShrK(x: B<i64>, n: W<u32>) -> i64 { x.wrapping_shr(n) }
    LongUshrK(x: B<u64>, n: W<u32>) -> u64 { x.wrapping_shr(n) }
    LongSubFromK(x: B<i64>, k: Immediate<i64>) -> i64 { k.wrapping_sub(x) }

    FloatAdd(x: B<f32>, y: C<f32>) -> f32 { x + y }
    FloatSub(x: B<f32>, y: C<f32>) -> f32 { x - y }
    FloatMul(x: B<f32>, y: C<f32>) -> f32 { x * y }
    FloatDiv(x: B<f32>, y: C<f32>) -> f32 { x / y }
    FloatRem(x: B<f32>, y: C<f32>) -> f32 { remainder(x.into(), y.into()) as f32 }
    FloatNegate(x: B<f32>) -> f32 { -x }
    DoubleAdd(x: B<f64>, y: C<f64>) -> f64 { x + y }
    DoubleSub(x: B<f64>, y: C<f64>) -> f64 { x - y }
    DoubleMul(x: B<f64>, y: C<f64>) -> f64 { x * y }
    DoubleDiv(x: B<f64>, y: C<f64>) -> f64 { x / y }
    DoubleRem(x: B<f64>, y: C<f64>) -> f64 { remainder(x, y) }
    DoubleNegate(x: B<f64>) -> f64 { -x }
    DoubleAddK(x: B<f64>, k: Immediate<f64>) -> f64 { x + k }
    DoubleMulK(x: B<f64>, k: Immediate<f64>) -> f64 { x * k }
    DoubleDivK(x: B<f64>, k: Immediate<f64>) -> f64 { x / k }

    // Rust's casts saturate and take NaN to 0, as JVMS 2.8.3 asks.
    IntToLong(x: B<i32>) -> i64 { x.into() }
    IntToFloat(x: B<i32>) -> f32 { x as f32 }
    IntToDouble(x: B<i32>) -> f64 { x.into() }
    LongToInt(x: B<i64>) -> i32 { x as i32 }
    LongToFloat(x: B<i64>) -> f32 { x as f32 }
    LongToDouble(x: B<i64>) -> f64 { x as f64 }
    FloatToInt(x: B<f32>) -> i32 { x as i32 }
    FloatToLong(x: B<f32>) -> i64 { x as i64 }
    FloatToDouble(x: B<f32>) -> f64 { x.into() }
    DoubleToInt(x: B<f64>) -> i32 { x as i32 }
    DoubleToLong(x: B<f64>) -> i64 { x as i64 }
    DoubleToFloat(x: B<f64>) -> f32 { x as f32 }
    IntToByte(x: B<i32>) -> i32 { (x as i8).into() }
    IntToShort(x: B<i32>) -> i32 { (x as i16).into() }
    LongCompare(x: B<i64>, y: C<i64>) -> i32 { x.cmp(&y) as i32 }
    FloatCompare(x: B<f32>, y: C<f32>, if_nan: E<i32>) -> i32 { x.partial_cmp(&y).map_or(if_nan, |order| order as i32) }
    DoubleCompare(x: B<f64>, y: C<f64>, if_nan: E<i32>) -> i32 { x.partial_cmp(&y).map_or(if_nan, |order| order as i32) }

    // Branches. The other comparisons are these with the operands swapped. References compare as ints.
    IfIntEq(x: B<i32>, y: C<i32>) -> bool { x == y }
    IfIntNe(x: B<i32>, y: C<i32>) -> bool { x != y }
    IfIntLt(x: B<i32>, y: C<i32>) -> bool { x < y }
    IfIntLe(x: B<i32>, y: C<i32>) -> bool { x <= y }
    IfIntEqK(x: B<i32>, k: W<i32>) -> bool { x == k }
    IfIntNeK(x: B<i32>, k: W<i32>) -> bool { x != k }
    IfIntLtK(x: B<i32>, k: W<i32>) -> bool { x < k }
    IfIntGeK(x: B<i32>, k: W<i32>) -> bool { x >= k }
    IfLongEq(x: B<i64>, y: C<i64>) -> bool { x == y }
    IfLongNe(x: B<i64>, y: C<i64>) -> bool { x != y }
    IfLongLt(x: B<i64>, y: C<i64>) -> bool { x < y }
    IfLongLe(x: B<i64>, y: C<i64>) -> bool { x <= y }
    IfLongEqK(x: B<i64>, k: W<i32>) -> bool { x == i64::from(k) }
    IfLongNeK(x: B<i64>, k: W<i32>) -> bool { x != i64::from(k) }
    IfLongLtK(x: B<i64>, k: W<i32>) -> bool { x < i64::from(k) }
    IfLongGeK(x: B<i64>, k: W<i32>) -> bool { x >= i64::from(k) }
    IfDoubleEq(x: B<f64>, y: C<f64>) -> bool { x == y }
    IfDoubleNe(x: B<f64>, y: C<f64>) -> bool { x != y }
    IfDoubleLt(x: B<f64>, y: C<f64>) -> bool { x < y }
    IfDoubleLe(x: B<f64>, y: C<f64>) -> bool { x <= y }
    IfDoubleNotLt(x: B<f64>, y: C<f64>) -> bool { !x.lt(&y) }
    IfDoubleNotLe(x: B<f64>, y: C<f64>) -> bool { !x.le(&y) }
    IfInstance(x: B<Ref>, class: W<&'static Class>) -> bool { is_instance(x, class) }
    IfNotInstance(x: B<Ref>, class: W<&'static Class>) -> bool { !is_instance(x, class) }
    Jump(bytes: E<i32>) -> Goto { Goto(bytes) }
    Rejoin(at: Here) -> Rejoined { Rejoined((at.get(at.ip.b), f64::from_bits(at.get(at.ip.c())))) }
    TableSwitch(at: Here, key: B<i32>) -> Goto { table_switch(at, key) }
    LookupSwitch(at: Here, key: B<i32>) -> Goto { lookup_switch(at, key) }

    // Fields and elements, by width. `e` is a field's offset.
    GetFieldByte(x: B<Ref>, offset: E<u32>) -> Checked<i32> { Ok(load::<i8, _>(non_null(x)?, offset)) }
    GetFieldChar(x: B<Ref>, offset: E<u32>) -> Checked<i32> { Ok(load::<u16, _>(non_null(x)?, offset)) }
    GetFieldShort(x: B<Ref>, offset: E<u32>) -> Checked<i32> { Ok(load::<i16, _>(non_null(x)?, offset)) }
    GetField32(x: B<Ref>, offset: E<u32>) -> Checked<u32> { Ok(load::<u32, _>(non_null(x)?, offset)) }
    GetField64(x: B<Ref>, offset: E<u32>) -> Checked<u64> { Ok(load::<u64, _>(non_null(x)?, offset)) }
    GetFieldDouble(x: B<Ref>, offset: E<u32>) -> Checked<f64> { Ok(load::<f64, _>(non_null(x)?, offset)) }
    GetStaticByte(statics: Statics, offset: E<u32>) -> i32 { load::<i8, _>(statics, offset) }
    GetStaticChar(statics: Statics, offset: E<u32>) -> i32 { load::<u16, _>(statics, offset) }
    GetStaticShort(statics: Statics, offset: E<u32>) -> i32 { load::<i16, _>(statics, offset) }
    GetStatic32(statics: Statics, offset: E<u32>) -> u32 { load::<u32, _>(statics, offset) }
    GetStatic64(statics: Statics, offset: E<u32>) -> u64 { load::<u64, _>(statics, offset) }
    GetStaticDouble(statics: Statics, offset: E<u32>) -> f64 { load::<f64, _>(statics, offset) }
    GetElementByte(x: B<Ref>, index: C<u32>) -> Checked<i32> { get_element::<i8, _>(x, index) }
    GetElementChar(x: B<Ref>, index: C<u32>) -> Checked<i32> { get_element::<u16, _>(x, index) }
    GetElementShort(x: B<Ref>, index: C<u32>) -> Checked<i32> { get_element::<i16, _>(x, index) }
    GetElement32(x: B<Ref>, index: C<u32>) -> Checked<u32> { get_element::<u32, _>(x, index) }
    GetElement64(x: B<Ref>, index: C<u32>) -> Checked<u64> { get_element::<u64, _>(x, index) }
    GetElementDouble(x: B<Ref>, index: C<u32>) -> Checked<f64> { get_element::<f64, _>(x, index) }
    PutFieldBoolean(x: B<Ref>, offset: E<u32>, value: A<u32>) -> Checked<()> { put_field(x, offset, value as u8 & 1) }
    PutField8(x: B<Ref>, offset: E<u32>, value: A<u32>) -> Checked<()> { put_field(x, offset, value as u8) }
    PutField16(x: B<Ref>, offset: E<u32>, value: A<u32>) -> Checked<()> { put_field(x, offset, value as u16) }
    PutField32(x: B<Ref>, offset: E<u32>, value: A<u32>) -> Checked<()> { put_field(x, offset, value) }
    PutField64(x: B<Ref>, offset: E<u32>, value: A<u64>) -> Checked<()> { put_field(x, offset, value) }
    PutFieldDouble(x: B<Ref>, offset: E<u32>, value: A<f64>) -> Checked<()> { put_field(x, offset, value) }
    PutFieldReference(x: B<Ref>, offset: E<u32>, value: A<Ref>) -> Checked<()> { put_field(x, offset, value) }
    PutStaticBoolean(statics: Statics, offset: E<u32>, value: A<u32>) -> () { (value as u8 & 1).put(statics, offset as usize) }
    PutStatic8(statics: Statics, offset: E<u32>, value: A<u32>) -> () { (value as u8).put(statics, offset as usize) }
    PutStatic16(statics: Statics, offset: E<u32>, value: A<u32>) -> () { (value as u16).put(statics, offset as usize) }
    PutStatic32(statics: Statics, offset: E<u32>, value: A<u32>) -> () { value.put(statics, offset as usize) }
    PutStatic64(statics: Statics, offset: E<u32>, value: A<u64>) -> () { value.put(statics, offset as usize) }
    PutStaticDouble(statics: Statics, offset: E<u32>, value: A<f64>) -> () { value.put(statics, offset as usize) }
    PutStaticReference(statics: Statics, offset: E<u32>, value: A<Ref>) -> () { value.put(statics, offset as usize) }
    PutElement8(x: B<Ref>, index: C<u32>, value: A<u32>) -> Checked<()> { put_element(x, index, value as u8) }
    PutElement16(x: B<Ref>, index: C<u32>, value: A<u32>) -> Checked<()> { put_element(x, index, value as u16) }
    PutElement32(x: B<Ref>, index: C<u32>, value: A<u32>) -> Checked<()> { put_element(x, index, value) }
    PutElement64(x: B<Ref>, index: C<u32>, value: A<u64>) -> Checked<()> { put_element(x, index, value) }
    PutElementDouble(x: B<Ref>, index: C<u32>, value: A<f64>) -> Checked<()> { put_element(x, index, value) }
    PutElementByteOrBoolean(x: B<Ref>, index: C<u32>, value: A<u32>) -> Checked<()> { put_byte_or_boolean(x, index, value) }
    PutElementReference(x: B<Ref>, index: C<u32>, value: A<Ref>) -> Checked<()> { put_reference_element(x, index, value) }
    PutFieldVolatile(x: B<Ref>, place: E<u32>, value: A<u64>) -> Checked<()> { non_null(x).map(|x| put_volatile(x, place, value)) }
    PutStaticVolatile(statics: Statics, place: E<u32>, value: A<u64>) -> () { put_volatile(statics, place, value) }
    ArrayLength(x: B<Ref>) -> Checked<u32> { non_null(x).map(length) }

    // Objects.
    New(thread: Current, class: E<&'static Class>) -> Slowly<Ref> {
        thread.try_new_instance(class).map(Some).ok_or(Detour(objects::new_instance))
    }
    NewArray(thread: Current, length: B<u32>, class: E<&'static Class>) -> Slowly<Ref> {
        thread.try_new_array(class, length).map(Some).ok_or(Detour(objects::new_array))
    }
    /// `multianewarray`, whose `c` lengths start at `b`.
    NewNestedArrays() -> Slowly<Ref> { Err(Detour(objects::new_nested_arrays)) }
    /// Stands for the call of `Object.<init>` (JLS 12.6.1).
    Construct(x: B<Ref>) -> Slowly<()> {
        let has_finalizer = Class::of(non_null(x)?).traits.contains(ClassTraits::HAS_FINALIZER);
        unless(has_finalizer, objects::register_finalizer)
    }
    NullCheck(x: B<Ref>) -> Checked<()> { non_null(x).map(drop) }
    CheckCast(x: B<Ref>, class: E<&'static Class>) -> Checked<()> { check_cast(x.is_none() || is_instance(x, class)) }
    CheckCastArray(x: B<Ref>, class: E<&'static Class>) -> Checked<()> { check_cast(x.is_none() || is_any_instance(x, class)) }
    InstanceOf(x: B<Ref>, class: E<&'static Class>) -> u32 { is_any_instance(x, class).into() }
    MonitorEnter(thread: Current, x: B<Ref>) -> Slowly<()> { unless(!monitor::try_enter(thread, non_null(x)?), objects::enter) }
    MonitorExit(thread: Current, x: B<Ref>) -> Slowly<()> { unless(!monitor::try_exit(thread, non_null(x)?), objects::exit) }
    /// Starts a synchronized method, and keeps the thread's lock depth in `a`. `b` is 0 in a static one.
    LockMethod(at: Here, thread: Current) -> Slowly<()> {
        at.set(at.ip.a, thread.locks.depth() as u64);
        let lock = if at.ip.b == 0 { at.code().tables.method.class().existing_mirror(thread) } else { at.object(thread, at.ip.b) };
        unless(!lock.is_some_and(|lock| monitor::try_enter(thread, lock)), objects::lock_method)
    }
    UnlockMethod(thread: Current, depth: B<u32>) -> Slowly<()> {
        unless(!monitor::try_exit_to(thread, depth as usize), objects::unlock_method)
    }
    CountLocks(thread: Current) -> u32 { thread.locks.depth() as u32 }
    CheckLocks(thread: Current, depth: B<u32>) -> Slowly<()> { unless(thread.locks.depth() != depth as usize, objects::unlock_method) }
    Throw() -> Escape { Escape(faults::throw) }

    // Instructions that have not been linked yet. Each looks up the bytecode that it was made of.
    Link() -> Slowly<()> { Err(Detour(link::link)) }
    /// A cast or `instanceof`, which resolves nothing for null. The cast has no result, and so `a` is a spare slot.
    LinkTypeTest(at: Here, x: B<Ref>) -> Slowly<()> { unless(x.is_some(), link::link).map(|()| at.set(at.ip.a, 0)) }
    LinkCall(_call: Call) -> Slowly<Enter> { Err(Detour(link::link_call)) }

    // Calls.
    CallStatic(call: Call) -> Enter { call.linked() }
    CallDirect(call: Call) -> Slowly<Enter> { call.receiver().map(|_| call.linked()) }
    /// Notes a second receiver class by turning into `CallSelected`, which the optimizer then sees.
    CallWatching(call: Call) -> Slowly<Enter> { call.cached(|| Err(Detour(slow::calls::stop_caching))) }
    CallCached(call: Call) -> Slowly<Enter> { call.cached(|| Ok(())) }
    CallSelected(call: SelectingCall) -> Slowly<Enter> { call.selected() }
    /// `invokespecial` in an interface, whose receiver the verifier cannot vouch for.
    CallChecked(call: Call, interface: W<&'static Class>) -> Slowly<Enter> {
        unless(!Class::of(call.receiver()?).extends(interface), faults::illegal_receiver).map(|()| call.linked())
    }
    CallStaticIntrinsic(call: Call, thread: Current) -> Shortcut { call.intrinsic(thread) }
    CallDirectIntrinsic(call: Call, thread: Current) -> Slowly<Shortcut> { call.receiver().map(|_| call.intrinsic(thread)) }
    CallWithAppendix(call: Call, thread: Current, cell: W<&'static RootCell>) -> Enter {
        call.with_appendix(thread.load(cell.slot()))
    }
    CallForm(call: Call) -> Slowly<Enter> { call.through_form() }
    CallMember(call: Call) -> Slowly<Enter> { call.through_member(false) }
    CallSelectedMember(call: Call) -> Slowly<Enter> { call.through_member(true) }
    CallConstant(_call: Call, thread: Current, cell: E<&'static RootCell>) -> Shortcut {
        Shortcut::Done(thread.load(cell.slot()).to_bits())
    }
    CallConcat(_call: Call) -> Slowly<Enter> { Err(Detour(slow::calls::concatenate)) }
    /// The start of a method that has an intrinsic, in `w`. Its arguments start at `b`.
    TryIntrinsic(at: Here, thread: Current) -> MayLeave { MayLeave(intrinsic_at(at.ip.w())(thread, at.arguments(at.ip.b))) }
    /// The body of a native method.
    RunNative() -> Slowly<u64> { Err(Detour(slow::calls::run_native)) }
    Return() -> Leave { Leave }
    ReturnValue(x: B<u64>) -> LeaveWith { LeaveWith(x) }
    ReturnBoolean(x: B<u64>) -> LeaveWith { LeaveWith(x & 1) }
    ReturnK(k: Immediate<u64>) -> LeaveWith { LeaveWith(k) }
    ReturnToRust() -> Stop { Stop }

    // Moving between a method's translations. `e` counts down.
    Heat(at: Here) -> Slowly<()> { unless(count_down(at), tiers::optimize_method) }
    LoopHeat(at: Here) -> Slowly<()> { unless(count_down(at), tiers::optimize_loop) }
    /// Stands for code that had never run when the method was optimized.
    Trap() -> Escape { Escape(tiers::return_to_baseline) }
    /// Replaces the first instruction of code that has been superseded.
    Forward() -> Escape { Escape(tiers::forward) }

    // Guards of inlined calls.
    GuardClass(x: B<Ref>, class: W<&'static Class>) -> Attempt<()> { Attempt(x.filter(|&x| Class::of(x) == class).map(drop)) }
    GuardNotOverridden(x: B<Ref>, method: W<&'static Method>) -> Attempt<()> {
        Attempt(x.filter(|_| !method.has(Traits::OVERRIDDEN)).map(drop))
    }

    // Library methods that are one instruction.
    DoubleSqrt(x: B<f64>) -> f64 { x.sqrt() }
    DoubleAbs(x: B<f64>) -> f64 { x.abs() }
    IntAbs(x: B<i32>) -> i32 { x.wrapping_abs() }
    IntMin(x: B<i32>, y: C<i32>) -> i32 { x.min(y) }
    IntMax(x: B<i32>, y: C<i32>) -> i32 { x.max(y) }
    IntCompare(x: B<i32>, y: C<i32>) -> i32 { x.cmp(&y) as i32 }
    IntRotateLeft(x: B<u32>, n: C<u32>) -> u32 { x.rotate_left(n) }
    IntRotateRight(x: B<u32>, n: C<u32>) -> u32 { x.rotate_right(n) }
    LongRotateLeft(x: B<u64>, n: C<u32>) -> u64 { x.rotate_left(n) }
    LongRotateRight(x: B<u64>, n: C<u32>) -> u64 { x.rotate_right(n) }
    CheckIndex(index: B<i32>, length: C<i32>) -> Attempt<i32> { Attempt((0..length).contains(&index).then_some(index)) }
    GetClass(thread: Current, x: B<Ref>) -> Attempt<Ref> { Attempt(x.and_then(|x| Class::of(x).existing_mirror(thread)).map(Some)) }
    StringLength(x: B<Ref>, at: Here) -> Attempt<u32> { Attempt(x.map(|x| StringLayout::of(at).length(x))) }
    StringCharAt(x: B<Ref>, index: C<u32>, at: Here) -> Attempt<u32> { Attempt(x.and_then(|x| StringLayout::of(at).char_at(x, index))) }
}
