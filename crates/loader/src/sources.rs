//! Where this VM's built-in loaders look for classes.

use std::sync::OnceLock;

use rjvm_classfile::{ParseOptions, names};
use rjvm_runtime::{JResult, Thread, errors};

use crate::cached::CachedClasses;
use crate::source::{ClassPath, Image, SourceError};

/// The class library, whose classes are trusted.
pub enum Library {
    Image(Image),
    /// Class files within the executable, found by class name.
    Embedded(fn(&[u8]) -> Option<&'static [u8]>),
}

pub struct Sources {
    pub library: Library,
    /// What the start-up cache holds of the library.
    pub cached: Option<CachedClasses>,
    /// `-Xbootclasspath/a`.
    pub boot_class_path: ClassPath,
    /// `--patch-module`, by module name.
    pub patches: Vec<(String, ClassPath)>,
    /// The jars in `java.ext.dirs`, which are the platform loader's.
    pub extensions: ClassPath,
    pub class_path: ClassPath,
    /// The newest class-file version that is accepted.
    pub max_major: u16,
    pub preview_enabled: bool,
    /// `-Xverify:all`: trusted classes get the format checks too.
    pub checks_trusted: bool,
}

static SOURCES: OnceLock<Sources> = OnceLock::new();

pub fn sources() -> &'static Sources {
    SOURCES.get().expect("the sources are installed before any class is loaded")
}

impl Sources {
    /// Comes before any class is loaded.
    pub fn install(self) {
        SOURCES.get_or_init(|| self);
        rjvm_runtime::loader::on_unload(crate::constraints::forget);
    }

    pub(crate) fn patch(&self, module: &str) -> Option<&ClassPath> {
        self.patches.iter().find(|(name, _)| name == module).map(|(_, path)| path)
    }

    pub(crate) fn parse_options(&self, is_trusted: bool) -> ParseOptions {
        ParseOptions {
            max_major: self.max_major,
            preview_enabled: self.preview_enabled || is_trusted,
            trusted: is_trusted && !self.checks_trusted,
        }
    }
}

/// A class file that is there but cannot be read counts as missing, as in `java`. The message adds the cause.
pub(crate) fn readable(thread: &mut Thread, name: &[u8], bytes: Result<Vec<u8>, SourceError>) -> JResult<Vec<u8>> {
    bytes.map_err(|error| {
        thread.throw(&errors::CLASS_NOT_FOUND_EXCEPTION, format_args!("{} ({error})", names::binary_name(name)))
    })
}
