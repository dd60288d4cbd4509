//! The VM's side of a class loader: a namespace, and the metadata and roots that are freed with it.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use hashbrown::HashTable;
use parking_lot::{Mutex, RwLock};
use rjvm_heap::{Obj, RootCell, Slot};

use crate::arena::{Arena, Metadata};
use crate::events::{self, Event};
use crate::jdk::class_loader;
use crate::{Class, Thread, strings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoaderKind {
    Boot,
    Platform,
    App,
    User,
    /// No loader to Java code: the home of one hidden class, so that it can be unloaded before its real loader.
    Hidden,
}

pub struct Loader {
    pub kind: LoaderKind,
    /// Counts from 0, and is never used again.
    pub number: u64,
    pub arena: Arena,
    pub modules: crate::modules::Table,
    /// The object that keeps all this alive: the `ClassLoader`, or a hidden class's mirror.
    holder: &'static RootCell,
    host: Option<&'static Loader>,
    /// The classes of which this is an initiating loader (JVMS 5.3), arrays aside.
    dictionary: RwLock<HashTable<&'static Class>>,
    contents: Mutex<Contents>,
    extensions: Mutex<Vec<Box<dyn Any + Send + Sync>>>,
}

#[derive(Default)]
struct Contents {
    classes: Vec<&'static Class>,
    anchors: Vec<&'static RootCell>,
    /// The numbers of the loaders that `anchors` keeps alive.
    dependencies: rustc_hash::FxHashSet<u64>,
}

impl Metadata for Loader {}

static ALL: Mutex<Vec<&'static Loader>> = Mutex::new(Vec::new());
static BOOT: LazyLock<&'static Loader> = LazyLock::new(|| Loader::create(LoaderKind::Boot, None, None));
static PLATFORM: OnceLock<&'static Loader> = OnceLock::new();
static APP: OnceLock<&'static Loader> = OnceLock::new();
static UNLOADED_CLASSES: AtomicU64 = AtomicU64::new(0);
type UnloadHook = fn(&[&'static Loader]);
static UNLOAD_HOOKS: Mutex<Vec<UnloadHook>> = Mutex::new(Vec::new());

/// Every loader. Unloadable ones are good only until the next collection.
pub fn all() -> Vec<&'static Loader> {
    ALL.lock().clone()
}

pub fn unloaded_class_count() -> u64 {
    UNLOADED_CLASSES.load(Relaxed)
}

/// Has `hook` told of dead loaders, with the world stopped and before they are freed.
pub fn on_unload(hook: UnloadHook) {
    UNLOAD_HOOKS.lock().push(hook);
}

pub fn name_hash(name: &[u8]) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, name)
}

impl Loader {
    fn create(kind: LoaderKind, object: Option<Obj>, host: Option<&'static Loader>) -> &'static Loader {
        static NUMBERS: AtomicU64 = AtomicU64::new(0);
        let arena = Arena::default();
        let holder = arena.keep(RootCell::new());
        holder.set(object);
        let place = arena.allocate(std::alloc::Layout::new::<Loader>()).cast::<Loader>();
        let (modules, dictionary, contents, extensions) = Default::default();
        let number = NUMBERS.fetch_add(1, Relaxed);
        // SAFETY: the place is fresh. `unload` drops the loader before it frees the arena.
        let loader = unsafe {
            place.write(Loader { kind, number, arena, modules, holder, host, dictionary, contents, extensions });
            &*place
        };
        ALL.lock().push(loader);
        loader
    }

    #[inline]
    pub fn boot() -> &'static Loader {
        *BOOT
    }

    /// The platform loader, once the VM has met it.
    pub fn platform() -> Option<&'static Loader> {
        PLATFORM.get().copied()
    }

    /// The app loader, once the VM has met it.
    pub fn app() -> Option<&'static Loader> {
        APP.get().copied()
    }

    /// The VM's side of a `ClassLoader`; null is the bootstrap loader. It is good while the object is reachable.
    pub fn of(object: Option<Obj>) -> &'static Loader {
        static CREATING: Mutex<()> = Mutex::new(());
        let Some(object) = object else { return Self::boot() };
        if class_loader::VM_LOADER.get(object) == 0 {
            let _creating = CREATING.lock();
            if class_loader::VM_LOADER.get(object) == 0 {
                let first = |name, known: &OnceLock<_>| Class::of(object).is_boot_class(name) && known.get().is_none();
                let create = |kind| Self::create(kind, Some(object), None);
                let loader = if first("jdk/internal/loader/ClassLoaders$PlatformClassLoader", &PLATFORM) {
                    PLATFORM.get_or_init(|| create(LoaderKind::Platform))
                } else if first("jdk/internal/loader/ClassLoaders$AppClassLoader", &APP) {
                    APP.get_or_init(|| create(LoaderKind::App))
                } else {
                    create(LoaderKind::User)
                };
                std::sync::atomic::fence(std::sync::atomic::Ordering::Release);
                class_loader::VM_LOADER.set(object, loader.id().into());
            }
        }
        // SAFETY: the field holds an id, and the object keeps that loader alive.
        unsafe { Self::from_id(class_loader::VM_LOADER.get(object) as u32) }
    }

    /// A home for one hidden class. It counts as alive until its holder is set: to the class's mirror or, if no class
    /// comes of it, to any object that will die.
    pub fn for_hidden_class(host: &'static Loader) -> &'static Loader {
        Self::create(LoaderKind::Hidden, None, Some(host))
    }

    /// The loader that Java code sees.
    #[inline]
    pub fn visible(&'static self) -> &'static Loader {
        self.host.unwrap_or(self)
    }

    #[inline]
    pub fn is_permanent(&self) -> bool {
        matches!(self.kind, LoaderKind::Boot | LoaderKind::Platform | LoaderKind::App)
    }

    /// Whether the JDK's internal annotations count in this loader's classes.
    pub fn is_privileged(&'static self) -> bool {
        matches!(self.visible().kind, LoaderKind::Boot | LoaderKind::Platform)
    }

    pub fn holder(&self) -> &'static RootCell {
        self.holder
    }

    /// The `ClassLoader`; none for the bootstrap loader.
    pub fn object<'t>(&'static self, thread: &'t Thread) -> Option<Obj<'t>> {
        thread.load(self.visible().holder.slot())
    }

    /// As linkage errors name a loader: `'app'`, `'name' @1b6d3586` or `com.example.Loader @1b6d3586`.
    pub fn describe(&'static self, thread: &Thread) -> String {
        let Some(object) = self.object(thread) else { return "'bootstrap'".into() };
        class_loader::NAME_AND_ID.get(object).map_or_else(|| Class::of(object).to_string(), strings::to_string)
    }

    /// A root that holds `object` for as long as this loader lives.
    pub fn anchor(&self, object: Obj) -> &'static RootCell {
        let cell = self.arena.keep(RootCell::new());
        cell.set(Some(object));
        self.contents.lock().anchors.push(cell);
        cell
    }

    /// Keeps `other` alive for as long as this loader is, so that metadata here may point into it.
    pub fn depend_on(&self, thread: &Thread, other: &Loader) {
        if !other.is_permanent()
            && other != self
            && let Some(holder) = thread.load(other.holder.slot())
            && self.contents.lock().dependencies.insert(other.number)
        {
            self.anchor(holder);
        }
    }

    /// The class of this name of which this is an initiating loader.
    pub fn find(&self, name: &[u8]) -> Option<&'static Class> {
        self.dictionary.read().find(name_hash(name), |class| class.name() == name).copied()
    }

    /// Records this as an initiating loader of `class`, unless it has a class of that name. Gives the one it then has.
    pub fn record(&self, thread: &Thread, class: &'static Class) -> &'static Class {
        self.depend_on(thread, class.owner());
        let (name, mut dictionary) = (class.name(), self.dictionary.write());
        let entry = dictionary.entry(name_hash(name), |other| other.name() == name, |other| name_hash(other.name()));
        entry.or_insert(class).get()
    }

    /// The classes whose metadata lies here, arrays among them, oldest first.
    pub fn classes(&self) -> Vec<&'static Class> {
        self.contents.lock().classes.clone()
    }

    pub fn anchors(&self) -> Vec<&'static RootCell> {
        self.contents.lock().anchors.clone()
    }

    pub(crate) fn add_class(&self, class: &'static Class) {
        self.contents.lock().classes.push(class);
    }

    /// This loader's value of a type that a higher crate defines. It is dropped when the loader is unloaded.
    pub fn extension<T: Any + Default + Send + Sync>(&'static self) -> &'static T {
        let mut extensions = self.extensions.lock();
        if !extensions.iter().any(|extension| extension.is::<T>()) {
            extensions.push(Box::<T>::default());
        }
        let found: *const T =
            extensions.iter().find_map(|extension| extension.downcast_ref::<T>()).expect("just added");
        // SAFETY: the box is neither moved out nor dropped while the loader lives.
        unsafe { &*found }
    }

    pub(crate) fn for_each_root(&self, visit: &mut dyn FnMut(&Slot)) {
        let contents = self.contents.lock();
        visit(self.holder.slot());
        contents.classes.iter().for_each(|class| visit(class.mirror_cell().slot()));
        contents.anchors.iter().for_each(|cell| visit(cell.slot()));
    }
}

impl PartialEq for Loader {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Loader {}

/// Frees the loaders and their classes (JLS 12.7).
///
/// # Safety
/// The world is stopped, and the full collection that has just ended found their holders dead.
pub(crate) unsafe fn unload(thread: &Thread, dead: &[&'static Loader]) {
    if dead.is_empty() {
        return;
    }
    let numbers: rustc_hash::FxHashSet<u64> = dead.iter().map(|loader| loader.number).collect();
    ALL.lock().retain(|loader| !numbers.contains(&loader.number));
    for class in dead.iter().flat_map(|loader| loader.classes()).filter(|class| !class.is_array()) {
        UNLOADED_CLASSES.fetch_add(1, Relaxed);
        events::emit(thread, Event::Unloaded { class });
    }
    UNLOAD_HOOKS.lock().iter().for_each(|hook| hook(dead));
    // SAFETY: the caller's promise. Every loader is moved out before any arena, where they lie, is freed.
    unsafe {
        let owned: Vec<Loader> = dead.iter().map(|&loader| std::ptr::read(loader)).collect();
        let arenas: Vec<Arena> = owned.into_iter().map(|loader| loader.arena).collect();
        arenas.iter().for_each(|arena| arena.free());
    }
}
