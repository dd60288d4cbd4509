//! Fields and methods (JVMS 4.5, 4.6).

use crate::{AccessFlags, Attributes, Code, ConstantPool, Reader, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    /// Without unassigned bits. A class initializer's are always `STATIC`.
    pub flags: AccessFlags,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    /// Of the `field_info` or `method_info` in the class file.
    pub offset: u32,
    /// Of the content of the `Code` attribute, or 0.
    pub code_offset: u32,
}

impl<'a> Member<'a> {
    /// Rebuilds the view from [`Member::offset`].
    pub fn at(pool: ConstantPool<'a>, offset: u32) -> Option<Self> {
        let mut member = Self::without_code(pool, offset)?;
        if member.is_method()
            && let Some(code) = member.attributes(pool).find(b"Code")
        {
            member.code_offset = Reader::new(code).offset_in(pool.bytes());
        }
        Some(member)
    }

    #[inline]
    pub(crate) fn without_code(pool: ConstantPool<'a>, offset: u32) -> Option<Self> {
        let mut reader = Reader::at(pool.bytes(), offset);
        let bits = reader.u16()?;
        let (name, descriptor) = (pool.utf8(reader.index()?)?, pool.utf8(reader.index()?)?);
        let flags = match descriptor {
            [b'(', ..] if name == names::CLINIT => AccessFlags::STATIC,
            [b'(', ..] => AccessFlags::of_method(bits),
            _ => AccessFlags::of_field(bits),
        };
        Some(Member { flags, name, descriptor, offset, code_offset: 0 })
    }

    pub fn is_method(&self) -> bool {
        self.descriptor.starts_with(b"(")
    }

    pub fn attributes(&self, pool: ConstantPool<'a>) -> Attributes<'a> {
        Attributes::of_member(pool, self.offset)
    }

    pub fn code(&self, pool: ConstantPool<'a>) -> Option<Code<'a>> {
        Code::at(pool, self.code_offset)
    }
}
