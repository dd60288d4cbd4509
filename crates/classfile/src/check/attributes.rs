//! Where attributes belong and how often they may appear, and the attributes of the class itself (JVMS 4.7).

use super::{Checked, Checker, bad_index, first_duplicate, lossy};
use crate::attributes::{first_version, read_attribute};
use crate::pool::tag;
use crate::{AccessFlags, Attribute, BootstrapMethod, ClassError, CpIndex, InnerClass, Reader};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Class,
    Field,
    StaticField,
    Method,
    Code,
    RecordComponent,
}

enum Occurrence {
    Unknown,
    Repeatable,
    Once,
}

/// JVMS table 4.7-C.
fn occurrence(name: &[u8], place: Place) -> Occurrence {
    use Place::*;
    match (place, name) {
        (Code, b"LineNumberTable" | b"LocalVariableTable" | b"LocalVariableTypeTable")
        | (Class | Field | StaticField | Method, b"Synthetic" | b"Deprecated") => Occurrence::Repeatable,
        (Code, b"StackMapTable") => Occurrence::Once,
        (Code, _) => Occurrence::Unknown,
        (StaticField, b"ConstantValue")
        | (Method, b"Code" | b"Exceptions" | b"MethodParameters" | b"AnnotationDefault")
        | (Method, b"RuntimeVisibleParameterAnnotations" | b"RuntimeInvisibleParameterAnnotations")
        | (Class, b"SourceFile" | b"SourceDebugExtension" | b"InnerClasses" | b"EnclosingMethod")
        | (Class, b"BootstrapMethods" | b"NestHost" | b"NestMembers" | b"Record" | b"PermittedSubclasses")
        | (_, b"Signature" | b"RuntimeVisibleAnnotations" | b"RuntimeInvisibleAnnotations")
        | (_, b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations") => Occurrence::Once,
        _ => Occurrence::Unknown,
    }
}

/// No place has more kinds of attribute that may appear once.
const MAX_UNIQUE: usize = 16;

pub(super) fn wrong_length(attribute: Attribute<'_>) -> ClassError {
    ClassError::AttributeLength { attribute: lossy(attribute.name) }
}

/// Reads the content of an attribute, all of which `read` must use.
pub(super) fn whole<'a, T>(attribute: Attribute<'a>, read: impl FnOnce(&mut Reader<'a>) -> Option<T>) -> Checked<T> {
    let mut reader = Reader::new(attribute.data);
    read(&mut reader).filter(|_| reader.rest().is_empty()).ok_or_else(|| wrong_length(attribute))
}

impl<'a> Checker<'a> {
    /// Walks a list of attributes. Those that mean something here, and are particular to the place, go to `check`.
    pub(super) fn check_attributes(
        &self,
        reader: &mut Reader<'a>,
        place: Place,
        mut check: impl FnMut(Attribute<'a>) -> Checked,
    ) -> Checked {
        let (mut seen, mut seen_count) = ([&[][..]; MAX_UNIQUE], 0);
        for _ in 0..reader.u16().ok_or(ClassError::Truncated)? {
            let Some((index, data)) = read_attribute(reader) else { return Err(ClassError::Truncated) };
            let name = self.pool.utf8(index).ok_or_else(|| bad_index("an attribute's name", index))?;
            match occurrence(name, place) {
                Occurrence::Unknown => continue,
                _ if self.major < first_version(name) => continue,
                Occurrence::Repeatable => {}
                Occurrence::Once if seen[..seen_count].contains(&name) => {
                    return Err(ClassError::Duplicate { what: "attribute", name: lossy(name) });
                }
                Occurrence::Once => {
                    seen[seen_count] = name;
                    seen_count += 1;
                }
            }
            let attribute = Attribute { name, data };
            match name {
                b"Synthetic" | b"Deprecated" => whole(attribute, |_| Some(()))?,
                b"Signature" => self.require_tag("Signature", whole(attribute, Reader::index)?, tag::UTF8)?,
                _ => check(attribute)?,
            }
        }
        Ok(())
    }

    pub(super) fn check_class_list(&self, attribute: Attribute<'a>) -> Checked {
        whole(attribute, Reader::table)?.try_for_each(|class| self.require_tag("a listed class", class, tag::CLASS))
    }

    pub(super) fn check_class_attributes(&self) -> Checked {
        let attributes = self.class.attributes();
        self.check_attributes(&mut { attributes.reader }, Place::Class, |attribute| match attribute.name {
            b"SourceFile" => self.require_tag("SourceFile", whole(attribute, Reader::index)?, tag::UTF8),
            b"NestHost" => self.require_tag("NestHost", whole(attribute, Reader::index)?, tag::CLASS),
            b"NestMembers" if attributes.find(b"NestHost").is_some() => {
                Err(ClassError::Conflict { attribute: "NestMembers", with: "a NestHost attribute" })
            }
            b"PermittedSubclasses" if self.class.flags.contains(AccessFlags::FINAL) => {
                Err(ClassError::Conflict { attribute: "PermittedSubclasses", with: "a final class" })
            }
            b"NestMembers" | b"PermittedSubclasses" => self.check_class_list(attribute),
            b"EnclosingMethod" => {
                let (class, method) = whole(attribute, |reader| reader.index().zip(reader.optional_index()))?;
                self.require_tag("EnclosingMethod", class, tag::CLASS)?;
                method.map_or(Ok(()), |method| self.require_tag("EnclosingMethod", method, tag::NAME_AND_TYPE))
            }
            b"InnerClasses" => self.check_inner_classes(attribute),
            b"BootstrapMethods" => self.check_bootstrap_methods(attribute),
            b"Record" => self.check_record(attribute),
            _ => Ok(()),
        })
    }

    fn check_inner_classes(&self, attribute: Attribute<'a>) -> Checked {
        let entries = Reader::new(attribute.data).table::<InnerClass>().ok_or_else(|| wrong_length(attribute))?;
        for InnerClass { inner, outer, simple_name, flags } in entries.clone() {
            self.require_tag("an inner class", inner, tag::CLASS)?;
            if let Some(outer) = outer
                && self.pool.class_name(outer).is_none_or(|name| name.starts_with(b"["))
            {
                return Err(bad_index("an outer class", outer));
            }
            simple_name.map_or(Ok(()), |name| self.require_tag("an inner class's name", name, tag::UTF8))?;
            if outer == Some(inner) {
                return Err(ClassError::Conflict { attribute: "InnerClasses", with: "a class that is its own member" });
            }
            self.check_class_flags(AccessFlags::of_inner_class(flags.bits(), self.major))?;
        }
        if self.major >= 49 {
            whole(attribute, Reader::table::<InnerClass>)?;
            if let Some(entry) = first_duplicate(entries) {
                let name = lossy(self.pool.class_name(entry.inner).unwrap_or_default());
                return Err(ClassError::Duplicate { what: "InnerClasses entry", name });
            }
        }
        Ok(())
    }

    fn check_bootstrap_methods(&self, attribute: Attribute<'a>) -> Checked {
        whole(attribute, |reader| (0..reader.u16()?).try_for_each(|_| BootstrapMethod::read(reader).map(drop)))?;
        for BootstrapMethod { method, mut arguments } in self.class.attributes().bootstrap_methods() {
            self.require_tag("a bootstrap method", method, tag::METHOD_HANDLE)?;
            if let Some(argument) = arguments.find(|&argument| !self.is_loadable(argument)) {
                return Err(bad_index("a bootstrap argument", argument));
            }
        }
        Ok(())
    }

    /// JVMS table 4.4-C.
    fn is_loadable(&self, index: CpIndex) -> bool {
        matches!(self.pool.entry(index), Some((tag::INTEGER..=tag::STRING | tag::METHOD_HANDLE..=tag::DYNAMIC, _)))
    }

    fn check_record(&self, attribute: Attribute<'a>) -> Checked {
        let mut reader = Reader::new(attribute.data);
        for _ in 0..reader.u16().ok_or_else(|| wrong_length(attribute))? {
            let (name, descriptor) = reader.index().zip(reader.index()).ok_or_else(|| wrong_length(attribute))?;
            self.check_field_texts(name, descriptor)?;
            self.check_attributes(&mut reader, Place::RecordComponent, |_| Ok(()))?;
        }
        if reader.rest().is_empty() { Ok(()) } else { Err(wrong_length(attribute)) }
    }
}
