//! Big-endian reading that answers `None` past the end.

use byteorder::{BigEndian, ByteOrder};
use std::marker::PhantomData;

use crate::CpIndex;

/// A cursor over class-file bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader { rest: bytes }
    }

    #[inline]
    pub fn at(bytes: &'a [u8], offset: u32) -> Self {
        Reader { rest: bytes.get(offset as usize..).unwrap_or_default() }
    }

    /// The bytes not read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The position within `whole`, of which this must be reading a part.
    #[inline]
    pub(crate) fn offset_in(&self, whole: &[u8]) -> u32 {
        self.rest.as_ptr().addr().wrapping_sub(whole.as_ptr().addr()) as u32
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        Some(taken)
    }

    #[inline]
    pub fn u8(&mut self) -> Option<u8> {
        self.bytes(1).map(|bytes| bytes[0])
    }

    #[inline]
    pub fn u16(&mut self) -> Option<u16> {
        self.bytes(2).map(BigEndian::read_u16)
    }

    #[inline]
    pub fn u32(&mut self) -> Option<u32> {
        self.bytes(4).map(BigEndian::read_u32)
    }

    #[inline]
    pub fn u64(&mut self) -> Option<u64> {
        self.bytes(8).map(BigEndian::read_u64)
    }

    #[inline]
    pub fn index(&mut self) -> Option<CpIndex> {
        self.u16().map(CpIndex)
    }

    /// An index for which zero means "none".
    #[inline]
    pub(crate) fn optional_index(&mut self) -> Option<Option<CpIndex>> {
        self.index().map(|index| (index.0 != 0).then_some(index))
    }

    /// A 16-bit count and that many entries.
    #[inline]
    pub fn table<T: Entry>(&mut self) -> Option<Table<'a, T>> {
        let count = self.u16()?;
        self.entries(count.into())
    }

    #[inline]
    pub(crate) fn entries<T: Entry>(&mut self, count: usize) -> Option<Table<'a, T>> {
        Some(Table { reader: Reader::new(self.bytes(count * T::SIZE)?), entry: PhantomData })
    }
}

/// A structure of fixed size.
pub trait Entry: Sized {
    const SIZE: usize;
    fn read(reader: &mut Reader<'_>) -> Option<Self>;
}

impl Entry for CpIndex {
    const SIZE: usize = 2;

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.index()
    }
}

/// An iterator over consecutive entries.
#[derive(Clone, Debug)]
pub struct Table<'a, T> {
    reader: Reader<'a>,
    entry: PhantomData<T>,
}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Table { reader: Reader::default(), entry: PhantomData }
    }
}

impl<T: Entry> Iterator for Table<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        T::read(&mut self.reader)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.reader.rest.len() / T::SIZE;
        (count, Some(count))
    }
}

impl<T: Entry> ExactSizeIterator for Table<'_, T> {}
