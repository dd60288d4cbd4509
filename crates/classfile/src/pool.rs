//! The constant pool (JVMS 4.4).

use crate::Reader;

/// An index into the constant pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct CpIndex(pub u16);

pub(crate) mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum MemberKind {
    Field = tag::FIELD,
    Method = tag::METHOD,
    InterfaceMethod = tag::INTERFACE_METHOD,
}

/// JVMS 4.4.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    pub class: CpIndex,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    pub kind: MemberKind,
}

/// A dynamic constant or call site (JVMS 4.4.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicRef<'a> {
    /// The position in the `BootstrapMethods` attribute.
    pub bootstrap: u16,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
}

/// The behavior of a method handle (JVMS 5.4.3.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum ReferenceKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

impl ReferenceKind {
    pub fn from_u8(number: u8) -> Option<Self> {
        use ReferenceKind::*;
        let kinds = [
            GetField,
            GetStatic,
            PutField,
            PutStatic,
            InvokeVirtual,
            InvokeStatic,
            InvokeSpecial,
            NewInvokeSpecial,
            InvokeInterface,
        ];
        kinds.get(usize::from(number).checked_sub(1)?).copied()
    }

    pub fn is_field(self) -> bool {
        self as u8 <= Self::PutStatic as u8
    }
}

/// An entry, with the text that it refers to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant<'a> {
    Utf8(&'a [u8]),
    Integer(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    Class(&'a [u8]),
    String(&'a [u8]),
    Member(MemberRef<'a>),
    NameAndType(&'a [u8], &'a [u8]),
    /// The index is of a [`Constant::Member`].
    MethodHandle(ReferenceKind, CpIndex),
    MethodType(&'a [u8]),
    Dynamic(DynamicRef<'a>),
    InvokeDynamic(DynamicRef<'a>),
}

/// Accessors answer `None` for an index that is out of range or names another kind of entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConstantPool<'a> {
    bytes: &'a [u8],
    offsets: &'a [u32],
}

impl<'a> ConstantPool<'a> {
    /// `bytes` is the whole class file. `offsets` locates each entry's tag, and is 0 for an unusable index.
    #[inline]
    pub const fn new(bytes: &'a [u8], offsets: &'a [u32]) -> Self {
        ConstantPool { bytes, offsets }
    }

    /// The whole class file.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    pub fn offsets(self) -> &'a [u32] {
        self.offsets
    }

    /// The class file's major version.
    #[inline]
    pub fn major_version(self) -> u16 {
        Reader::at(self.bytes, 6).u16().unwrap_or(0)
    }

    /// `constant_pool_count`: one more than the highest index.
    #[inline]
    pub fn len(self) -> usize {
        self.offsets.len()
    }

    pub fn is_empty(self) -> bool {
        self.len() <= 1
    }

    /// The tag and what follows it. Offset 0 holds the magic number, whose first byte is no tag.
    #[inline]
    pub(crate) fn entry(self, index: CpIndex) -> Option<(u8, Reader<'a>)> {
        let mut reader = Reader::at(self.bytes, *self.offsets.get(usize::from(index.0))?);
        Some((reader.u8()?, reader))
    }

    #[inline]
    pub(crate) fn tagged(self, index: CpIndex, wanted: u8) -> Option<Reader<'a>> {
        self.entry(index).and_then(|(tag, reader)| (tag == wanted).then_some(reader))
    }

    pub fn get(self, index: CpIndex) -> Option<Constant<'a>> {
        let (tag, mut reader) = self.entry(index)?;
        Some(match tag {
            tag::UTF8 => Constant::Utf8(self.utf8(index)?),
            tag::INTEGER => Constant::Integer(reader.u32()?.cast_signed()),
            tag::FLOAT => Constant::Float(f32::from_bits(reader.u32()?)),
            tag::LONG => Constant::Long(reader.u64()?.cast_signed()),
            tag::DOUBLE => Constant::Double(f64::from_bits(reader.u64()?)),
            tag::CLASS => Constant::Class(self.class_name(index)?),
            tag::STRING => Constant::String(self.string(index)?),
            tag::NAME_AND_TYPE => self.name_and_type(index).map(|(name, ty)| Constant::NameAndType(name, ty))?,
            tag::METHOD_HANDLE => self.method_handle(index).map(|(kind, to)| Constant::MethodHandle(kind, to))?,
            tag::METHOD_TYPE => Constant::MethodType(self.method_type(index)?),
            tag::DYNAMIC => Constant::Dynamic(self.dynamic(index)?),
            tag::INVOKE_DYNAMIC => Constant::InvokeDynamic(self.dynamic(index)?),
            _ => Constant::Member(self.member_ref(index)?),
        })
    }

    #[inline]
    pub fn utf8(self, index: CpIndex) -> Option<&'a [u8]> {
        let mut reader = self.tagged(index, tag::UTF8)?;
        let length = reader.u16()?;
        reader.bytes(length.into())
    }

    #[inline]
    pub fn class_name(self, index: CpIndex) -> Option<&'a [u8]> {
        self.utf8(self.tagged(index, tag::CLASS)?.index()?)
    }

    #[inline]
    pub fn string(self, index: CpIndex) -> Option<&'a [u8]> {
        self.utf8(self.tagged(index, tag::STRING)?.index()?)
    }

    pub fn method_type(self, index: CpIndex) -> Option<&'a [u8]> {
        self.utf8(self.tagged(index, tag::METHOD_TYPE)?.index()?)
    }

    pub fn method_handle(self, index: CpIndex) -> Option<(ReferenceKind, CpIndex)> {
        let mut reader = self.tagged(index, tag::METHOD_HANDLE)?;
        Some((ReferenceKind::from_u8(reader.u8()?)?, reader.index()?))
    }

    /// The name and the descriptor.
    #[inline]
    pub fn name_and_type(self, index: CpIndex) -> Option<(&'a [u8], &'a [u8])> {
        let mut reader = self.tagged(index, tag::NAME_AND_TYPE)?;
        Some((self.utf8(reader.index()?)?, self.utf8(reader.index()?)?))
    }

    #[inline]
    pub fn member_ref(self, index: CpIndex) -> Option<MemberRef<'a>> {
        let (tag, mut reader) = self.entry(index)?;
        let kind = match tag {
            tag::FIELD => MemberKind::Field,
            tag::METHOD => MemberKind::Method,
            tag::INTERFACE_METHOD => MemberKind::InterfaceMethod,
            _ => return None,
        };
        let class = reader.index()?;
        let (name, descriptor) = self.name_and_type(reader.index()?)?;
        Some(MemberRef { class, name, descriptor, kind })
    }

    /// A dynamic constant or a call site. Only the latter has a method descriptor.
    pub fn dynamic(self, index: CpIndex) -> Option<DynamicRef<'a>> {
        let (tag::DYNAMIC | tag::INVOKE_DYNAMIC, mut reader) = self.entry(index)? else { return None };
        let bootstrap = reader.u16()?;
        let (name, descriptor) = self.name_and_type(reader.index()?)?;
        Some(DynamicRef { bootstrap, name, descriptor })
    }
}
