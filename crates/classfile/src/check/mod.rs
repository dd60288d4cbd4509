//! Format checking (JVMS 4.8): the rules that a class file can break without reference to any other class.

mod attributes;
mod code;
mod flags;
mod members;
mod pool;
mod text;

use std::cell::Cell;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::mutf8::to_string_lossy as lossy;
use crate::{AccessFlags, ClassError, ClassFile, ConstantPool, CpIndex, names};

type Checked<T = ()> = Result<T, ClassError>;

pub(crate) struct Checker<'a> {
    class: &'a ClassFile<'a>,
    pool: ConstantPool<'a>,
    major: u16,
    /// For each text in the pool, a bit for each [`text::Form`] that it is known to have.
    known_forms: Vec<Cell<u8>>,
}

impl<'a> Checker<'a> {
    pub(crate) fn check(class: &'a ClassFile<'a>) -> Checked {
        let pool = class.pool();
        let checker = Checker { class, pool, major: class.version.major, known_forms: vec![Cell::new(0); pool.len()] };
        checker.check_pool()?;
        checker.check_class_flags(class.flags)?;
        checker.check_supertypes()?;
        checker.check_members()?;
        checker.check_class_attributes()
    }

    fn is_interface(&self) -> bool {
        self.class.flags.contains(AccessFlags::INTERFACE)
    }

    fn check_supertypes(&self) -> Checked {
        let class = self.class;
        let mut named = [class.name].into_iter().chain(class.super_name()).chain(class.interface_names());
        if let Some(array) = named.find(|name| name.starts_with(b"[")) {
            return Err(ClassError::IllegalName { what: "class", name: lossy(array) });
        }
        match class.super_name() {
            None if class.name != names::OBJECT => return Err(bad_index("the superclass", CpIndex(0))),
            Some(name) if self.is_interface() && name != names::OBJECT => return Err(ClassError::InterfaceSuperclass),
            _ => {}
        }
        match first_duplicate(class.interface_names()) {
            Some(name) => Err(ClassError::Duplicate { what: "interface name", name: lossy(name) }),
            None => Ok(()),
        }
    }

    fn require_tag(&self, what: &'static str, index: CpIndex, tag: u8) -> Checked {
        self.pool.tagged(index, tag).map(drop).ok_or_else(|| bad_index(what, index))
    }
}

fn bad_index(what: &'static str, index: CpIndex) -> ClassError {
    ClassError::BadIndex { what, index }
}

fn first_duplicate<T: Copy + Eq + Hash>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let most = items.size_hint().1.unwrap_or(usize::from(u8::MAX));
    if most < 2 {
        return None;
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(most, FxBuildHasher);
    items.find(|&item| !seen.insert(item))
}
