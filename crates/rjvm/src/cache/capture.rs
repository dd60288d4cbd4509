//! Takes the objects that the library offers for archiving, as one graph.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, ensure};
use rjvm_classfile::{AccessFlags, BasicType};
use rjvm_heap::HeapImage;
use rjvm_loader::cached::ClassCopier;
use rjvm_runtime::arena::Arena;
use rjvm_runtime::class::Placement;
use rjvm_runtime::frozen_table::FrozenTable;
use rjvm_runtime::modules::{self, AnyModule, Description, Module};
use rjvm_runtime::strings::{self, Chars};
use rjvm_runtime::{Class, Field, Handle, JResult, KnownClass, Loader, Obj, Thread, jdk, settings};

use super::format::{ArchivedModule, ArchivedObjects, ArchivedPackage, Hook, StaticValue};

/// Classes that call `CDS.initializeFromArchive`, each with the static field that it then expects.
const HOOKS: [(&str, &str); 12] = [
    ("java/lang/Integer$IntegerCache", "archivedCache"),
    ("java/util/ImmutableCollections", "archivedObjects"),
    ("java/lang/Module$ArchivedData", "archivedData"),
    ("java/lang/module/Configuration", "EMPTY_CONFIGURATION"),
    ("java/lang/ModuleLayer", "EMPTY_LAYER"),
    ("jdk/internal/loader/ArchivedClassLoaders", "archivedClassLoaders"),
    ("jdk/internal/module/ArchivedBootLayer", "archivedBootLayer"),
    ("java/lang/Long$LongCache", "archivedCache"),
    ("java/lang/Character$CharacterCache", "archivedCache"),
    ("sun/util/locale/BaseLocale", "constantBaseLocales"),
    ("java/util/jar/Attributes$Name", "KNOWN_NAMES"),
    ("jdk/internal/math/FDBigInteger", "archivedCaches"),
];

static MODULE: KnownClass = KnownClass::new("java/lang/Module");
static CLASS_LOADER: KnownClass = KnownClass::new("java/lang/ClassLoader");

/// The array of roots, and the hooks' fields.
pub struct Graph {
    roots: Handle,
    hooks: Vec<&'static Field>,
}

fn value_of<'t>(thread: &'t Thread, field: &Field) -> Option<Obj<'t>> {
    field.class().existing_mirror(thread)?.get_reference(field.offset())
}

/// Each object once, and near the one that led to it.
fn reachable<'t>(from: impl IntoIterator<Item = Obj<'t>>) -> Vec<Obj<'t>> {
    let (mut pending, mut seen, mut all) = (Vec::from_iter(from), HashSet::new(), Vec::new());
    pending.reverse();
    while let Some(object) = pending.pop() {
        if seen.insert(object) {
            all.push(object);
            object.for_each_strong_reference(|_, target| pending.push(target));
        }
    }
    all
}

fn classes_of(objects: &[Obj]) -> Vec<&'static Class> {
    let mut seen = HashSet::new();
    objects.iter().map(|&object| Class::of(object)).filter(|&class| seen.insert(&raw const *class)).collect()
}

/// The constants of the enums among the classes, and the arrays of them.
fn enum_fields(classes: &[&'static Class]) -> Vec<&'static Field> {
    let fields =
        classes.iter().filter(|class| class.flags.contains(AccessFlags::ENUM)).flat_map(|class| class.fields());
    fields
        .filter(|field| {
            field.is_static()
                && field.flags.intersects(AccessFlags::ENUM | AccessFlags::SYNTHETIC)
                && field.basic_type == BasicType::Reference
        })
        .collect()
}

fn is_loader(object: Obj) -> bool {
    Class::of(object).superclasses().any(|class| CLASS_LOADER.is(class))
}

fn named_module(object: Obj) -> Option<&'static Module> {
    MODULE.is(Class::of(object)).then(|| AnyModule::of_object(object).named())?
}

fn is_interned(thread: &Thread, object: Obj) -> bool {
    jdk::STRING.is(Class::of(object)) && strings::find_interned(thread, Chars::of(object)) == Some(object)
}

/// None if the library offers no boot layer, as in an image with incubator modules among its roots.
pub fn collect(thread: &mut Thread) -> JResult<Option<Graph>> {
    let mut hooks = Vec::new();
    for (class, name) in HOOKS {
        let class = KnownClass::new(class).initialized(thread)?;
        let field = class.fields().iter().find(|field| field.is_static() && field.name() == name.as_bytes());
        let Some(field) = field.filter(|field| value_of(thread, field).is_some()) else { return Ok(None) };
        hooks.push(field);
    }
    let handles = |thread: &Thread, wants: &dyn Fn(Obj) -> bool| -> Vec<Handle> {
        let objects = reachable(hooks.iter().filter_map(|field| value_of(thread, field)));
        objects.into_iter().filter(|&object| wants(object)).map(|object| thread.handle(object)).collect()
    };
    // The loaders forget their class path, and all else that belongs to one run.
    // On 17 the bootstrap loader's stand-in has none of that, and its reset would fail for lack of a lock map.
    let can_reset =
        |loader: Obj| settings().java_version > 17 || jdk::class_loader::PARALLEL_LOCK_MAP.get(loader).is_some();
    for loader in handles(thread, &|object| is_loader(object) && can_reset(object)) {
        for reset in
            loader.class(thread).superclasses().filter_map(|it| it.declared_method(b"resetArchivedStates", b"()V"))
        {
            thread.call(reset, &[loader.into()])?;
        }
    }
    let classes = classes_of(&reachable(hooks.iter().filter_map(|field| value_of(thread, field))));
    let statics = hooks.iter().copied().chain(enum_fields(&classes));
    let statics: Vec<_> = statics.filter_map(|field| value_of(thread, field)).collect();
    let others =
        reachable(statics.clone()).into_iter().filter(|&it| named_module(it).is_some() || is_interned(thread, it));
    let roots: Vec<_> = statics.into_iter().chain(others).map(|object| thread.handle(object)).collect();
    let roots = thread.new_array_of(jdk::OBJECT.core(), roots, |_, root| Ok(Some(root)))?;
    Ok(Some(Graph { roots, hooks }))
}

/// Finds or makes the cache's version of each class that the graph needs.
struct Copies<'a, 'c> {
    copier: &'a mut ClassCopier<'c>,
    placement: Placement<'a>,
    /// Each after its component.
    all: Vec<&'static Class>,
}

impl Copies<'_, '_> {
    fn of(&mut self, class: &Class) -> Option<&'static Class> {
        if let Some(&copy) = self.all.iter().find(|copy| copy.name() == class.name()) {
            return Some(copy);
        }
        let copy = match class.component() {
            Some(component) => {
                let [object, cloneable, serializable] =
                    [&jdk::OBJECT, &jdk::CLONEABLE, &jdk::SERIALIZABLE].map(|it| self.copier.copy(it.name.as_bytes()));
                Class::build_array(self.placement, self.of(component)?, [object?, cloneable?, serializable?])
            }
            None if class.is_primitive() => Class::build_primitive(self.placement, class.basic_type),
            None => self.copier.copy(class.name())?,
        };
        self.all.push(copy);
        Some(copy)
    }
}

impl Graph {
    /// Gives the description, which it puts in `arena`, and the objects' words.
    pub fn archive(
        self,
        thread: &Thread,
        copier: &mut ClassCopier,
        placement: Placement,
        arena: &Arena,
    ) -> anyhow::Result<(ArchivedObjects, Vec<u32>)> {
        let array = self.roots.get(thread);
        let roots: Vec<_> = array.as_reference_array().into_iter().flat_map(|array| array.iter()).flatten().collect();
        let mut objects = reachable([array]);
        let (mut copies, mut copy_of) = (Copies { copier, placement, all: Vec::new() }, HashMap::new());
        for class in classes_of(&objects) {
            copy_of.insert(&raw const *class, copies.of(class).with_context(|| format!("it has a {class}"))?);
        }
        let copy = |class: &Class| copy_of[&(&raw const *class)];
        let value = |field: &Field| {
            let root = roots.iter().position(|&root| Some(root) == value_of(thread, field)).unwrap_or_default() as u32;
            (field.class(), field.index(), root)
        };
        let mut static_value = |field: &Field| {
            let (class, index, root) = value(field);
            let class = copies.copier.copy(class.name()).expect("the class came from the image");
            StaticValue { field: &class.fields()[index], root }
        };
        let hooks = arena.keep_each(self.hooks.len(), |index| {
            let mut classes = classes_of(&reachable(value_of(thread, self.hooks[index])));
            classes.retain(|class| !class.is_array());
            let enum_values: Vec<_> = enum_fields(&classes).into_iter().map(&mut static_value).collect();
            let classes = arena.keep_each(classes.len(), |index| copy(classes[index]));
            Hook { value: static_value(self.hooks[index]), classes, enum_values: arena.keep_slice(&enum_values) }
        });

        let interned = roots.iter().zip(0..).filter(|&(&root, _)| is_interned(thread, root));
        let interned: Vec<_> = interned.map(|(&string, root)| (Chars::of(string).table_hash(), root)).collect();
        let modules: Vec<_> = roots.iter().zip(0..).filter_map(|(&it, root)| Some((named_module(it)?, root))).collect();
        let modules = describe_modules(&modules, arena)?;

        // What every start writes to lies together, so that few pages are copied.
        let is_written = |&object: &Obj| object == array || is_loader(object) || MODULE.is(Class::of(object));
        objects.sort_by_key(|object| !is_written(object));
        for &object in objects[1..].iter().take_while(|object| is_written(object)) {
            if is_loader(object) { &jdk::class_loader::VM_LOADER } else { &modules::VM_MODULE }.set(object, 0);
        }
        let image =
            HeapImage::of(&objects, |object| &copy(Class::of(object)).layout).context("it is not plain data")?;
        let (covering, classes) = (arena.keep_slice(&image.covering), arena.keep_slice(&copies.all));
        let strings = FrozenTable::new(arena, interned.into_iter());
        Ok((ArchivedObjects { covering, classes, strings, hooks, modules }, image.words))
    }
}

fn describe_modules(modules: &[(&'static Module, u32)], arena: &Arena) -> anyhow::Result<&'static [ArchivedModule]> {
    let places: HashMap<_, _> =
        modules.iter().zip(0u16..).map(|((module, _), place)| (module.number(), place)).collect();
    let loaders = [Some(Loader::boot()), Loader::platform(), Loader::app()].into_iter().flatten();
    let mut grants = HashMap::<_, Vec<_>>::new();
    for (from, to) in loaders.flat_map(|loader| loader.modules.grants()) {
        ensure!(places.contains_key(&to), "it grants access to a module outside the boot layer");
        grants.entry(from).or_default().push(places[&to]);
    }
    let granted = |number| grants.get(&number).map_or(&[][..], |places| arena.keep_slice(places));
    Ok(arena.keep_each(modules.len(), |index| {
        let (module, root) = modules[index];
        let Description { name, version, location, is_open } = module.description;
        let [name, version, location] = [name, version, location].map(|text| arena.keep_slice(text));
        let mut packages = module.loader.modules.packages();
        packages.retain(|package| std::ptr::eq(package.module, module));
        ArchivedModule {
            root,
            description: Description { name, version, location, is_open },
            reads_all_unnamed: module.reads_all_unnamed.load(Relaxed),
            reads: granted(module.number()),
            packages: arena.keep_each(packages.len(), |index| ArchivedPackage {
                name: arena.keep_slice(packages[index].name),
                is_exported_to_all: packages[index].is_exported_to_all.load(Relaxed),
                is_exported_to_unnamed: packages[index].is_exported_to_unnamed.load(Relaxed),
                exported_to: granted(packages[index].number()),
            }),
        }
    }))
}
