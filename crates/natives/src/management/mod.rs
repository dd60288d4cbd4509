//! The natives behind the management beans. Those of the operating system's bean are the JDK's own.

pub mod memory;
pub mod notifications;
pub mod thread_info;
pub mod thread_usage;
pub mod vm;

use std::sync::LazyLock;
use std::time::Instant;

/// The major version of the library's interface to its VM.
pub const INTERFACE_VERSION: usize = 4;

pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

fn uptime_millis(time: Instant) -> i64 {
    time.saturating_duration_since(*STARTED).as_millis() as i64
}
