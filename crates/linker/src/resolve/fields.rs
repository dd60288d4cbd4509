//! References to fields (JVMS 5.4.3.2), and the linking errors of the instructions that use them.

use rjvm_classfile::{CpIndex, MemberKind, MemberRef, names};
use rjvm_runtime::{Class, Field, JResult, Method, Thread, Thrown, errors, text};

use super::types::{self, throw_wrong_entry};
use crate::outcome::Outcome;
use crate::{Member, access, constraints, lookup};

/// From this class-file version on, only initializers may set final fields.
pub const STRICT_FINALS_VERSION: u16 = 53;

#[derive(Clone, Copy)]
pub struct FieldUse {
    pub is_static: bool,
    pub is_write: bool,
}

enum Misuse {
    Staticness,
    FinalOfOtherClass,
    FinalOutsideInitializer,
}

#[inline]
fn entry(from: &'static Class, index: CpIndex) -> Option<(MemberRef<'static>, Outcome<Field>)> {
    let reference = from.pool.member_ref(index).filter(|reference| reference.kind == MemberKind::Field)?;
    // SAFETY: the word of a field entry is used only here.
    Some((reference, unsafe { Outcome::new(from.resolved(index)) }))
}

/// Does not initialize the field's class.
pub fn field(thread: &mut Thread, from: &'static Method, index: CpIndex, usage: FieldUse) -> JResult<&'static Field> {
    let user = from.class();
    let (reference, outcome) = entry(user, index).ok_or_else(|| throw_wrong_entry(thread, user, index))?;
    let field = outcome.settle(thread, user, |thread| {
        let class = types::class(thread, user, reference.class)?;
        let field = lookup::require_field(thread, class, reference.name, reference.descriptor)?;
        access::check_member(thread, user, class, Member::Field(field))?;
        constraints::impose_for_reference(thread, user, Member::Field(field)).map(|()| field)
    })?;
    usage.misuse(from, field).map_or(Ok(field), |misuse| Err(usage.throw(thread, misuse, from, field)))
}

#[inline]
pub fn peek_field(from: &'static Method, index: CpIndex, usage: FieldUse) -> Option<&'static Field> {
    entry(from.class(), index)?.1.peek().filter(|field| usage.misuse(from, field).is_none())
}

impl FieldUse {
    fn initializer(self) -> &'static [u8] {
        if self.is_static { names::CLINIT } else { names::INIT }
    }

    #[inline]
    fn misuse(self, from: &Method, field: &Field) -> Option<Misuse> {
        if field.is_static() != self.is_static {
            Some(Misuse::Staticness)
        } else if !self.is_write || !field.is_final() {
            None
        } else if field.class() != from.class() {
            Some(Misuse::FinalOfOtherClass)
        } else {
            let is_strict = from.class().pool.major_version() >= STRICT_FINALS_VERSION;
            (is_strict && from.name() != self.initializer()).then_some(Misuse::FinalOutsideInitializer)
        }
    }

    #[cold]
    fn throw(self, thread: &mut Thread, misuse: Misuse, from: &Method, field: &Field) -> Thrown {
        let kind = if self.is_static { "static" } else { "non-static" };
        let place = match misuse {
            Misuse::Staticness => {
                let message = format_args!("Expected {kind} field {field}");
                return thread.throw(&errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, message);
            }
            Misuse::FinalOfOtherClass => format!("class ({}) than the field's declaring class", from.class()),
            Misuse::FinalOutsideInitializer => {
                format!("method ({}) than the initializer method {} ", text(from.name()), text(self.initializer()))
            }
        };
        let message = format_args!("Update to {kind} final field {field} attempted from a different {place}");
        thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message)
    }
}
