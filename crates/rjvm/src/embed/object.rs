use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;
use rjvm_runtime::global::{Global, Strength};
use rjvm_runtime::{Handle, Thread};

/// A Java object, never null. It lives until the last clone is dropped, and may pass between threads.
#[derive(Clone)]
pub struct Object(Arc<Root>);

struct Root(Option<Global>);

/// Only a thread that is running in the VM may clear a root, so these wait for the next call.
static DROPPED: Mutex<Vec<Global>> = Mutex::new(Vec::new());
static HAS_DROPPED: AtomicBool = AtomicBool::new(false);

impl Drop for Root {
    fn drop(&mut self) {
        DROPPED.lock().extend(self.0.take());
        HAS_DROPPED.store(true, Relaxed);
    }
}

#[inline]
pub(super) fn release_dropped(_: &Thread) {
    if HAS_DROPPED.load(Relaxed) && HAS_DROPPED.swap(false, Relaxed) {
        DROPPED.lock().clear();
    }
}

impl Object {
    pub(super) fn new(thread: &Thread, object: Handle) -> Object {
        Object(Arc::new(Root(Some(Global::new(object.get(thread), Strength::Strong)))))
    }

    pub(super) fn handle(&self, thread: &Thread) -> Handle {
        self.0.0.as_ref().and_then(|root| root.handle(thread)).expect("a strong root holds its object")
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Object").finish_non_exhaustive()
    }
}
