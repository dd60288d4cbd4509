//! `Unsafe`'s blocks of memory, and closing the scopes that guard them.
//!
//! The library has checked the arguments and vouches for the addresses; every `unsafe` block here rests on that.

use std::ffi::c_void;

use rjvm_heap::address_space::PAGE;
use rjvm_runtime::{Handle, JResult, KnownClass, Obj, Thread, ThreadState, Thrown, errors};

use crate::os::signals;
use crate::statics;
use crate::table::{Rest, intrinsics, natives};

natives! {
    "jdk/internal/misc/Unsafe" {
        // SAFETY: see the module's comment.
        "allocateMemory0" => |_: &mut Thread, _: Handle, size: i64| unsafe { libc::malloc(size as usize) } as i64,
        "reallocateMemory0" => |_: &mut Thread, _: Handle, address: i64, size: i64| {
            // SAFETY: see the module's comment.
            (unsafe { libc::realloc(address as *mut c_void, size as usize) }) as i64
        },
        // SAFETY: see the module's comment.
        "freeMemory0" => |_: &mut Thread, _: Handle, address: i64| unsafe { libc::free(address as *mut c_void) },
        // Reached when the intrinsic has declined.
        "setMemory0" | "copyMemory0" | "copySwapMemory0" => |t: &mut Thread, _: Rest| Err::<(), _>(throw_fault(t)),
    }
    "jdk/internal/misc/ScopedMemoryAccess" {
        "closeScope0" => close_scope,
    }
}

intrinsics! {
    "jdk/internal/misc/Unsafe" {
        "setMemory0" => fill,
        "copyMemory0" => |_: &Thread, _: Obj, from: Option<Obj>, at: i64, to: Option<Obj>, to_at: i64, size: i64| {
            copy(block(from, at, size)?, target(to, to_at, size)?, size, 1);
            Some(())
        },
        "copySwapMemory0" => |_: &Thread, _: Obj, from: Option<Obj>, at: i64, to: Option<Obj>, to_at: i64, size: i64, width: i64| {
            copy(block(from, at, size)?, target(to, to_at, size)?, size, width as usize);
            Some(())
        },
    }
}

/// The library declares these as zero, for the VM to overwrite before `Unsafe` reads them.
pub(crate) fn publish_constants(thread: &mut Thread) -> JResult<()> {
    static CONSTANTS: KnownClass = KnownClass::new("jdk/internal/misc/UnsafeConstants");
    statics::set(thread, &CONSTANTS, "ADDRESS_SIZE0", size_of::<usize>() as i32)?;
    statics::set(thread, &CONSTANTS, "PAGE_SIZE", PAGE as i32)?;
    statics::set(thread, &CONSTANTS, "UNALIGNED_ACCESS", true)
}

pub(super) fn throw_fault(thread: &mut Thread) -> Thrown {
    thread.throw(&errors::INTERNAL_ERROR, "a fault occurred in an unsafe memory access operation")
}

/// The start of a block, unless it reaches past the end of a mapped file.
#[inline]
fn block(base: Option<Obj>, offset: i64, size: i64) -> Option<*mut u8> {
    let start = base.map_or(0, Obj::address).wrapping_add(offset as usize);
    // SAFETY: see the module's comment. A file is cut short from its end, so the last byte tells.
    let is_whole = base.is_some() || size == 0 || unsafe { signals::is_backed(start + size as usize - 1) };
    is_whole.then_some(start as *mut u8)
}

/// As `block`, for one that is to be written. Any of its pages may be a hole that the disk has no room for.
#[inline]
fn target(base: Option<Obj>, offset: i64, size: i64) -> Option<*mut u8> {
    let start = base.map_or(0, Obj::address).wrapping_add(offset as usize);
    let mut pages = (start & !(PAGE - 1)..start + size as usize).step_by(PAGE);
    // SAFETY: see the module's comment.
    let is_whole = base.is_some() || size == 0 || pages.all(|page| unsafe { signals::is_writable(page.max(start)) });
    is_whole.then_some(start as *mut u8)
}

fn fill(_: &Thread, _: Obj, base: Option<Obj>, offset: i64, size: i64, value: i8) -> Option<()> {
    // SAFETY: see the module's comment.
    target(base, offset, size).map(|start| unsafe { start.write_bytes(value as u8, size as usize) })
}

/// Copies, and reverses the bytes of each element of `width`.
#[inline]
fn copy(from: *mut u8, to: *mut u8, size: i64, width: usize) {
    fn reverse_each<const WIDTH: usize>(bytes: &mut [u8]) {
        bytes.as_chunks_mut::<WIDTH>().0.iter_mut().for_each(|element| element.reverse());
    }
    // SAFETY: see the module's comment.
    let copied = unsafe {
        from.copy_to(to, size as usize);
        std::slice::from_raw_parts_mut(to, size as usize)
    };
    match width {
        2 => reverse_each::<2>(copied),
        4 => reverse_each::<4>(copied),
        8 => reverse_each::<8>(copied),
        _ => (),
    }
}

/// Waits for the accesses that found the scope open. The library has marked it, so later ones throw.
fn close_scope(thread: &mut Thread, _: Handle, scope: Handle, _: Rest) -> bool {
    while thread.stop_the_world(|thread, all| all.iter().any(|other| may_be_accessing(thread, other, scope))) {
        thread.blocking(std::thread::yield_now);
    }
    true
}

fn may_be_accessing(thread: &Thread, other: &ThreadState, scope: Handle) -> bool {
    let mut frames = other.frames();
    while let Some(frame) = frames.next() {
        let method = frame.method;
        let is_scope = |index| frames.argument(thread, index) == Some(scope.get(thread));
        if method.class().is_boot_class("jdk/internal/misc/ScopedMemoryAccess")
            && !method.name().starts_with(b"closeScope")
            && (frames.is_inlined() || (0..method.argument_count()).any(is_scope))
        {
            return true;
        }
    }
    false
}
