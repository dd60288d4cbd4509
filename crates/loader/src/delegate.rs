//! Asking a loader for a class (JVMS 5.3.2, 5.3.3).

use rjvm_classfile::{BasicType, FieldType};
use rjvm_runtime::events::{self, Event};
use rjvm_runtime::{Class, KnownMethod, Loader, LoaderKind, Thread, errors, settings, strings, text};

use crate::define::with_loader_lock;
use crate::{Found, Loaded, builtin, constraints, find_boot_class};

static LOAD_CLASS: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");

/// Follows the name of a class or member that the built-in runtime lacks.
pub const NEEDS_JDK: &str = " (not in the built-in runtime: install a JDK and set JAVA_HOME)";

/// The class or array class of this name, if `loader` need not be asked for it.
pub fn find_loaded(loader: &'static Loader, name: &[u8]) -> Option<&'static Class> {
    if !name.starts_with(b"[") {
        return loader.visible().find(name);
    }
    let array = FieldType::parse(name)?;
    let element = match array.element().class_name() {
        Some(element) => loader.visible().find(element)?,
        None => Class::primitive(array.element().basic_type()),
    };
    Some(with_dimensions(element, array))
}

fn with_dimensions(element: &'static Class, array: FieldType) -> &'static Class {
    (0..array.dimensions()).fold(element, |class, _| class.array_class())
}

/// Loads a class or array class with `loader` as its initiating loader, or throws `ClassNotFoundException`.
pub fn load_class(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Loaded {
    find_or_ask(thread, loader, name)?.ok_or_else(|| thread.throw(&errors::CLASS_NOT_FOUND_EXCEPTION, text(name)))
}

/// As `load_class`, for a name that another class mentions: a missing one is `NoClassDefFoundError` (JVMS 5.3).
pub fn load_referenced_class(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Loaded {
    match find_or_ask(thread, loader, name) {
        Ok(Some(class)) => Ok(class),
        Ok(None) => Err(thread.throw(&errors::NO_CLASS_DEF_FOUND_ERROR, missing(name))),
        Err(thrown) if thread.is_throwing(&errors::CLASS_NOT_FOUND_EXCEPTION) => {
            let cause = thread.catch(thrown);
            Err(thread.throw_with_cause(&errors::NO_CLASS_DEF_FOUND_ERROR, Some(&missing(name)), cause))
        }
        Err(thrown) => Err(thrown),
    }
}

/// The message for a class that was not found.
pub(crate) fn missing(name: &[u8]) -> String {
    let element = FieldType::parse(name).and_then(|array| array.element().class_name()).unwrap_or(name);
    let is_jdks = ["java/", "javax/", "jdk/", "sun/", "com/sun/"].iter().any(|it| element.starts_with(it.as_bytes()));
    format!("{}{}", text(name), if is_jdks && settings().is_builtin_runtime { NEEDS_JDK } else { "" })
}

/// As `load_referenced_class`, for a type in a descriptor.
pub fn load_type(thread: &mut Thread, loader: &'static Loader, field_type: FieldType) -> Loaded {
    match field_type.basic_type() {
        BasicType::Reference => load_referenced_class(thread, loader, field_type.class_name().unwrap_or_default()),
        primitive => Ok(Class::primitive(primitive)),
    }
}

fn find_or_ask(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Found {
    let loader = loader.visible();
    if let Some(class) = find_loaded(loader, name) {
        return Ok(Some(class));
    }
    if name.starts_with(b"[") {
        let Some(array) = FieldType::parse(name) else { return Ok(None) };
        let element = find_or_ask(thread, loader, array.element().class_name().unwrap_or_default())?;
        return Ok(element.map(|element| with_dimensions(element, array)));
    }
    if loader.kind == LoaderKind::Boot {
        return find_boot_class(thread, name);
    }
    events::emit(thread, Event::Asked { name, loader });
    let found = thread.scoped(|thread| match builtin::delegate(thread, loader, name)? {
        Some(class) => constraints::record(thread, loader, class).map(Some),
        None => with_loader_lock(thread, loader, |thread| call_load_class(thread, loader, name)),
    });
    if matches!(found, Ok(None)) || thread.is_throwing(&errors::CLASS_NOT_FOUND_EXCEPTION) {
        events::emit(thread, Event::NotFound { name, loader });
    }
    found
}

fn call_load_class(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Found {
    // Another thread may have loaded it while this one waited for the lock.
    if let Some(class) = loader.find(name) {
        return Ok(Some(class));
    }
    let object = thread.handle_or_null(loader.object(thread));
    let binary_name = strings::from_mutf8(thread, &with_dots(name))?;
    let answer = LOAD_CLASS.call(thread, &[object.into(), binary_name.into()])?.handle();
    let class = answer.and_then(|mirror| Class::of_mirror(mirror.get(thread)));
    let class = class.filter(|class| class.name() == name && !class.is_primitive() && !class.is_hidden());
    class.map(|class| constraints::record(thread, loader, class)).transpose()
}

pub(crate) fn with_dots(name: &[u8]) -> Vec<u8> {
    name.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect()
}
