//! The VM's fixed place in the address space, and the only calls to the OS about it.
//!
//! ```text
//! 1.75 GB   2 GB        4 GB                        31.75 GB   32 GB
//! | cards   | metadata  | old space ->              | nursery  |
//! ```
//!
//! With fixed addresses a reference is an address divided by 8, a metadata pointer fits 32 bits, the write barrier
//! needs no base register, and the start-up cache holds plain pointers.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;

pub const PAGE: usize = 4096;
pub const CARDS: usize = 0x7000_0000;
pub const METADATA: Range<usize> = 2 << 30..4 << 30;
pub(crate) const OLD: usize = 4 << 30;
pub(crate) const NURSERY: Range<usize> = (32 << 30) - (256 << 20)..32 << 30;

fn map(address: usize, size: usize, placement: i32) -> io::Result<usize> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | placement;
    // SAFETY: without `MAP_FIXED`, no existing mapping is replaced.
    let start = unsafe { libc::mmap(address as *mut _, size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    if start == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(start as usize) }
}

/// Claims exactly `range`, which reads as zero and costs memory only once touched.
pub fn reserve(range: Range<usize>) -> io::Result<()> {
    let start = map(range.start, range.len(), libc::MAP_FIXED_NOREPLACE)?;
    if start == range.start { Ok(()) } else { Err(io::ErrorKind::AddrInUse.into()) }
}

/// Replaces the pages of `range` by a private view of the file from `offset` on.
///
/// # Safety
/// `range` is reserved by the caller and unused. The file covers it, and is never changed in place.
pub unsafe fn map_file(range: Range<usize>, file: &File, offset: usize) -> io::Result<()> {
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_FIXED | libc::MAP_NORESERVE);
    // SAFETY: the caller's promise.
    let start = unsafe { libc::mmap(range.start as _, range.len(), access, flags, file.as_raw_fd(), offset as _) };
    if start == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives the pages back to the OS. They read as zero afterwards.
///
/// # Safety
/// `range` is page-aligned, reserved by the caller, and holds nothing that is still needed.
pub unsafe fn discard(range: Range<usize>) {
    if !range.is_empty() {
        // SAFETY: the caller's promise.
        unsafe { libc::madvise(range.start as *mut _, range.len(), libc::MADV_DONTNEED) };
    }
}

/// Takes in one system call the page faults that writing to `range` would take one by one.
pub fn prefault(range: Range<usize>) {
    let start = range.start & !(PAGE - 1);
    // SAFETY: the advice changes no contents. Kernels before 5.14 refuse it, which costs only time.
    unsafe { libc::madvise(start as *mut _, range.end - start, libc::MADV_POPULATE_WRITE) };
}

/// Starts fetching the memory at `address`, which need not be valid, into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch(address: usize) {
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe { std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address as *const i8) };
}

/// Zeroed memory at any address, touched only as needed and unmapped on drop.
pub struct Reservation {
    start: usize,
    size: usize,
}

impl Reservation {
    pub fn new(size: usize) -> io::Result<Self> {
        Ok(Self { start: map(0, size, 0)?, size })
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.size
    }

    pub(crate) fn halves(&mut self) -> &mut [u32] {
        // SAFETY: the mapping is ours, aligned, and initialized to zero.
        unsafe { std::slice::from_raw_parts_mut(self.start as *mut u32, self.size / 4) }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours.
        unsafe { libc::munmap(self.start as *mut _, self.size) };
    }
}
