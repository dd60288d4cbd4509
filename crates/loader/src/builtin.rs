//! The platform and app loaders. They are the library's own objects, but the VM does their searching and, when it is
//! the one who asks, their delegation. Whatever is unusual goes to the library's code.

use std::sync::OnceLock;

use rjvm_classfile::{AccessFlags, ClassFile, names};
use rjvm_runtime::events::{self, Event};
use rjvm_runtime::jdk::class_loader;
use rjvm_runtime::modules::{Module, Package};
use rjvm_runtime::{
    Class, Field, JResult, KnownClass, KnownMethod, Loader, LoaderKind, Method, Reference, Thread, Traits,
    known_fields, settings, strings, text,
};

use crate::define::Request;
use crate::origin::Origin;
use crate::sources::{Library, readable, sources};
use crate::{Found, find_boot_class};

const BUILTIN_CLASS_LOADER: &str = "jdk/internal/loader/BuiltinClassLoader";
pub const CLASS_PATH_SEARCH: &str = "findClassOnClassPathOrNull";
pub const MODULE_SEARCH: &str = "findClassInModuleOrNull";

static SYSTEM: KnownClass = KnownClass::new("java/lang/System");
static PLATFORM_LOADER: KnownMethod =
    KnownMethod::new("jdk/internal/loader/ClassLoaders", "platformClassLoader", "()Ljava/lang/ClassLoader;");
static NEW_URL_CLASS_PATH: KnownMethod =
    KnownMethod::new("jdk/internal/loader/URLClassPath", "<init>", "(Ljava/lang/String;Z)V");
known_fields! { "jdk/internal/loader/BuiltinClassLoader"; UCP: Reference = "ucp"; }
known_fields! { "jdk/internal/loader/URLClassPath"; PATH: Reference = "path"; }
known_fields! { "java/util/ArrayList"; SIZE: i32 = "size"; }

/// What shows that a program has changed the rules.
struct Baseline {
    security_manager: Option<&'static Field>,
    class_path_length: Option<i32>,
}

static BASELINE: OnceLock<Baseline> = OnceLock::new();

/// The outcome of a search in Rust.
pub enum Search {
    Found(&'static Class),
    Absent,
    /// Only the library's code can tell.
    HandOver,
}

/// Lets the VM search for the built-in loaders. Comes when the module system has started.
pub fn take_over(thread: &mut Thread) -> JResult<()> {
    let security_manager = SYSTEM.get(thread)?.declared_field(b"security", b"Ljava/lang/SecurityManager;");
    BASELINE.get_or_init(|| Baseline { security_manager, class_path_length: class_path_length(thread) });
    share_extensions(thread)
}

/// Tells the library of the platform loader's jars, for resources, services and signed classes.
fn share_extensions(thread: &mut Thread) -> JResult<()> {
    let jars: Vec<_> = sources().extensions.entries().map(|entry| entry.path().to_string_lossy()).collect();
    if jars.is_empty() || settings().is_builtin_runtime {
        return Ok(());
    }
    let jars = strings::new(thread, &jars.join(":"))?;
    let path = NEW_URL_CLASS_PATH.construct(thread, &[jars.into(), true.into()])?;
    let loader = PLATFORM_LOADER.call(thread, &[])?.handle();
    loader.inspect(|&loader| UCP.set_handle(thread, loader, path));
    Ok(())
}

fn class_path_length(thread: &Thread) -> Option<i32> {
    let loader = Loader::app()?.object(thread).filter(|&loader| UCP.exists(loader))?;
    Some(SIZE.get(PATH.get(UCP.get(loader)?)?))
}

fn may_search(thread: &Thread) -> bool {
    let is_set = |field: &Field| field.class().existing_mirror(thread)?.get_reference(field.offset());
    BASELINE.get().is_some_and(|baseline| baseline.security_manager.and_then(is_set).is_none())
}

/// Makes the two searches of `BuiltinClassLoader` native, and keeps their code as further methods for handing over.
pub(crate) fn replace_searches(file: &mut ClassFile) -> bool {
    let applies = file.name == BUILTIN_CLASS_LOADER.as_bytes() && !settings().is_builtin_runtime;
    for name in [CLASS_PATH_SEARCH, MODULE_SEARCH].into_iter().filter(|_| applies) {
        if let Some(method) = file.methods.iter_mut().find(|method| method.name == name.as_bytes()) {
            let original = *method;
            (method.flags, method.code_offset) = (method.flags | AccessFlags::NATIVE, 0);
            file.methods.push(original);
        }
    }
    applies
}

/// The library's code for a search of `BuiltinClassLoader`, which is `class`.
pub fn replaced_search(class: &Class, name: &str) -> Option<&'static Method> {
    class.methods.iter().rfind(|method| method.name() == name.as_bytes() && !method.is_native())
}

pub(crate) fn hide_replaced_searches(class: &Class) {
    let originals = [CLASS_PATH_SEARCH, MODULE_SEARCH].into_iter().filter_map(|name| replaced_search(class, name));
    originals.for_each(|method| method.add(Traits::INTERNAL));
}

/// What `BuiltinClassLoader.loadClass` would find. None if `loader` must be called, if only to throw.
pub(crate) fn delegate(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Found {
    if !loader.is_permanent() || !may_search(thread) || !names::is_class_name(name) {
        return Ok(None);
    }
    let search = match boot_layer_package(names::package_of(name)) {
        Some(package) if package.module.loader.kind == LoaderKind::Boot => return find_boot_class(thread, name),
        Some(package) => search_module(thread, package.module.loader, name)?,
        None => {
            let parent = Loader::of(loader.object(thread).and_then(|object| class_loader::PARENT.get(object)));
            if loader.kind != LoaderKind::App || parent.kind != LoaderKind::Platform || is_extension(name) {
                return Ok(None);
            } else if let Some(class) = ask_platform(thread, parent, name)? {
                return Ok(Some(class));
            }
            search_class_path(thread, loader, name)?
        }
    };
    Ok(if let Search::Found(class) = search { Some(class) } else { None })
}

fn is_extension(name: &[u8]) -> bool {
    sources().extensions.entries().next().is_some() && sources().extensions.find_class(&text(name)).is_some()
}

/// For a class outside the modules.
fn ask_platform(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> Found {
    if let Some(class) = loader.find(name) {
        return Ok(Some(class));
    }
    events::emit(thread, Event::Asked { name, loader });
    let class = find_boot_class(thread, name)?;
    if class.is_none() {
        events::emit(thread, Event::NotFound { name, loader });
    }
    Ok(class)
}

/// Modules made at run time, such as those of proxies, have no location and play no part in delegation.
fn boot_layer_package(name: &[u8]) -> Option<&'static Package> {
    let loaders = [Some(Loader::boot()), Loader::platform(), Loader::app()].into_iter().flatten();
    let mut packages = loaders.filter_map(|loader| loader.modules.package(name));
    packages.find(|package| !package.module.description.location.is_empty())
}

fn is_in_image(module: &Module) -> bool {
    module.description.location.starts_with(b"jrt:/") && sources().patch(&text(module.description.name)).is_none()
}

/// `BuiltinClassLoader.findClassInModuleOrNull`.
pub fn search_module(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> JResult<Search> {
    if let Some(class) = loader.find(name) {
        return Ok(Search::Found(class));
    }
    let module = loader.modules.package(names::package_of(name)).map(|package| package.module);
    let module = module.filter(|module| is_in_image(module) && may_search(thread));
    let (Some(module), Library::Image(image)) = (module, &sources().library) else { return Ok(Search::HandOver) };
    let Some(resource) = image.find_class_in(&text(module.description.name), &text(name)) else {
        return Ok(Search::Absent);
    };
    let (bytes, url) = (readable(thread, name, resource.read())?, text(module.description.location));
    Origin::Module.define(thread, Request::trusted(loader, name, &bytes, &url)).map(Search::Found)
}

/// `BuiltinClassLoader.findClassOnClassPathOrNull`.
pub fn search_class_path(thread: &mut Thread, loader: &'static Loader, name: &[u8]) -> JResult<Search> {
    let path = match loader.kind {
        LoaderKind::App if may_search(thread) => &sources().class_path,
        LoaderKind::Platform if may_search(thread) => &sources().extensions,
        _ => return Ok(Search::HandOver),
    };
    let Some(resource) = path.find_class(&text(name)) else {
        let has_grown = BASELINE.get().is_some_and(|baseline| baseline.class_path_length != class_path_length(thread));
        return Ok(if has_grown { Search::HandOver } else { Search::Absent });
    };
    let entry = resource.entry();
    if entry.jar().is_some_and(|jar| jar.is_signed() || jar.manifest().is_err()) && !settings().is_builtin_runtime {
        return Ok(Search::HandOver);
    }
    let bytes = readable(thread, name, resource.read())?;
    let request = Request { is_trusted: false, ..Request::trusted(loader, name, &bytes, entry.url()) };
    Origin::ClassPath(entry).define(thread, request).map(Search::Found)
}
