//! The `Code` attribute apart from its instructions, which are the verifier's (JVMS 4.7.3, 4.7.12 to 4.7.14).

use rustc_hash::FxHashSet;

use super::attributes::{Place, whole, wrong_length};
use super::text::Form;
use super::{Checked, Checker, lossy};
use crate::pool::tag;
use crate::{Attribute, ClassError, Code, CpIndex, LineNumber, LocalVariable, Member, Reader};

fn in_range(holds: bool, what: &'static str, value: u32) -> Checked {
    if holds { Ok(()) } else { Err(ClassError::OutOfRange { what, value }) }
}

/// What makes two entries the same variable. It is packed, so that sorting is quick.
fn identity(variable: LocalVariable) -> u64 {
    let parts = [variable.start as u16, variable.end as u16, variable.local.0, variable.name.0];
    parts.into_iter().fold(0, |packed, part| packed << 16 | u64::from(part))
}

impl<'a> Checker<'a> {
    pub(super) fn check_code(&self, attribute: Attribute<'a>, method: &Member<'_>, argument_slots: usize) -> Checked {
        let code = Code::read(self.pool, Reader::new(attribute.data)).ok_or_else(|| wrong_length(attribute))?;
        let length = code.bytecode.len() as u32;
        in_range((1..=0xffff).contains(&length), "method Code length", length)?;
        if argument_slots > code.max_locals.into() {
            return Err(ClassError::ArgumentsExceedLocals { method: lossy(method.name) });
        }
        for entry in code.exception_table() {
            in_range(entry.start < entry.end && entry.end <= length, "exception table range ending at", entry.end)?;
            in_range(entry.handler < length, "exception table handler", entry.handler)?;
            entry.catch_type.map_or(Ok(()), |class| self.require_tag("a catch type", class, tag::CLASS))?;
        }
        let (mut variables, mut generic_variables) = (Vec::new(), Vec::new());
        let mut reader = code.attributes().reader;
        self.check_attributes(&mut reader, Place::Code, |attribute| match attribute.name {
            b"LineNumberTable" => whole(attribute, Reader::table::<LineNumber>)?
                .try_for_each(|entry| in_range(entry.start < length, "pc in LineNumberTable", entry.start)),
            b"LocalVariableTable" => self.check_variables(&code, attribute, true, &mut variables),
            b"LocalVariableTypeTable" => self.check_variables(&code, attribute, false, &mut generic_variables),
            _ => Ok(()),
        })?;
        if !reader.rest().is_empty() {
            return Err(wrong_length(attribute));
        }
        self.check_variables_agree(variables, &generic_variables)
    }

    fn check_variables(&self, code: &Code<'_>, table: Attribute<'a>, erased: bool, seen: &mut Vec<u64>) -> Checked {
        let length = code.bytecode.len() as u32;
        let variables = whole(table, Reader::table::<LocalVariable>)?;
        seen.reserve(variables.len());
        for variable in variables {
            in_range(variable.start < length, "start pc of a local variable", variable.start)?;
            in_range(variable.end <= length, "end pc of a local variable", variable.end)?;
            let name = self.check_name("field", variable.name, Form::FieldName)?;
            let mut last_slot = u32::from(variable.local.0);
            if erased {
                self.check_descriptor("Field", name, variable.descriptor, Form::FieldDescriptor)?;
                last_slot += u32::from(matches!(self.pool.utf8(variable.descriptor), Some(b"J" | b"D")));
            } else {
                self.require_tag("a local variable's signature", variable.descriptor, tag::UTF8)?;
            }
            in_range(last_slot < code.max_locals.into(), "index of a local variable", variable.local.0.into())?;
            seen.push(identity(variable));
        }
        Ok(())
    }

    fn check_variables_agree(&self, mut variables: Vec<u64>, generic_variables: &[u64]) -> Checked {
        if self.major < 49 || variables.is_empty() {
            return Ok(());
        }
        let name = |identity: u64| lossy(self.pool.utf8(CpIndex(identity as u16)).unwrap_or_default());
        variables.sort_unstable();
        if let Some(pair) = variables.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ClassError::Duplicate { what: "LocalVariableTable entry", name: name(pair[0]) });
        }
        let mut seen = FxHashSet::default();
        for &generic in generic_variables {
            if variables.binary_search(&generic).is_err() {
                return Err(ClassError::UnmatchedLocalVariableType { name: name(generic) });
            }
            if !seen.insert(generic) {
                return Err(ClassError::Duplicate { what: "LocalVariableTypeTable entry", name: name(generic) });
            }
        }
        Ok(())
    }
}
