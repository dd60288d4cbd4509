//! Hands the archived objects to the library, as it asks for them.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use rjvm_natives::HeapArchive;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::global::{Global, Strength};
use rjvm_runtime::modules::{self, AnyModule, JAVA_BASE, Module, Package};
use rjvm_runtime::{Class, JResult, Obj, Thread, strings};

use super::format::{ArchivedObjects, CacheFile, StaticValue};

struct Mapped {
    objects: &'static ArchivedObjects,
    roots: Global,
}

static MAPPED: OnceLock<Mapped> = OnceLock::new();

/// Comes before anything is allocated.
pub fn map(file: &CacheFile, objects: &'static ArchivedObjects) -> io::Result<HeapArchive> {
    let roots = file.map_objects(objects)?;
    strings::adopt_archived(roots, objects.strings);
    MAPPED.get_or_init(|| Mapped { objects, roots: Global::new(roots, Strength::Strong) });
    Ok(HeapArchive::Mapped { initialize_class, define_modules })
}

/// Loads the classes of the archived objects. Comes before any array class is made, since theirs must be the ones.
pub fn load_classes(thread: &mut Thread) -> JResult<()> {
    for &class in MAPPED.get().map_or(&[][..], |mapped| mapped.objects.classes) {
        match class.is_array() || class.is_primitive() {
            true => class.adopt_synthetic(),
            false => rjvm_loader::load_boot_class(thread, class.name())?,
        };
    }
    Ok(())
}

impl Mapped {
    fn root<'t>(&self, thread: &'t Thread, root: u32) -> Obj<'t> {
        let roots = self.roots.get(thread).and_then(Obj::as_reference_array);
        roots.and_then(|roots| roots.at(root as usize)).expect("a root of the archive")
    }

    fn store(&self, thread: &Thread, value: &StaticValue) {
        let statics = value.field.class().existing_mirror(thread).expect("a linked class");
        statics.set_reference(value.field.offset(), Some(self.root(thread, value.root)));
    }
}

fn initialize_class(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    let mapped = MAPPED.wait();
    let Some(hook) = mapped.objects.hooks.iter().find(|hook| hook.value.field.class() == class) else { return Ok(()) };
    // First, since the initializers below may ask for it.
    mapped.store(thread, &hook.value);
    for value in hook.enum_values {
        thread.initialize(value.field.class(), InitCause::Vm)?;
        mapped.store(thread, value);
    }
    hook.classes.iter().try_for_each(|class| thread.initialize(class, InitCause::Vm))
}

fn define_modules(thread: &mut Thread) {
    let mapped = MAPPED.wait();
    let archived = mapped.objects.modules;
    let defined: Vec<_> =
        archived.iter().map(|it| Module::define(mapped.root(thread, it.root), it.description)).collect();
    let others = |places: &'static [u16]| places.iter().map(|&place| AnyModule::Named(defined[usize::from(place)]));
    for (archived, module) in archived.iter().zip(&defined) {
        module.reads_all_unnamed.store(archived.reads_all_unnamed, Relaxed);
        others(archived.reads).for_each(|other| module.add_reads(other));
        for archived in archived.packages {
            let package = Package::define(module, archived.name);
            package.is_exported_to_all.store(archived.is_exported_to_all, Relaxed);
            package.is_exported_to_unnamed.store(archived.is_exported_to_unnamed, Relaxed);
            others(archived.exported_to).for_each(|other| package.export_to(other));
        }
    }
    let base = defined.iter().find(|module| module.description.name == JAVA_BASE);
    modules::assign_early_mirrors(thread, base.expect("every boot layer has java.base"));
}
