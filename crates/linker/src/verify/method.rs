//! The state of one method's verification. Its buffers serve all the methods of a class.

use rjvm_classfile::{AccessFlags, Bytecode, Code, Member, decode, mnemonic, mutf8, names};

use super::error::{Failure, Problem, Verdict};
use super::frame::Frame;
use super::handlers::Handlers;
use super::hierarchy::Hierarchy;
use super::locals::{Forest, Locals};
use super::subject::Subject;
use super::types::Type;

/// The most that one method may take, in words read or written. It bounds memory too.
const MAX_STEPS: usize = 1 << 26;
/// The methods of a class share one allowance, to which each byte of code adds this much. So a class full of
/// contrived methods costs little more than one of them.
const STEPS_PER_BYTE: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    Checking,
    Inference,
}

/// What is at an offset of the code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Operand,
    Instruction,
    /// An instruction that a branch or an exception leads to.
    Target,
}

pub(super) struct MethodVerifier<'a, H: Hierarchy> {
    pub subject: Subject<'a, H>,
    pub code: &'a [u8],
    pub max_stack: usize,
    pub max_locals: usize,
    /// `top` for none.
    pub result: Type,
    /// The instruction being looked at, for messages.
    pub bci: Option<u32>,
    /// One for each byte of code, and one for the end.
    pub marks: Vec<Mark>,
    /// The receiver's and the parameters' words.
    pub arguments: Vec<Type>,
    pub handlers: Handlers,
    pub forest: Forest,
    pub frame: Frame,
    allowance: usize,
}

impl<'a, H: Hierarchy> MethodVerifier<'a, H> {
    pub fn new(subject: Subject<'a, H>) -> Self {
        MethodVerifier {
            subject,
            code: &[],
            max_stack: 0,
            max_locals: 0,
            result: Type::TOP,
            bci: None,
            marks: Vec::new(),
            arguments: Vec::new(),
            handlers: Handlers::default(),
            forest: Forest::default(),
            frame: Frame::default(),
            allowance: MAX_STEPS,
        }
    }

    pub fn verify(&mut self, method: &Member<'a>, strategy: Strategy) -> Verdict<H> {
        let Some(code) = method.code(self.subject.pool) else { return Ok(()) };
        let mut outcome = self.verify_code(method, &code, strategy);
        self.allowance = self.allowance.saturating_sub(self.forest.steps);
        if let Err(Failure::Rejected(error)) = &mut outcome {
            let text = [self.subject.class.name, b".", method.name, method.descriptor].concat();
            error.method = mutf8::to_string_lossy(&text);
            error.bci = self.bci;
            error.mnemonic = self.bci.and_then(|bci| mnemonic(*self.code.get(bci as usize)?));
        }
        outcome
    }

    fn verify_code(&mut self, method: &Member<'a>, code: &Code<'a>, strategy: Strategy) -> Verdict<H> {
        (self.code, self.max_stack, self.max_locals) = (code.bytecode, code.max_stack.into(), code.max_locals.into());
        self.allowance = MAX_STEPS.min(self.allowance + STEPS_PER_BYTE * self.code.len());
        self.bci = None;
        self.forest.reset(self.max_locals);
        self.enter(method)?;
        self.check_instructions(strategy)?;
        self.read_handlers(code)?;
        match strategy {
            Strategy::Checking => self.check_types(code),
            Strategy::Inference => self.infer_types(),
        }
    }

    /// JVMS 4.10.1.6: the frame at the method's start.
    fn enter(&mut self, method: &Member<'a>) -> Verdict<H> {
        let is_constructor = method.name == names::INIT && self.subject.superclass.is_some();
        self.arguments.clear();
        if !method.flags.contains(AccessFlags::STATIC) {
            self.arguments.push(if is_constructor { Type::UNINITIALIZED_THIS } else { self.subject.this });
        }
        let start = self.subject.parameters.len();
        self.result = self.subject.append_parameters(method.descriptor);
        self.arguments.extend(self.subject.parameters.drain(start..));
        self.check_slots(0, self.arguments.len())?;
        self.frame.locals = self.forest.write(Locals::EMPTY, 0, &self.arguments);
        self.frame.this_is_uninitialized = is_constructor;
        self.frame.stack.clear();
        self.frame.subroutines.clear();
        Ok(())
    }

    #[inline]
    pub fn check_slots(&self, first: usize, count: usize) -> Verdict<H> {
        if first + count > self.max_locals {
            return Err(Problem::LocalOutOfRange { local: first + count - 1, max_locals: self.max_locals }.into());
        }
        Ok(())
    }

    /// Moves on to the instruction at `bci`, and answers it with the offset after it.
    #[inline]
    pub fn fetch(&mut self, bci: u32) -> Verdict<H, (Bytecode, u32)> {
        self.bci = Some(bci);
        decode(self.code, bci).map_err(|error| Problem::Instruction(error).into())
    }

    pub fn is_boundary(&self, offset: u32) -> bool {
        self.marks.get(offset as usize).is_some_and(|&mark| mark != Mark::Operand)
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Verdict<H> {
        self.forest.steps += steps;
        if self.forest.steps > self.allowance {
            return Err(Problem::TooComplex { limit: self.allowance }.into());
        }
        Ok(())
    }
}
