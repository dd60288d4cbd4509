//! Annotations (JVMS 4.7.16), as far as the VM needs them. Format checking leaves their content alone (JVMS 4.8).

use crate::{ConstantPool, Reader};

const MAX_NESTING: u32 = 64;

/// The descriptors of an attribute's annotations. It ends at the first damage.
#[derive(Clone, Debug)]
pub struct AnnotationTypes<'a> {
    pool: ConstantPool<'a>,
    reader: Reader<'a>,
    remaining: u16,
}

impl<'a> AnnotationTypes<'a> {
    pub(crate) fn new(pool: ConstantPool<'a>, mut reader: Reader<'a>) -> Self {
        let remaining = reader.u16().unwrap_or(0);
        AnnotationTypes { pool, reader, remaining }
    }
}

impl<'a> Iterator for AnnotationTypes<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let remaining = std::mem::take(&mut self.remaining).checked_sub(1)?;
        let descriptor = self.pool.utf8(self.reader.index()?)?;
        skip_pairs(&mut self.reader, MAX_NESTING)?;
        self.remaining = remaining;
        Some(descriptor)
    }
}

fn skip_pairs(reader: &mut Reader<'_>, depth: u32) -> Option<()> {
    (0..reader.u16()?).try_for_each(|_| reader.index().and_then(|_name| skip_value(reader, depth)))
}

fn skip_value(reader: &mut Reader<'_>, depth: u32) -> Option<()> {
    let depth = depth.checked_sub(1)?;
    match reader.u8()? {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' | b's' | b'c' => reader.bytes(2).map(drop),
        b'e' => reader.bytes(4).map(drop),
        b'@' => reader.index().and_then(|_type| skip_pairs(reader, depth)),
        b'[' => (0..reader.u16()?).try_for_each(|_| skip_value(reader, depth)),
        _ => None,
    }
}
