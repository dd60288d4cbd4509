//! The `java` command line, parsed into plain data. Nothing here starts a VM or prints.

mod advanced;
mod error;
mod launch;
mod launcher;
mod logging;
mod modules;
#[cfg(test)]
mod tests;
mod vm_flags;
mod vm_options;
mod words;

pub use error::OptionError;
pub use launch::{CheckScope, CommandLine, Launch, Stream};
pub use vm_options::{AssertionRule, Assertions, Memory, OnOutOfMemory, Runtime, Share, Trace, Verify, VmOptions};

/// What `--help` prints.
pub const HELP: &str = include_str!("help.txt");
