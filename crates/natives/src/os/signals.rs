//! Signals: those that Java code handles, and the fault of touching a mapped file past its end.

use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

pub use libc::{SIG_DFL as DEFAULT, SIG_IGN as IGNORE};

/// How often each signal has come and not been taken. Entry 0 changes with every signal, and is slept on.
static PENDING: [AtomicU32; 65] = [const { AtomicU32::new(0) }; 65];

/// In the order of their numbers, from 1.
const NAMES: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP \
    TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

/// The number of a signal that is named without `SIG`.
pub fn number_of(name: &str) -> Option<c_int> {
    let name = match name {
        "IOT" => "ABRT",
        "CLD" => "CHLD",
        "POLL" => "IO",
        name => name,
    };
    NAMES.split(' ').position(|known| known == name).map(|index| index as c_int + 1)
}

/// Sets the handler if one is given, and gives the old one.
///
/// # Safety
/// `handler` is `DEFAULT`, `IGNORE` or the address of a signal handler.
pub unsafe fn swap_handler(signal: c_int, handler: Option<usize>) -> Option<usize> {
    // SAFETY: all zeroes is a valid action with an empty mask, and the caller vouches for the handler.
    unsafe {
        let (mut new, mut old): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        (new.sa_sigaction, new.sa_flags) = (handler.unwrap_or(DEFAULT), libc::SA_RESTART | libc::SA_SIGINFO);
        let new = if handler.is_some() { &raw const new } else { std::ptr::null() };
        (libc::sigaction(signal, new, &mut old) == 0).then_some(old.sa_sigaction)
    }
}

pub fn raise(signal: c_int) {
    // SAFETY: it has no preconditions.
    unsafe { libc::raise(signal) };
}

/// The handler that queues its signal for [`next`].
pub fn queueing_handler() -> usize {
    extern "C" fn queue(signal: c_int) {
        PENDING[signal as usize].fetch_add(1, Release);
        PENDING[0].fetch_add(1, Release);
        // SAFETY: the word is static. Waking cannot fail, so `errno` stays as it was.
        unsafe { libc::syscall(libc::SYS_futex, PENDING[0].as_ptr(), libc::FUTEX_WAKE, 1) };
    }
    queue as *const () as usize
}

/// Waits for a queued signal. Only one thread calls this.
pub fn next() -> c_int {
    loop {
        let seen = PENDING[0].load(Acquire);
        if let Some(signal) = (1..PENDING.len()).find(|&signal| PENDING[signal].load(Acquire) != 0) {
            PENDING[signal].fetch_sub(1, Release);
            return signal as c_int;
        }
        // SAFETY: the word is static, and there is no timeout.
        unsafe { libc::syscall(libc::SYS_futex, PENDING[0].as_ptr(), libc::FUTEX_WAIT, seen, 0usize) };
    }
}

/// Makes failed writes give errors, and [`is_backed`] work. Child processes inherit none of it.
pub fn install_defaults() {
    extern "C" fn disregard(_: c_int) {}
    // SAFETY: both are signal handlers.
    unsafe {
        swap_handler(libc::SIGPIPE, Some(disregard as *const () as usize));
        swap_handler(libc::SIGXFSZ, Some(disregard as *const () as usize));
        swap_handler(libc::SIGBUS, Some(skip_probe as *const () as usize));
    }
}

/// No guarded instruction is longer.
const LONGEST_GUARDED: i64 = 8;

/// Runs one instruction on `[rax]`, and tells whether it worked. `skip_probe` knows the instruction by `r11` pointing
/// just past it, and clears that.
macro_rules! guarded {
    ($instruction:literal, $address:expr $(, $($operands:tt)*)?) => {{
        let resume: usize;
        std::arch::asm!("lea r11, [rip + 2f]", $instruction, "2:", in("rax") $address, out("r11") resume, options(nostack) $(, $($operands)*)?);
        resume != 0
    }};
}

/// Reads a byte, and tells whether that worked. It does not in a mapping whose file has been cut short.
///
/// # Safety
/// `address` is mapped.
#[inline(always)]
pub unsafe fn is_backed(address: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe { guarded!("cmp byte ptr [rax], 0", address, options(readonly)) }
}

/// As [`is_backed`], for a write that changes nothing. That also fails in a hole of a file whose disk is full.
///
/// # Safety
/// `address` is mapped for writing.
#[inline(always)]
pub unsafe fn is_writable(address: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe { guarded!("lock or byte ptr [rax], 0", address) }
}

/// Stores the low `size` bytes of `bits`, unless [`is_writable`] would fail.
///
/// # Safety
/// The bytes at `address` are mapped for writing.
#[inline(always)]
pub unsafe fn try_store(address: usize, bits: u64, size: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        match size {
            1 => guarded!("mov [rax], cl", address, in("rcx") bits),
            2 => guarded!("mov [rax], cx", address, in("rcx") bits),
            4 => guarded!("mov [rax], ecx", address, in("rcx") bits),
            _ => guarded!("mov [rax], rcx", address, in("rcx") bits),
        }
    }
}

extern "C" fn skip_probe(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes the interrupted context.
    let registers = unsafe { &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
    let (ip, resume) = (libc::REG_RIP as usize, libc::REG_R11 as usize);
    if (1..=LONGEST_GUARDED).contains(&registers[resume].wrapping_sub(registers[ip])) {
        registers[ip] = std::mem::take(&mut registers[resume]);
    } else {
        // SAFETY: it is the default action.
        unsafe { swap_handler(signal, Some(DEFAULT)) };
        raise(signal);
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::FromRawFd;

    use super::*;

    #[test]
    fn names_have_the_systems_numbers() {
        let numbers = ["HUP", "TERM", "CLD", "WINCH", "SYS", "NONE"].map(|name| number_of(name).unwrap_or(-1));
        assert_eq!(numbers, [libc::SIGHUP, libc::SIGTERM, libc::SIGCHLD, libc::SIGWINCH, libc::SIGSYS, -1]);
    }

    #[test]
    fn a_probe_survives_a_file_that_is_cut_short() {
        install_defaults();
        // SAFETY: the descriptor is new, and only the page that is mapped here is probed.
        unsafe {
            let descriptor = libc::memfd_create(c"probe".as_ptr(), 0);
            let file = std::fs::File::from_raw_fd(descriptor);
            file.set_len(4096).unwrap();
            let page = libc::mmap(
                std::ptr::null_mut(),
                4096,
                libc::PROT_READ | libc::PROT_WRITE,
                libc::MAP_SHARED,
                descriptor,
                0,
            );
            assert!(is_backed(page as usize) && is_writable(page as usize) && try_store(page as usize, 0x0102, 1));
            assert_eq!(page.cast::<u16>().read(), 2);
            file.set_len(0).unwrap();
            assert!(!is_backed(page as usize) && !is_writable(page as usize) && !try_store(page as usize, 0, 8));
        }
    }
}
