//! The conversions between a lambda's interface and its implementation, as `LambdaMetafactory` specifies them.

use rjvm_classfile::{BasicType, Bytecode, InvokeKind};
use rjvm_runtime::{Class, JResult, Thread};

use super::spinner::Body;
use rjvm_runtime::boxing::{self, widens};

/// Whether a value of type `from` converts to `to`. With `may_cast`, a check at run time is allowed.
pub(super) fn is_adaptable(thread: &mut Thread, from: &Class, to: &Class, may_cast: bool) -> JResult<bool> {
    Ok(match (from.basic_type, to.basic_type) {
        (BasicType::Void, _) | (_, BasicType::Void) => from == to,
        (BasicType::Reference, BasicType::Reference) => may_cast || from.is_subtype_of(to),
        (BasicType::Reference, to) => boxing::primitive_in(from).map_or(may_cast, |from| widens(from, to)),
        (from, BasicType::Reference) => boxing::class_for(thread, from)?.is_subtype_of(to),
        (from, to) => widens(from, to),
    })
}

impl Body<'_> {
    /// Converts the value on the stack. The types are adaptable, and neither is `void`.
    pub fn convert(&mut self, from: &Class, to: &Class) -> &mut Self {
        match (from.basic_type, to.basic_type) {
            (BasicType::Reference, BasicType::Reference) if from.is_subtype_of(to) => self,
            (BasicType::Reference, BasicType::Reference) => self.typed(Bytecode::CheckCast, to.name()),
            (BasicType::Reference, to) => match boxing::primitive_in(from) {
                Some(boxed) => self.unbox(boxing::name_for(boxed), boxed).widen(boxed, to),
                None => {
                    let is_number = !matches!(to, BasicType::Boolean | BasicType::Char);
                    let class = if is_number { "java/lang/Number" } else { boxing::name_for(to) };
                    self.typed(Bytecode::CheckCast, class).unbox(class, to)
                }
            },
            (from, BasicType::Reference) => {
                let boxed = boxing::primitive_in(to).unwrap_or(from);
                self.widen(from, boxed).boxed(boxed)
            }
            (from, to) => self.widen(from, to),
        }
    }

    /// Boxes the value on the stack, unless it is a reference.
    pub fn boxed(&mut self, basic_type: BasicType) -> &mut Self {
        if basic_type == BasicType::Reference {
            return self;
        }
        self.call(InvokeKind::Static, boxing::name_for(basic_type), "valueOf", boxing::value_of_descriptor(basic_type))
    }

    fn unbox(&mut self, class: &str, to: BasicType) -> &mut Self {
        self.call(InvokeKind::Virtual, class, format!("{}Value", to.java_name()), [b'(', b')', to.letter()])
    }

    fn widen(&mut self, from: BasicType, to: BasicType) -> &mut Self {
        match from.kind() {
            Some(kind) if to.kind() != Some(kind) => self.emit(Bytecode::Convert(kind, to)),
            _ => self,
        }
    }
}
