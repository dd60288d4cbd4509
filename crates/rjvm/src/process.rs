//! What the VM needs to know of, and do to, its Linux process.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use rjvm_runtime::Thread;

use crate::options::Stream;

/// The class library in use, for the report of a panic.
pub(crate) static LIBRARY: OnceLock<String> = OnceLock::new();

/// Writes in one piece. A closed stream is no reason to fail.
pub fn print(stream: Stream, text: impl Display) {
    let text = text.to_string();
    _ = match stream {
        Stream::Stdout => io::stdout().write_all(text.as_bytes()),
        Stream::Stderr => io::stderr().write_all(text.as_bytes()),
    };
}

fn limit(resource: libc::__rlimit_resource_t) -> libc::rlimit {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is writable.
    unsafe { libc::getrlimit(resource, &mut limit) };
    limit
}

/// Gives `/dev/null` to each standard stream that is closed, so that no other file takes its number.
pub fn open_standard_streams() {
    for stream in 0..3 {
        // SAFETY: the path is a C string. A new descriptor has the lowest free number.
        unsafe {
            if libc::fcntl(stream, libc::F_GETFD) < 0 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
            }
        }
    }
}

/// Allows as many open files as the system does, as `java` does.
pub(crate) fn raise_open_file_limit() {
    let limit = limit(libc::RLIMIT_NOFILE);
    if limit.rlim_cur < limit.rlim_max {
        // SAFETY: the limit is readable. A refusal leaves the old one.
        unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: limit.rlim_max, ..limit }) };
    }
}

/// Runs `work` with at least `size` bytes of stack, and tells it how many it has. It stays on the process's first
/// thread if it can, since starting another takes time.
pub(crate) fn with_stack<R: Send>(size: usize, work: impl FnOnce(usize) -> R + Send) -> io::Result<R> {
    const THREAD_OVERHEAD: usize = 64 << 10;
    // SAFETY: it has no preconditions.
    let is_first_thread = unsafe { libc::gettid() == libc::getpid() };
    // Arguments and environment take up to a quarter of the limit (execve(2)).
    let available = limit(libc::RLIMIT_STACK).rlim_cur.min(64 << 20) as usize / 4 * 3;
    if is_first_thread && available >= size {
        return Ok(work(available));
    }
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(size + THREAD_OVERHEAD).spawn_scoped(scope, || work(size))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub(crate) fn physical_memory() -> u64 {
    // SAFETY: it has no preconditions.
    let [pages, page_size] = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    pages as u64 * page_size as u64
}

/// The limit of the container that the process runs in, under either version of control groups.
pub(crate) fn container_memory() -> Option<u64> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.into_iter().find_map(|file| std::fs::read_to_string(file).ok())?.trim().parse().ok()
}

/// Makes a panic print one short report and abort.
pub fn report_panics() {
    const MAX_FRAMES: usize = 24;
    std::panic::set_hook(Box::new(|panic| {
        let (version, library) = (env!("CARGO_PKG_VERSION"), LIBRARY.get().map_or("no class library", String::as_str));
        print(Stream::Stderr, format_args!("rjvm {version} has a bug, and {panic}\nrunning on {library}\n"));
        if let Some(state) = Thread::current_state() {
            // SAFETY: the state is this thread's own, and lives until the thread detaches.
            for frame in unsafe { state.as_ref() }.frames().take(MAX_FRAMES) {
                print(Stream::Stderr, format_args!("\tat {frame}\n"));
            }
        }
        let backtrace = std::backtrace::Backtrace::capture();
        if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
            print(Stream::Stderr, backtrace);
        }
        std::process::abort()
    }));
}
