//! Arithmetic and conversions.

use rjvm_classfile::{ArithmeticOp, BasicType, Kind};

use super::Translator;
use super::list::Ins;
use super::stack::Entry;
use crate::execute::instructions::Op::{self, *};

/// An operation's instructions for ints, longs, floats and doubles: with two slots, and with a constant on the right.
fn instructions(operation: ArithmeticOp) -> (&'static [Op], [Option<Op>; 4]) {
    let integral = |int, long| [Some(int), Some(long), None, None];
    let all = |int, long, double| [Some(int), Some(long), None, Some(double)];
    match operation {
        ArithmeticOp::Add => (&[IntAdd, LongAdd, FloatAdd, DoubleAdd], all(IntAddK, LongAddK, DoubleAddK)),
        ArithmeticOp::Sub => (&[IntSub, LongSub, FloatSub, DoubleSub], all(IntAddK, LongAddK, DoubleAddK)),
        ArithmeticOp::Mul => (&[IntMul, LongMul, FloatMul, DoubleMul], all(IntMulK, LongMulK, DoubleMulK)),
        ArithmeticOp::Div => (&[IntDiv, LongDiv, FloatDiv, DoubleDiv], all(IntDivK, LongDivK, DoubleDivK)),
        ArithmeticOp::Rem => (&[IntRem, LongRem, FloatRem, DoubleRem], integral(IntRemK, LongRemK)),
        ArithmeticOp::Shl => (&[IntShl, LongShl], integral(IntShlK, LongShlK)),
        ArithmeticOp::Shr => (&[IntShr, LongShr], integral(IntShrK, LongShrK)),
        ArithmeticOp::Ushr => (&[IntUshr, LongUshr], integral(IntUshrK, LongUshrK)),
        ArithmeticOp::And => (&[IntAnd, LongAnd], integral(IntAndK, LongAndK)),
        ArithmeticOp::Or => (&[IntOr, LongOr], integral(IntOrK, LongOrK)),
        ArithmeticOp::Xor => (&[IntXor, LongXor], integral(IntXorK, LongXorK)),
    }
}

/// The value of an int's or a long's bits.
pub fn integer(kind: Kind, bits: u64) -> i64 {
    if kind == Kind::Long { bits as i64 } else { i64::from(bits as i32) }
}

impl Translator<'_> {
    pub fn unary(&mut self, ins: Ins, result: Kind) {
        let source = self.operand(0);
        self.produce(ins.b(source), 1, Entry::of(result));
    }

    /// Gives an instruction the top two values as its operands.
    pub fn with_two(&mut self, ins: Ins) -> Ins {
        ins.b(self.operand(1)).c(self.operand(0))
    }

    pub fn arithmetic(&mut self, operation: ArithmeticOp, kind: Kind) {
        use ArithmeticOp::*;
        let (with_slots, with_constant) = instructions(operation);
        let is_integral = matches!(kind, Kind::Int | Kind::Long);
        let divides = is_integral && matches!(operation, Div | Rem);
        let constant_form = match (with_constant[kind as usize], self.constant(1), self.constant(0)) {
            (Some(_), _, Some(bits)) if divides && integer(kind, bits) <= 0 => None,
            (Some(op), _, Some(bits)) if operation == Sub => {
                Some((op, 1, if is_integral { bits.wrapping_neg() } else { (-f64::from_bits(bits)).to_bits() }))
            }
            (Some(op), _, Some(bits)) => Some((op, 1, bits)),
            (Some(op), Some(bits), _) if matches!(operation, Add | Mul | And | Or | Xor) => Some((op, 0, bits)),
            (_, Some(bits), _) if operation == Sub && is_integral => {
                Some(([IntSubFromK, LongSubFromK][kind as usize], 0, bits))
            }
            _ => None,
        };
        let ins = match constant_form {
            Some((_, 1, 0)) if is_integral && matches!(operation, Add | Sub | Shl | Shr | Ushr | Or | Xor) => {
                return self.pop(1);
            }
            Some((op, depth, bits)) => Ins::new(op).b(self.operand(depth)).immediate(bits),
            None => self.with_two(Ins::new(with_slots[kind as usize])),
        };
        let site = (divides && constant_form.is_none()).then(|| self.site());
        self.produce(Ins { site, ..ins }, 2, Entry::of(kind));
    }

    pub fn negate(&mut self, kind: Kind) {
        self.unary(Ins::new([IntSubFromK, LongSubFromK, FloatNegate, DoubleNegate][kind as usize]), kind);
    }

    pub fn convert(&mut self, from: Kind, to: BasicType) {
        const CONVERSIONS: [[Op; 4]; 4] = [
            [Move, IntToLong, IntToFloat, IntToDouble],
            [LongToInt, Move, LongToFloat, LongToDouble],
            [FloatToInt, FloatToLong, Move, FloatToDouble],
            [DoubleToInt, DoubleToLong, DoubleToFloat, Move],
        ];
        let kind = to.kind().expect("nothing converts to void");
        let ins = match (to, self.constant(0)) {
            (BasicType::Long, Some(bits)) if from == Kind::Int => {
                return self.replace(1, Entry::bits(kind, integer(from, bits) as u64));
            }
            (BasicType::Boolean, _) => Ins::new(IntAndK).w(1),
            (BasicType::Byte, _) => Ins::new(IntToByte),
            (BasicType::Char, _) => Ins::new(IntAndK).w(0xffff),
            (BasicType::Short, _) => Ins::new(IntToShort),
            _ => Ins::new(CONVERSIONS[from as usize][kind as usize]),
        };
        self.unary(ins, kind);
    }
}
