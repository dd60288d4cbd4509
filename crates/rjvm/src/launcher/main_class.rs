//! Finds, loads and links the main class.

use std::ffi::OsStr;
use std::path::Path;

use rjvm_classfile::mutf8;
use rjvm_loader::source::{Fault, Manifest, SourceError};
use rjvm_runtime::{Class, Thread, Thrown, backtrace, errors, settings};

use super::helper::{self, Mode};
use super::main_method::MainMethod;
use super::{Failure, hints};
use crate::Vm;

/// Manifest attributes that only the library's launcher acts on.
const SPECIAL_ATTRIBUTES: [&str; 4] = ["Add-Exports", "Add-Opens", "Enable-Native-Access", "JavaFX-Application-Class"];

/// `name` has dots or slashes.
pub(super) fn by_name(thread: &mut Thread, name: &str) -> Result<MainMethod, Failure> {
    let class = load(thread, &name.replace('/', "."))?;
    rjvm_linker::link(thread, class).map_err(|thrown| {
        Failure::Refused(format!(
            "Error: Unable to initialize main class {class}\nCaused by: {}",
            summary(thread, thrown)
        ))
    })?;
    let is_javafx = class.superclasses().any(|class| class.name() == b"javafx/application/Application");
    match MainMethod::of(class) {
        Some(main) if main.is_plainly_valid() && !is_javafx => Ok(main),
        _ if settings().is_builtin_runtime => Err(no_main_method(class)),
        _ => by_helper(thread, Mode::Class, name.as_ref()),
    }
}

fn load(thread: &mut Thread, name: &str) -> Result<&'static Class, Failure> {
    let loader = Vm::system_loader(thread)?;
    rjvm_loader::load_class(thread, loader, &mutf8::from_str(&name.replace('.', "/"))).map_err(|thrown| {
        let missing = [&errors::CLASS_NOT_FOUND_EXCEPTION, &errors::NO_CLASS_DEF_FOUND_ERROR];
        if missing.into_iter().any(|error| thread.is_throwing(error)) {
            let (cause, hints) = (summary(thread, thrown), hints::for_main_class(name));
            Failure::Refused(format!("Error: Could not find or load main class {name}\nCaused by: {cause}{hints}"))
        } else if thread.is_throwing(&errors::LINKAGE_ERROR) {
            let (cause, origin) = (summary(thread, thrown), hints::origin(name));
            Failure::Refused(format!("Error: LinkageError occurred while loading main class {name}\n\t{cause}{origin}"))
        } else {
            Failure::Uncaught
        }
    })
}

fn summary(thread: &Thread, thrown: Thrown) -> String {
    backtrace::summary(thread.catch(thrown).get(thread))
}

fn no_main_method(class: &Class) -> Failure {
    Failure::Refused(format!(
        "Error: Main method not found in class {class}, please define the main method as:\n   \
         public static void main(String[] args)"
    ))
}

pub(super) fn by_helper(thread: &mut Thread, mode: Mode, what: &OsStr) -> Result<MainMethod, Failure> {
    if settings().is_builtin_runtime {
        return Err(Failure::Refused("Error: modules and source files need a JDK, not the built-in runtime".into()));
    }
    let class = helper::load_main(thread, mode, what)?;
    MainMethod::of(class).ok_or_else(|| no_main_method(class))
}

pub(super) fn of_jar(thread: &mut Thread, path: &Path) -> Result<MainMethod, Failure> {
    let manifest = manifest(path).map_err(Failure::Refused)?;
    let (has, jar) = (|name| manifest.main().get(name).is_some(), path.display());
    let name = name_in_jar(path)?;
    if has("Launcher-Agent-Class") {
        Err(Failure::Refused(format!("Error: {jar} has a Launcher-Agent-Class, and rjvm has no Java agents")))
    } else if SPECIAL_ATTRIBUTES.into_iter().any(has) && !settings().is_builtin_runtime {
        by_helper(thread, Mode::Jar, path.as_os_str())
    } else {
        by_name(thread, name)
    }
}

pub(super) fn name_in_jar(path: &Path) -> Result<&'static str, Failure> {
    let name = manifest(path).map_err(Failure::Refused)?.main_class();
    name.ok_or_else(|| Failure::Refused(format!("no main manifest attribute, in {}", path.display())))
}

/// The jar is the first item of the class path.
fn manifest(path: &Path) -> Result<&'static Manifest, String> {
    let corrupt =
        |cause: &dyn std::fmt::Display| format!("Error: Invalid or corrupt jarfile {}\n{cause}", path.display());
    match rjvm_loader::sources().class_path.places().next() {
        Some(Err(SourceError { fault: Fault::Io(cause), .. })) if std::fs::File::open(path).is_err() => {
            Err(format!("Error: Unable to access jarfile {}\n{cause}", path.display()))
        }
        Some(Err(error)) => Err(corrupt(&error.fault)),
        place => match place.and_then(|place| place.as_ref().ok()?.jar()).map(|jar| jar.manifest()) {
            Some(Ok(Some(manifest))) => Ok(manifest),
            Some(Ok(None)) => Err(corrupt(&"it has no META-INF/MANIFEST.MF")),
            Some(Err(error)) => Err(corrupt(error)),
            None => Err(corrupt(&"it is a folder")),
        },
    }
}
