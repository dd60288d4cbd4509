//! From bytes to a class of a loader (JVMS 5.3.5).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::{Mutex, MutexGuard};
use rjvm_classfile::{ClassFile, JavaError, names};
use rjvm_runtime::class::Definition;
use rjvm_runtime::events::{self, Event, Phase};
use rjvm_runtime::jdk::{class as mirror_fields, class_loader};
use rjvm_runtime::{
    Class, ClassTraits, Handle, JResult, KnownMethod, Loader, LoaderKind, Thread, Thrown, errors, gc, monitor, text,
};

use crate::derive::{Newcomer, Supertypes};
use crate::{Loaded, access, builtin, constraints, sources};

static ADD_CLASS: KnownMethod = KnownMethod::new("java/lang/ClassLoader", "addClass", "(Ljava/lang/Class;)V");

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub loader: &'static Loader,
    pub name: Option<&'a [u8]>,
    pub bytes: &'a [u8],
    pub protection_domain: Option<Handle>,
    /// For the `Loaded` event.
    pub source: &'a str,
    pub is_trusted: bool,
    /// The VM found the bytes itself, so a thread that defined the class first had the same ones.
    pub accepts_duplicate: bool,
}

#[derive(Clone, Copy, Default)]
pub struct HiddenOptions<'a> {
    /// Replaces the name in the class file.
    pub name: Option<&'a [u8]>,
    pub is_nestmate: bool,
    /// The class lives as long as its loader, and not only while it is reachable.
    pub is_strong: bool,
    pub is_trusted: bool,
    pub class_data: Option<Handle>,
    pub protection_domain: Option<Handle>,
}

/// Held from the test for a duplicate until the class is recorded. A collection may happen meanwhile.
#[derive(Default)]
struct DefinitionLock(Mutex<()>);

pub(crate) fn lock_definitions(thread: &mut Thread, loader: &'static Loader) -> MutexGuard<'static, ()> {
    let lock = &loader.extension::<DefinitionLock>().0;
    lock.try_lock().unwrap_or_else(|| thread.blocking(|| lock.lock()))
}

impl<'a> Request<'a> {
    pub fn trusted(loader: &'static Loader, name: &'a [u8], bytes: &'a [u8], source: &'a str) -> Self {
        let (name, protection_domain) = (Some(name), None);
        Request { loader, name, bytes, protection_domain, source, is_trusted: true, accepts_duplicate: true }
    }
}

/// `ClassLoader.defineClass`. `name` is the one that the class file must have.
pub fn define_class(
    thread: &mut Thread,
    loader: &'static Loader,
    name: Option<&[u8]>,
    bytes: &[u8],
    protection_domain: Option<Handle>,
    source: &str,
) -> Loaded {
    let loader = loader.visible();
    // The library writes reflection's accessors in bytecode that breaks the rules of access on purpose.
    let is_trusted = loader
        .object(thread)
        .is_some_and(|it| Class::of(it).is_boot_class("jdk/internal/reflect/DelegatingClassLoader"));
    let request = Request { loader, name, bytes, protection_domain, source, is_trusted, accepts_duplicate: false };
    thread.scoped(|thread| with_loader_lock(thread, loader, |thread| define(thread, request)))
}

/// Runs `work` in the loader's monitor, unless the loader is parallel capable.
pub(crate) fn with_loader_lock<R>(
    thread: &mut Thread,
    loader: &'static Loader,
    work: impl FnOnce(&mut Thread) -> R,
) -> R {
    let object = loader.object(thread).filter(|&object| class_loader::PARALLEL_LOCK_MAP.get(object).is_none());
    match thread.handle_or_null(object) {
        Some(object) => monitor::synchronized(thread, object, work),
        None => work(thread),
    }
}

pub(crate) fn define(thread: &mut Thread, request: Request) -> Loaded {
    let Request { loader, is_trusted, .. } = request;
    events::span(thread, Phase::Load, request.name.unwrap_or_default(), loader, |thread| {
        let mut file = parse(thread, request.name, request.bytes, is_trusted)?;
        if let Some(wanted) = request.name.filter(|&wanted| wanted != file.name) {
            return Err(throw_wrong_name(thread, wanted, file.name));
        }
        let has_replacements = loader.kind == LoaderKind::Boot && builtin::replace_searches(&mut file);
        let newcomer = Newcomer { loader, file: &file, name: file.name };
        let supertypes = admit(thread, &newcomer, is_trusted)?;

        let defining = lock_definitions(thread, loader);
        if let Some(earlier) = loader.find(file.name) {
            drop(defining);
            return if request.accepts_duplicate { Ok(earlier) } else { Err(throw_duplicate(thread, loader, earlier)) };
        }
        if let Some(other) = constraints::required_class(loader, file.name) {
            drop(defining);
            return Err(constraints::throw_violation(thread, loader, other));
        }
        let class = build(&newcomer, &supertypes, trust(is_trusted), loader);
        if has_replacements {
            builtin::hide_replaced_searches(class);
        }
        if request.protection_domain.is_some() {
            let mirror = class.mirror(thread)?;
            mirror_fields::PROTECTION_DOMAIN.set_handle(thread, mirror, request.protection_domain);
        }
        events::emit(thread, Event::Loaded { class, source: request.source });
        let recorded = constraints::try_record(thread, loader, class);
        drop(defining);
        recorded.map_err(|other| constraints::throw_violation(thread, loader, other))?;
        if loader.kind == LoaderKind::User {
            let (object, mirror) = (thread.handle_or_null(loader.object(thread)), class.mirror(thread)?);
            ADD_CLASS.call(thread, &[object.into(), mirror.into()])?;
        }
        Ok(class)
    })
}

/// `Lookup.defineHiddenClass`. The class stays alive until the caller's handle scope ends, and is not linked yet.
pub fn define_hidden_class(
    thread: &mut Thread,
    lookup: &'static Class,
    bytes: &[u8],
    options: HiddenOptions,
) -> Loaded {
    static NUMBERS: AtomicU64 = AtomicU64::new(1);
    let loader = lookup.loader();
    events::span(thread, Phase::Load, options.name.unwrap_or_default(), loader, |thread| {
        let file = parse(thread, options.name, bytes, options.is_trusted)?;
        let suffix = format!("+{:#018x}", NUMBERS.fetch_add(1, Relaxed));
        let name = [options.name.unwrap_or(file.name), suffix.as_bytes()].concat();
        let host = options.is_nestmate.then(|| access::nest_host(thread, lookup)).transpose()?;
        let newcomer = Newcomer { loader, file: &file, name: &name };
        let supertypes = admit(thread, &newcomer, options.is_trusted)?;

        let owner = if options.is_strong { loader } else { Loader::for_hidden_class(loader) };
        let class = build(&newcomer, &supertypes, trust(options.is_trusted) | ClassTraits::HIDDEN, owner);
        class.state.nest_host.set(host.or(Some(class)));
        owner.depend_on(thread, host.map_or(loader, Class::owner));
        let mirror = class.mirror(thread).inspect_err(|_| {
            if !options.is_strong {
                owner.holder().set(thread.pending_exception());
            }
        })?;
        mirror_fields::PROTECTION_DOMAIN.set_handle(thread, mirror, options.protection_domain);
        if options.class_data.is_some() {
            mirror_fields::CLASS_DATA.set_handle(thread, mirror, options.class_data);
        }
        if events::is_on() {
            events::emit(thread, Event::Loaded { class, source: &lookup.to_string() });
        }
        Ok(class)
    })
}

fn trust(is_trusted: bool) -> ClassTraits {
    if is_trusted { ClassTraits::TRUSTED } else { ClassTraits::empty() }
}

fn parse<'a>(thread: &mut Thread, name: Option<&[u8]>, bytes: &'a [u8], is_trusted: bool) -> JResult<ClassFile<'a>> {
    ClassFile::parse(bytes, &sources().parse_options(is_trusted)).map_err(|error| {
        let class = match error.java_error() {
            JavaError::ClassFormat => &errors::CLASS_FORMAT_ERROR,
            JavaError::UnsupportedClassVersion => &errors::UNSUPPORTED_CLASS_VERSION_ERROR,
            JavaError::NoClassDefFound => &errors::NO_CLASS_DEF_FOUND_ERROR,
        };
        thread.throw(class, error.message(&text(name.unwrap_or(b"<Unknown>"))))
    })
}

/// Everything that may run Java code or refuse the class.
fn admit(thread: &mut Thread, newcomer: &Newcomer, is_trusted: bool) -> JResult<Supertypes> {
    if newcomer.name.starts_with(b"java/") && !newcomer.loader.is_privileged() {
        let package = names::binary_name(names::package_of(newcomer.name));
        return Err(thread.throw(&errors::SECURITY_EXCEPTION, format_args!("Prohibited package name: {package}")));
    }
    let supertypes = newcomer.load_supertypes(thread)?;
    if !is_trusted {
        newcomer.check(thread, &supertypes)?;
    }
    // The VM must be able to load the library's classes, to report the lack of room if nothing else.
    if newcomer.loader.kind != LoaderKind::Boot || newcomer.name != newcomer.file.name {
        gc::make_room_for_class(thread)?;
    }
    Ok(supertypes)
}

fn build(
    newcomer: &Newcomer,
    supertypes: &Supertypes,
    mut traits: ClassTraits,
    owner: &'static Loader,
) -> &'static Class {
    traits.set(ClassTraits::BOOT, newcomer.loader.kind == LoaderKind::Boot);
    let definition = Definition {
        file: newcomer.file,
        name: newcomer.name,
        superclass: supertypes.superclass,
        interfaces: &supertypes.interfaces,
        traits,
        is_privileged: newcomer.loader.is_privileged(),
    };
    let class = definition.build((&owner.arena).into());
    class.adopt(owner);
    class
}

fn throw_wrong_name(thread: &mut Thread, wanted: &[u8], found: &[u8]) -> Thrown {
    thread.throw(&errors::NO_CLASS_DEF_FOUND_ERROR, format_args!("{} (wrong name: {})", text(wanted), text(found)))
}

fn throw_duplicate(thread: &mut Thread, loader: &'static Loader, earlier: &'static Class) -> Thrown {
    let (loader, origin) = (loader.describe(thread), access::describe_origin_with_parent(thread, earlier));
    let kind = access::kind_of(earlier);
    let message = format!("loader {loader} attempted duplicate {kind} definition for {earlier}. ({origin})");
    thread.throw(&errors::LINKAGE_ERROR, message)
}
