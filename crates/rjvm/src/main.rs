//! The `rjvm` command.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::bail;
use rjvm::options::{CommandLine, HELP, Launch, Stream};

fn main() -> ExitCode {
    if std::env::var_os("RUST_LOG").is_some() {
        env_logger::init();
    }
    run().unwrap_or_else(|error| {
        print(Stream::Stderr, &format!("{error:#}\n"));
        ExitCode::FAILURE
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let mut notice = |line: String| print(Stream::Stderr, &(line + "\n"));
    let line = CommandLine::parse(std::env::args_os().skip(1), &|name| std::env::var_os(name), &mut notice)?;
    match line.launch {
        Launch::Usage => bail!(HELP.trim_end()),
        Launch::Help(stream) => print(stream, HELP),
        launch => bail!("Error: {launch:?} needs the VM, which this build lacks"),
    }
    Ok(ExitCode::SUCCESS)
}

/// A closed stream is no reason to fail.
fn print(stream: Stream, text: &str) {
    _ = match stream {
        Stream::Stdout => io::stdout().write_all(text.as_bytes()),
        Stream::Stderr => io::stderr().write_all(text.as_bytes()),
    };
}
