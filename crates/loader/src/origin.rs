//! What Java code sees of where a built-in loader found a class: its protection domain and its `Package`.
//! The library makes both, once for each origin and package.

use parking_lot::Mutex;
use rjvm_classfile::names;
use rjvm_runtime::{Handle, JResult, KnownMethod, RootCell, Thread, Value, errors, settings, strings, text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Loaded;
use crate::define::{Request, define};
use crate::delegate::with_dots;
use crate::source::{Entry, PackageInfo};

const CLASS_LOADER: &str = "java/lang/ClassLoader";

static NEW_URL: KnownMethod =
    KnownMethod::new("java/net/URL", "<init>", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V");
static NEW_CODE_SOURCE: KnownMethod =
    KnownMethod::new("java/security/CodeSource", "<init>", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V");
static GET_PROTECTION_DOMAIN: KnownMethod = KnownMethod::new(
    "java/security/SecureClassLoader",
    "getProtectionDomain",
    "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;",
);
static PRE_DEFINE_CLASS: KnownMethod = KnownMethod::new(
    CLASS_LOADER,
    "preDefineClass",
    "(Ljava/lang/String;Ljava/security/ProtectionDomain;)Ljava/security/ProtectionDomain;",
);
static POST_DEFINE_CLASS: KnownMethod =
    KnownMethod::new(CLASS_LOADER, "postDefineClass", "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V");
static GET_DEFINED_PACKAGE: KnownMethod =
    KnownMethod::new(CLASS_LOADER, "getDefinedPackage", "(Ljava/lang/String;)Ljava/lang/Package;");
static DEFINE_PACKAGE: KnownMethod = KnownMethod::new(
    CLASS_LOADER,
    "definePackage",
    "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;\
     Ljava/lang/String;Ljava/net/URL;)Ljava/lang/Package;",
);
static IS_SEALED: KnownMethod = KnownMethod::new("java/lang/Package", "isSealed", "()Z");
static IS_SEALED_BY: KnownMethod = KnownMethod::new("java/lang/Package", "isSealed", "(Ljava/net/URL;)Z");

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    ClassPath(&'a Entry),
    /// A module of the JDK's image.
    Module,
}

/// The Java objects of one origin.
#[derive(Clone, Copy)]
struct Objects {
    url: &'static RootCell,
    protection_domain: &'static RootCell,
}

/// A loader's origins by URL, each with the packages that have passed the library's checks.
#[derive(Default)]
struct Origins(Mutex<FxHashMap<Box<str>, (Objects, Packages)>>);
type Packages = FxHashSet<Box<[u8]>>;

impl Origin<'_> {
    /// The request's source is the origin's URL.
    pub fn define(self, thread: &mut Thread, request: Request) -> Loaded {
        if settings().is_builtin_runtime {
            return define(thread, request);
        }
        let (origins, name) = (&request.loader.extension::<Origins>().0, request.name.unwrap_or_default());
        let package = names::package_of(name);
        let known = origins.lock().get(request.source).map(|(objects, known)| (*objects, known.contains(package)));
        let loader = Value::from(Handle::of_cell(request.loader.holder()));
        let (objects, is_package_known) = match known {
            Some(known) => known,
            None => {
                let objects = make_objects(thread, loader, &request)?;
                (origins.lock().entry(request.source.into()).or_insert((objects, Packages::default())).0, false)
            }
        };
        let protection_domain = Handle::of_cell(objects.protection_domain);
        let request = Request { protection_domain, ..request };
        if is_package_known {
            return define(thread, request);
        }

        if let Some(info) = self.package_info(package) {
            define_or_check_package(thread, loader, package, &info, Handle::of_cell(objects.url).into())?;
        }
        let binary_name = strings::from_mutf8(thread, &with_dots(name))?;
        PRE_DEFINE_CLASS.call(thread, &[loader, binary_name.into(), protection_domain.into()])?;
        let class = define(thread, request)?;
        let mirror = class.mirror(thread)?;
        POST_DEFINE_CLASS.call(thread, &[loader, mirror.into(), protection_domain.into()])?;
        origins.lock().get_mut(request.source).map(|(_, known)| known.insert(package.into()));
        Ok(class)
    }

    /// None where the library makes the `Package` on demand.
    fn package_info(&self, package: &[u8]) -> Option<PackageInfo<'_>> {
        match self {
            Origin::ClassPath(entry) if !package.is_empty() => {
                let manifest = entry.jar().and_then(|jar| jar.manifest().ok().flatten());
                Some(manifest.map(|manifest| manifest.package(&text(package))).unwrap_or_default())
            }
            _ => None,
        }
    }
}

fn make_objects(thread: &mut Thread, loader: Value, request: &Request) -> JResult<Objects> {
    let (scheme, path) = request.source.split_once(':').unwrap_or_default();
    let parts = [strings::new(thread, scheme)?, strings::new(thread, "")?, strings::new(thread, path)?];
    let url = NEW_URL.construct(thread, &parts.map(Value::from))?;
    let code_source = NEW_CODE_SOURCE.construct(thread, &[url.into(), Value::NULL])?;
    let domain = GET_PROTECTION_DOMAIN.call(thread, &[loader, code_source.into()])?.handle();
    let domain = thread.non_null(domain)?;
    let [url, protection_domain] = [url, domain].map(|object| request.loader.anchor(object.get(thread)));
    Ok(Objects { url, protection_domain })
}

/// The JAR File Specification, "Package Sealing".
fn define_or_check_package(
    thread: &mut Thread,
    loader: Value,
    package: &[u8],
    info: &PackageInfo,
    url: Value,
) -> JResult<()> {
    let name = Value::from(strings::from_mutf8(thread, &with_dots(package))?);
    let defined = loop {
        if let Some(defined) = GET_DEFINED_PACKAGE.call(thread, &[loader, name])?.handle() {
            break Value::from(defined);
        }
        let mut arguments = vec![loader, name];
        let specification = [info.specification_title, info.specification_version, info.specification_vendor];
        let implementation = [info.implementation_title, info.implementation_version, info.implementation_vendor];
        for value in specification.into_iter().chain(implementation) {
            arguments.push(value.map(|value| strings::new(thread, value)).transpose()?.into());
        }
        arguments.push(if info.sealed { url } else { Value::NULL });
        match DEFINE_PACKAGE.call(thread, &arguments) {
            // Another thread was first.
            Err(thrown) if thread.is_throwing(&errors::ILLEGAL_ARGUMENT_EXCEPTION) => _ = thread.catch(thrown),
            outcome => return outcome.map(drop),
        }
    };
    let package = names::binary_name(package);
    let violation = match IS_SEALED.call(thread, &[defined])?.is_true() {
        true if !IS_SEALED_BY.call(thread, &[defined, url])?.is_true() => format!("package {package} is sealed"),
        false if info.sealed => format!("can't seal package {package}: already defined"),
        _ => return Ok(()),
    };
    Err(thread.throw(&errors::SECURITY_EXCEPTION, format_args!("sealing violation: {violation}")))
}
