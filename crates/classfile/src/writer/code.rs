//! Assembles a `Code` attribute.

use super::{List, PoolWriter, words};
use crate::{Bytecode, CpIndex, InvokeKind, Local, MethodDescriptor, decode};

const WIDE: u8 = 0xc4;
const LOOKUP_SWITCH: u8 = 0xab;
const INVOKE_INTERFACE: u8 = 0xb9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(usize);

/// A branch offset to fill in once its label is bound.
struct Jump {
    from: usize,
    operand: std::ops::Range<usize>,
    to: Label,
}

#[derive(Default)]
pub struct CodeWriter {
    pub max_stack: u16,
    pub max_locals: u16,
    code: Vec<u8>,
    labels: Vec<Option<usize>>,
    jumps: Vec<Jump>,
    handlers: Vec<([Label; 3], Option<CpIndex>)>,
    attributes: Vec<(String, Vec<u8>)>,
}

/// Asks the decoder for the opcode that makes `wanted` out of `operands`, so that the two cannot disagree.
fn encode(wanted: Bytecode, prefix: &[u8], operands: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = [prefix, &[0], operands].concat();
    let length = bytes.len() as u32;
    (0..=u8::MAX).find(|&opcode| {
        bytes[prefix.len()] = opcode;
        decode(&bytes, 0) == Ok((wanted, length))
    })?;
    Some(bytes)
}

fn shortest_encoding(bytecode: Bytecode) -> Option<Vec<u8>> {
    use Bytecode::*;
    let with = |operands: &[u8]| encode(bytecode, &[], operands);
    let wide = |operands: &[u16]| encode(bytecode, &[WIDE], &words(operands.iter().copied()));
    match bytecode {
        IntConst(value) => with(&[]).or_else(|| with(&[value as u8])).or_else(|| with(&(value as i16).to_be_bytes())),
        Load(_, Local(local)) | Store(_, Local(local)) | Ret(Local(local)) => {
            with(&[]).or_else(|| with(&[local as u8])).or_else(|| wide(&[local]))
        }
        Iinc(Local(local), by) => with(&[local as u8, by as u8]).or_else(|| wide(&[local, by.cast_unsigned()])),
        Ldc(index) => with(&[index.0 as u8]).or_else(|| with(&index.0.to_be_bytes())),
        Ldc2(index)
        | GetStatic(index)
        | PutStatic(index)
        | GetField(index)
        | PutField(index)
        | Invoke(_, index)
        | New(index)
        | NewReferenceArray(index)
        | CheckCast(index)
        | InstanceOf(index) => with(&index.0.to_be_bytes()),
        InvokeDynamic(index) => with(&words([index.0, 0])),
        NewMultiArray(index, dimensions) => with(&[&index.0.to_be_bytes()[..], &[dimensions]].concat()),
        NewArray(_) => (4..=11).find_map(|code| with(&[code])),
        _ => with(&[]),
    }
}

impl CodeWriter {
    pub fn new(max_stack: u16, max_locals: u16) -> Self {
        CodeWriter { max_stack, max_locals, ..Self::default() }
    }

    /// The offset of the next instruction.
    pub fn bci(&self) -> u32 {
        self.code.len() as u32
    }

    /// Appends the instruction in its shortest form.
    ///
    /// # Panics
    /// If it has no form: a constant that needs the pool, or one of those that have a method of their own here.
    pub fn emit(&mut self, bytecode: Bytecode) -> &mut Self {
        self.raw(&shortest_encoding(bytecode).unwrap_or_else(|| panic!("{bytecode:?} has no encoding")))
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.code.extend(bytes);
        self
    }

    /// Any call. `invokeinterface` repeats the size of its arguments, which `descriptor` gives.
    pub fn invoke(&mut self, kind: InvokeKind, method: CpIndex, descriptor: impl AsRef<[u8]>) -> &mut Self {
        if kind != InvokeKind::Interface {
            return self.emit(Bytecode::Invoke(kind, method));
        }
        let count = 1 + MethodDescriptor::new(descriptor.as_ref()).param_slots();
        self.raw(&[INVOKE_INTERFACE]).raw(&method.0.to_be_bytes()).raw(&[count as u8, 0])
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    /// Makes `label` stand for the next instruction.
    pub fn bind(&mut self, label: Label) -> &mut Self {
        self.labels[label.0] = Some(self.code.len());
        self
    }

    /// A branch with a 16-bit offset: `code.branch(|to| Bytecode::If(Condition::Eq, to), label)`.
    ///
    /// # Panics
    /// If `make` gives no branch.
    pub fn branch(&mut self, make: impl FnOnce(u32) -> Bytecode, to: Label) -> &mut Self {
        let from = self.code.len();
        self.code.push(encode(make(0), &[], &[0, 0]).expect("a branch instruction")[0]);
        self.jump(from, 2, to)
    }

    /// A `lookupswitch`, whose keys must ascend.
    pub fn switch(&mut self, default: Label, cases: &[(i32, Label)]) -> &mut Self {
        let from = self.code.len();
        self.code.push(LOOKUP_SWITCH);
        self.code.resize(self.code.len().next_multiple_of(4), 0);
        self.jump(from, 4, default).raw(&(cases.len() as u32).to_be_bytes());
        cases.iter().fold(self, |code, &(key, to)| code.raw(&key.to_be_bytes()).jump(from, 4, to))
    }

    fn jump(&mut self, from: usize, size: usize, to: Label) -> &mut Self {
        self.jumps.push(Jump { from, operand: self.code.len()..self.code.len() + size, to });
        self.raw(&[0; 4][..size])
    }

    pub fn handler(&mut self, start: Label, end: Label, handler: Label, catch_type: Option<CpIndex>) -> &mut Self {
        self.handlers.push(([start, end, handler], catch_type));
        self
    }

    pub fn attribute(&mut self, name: &str, data: &[u8]) -> &mut Self {
        self.attributes.push((name.to_owned(), data.to_vec()));
        self
    }

    pub(super) fn finish(mut self, pool: &mut PoolWriter) -> Vec<u8> {
        let position = |label: Label| self.labels[label.0].expect("every label in use is bound");
        for Jump { from, operand, to } in self.jumps {
            let offset = position(to) as i32 - from as i32;
            match &mut self.code[operand] {
                near @ [_, _] => near.copy_from_slice(&pool.narrow::<i16, _>(offset, "jump").to_be_bytes()),
                far => far.copy_from_slice(&offset.to_be_bytes()),
            }
        }
        let (mut handlers, mut attributes) = (List::default(), List::default());
        for (labels, catch_type) in self.handlers {
            handlers.push(labels.map(|at| position(at) as u16).into_iter().chain([catch_type.unwrap_or_default().0]));
        }
        self.attributes.iter().for_each(|(name, data)| attributes.push_attribute(pool, (name, data)));
        let mut bytes = words([self.max_stack, self.max_locals, 0, pool.narrow(self.code.len(), "method")]);
        bytes.extend(self.code);
        handlers.write(pool, &mut bytes);
        attributes.write(pool, &mut bytes);
        bytes
    }
}
