//! A constant pool that holds each entry once.

use rustc_hash::FxHashMap;

use super::words;
use crate::pool::tag;
use crate::{ClassError, CpIndex, MemberKind, ReferenceKind};

#[derive(Default)]
pub struct PoolWriter {
    bytes: Vec<u8>,
    indices: FxHashMap<Vec<u8>, CpIndex>,
    used: usize,
    /// The first thing in the class that did not fit. Keeping it here spares every call a `Result`.
    overflow: Option<&'static str>,
}

impl PoolWriter {
    pub(super) fn narrow<T: TryFrom<N> + Default, N>(&mut self, value: N, what: &'static str) -> T {
        T::try_from(value).unwrap_or_else(|_| {
            self.overflow.get_or_insert(what);
            T::default()
        })
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>, ClassError> {
        let count = self.narrow(self.used + 1, "constant pool");
        self.overflow.map_or(Ok([words([count]), self.bytes].concat()), |what| Err(ClassError::TooLarge { what }))
    }

    fn add(&mut self, tag: u8, head: &[u8], tail: &[u8]) -> CpIndex {
        *self.indices.entry([&[tag], head, tail].concat()).or_insert_with_key(|entry| {
            let index = CpIndex((self.used + 1) as u16);
            self.used += if matches!(tag, tag::LONG | tag::DOUBLE) { 2 } else { 1 };
            self.bytes.extend(entry);
            index
        })
    }

    fn add_pair(&mut self, tag: u8, first: u16, second: CpIndex) -> CpIndex {
        self.add(tag, &first.to_be_bytes(), &second.0.to_be_bytes())
    }

    fn add_text(&mut self, tag: u8, text: &[u8]) -> CpIndex {
        let text = self.utf8(text);
        self.add(tag, &text.0.to_be_bytes(), &[])
    }

    pub fn utf8(&mut self, text: impl AsRef<[u8]>) -> CpIndex {
        let length: u16 = self.narrow(text.as_ref().len(), "string");
        self.add(tag::UTF8, &length.to_be_bytes(), text.as_ref())
    }

    pub fn integer(&mut self, value: i32) -> CpIndex {
        self.add(tag::INTEGER, &value.to_be_bytes(), &[])
    }

    pub fn float(&mut self, value: f32) -> CpIndex {
        self.add(tag::FLOAT, &value.to_be_bytes(), &[])
    }

    pub fn long(&mut self, value: i64) -> CpIndex {
        self.add(tag::LONG, &value.to_be_bytes(), &[])
    }

    pub fn double(&mut self, value: f64) -> CpIndex {
        self.add(tag::DOUBLE, &value.to_be_bytes(), &[])
    }

    pub fn class(&mut self, name: impl AsRef<[u8]>) -> CpIndex {
        self.add_text(tag::CLASS, name.as_ref())
    }

    pub fn string(&mut self, text: impl AsRef<[u8]>) -> CpIndex {
        self.add_text(tag::STRING, text.as_ref())
    }

    pub fn method_type(&mut self, descriptor: impl AsRef<[u8]>) -> CpIndex {
        self.add_text(tag::METHOD_TYPE, descriptor.as_ref())
    }

    pub fn name_and_type(&mut self, name: impl AsRef<[u8]>, descriptor: impl AsRef<[u8]>) -> CpIndex {
        let (name, descriptor) = (self.utf8(name), self.utf8(descriptor));
        self.add_pair(tag::NAME_AND_TYPE, name.0, descriptor)
    }

    pub fn member_ref(
        &mut self,
        kind: MemberKind,
        class: impl AsRef<[u8]>,
        name: impl AsRef<[u8]>,
        descriptor: impl AsRef<[u8]>,
    ) -> CpIndex {
        let (class, name_and_type) = (self.class(class), self.name_and_type(name, descriptor));
        self.add_pair(kind as u8, class.0, name_and_type)
    }

    pub fn method_handle(&mut self, kind: ReferenceKind, member: CpIndex) -> CpIndex {
        self.add(tag::METHOD_HANDLE, &[kind as u8], &member.0.to_be_bytes())
    }

    /// A call site if `descriptor` is a method's, and otherwise a dynamic constant.
    pub fn dynamic(&mut self, bootstrap: u16, name: impl AsRef<[u8]>, descriptor: impl AsRef<[u8]>) -> CpIndex {
        let tag = if descriptor.as_ref().starts_with(b"(") { tag::INVOKE_DYNAMIC } else { tag::DYNAMIC };
        let name_and_type = self.name_and_type(name, descriptor);
        self.add_pair(tag, bootstrap, name_and_type)
    }
}
