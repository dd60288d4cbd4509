//! Native libraries: the JDK's own at boot, and those that Java code loads. The library keeps track of who loaded what.

use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

use parking_lot::RwLock;
use rjvm_loader::source::Jdk;
use rjvm_runtime::{Class, ClassTraits, Handle, JResult, KnownField, Reference, Thread, errors, known_fields, strings};

use crate::jni::{self, java_vm};
use crate::os::library::Library;
use crate::table::{Rest, natives};

known_fields! { "jdk/internal/loader/NativeLibraries$NativeLibraryImpl";
    HANDLE: i64 = "handle";
    JNI_VERSION: i32 = "jniVersion";
    FROM_CLASS: Reference = "fromClass";
}
static RAW_HANDLE: KnownField<i64> =
    KnownField::new("jdk/internal/loader/RawNativeLibraries$RawNativeLibraryImpl", "handle");

pub(crate) struct JdkFolders {
    pub home: String,
    pub libraries: String,
}

static FOLDERS: OnceLock<JdkFolders> = OnceLock::new();
/// The bootstrap loader's. Keeping them here spares a call of Java code for each native that is bound.
static BOOT_LIBRARIES: RwLock<Vec<Library>> = RwLock::new(Vec::new());

natives! {
    "jdk/internal/loader/NativeLibraries" {
        "findBuiltinLib" => |_: &mut Thread, _: Rest| None::<Handle>,
        "load" => |t: &mut Thread, it: Handle, path: Handle, _: bool, throws: bool| load(t, it, path, true, throws),
        "load" => |t: &mut Thread, it: Handle, path: Handle, _: bool, is_jni: bool, throws: bool| load(t, it, path, is_jni, throws),
        "unload" => |t: &mut Thread, _: Option<Handle>, _: bool, handle: i64| unload(t, true, handle),
        "unload" => |t: &mut Thread, _: Option<Handle>, _: bool, is_jni: bool, handle: i64| unload(t, is_jni, handle),
        "findEntry0" => |t: &mut Thread, it: Handle, name: Handle| find_entry(t, HANDLE.get(it.get(t)), name),
    }
    "jdk/internal/loader/NativeLibrary" {
        "findEntry0" => find_entry,
    }
    "jdk/internal/loader/RawNativeLibraries" {
        "load0" => |t: &mut Thread, it: Handle, path: Handle| {
            open(t, path).map(|library| RAW_HANDLE.set(it.get(t), library.handle())).is_ok()
        },
        "unload0" => |t: &mut Thread, _: Option<Handle>, handle: i64| unload(t, false, handle),
    }
}

/// Loads the stand-in for `libjvm.so`, and `libjava`. The error names the cause. Not for the built-in runtime.
pub fn boot(_: &mut Thread, jdk: &Jdk) -> Result<(), String> {
    let folder = jdk.library_folder();
    FOLDERS
        .get_or_init(|| JdkFolders { home: jdk.home().display().to_string(), libraries: folder.display().to_string() });
    jni::jvm::install().map_err(|error| error.to_string())?;
    BOOT_LIBRARIES.write().push(Library::open(folder.join("libjava.so").as_os_str().as_bytes())?);
    Ok(())
}

pub(crate) fn jdk_folders() -> Option<&'static JdkFolders> {
    FOLDERS.get()
}

pub(crate) fn find_in_boot_libraries(name: &CStr) -> Option<usize> {
    BOOT_LIBRARIES.read().iter().find_map(|library| library.find(name))
}

fn open(thread: &mut Thread, path: Handle) -> Result<Library, String> {
    let path = strings::to_string(path.get(thread));
    thread.blocking(|| Library::open(path.as_bytes())).map_err(|cause| format!("{path}: {cause}"))
}

fn load(thread: &mut Thread, record: Handle, path: Handle, is_jni: bool, throws: bool) -> JResult<bool> {
    let library = match open(thread, path) {
        Ok(library) => library,
        Err(message) if throws => return Err(thread.throw(&errors::UNSATISFIED_LINK_ERROR, message)),
        Err(_) => return Ok(false),
    };
    if is_jni {
        // SAFETY: if its set-up fails, nothing else knows of the library.
        let version = set_up(thread, library, path).inspect_err(|_| unsafe { library.close() })?;
        JNI_VERSION.set(record.get(thread), version);
        let user = FROM_CLASS.get(record.get(thread)).and_then(Class::of_mirror);
        if user.is_none_or(|class| class.traits.contains(ClassTraits::BOOT)) {
            BOOT_LIBRARIES.write().push(library);
        }
    }
    HANDLE.set(record.get(thread), library.handle());
    Ok(true)
}

/// Gives the version of JNI that the library needs.
fn set_up(thread: &mut Thread, library: Library, path: Handle) -> JResult<i32> {
    // SAFETY: JNI reserves the name for this hook.
    let version =
        library.find(c"JNI_OnLoad").map_or(jni_sys::JNI_VERSION_1_1, |hook| unsafe { java_vm::run_hook(thread, hook) });
    thread.check_exception()?;
    if jni::supports(version) {
        return Ok(version);
    }
    let message =
        format!("unsupported JNI version {version:#010X} required by {}", strings::to_string(path.get(thread)));
    Err(thread.throw(&errors::UNSATISFIED_LINK_ERROR, message))
}

fn unload(thread: &mut Thread, is_jni: bool, handle: i64) -> JResult<()> {
    // SAFETY: the class library unloads a library once, when its class loader has died.
    unsafe {
        let library = Library::from_handle(handle);
        if let Some(hook) = library.find(c"JNI_OnUnload").filter(|_| is_jni) {
            java_vm::run_hook(thread, hook);
        }
        thread.blocking(|| library.close());
    }
    thread.check_exception()
}

fn find_entry(thread: &mut Thread, handle: i64, name: Handle) -> i64 {
    // SAFETY: the class library passes the handle of a library that it has loaded.
    let library = unsafe { Library::from_handle(handle) };
    let name = CString::new(strings::to_mutf8(name.get(thread))).unwrap_or_default();
    thread.blocking(|| library.find(&name)).unwrap_or(0) as i64
}
