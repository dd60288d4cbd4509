//! Shared libraries, by the handles that the class library keeps in `long` fields.

use std::ffi::{CStr, CString, c_void};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Library(usize);

impl Library {
    /// Runs the library's initializers: asking for a library is trusting it. The error is the dynamic linker's.
    pub fn open(path: &[u8]) -> Result<Library, String> {
        let path = CString::new(path).map_err(|error| error.to_string())?;
        // SAFETY: the path is a C string, and so is the message that follows a failure.
        unsafe {
            match libc::dlopen(path.as_ptr(), libc::RTLD_LAZY) as usize {
                0 => Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned()),
                handle => Ok(Library(handle)),
            }
        }
    }

    /// # Safety
    /// `handle` is that of a library that is open.
    pub unsafe fn from_handle(handle: i64) -> Library {
        Library(handle as usize)
    }

    pub fn handle(self) -> i64 {
        self.0 as i64
    }

    pub fn find(self, name: &CStr) -> Option<usize> {
        // SAFETY: the library is open.
        Some(unsafe { libc::dlsym(self.0 as *mut c_void, name.as_ptr()) } as usize).filter(|&address| address != 0)
    }

    /// # Safety
    /// Nothing in the library is used again.
    pub unsafe fn close(self) {
        // SAFETY: the caller's promise.
        unsafe { libc::dlclose(self.0 as *mut c_void) };
    }
}
