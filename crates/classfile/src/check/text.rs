//! Names and descriptors (JVMS 4.2, 4.3). Each text is checked once, however many entries share it.

use super::{Checked, Checker, bad_index, lossy};
use crate::{ClassError, CpIndex, FieldType, MethodDescriptor, names};

#[derive(Clone, Copy)]
pub(super) enum Form {
    ClassName,
    FieldName,
    MethodName,
    FieldDescriptor,
    MethodDescriptor,
}

impl<'a> Checker<'a> {
    fn has_form(&self, text: &[u8], form: Form) -> bool {
        let is_spelled_well = |name: &[u8]| self.major >= 49 || names::is_identifiers(name);
        let is_class_name = |name: &[u8]| names::is_class_name(name) && is_spelled_well(name);
        match form {
            Form::ClassName if !text.starts_with(b"[") => is_class_name(text),
            Form::ClassName | Form::FieldDescriptor => FieldType::new(text).is_valid(is_class_name),
            Form::FieldName => names::is_unqualified_name(text) && is_spelled_well(text),
            Form::MethodName => names::is_method_name(text) && (text[0] == b'<' || is_spelled_well(text)),
            Form::MethodDescriptor => MethodDescriptor::new(text).is_valid(is_class_name),
        }
    }

    /// The text at `index`, and whether it has the form.
    #[inline]
    fn text(&self, index: CpIndex, form: Form) -> Checked<(&'a [u8], bool)> {
        let text = self.pool.utf8(index).ok_or_else(|| bad_index("a name or signature", index))?;
        let (known, bit) = (&self.known_forms[usize::from(index.0)], 1 << form as u8);
        if known.get() & bit == 0 && self.has_form(text, form) {
            known.set(known.get() | bit);
        }
        Ok((text, known.get() & bit != 0))
    }

    pub(super) fn check_name(&self, what: &'static str, index: CpIndex, form: Form) -> Checked<&'a [u8]> {
        match self.text(index, form)? {
            (name, true) => Ok(name),
            (name, false) => Err(ClassError::IllegalName { what, name: lossy(name) }),
        }
    }

    pub(super) fn check_descriptor(&self, what: &'static str, name: &[u8], index: CpIndex, form: Form) -> Checked {
        match self.text(index, form)? {
            (_, true) => Ok(()),
            (descriptor, false) => Err(illegal_descriptor(what, name, descriptor)),
        }
    }

    pub(super) fn check_field_texts(&self, name: CpIndex, descriptor: CpIndex) -> Checked {
        let name = self.check_name("field", name, Form::FieldName)?;
        self.check_descriptor("Field", name, descriptor, Form::FieldDescriptor)
    }

    pub(super) fn check_method_texts(&self, name: CpIndex, descriptor: CpIndex) -> Checked {
        let name = self.check_name("method", name, Form::MethodName)?;
        self.check_descriptor("Method", name, descriptor, Form::MethodDescriptor)
    }
}

pub(super) fn illegal_descriptor(what: &'static str, name: &[u8], descriptor: &[u8]) -> ClassError {
    ClassError::IllegalDescriptor { what, name: lossy(name), descriptor: lossy(descriptor) }
}
