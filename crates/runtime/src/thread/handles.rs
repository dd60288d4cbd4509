//! Handles: how Rust and C code hold an object across a collection.

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use rjvm_heap::{Obj, RootCell, Slot};

use super::{Thread, ThreadState};
use crate::Class;

/// A root that holds an object, never null. It is good until the scope that made it ends: the enclosing
/// [`Thread::scoped`], native method or slow path. A JNI `jobject` is the same pointer.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Handle(NonNull<Slot>);

impl Handle {
    /// A handle on what a long-lived cell holds, if anything. The cell must not be emptied while it is in use.
    #[inline]
    pub fn of_cell(cell: &'static RootCell) -> Option<Handle> {
        (!cell.is_empty()).then(|| Handle(NonNull::from(cell.slot())))
    }

    /// # Safety
    /// `slot` is a root that holds an object for as long as the handle is used.
    #[inline(always)]
    pub unsafe fn from_slot(slot: NonNull<Slot>) -> Handle {
        Handle(slot)
    }

    pub fn as_slot(self) -> NonNull<Slot> {
        self.0
    }

    #[inline(always)]
    pub fn get(self, thread: &Thread) -> Obj<'_> {
        // SAFETY: handles point at roots, whose memory stays mapped.
        thread.load(unsafe { self.0.as_ref() }).expect("a handle that is still in scope")
    }

    #[inline(always)]
    pub fn class(self, thread: &Thread) -> &'static Class {
        Class::of(self.get(thread))
    }
}

/// A point in a thread's handles to go back to.
#[derive(Clone, Copy)]
pub struct HandleMark {
    top: usize,
    floor: usize,
}

impl Thread {
    #[inline]
    pub fn handle(&self, object: Obj) -> Handle {
        let top = self.handle_top.get() - size_of::<Slot>();
        assert!(top > self.memory.range().start, "a thread holds more than 16 million local references");
        self.handle_top.set(top);
        // SAFETY: `top` lies in the thread's handle space.
        unsafe {
            (top as *mut u32).write(object.bits());
            Handle(NonNull::new_unchecked(top as *mut Slot))
        }
    }

    #[inline]
    pub fn handle_or_null(&self, object: Option<Obj>) -> Option<Handle> {
        object.map(|object| self.handle(object))
    }

    /// Runs `work`, then releases the handles that it made. Its result must not be one of them.
    #[inline]
    pub fn scoped<R>(&mut self, work: impl FnOnce(&mut Thread) -> R) -> R {
        let mark = self.open_handles();
        let result = work(self);
        self.close_handles(mark);
        result
    }

    /// As `scoped`, but keeps the one handle that `work` gives.
    pub fn scoped_keeping<E>(&mut self, work: impl FnOnce(&mut Thread) -> Result<Handle, E>) -> Result<Handle, E> {
        let mark = self.open_handles();
        let kept = work(self).map(|handle| handle.get(self));
        self.close_handles(mark);
        kept.map(|object| self.handle(object))
    }

    #[inline(always)]
    pub fn open_handles(&self) -> HandleMark {
        let top = self.handle_top.get();
        HandleMark { top, floor: self.handle_floor.replace(top) }
    }

    #[inline(always)]
    pub fn close_handles(&self, mark: HandleMark) {
        self.handle_top.set(mark.top);
        self.handle_floor.set(mark.floor);
    }

    /// Lets go of one handle early. Anything but a handle made by [`Thread::handle`] is left alone.
    pub fn release(&self, handle: Handle) {
        let Some(slot) =
            self.handle_slots().as_ptr_range().contains(&handle.0.as_ptr().cast_const()).then_some(handle.0)
        else {
            return;
        };
        // SAFETY: the slot is one of this thread's handles.
        unsafe { slot.as_ref() }.store(0, Relaxed);
        while self.handle_top.get() < self.handle_floor.get() && self.handle_slots()[0].load(Relaxed) == 0 {
            self.handle_top.set(self.handle_top.get() + size_of::<Slot>());
        }
    }
}

impl ThreadState {
    pub(super) fn handle_slots(&self) -> &[Slot] {
        let top = self.handle_top.get();
        // SAFETY: `handle` has written every slot from the top to the stack's base.
        unsafe { std::slice::from_raw_parts(top as *const Slot, (self.stack_base() - top) / size_of::<Slot>()) }
    }
}
