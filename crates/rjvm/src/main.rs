//! The `rjvm` command.

// Rust's own start-up reads `/proc/self/maps`, and maps a signal stack for every thread. The VM guards its stacks itself.
#![no_main]

use rjvm::options::{CommandLine, Stream};
use rjvm::{launcher, process};

// With the unwinder linked in, there is no `libgcc_s` to load.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: it only sets a parameter: the C heap grows in fewer, larger steps, which cost nothing until touched.
    unsafe { libc::mallopt(libc::M_TOP_PAD, 2 << 20) };
    process::open_standard_streams();
    if std::env::var_os("RUST_LOG").is_some() {
        env_logger::init();
    }
    process::report_panics();
    let status = run().unwrap_or_else(|error| {
        process::print(Stream::Stderr, format_args!("{error}\n"));
        1
    });
    std::process::exit(status)
}

fn run() -> anyhow::Result<i32> {
    let mut notice = |line: String| process::print(Stream::Stderr, line + "\n");
    let line = CommandLine::parse(std::env::args_os().skip(1), &|name| std::env::var_os(name), &mut notice)?;
    launcher::run(&line)
}
