use std::ffi::{CStr, c_char, c_int};
use std::process::Command;

use libloading::os::unix::RTLD_NOW;
use rjvm_loader::source::Jdk;

use super::*;

extern "C" fn add(a: i64, b: i64) -> i64 {
    a + b
}

fn installed() -> Library {
    // SAFETY: only these tests call the function, and with this signature.
    unsafe { install(&[("JVM_NanoTime", add as _)], str::len).unwrap() };
    Library::this()
}

#[test]
fn calls_reach_their_function_or_the_fallback() {
    let library = installed();
    let mut text = [0u8; 6];
    // SAFETY: the signatures are those of `add`, the fallback and `jio.c`.
    unsafe {
        assert_eq!(library.get::<extern "C" fn(i64, i64) -> i64>(b"JVM_NanoTime").unwrap()(2, 3), 5);
        assert_eq!(library.get::<extern "C" fn() -> usize>(b"JVM_GC").unwrap()(), "JVM_GC".len());
        let print = library.get::<unsafe extern "C" fn(*mut u8, usize, *const c_char, ...) -> c_int>(b"jio_snprintf");
        assert_eq!(print.unwrap()(text.as_mut_ptr(), text.len(), c"n=%d".as_ptr(), 12345), -1);
        assert!(matches!(install(&[("JVM_Nothing", add as _)], str::len), Err(ShimError::UnknownSymbol { .. })));
    }
    assert_eq!(CStr::from_bytes_with_nul(&text), Ok(c"n=123"));
}

/// A process can hold the libraries of one JDK, that of `JAVA_HOME`.
#[test]
fn the_jdk_libraries_load_without_hotspot() {
    installed();
    let folder = Jdk::discover(None).unwrap().library_folder();
    for name in ["libjava.so", "libnet.so", "libnio.so", "libzip.so", "libmanagement.so"] {
        // SAFETY: these libraries do nothing until they are called.
        std::mem::forget(unsafe { Library::open(Some(folder.join(name)), RTLD_NOW) }.unwrap());
    }
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    assert!(maps.contains("libjava.so") && maps.contains("rjvm-shim") && !maps.contains("libjvm.so"));
}

#[test]
fn every_import_of_the_jdk_is_listed() {
    let files = std::fs::read_dir(Jdk::discover(None).unwrap().library_folder()).unwrap();
    let libraries = files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("so".as_ref()));
    let output = Command::new("nm").args(["-D", "-u"]).args(libraries).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let imports: Vec<_> = text.split([' ', '@', '\n']).filter(|word| word.starts_with("JVM_")).collect();
    assert!(imports.len() > 100);
    assert_eq!(imports.iter().find(|name| !SYMBOLS.contains(name)), None);
}
