//! Our stand-in for `libjvm.so`: a table of jumps into this program, under the names in `symbols.txt`.
//!
//! The JDK's C libraries need a library of that name. Once one is loaded, the dynamic linker takes it by its soname
//! and never looks for HotSpot's.

#[cfg(test)]
mod tests;

use std::ffi::c_void;
use std::fs::File;
use std::io::Write;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering::Acquire, Ordering::Release};
use std::{fmt, io};

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};

/// The functions that [`install`] can fill, sorted.
pub const SYMBOLS: &[&str] = &include!(concat!(env!("OUT_DIR"), "/shim_symbols.rs"));

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libjvm.so"));

/// One for each symbol, then one for the fallback.
type Slots = [AtomicPtr<c_void>; SYMBOLS.len() + 1];

/// Stands in for a function that was not filled, and is told its name. Its result is the function's.
pub type Fallback = fn(name: &'static str) -> usize;

static SLOTS: OnceLock<Result<&'static Slots, ShimError>> = OnceLock::new();
static FALLBACK: OnceLock<Fallback> = OnceLock::new();

#[derive(Clone, Debug)]
pub enum ShimError {
    /// The system refused the memory file, or to load it through `/proc`.
    CannotLoad {
        cause: String,
    },
    UnknownSymbol {
        name: String,
    },
}

/// Loads the library, if this is the first call, and points its functions at `functions`. The first `fallback` stays.
///
/// # Safety
/// Each address must be that of an `extern "C"` function with the signature that the JDK gives its name.
pub unsafe fn install(functions: &[(&str, *const c_void)], fallback: Fallback) -> Result<(), ShimError> {
    FALLBACK.get_or_init(|| fallback);
    let load = || load().map_err(|error| ShimError::CannotLoad { cause: error.to_string() });
    let slots = SLOTS.get_or_init(load).clone()?;
    slots[SYMBOLS.len()].store(unfilled as *mut c_void, Release);
    for &(name, address) in functions {
        let index = SYMBOLS.binary_search(&name).map_err(|_| ShimError::UnknownSymbol { name: name.to_owned() })?;
        slots[index].store(address.cast_mut(), Release);
    }
    Ok(())
}

/// Whether a call of this function does not go to the fallback.
pub fn is_filled(name: &str) -> bool {
    let (Some(Ok(slots)), Ok(index)) = (SLOTS.get(), SYMBOLS.binary_search(&name)) else { return false };
    !slots[index].load(Acquire).is_null()
}

fn load() -> Result<&'static Slots, Box<dyn std::error::Error>> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"rjvm-shim".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error().into());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(LIBRARY)?;
    // The dynamic linker remembers paths. The dot keeps ours from matching a later library with this descriptor number.
    let path = format!("/proc/self/fd/./{}", file.as_raw_fd());
    // SAFETY: the library has no initializers.
    let library = unsafe { Library::open(Some(path), RTLD_LAZY | RTLD_GLOBAL)? };
    // SAFETY: `build.rs` defines this symbol as zeroed, aligned `Slots`, and the library is never unloaded.
    let slots = unsafe { &**library.get::<*const Slots>(b"rjvm_slots\0")? };
    std::mem::forget(library);
    Ok(slots)
}

extern "C" fn unfilled(index: u32) -> usize {
    FALLBACK.wait()(SYMBOLS[index as usize])
}

impl fmt::Display for ShimError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ShimError::CannotLoad { cause } => {
                write!(f, "cannot load the built-in libjvm.so (is /proc mounted?): {cause}")
            }
            ShimError::UnknownSymbol { name } => write!(f, "the built-in libjvm.so has no function {name}"),
        }
    }
}

impl std::error::Error for ShimError {}
