//! Modules and packages (JVMS 5.3.6), as the library's `Module` objects report them.
//!
//! The records are plain data in their loader's arena. [`Table::packages`] and [`Table::grants`] list all that a
//! loader knows, and [`Module::define`] and [`Package::define`] put it back without running Java code.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::RwLock;
use rjvm_heap::{Obj, RootCell};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Class, Loader, LoaderKind, Metadata, Thread, jdk, loader};

pub const JAVA_BASE: &[u8] = b"java.base";

crate::known_fields! { "java/lang/Module";
    pub VM_MODULE: i64 = "vmModule";
    LOADER: crate::Reference = "loader";
}

static BASE: OnceLock<&'static Module> = OnceLock::new();
static BOOT_UNNAMED: OnceLock<&'static RootCell> = OnceLock::new();

/// What a module's descriptor and reference say. Absent text is empty.
#[derive(Clone, Copy)]
pub struct Description {
    pub name: &'static [u8],
    pub version: &'static [u8],
    /// A URI, such as `jrt:/java.base`.
    pub location: &'static [u8],
    pub is_open: bool,
}

/// A named module.
pub struct Module {
    pub description: Description,
    pub loader: &'static Loader,
    pub reads_all_unnamed: AtomicBool,
    number: u64,
    object: &'static RootCell,
}

/// A package of a named module.
pub struct Package {
    /// In internal form.
    pub name: &'static [u8],
    pub module: &'static Module,
    pub is_exported_to_all: AtomicBool,
    pub is_exported_to_unnamed: AtomicBool,
    number: u64,
}

/// A run-time module.
#[derive(Clone, Copy)]
pub enum AnyModule {
    Named(&'static Module),
    Unnamed(&'static Loader),
}

/// A module that reads, or a package that is exported to, one particular module. Both are named by their numbers.
pub type Grant = (u64, u64);

/// One loader's share of the module graph.
#[derive(Default)]
pub struct Table {
    packages: RwLock<FxHashMap<&'static [u8], &'static Package>>,
    grants: RwLock<FxHashSet<Grant>>,
}

impl Table {
    pub fn package(&self, name: &[u8]) -> Option<&'static Package> {
        self.packages.read().get(name).copied()
    }

    pub fn packages(&self) -> Vec<&'static Package> {
        self.packages.read().values().copied().collect()
    }

    pub fn grants(&self) -> Vec<Grant> {
        self.grants.read().iter().copied().collect()
    }
}

/// Odd, since the even numbers stand for unnamed modules.
fn next_number() -> u64 {
    static NUMBERS: AtomicU64 = AtomicU64::new(1);
    NUMBERS.fetch_add(2, Relaxed)
}

impl Metadata for Module {}

impl Module {
    /// Records a new `java.lang.Module`. After the packages of `java.base`, call [`assign_early_mirrors`].
    pub fn define(object: Obj, description: Description) -> &'static Module {
        let loader = Loader::of(LOADER.get(object));
        let module = loader.arena.keep(Module {
            description,
            loader,
            reads_all_unnamed: AtomicBool::new(false),
            number: next_number(),
            object: loader.anchor(object),
        });
        VM_MODULE.set(object, module.id().into());
        module
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn add_reads(&self, other: AnyModule) {
        self.grants_with(other).write().insert((self.number, other.number()));
    }

    pub fn reads(&self, other: AnyModule) -> bool {
        let is_implied = match other {
            AnyModule::Named(other) => other.description.name == JAVA_BASE,
            AnyModule::Unnamed(_) => self.reads_all_unnamed.load(Relaxed),
        };
        is_implied || self.grants_with(other).read().contains(&(self.number, other.number()))
    }

    /// A grant lies with the younger loader, so that old ones do not collect the grants of the dead.
    fn grants_with(&self, other: AnyModule) -> &'static RwLock<FxHashSet<Grant>> {
        &std::cmp::max_by_key(self.loader, other.loader(), |loader| loader.number).modules.grants
    }
}

impl Package {
    pub fn define(module: &'static Module, name: &'static [u8]) -> &'static Package {
        let (is_exported_to_all, is_exported_to_unnamed) = (module.description.is_open.into(), false.into());
        let package = Package { name, module, is_exported_to_all, is_exported_to_unnamed, number: next_number() };
        let package = module.loader.arena.keep(package);
        module.loader.modules.packages.write().insert(name, package);
        package
    }

    /// None in an unnamed module, and for primitive types.
    pub fn of(class: &Class) -> Option<&'static Package> {
        class.loader().modules.package(class.package())
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn export_to(&self, other: AnyModule) {
        self.module.grants_with(other).write().insert((self.number, other.number()));
    }

    pub fn is_exported_to(&self, other: AnyModule) -> bool {
        self.is_exported_to_all.load(Relaxed)
            || matches!(other, AnyModule::Unnamed(_)) && self.is_exported_to_unnamed.load(Relaxed)
            || self.module.grants_with(other).read().contains(&(self.number, other.number()))
    }
}

impl AnyModule {
    pub fn of_class(class: &Class) -> AnyModule {
        match java_base() {
            Some(base) if class.element().is_primitive() => AnyModule::Named(base),
            _ => AnyModule::of_package(class.loader(), class.package()),
        }
    }

    pub fn of_package(loader: &'static Loader, package: &[u8]) -> AnyModule {
        loader.modules.package(package).map_or(AnyModule::Unnamed(loader), |package| AnyModule::Named(package.module))
    }

    /// The VM's side of a `java.lang.Module`. It is good while the object is reachable.
    pub fn of_object(object: Obj) -> AnyModule {
        match VM_MODULE.get(object) {
            0 => AnyModule::Unnamed(Loader::of(LOADER.get(object))),
            // SAFETY: `define` stored the id, and the object keeps its loader alive.
            id => AnyModule::Named(unsafe { Module::from_id(id as u32) }),
        }
    }

    /// The loader of a `java.lang.Module`, which need not be defined yet.
    pub fn loader_of_object(object: Obj) -> &'static Loader {
        Loader::of(LOADER.get(object))
    }

    pub fn named(self) -> Option<&'static Module> {
        if let AnyModule::Named(module) = self { Some(module) } else { None }
    }

    pub fn loader(self) -> &'static Loader {
        match self {
            AnyModule::Named(module) => module.loader,
            AnyModule::Unnamed(loader) => loader,
        }
    }

    pub fn number(self) -> u64 {
        self.named().map_or(2 * self.loader().number, Module::number)
    }

    /// The `java.lang.Module`, if it exists yet.
    pub fn object(self, thread: &Thread) -> Option<Obj<'_>> {
        match self {
            AnyModule::Named(module) => thread.load(module.object.slot()),
            AnyModule::Unnamed(loader) => match loader.object(thread) {
                Some(loader) => jdk::class_loader::UNNAMED_MODULE.get(loader),
                None => thread.load(java_base().and(BOOT_UNNAMED.get())?.slot()),
            },
        }
    }
}

impl PartialEq for AnyModule {
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

/// None until the module system starts, and always in the built-in runtime.
pub fn java_base() -> Option<&'static Module> {
    BASE.get().copied()
}

pub fn set_boot_unnamed_module(object: Obj) {
    BOOT_UNNAMED.get_or_init(|| Loader::boot().anchor(object));
}

/// Starts the module system: every mirror made so far belongs to `java.base`.
pub fn assign_early_mirrors(thread: &mut Thread, base: &'static Module) {
    thread.stop_the_world(|thread, _| {
        BASE.get_or_init(|| base);
        let object = AnyModule::Named(base).object(thread);
        let boot_loaders = loader::all().into_iter().filter(|loader| loader.visible().kind == LoaderKind::Boot);
        for mirror in boot_loaders.flat_map(Loader::classes).filter_map(|class| class.existing_mirror(thread)) {
            jdk::class::MODULE.set(mirror, object);
        }
    });
}

/// The `java.lang.Module` of a class, if it exists yet.
pub(crate) fn object_of<'t>(thread: &'t Thread, class: &'static Class) -> Option<Obj<'t>> {
    AnyModule::of_class(class).object(thread)
}
