//! Classes of the bootstrap loader that the start-up cache holds ready-made.

use rjvm_classfile::ClassFile;
use rjvm_runtime::arena::Arena;
use rjvm_runtime::class::{Definition, Placement};
use rjvm_runtime::events::{self, Event, Phase};
use rjvm_runtime::frozen_table::FrozenTable;
use rjvm_runtime::loader::name_hash;
use rjvm_runtime::{Class, ClassTraits, Loader, Metadata, Thread};
use rustc_hash::FxHashMap;

use crate::define::lock_definitions;
use crate::sources::{Library, sources};
use crate::{Found, builtin, constraints, load_boot_class};

/// The cached classes by name. It is plain data, and lies in the cache itself.
#[derive(Clone, Copy)]
pub struct CachedClasses(FrozenTable);

impl CachedClasses {
    pub(crate) fn find(self, name: &[u8]) -> Option<&'static Class> {
        // SAFETY: `ClassCopier::index` entered only the ids of classes, and the cache is never unmapped.
        self.0.candidates(name_hash(name)).map(|id| unsafe { Class::from_id(id) }).find(|class| class.name() == name)
    }
}

/// Loads a cached class, with the events of any other. None if it was built on other supertypes than this VM has.
pub(crate) fn load(thread: &mut Thread, class: &'static Class, source: &str) -> Found {
    let loader = Loader::boot();
    events::span(thread, Phase::Load, class.name(), loader, |thread| {
        for &parent in class.interfaces.iter().chain(&class.superclass) {
            if !parent.is_adopted() && load_boot_class(thread, parent.name())? != parent {
                return Ok(None);
            }
        }
        let _defining = lock_definitions(thread, loader);
        if let Some(earlier) = loader.find(class.name()) {
            return Ok(Some(earlier));
        } else if constraints::required_class(loader, class.name()).is_some() {
            return Ok(None);
        }
        class.adopt(loader);
        events::emit(thread, Event::Loaded { class, source });
        Ok(constraints::try_record(thread, loader, class).ok())
    })
}

/// Builds classes of the image for the cache, apart from the ones that this VM runs on.
pub struct ClassCopier<'a> {
    placement: Placement<'a>,
    by_name: FxHashMap<&'static [u8], &'static Class>,
    /// Each class after its supertypes.
    pub classes: Vec<&'static Class>,
}

impl<'a> ClassCopier<'a> {
    pub fn new(placement: Placement<'a>) -> Self {
        Self { placement, by_name: FxHashMap::default(), classes: Vec::new() }
    }

    /// The copy of a class, built now with its supertypes if need be. None if the bootstrap loader has no such class.
    pub fn copy(&mut self, name: &[u8]) -> Option<&'static Class> {
        if let Some(class) = self.by_name.get(name) {
            return Some(class);
        }
        let Library::Image(image) = &sources().library else { return None };
        let module = Loader::boot().modules.package(rjvm_classfile::names::package_of(name))?.module.description.name;
        let bytes = image.find_class_in(str::from_utf8(module).ok()?, str::from_utf8(name).ok()?)?.read().ok()?;
        let mut file = ClassFile::parse(&bytes, &sources().parse_options(true)).ok()?;
        let has_replacements = builtin::replace_searches(&mut file);
        let interfaces: Vec<_> = file.interface_names().map(|name| self.copy(name)).collect::<Option<_>>()?;
        let superclass = match file.super_name() {
            Some(name) => Some(self.copy(name)?),
            None => None,
        };
        let traits = ClassTraits::BOOT | ClassTraits::TRUSTED | ClassTraits::CACHED;
        let definition =
            Definition { file: &file, name, superclass, interfaces: &interfaces, traits, is_privileged: true };
        let class = definition.build(self.placement);
        if has_replacements {
            builtin::hide_replaced_searches(class);
        }
        self.by_name.insert(class.name(), class);
        self.classes.push(class);
        Some(class)
    }

    pub fn index(&self, arena: &Arena) -> CachedClasses {
        CachedClasses(FrozenTable::new(arena, self.classes.iter().map(|class| (name_hash(class.name()), class.id()))))
    }
}
