//! The one table of opcodes, from which the decoder and the mnemonics are made.

use super::ArithmeticOp::*;
use super::Bytecode::*;
use super::Condition::*;
use super::Kind::*;
use super::Shuffle::*;
use super::{Bytecode, BytecodeError, Comparison, InvokeKind, Local};
use crate::{BasicType, CpIndex, Reader};

type Decoded<T> = Result<T, BytecodeError>;

macro_rules! opcodes {
    (|$operands:ident| $($opcode:literal $mnemonic:literal $bytecode:expr,)*) => {
        /// The instruction at `bci`, and the offset after it. Its branch targets lie within `code`.
        #[inline(always)]
        pub fn decode(code: &[u8], bci: u32) -> Decoded<(Bytecode, u32)> {
            let mut $operands = Operands { code, bci, reader: Reader::at(code, bci) };
            let bytecode = match $operands.u8()? {
                $($opcode => $bytecode,)*
                opcode => return Err(BytecodeError::UnknownOpcode { opcode }),
            };
            Ok((bytecode, $operands.reader.offset_in(code)))
        }

        pub fn mnemonic(opcode: u8) -> Option<&'static str> {
            match opcode {
                $($opcode => Some($mnemonic),)*
                _ => None,
            }
        }
    };
}

opcodes! { |it|
    0x00 "nop"             Nop,
    0x01 "aconst_null"     NullConst,
    0x02 "iconst_m1"       IntConst(-1),
    0x03 "iconst_0"        IntConst(0),
    0x04 "iconst_1"        IntConst(1),
    0x05 "iconst_2"        IntConst(2),
    0x06 "iconst_3"        IntConst(3),
    0x07 "iconst_4"        IntConst(4),
    0x08 "iconst_5"        IntConst(5),
    0x09 "lconst_0"        LongConst(0),
    0x0a "lconst_1"        LongConst(1),
    0x0b "fconst_0"        FloatConst(0.0),
    0x0c "fconst_1"        FloatConst(1.0),
    0x0d "fconst_2"        FloatConst(2.0),
    0x0e "dconst_0"        DoubleConst(0.0),
    0x0f "dconst_1"        DoubleConst(1.0),
    0x10 "bipush"          IntConst(it.i8()?.into()),
    0x11 "sipush"          IntConst(it.i16()?.into()),
    0x12 "ldc"             Ldc(CpIndex(it.u8()?.into())),
    0x13 "ldc_w"           Ldc(it.index()?),
    0x14 "ldc2_w"          Ldc2(it.index()?),
    0x15 "iload"           Load(Int, it.local()?),
    0x16 "lload"           Load(Long, it.local()?),
    0x17 "fload"           Load(Float, it.local()?),
    0x18 "dload"           Load(Double, it.local()?),
    0x19 "aload"           Load(Reference, it.local()?),
    0x1a "iload_0"         Load(Int, Local(0)),
    0x1b "iload_1"         Load(Int, Local(1)),
    0x1c "iload_2"         Load(Int, Local(2)),
    0x1d "iload_3"         Load(Int, Local(3)),
    0x1e "lload_0"         Load(Long, Local(0)),
    0x1f "lload_1"         Load(Long, Local(1)),
    0x20 "lload_2"         Load(Long, Local(2)),
    0x21 "lload_3"         Load(Long, Local(3)),
    0x22 "fload_0"         Load(Float, Local(0)),
    0x23 "fload_1"         Load(Float, Local(1)),
    0x24 "fload_2"         Load(Float, Local(2)),
    0x25 "fload_3"         Load(Float, Local(3)),
    0x26 "dload_0"         Load(Double, Local(0)),
    0x27 "dload_1"         Load(Double, Local(1)),
    0x28 "dload_2"         Load(Double, Local(2)),
    0x29 "dload_3"         Load(Double, Local(3)),
    0x2a "aload_0"         Load(Reference, Local(0)),
    0x2b "aload_1"         Load(Reference, Local(1)),
    0x2c "aload_2"         Load(Reference, Local(2)),
    0x2d "aload_3"         Load(Reference, Local(3)),
    0x2e "iaload"          ArrayLoad(BasicType::Int),
    0x2f "laload"          ArrayLoad(BasicType::Long),
    0x30 "faload"          ArrayLoad(BasicType::Float),
    0x31 "daload"          ArrayLoad(BasicType::Double),
    0x32 "aaload"          ArrayLoad(BasicType::Reference),
    0x33 "baload"          ArrayLoad(BasicType::Byte),
    0x34 "caload"          ArrayLoad(BasicType::Char),
    0x35 "saload"          ArrayLoad(BasicType::Short),
    0x36 "istore"          Store(Int, it.local()?),
    0x37 "lstore"          Store(Long, it.local()?),
    0x38 "fstore"          Store(Float, it.local()?),
    0x39 "dstore"          Store(Double, it.local()?),
    0x3a "astore"          Store(Reference, it.local()?),
    0x3b "istore_0"        Store(Int, Local(0)),
    0x3c "istore_1"        Store(Int, Local(1)),
    0x3d "istore_2"        Store(Int, Local(2)),
    0x3e "istore_3"        Store(Int, Local(3)),
    0x3f "lstore_0"        Store(Long, Local(0)),
    0x40 "lstore_1"        Store(Long, Local(1)),
    0x41 "lstore_2"        Store(Long, Local(2)),
    0x42 "lstore_3"        Store(Long, Local(3)),
    0x43 "fstore_0"        Store(Float, Local(0)),
    0x44 "fstore_1"        Store(Float, Local(1)),
    0x45 "fstore_2"        Store(Float, Local(2)),
    0x46 "fstore_3"        Store(Float, Local(3)),
    0x47 "dstore_0"        Store(Double, Local(0)),
    0x48 "dstore_1"        Store(Double, Local(1)),
    0x49 "dstore_2"        Store(Double, Local(2)),
    0x4a "dstore_3"        Store(Double, Local(3)),
    0x4b "astore_0"        Store(Reference, Local(0)),
    0x4c "astore_1"        Store(Reference, Local(1)),
    0x4d "astore_2"        Store(Reference, Local(2)),
    0x4e "astore_3"        Store(Reference, Local(3)),
    0x4f "iastore"         ArrayStore(BasicType::Int),
    0x50 "lastore"         ArrayStore(BasicType::Long),
    0x51 "fastore"         ArrayStore(BasicType::Float),
    0x52 "dastore"         ArrayStore(BasicType::Double),
    0x53 "aastore"         ArrayStore(BasicType::Reference),
    0x54 "bastore"         ArrayStore(BasicType::Byte),
    0x55 "castore"         ArrayStore(BasicType::Char),
    0x56 "sastore"         ArrayStore(BasicType::Short),
    0x57 "pop"             Bytecode::Shuffle(Pop),
    0x58 "pop2"            Bytecode::Shuffle(Pop2),
    0x59 "dup"             Bytecode::Shuffle(Dup),
    0x5a "dup_x1"          Bytecode::Shuffle(DupX1),
    0x5b "dup_x2"          Bytecode::Shuffle(DupX2),
    0x5c "dup2"            Bytecode::Shuffle(Dup2),
    0x5d "dup2_x1"         Bytecode::Shuffle(Dup2X1),
    0x5e "dup2_x2"         Bytecode::Shuffle(Dup2X2),
    0x5f "swap"            Bytecode::Shuffle(Swap),
    0x60 "iadd"            Arithmetic(Add, Int),
    0x61 "ladd"            Arithmetic(Add, Long),
    0x62 "fadd"            Arithmetic(Add, Float),
    0x63 "dadd"            Arithmetic(Add, Double),
    0x64 "isub"            Arithmetic(Sub, Int),
    0x65 "lsub"            Arithmetic(Sub, Long),
    0x66 "fsub"            Arithmetic(Sub, Float),
    0x67 "dsub"            Arithmetic(Sub, Double),
    0x68 "imul"            Arithmetic(Mul, Int),
    0x69 "lmul"            Arithmetic(Mul, Long),
    0x6a "fmul"            Arithmetic(Mul, Float),
    0x6b "dmul"            Arithmetic(Mul, Double),
    0x6c "idiv"            Arithmetic(Div, Int),
    0x6d "ldiv"            Arithmetic(Div, Long),
    0x6e "fdiv"            Arithmetic(Div, Float),
    0x6f "ddiv"            Arithmetic(Div, Double),
    0x70 "irem"            Arithmetic(Rem, Int),
    0x71 "lrem"            Arithmetic(Rem, Long),
    0x72 "frem"            Arithmetic(Rem, Float),
    0x73 "drem"            Arithmetic(Rem, Double),
    0x74 "ineg"            Negate(Int),
    0x75 "lneg"            Negate(Long),
    0x76 "fneg"            Negate(Float),
    0x77 "dneg"            Negate(Double),
    0x78 "ishl"            Arithmetic(Shl, Int),
    0x79 "lshl"            Arithmetic(Shl, Long),
    0x7a "ishr"            Arithmetic(Shr, Int),
    0x7b "lshr"            Arithmetic(Shr, Long),
    0x7c "iushr"           Arithmetic(Ushr, Int),
    0x7d "lushr"           Arithmetic(Ushr, Long),
    0x7e "iand"            Arithmetic(And, Int),
    0x7f "land"            Arithmetic(And, Long),
    0x80 "ior"             Arithmetic(Or, Int),
    0x81 "lor"             Arithmetic(Or, Long),
    0x82 "ixor"            Arithmetic(Xor, Int),
    0x83 "lxor"            Arithmetic(Xor, Long),
    0x84 "iinc"            Iinc(it.local()?, it.i8()?.into()),
    0x85 "i2l"             Convert(Int, BasicType::Long),
    0x86 "i2f"             Convert(Int, BasicType::Float),
    0x87 "i2d"             Convert(Int, BasicType::Double),
    0x88 "l2i"             Convert(Long, BasicType::Int),
    0x89 "l2f"             Convert(Long, BasicType::Float),
    0x8a "l2d"             Convert(Long, BasicType::Double),
    0x8b "f2i"             Convert(Float, BasicType::Int),
    0x8c "f2l"             Convert(Float, BasicType::Long),
    0x8d "f2d"             Convert(Float, BasicType::Double),
    0x8e "d2i"             Convert(Double, BasicType::Int),
    0x8f "d2l"             Convert(Double, BasicType::Long),
    0x90 "d2f"             Convert(Double, BasicType::Float),
    0x91 "i2b"             Convert(Int, BasicType::Byte),
    0x92 "i2c"             Convert(Int, BasicType::Char),
    0x93 "i2s"             Convert(Int, BasicType::Short),
    0x94 "lcmp"            Compare(Comparison::Long),
    0x95 "fcmpl"           Compare(Comparison::FloatL),
    0x96 "fcmpg"           Compare(Comparison::FloatG),
    0x97 "dcmpl"           Compare(Comparison::DoubleL),
    0x98 "dcmpg"           Compare(Comparison::DoubleG),
    0x99 "ifeq"            If(Eq, it.near()?),
    0x9a "ifne"            If(Ne, it.near()?),
    0x9b "iflt"            If(Lt, it.near()?),
    0x9c "ifge"            If(Ge, it.near()?),
    0x9d "ifgt"            If(Gt, it.near()?),
    0x9e "ifle"            If(Le, it.near()?),
    0x9f "if_icmpeq"       IfIcmp(Eq, it.near()?),
    0xa0 "if_icmpne"       IfIcmp(Ne, it.near()?),
    0xa1 "if_icmplt"       IfIcmp(Lt, it.near()?),
    0xa2 "if_icmpge"       IfIcmp(Ge, it.near()?),
    0xa3 "if_icmpgt"       IfIcmp(Gt, it.near()?),
    0xa4 "if_icmple"       IfIcmp(Le, it.near()?),
    0xa5 "if_acmpeq"       IfAcmp(Eq, it.near()?),
    0xa6 "if_acmpne"       IfAcmp(Ne, it.near()?),
    0xa7 "goto"            Goto(it.near()?),
    0xa8 "jsr"             Jsr(it.near()?),
    0xa9 "ret"             Ret(it.local()?),
    0xaa "tableswitch"     Bytecode::Switch(it.switch(true)?),
    0xab "lookupswitch"    Bytecode::Switch(it.switch(false)?),
    0xac "ireturn"         Return(Some(Int)),
    0xad "lreturn"         Return(Some(Long)),
    0xae "freturn"         Return(Some(Float)),
    0xaf "dreturn"         Return(Some(Double)),
    0xb0 "areturn"         Return(Some(Reference)),
    0xb1 "return"          Return(None),
    0xb2 "getstatic"       GetStatic(it.index()?),
    0xb3 "putstatic"       PutStatic(it.index()?),
    0xb4 "getfield"        GetField(it.index()?),
    0xb5 "putfield"        PutField(it.index()?),
    0xb6 "invokevirtual"   Invoke(InvokeKind::Virtual, it.index()?),
    0xb7 "invokespecial"   Invoke(InvokeKind::Special, it.index()?),
    0xb8 "invokestatic"    Invoke(InvokeKind::Static, it.index()?),
    0xb9 "invokeinterface" Invoke(InvokeKind::Interface, it.padded_index(0x00ff)?),
    0xba "invokedynamic"   InvokeDynamic(it.padded_index(0xffff)?),
    0xbb "new"             New(it.index()?),
    0xbc "newarray"        NewArray(it.array_type()?),
    0xbd "anewarray"       NewReferenceArray(it.index()?),
    0xbe "arraylength"     ArrayLength,
    0xbf "athrow"          Throw,
    0xc0 "checkcast"       CheckCast(it.index()?),
    0xc1 "instanceof"      InstanceOf(it.index()?),
    0xc2 "monitorenter"    MonitorEnter,
    0xc3 "monitorexit"     MonitorExit,
    0xc4 "wide"            it.wide()?,
    0xc5 "multianewarray"  NewMultiArray(it.index()?, it.u8()?),
    0xc6 "ifnull"          IfNull(Eq, it.near()?),
    0xc7 "ifnonnull"       IfNull(Ne, it.near()?),
    0xc8 "goto_w"          Goto(it.far()?),
    0xc9 "jsr_w"           Jsr(it.far()?),
}

struct Operands<'a> {
    code: &'a [u8],
    bci: u32,
    reader: Reader<'a>,
}

impl Operands<'_> {
    #[inline]
    fn u8(&mut self) -> Decoded<u8> {
        self.reader.u8().ok_or(BytecodeError::Truncated)
    }

    #[inline]
    fn u16(&mut self) -> Decoded<u16> {
        self.reader.u16().ok_or(BytecodeError::Truncated)
    }

    #[inline]
    fn i8(&mut self) -> Decoded<i8> {
        self.u8().map(u8::cast_signed)
    }

    #[inline]
    fn i16(&mut self) -> Decoded<i16> {
        self.u16().map(u16::cast_signed)
    }

    #[inline]
    fn i32(&mut self) -> Decoded<i32> {
        self.reader.u32().map(u32::cast_signed).ok_or(BytecodeError::Truncated)
    }

    #[inline]
    fn index(&mut self) -> Decoded<CpIndex> {
        self.u16().map(CpIndex)
    }

    /// An index and two more bytes, of which the `reserved` bits are zero.
    #[inline]
    fn padded_index(&mut self, reserved: u16) -> Decoded<CpIndex> {
        let index = self.index()?;
        if self.u16()? & reserved == 0 { Ok(index) } else { Err(BytecodeError::NonZeroOperand) }
    }

    #[inline]
    fn local(&mut self) -> Decoded<Local> {
        Ok(Local(self.u8()?.into()))
    }

    #[inline]
    fn target(&self, offset: i32) -> Decoded<u32> {
        let target = self.bci.checked_add_signed(offset);
        target.filter(|&target| (target as usize) < self.code.len()).ok_or(BytecodeError::TargetOutsideCode)
    }

    #[inline]
    fn near(&mut self) -> Decoded<u32> {
        self.i16().and_then(|offset| self.target(offset.into()))
    }

    #[inline]
    fn far(&mut self) -> Decoded<u32> {
        self.i32().and_then(|offset| self.target(offset))
    }

    #[inline]
    fn array_type(&mut self) -> Decoded<BasicType> {
        let code = self.u8()?;
        let letter = b"ZCFDBSIJ".get(usize::from(code.wrapping_sub(4)));
        letter.and_then(|&letter| BasicType::from_letter(letter)).ok_or(BytecodeError::UnknownArrayType { code })
    }

    fn wide(&mut self) -> Decoded<Bytecode> {
        let (opcode, local) = (self.u8()?, Local(self.u16()?));
        // The narrow form, with operands of zero, tells which instruction is widened.
        match decode(&[opcode, 0, 0], 0) {
            Ok((Load(kind, _), 2)) => Ok(Load(kind, local)),
            Ok((Store(kind, _), 2)) => Ok(Store(kind, local)),
            Ok((Ret(_), _)) => Ok(Ret(local)),
            Ok((Iinc(..), _)) => Ok(Iinc(local, self.i16()?)),
            _ => Err(BytecodeError::UnknownOpcode { opcode }),
        }
    }

    fn switch(&mut self, is_table: bool) -> Decoded<super::Switch> {
        self.reader = Reader::at(self.code, (self.bci + 1).next_multiple_of(4));
        let default = self.far()?;
        let first = i64::from(self.i32()?);
        let count = if is_table { i64::from(self.i32()?) - first + 1 } else { first };
        if count < i64::from(is_table) {
            return Err(BytecodeError::SwitchOrder);
        }
        let (Ok(bci), Ok(count)) = (u16::try_from(self.bci), u16::try_from(count)) else {
            return Err(BytecodeError::Truncated);
        };
        let mut previous_key = None;
        for _ in 0..count {
            if !is_table {
                let key = Some(self.i32()?);
                if key <= std::mem::replace(&mut previous_key, key) {
                    return Err(BytecodeError::SwitchOrder);
                }
            }
            self.far()?;
        }
        Ok(super::Switch { default, is_table, bci, count })
    }
}
