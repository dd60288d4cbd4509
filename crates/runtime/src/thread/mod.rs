//! Threads. Each Java thread is an OS thread with a Java stack, handles and locks of its own.
//!
//! ```text
//! | <- handles | Java stack ->  limit | room for the largest frame, and for throwing |
//! ```

mod allocation;
mod handles;
pub mod java;
mod parker;
pub mod safepoint;
mod stack_memory;

use std::cell::Cell;
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};

use rjvm_heap::{AllocationBuffer, Obj, Slot};

pub use allocation::Element;
pub use handles::{Handle, HandleMark};
pub use parker::Parker;
use stack_memory::StackMemory;

use crate::frame::{self, Frames, Position};
use crate::monitor::Locks;
use crate::{JResult, errors};

const HANDLE_SPACE: usize = 64 << 20;
const USUAL_STACK: usize = 1 << 20;
/// The native stack that is kept free for C libraries, signal handlers and throwing `StackOverflowError`.
pub const NATIVE_STACK_MARGIN: usize = 192 << 10;

/// A thread's state. Other threads use its atomics at any time, and the rest only while it is stopped.
#[repr(C)]
pub struct ThreadState {
    /// Comes first, so that a pointer to the state is a `JNIEnv*`.
    pub jni_functions: Cell<*const std::ffi::c_void>,
    /// A frame above this address overflows the stack. Set to 0, it brings the interpreter to a safepoint.
    pub poll_limit: AtomicUsize,
    pub buffer: AllocationBuffer,
    /// The innermost Java frame, whenever Rust or C code is running on top of it.
    pub top: Cell<Position>,
    pub locks: Locks,
    /// The state's own address, which is all that a [`Thread`] is.
    token: Cell<NonNull<ThreadState>>,
    /// The `java.lang.Thread` that runs here.
    object: Slot,
    exception: Slot,
    /// `Thread.scopedValueCache`.
    scoped_values: Slot,
    handle_top: Cell<usize>,
    handle_floor: Cell<usize>,
    stack_limit: usize,
    native_stack_limit: Cell<usize>,
    memory: StackMemory,
    is_running: AtomicBool,
    critical_depth: Cell<u32>,
    hash_seed: Cell<u32>,
    pub parker: Parker,
    /// Counts from 1, and is never used again.
    pub number: u64,
    /// Empty until an OS thread has entered.
    pub os_thread: OnceLock<libc::pthread_t>,
}

// SAFETY: see the type's comment. The safepoint protocol orders those accesses.
unsafe impl Sync for ThreadState {}
// SAFETY: as above.
unsafe impl Send for ThreadState {}

/// The right to touch the heap on the current thread. An [`Obj`] borrows it, and whatever can collect takes it
/// mutably, so holding a raw reference across a collection does not compile.
#[repr(transparent)]
pub struct Thread(NonNull<ThreadState>, PhantomData<*const ()>);

impl Deref for Thread {
    type Target = ThreadState;

    #[inline(always)]
    fn deref(&self) -> &ThreadState {
        // SAFETY: the registry keeps the state until `detach` consumes this.
        unsafe { self.0.as_ref() }
    }
}

thread_local! {
    static CURRENT: Cell<Option<NonNull<ThreadState>>> = const { Cell::new(None) };
}

#[inline(always)]
fn native_stack_pointer() -> usize {
    let marker = 0u8;
    std::hint::black_box(&raw const marker) as usize
}

/// A registered thread that no OS thread runs yet. It counts as stopped.
pub struct Unstarted(Arc<ThreadState>);

impl Unstarted {
    pub fn new(java_stack_size: usize) -> io::Result<Unstarted> {
        static NUMBERS: AtomicU64 = AtomicU64::new(1);
        let memory = StackMemory::new(
            HANDLE_SPACE + java_stack_size + 4 * frame::MAX_FRAME_BYTES,
            java_stack_size <= USUAL_STACK,
        )?;
        let stack_base = memory.range().start + HANDLE_SPACE + 1024;
        let number = NUMBERS.fetch_add(1, Relaxed);
        let state = Arc::new(ThreadState {
            jni_functions: Cell::new(std::ptr::null()),
            poll_limit: AtomicUsize::new(0),
            buffer: AllocationBuffer::default(),
            top: Cell::new(Position::NONE),
            locks: Locks::default(),
            token: Cell::new(NonNull::dangling()),
            object: Slot::new(0),
            exception: Slot::new(0),
            scoped_values: Slot::new(0),
            handle_top: Cell::new(stack_base),
            handle_floor: Cell::new(stack_base),
            stack_limit: stack_base + java_stack_size,
            native_stack_limit: Cell::new(0),
            memory,
            is_running: AtomicBool::new(false),
            critical_depth: Cell::new(0),
            hash_seed: Cell::new((number as u32).wrapping_mul(0x9e37_79b9) | 1),
            parker: Parker::default(),
            number,
            os_thread: OnceLock::new(),
        });
        state.token.set(NonNull::from(&*state));
        safepoint::register(state.clone());
        Ok(Unstarted(state))
    }

    /// Has the current OS thread run it. `native_stack_left` is how much of its own stack lies below the caller.
    pub fn enter(self, native_stack_left: usize) -> Thread {
        let native_room = native_stack_left - NATIVE_STACK_MARGIN.min(native_stack_left / 2);
        self.0.native_stack_limit.set(native_stack_pointer().saturating_sub(native_room));
        // SAFETY: it has no preconditions.
        self.0.os_thread.get_or_init(|| unsafe { libc::pthread_self() });
        let thread = Thread(self.0.token.get(), PhantomData);
        CURRENT.set(Some(thread.0));
        thread.resume_running();
        thread
    }

    pub fn abandon(self) {
        safepoint::unregister(&self.0);
    }
}

impl Thread {
    /// Makes the current OS thread a running VM thread, as yet with no Java object.
    /// `native_stack_left` is how much of its own stack lies below the caller.
    pub fn attach(java_stack_size: usize, native_stack_left: usize) -> io::Result<Thread> {
        Ok(Unstarted::new(java_stack_size)?.enter(native_stack_left))
    }

    pub fn detach(self) {
        CURRENT.set(None);
        safepoint::unregister(&self.share());
    }

    /// The state of the current OS thread, if it is attached.
    pub fn current_state() -> Option<NonNull<ThreadState>> {
        CURRENT.get()
    }

    /// # Safety
    /// `state` is the current thread's, and no [`Obj`] borrowed from another `Thread` is used while this one lives.
    /// The thread is running whenever the heap is touched through it.
    #[inline(always)]
    pub unsafe fn from_state(state: NonNull<ThreadState>) -> Thread {
        Thread(state, PhantomData)
    }

    /// The state, for other threads to wake or examine this one by.
    pub fn share(&self) -> Arc<ThreadState> {
        // SAFETY: `attach` made the state in an `Arc`, and the registry still holds it.
        unsafe {
            Arc::increment_strong_count(self.0.as_ptr());
            Arc::from_raw(self.0.as_ptr())
        }
    }

    /// Reads a root: a cell's slot, or a slot of this thread or of a stopped one.
    #[inline(always)]
    pub fn load(&self, slot: &Slot) -> Option<Obj<'_>> {
        // SAFETY: the collector keeps roots up to date, and cannot run while `self` is borrowed.
        unsafe { Obj::from_bits(slot.load(std::sync::atomic::Ordering::Acquire)) }
    }

    /// Throws `StackOverflowError` if the native stack is low. All recursion in Rust that input can drive calls this.
    #[inline]
    pub fn check_native_stack(&mut self) -> JResult<()> {
        if native_stack_pointer() < self.native_stack_limit.get() { Err(self.throw_stack_overflow()) } else { Ok(()) }
    }

    /// Throws without running Java code, for which there is no room.
    #[cold]
    pub fn throw_stack_overflow(&mut self) -> crate::Thrown {
        self.throw_unconstructed(&errors::STACK_OVERFLOW_ERROR, None)
    }

    /// The object's identity hash, which it is given on first use and keeps when it moves.
    #[inline]
    pub fn identity_hash(&self, object: Obj) -> i32 {
        use rjvm_heap::mark_word::HASH_SHIFT;
        loop {
            let mark = object.mark().load(Relaxed);
            if mark >> HASH_SHIFT != 0 {
                return (mark >> HASH_SHIFT) as i32;
            }
            let mut seed = self.hash_seed.get();
            seed ^= seed << 13;
            seed ^= seed >> 17;
            seed ^= seed << 5;
            self.hash_seed.set(seed);
            let _ = object.mark().compare_exchange(mark, mark | seed << HASH_SHIFT, Relaxed, Relaxed);
        }
    }

    pub(crate) fn exception_slot(&self) -> &Slot {
        &self.exception
    }

    pub fn scoped_value_cache(&self) -> Option<Obj<'_>> {
        self.load(&self.scoped_values)
    }

    pub fn set_scoped_value_cache(&self, cache: Option<Obj>) {
        self.scoped_values.store(Obj::bits_of(cache), Relaxed);
    }
}

impl ThreadState {
    /// As [`Thread::from_state`], without a local variable whose address would prevent a tail call.
    ///
    /// # Safety
    /// This is the current thread's state, the thread is running, and it does not collect while the result lives.
    #[inline(always)]
    pub unsafe fn as_thread(&self) -> &Thread {
        // SAFETY: `Thread` is a transparent wrapper of the pointer, which never changes after `attach`.
        unsafe { &*self.token.as_ptr().cast() }
    }

    /// The Java frames, innermost first. The thread is the current one, or is stopped.
    pub fn frames(&self) -> Frames<'_> {
        Frames::from(self.top.get())
    }

    /// Where the first Java frame starts.
    pub fn stack_base(&self) -> usize {
        self.memory.range().start + HANDLE_SPACE + 1024
    }

    /// A frame above this address overflows the stack.
    #[inline]
    pub fn stack_limit(&self) -> usize {
        self.stack_limit
    }

    /// The thread is the current one, or is stopped.
    pub fn for_each_root(&self, visit: &mut dyn FnMut(&Slot)) {
        [&self.object, &self.exception, &self.scoped_values].into_iter().for_each(&mut *visit);
        self.handle_slots().iter().for_each(&mut *visit);
        self.locks.for_each_root(visit);
        frame::for_each_root(self.top.get(), visit);
    }
}
