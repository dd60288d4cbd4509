//! From the user's options to what each crate is told.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use rjvm_heap::HeapOptions;
use rjvm_linker::Verification;
use rjvm_loader::cached::CachedClasses;
use rjvm_loader::source::{ClassPath, Image, Jdk, JdkError, SUPPORTED_RELEASES};
use rjvm_loader::{Library, Sources};
use rjvm_natives::{Config, HeapArchive};
use rjvm_runtime::{Services, Settings};

use super::StartError;
use crate::options::{Runtime, Verify, VmOptions};
use crate::process;

const DEFAULT_STACK_SIZE: u64 = 1 << 20;
const DEFAULT_STACK_TRACE_DEPTH: usize = 1024;
const MAX_STACK_SIZE: u64 = 1 << 30;
const DEFAULT_INITIAL_HEAP: u64 = 16 << 20;
const SMALLEST_DEFAULT_HEAP: u64 = 8 << 20;
/// On a machine with little memory the heap may take half, up to this size.
const SMALL_HEAP: u64 = 128 << 20;
/// A class file's major version less its Java release.
const MAJOR_VERSION_OFFSET: u16 = 44;

const BUILTIN_LIBRARY: Library = Library::Embedded(super::embedded::find);

pub const SERVICES: Services = Services {
    call: rjvm_interpreter::call,
    call_virtual: rjvm_interpreter::call_virtual,
    load_boot_class: rjvm_loader::load_boot_class,
    initialize: rjvm_linker::initialize,
    bind_native: crate::embed::bind_native,
    intrinsic: rjvm_natives::intrinsic,
};

/// There is no JDK under the built-in runtime.
pub fn class_library(options: &VmOptions) -> Result<(Option<Jdk>, Library), StartError> {
    if options.runtime == Runtime::Builtin {
        return Ok((None, BUILTIN_LIBRARY));
    }
    match Jdk::discover(options.jdk.as_deref()) {
        Ok(jdk) => {
            let image = Image::open(&jdk.image_path()).map_err(StartError::Image)?;
            Ok((Some(jdk), Library::Image(image)))
        }
        Err(JdkError::NoneFound) if options.runtime == Runtime::Auto => Ok((None, BUILTIN_LIBRARY)),
        Err(error) => Err(StartError::Jdk(error)),
    }
}

pub fn java_stack_size(options: &VmOptions) -> usize {
    options.memory.thread_stack.unwrap_or(DEFAULT_STACK_SIZE).min(MAX_STACK_SIZE) as usize
}

/// A quarter of the machine's or the container's memory.
fn default_max_heap(options: &VmOptions) -> u64 {
    let memory = options.memory.max_ram.unwrap_or_else(|| {
        let limit = if options.ignore_container_limits { None } else { process::container_memory() };
        process::physical_memory().min(limit.unwrap_or(u64::MAX))
    });
    let share = match options.memory.max_ram_percentage {
        Some(percentage) => (memory as f64 * percentage / 100.0) as u64,
        None => (memory / 4).max(SMALL_HEAP.min(memory / 2)),
    };
    share.max(options.memory.initial_heap.unwrap_or(0)).max(SMALLEST_DEFAULT_HEAP)
}

pub fn settings(options: &VmOptions, jdk: Option<&Jdk>) -> Settings {
    let max_size = options.memory.max_heap.unwrap_or_else(|| default_max_heap(options)) as usize;
    let initial_size = max_size.min(options.memory.initial_heap.unwrap_or(DEFAULT_INITIAL_HEAP) as usize);
    Settings {
        heap: HeapOptions { initial_size, max_size, check: options.gc_stress.is_some() },
        stack_size: java_stack_size(options),
        max_metadata_size: options.memory.max_metaspace.map_or(usize::MAX, |size| size as usize),
        gc_stress: options.gc_stress.map(|interval| interval.get().into()),
        on_out_of_memory: options.on_out_of_memory.clone(),
        max_stack_trace_depth: options.max_stack_trace_depth.unwrap_or(DEFAULT_STACK_TRACE_DEPTH),
        shows_hidden_frames: options.show_hidden_frames,
        runs_finalizers: !options.disable_finalization && jdk.is_some(),
        java_version: jdk.map_or(SUPPORTED_RELEASES[0], Jdk::feature),
        is_builtin_runtime: jdk.is_none(),
    }
}

pub fn sources(options: &VmOptions, library: Library, cached: Option<CachedClasses>) -> Sources {
    let feature = match library {
        Library::Image(_) => rjvm_runtime::settings().java_version,
        Library::Embedded(_) => SUPPORTED_RELEASES[SUPPORTED_RELEASES.len() - 1],
    };
    let release = ClassPath::jar_release(feature, |name| options.property(name)?.to_str());
    // Only on the class path does an empty item mean the current folder.
    let path = |items: &OsStr, release| {
        ClassPath::of(std::env::split_paths(items).filter(|item| !item.as_os_str().is_empty()), release)
    };
    let patches = options.properties.iter().filter(|(name, _)| name.as_bytes().starts_with(b"jdk.module.patch."));
    let patches = patches.filter_map(|(_, value)| {
        let mut parts = value.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        Some((parts.next()?.to_string_lossy().into_owned(), path(parts.next()?, release)))
    });
    let has_class_path = !options.class_path.is_empty() || options.property("jdk.module.main").is_none();
    Sources {
        library,
        cached,
        boot_class_path: path(&options.boot_class_path, 0),
        patches: patches.collect(),
        extensions: ClassPath::of(extension_jars(options), release),
        class_path: if has_class_path { ClassPath::new(&options.class_path, release) } else { ClassPath::of([], 0) },
        max_major: feature + MAJOR_VERSION_OFFSET,
        preview_enabled: options.enable_preview,
        checks_trusted: options.verify == Verify::All,
    }
}

/// In the order of their folders, and within one by name.
fn extension_jars(options: &VmOptions) -> Vec<PathBuf> {
    let folders = options.property("java.ext.dirs").into_iter().flat_map(std::env::split_paths);
    let jars_in = |folder: PathBuf| {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
        BTreeSet::from_iter(files.filter(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar"))))
    };
    folders.flat_map(jars_in).collect()
}

pub fn verification(options: &VmOptions) -> Verification {
    match options.verify {
        Verify::None => Verification::None,
        Verify::Remote => Verification::Untrusted,
        Verify::All => Verification::All,
    }
}

pub fn natives(options: &VmOptions, heap_archive: HeapArchive) -> Config {
    let text = |value: &OsStr| value.to_string_lossy().into_owned();
    let mut properties = vec![("java.class.path".into(), text(&options.class_path))];
    if !options.boot_class_path.is_empty() {
        properties.push(("jdk.boot.class.path.append".into(), text(&options.boot_class_path)));
    }
    properties.extend(options.properties.iter().map(|(name, value)| (text(name), text(value))));
    Config {
        properties,
        input_arguments: options.input_arguments.iter().map(|argument| text(argument)).collect(),
        assertions: options.assertions.clone(),
        is_preview_enabled: options.enable_preview,
        owns_process: options.owns_process,
        reduces_signal_usage: options.reduce_signal_usage,
        ignores_explicit_gc: options.disable_explicit_gc,
        hides_null_pointer_details: options.plain_null_messages,
        ignores_container_limits: options.ignore_container_limits,
        traces_class_loading: options.trace.load,
        heap_archive,
        processor_count: options.active_processors.map(Into::into),
    }
}
