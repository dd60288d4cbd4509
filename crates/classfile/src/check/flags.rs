//! The legal combinations of flags (JVMS 4.1, 4.5, 4.6). Older versions have fewer rules.

use super::{Checked, Checker, lossy};
use crate::{AccessFlags as F, ClassError, Member, names};

fn has_one_visibility(flags: F) -> bool {
    (flags & (F::PUBLIC | F::PROTECTED | F::PRIVATE)).bits().count_ones() <= 1
}

fn verdict(is_legal: bool, what: &'static str, name: &[u8], flags: F) -> Checked {
    if is_legal { Ok(()) } else { Err(ClassError::IllegalFlags { what, name: lossy(name), flags }) }
}

impl Checker<'_> {
    fn since_java_5(&self, flags: F) -> F {
        if self.major >= 49 { flags } else { F::empty() }
    }

    pub(super) fn check_class_flags(&self, flags: F) -> Checked {
        let is_legal = if flags.contains(F::INTERFACE) {
            flags.contains(F::ABSTRACT) && !flags.intersects(F::FINAL | self.since_java_5(F::SUPER | F::ENUM))
        } else {
            !flags.contains(F::ABSTRACT | F::FINAL) && !flags.intersects(self.since_java_5(F::ANNOTATION))
        };
        verdict(is_legal && !flags.contains(F::MODULE), "class", self.class.name, flags)
    }

    pub(super) fn check_field_flags(&self, &Member { flags, name, .. }: &Member<'_>) -> Checked {
        let fits_interface = || {
            flags.contains(F::PUBLIC | F::STATIC | F::FINAL)
                && !flags.intersects(F::TRANSIENT | self.since_java_5(F::ENUM))
        };
        let is_legal = has_one_visibility(flags) && !flags.contains(F::FINAL | F::VOLATILE);
        verdict(is_legal && (!self.is_interface() || fits_interface()), "field", name, flags)
    }

    pub(super) fn check_method_flags(&self, name: &[u8], flags: F) -> Checked {
        let strict = if self.major < 61 { F::STRICT } else { F::empty() };
        let needs_body = F::FINAL | F::NATIVE | F::STATIC | self.since_java_5(F::SYNCHRONIZED | strict);
        let is_legal = if name == names::CLINIT {
            self.major < 51 || flags.contains(F::STATIC)
        } else if name == names::INIT {
            let refused = F::STATIC | F::FINAL | F::SYNCHRONIZED | F::NATIVE | F::ABSTRACT;
            !self.is_interface()
                && has_one_visibility(flags)
                && !flags.intersects(refused | self.since_java_5(F::BRIDGE))
        } else if self.is_interface() && self.major < 52 {
            flags.contains(F::PUBLIC | F::ABSTRACT)
                && !flags.intersects(needs_body | self.since_java_5(F::PRIVATE | F::PROTECTED))
        } else {
            let fits_interface =
                flags.intersects(F::PUBLIC | F::PRIVATE) && !flags.intersects(F::FINAL | F::NATIVE | F::SYNCHRONIZED);
            has_one_visibility(flags)
                && !(flags.contains(F::ABSTRACT) && flags.intersects(needs_body | F::PRIVATE))
                && (!self.is_interface() || fits_interface)
        };
        verdict(is_legal, "method", name, flags)
    }
}
