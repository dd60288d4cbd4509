//! The child process that builds the cache. It is a fork, so it has the very handlers that the cached code will name,
//! also in a program that embeds the VM.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Far above what an unoptimized build needs on a busy machine.
const TIME_LIMIT_SECONDS: u32 = 120;
/// Ends the child's report if all went well. An exit status would be lost where `SIGCHLD` is ignored.
const SUCCESS: &str = "\0done";

/// Runs `work` in a child process with no standard streams, environment or working folder, and waits for it. This process has no VM yet.
pub fn run(work: impl FnOnce() -> anyhow::Result<String>) -> io::Result<String> {
    let (mut reader, mut writer) = io::pipe()?;
    let null = std::fs::OpenOptions::new().read(true).write(true).open("/dev/null")?;
    // SAFETY: the child shares nothing but the files, and ends without returning or running exit handlers. Should it
    // need a lock that another thread held at the fork, the alarm ends it.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::signal(libc::SIGALRM, libc::SIG_DFL);
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::alarm(TIME_LIMIT_SECONDS);
            libc::clearenv();
            libc::chdir(c"/".as_ptr());
            let streams = if log::log_enabled!(log::Level::Debug) { 0..2 } else { 0..3 };
            streams.for_each(|stream| _ = libc::dup2(null.as_raw_fd(), stream));
            if let Ok(outcome) = catch_unwind(AssertUnwindSafe(work)) {
                _ = writer
                    .write_all(outcome.map_or_else(|error| format!("{error:#}"), |text| text + SUCCESS).as_bytes());
            }
            libc::_exit(0);
        }
        child
    };
    if child < 0 {
        return Err(io::Error::last_os_error());
    }
    drop(writer);
    let mut report = String::new();
    let outcome = reader.read_to_string(&mut report);
    // SAFETY: no status is asked for.
    unsafe { libc::waitpid(child, std::ptr::null_mut(), 0) };
    outcome?;
    match report.strip_suffix(SUCCESS) {
        Some(text) => Ok(text.into()),
        None if report.is_empty() => Err(io::Error::other("the process that builds it died")),
        None => Err(io::Error::other(report)),
    }
}
