//! Access to classes (JVMS 5.4.4), nests, and the words in which errors say where a class is from.

use rjvm_classfile::{AccessFlags, names};
use rjvm_runtime::jdk::class::PROTECTION_DOMAIN;
use rjvm_runtime::jdk::class_loader;
use rjvm_runtime::modules::{AnyModule, Package};
use rjvm_runtime::{Class, JResult, KnownMethod, Loader, LoaderKind, Thread, errors, text};

use crate::{Loaded, load_referenced_class};

pub(crate) enum Denial {
    PackagePrivate,
    Unread,
    Unexported,
}

/// Whether code in a run-time package may use `target`.
pub(crate) fn check(loader: &'static Loader, package: &[u8], target: &Class) -> Result<(), Denial> {
    let target = target.element();
    if target.is_primitive() || loader == target.loader() && package == target.package() {
        return Ok(());
    } else if !target.flags.contains(AccessFlags::PUBLIC) {
        return Err(Denial::PackagePrivate);
    }
    let (user, exporter) = (AnyModule::of_package(loader, package), Package::of(target));
    let provider = exporter.map_or(AnyModule::Unnamed(target.loader()), |package| AnyModule::Named(package.module));
    if user == provider || rjvm_runtime::modules::java_base().is_none() {
        Ok(())
    } else if user.named().is_some_and(|module| !module.reads(provider)) {
        Err(Denial::Unread)
    } else if exporter.is_some_and(|package| !package.is_exported_to(user)) {
        Err(Denial::Unexported)
    } else {
        Ok(())
    }
}

/// The error is the message of the `IllegalAccessError`.
pub fn check_class(thread: &Thread, from: &'static Class, target: &'static Class) -> Result<(), String> {
    match check(from.loader(), from.package(), target) {
        Err(denial) if !is_reflection_accessor(from) => {
            let (from, target) = (Party::of(from), target.element());
            Err(denial.explain_modules(thread, &from, target).unwrap_or_else(|| {
                let origin = Party::of(target).origin_with_party(thread, &from);
                format!("failed to access class {target} from class {} ({origin})", from.name)
            }))
        }
        _ => Ok(()),
    }
}

/// Whether the library wrote this class to stand for a reflective call. It may then use any class or member.
pub fn is_reflection_accessor(class: &'static Class) -> bool {
    class.superclasses().any(|class| class.is_boot_class("jdk/internal/reflect/MagicAccessorImpl"))
}

/// JVMS 5.4.4: a class whose claim to a nest fails in any way is its own host.
pub fn nest_host(thread: &mut Thread, class: &'static Class) -> Loaded {
    if let Some(host) = class.state.nest_host.get() {
        return Ok(host);
    }
    let claimed = class.attributes().nest_host().and_then(|index| class.pool.class_name(index));
    let lists_class =
        |host: &Class| host.attributes().nest_members().any(|index| host.pool.class_name(index) == Some(class.name()));
    let host = match claimed.map(|name| load_referenced_class(thread, class.loader(), name)) {
        Some(Ok(host)) if host.is_same_package(class) && lists_class(host) => host,
        Some(Err(thrown)) if thread.is_throwing(&errors::VIRTUAL_MACHINE_ERROR) => return Err(thrown),
        Some(Err(thrown)) => {
            thread.release(thread.catch(thrown));
            class
        }
        _ => class,
    };
    Ok(class.state.nest_host.set_once(host))
}

/// Such as `A and B are in unnamed module of loader 'app'`.
pub fn describe_origin(thread: &Thread, a: &'static Class, b: &'static Class) -> String {
    Party::of(a).origin_with(thread, b)
}

/// Such as `A is in unnamed module of loader 'plugin' @1b6d3586, parent loader 'app'`.
pub fn describe_origin_with_parent(thread: &Thread, class: &'static Class) -> String {
    let party = Party::of(class);
    let origin = format!("{} is in {}", party.name, party.home(thread));
    match class.loader().object(thread).filter(|_| class.loader().kind == LoaderKind::User) {
        Some(loader) => {
            format!("{origin}, parent loader {}", Loader::of(class_loader::PARENT.get(loader)).describe(thread))
        }
        None => origin,
    }
}

pub fn kind_of(class: &Class) -> &'static str {
    match class.flags.contains(AccessFlags::ABSTRACT) {
        _ if class.is_interface() => "interface",
        true => "abstract class",
        false => "class",
    }
}

/// One side of an error: a class, which need not exist yet.
pub(crate) struct Party {
    pub name: String,
    module: AnyModule,
}

impl Party {
    pub fn new(name: String, loader: &'static Loader, package: &[u8]) -> Self {
        Party { name, module: AnyModule::of_package(loader, package) }
    }

    fn of(class: &Class) -> Self {
        Party { name: class.to_string(), module: AnyModule::of_class(class) }
    }

    pub fn origin_with(&self, thread: &Thread, other: &Class) -> String {
        self.origin_with_party(thread, &Party::of(other))
    }

    fn origin_with_party(&self, thread: &Thread, other: &Party) -> String {
        if self.module == other.module {
            format!("{} and {} are in {}", self.name, other.name, self.home(thread))
        } else {
            format!("{} is in {}; {} is in {}", self.name, self.home(thread), other.name, other.home(thread))
        }
    }

    fn home(&self, thread: &Thread) -> String {
        let loader = self.module.loader().describe(thread);
        match self.module.named().map(|module| module.description) {
            Some(it) if it.version.is_empty() || it.location.starts_with(b"jrt:/") => {
                format!("module {} of loader {loader}", text(it.name))
            }
            Some(it) => format!("module {}@{} of loader {loader}", text(it.name), text(it.version)),
            // The built-in runtime has no modules, and stands in for this one.
            None if self.module.loader().kind == LoaderKind::Boot && rjvm_runtime::modules::java_base().is_none() => {
                format!("module java.base of loader {loader}")
            }
            None => format!("unnamed module of loader {loader}"),
        }
    }

    fn module_name(&self, thread: &Thread) -> String {
        match self.module.named() {
            Some(module) => format!("module {}", text(module.description.name)),
            None => {
                let hash = self.module.object(thread).map_or(0, |object| thread.identity_hash(object));
                format!("unnamed module @{hash:#x}")
            }
        }
    }
}

impl Denial {
    /// None if modules are not the reason.
    pub fn explain_modules(&self, thread: &Thread, from: &Party, target: &Class) -> Option<String> {
        let (user, provider) = (from.module_name(thread), Party::of(target).module_name(thread));
        let reason = match self {
            Denial::PackagePrivate => return None,
            Denial::Unread => format!("{user} does not read {provider}"),
            Denial::Unexported => {
                format!("{provider} does not export {} to {user}", names::binary_name(target.package()))
            }
        };
        Some(format!("class {} (in {user}) cannot access class {target} (in {provider}) because {reason}", from.name))
    }
}

/// Lets a security manager forbid `from` to name `class`, by the `package.access` list.
pub fn check_package(thread: &mut Thread, from: &Class, class: &'static Class) -> JResult<()> {
    static CHECK: KnownMethod = KnownMethod::new(
        "java/lang/ClassLoader",
        "checkPackageAccess",
        "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V",
    );
    // There is no manager before its class is loaded, and most programs never load it.
    if from.loader().kind == LoaderKind::Boot
        || Loader::boot().find(b"java/lang/SecurityManager").is_none_or(|it| !it.is_initialized())
    {
        return Ok(());
    }
    thread.scoped(|thread| {
        let domain =
            thread.handle_or_null(from.existing_mirror(thread).and_then(|mirror| PROTECTION_DOMAIN.get(mirror)));
        if domain.is_some() && CHECK.find(thread)?.is_some() {
            let element = std::iter::successors(Some(class), |class| class.component()).last().unwrap_or(class);
            let (loader, mirror) = (thread.handle_or_null(from.loader().object(thread)), element.mirror(thread)?);
            CHECK.call(thread, &[loader.into(), mirror.into(), domain.into()])?;
        }
        Ok(())
    })
}
