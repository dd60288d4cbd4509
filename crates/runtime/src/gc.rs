//! When to collect, and what the roots are.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parking_lot::{Condvar, Mutex};
use rjvm_heap::{Collection, Heap, Obj, Roots, Slot};

use crate::gc_history::{self, Sample};
use crate::global::{self, Strength};
use crate::loader::{self, Loader};
use crate::{Class, Handle, JResult, Thread, ThreadState, arena, heap, settings, strings};

/// Metadata may grow by this much before a collection looks for classes to unload.
const METADATA_GROWTH: usize = 32 << 20;

static COLLECTIONS: AtomicU64 = AtomicU64::new(0);
static METADATA_THRESHOLD: AtomicUsize = AtomicUsize::new(METADATA_GROWTH);
static PENDING_LOCK: Mutex<()> = Mutex::new(());
static PENDING_ADDED: Condvar = Condvar::new();

type Work = Box<dyn FnOnce() + Send>;
/// None once there has been a collection.
static AFTER_FIRST: Mutex<Option<Vec<Work>>> = Mutex::new(Some(Vec::new()));

/// Puts `work` off until the first collection, if that is still to come. It may run with the world stopped.
pub fn after_first_collection(work: impl FnOnce() + Send + 'static) {
    match &mut *AFTER_FIRST.lock() {
        Some(waiting) => waiting.push(Box::new(work)),
        None => work(),
    }
}

struct WorldRoots<'a> {
    threads: &'a [Arc<ThreadState>],
    /// The unloadable loaders not yet found alive.
    unreached: Vec<&'static Loader>,
}

impl Roots for WorldRoots<'_> {
    fn threads(&mut self, visit: &mut dyn FnMut(&Slot)) {
        self.threads.iter().for_each(|thread| thread.for_each_root(visit));
    }

    fn globals(&mut self, visit: &mut dyn FnMut(&Slot)) {
        global::for_each(Strength::Strong, |cell| visit(cell.slot()));
        let (permanent, unloadable): (Vec<_>, _) = loader::all().into_iter().partition(|loader| loader.is_permanent());
        permanent.iter().for_each(|loader| loader.for_each_root(visit));
        self.unreached = unloadable;
    }

    fn dependents(&mut self, is_alive: &dyn Fn(&Slot) -> bool, visit: &mut dyn FnMut(&Slot)) {
        self.unreached
            .extract_if(.., |loader| is_alive(loader.holder().slot()))
            .for_each(|live| live.for_each_root(visit));
    }

    fn sweep(&mut self, is_alive: &dyn Fn(&Slot) -> bool, visit: &mut dyn FnMut(&Slot)) {
        global::for_each(
            Strength::Weak,
            |cell| if is_alive(cell.slot()) { visit(cell.slot()) } else { cell.set(None) },
        );
    }
}

/// Collects with the world stopped, and unloads the classes that a full collection finds dead.
fn collect_stopped(thread: &Thread, threads: &[Arc<ThreadState>], wanted: Collection, is_explicit: bool) -> Collection {
    let before = Sample::now();
    threads.iter().for_each(|thread| thread.buffer.retire());
    let mut roots = WorldRoots { threads, unreached: Vec::new() };
    // SAFETY: the world is stopped, the buffers are retired, and `WorldRoots` covers each kind of root.
    let done = unsafe { heap().collect(wanted, &mut roots) };
    COLLECTIONS.fetch_add(1, Relaxed);
    AFTER_FIRST.lock().take().into_iter().flatten().for_each(|work| work());
    if done != Collection::Young {
        strings::forget_dead();
        // SAFETY: nothing reaches these loaders, and a full collection has just ended.
        unsafe { loader::unload(thread, &roots.unreached) };
        METADATA_THRESHOLD.store(arena::bytes_in_use() + arena::bytes_in_use().max(METADATA_GROWTH), Relaxed);
    }
    gc_history::record(before, done != Collection::Young, is_explicit);
    if has_pending_references() {
        let _pending = PENDING_LOCK.lock();
        PENDING_ADDED.notify_all();
    }
    done
}

pub fn collect(thread: &mut Thread, wanted: Collection) {
    thread.stop_the_world(|thread, threads| collect_stopped(thread, threads, wanted, true));
}

/// Handles on all live objects that are `wanted`. It takes a full collection.
pub fn find_objects(thread: &mut Thread, wanted: impl Fn(Obj) -> bool) -> Vec<Handle> {
    thread.stop_the_world(|thread, threads| {
        collect_stopped(thread, threads, Collection::Full, true);
        // SAFETY: the world is stopped, and the collection has left only live objects, all of them old.
        unsafe { heap().old_objects() }.filter(|&object| wanted(object)).map(|object| thread.handle(object)).collect()
    })
}

/// `size` zeroed bytes for an object of `class`, after as much collecting as that takes.
#[inline]
pub(crate) fn allocate(thread: &mut Thread, size: usize, class: &'static Class) -> JResult<usize> {
    match thread.buffer.take(size) {
        Some(address) => Ok(address),
        None => thread.scoped(|thread| {
            class.keep_alive(thread);
            allocate_slowly(thread, size)
        }),
    }
}

fn allocate_slowly(thread: &mut Thread, size: usize) -> JResult<usize> {
    if let Some(interval) = settings().gc_stress {
        stress(thread, interval);
    }
    loop {
        let collections = COLLECTIONS.load(Relaxed);
        let mut wanted = match heap().allocate(&thread.buffer, size) {
            Ok(address) => {
                if settings().gc_stress.is_some() {
                    thread.buffer.retire();
                }
                return Ok(address);
            }
            Err(wanted) => wanted,
        };
        let outcome = thread.stop_the_world(|thread, threads| {
            (COLLECTIONS.load(Relaxed) == collections).then(|| {
                loop {
                    let done = collect_stopped(thread, threads, wanted, false);
                    wanted = match (heap().allocate_after(done, &thread.buffer, size), done) {
                        (None, Collection::Young) => Collection::Full,
                        (None, Collection::Full) => Collection::LastResort,
                        (address, _) => return address,
                    };
                }
            })
        });
        match outcome {
            Some(Some(address)) => return Ok(address),
            Some(None) => return Err(thread.throw_out_of_memory("Java heap space")),
            None => (), // Another thread has just collected.
        }
    }
}

fn stress(thread: &mut Thread, interval: u64) {
    static ALLOCATIONS: AtomicU64 = AtomicU64::new(1);
    let count = ALLOCATIONS.fetch_add(1, Relaxed);
    if count.is_multiple_of(interval) {
        collect(thread, if count.is_multiple_of(8 * interval) { Collection::Full } else { Collection::Young });
    }
}

/// Called before a class is defined. Unloads classes if metadata has grown, and throws if it is over its limit.
pub fn make_room_for_class(thread: &mut Thread) -> JResult<()> {
    let is_over_limit = || arena::bytes_in_use() > settings().max_metadata_size;
    if arena::bytes_in_use() > METADATA_THRESHOLD.load(Relaxed) || is_over_limit() {
        collect(thread, Collection::Full);
        if is_over_limit() {
            collect(thread, Collection::LastResort);
        }
        if is_over_limit() {
            return Err(thread.throw_out_of_memory("Metaspace"));
        }
    }
    Ok(())
}

pub fn has_pending_references() -> bool {
    !Heap::pending_references().is_empty()
}

/// The list of references that the collector has cleared, linked through `discovered`.
pub fn take_pending_references(thread: &Thread) -> Option<Handle> {
    let _pending = PENDING_LOCK.lock();
    let list = thread.handle_or_null(thread.load(Heap::pending_references().slot()));
    Heap::pending_references().set(None);
    list
}

pub fn wait_for_pending_references(thread: &mut Thread) {
    thread.blocking(|| PENDING_ADDED.wait_while(&mut PENDING_LOCK.lock(), |()| !has_pending_references()));
}
