//! Classes, fields and methods of the class library that the VM names. Each is a `static`, found on first use.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rjvm_heap::{Obj, Primitive};

use crate::arena::Link;
use crate::events::InitCause;
use crate::{Class, Handle, JResult, Method, Thread, Value, errors, services};

pub struct KnownClass {
    pub name: &'static str,
    class: Link<Class>,
}

impl KnownClass {
    /// `name` is in internal form, and the bootstrap loader defines the class.
    pub const fn new(name: &'static str) -> Self {
        Self { name, class: Link::new() }
    }

    /// The class, loaded if need be.
    #[inline]
    pub fn get(&self, thread: &mut Thread) -> JResult<&'static Class> {
        match self.class.get() {
            Some(class) => Ok(class),
            None => Ok(self.class.set_once((services().load_boot_class)(thread, self.name.as_bytes())?)),
        }
    }

    pub fn initialized(&self, thread: &mut Thread) -> JResult<&'static Class> {
        let class = self.get(thread)?;
        thread.initialize(class, InitCause::Vm).map(|()| class)
    }

    /// One of the classes that `load_core_classes` loads.
    #[inline]
    pub fn core(&self) -> &'static Class {
        self.class.get().expect("a core class")
    }

    /// Whether `class` is this one. Loads nothing.
    pub fn is(&self, class: &Class) -> bool {
        class.is_boot_class(self.name)
    }
}

/// An instance field of type `T`: a primitive, or [`Reference`].
pub struct KnownField<T> {
    class: &'static str,
    other_class: &'static str,
    name: &'static str,
    offset: AtomicU32,
    value: PhantomData<fn() -> T>,
}

const ABSENT: u32 = 1;

impl<T> KnownField<T> {
    pub const fn new(class: &'static str, name: &'static str) -> Self {
        Self { class, other_class: class, name, offset: AtomicU32::new(0), value: PhantomData }
    }

    /// For a field that some JDKs keep in another class.
    pub const fn or_in(self, other_class: &'static str) -> Self {
        Self { other_class, ..self }
    }

    #[cold]
    fn find(&self, object: Obj) -> u32 {
        let declares = |class: &&Class| class.is_boot_class(self.class) || class.is_boot_class(self.other_class);
        let Some(class) = Class::of(object).superclasses().find(declares) else {
            return ABSENT;
        };
        let field = class.all_fields().iter().find(|field| field.name() == self.name.as_bytes() && !field.is_static());
        let offset = field.map_or(ABSENT, |field| field.offset() as u32);
        self.offset.store(offset, Relaxed);
        offset
    }

    /// Whether this JDK has the field. `object` is an instance of the field's class, here and in every other method.
    #[inline]
    pub fn exists(&self, object: Obj) -> bool {
        let offset = self.offset.load(Relaxed);
        (if offset == 0 { self.find(object) } else { offset }) != ABSENT
    }

    #[inline]
    pub fn offset(&self, object: Obj) -> usize {
        let offset = self.offset.load(Relaxed);
        if offset > ABSENT { offset as usize } else { self.first_offset(object) }
    }

    #[cold]
    fn first_offset(&self, object: Obj) -> usize {
        assert!(self.exists(object), "{} has no field {}.{}", Class::of(object), self.class, self.name);
        self.offset.load(Relaxed) as usize
    }
}

impl<T: Primitive> KnownField<T> {
    #[inline]
    pub fn get(&self, object: Obj) -> T {
        object.get(self.offset(object))
    }

    #[inline]
    pub fn set(&self, object: Obj, value: T) {
        object.set(self.offset(object), value);
    }
}

/// The type of a [`KnownField`] that holds a reference.
pub enum Reference {}

impl KnownField<Reference> {
    #[inline]
    pub fn get<'t>(&self, object: Obj<'t>) -> Option<Obj<'t>> {
        object.get_reference(self.offset(object))
    }

    #[inline]
    pub fn set(&self, object: Obj, value: Option<Obj>) {
        object.set_reference(self.offset(object), value);
    }

    pub fn handle(&self, thread: &Thread, object: Handle) -> Option<Handle> {
        thread.handle_or_null(self.get(object.get(thread)))
    }

    pub fn set_handle(&self, thread: &Thread, object: Handle, value: impl Into<Option<Handle>>) {
        self.set(object.get(thread), value.into().map(|value| value.get(thread)));
    }
}

pub struct KnownMethod {
    class: KnownClass,
    name: &'static str,
    pub(crate) descriptor: &'static str,
    method: Link<Method>,
}

impl KnownMethod {
    /// The method is declared in `class` itself.
    pub const fn new(class: &'static str, name: &'static str, descriptor: &'static str) -> Self {
        Self { class: KnownClass::new(class), name, descriptor, method: Link::new() }
    }

    /// The method, if this JDK has it.
    pub fn find(&self, thread: &mut Thread) -> JResult<Option<&'static Method>> {
        if self.method.get().is_none() {
            self.method.set(self.class.get(thread)?.declared_method(self.name.as_bytes(), self.descriptor.as_bytes()));
        }
        Ok(self.method.get())
    }

    /// The method, with its class initialized.
    pub fn get(&self, thread: &mut Thread) -> JResult<&'static Method> {
        let Some(method) = self.find(thread)? else {
            let Self { class, name, descriptor, .. } = self;
            return Err(thread.throw(&errors::NO_SUCH_METHOD_ERROR, format_args!("{}.{name}{descriptor}", class.name)));
        };
        thread.initialize(method.class(), InitCause::Vm).map(|()| method)
    }

    /// Calls a static method, or an instance method as `invokevirtual` would.
    pub fn call(&self, thread: &mut Thread, arguments: &[Value]) -> JResult<Value> {
        let method = self.get(thread)?;
        if method.is_statically_bound() {
            thread.call(method, arguments)
        } else {
            thread.call_virtual(method, arguments)
        }
    }

    /// Makes a new instance with this constructor.
    pub fn construct(&self, thread: &mut Thread, arguments: &[Value]) -> JResult<Handle> {
        let constructor = self.get(thread)?;
        thread.construct(constructor, arguments)
    }
}
