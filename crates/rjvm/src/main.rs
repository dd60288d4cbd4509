//! The `rjvm` command.

use rjvm::options::{CommandLine, Stream};
use rjvm::{launcher, process};

fn main() {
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
