//! `ClassLoader`, `BootLoader`, and the searches of `BuiltinClassLoader`.

use rjvm_loader::builtin::{self, Search};
use rjvm_loader::{HiddenOptions, boot, define_class, define_hidden_class};
use rjvm_runtime::events::{self, Event, InitCause};
use rjvm_runtime::{
    Class, Handle, JResult, KnownClass, Loader, LoaderKind, Obj, Thread, Value, errors, jdk, known_fields, modules,
    strings,
};

use crate::table::natives;

static BUILTIN_CLASS_LOADER: KnownClass = KnownClass::new("jdk/internal/loader/BuiltinClassLoader");
known_fields! { "java/nio/Buffer";
    ADDRESS: i64 = "address";
    CAPACITY: i32 = "capacity";
}

// The flags of `defineClass0`.
const NESTMATE: i32 = 1;
const HIDDEN: i32 = 2;
const STRONG: i32 = 4;

type Nullable = Option<Handle>;

natives! {
    "java/lang/ClassLoader" {
        "registerNatives" => |_: &mut Thread| (),
        "defineClass0" => define_through_lookup,
        "defineClass1" | "defineClass2" => define,
        "findBootstrapClass" => |t: &mut Thread, name: Handle| boot::find_boot_class(t, &internal_name(name.get(t))),
        "findLoadedClass0" => |t: &mut Thread, this: Handle, name: Nullable| {
            let (loader, name) = (loader_of(t, Some(this)), internal_name(name?.get(t)));
            let class = rjvm_loader::find_loaded(loader, &name);
            // A loader starts with this, so it shows the delegation that goes on in Java code.
            if class.is_none() {
                events::emit(t, Event::Asked { name: &name, loader });
            }
            class
        },
    }
    "jdk/internal/loader/BuiltinClassLoader" {
        "findClassOnClassPathOrNull" => |t: &mut Thread, this: Handle, name: Handle| {
            let search = builtin::search_class_path(t, loader_of(t, Some(this)), &internal_name(name.get(t)))?;
            conclude(t, search, builtin::CLASS_PATH_SEARCH, &[this.into(), name.into()])
        },
        "findClassInModuleOrNull" => |t: &mut Thread, this: Handle, module: Handle, name: Handle| {
            let search = builtin::search_module(t, loader_of(t, Some(this)), &internal_name(name.get(t)))?;
            conclude(t, search, builtin::MODULE_SEARCH, &[this.into(), module.into(), name.into()])
        },
    }
    "jdk/internal/loader/BootLoader" {
        "setBootLoaderUnnamedModule0" => |t: &mut Thread, it: Handle| modules::set_boot_unnamed_module(it.get(t)),
        "getSystemPackageLocation" => |t: &mut Thread, name: Handle| boot::package_location(&internal_name(name.get(t))),
        "getSystemPackageNames" => |t: &mut Thread| {
            t.new_array_of(jdk::STRING.core(), boot::defined_packages(), |t, it| strings::from_mutf8(t, it).map(Some))
        },
    }
}

/// The name of a class or package, with slashes for dots.
pub(crate) fn internal_name(name: Obj) -> Vec<u8> {
    let mut name = strings::to_mutf8(name);
    name.iter_mut().filter(|byte| **byte == b'.').for_each(|byte| *byte = b'/');
    name
}

fn loader_of(thread: &Thread, object: Nullable) -> &'static Loader {
    Loader::of(object.map(|object| object.get(thread)))
}

fn conclude(thread: &mut Thread, search: Search, name: &str, arguments: &[Value]) -> JResult<Nullable> {
    match (search, builtin::replaced_search(BUILTIN_CLASS_LOADER.get(thread)?, name)) {
        (Search::Found(class), _) => class.mirror(thread).map(Some),
        (Search::HandOver, Some(original)) => thread.call(original, arguments).map(Value::handle),
        _ => Ok(None),
    }
}

/// A copy of part of a `byte[]` or a direct buffer.
fn copy_bytes(thread: &mut Thread, holder: Handle, offset: i32, length: i32) -> JResult<Vec<u8>> {
    let holder = holder.get(thread);
    let bytes = match holder.as_array::<u8>() {
        Some(array) => array.as_slice(),
        None if CAPACITY.get(holder) == 0 => &[],
        // SAFETY: the library passes only direct buffers, whose memory lasts while they are reachable.
        None => unsafe { std::slice::from_raw_parts(ADDRESS.get(holder) as *const u8, CAPACITY.get(holder) as usize) },
    };
    let part = bytes.get(offset as usize..).and_then(|rest| rest.get(..length as usize)).map(<[u8]>::to_vec);
    let (size, end) = (bytes.len(), i64::from(offset) + i64::from(length));
    let message = format_args!("Array region {offset}..{end} out of bounds for length {size}");
    part.ok_or_else(|| thread.throw(&errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION, message))
}

#[expect(clippy::too_many_arguments, reason = "the Java method has them")]
fn define(
    thread: &mut Thread,
    loader: Nullable,
    name: Nullable,
    bytes: Handle,
    offset: i32,
    length: i32,
    protection_domain: Nullable,
    source: Nullable,
) -> JResult<&'static Class> {
    let bytes = copy_bytes(thread, bytes, offset, length)?;
    let name = name.map(|name| internal_name(name.get(thread)));
    let source = source.map(|source| strings::to_string(source.get(thread)));
    let source = source.as_deref().unwrap_or("__JVM_DefineClass__");
    define_class(thread, loader_of(thread, loader), name.as_deref(), &bytes, protection_domain, source)
}

#[expect(clippy::too_many_arguments, reason = "the Java method has them")]
fn define_through_lookup(
    thread: &mut Thread,
    _loader: Nullable,
    lookup: &'static Class,
    name: Nullable,
    bytes: Handle,
    offset: i32,
    length: i32,
    protection_domain: Nullable,
    initialize: bool,
    flags: i32,
    class_data: Nullable,
) -> JResult<&'static Class> {
    let bytes = copy_bytes(thread, bytes, offset, length)?;
    let name = name.map(|name| internal_name(name.get(thread)));
    let (name, loader) = (name.as_deref(), lookup.loader());
    let class = if flags & HIDDEN == 0 {
        define_class(thread, loader, name, &bytes, protection_domain, &lookup.to_string())?
    } else {
        let (is_nestmate, is_strong) = (flags & NESTMATE != 0, flags & STRONG != 0);
        let is_trusted = loader.kind == LoaderKind::Boot;
        let options = HiddenOptions { name, is_nestmate, is_strong, is_trusted, class_data, protection_domain };
        define_hidden_class(thread, lookup, &bytes, options)?
    };
    match initialize {
        true => thread.initialize(class, InitCause::MethodHandle)?,
        false => rjvm_linker::link(thread, class)?,
    }
    Ok(class)
}
