//! JVM instructions (JVMS 6.5) in a normalized form: `wide`, short and long encodings are folded together, and
//! branch targets are absolute.

mod effect;
mod table;

use std::fmt;

pub use effect::Effect;
pub use table::{decode, mnemonic};

use crate::{BasicType, CpIndex, Reader};

/// An index into a frame's local variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(pub u16);

/// A computational type (JVMS 2.11.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    /// Local variables or words of operand stack.
    #[inline]
    pub const fn slots(self) -> usize {
        self.basic_type().slots()
    }

    #[inline]
    pub const fn basic_type(self) -> BasicType {
        [BasicType::Int, BasicType::Long, BasicType::Float, BasicType::Double, BasicType::Reference][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArithmeticOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

/// `lcmp`, `fcmpl`, `fcmpg`, `dcmpl`, `dcmpg`. With a NaN the `L` forms give -1 and the `G` forms 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Long,
    FloatL,
    FloatG,
    DoubleL,
    DoubleG,
}

/// An instruction that moves words of the operand stack whatever their type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shuffle {
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    Virtual,
    Special,
    Static,
    Interface,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bytecode {
    Nop,
    NullConst,
    IntConst(i32),
    LongConst(i64),
    FloatConst(f32),
    DoubleConst(f64),
    /// `ldc` and `ldc_w`.
    Ldc(CpIndex),
    /// `ldc2_w`.
    Ldc2(CpIndex),
    Load(Kind, Local),
    Store(Kind, Local),
    Iinc(Local, i16),
    /// `Byte` serves boolean arrays too.
    ArrayLoad(BasicType),
    ArrayStore(BasicType),
    Shuffle(Shuffle),
    Arithmetic(ArithmeticOp, Kind),
    Negate(Kind),
    Convert(Kind, BasicType),
    Compare(Comparison),
    /// Compares an int with zero.
    If(Condition, u32),
    IfIcmp(Condition, u32),
    /// `Eq` or `Ne`.
    IfAcmp(Condition, u32),
    /// `Eq` is `ifnull` and `Ne` is `ifnonnull`.
    IfNull(Condition, u32),
    Goto(u32),
    Jsr(u32),
    Ret(Local),
    Switch(Switch),
    Return(Option<Kind>),
    GetStatic(CpIndex),
    PutStatic(CpIndex),
    GetField(CpIndex),
    PutField(CpIndex),
    Invoke(InvokeKind, CpIndex),
    InvokeDynamic(CpIndex),
    New(CpIndex),
    NewArray(BasicType),
    /// `anewarray`, with the component class.
    NewReferenceArray(CpIndex),
    /// `multianewarray`, with the array class and the number of lengths given.
    NewMultiArray(CpIndex, u8),
    ArrayLength,
    Throw,
    CheckCast(CpIndex),
    InstanceOf(CpIndex),
    MonitorEnter,
    MonitorExit,
}

/// A `tableswitch` or `lookupswitch`. Its cases stay in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    pub default: u32,
    /// A `tableswitch`: the keys are consecutive. They ascend in either form.
    pub is_table: bool,
    bci: u16,
    count: u16,
}

impl Switch {
    /// Each key with its target. `code` is what the switch was decoded from.
    pub fn cases(self, code: &[u8]) -> impl ExactSizeIterator<Item = (i32, u32)> + Clone {
        let bci = u32::from(self.bci);
        let operands = (bci + 1).next_multiple_of(4);
        let word = move |index: u32| Reader::at(code, operands + 4 * index).u32().unwrap_or(0);
        (0..u32::from(self.count)).map(move |case| {
            let (key, offset) = match self.is_table {
                true => (word(1).wrapping_add(case), word(3 + case)),
                false => (word(2 + 2 * case), word(3 + 2 * case)),
            };
            (key.cast_signed(), bci.wrapping_add(offset))
        })
    }
}

/// A static constraint (JVMS 4.9.1) that one instruction breaks by itself. Thrown as `VerifyError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BytecodeError {
    UnknownOpcode {
        opcode: u8,
    },
    Truncated,
    TargetOutsideCode,
    /// A table's bounds or a lookup's keys are out of order.
    SwitchOrder,
    UnknownArrayType {
        code: u8,
    },
    NonZeroOperand,
}

impl fmt::Display for BytecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownOpcode { opcode } => write!(f, "Bad instruction 0x{opcode:02x}"),
            Self::Truncated => write!(f, "Instruction runs past the end of the code"),
            Self::TargetOutsideCode => write!(f, "Branch target outside the code"),
            Self::SwitchOrder => write!(f, "Switch keys out of order"),
            Self::UnknownArrayType { code } => write!(f, "Illegal primitive array type {code}"),
            Self::NonZeroOperand => write!(f, "Reserved operand byte is not zero"),
        }
    }
}

impl std::error::Error for BytecodeError {}

/// Each instruction with its offset. It ends at the first that does not decode, which verified code never has.
pub fn instructions(code: &[u8]) -> Instructions<'_> {
    Instructions { code, bci: 0 }
}

#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    code: &'a [u8],
    bci: u32,
}

impl Iterator for Instructions<'_> {
    type Item = (u32, Bytecode);

    #[inline]
    fn next(&mut self) -> Option<(u32, Bytecode)> {
        let (bytecode, next) = decode(self.code, self.bci).ok()?;
        Some((std::mem::replace(&mut self.bci, next), bytecode))
    }
}
