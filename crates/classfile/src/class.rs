//! The outline of a class file (JVMS 4.1).

use std::fmt;

use crate::attributes::read_attribute;
use crate::check::Checker;
use crate::pool::tag;
use crate::{AccessFlags, Attributes, ClassError, ConstantPool, CpIndex, Member, Reader};
use ClassError::Truncated;

pub(crate) const MAGIC: u32 = 0xCAFE_BABE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
}

impl Version {
    pub const OLDEST_MAJOR: u16 = 45;
    pub const PREVIEW_MINOR: u16 = 0xffff;

    fn is_supported(self, options: &ParseOptions) -> bool {
        let is_preview = self == Version { major: options.max_major, minor: Self::PREVIEW_MINOR };
        (Self::OLDEST_MAJOR..=options.max_major).contains(&self.major)
            && (self.major < 56 || self.minor == 0 || (is_preview && (options.preview_enabled || options.trusted)))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ParseOptions {
    pub max_major: u16,
    pub preview_enabled: bool,
    /// Reads the outline only. For the JDK's image and for classes that the VM wrote.
    pub trusted: bool,
}

#[derive(Clone, Debug)]
pub struct ClassFile<'a> {
    pub bytes: &'a [u8],
    pub version: Version,
    /// For [`ConstantPool::new`].
    pub pool_offsets: Vec<u32>,
    pub flags: AccessFlags,
    pub this_class: CpIndex,
    pub name: &'a [u8],
    pub super_class: Option<CpIndex>,
    pub interfaces: Vec<CpIndex>,
    pub fields: Vec<Member<'a>>,
    pub methods: Vec<Member<'a>>,
    /// For [`Attributes::at`].
    pub attributes_offset: u32,
}

impl<'a> ClassFile<'a> {
    /// Reads a class file and applies the format checks of JVMS 4.8.
    pub fn parse(bytes: &'a [u8], options: &ParseOptions) -> Result<Self, ClassError> {
        let class = Self::read(bytes, options)?;
        if class.flags.contains(AccessFlags::MODULE) {
            return Err(ClassError::Module);
        }
        if !options.trusted {
            Checker::check(&class)?;
        }
        Ok(class)
    }

    pub fn pool(&self) -> ConstantPool<'_> {
        ConstantPool::new(self.bytes, &self.pool_offsets)
    }

    pub fn attributes(&self) -> Attributes<'_> {
        Attributes::at(self.pool(), self.attributes_offset)
    }

    pub fn super_name(&self) -> Option<&[u8]> {
        self.pool().class_name(self.super_class?)
    }

    pub fn interface_names(&self) -> impl Iterator<Item = &[u8]> {
        self.interfaces.iter().filter_map(|&index| self.pool().class_name(index))
    }

    fn read(bytes: &'a [u8], options: &ParseOptions) -> Result<Self, ClassError> {
        if u32::try_from(bytes.len()).is_err() {
            return Err(ClassError::TooLarge { what: "file" });
        }
        let mut reader = Reader::new(bytes);
        let version = read_version(&mut reader, options)?;
        let pool_offsets = read_pool(&mut reader, bytes, version.major)?;
        Self::read_after_pool(reader, bytes, version, pool_offsets)
    }

    /// Rebuilds the outline of a class that was parsed before, without reading its pool or checking it again.
    pub fn reopen(pool: ConstantPool<'a>) -> Result<Self, ClassError> {
        let bytes = pool.bytes();
        let version = Version { major: pool.major_version(), minor: Reader::at(bytes, 4).u16().ok_or(Truncated)? };
        let last_entry = pool.offsets().iter().rfind(|&&offset| offset != 0).ok_or(Truncated)?;
        let mut reader = Reader::at(bytes, *last_entry);
        skip_constant(&mut reader, version.major)?;
        Self::read_after_pool(reader, bytes, version, pool.offsets().to_vec())
    }

    fn read_after_pool(
        mut reader: Reader<'a>,
        bytes: &'a [u8],
        version: Version,
        pool_offsets: Vec<u32>,
    ) -> Result<Self, ClassError> {
        let pool = ConstantPool::new(bytes, &pool_offsets);
        let class_name = |what, index| pool.class_name(index).ok_or(ClassError::BadIndex { what, index });

        let flags = AccessFlags::of_class(reader.u16().ok_or(Truncated)?, version.major);
        let this_class = reader.index().ok_or(Truncated)?;
        let name = reborrow(bytes, class_name("this class", this_class)?);
        let super_class = reader.optional_index().ok_or(Truncated)?;
        let interfaces: Vec<CpIndex> = reader.table().ok_or(Truncated)?.collect();
        for &index in super_class.iter().chain(&interfaces) {
            class_name("a supertype", index)?;
        }
        let fields = read_members(&mut reader, bytes, pool)?;
        let methods = read_members(&mut reader, bytes, pool)?;
        let attributes_offset = reader.offset_in(bytes);
        for _ in 0..reader.u16().ok_or(Truncated)? {
            read_attribute(&mut reader).ok_or(Truncated)?;
        }
        if !reader.rest().is_empty() {
            return Err(ClassError::ExtraBytes);
        }
        Ok(ClassFile {
            bytes,
            version,
            pool_offsets,
            flags,
            this_class,
            name,
            super_class,
            interfaces,
            fields,
            methods,
            attributes_offset,
        })
    }
}

/// Gives `part`, which was read through a short-lived pool view, the lifetime of the file it lies in.
#[inline]
fn reborrow<'a>(bytes: &'a [u8], part: &[u8]) -> &'a [u8] {
    Reader::at(bytes, Reader::new(part).offset_in(bytes)).bytes(part.len()).unwrap_or_default()
}

fn read_version(reader: &mut Reader<'_>, options: &ParseOptions) -> Result<Version, ClassError> {
    let mut header = || Some((reader.u32()?, Version { minor: reader.u16()?, major: reader.u16()? }));
    match header().ok_or(Truncated)? {
        (MAGIC, version) if version.is_supported(options) => Ok(version),
        (MAGIC, found) => Err(ClassError::UnsupportedVersion { found, max_major: options.max_major }),
        (found, _) => Err(ClassError::Magic { found }),
    }
}

fn read_pool(reader: &mut Reader<'_>, bytes: &[u8], major: u16) -> Result<Vec<u32>, ClassError> {
    let count = usize::from(reader.u16().ok_or(Truncated)?);
    let mut offsets = vec![0; count];
    let mut index = 1;
    while index < count {
        offsets[index] = reader.offset_in(bytes);
        index += skip_constant(reader, major)?;
    }
    if index != count {
        return Err(ClassError::OutOfRange { what: "constant pool size", value: count as u32 });
    }
    Ok(offsets)
}

/// Answers how many indices the entry takes.
#[inline]
fn skip_constant(reader: &mut Reader<'_>, major: u16) -> Result<usize, ClassError> {
    let Some(tag) = reader.u8() else { return Err(Truncated) };
    let size = match tag {
        tag::UTF8 => reader.u16().map_or(usize::MAX, usize::from),
        tag::CLASS | tag::STRING => 2,
        tag::INTEGER | tag::FLOAT | tag::FIELD..=tag::NAME_AND_TYPE => 4,
        tag::LONG | tag::DOUBLE => 8,
        tag::METHOD_HANDLE if major >= 51 => 3,
        tag::METHOD_TYPE if major >= 51 => 2,
        tag::INVOKE_DYNAMIC if major >= 51 => 4,
        tag::MODULE | tag::PACKAGE if major >= 53 => 2,
        tag::DYNAMIC if major >= 55 => 4,
        _ => return Err(ClassError::UnknownTag { tag, major }),
    };
    if reader.bytes(size).is_none() {
        return Err(Truncated);
    }
    Ok(if matches!(tag, tag::LONG | tag::DOUBLE) { 2 } else { 1 })
}

fn read_members<'a>(
    reader: &mut Reader<'a>,
    bytes: &'a [u8],
    pool: ConstantPool<'_>,
) -> Result<Vec<Member<'a>>, ClassError> {
    let count = reader.u16().ok_or(Truncated)?;
    let mut members = Vec::with_capacity(count.into());
    for _ in 0..count {
        let offset = reader.offset_in(bytes);
        let mut header = || Some((reader.u16()?, reader.index()?, reader.index()?, reader.u16()?));
        let Some((_flags, name, descriptor, attribute_count)) = header() else { return Err(Truncated) };
        let Some(member) = Member::without_code(pool, offset) else {
            let index = if pool.utf8(name).is_none() { name } else { descriptor };
            return Err(ClassError::BadIndex { what: "a member's name or signature", index });
        };
        let mut code_offset = 0;
        for _ in 0..attribute_count {
            let Some((name, data)) = read_attribute(reader) else { return Err(Truncated) };
            if code_offset == 0 && member.is_method() && pool.utf8(name) == Some(b"Code") {
                code_offset = Reader::new(data).offset_in(bytes);
            }
        }
        let (name, descriptor) = (reborrow(bytes, member.name), reborrow(bytes, member.descriptor));
        members.push(Member { flags: member.flags, name, descriptor, offset, code_offset });
    }
    Ok(members)
}
