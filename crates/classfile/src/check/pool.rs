//! The entries of the constant pool (JVMS 4.4).

use super::text::{Form, illegal_descriptor};
use super::{Checked, Checker, bad_index, lossy};
use crate::pool::tag;
use crate::{ClassError, CpIndex, MemberKind, MemberRef, ReferenceKind, mutf8, names};

impl Checker<'_> {
    pub(super) fn check_pool(&self) -> Checked {
        let bootstrap_count = self.class.attributes().bootstrap_methods().count();
        (1..self.pool.len()).try_for_each(|index| self.check_entry(CpIndex(index as u16), bootstrap_count))
    }

    #[inline]
    fn check_entry(&self, index: CpIndex, bootstrap_count: usize) -> Checked {
        let Some((tag, mut reader)) = self.pool.entry(index) else { return Ok(()) };
        let mut operand = || reader.index().unwrap_or_default();
        match tag {
            tag::UTF8 if mutf8::is_valid(self.pool.utf8(index).unwrap_or_default(), self.major <= 47) => Ok(()),
            tag::UTF8 => Err(ClassError::IllegalUtf8),
            tag::CLASS => self.check_name("class", operand(), Form::ClassName).map(drop),
            tag::STRING => self.require_tag("a string", operand(), tag::UTF8),
            tag::METHOD_TYPE => self.check_descriptor("Method type", b"", operand(), Form::MethodDescriptor),
            tag::NAME_AND_TYPE => match (operand(), operand()) {
                (name, descriptor) if self.pool.utf8(descriptor).is_some_and(|text| text.starts_with(b"(")) => {
                    self.check_method_texts(name, descriptor)
                }
                (name, descriptor) => self.check_field_texts(name, descriptor),
            },
            tag::FIELD | tag::METHOD | tag::INTERFACE_METHOD => {
                self.require_tag("a member's class", operand(), tag::CLASS)?;
                self.check_use_of_name_and_type(tag, operand())
            }
            tag::DYNAMIC | tag::INVOKE_DYNAMIC => match operand().0 {
                bootstrap if usize::from(bootstrap) < bootstrap_count => {
                    self.check_use_of_name_and_type(tag, operand())
                }
                bootstrap => Err(ClassError::OutOfRange { what: "BootstrapMethods index", value: bootstrap.into() }),
            },
            tag::METHOD_HANDLE => {
                let handle = self.pool.method_handle(index);
                match handle.and_then(|(kind, member)| Some((kind, self.pool.member_ref(member)?))) {
                    Some((kind, member)) if self.is_handle_target(kind, member) => Ok(()),
                    _ => Err(bad_index("a method handle", index)),
                }
            }
            tag::MODULE | tag::PACKAGE => Err(ClassError::UnknownTag { tag, major: self.major }),
            _ => Ok(()),
        }
    }

    fn check_use_of_name_and_type(&self, user: u8, index: CpIndex) -> Checked {
        let (name, descriptor) = self.pool.name_and_type(index).ok_or_else(|| bad_index("a name and type", index))?;
        let is_field = matches!(user, tag::FIELD | tag::DYNAMIC);
        if is_field == descriptor.starts_with(b"(") {
            return Err(illegal_descriptor(if is_field { "Field" } else { "Method" }, name, descriptor));
        }
        if user == tag::METHOD && name == names::CLINIT {
            return Err(ClassError::IllegalName { what: "method", name: lossy(name) });
        }
        if !is_field && name.starts_with(b"<") && !descriptor.ends_with(b")V") {
            return Err(illegal_descriptor("Method", name, descriptor));
        }
        Ok(())
    }

    /// JVMS 4.4.8.
    fn is_handle_target(&self, kind: ReferenceKind, member: MemberRef<'_>) -> bool {
        use ReferenceKind::*;
        match (member.kind, kind) {
            (MemberKind::Field, _) => kind.is_field(),
            (MemberKind::Method, NewInvokeSpecial) => member.name == names::INIT,
            _ if member.name.starts_with(b"<") => false,
            (MemberKind::Method, InvokeVirtual | InvokeStatic | InvokeSpecial) => true,
            (MemberKind::InterfaceMethod, InvokeStatic | InvokeSpecial) => self.major >= 52,
            (MemberKind::InterfaceMethod, InvokeInterface) => true,
            _ => false,
        }
    }
}
