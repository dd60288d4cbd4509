//! The method area (JVMS 2.5.4): classes, methods and fields.
//!
//! All of it is plain data in a loader's arena. Names are not interned: they are slices of the class file, which the
//! arena keeps. What changes at run time is in [`ClassState`], where all zeroes means "not used yet", so the start-up
//! cache can hold everything else.

mod arrays;
mod builder;
mod dispatch;
mod field_layout;
mod member;
mod mirror;
mod supertypes;

use std::fmt;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};

use rjvm_classfile::{AccessFlags, Attributes, BasicType, ConstantPool, CpIndex, names};
use rjvm_heap::{Layout, Obj, RootCell};

pub use builder::{Definition, Placement};
pub use dispatch::DispatchTable;
pub use member::{Field, Method, Traits};

use crate::arena::{Link, Metadata};
use crate::{Handle, Loader, Thread};
use member::{MemberIndex, MethodState};
use supertypes::Supertypes;

bitflags::bitflags! {
    /// What the VM knows of a class beyond its access flags.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ClassTraits: u8 {
        /// A hidden class (JVMS 5.3.5). Its name ends in `+` and a number, which Java code sees after a `/`.
        const HIDDEN = 1;
        /// From the JDK's image, or made by the VM.
        const TRUSTED = 2;
        const HAS_FINALIZER = 4;
        /// It declares or inherits a default method.
        const HAS_DEFAULT_METHODS = 8;
        /// Defined by the bootstrap loader.
        const BOOT = 16;
        /// Lies in the start-up cache, where the methods that it overrides are already marked.
        const CACHED = 128;
    }
}

/// The states of JVMS 5.5, and the one before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InitState {
    Loaded,
    Linked,
    Initializing,
    Failed,
    Initialized,
}

#[derive(Default)]
#[repr(C)]
pub struct ClassState {
    pub dispatch: DispatchTable,
    mirror: RootCell,
    init_state: AtomicU8,
    owner: Link<Loader>,
    array_class: Link<Class>,
    /// The address of a word for each constant-pool entry, once one is needed.
    resolved: AtomicU32,
    /// The address of a `MethodState` for each method, once one is needed.
    methods: AtomicU32,
    pub nest_host: Link<Class>,
    /// The number of the thread that took on the class's initialization; 0 until one does.
    pub initializer: AtomicU64,
}

/// A class, interface, array class or primitive type. An object's header points here.
#[repr(C)]
pub struct Class {
    /// Comes first: the heap takes a class's address for its layout's.
    pub layout: Layout,
    supertypes: Supertypes,
    component: Option<&'static Class>,
    pub state: ClassState,
    name: &'static [u8],
    pub flags: AccessFlags,
    pub traits: ClassTraits,
    /// `Reference` for all but the primitive types.
    pub basic_type: BasicType,
    /// The pool's entry for the class itself.
    pub this_class: CpIndex,
    /// How many supertypes stand above it in the longest chain.
    pub depth: u16,
    attributes_offset: u32,
    /// Where the instance fields end, before rounding.
    fields_end: u32,
    statics_size: u32,
    static_references: u16,
    declared_fields: u16,
    pub superclass: Option<&'static Class>,
    /// The direct superinterfaces, in the order of the class file.
    pub interfaces: &'static [&'static Class],
    /// Every superinterface, direct or not, once.
    pub all_interfaces: &'static [&'static Class],
    pub pool: ConstantPool<'static>,
    pub methods: &'static [Method],
    fields: &'static [Field],
    method_index: MemberIndex,
    field_index: MemberIndex,
}

impl Metadata for Class {}

impl Class {
    #[inline(always)]
    pub fn of(object: Obj) -> &'static Class {
        // SAFETY: every layout is the first field of a class.
        unsafe { &*(object.layout() as *const Layout).cast() }
    }

    /// In internal form: `java/lang/String`, `[I`, `int`.
    #[inline]
    pub fn name(&self) -> &'static [u8] {
        self.name
    }

    /// The name as a field descriptor has it.
    pub fn descriptor(&self) -> Vec<u8> {
        match self.basic_type {
            BasicType::Reference if self.is_array() => self.name.to_vec(),
            BasicType::Reference => [b"L", self.name, b";"].concat(),
            primitive => vec![primitive.letter()],
        }
    }

    /// The name that `Class.getName` gives, in modified UTF-8.
    pub fn binary_name(&self) -> Vec<u8> {
        let mut name: Vec<u8> = self.name.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect();
        if let Some(plus) = name.iter().rposition(|&byte| byte == b'+').filter(|_| self.element().is_hidden()) {
            name[plus] = b'/';
        }
        name
    }

    /// The package of the class, or of an array's element, in internal form.
    pub fn package(&self) -> &'static [u8] {
        names::package_of(self.element().name)
    }

    /// Whether both are in one run-time package (JVMS 5.3).
    pub fn is_same_package(&self, other: &Class) -> bool {
        self.loader() == other.loader() && self.package() == other.package()
    }

    /// The defining loader.
    #[inline]
    pub fn loader(&self) -> &'static Loader {
        self.owner().visible()
    }

    /// The loader that the class is freed with: the defining one, or a hidden class's own.
    #[inline]
    pub fn owner(&self) -> &'static Loader {
        self.state.owner.get().expect("a class that has been adopted")
    }

    /// Whether a loader has adopted the class. One in the start-up cache has none until it is first asked for.
    pub fn is_adopted(&self) -> bool {
        self.state.owner.get().is_some()
    }

    /// Makes `owner` responsible for a class that was just built, or taken from the start-up cache.
    pub fn adopt(&'static self, owner: &'static Loader) {
        if !owner.is_permanent() {
            self.layout.set_holder(owner.holder());
        }
        if self.is_boot_class("java/lang/ref/Reference") {
            field_layout::introduce_reference(self);
        }
        self.state.owner.set(Some(owner));
        owner.add_class(self);
    }

    /// Undoes `adopt` and all that followed, for a class that is about to be written to the start-up cache.
    ///
    /// # Safety
    /// Nothing uses the class afterwards in this process.
    pub unsafe fn forget_state(&self) {
        // SAFETY: the caller's promise. The state is all atomics, for which zero is valid.
        unsafe { (&raw const self.state).cast_mut().write_bytes(0, 1) }
    }

    /// Stops the class from being unloaded until the current handle scope ends.
    pub fn keep_alive(&self, thread: &Thread) -> Option<Handle> {
        thread.handle_or_null(thread.load(self.layout.holder()?.slot()))
    }

    #[inline]
    pub fn is_boot_class(&self, name: &str) -> bool {
        self.name == name.as_bytes() && self.traits.contains(ClassTraits::BOOT)
    }

    #[inline]
    pub fn is_interface(&self) -> bool {
        self.flags.contains(AccessFlags::INTERFACE)
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        self.component.is_some()
    }

    pub fn is_primitive(&self) -> bool {
        self.basic_type != BasicType::Reference
    }

    pub fn is_hidden(&self) -> bool {
        self.traits.contains(ClassTraits::HIDDEN)
    }

    #[inline(always)]
    pub fn component(&self) -> Option<&'static Class> {
        self.component
    }

    /// An array's innermost component; any other class itself.
    pub fn element(&self) -> &Class {
        self.component.map_or(self, Class::element)
    }

    pub fn dimensions(&self) -> usize {
        self.name.iter().take_while(|&&byte| byte == b'[').count()
    }

    /// This class, then its superclasses up to `Object`.
    pub fn superclasses(&'static self) -> impl Iterator<Item = &'static Class> + Clone {
        std::iter::successors(Some(self), |class| class.superclass)
    }

    /// The class file's attributes; none for arrays and primitive types.
    pub fn attributes(&self) -> Attributes<'static> {
        Attributes::at(self.pool, self.attributes_offset)
    }

    pub fn source_file(&self) -> Option<&'static [u8]> {
        self.attributes().source_file()
    }

    /// What `Class.getModifiers` gives: a nested class's flags are in its `InnerClasses` entry (JVMS 4.7.6).
    pub fn modifiers(&self) -> u16 {
        if let Some(component) = self.component {
            let access = AccessFlags::PUBLIC | AccessFlags::PRIVATE | AccessFlags::PROTECTED;
            return component.modifiers() & access.bits() | (AccessFlags::FINAL | AccessFlags::ABSTRACT).bits();
        }
        let own_name = self.pool.class_name(self.this_class);
        let entry = self.attributes().inner_classes().find(|entry| self.pool.class_name(entry.inner) == own_name);
        (entry.map_or(self.flags, |entry| entry.flags) - AccessFlags::SUPER - AccessFlags::MODULE).bits()
    }

    /// The fields of the class file, in its order.
    pub fn fields(&self) -> &'static [Field] {
        &self.fields[..usize::from(self.declared_fields)]
    }

    /// Those, and the ones that the VM adds.
    pub fn all_fields(&self) -> &'static [Field] {
        self.fields
    }

    #[inline]
    pub fn init_state(&self) -> InitState {
        use InitState::*;
        [Loaded, Linked, Initializing, Failed, Initialized][usize::from(self.state.init_state.load(Acquire))]
    }

    pub fn set_init_state(&self, state: InitState) {
        self.state.init_state.store(state as u8, Release);
    }

    #[inline(always)]
    pub fn is_initialized(&self) -> bool {
        self.state.init_state.load(Acquire) == InitState::Initialized as u8
    }

    /// The linker's word for a constant-pool entry: 0 until the entry is resolved.
    #[inline]
    pub fn resolved(&self, index: CpIndex) -> &'static AtomicU32 {
        // SAFETY: the table is only ever made with this type and length, and zero is a valid atomic.
        unsafe { &self.lazy_table::<AtomicU32>(&self.state.resolved, self.pool.len())[usize::from(index.0)] }
    }

    #[inline]
    fn method_state(&self, index: usize) -> &'static MethodState {
        // SAFETY: as in `resolved`.
        unsafe { &self.lazy_table::<MethodState>(&self.state.methods, self.methods.len())[index] }
    }

    /// # Safety
    /// `address` is always used with the same `T` and `length`, and all zeroes is a valid `T`.
    #[inline]
    unsafe fn lazy_table<T: 'static>(&self, address: &AtomicU32, length: usize) -> &'static [T] {
        if address.load(Acquire) == 0 && length != 0 {
            let fresh = self.owner().arena.reserve::<T>(length).as_ptr() as usize as u32;
            let _ = address.compare_exchange(0, fresh, Release, Acquire);
        }
        match address.load(Acquire) {
            0 => &[],
            // SAFETY: the caller's promise, and arenas give zeroed memory.
            start => unsafe { std::slice::from_raw_parts(start as usize as *const T, length) },
        }
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Class {}

impl std::hash::Hash for Class {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.id());
    }
}

/// As `Class.getName` has it.
impl fmt::Display for Class {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&crate::text(&self.binary_name()))
    }
}
