//! The launcher's half that the JDK keeps in Java. It is slow to start, so plain launches do without it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Thread, Value, settings, strings};

use crate::options::{Memory, Stream};
use crate::process;

const HELPER: &str = "sun/launcher/LauncherHelper";

static LOAD_MAIN: KnownMethod = KnownMethod::new(HELPER, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;");
static PLATFORM_STRING: KnownMethod = KnownMethod::new(HELPER, "makePlatformString", "(Z[B)Ljava/lang/String;");
static SHOW_SETTINGS: KnownMethod = KnownMethod::new(HELPER, "showSettings", "(ZLjava/lang/String;JJJ)V");
static LIST_MODULES: KnownMethod = KnownMethod::new(HELPER, "listModules", "()V");
static DESCRIBE_MODULE: KnownMethod = KnownMethod::new(HELPER, "describeModule", "(Ljava/lang/String;)V");
static PRINT_VERSION: KnownMethod = KnownMethod::new("java/lang/VersionProps", "print", "(Z)V");

const TO_STDERR: Value = Value::Int(1);

#[derive(Clone, Copy)]
pub enum Mode {
    Class = 1,
    Jar,
    Module,
    Source,
}

/// If there is no usable main class, the library prints why and exits.
pub fn load_main(thread: &mut Thread, mode: Mode, what: &OsStr) -> JResult<&'static Class> {
    let what = platform_string(thread, what)?;
    let mirror = LOAD_MAIN.call(thread, &[TO_STDERR, (mode as i32).into(), what.into()])?.handle();
    thread.non_null(mirror.and_then(|mirror| Class::of_mirror(mirror.get(thread))))
}

/// A word of the command line, decoded as the locale says.
pub fn platform_string(thread: &mut Thread, word: &OsStr) -> JResult<Option<Handle>> {
    if word.is_ascii() || settings().is_builtin_runtime {
        return strings::new(thread, &word.to_string_lossy()).map(Some);
    }
    let bytes = thread.new_primitive_array(word.as_bytes())?;
    Ok(PLATFORM_STRING.call(thread, &[TO_STDERR, bytes.into()])?.handle())
}

pub fn print_version(thread: &mut Thread, stream: Stream) -> JResult<()> {
    if settings().is_builtin_runtime {
        process::print(stream, concat!("rjvm ", env!("CARGO_PKG_VERSION"), " (built-in runtime)\n"));
        return Ok(());
    }
    PRINT_VERSION.call(thread, &[(stream == Stream::Stderr).into()]).map(drop)
}

pub fn show_settings(thread: &mut Thread, flag: &str, memory: &Memory) -> JResult<()> {
    let flag = strings::new(thread, flag)?;
    let sizes = [memory.initial_heap, memory.max_heap, memory.thread_stack];
    let [initial_heap, max_heap, stack] = sizes.map(|size| Value::Long(size.unwrap_or(0) as i64));
    SHOW_SETTINGS.call(thread, &[TO_STDERR, flag.into(), initial_heap, max_heap, stack]).map(drop)
}

pub fn list_modules(thread: &mut Thread) -> JResult<()> {
    LIST_MODULES.call(thread, &[]).map(drop)
}

pub fn describe_module(thread: &mut Thread, name: &OsStr) -> JResult<()> {
    let name = platform_string(thread, name)?;
    DESCRIBE_MODULE.call(thread, &[name.into()]).map(drop)
}
