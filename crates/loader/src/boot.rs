//! The bootstrap loader (JVMS 5.3.1).

use rjvm_classfile::names;
use rjvm_runtime::events::{self, Event};
use rjvm_runtime::modules::{self, JAVA_BASE, Package};
use rjvm_runtime::{Class, Loader, Thread, errors, text};

use crate::define::{Request, define};
use crate::source::ClassPath;
use crate::sources::{Library, readable, sources};
use crate::{Found, Loaded, cached};

/// Throws `NoClassDefFoundError` if there is no such class.
pub fn load_boot_class(thread: &mut Thread, name: &[u8]) -> Loaded {
    match find_boot_class(thread, name)? {
        Some(class) => Ok(class),
        None if name.starts_with(b"[") => crate::load_referenced_class(thread, Loader::boot(), name),
        None if name == errors::NO_CLASS_DEF_FOUND_ERROR.name.as_bytes() => give_up("it lacks java.lang's classes"),
        None => Err(thread.throw(&errors::NO_CLASS_DEF_FOUND_ERROR, crate::delegate::missing(name))),
    }
}

/// No exception can be made without the library.
fn give_up(cause: impl std::fmt::Display) -> ! {
    eprintln!("Error: the class library is damaged: {cause}");
    std::process::exit(1)
}

/// Loads a class or interface, if the bootstrap loader has one of that name.
pub fn find_boot_class(thread: &mut Thread, name: &[u8]) -> Found {
    let loader = Loader::boot();
    if let Some(class) = loader.find(name) {
        return Ok(Some(class));
    }
    events::emit(thread, Event::Asked { name, loader });
    let class = if names::is_class_name(name) { search(thread, name)? } else { None };
    if class.is_none() {
        events::emit(thread, Event::NotFound { name, loader });
    }
    Ok(class)
}

fn search(thread: &mut Thread, name: &[u8]) -> Found {
    let (loader, sources) = (Loader::boot(), sources());
    match &sources.library {
        Library::Embedded(find) => match find(name) {
            Some(bytes) => define(thread, Request::trusted(loader, name, bytes, "built-in runtime")).map(Some),
            None => search_path(thread, &sources.boot_class_path, name),
        },
        Library::Image(image) => {
            let module = match loader.modules.package(names::package_of(name)) {
                Some(package) => text(package.module.description.name),
                None if modules::java_base().is_none() => text(JAVA_BASE),
                None => return search_path(thread, &sources.boot_class_path, name),
            };
            if let Some(patch) = sources.patch(&module)
                && let Some(class) = search_path(thread, patch, name)?
            {
                return Ok(Some(class));
            }
            let source = if events::is_on() { format!("jrt:/{module}") } else { String::new() };
            if let Some(class) = sources.cached.and_then(|cached| cached.find(name))
                && let Some(class) = cached::load(thread, class, &source)?
            {
                return Ok(Some(class));
            }
            let Some(resource) = image.find_class_in(&module, &text(name)) else { return Ok(None) };
            let bytes = resource.read().unwrap_or_else(|error| give_up(error));
            define(thread, Request::trusted(loader, name, &bytes, &source)).map(Some)
        }
    }
}

fn search_path(thread: &mut Thread, path: &ClassPath, name: &[u8]) -> Found {
    let Some(resource) = path.find_class(&text(name)) else { return Ok(None) };
    let (bytes, source) = (readable(thread, name, resource.read())?, resource.entry().path().to_string_lossy());
    define(thread, Request { is_trusted: false, ..Request::trusted(Loader::boot(), name, &bytes, &source) }).map(Some)
}

fn packaged_classes() -> impl Iterator<Item = &'static Class> {
    Loader::boot().classes().into_iter().filter(|class| !class.is_array() && !class.package().is_empty())
}

/// The packages in which the bootstrap loader has defined a class from a known place. Proxies' packages have none.
pub fn defined_packages() -> Vec<&'static [u8]> {
    let mut classes: Vec<_> = packaged_classes().collect();
    classes.sort_by_key(|class| class.package());
    classes.dedup_by_key(|class| class.package());
    classes.into_iter().filter(|class| location(class).is_some()).map(Class::package).collect()
}

/// Where one of those packages comes from: its module's URI, or an item of the boot class path.
pub fn package_location(package: &[u8]) -> Option<String> {
    location(packaged_classes().find(|class| class.package() == package)?)
}

fn location(class: &Class) -> Option<String> {
    match Package::of(class) {
        Some(package) => Some(text(package.module.description.location).into_owned()).filter(|uri| !uri.is_empty()),
        None => Some(sources().boot_class_path.find_class(&text(class.name()))?.entry().path().display().to_string()),
    }
}
