//! Attribute lists, and readers for the predefined attributes (JVMS 4.7).

use crate::{AccessFlags, AnnotationTypes, ConstantPool, CpIndex, Entry, Reader, Table};

/// JVMS table 4.7-B: in a class file older than this, the name means nothing.
pub(crate) fn first_version(name: &[u8]) -> u16 {
    match name {
        b"Signature" | b"EnclosingMethod" | b"LocalVariableTypeTable" | b"AnnotationDefault" => 49,
        _ if name.starts_with(b"Runtime") => 49,
        b"StackMapTable" => 50,
        b"BootstrapMethods" => 51,
        b"NestHost" | b"NestMembers" => 55,
        b"Record" => 60,
        b"PermittedSubclasses" => 61,
        _ => 0,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: &'a [u8],
    pub data: &'a [u8],
}

/// The name's index and the content of the next attribute.
#[inline]
pub(crate) fn read_attribute<'a>(reader: &mut Reader<'a>) -> Option<(CpIndex, &'a [u8])> {
    let (name, length) = (reader.index()?, reader.u32()?);
    Some((name, reader.bytes(length as usize)?))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InnerClass {
    pub inner: CpIndex,
    pub outer: Option<CpIndex>,
    /// `None` for an anonymous class.
    pub simple_name: Option<CpIndex>,
    pub flags: AccessFlags,
}

impl Entry for InnerClass {
    const SIZE: usize = 8;

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (inner, outer, simple_name) = (reader.index()?, reader.optional_index()?, reader.optional_index()?);
        Some(InnerClass { inner, outer, simple_name, flags: AccessFlags::from_bits_retain(reader.u16()?) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnclosingMethod {
    pub class: CpIndex,
    /// A `CONSTANT_NameAndType`.
    pub method: Option<CpIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodParameter {
    /// Unchecked: reflection reports a bad one.
    pub name: Option<CpIndex>,
    pub flags: u16,
}

impl Entry for MethodParameter {
    const SIZE: usize = 4;

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(MethodParameter { name: reader.optional_index()?, flags: reader.u16()? })
    }
}

#[derive(Clone, Debug)]
pub struct BootstrapMethod<'a> {
    /// A `CONSTANT_MethodHandle`.
    pub method: CpIndex,
    pub arguments: Table<'a, CpIndex>,
}

impl<'a> BootstrapMethod<'a> {
    pub(crate) fn read(reader: &mut Reader<'a>) -> Option<Self> {
        Some(BootstrapMethod { method: reader.index()?, arguments: reader.table()? })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RecordComponent<'a> {
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    pub attributes: Attributes<'a>,
}

/// The attributes of a class, a member, a record component or code.
#[derive(Clone, Copy, Debug)]
pub struct Attributes<'a> {
    pub(crate) pool: ConstantPool<'a>,
    /// At `attributes_count`.
    pub(crate) reader: Reader<'a>,
}

impl<'a> Attributes<'a> {
    /// `offset` is that of `attributes_count`, such as [`crate::ClassFile::attributes_offset`].
    #[inline]
    pub fn at(pool: ConstantPool<'a>, offset: u32) -> Self {
        Attributes { pool, reader: Reader::at(pool.bytes(), offset) }
    }

    /// `offset` is a [`crate::Member::offset`].
    #[inline]
    pub fn of_member(pool: ConstantPool<'a>, offset: u32) -> Self {
        Self::at(pool, offset.saturating_add(6))
    }

    pub fn iter(self) -> impl Iterator<Item = Attribute<'a>> {
        let Attributes { pool, mut reader } = self;
        (0..reader.u16().unwrap_or(0)).map_while(move |_| {
            let (name, data) = read_attribute(&mut reader)?;
            Some(Attribute { name: pool.utf8(name)?, data })
        })
    }

    /// The content of the first attribute called `name`, unless the class file is too old to have one.
    pub fn find(self, name: impl AsRef<[u8]>) -> Option<&'a [u8]> {
        let found = self.iter().find(|attribute| attribute.name == name.as_ref())?;
        (self.pool.major_version() >= first_version(found.name)).then_some(found.data)
    }

    fn open(self, name: &[u8]) -> Option<Reader<'a>> {
        self.find(name).map(Reader::new)
    }

    /// It has a meaning, and was checked, only on a static field.
    pub fn constant_value(self) -> Option<CpIndex> {
        self.open(b"ConstantValue")?.index()
    }

    pub fn signature(self) -> Option<&'a [u8]> {
        self.pool.utf8(self.open(b"Signature")?.index()?)
    }

    pub fn source_file(self) -> Option<&'a [u8]> {
        self.pool.utf8(self.open(b"SourceFile")?.index()?)
    }

    pub fn exceptions(self) -> Table<'a, CpIndex> {
        self.table(b"Exceptions").unwrap_or_default()
    }

    pub fn nest_host(self) -> Option<CpIndex> {
        self.open(b"NestHost")?.index()
    }

    pub fn nest_members(self) -> Table<'a, CpIndex> {
        self.table(b"NestMembers").unwrap_or_default()
    }

    /// `None` unless the class is sealed.
    pub fn permitted_subclasses(self) -> Option<Table<'a, CpIndex>> {
        self.table(b"PermittedSubclasses")
    }

    fn table<T: Entry>(self, name: &[u8]) -> Option<Table<'a, T>> {
        self.open(name)?.table()
    }

    pub fn inner_classes(self) -> impl Iterator<Item = InnerClass> + Clone {
        let major = self.pool.major_version();
        let entries = self.table::<InnerClass>(b"InnerClasses").unwrap_or_default();
        entries.map(move |entry| InnerClass { flags: AccessFlags::of_inner_class(entry.flags.bits(), major), ..entry })
    }

    pub fn enclosing_method(self) -> Option<EnclosingMethod> {
        let mut reader = self.open(b"EnclosingMethod")?;
        Some(EnclosingMethod { class: reader.index()?, method: reader.optional_index()? })
    }

    pub fn method_parameters(self) -> Option<Table<'a, MethodParameter>> {
        let mut reader = self.open(b"MethodParameters")?;
        let count = reader.u8()?;
        reader.entries(count.into())
    }

    pub fn bootstrap_methods(self) -> impl Iterator<Item = BootstrapMethod<'a>> {
        let mut reader = self.open(b"BootstrapMethods").unwrap_or_default();
        (0..reader.u16().unwrap_or(0)).map_while(move |_| BootstrapMethod::read(&mut reader))
    }

    /// `None` without a `Record` attribute.
    pub fn record_components(self) -> Option<impl Iterator<Item = RecordComponent<'a>>> {
        let (pool, mut reader) = (self.pool, self.open(b"Record")?);
        Some((0..reader.u16()?).map_while(move |_| {
            let (name, descriptor) = (pool.utf8(reader.index()?)?, pool.utf8(reader.index()?)?);
            let attributes = Attributes { pool, reader };
            for _ in 0..reader.u16()? {
                read_attribute(&mut reader)?;
            }
            Some(RecordComponent { name, descriptor, attributes })
        }))
    }

    /// The type descriptors of the `RuntimeVisibleAnnotations`.
    pub fn annotation_types(self) -> AnnotationTypes<'a> {
        AnnotationTypes::new(self.pool, self.open(b"RuntimeVisibleAnnotations").unwrap_or_default())
    }
}
