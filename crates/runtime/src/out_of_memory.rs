//! The options that act when memory runs out.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

/// What happens when the heap or the metadata space runs out, besides the error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnOutOfMemory {
    pub exit: bool,
    pub crash: bool,
    pub dump_heap: bool,
    pub heap_dump_path: Option<PathBuf>,
    /// Shell commands for the first time, in which `%p` stands for the process id.
    pub commands: Vec<String>,
}

impl OnOutOfMemory {
    fn act_first(&self, message: &str) {
        if self.dump_heap {
            let place = self.heap_dump_path.as_ref().map(|path| format!(" to {}", path.display())).unwrap_or_default();
            let cause = "rjvm does not support -XX:+HeapDumpOnOutOfMemoryError";
            _ = writeln!(
                io::stderr(),
                "java.lang.OutOfMemoryError: {message}\nNo heap dump was written{place}: {cause}"
            );
        }
        for command in &self.commands {
            let command = command.replace("%p", &std::process::id().to_string());
            if let Err(error) = Command::new("/bin/sh").args(["-c", &command]).status() {
                _ = writeln!(io::stderr(), "rjvm: cannot run {command}: {error}");
            }
        }
    }

    pub(crate) fn act(&self, message: &str) {
        static FIRST: Once = Once::new();
        FIRST.call_once(|| self.act_first(message));
        if self.crash {
            _ = writeln!(io::stdout(), "Aborting due to java.lang.OutOfMemoryError: {message}");
            std::process::abort();
        } else if self.exit {
            _ = writeln!(io::stdout(), "Terminating due to java.lang.OutOfMemoryError: {message}");
            // SAFETY: it has no preconditions.
            unsafe { libc::_exit(3) };
        }
    }
}
