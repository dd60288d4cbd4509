//! Fields and methods (JVMS 4.5, 4.6).

use super::attributes::{Place, whole};
use super::text::illegal_descriptor;
use super::{Checked, Checker, first_duplicate, lossy};
use crate::pool::tag;
use crate::{AccessFlags, ClassError, CpIndex, Member, MethodDescriptor, Reader, names};

/// JVMS 4.3.3.
const MAX_ARGUMENT_SLOTS: usize = 255;

impl<'a> Checker<'a> {
    pub(super) fn check_members(&self) -> Checked {
        self.class.fields.iter().try_for_each(|field| self.check_field(field))?;
        self.class.methods.iter().try_for_each(|method| self.check_method(method))?;
        for (what, members) in [("field", &self.class.fields), ("method", &self.class.methods)] {
            if let Some((name, descriptor)) = first_duplicate(members.iter().map(|it| (it.name, it.descriptor))) {
                return Err(ClassError::Duplicate { what, name: format!("{} {}", lossy(name), lossy(descriptor)) });
            }
        }
        Ok(())
    }

    /// The flags as written, the indices of the name and the descriptor, and a reader at the attributes.
    fn header(&self, member: &Member<'_>) -> (u16, CpIndex, CpIndex, Reader<'a>) {
        let mut reader = Reader::at(self.pool.bytes(), member.offset);
        let mut next = || reader.u16().unwrap_or(0);
        (next(), CpIndex(next()), CpIndex(next()), reader)
    }

    fn check_field(&self, field: &Member<'_>) -> Checked {
        let (_, name, descriptor, mut reader) = self.header(field);
        self.check_field_texts(name, descriptor)?;
        self.check_field_flags(field)?;
        let place = if field.flags.contains(AccessFlags::STATIC) { Place::StaticField } else { Place::Field };
        self.check_attributes(&mut reader, place, |attribute| match attribute.name {
            b"ConstantValue" => self.check_constant_value(field, whole(attribute, Reader::index)?),
            _ => Ok(()),
        })
    }

    fn check_constant_value(&self, field: &Member<'_>, value: CpIndex) -> Checked {
        let tag = self.pool.entry(value).map_or(0, |(tag, _)| tag);
        match (tag, field.descriptor) {
            (tag::INTEGER, b"Z" | b"B" | b"C" | b"S" | b"I")
            | (tag::LONG, b"J")
            | (tag::FLOAT, b"F")
            | (tag::DOUBLE, b"D")
            | (tag::STRING, b"Ljava/lang/String;") => Ok(()),
            _ => Err(ClassError::ConstantValueType { field: lossy(field.name) }),
        }
    }

    fn check_method(&self, method: &Member<'_>) -> Checked {
        let (bits, name, descriptor, mut reader) = self.header(method);
        self.check_method_texts(name, descriptor)?;
        self.check_method_flags(method.name, AccessFlags::of_method(bits))?;
        if (method.name.starts_with(b"<") && !method.descriptor.ends_with(b")V"))
            || (method.name == names::CLINIT && self.major >= 51 && method.descriptor != b"()V")
        {
            return Err(illegal_descriptor("Method", method.name, method.descriptor));
        }
        let receiver = usize::from(!method.flags.contains(AccessFlags::STATIC));
        let argument_slots = receiver + MethodDescriptor::new(method.descriptor).param_slots();
        if argument_slots > MAX_ARGUMENT_SLOTS {
            return Err(ClassError::TooManyArguments { method: lossy(method.name) });
        }
        let has_code = method.code_offset != 0;
        if has_code == method.flags.intersects(AccessFlags::NATIVE | AccessFlags::ABSTRACT) {
            return Err(ClassError::CodePresence { method: lossy(method.name), has_code });
        }
        self.check_attributes(&mut reader, Place::Method, |attribute| match attribute.name {
            b"Code" => self.check_code(attribute, method, argument_slots),
            b"Exceptions" => self.check_class_list(attribute),
            b"MethodParameters" => {
                whole(attribute, |reader| reader.u8().and_then(|count| reader.bytes(4 * usize::from(count)))).map(drop)
            }
            _ => Ok(()),
        })
    }
}
