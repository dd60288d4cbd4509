//! Why a class fails verification.

use std::fmt;

use rjvm_classfile::{BytecodeError, ClassError, CpIndex};

#[derive(Debug)]
pub enum Failure<E> {
    Rejected(Box<VerifyError>),
    /// A class that verification needs could not be loaded.
    Load(E),
}

impl<E> From<VerifyError> for Failure<E> {
    #[cold]
    fn from(error: VerifyError) -> Self {
        Failure::Rejected(Box::new(error))
    }
}

/// The method and offset are filled in on the way out.
impl<E> From<Problem> for Failure<E> {
    #[cold]
    fn from(problem: Problem) -> Self {
        VerifyError::of_class(problem).into()
    }
}

pub(super) type Verdict<H, T = ()> = Result<T, Failure<<H as super::Hierarchy>::Error>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// As in `p/C.m(I)V`.
    pub method: String,
    /// `None` if the fault lies in one of the method's tables.
    pub bci: Option<u32>,
    pub mnemonic: Option<&'static str>,
    pub problem: Problem,
}

impl VerifyError {
    pub(super) fn of_class(problem: Problem) -> Self {
        VerifyError { method: String::new(), bci: None, mnemonic: None, problem }
    }

    /// The Java error to throw. Damaged tables count as faults of format, though only the verifier reads them.
    pub fn java_class_name(&self) -> &'static str {
        match self.problem {
            Problem::Format(_) | Problem::MalformedStackMap { .. } | Problem::TableOffset { .. } => {
                "java/lang/ClassFormatError"
            }
            _ => "java/lang/VerifyError",
        }
    }
}

/// Where a value of the wrong type was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Stack,
    Local(usize),
    /// On the way to the frame at `target`.
    StackAt {
        target: u32,
    },
    LocalAt {
        local: usize,
        target: u32,
    },
    CatchType,
    /// The method's result, where `found` is what the instruction returns.
    Result,
    /// JVMS 4.10.1.8: the object whose protected member is used.
    ProtectedReceiver,
    /// The class whose `<init>` is called.
    Constructor,
}

/// A broken rule of JVMS 4.9 or 4.10. Types are spelled as in source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Format(ClassError),
    Instruction(BytecodeError),
    Mismatch {
        place: Place,
        expected: String,
        found: String,
    },
    StackUnderflow,
    StackOverflow {
        max_stack: usize,
    },
    StackDepth {
        target: u32,
        expected: usize,
        found: usize,
    },
    /// A stack instruction would part the halves of a long or double, or move an unusable value.
    SplitValue,
    LocalOutOfRange {
        local: usize,
        max_locals: usize,
    },
    WrongConstant {
        index: CpIndex,
        expected: &'static str,
    },
    TargetInsideInstruction {
        target: u32,
    },
    /// An entry of the exception table or of a local variable table points into an instruction.
    TableOffset {
        table: &'static str,
        offset: u32,
    },
    Dimensions {
        found: usize,
    },
    ArgumentCount {
        expected: usize,
        found: usize,
    },
    /// Only `invokespecial` calls `<init>`, and nothing calls `<clinit>`.
    CallOfInitializer,
    /// `invokespecial` names neither this class, a superclass nor a direct superinterface.
    SpecialCallOutsideSupertypes {
        class: String,
    },
    FallsOffEnd,
    MissingFrame {
        target: u32,
    },
    MisplacedFrame {
        offset: u32,
    },
    MalformedStackMap {
        reason: &'static str,
    },
    ReturnBeforeSuper,
    /// The frame at `target` takes `this` for initialized.
    UninitializedThis {
        target: u32,
    },
    /// The object from the last run of this `new` is still on the stack, uninitialized.
    RepeatedNew,
    SubroutineInTypeChecking,
    RecursiveSubroutine,
    ReturnOutsideSubroutine,
    SecondReturnFromSubroutine,
    /// The method needs more than this many steps.
    TooComplex {
        limit: usize,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stack => write!(f, "type on operand stack"),
            Self::Local(local) => write!(f, "type in local variable {local}"),
            Self::StackAt { target } => write!(f, "type on operand stack for the frame at {target}"),
            Self::LocalAt { local, target } => write!(f, "type in local variable {local} for the frame at {target}"),
            Self::CatchType => write!(f, "catch type"),
            Self::Result => write!(f, "return type"),
            Self::ProtectedReceiver => write!(f, "access to a protected member"),
            Self::Constructor => write!(f, "<init> method call"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(error) => error.fmt(f),
            Self::Instruction(error) => error.fmt(f),
            Self::Mismatch { place, expected, found } => write!(f, "Bad {place}: expected {expected}, found {found}"),
            Self::StackUnderflow => write!(f, "Operand stack underflow"),
            Self::StackOverflow { max_stack } => write!(f, "Operand stack overflow: max_stack is {max_stack}"),
            Self::StackDepth { target, expected, found } => {
                write!(f, "Inconsistent stack height for the frame at {target}: expected {expected}, found {found}")
            }
            Self::SplitValue => write!(f, "Attempt to split a long or double, or to move an unusable value"),
            Self::LocalOutOfRange { local, max_locals } => {
                write!(f, "Illegal local variable number {local}: max_locals is {max_locals}")
            }
            Self::WrongConstant { index, expected } => write!(f, "Constant pool entry {} is not {expected}", index.0),
            Self::TargetInsideInstruction { target } => write!(f, "Branch target {target} is inside an instruction"),
            Self::TableOffset { table, offset } => write!(f, "Offset {offset} in the {table} is inside an instruction"),
            Self::Dimensions { found } => write!(f, "Illegal number of array dimensions {found}"),
            Self::ArgumentCount { expected, found } => {
                write!(f, "Inconsistent args count operand: expected {expected}, found {found}")
            }
            Self::CallOfInitializer => write!(f, "Illegal call to an initialization method"),
            Self::SpecialCallOutsideSupertypes { class } => {
                write!(f, "Bad invokespecial: {class} is not this class, a superclass or a direct superinterface")
            }
            Self::FallsOffEnd => write!(f, "Control flow falls through code end"),
            Self::MissingFrame { target } => write!(f, "Expecting a stackmap frame at {target}"),
            Self::MisplacedFrame { offset } => write!(f, "Stackmap frame at {offset}, where no instruction starts"),
            Self::MalformedStackMap { reason } => write!(f, "StackMapTable format error: {reason}"),
            Self::ReturnBeforeSuper => write!(f, "Constructor must call super() or this() before return"),
            Self::UninitializedThis { target } => write!(f, "The frame at {target} needs an initialized this"),
            Self::RepeatedNew => write!(f, "The object from this instruction's last run is still uninitialized"),
            Self::SubroutineInTypeChecking => write!(f, "jsr and ret are illegal from class file version 51"),
            Self::RecursiveSubroutine => write!(f, "Recursive call to a subroutine"),
            Self::ReturnOutsideSubroutine => write!(f, "Return from a subroutine that is not running"),
            Self::SecondReturnFromSubroutine => write!(f, "Multiple returns from a single subroutine"),
            Self::TooComplex { limit } => write!(f, "Too complex to verify within the limit of {limit} steps"),
        }
    }
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)?;
        if !self.method.is_empty() {
            write!(f, " in method {}", self.method)?;
        }
        self.bci.map_or(Ok(()), |bci| write!(f, " at offset {bci}"))?;
        self.mnemonic.map_or(Ok(()), |mnemonic| write!(f, " ({mnemonic})"))
    }
}

impl std::error::Error for VerifyError {}
