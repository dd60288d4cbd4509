//! Which instruction does a resolved thing. Linking at run time and the optimizer both choose by this.

use rjvm_classfile::{BasicType, Bytecode, CpIndex};
use rjvm_linker::resolve::FieldUse;
use rjvm_runtime::code::Code;
use rjvm_runtime::{Class, Field, Metadata};

use super::list::Ins;
use crate::execute::access::volatile_place;
use crate::execute::instructions::Op::{self, *};
use crate::execute::unit::Unit;

/// As operand `b` of `Link`: `w` is never the bytecode. For a dynamic constant, whose value could look like that.
pub const NO_HINT: u16 = 1;

/// An instruction, with the operands that resolution supplies.
#[derive(Clone, Copy)]
pub struct Linked {
    pub op: Op,
    pub w: u32,
    pub e: u32,
}

/// The field that an instruction names, and what it does with it.
pub fn field_use(bytecode: Bytecode) -> Option<(CpIndex, FieldUse)> {
    let (index, is_static, is_write) = match bytecode {
        Bytecode::GetField(index) => (index, false, false),
        Bytecode::PutField(index) => (index, false, true),
        Bytecode::GetStatic(index) => (index, true, false),
        Bytecode::PutStatic(index) => (index, true, true),
        _ => return None,
    };
    Some((index, FieldUse { is_static, is_write }))
}

/// The instructions that read a value of a type: from a field, a static field and an array.
pub fn readers(basic_type: BasicType) -> [Op; 3] {
    match basic_type {
        BasicType::Boolean | BasicType::Byte => [GetFieldByte, GetStaticByte, GetElementByte],
        BasicType::Char => [GetFieldChar, GetStaticChar, GetElementChar],
        BasicType::Short => [GetFieldShort, GetStaticShort, GetElementShort],
        BasicType::Long => [GetField64, GetStatic64, GetElement64],
        BasicType::Double => [GetFieldDouble, GetStaticDouble, GetElementDouble],
        _ => [GetField32, GetStatic32, GetElement32],
    }
}

/// Likewise those that write one.
pub fn writers(basic_type: BasicType) -> [Op; 3] {
    match basic_type {
        BasicType::Boolean => [PutFieldBoolean, PutStaticBoolean, PutElementByteOrBoolean],
        BasicType::Byte => [PutField8, PutStatic8, PutElement8],
        BasicType::Char | BasicType::Short => [PutField16, PutStatic16, PutElement16],
        BasicType::Long => [PutField64, PutStatic64, PutElement64],
        BasicType::Double => [PutFieldDouble, PutStaticDouble, PutElementDouble],
        BasicType::Reference => [PutFieldReference, PutStaticReference, PutElementReference],
        _ => [PutField32, PutStatic32, PutElement32],
    }
}

/// The intrinsic that the code starts by trying, as an operand.
pub fn intrinsic_of(code: &Code) -> Option<u32> {
    // SAFETY: code starts with an instruction.
    let first = unsafe { Unit::at(code.start()) };
    match first.handler() {
        // Threads that link one call at once must agree, even if the code is superseded meanwhile.
        handler if handler == Forward.handler(0) => intrinsic_of(code.tables.method.code().get()?),
        handler => (handler == TryIntrinsic.handler(0)).then(|| first.w()),
    }
}

impl Linked {
    pub fn new(op: Op, e: u32) -> Self {
        Self { op, w: 0, e }
    }

    pub fn constant(bits: u64) -> Self {
        Self { op: Constant, w: bits as u32, e: (bits >> 32) as u32 }
    }

    pub fn cast(class: &Class) -> Self {
        Self::new(if class.is_array() { CheckCastArray } else { CheckCast }, class.id())
    }

    pub fn field(field: &Field, is_write: bool) -> Self {
        let place = usize::from(field.is_static());
        let (op, e) = match is_write {
            true if field.is_volatile() => {
                ([PutFieldVolatile, PutStaticVolatile][place], volatile_place(field.offset(), field.basic_type))
            }
            true => (writers(field.basic_type)[place], field.offset() as u32),
            false => (readers(field.basic_type)[place], field.offset() as u32),
        };
        Self { op, w: if field.is_static() { field.class().mirror_cell().address() } else { 0 }, e }
    }

    pub fn direct_call(code: &Code, checks_receiver: bool) -> Self {
        let intrinsic = intrinsic_of(code);
        let ops =
            if intrinsic.is_some() { [CallStaticIntrinsic, CallDirectIntrinsic] } else { [CallStatic, CallDirect] };
        Self { op: ops[usize::from(checks_receiver)], w: intrinsic.unwrap_or(0), e: code.start() }
    }

    pub(super) fn ins(self) -> Ins {
        Ins::new(self.op).w(self.w).e(self.e)
    }
}
