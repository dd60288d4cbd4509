//! What instructions do to the operand stack and to the flow of control.

use super::Kind::{Double, Float, Int, Long, Reference};
use super::{ArithmeticOp, Bytecode, Comparison, Kind, Shuffle};

/// The values that an instruction takes from the operand stack, deepest first, and the one it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub pops: &'static [Kind],
    pub push: Option<Kind>,
}

/// A static list in which `_` stands for `$kind`.
macro_rules! kinds {
    ($kind:expr => $($item:tt)*) => {
        match $kind {
            Int => &[$(kinds!(@ Int $item)),*],
            Long => &[$(kinds!(@ Long $item)),*],
            Float => &[$(kinds!(@ Float $item)),*],
            Double => &[$(kinds!(@ Double $item)),*],
            Reference => &[$(kinds!(@ Reference $item)),*],
        }
    };
    (@ $kind:ident _) => { $kind };
    (@ $kind:ident $fixed:ident) => { $fixed };
}

impl Bytecode {
    /// The effect, where the instruction alone decides it. It is `None` for constants from the pool, field access,
    /// calls, `multianewarray` and shuffles. A return address counts as a reference.
    #[inline]
    pub fn effect(self) -> Option<Effect> {
        use ArithmeticOp::{Shl, Shr, Ushr};
        let (pops, push): (&'static [Kind], _) = match self {
            Self::Nop | Self::Iinc(..) | Self::Goto(_) | Self::Ret(_) | Self::Return(None) => (&[], None),
            Self::NullConst | Self::New(_) | Self::Jsr(_) => (&[], Some(Reference)),
            Self::IntConst(_) => (&[], Some(Int)),
            Self::LongConst(_) => (&[], Some(Long)),
            Self::FloatConst(_) => (&[], Some(Float)),
            Self::DoubleConst(_) => (&[], Some(Double)),
            Self::Load(kind, _) => (&[], Some(kind)),
            Self::Store(kind, _) | Self::Return(Some(kind)) => (kinds!(kind => _), None),
            Self::ArrayLoad(element) => (&[Reference, Int], element.kind()),
            Self::ArrayStore(element) => (kinds!(element.kind()? => Reference Int _), None),
            Self::Arithmetic(Shl | Shr | Ushr, kind) => (kinds!(kind => _ Int), Some(kind)),
            Self::Arithmetic(_, kind) => (kinds!(kind => _ _), Some(kind)),
            Self::Negate(kind) => (kinds!(kind => _), Some(kind)),
            Self::Convert(from, to) => (kinds!(from => _), to.kind()),
            Self::Compare(Comparison::Long) => (&[Long, Long], Some(Int)),
            Self::Compare(Comparison::FloatL | Comparison::FloatG) => (&[Float, Float], Some(Int)),
            Self::Compare(Comparison::DoubleL | Comparison::DoubleG) => (&[Double, Double], Some(Int)),
            Self::If(..) | Self::Switch(_) => (&[Int], None),
            Self::IfIcmp(..) => (&[Int, Int], None),
            Self::IfAcmp(..) => (&[Reference, Reference], None),
            Self::IfNull(..) | Self::Throw | Self::MonitorEnter | Self::MonitorExit => (&[Reference], None),
            Self::NewArray(_) | Self::NewReferenceArray(_) => (&[Int], Some(Reference)),
            Self::ArrayLength | Self::InstanceOf(_) => (&[Reference], Some(Int)),
            Self::CheckCast(_) => (&[Reference], Some(Reference)),
            Self::Ldc(_) | Self::Ldc2(_) | Self::Shuffle(_) | Self::NewMultiArray(..) => return None,
            Self::GetStatic(_) | Self::PutStatic(_) | Self::GetField(_) | Self::PutField(_) => return None,
            Self::Invoke(..) | Self::InvokeDynamic(_) => return None,
        };
        Some(Effect { pops, push })
    }

    /// Whether the next instruction can run straight after this one. After `jsr` it runs only by way of a `ret`.
    #[inline]
    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Jsr(_) | Self::Ret(_) | Self::Switch(_) | Self::Return(_) | Self::Throw)
    }

    /// The target of a branch or `jsr`, or the default of a switch.
    #[inline]
    pub fn target(self) -> Option<u32> {
        match self {
            Self::If(_, target) | Self::IfIcmp(_, target) | Self::IfAcmp(_, target) | Self::IfNull(_, target) => {
                Some(target)
            }
            Self::Goto(target) | Self::Jsr(target) => Some(target),
            Self::Switch(switch) => Some(switch.default),
            _ => None,
        }
    }

    /// [`Bytecode::target`] and the cases of a switch. `code` is what the instruction was decoded from.
    #[inline]
    pub fn targets(self, code: &[u8]) -> impl Iterator<Item = u32> {
        let cases = if let Self::Switch(switch) = self { Some(switch.cases(code)) } else { None };
        self.target().into_iter().chain(cases.into_iter().flatten().map(|(_, target)| target))
    }
}

impl Shuffle {
    /// How many words it takes, and which of them it puts back, deepest first; 0 is the deepest word taken.
    #[inline]
    pub const fn pattern(self) -> (usize, &'static [u8]) {
        match self {
            Self::Pop => (1, &[]),
            Self::Pop2 => (2, &[]),
            Self::Dup => (1, &[0, 0]),
            Self::DupX1 => (2, &[1, 0, 1]),
            Self::DupX2 => (3, &[2, 0, 1, 2]),
            Self::Dup2 => (2, &[0, 1, 0, 1]),
            Self::Dup2X1 => (3, &[1, 2, 0, 1, 2]),
            Self::Dup2X2 => (4, &[2, 3, 0, 1, 2, 3]),
            Self::Swap => (2, &[1, 0]),
        }
    }
}
