//! The life of a Java thread.

use rjvm_runtime::{JResult, Thread};

/// The native stack that a thread needs, given the size of its Java stack. The main thread should have it too.
pub fn native_stack_size(java_stack_size: usize) -> usize {
    java_stack_size
}

/// Makes the thread groups and the main `Thread`, for the attached current thread. Comes after `libraries::boot`.
pub fn start_main(_: &mut Thread) -> JResult<()> {
    todo!()
}

/// Reports the pending exception, if any, as uncaught, and ends the Java thread. The OS thread stays attached.
pub fn exit_current(_: &mut Thread) {
    todo!()
}

/// Waits until every other non-daemon thread has ended.
pub fn wait_for_non_daemons(_: &mut Thread) {
    todo!()
}

/// After `exit_current`: waits for the non-daemon threads, then runs the shutdown hooks as `DestroyJavaVM`.
pub fn shut_down(_: &mut Thread) {
    todo!()
}
