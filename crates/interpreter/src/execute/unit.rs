//! The encoding of instructions.
//!
//! ```text
//! byte  0         4     6     8     10    12
//!       | handler | a   | b   | c   |     | e        |    a: the result, or the value to store
//!                             | w         |               b, c: sources     w, e: words
//!                             | immediate            |
//! ```
//!
//! A handler is named by its distance from a fixed function, so code does not depend on where the executable is
//! loaded. A branch has its target in `e`, in bytes from itself. A call has a second unit, a [`CallTail`].

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use rjvm_runtime::code::UNIT;

/// Other threads may be running an instruction while it is linked. So linking writes only operands that the old
/// handler does not read, and then publishes the new handler.
#[repr(C, align(16))]
pub struct Unit {
    handler: AtomicU32,
    pub a: u16,
    pub b: u16,
    words: AtomicU64,
}

/// A call's `a` is the result's slot, `b` the first argument's, `e` the callee's first instruction, and `w` the
/// receiver's class, the appendix or the intrinsic.
#[repr(C, align(16))]
pub struct CallTail {
    /// The id of the resolved method.
    pub method: AtomicU32,
    /// The slots to copy the first arguments from; 0 after the last.
    pub sources: [u16; MAX_COPIES],
    /// Bytes from the caller's frame to the callee's.
    pub distance: u32,
}

pub const MAX_COPIES: usize = 4;

/// A unit as plain data.
pub type RawUnit = [u32; UNIT / 4];

impl Unit {
    /// # Safety
    /// `address` is that of an instruction whose class is alive.
    #[inline(always)]
    pub unsafe fn at(address: u32) -> &'static Unit {
        // SAFETY: the caller's promise.
        unsafe { &*(address as usize as *const Unit) }
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        self as *const Unit as usize as u32
    }

    #[inline(always)]
    pub fn handler(&self) -> u32 {
        self.handler.load(Acquire)
    }

    pub fn set_handler(&self, handler: u32) {
        self.handler.store(handler, Release);
    }

    #[inline(always)]
    fn part<T>(&self, offset: usize) -> T {
        // SAFETY: callers stay within `words`. A racing writer changes only parts that the reader does not use, or
        // replaces a whole aligned word by another valid one.
        unsafe { self.words.as_ptr().byte_add(offset).cast::<T>().read() }
    }

    #[inline(always)]
    pub fn c(&self) -> u16 {
        self.part(0)
    }

    #[inline(always)]
    pub fn w(&self) -> u32 {
        self.part(0)
    }

    #[inline(always)]
    pub fn e(&self) -> u32 {
        self.part(4)
    }

    /// `w` and `e`, read at once.
    #[inline(always)]
    pub fn immediate(&self) -> u64 {
        self.words.load(Relaxed)
    }

    pub fn set_words(&self, w: u32, e: u32) {
        self.words.store(u64::from(w) | u64::from(e) << 32, Release);
    }

    /// Replaces `e` if it is `old`, and leaves `w` as it is.
    pub fn replace_e(&self, old: u32, new: u32) {
        let replace = |words: u64| ((words >> 32) as u32 == old).then_some(words & 0xffff_ffff | u64::from(new) << 32);
        let _ = self.words.fetch_update(Release, Relaxed, replace);
    }

    /// The words that follow a switch.
    #[inline(always)]
    pub fn table(&self, length: usize) -> &[i32] {
        // SAFETY: only switches call this, with the length that they were assembled with.
        unsafe { std::slice::from_raw_parts((self as *const Unit).add(1).cast(), length) }
    }

    #[inline(always)]
    pub fn tail(&self) -> &CallTail {
        // SAFETY: only calls call this, and a call has its tail.
        unsafe { &*(self as *const Unit).add(1).cast() }
    }
}
