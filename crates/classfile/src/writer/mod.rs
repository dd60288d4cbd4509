//! Writes class files, for the classes that the VM makes and for tests. Names are modified UTF-8.
//!
//! It checks nothing but sizes, so it can write illegal classes too.

mod code;
mod pool;

pub use code::{CodeWriter, Label};
pub use pool::PoolWriter;

use crate::class::MAGIC;
use crate::{AccessFlags, ClassError, CpIndex};

/// An attribute's name and content.
pub type RawAttribute<'a> = (&'a str, &'a [u8]);

/// Big-endian bytes for 16-bit values, of which most attributes consist.
pub fn words(values: impl IntoIterator<Item = u16>) -> Vec<u8> {
    values.into_iter().flat_map(u16::to_be_bytes).collect()
}

/// Items behind a 16-bit count.
#[derive(Default)]
struct List {
    count: usize,
    bytes: Vec<u8>,
}

impl List {
    fn push(&mut self, values: impl IntoIterator<Item = u16>) {
        self.count += 1;
        self.bytes.extend(values.into_iter().flat_map(u16::to_be_bytes));
    }

    fn push_attribute(&mut self, pool: &mut PoolWriter, (name, data): RawAttribute<'_>) {
        self.push([pool.utf8(name).0]);
        self.bytes.extend((data.len() as u32).to_be_bytes());
        self.bytes.extend(data);
    }

    fn push_member(&mut self, pool: &mut PoolWriter, header: [u16; 3], attributes: &[RawAttribute<'_>]) {
        self.push(header);
        let mut list = List::default();
        attributes.iter().for_each(|&attribute| list.push_attribute(pool, attribute));
        list.write(pool, &mut self.bytes);
    }

    fn write(&self, pool: &mut PoolWriter, out: &mut Vec<u8>) {
        out.extend(pool.narrow::<u16, _>(self.count, "table").to_be_bytes());
        out.extend(&self.bytes);
    }
}

pub struct ClassWriter {
    pub pool: PoolWriter,
    pub this_class: CpIndex,
    super_class: CpIndex,
    major: u16,
    flags: AccessFlags,
    interfaces: List,
    fields: List,
    methods: List,
    attributes: List,
}

impl ClassWriter {
    pub fn new(major: u16, flags: AccessFlags, name: impl AsRef<[u8]>, superclass: impl AsRef<[u8]>) -> Self {
        let mut pool = PoolWriter::default();
        let (this_class, super_class) = (pool.class(name), pool.class(superclass));
        let [interfaces, fields, methods, attributes] = Default::default();
        ClassWriter { pool, this_class, super_class, major, flags, interfaces, fields, methods, attributes }
    }

    pub fn interface(&mut self, name: impl AsRef<[u8]>) {
        self.interfaces.push([self.pool.class(name).0]);
    }

    pub fn field(
        &mut self,
        flags: AccessFlags,
        name: impl AsRef<[u8]>,
        descriptor: impl AsRef<[u8]>,
        attributes: &[RawAttribute<'_>],
    ) {
        let header = [flags.bits(), self.pool.utf8(name).0, self.pool.utf8(descriptor).0];
        self.fields.push_member(&mut self.pool, header, attributes);
    }

    pub fn method(
        &mut self,
        flags: AccessFlags,
        name: impl AsRef<[u8]>,
        descriptor: impl AsRef<[u8]>,
        code: Option<CodeWriter>,
        attributes: &[RawAttribute<'_>],
    ) {
        let header = [flags.bits(), self.pool.utf8(name).0, self.pool.utf8(descriptor).0];
        let code = code.map(|code| code.finish(&mut self.pool));
        let all: Vec<_> = code.iter().map(|code| ("Code", code.as_slice())).chain(attributes.iter().copied()).collect();
        self.methods.push_member(&mut self.pool, header, &all);
    }

    pub fn attribute(&mut self, name: &str, data: &[u8]) {
        self.attributes.push_attribute(&mut self.pool, (name, data));
    }

    /// The class file, unless something in it outgrew the format.
    pub fn finish(mut self) -> Result<Vec<u8>, ClassError> {
        let mut body = words([self.flags.bits(), self.this_class.0, self.super_class.0]);
        for list in [&self.interfaces, &self.fields, &self.methods, &self.attributes] {
            list.write(&mut self.pool, &mut body);
        }
        Ok([&MAGIC.to_be_bytes()[..], &words([0, self.major]), &self.pool.finish()?, &body].concat())
    }
}
