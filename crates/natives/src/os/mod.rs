//! What the natives need of Linux and of x86-64.

pub mod abi;
pub mod library;
pub mod signals;

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::FromRawFd;

/// Where `System.loadLibrary` looks after `LD_LIBRARY_PATH`.
pub const LIBRARY_PATH: &str = "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:\
    /usr/lib/x86_64-linux-gnu:/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib";

/// The part of a new thread's stack that the C library and thread-local storage may take.
pub const THREAD_OVERHEAD: usize = 64 << 10;

/// The clock of `System.nanoTime`.
#[inline]
pub fn monotonic_nanos() -> i64 {
    read_clock(libc::CLOCK_MONOTONIC)
}

#[inline]
fn read_clock(clock: libc::clockid_t) -> i64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is writable.
    unsafe { libc::clock_gettime(clock, &mut now) };
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

/// The kernel keeps 15 bytes of it.
pub fn name_current_thread(name: &str) {
    let mut short = [0u8; 16];
    let length = name.floor_char_boundary(short.len() - 1);
    short[..length].copy_from_slice(&name.as_bytes()[..length]);
    // SAFETY: `short` ends in a zero.
    unsafe { libc::prctl(libc::PR_SET_NAME, short.as_ptr()) };
}

/// Bytes of the current thread's stack below the caller.
pub fn stack_left() -> io::Result<usize> {
    let (mut attributes, mut bottom, mut size) = (MaybeUninit::uninit(), std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they have been made.
    unsafe {
        match libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) {
            0 => {}
            error => return Err(io::Error::from_raw_os_error(error)),
        }
        libc::pthread_attr_getstack(attributes.as_ptr(), &mut bottom, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    (&raw const size as usize)
        .checked_sub(bottom as usize)
        .ok_or_else(|| io::Error::other("the thread is not on its own stack"))
}

pub fn load_averages() -> Option<[f64; 3]> {
    let mut averages = [0.0; 3];
    // SAFETY: there is room for three.
    (unsafe { libc::getloadavg(averages.as_mut_ptr(), 3) } == 3).then_some(averages)
}

/// Whether the process's control group limits its memory or processor time, or cannot be changed from inside.
pub fn is_containerized() -> bool {
    let limits = |file| std::fs::read_to_string(file).is_ok_and(|limit| !limit.starts_with("max"));
    let mut status = MaybeUninit::<libc::statvfs>::zeroed();
    // SAFETY: the path is a C string, and all zeroes is a valid status.
    let flags = unsafe {
        libc::statvfs(c"/sys/fs/cgroup".as_ptr(), status.as_mut_ptr());
        status.assume_init().f_flag
    };
    flags & libc::ST_RDONLY != 0 || limits("/sys/fs/cgroup/memory.max") || limits("/sys/fs/cgroup/cpu.max")
}

/// Writes to standard error. Unlike `eprint!`, it does not panic if that is closed.
pub fn report(message: impl std::fmt::Display) {
    let _ = write!(io::stderr(), "{message}");
}

fn borrow_file(descriptor: i32) -> io::Result<ManuallyDrop<File>> {
    if descriptor < 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: the file is never closed, and a descriptor that is not open only gives errors.
    Ok(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
}

pub fn read(descriptor: i32, buffer: &mut [u8]) -> io::Result<usize> {
    borrow_file(descriptor)?.read(buffer)
}

pub fn write_all(descriptor: i32, bytes: &[u8]) -> io::Result<()> {
    borrow_file(descriptor)?.write_all(bytes)
}

/// Nanoseconds that a thread has run, in all or outside the kernel.
///
/// # Safety
/// The thread has not ended.
pub unsafe fn cpu_nanos(thread: libc::pthread_t, is_user_only: bool) -> Option<i64> {
    let mut clock = 0;
    // SAFETY: the caller's promise, and `clock` is writable.
    (unsafe { libc::pthread_getcpuclockid(thread, &mut clock) } == 0).then_some(())?;
    // The low two bits of a Linux CPU clock say what it counts, and 1 is user time.
    Some(read_clock(if is_user_only { clock & !3 | 1 } else { clock }))
}
