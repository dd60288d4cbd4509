//! The `Code` attribute and its debugging tables (JVMS 4.7.3, 4.7.12, 4.7.13).

use crate::{Attributes, ConstantPool, CpIndex, Entry, Local, Reader, Table};

#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytecode: &'a [u8],
    handlers: Reader<'a>,
    attributes: Attributes<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExceptionHandler {
    pub start: u32,
    /// Exclusive.
    pub end: u32,
    pub handler: u32,
    /// `None` catches everything.
    pub catch_type: Option<CpIndex>,
}

impl Entry for ExceptionHandler {
    const SIZE: usize = 8;

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (start, end, handler) = (reader.u16()?.into(), reader.u16()?.into(), reader.u16()?.into());
        Some(ExceptionHandler { start, end, handler, catch_type: reader.optional_index()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineNumber {
    pub start: u32,
    pub line: u16,
}

impl Entry for LineNumber {
    const SIZE: usize = 4;

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(LineNumber { start: reader.u16()?.into(), line: reader.u16()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalVariable {
    pub start: u32,
    /// Exclusive.
    pub end: u32,
    pub name: CpIndex,
    pub descriptor: CpIndex,
    pub local: Local,
}

impl Entry for LocalVariable {
    const SIZE: usize = 10;

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let start = u32::from(reader.u16()?);
        let end = start + u32::from(reader.u16()?);
        let (name, descriptor) = (reader.index()?, reader.index()?);
        Some(LocalVariable { start, end, name, descriptor, local: Local(reader.u16()?) })
    }
}

impl<'a> Code<'a> {
    /// Rebuilds the view from [`crate::Member::code_offset`]; `None` if that is 0.
    pub fn at(pool: ConstantPool<'a>, offset: u32) -> Option<Self> {
        if offset == 0 {
            return None;
        }
        Self::read(pool, Reader::at(pool.bytes(), offset))
    }

    pub(crate) fn read(pool: ConstantPool<'a>, mut reader: Reader<'a>) -> Option<Self> {
        let (max_stack, max_locals, length) = (reader.u16()?, reader.u16()?, reader.u32()?);
        let bytecode = reader.bytes(length as usize)?;
        let handlers = reader;
        reader.table::<ExceptionHandler>()?;
        Some(Code { max_stack, max_locals, bytecode, handlers, attributes: Attributes { pool, reader } })
    }

    pub fn exception_table(&self) -> Table<'a, ExceptionHandler> {
        { self.handlers }.table().unwrap_or_default()
    }

    pub fn attributes(&self) -> Attributes<'a> {
        self.attributes
    }

    fn entries<T: Entry>(&self, name: &'static [u8]) -> impl Iterator<Item = T> + use<'a, T> {
        let tables = self.attributes.iter().filter(move |attribute| attribute.name == name);
        tables.flat_map(|attribute| Reader::new(attribute.data).table().unwrap_or_default())
    }

    pub fn line_numbers(&self) -> impl Iterator<Item = LineNumber> + use<'a> {
        self.entries(b"LineNumberTable")
    }

    pub fn local_variables(&self) -> impl Iterator<Item = LocalVariable> + use<'a> {
        self.entries(b"LocalVariableTable")
    }

    /// The source line of the instruction at `bci`. The entries may come in any order.
    pub fn line_at(&self, bci: u32) -> Option<u16> {
        let exact = self.line_numbers().find(|entry| entry.start == bci);
        let before = || self.line_numbers().filter(|entry| entry.start < bci).max_by_key(|entry| entry.start);
        exact.or_else(before).map(|entry| entry.line)
    }

    pub fn local_name(&self, local: Local, bci: u32) -> Option<&'a [u8]> {
        let variable = self.local_variables().find(|it| it.local == local && (it.start..=it.end).contains(&bci))?;
        self.attributes.pool.utf8(variable.name)
    }
}
