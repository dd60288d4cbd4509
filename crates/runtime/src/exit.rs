//! `System.exit` in a process that is not the VM's to end. The thread unwinds instead, past every handler.

use std::cell::Cell;
use std::sync::OnceLock;

use crate::{Thread, Thrown, errors};

static STATUS: OnceLock<i32> = OnceLock::new();

thread_local! {
    static IS_ABANDONED: Cell<bool> = const { Cell::new(false) };
}

/// The status of the first exit, once there has been one.
#[inline]
pub fn status() -> Option<i32> {
    STATUS.get().copied()
}

/// Whether the current thread may run no more `catch` or `finally` blocks.
#[inline]
pub fn is_thread_abandoned() -> bool {
    IS_ABANDONED.get()
}

pub fn abandon_thread(thread: &mut Thread, status: i32) -> Thrown {
    STATUS.get_or_init(|| status);
    let thrown = thread.throw(&errors::ERROR, "the program has exited");
    IS_ABANDONED.set(true);
    thrown
}
