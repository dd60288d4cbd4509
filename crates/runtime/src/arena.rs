//! Memory for metadata. It lies below 4 GB, so a pointer to it fits an instruction's operand or an object's header.
//!
//! Arenas hand out `&'static` references. They are good until the arena's class loader is unloaded, which cannot
//! happen while a frame, an instance, a mirror or a handle on any of them refers to one of its classes.

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::{MaybeUninit, needs_drop};
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use parking_lot::Mutex;
use rjvm_heap::address_space::{self, METADATA, PAGE};

/// Where the start-up cache is mapped. No ordinary arena uses it.
pub const CACHE_RANGE: Range<usize> = METADATA.start..METADATA.start + (256 << 20);
const SMALLEST_CHUNK: usize = 1 << 10;
const LARGEST_SHARED_CHUNK: usize = 512 << 10;
/// Memory is asked of the system in steps of this size, which is cheaper than a fault for each page.
const PREFAULT_STEP: usize = 32 << 10;

/// Chunks are powers of two, and are zero when handed out.
struct Chunks {
    unused: usize,
    free: [Vec<usize>; 32],
}

static CHUNKS: Mutex<Chunks> = Mutex::new(Chunks { unused: CACHE_RANGE.end, free: [const { Vec::new() }; 32] });
static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Bytes that all arenas hold.
pub fn bytes_in_use() -> usize {
    IN_USE.load(Relaxed)
}

fn take_chunk(size: usize) -> Range<usize> {
    IN_USE.fetch_add(size, Relaxed);
    let mut chunks = CHUNKS.lock();
    let start = chunks.free[size.ilog2() as usize].pop().unwrap_or_else(|| {
        let start = chunks.unused.next_multiple_of(size.min(PAGE));
        chunks.unused = start + size;
        assert!(chunks.unused <= METADATA.end, "the address range for class metadata is used up");
        start
    });
    start..start + size
}

#[derive(Default)]
struct Bump {
    room: Range<usize>,
    /// The room is in memory up to here.
    touched: usize,
    chunks: Vec<Range<usize>>,
}

/// Plain data that is freed all at once. Nothing in it is dropped.
#[derive(Default)]
pub struct Arena(Mutex<Bump>);

impl Arena {
    /// An arena that fills `range`, a part of [`CACHE_RANGE`], from its start.
    pub fn over(range: Range<usize>) -> Self {
        assert!(CACHE_RANGE.start <= range.start && range.end <= CACHE_RANGE.end);
        Self(Mutex::new(Bump { touched: range.end, room: range, chunks: Vec::new() }))
    }

    /// The next address that the arena would hand out.
    pub fn top(&self) -> usize {
        self.0.lock().room.start
    }

    /// Zeroed memory.
    pub fn allocate(&self, layout: Layout) -> *mut u8 {
        let mut bump = self.0.lock();
        let mut start = bump.room.start.next_multiple_of(layout.align());
        if start + layout.size() > bump.room.end || start == 0 {
            let usual = (SMALLEST_CHUNK << bump.chunks.len().min(16)).min(LARGEST_SHARED_CHUNK);
            let chunk = take_chunk(usual.max(layout.size().next_power_of_two()));
            bump.chunks.push(chunk.clone());
            start = chunk.start;
            if chunk.len() - layout.size() < bump.room.len() {
                return start as *mut u8;
            }
            bump.touched = if chunk.len() < 4 * PAGE { chunk.end } else { chunk.start };
            bump.room = chunk;
        }
        bump.room.start = start + layout.size();
        if bump.room.start > bump.touched {
            let ahead = bump.room.start.next_multiple_of(PREFAULT_STEP).min(bump.room.end);
            address_space::prefault(std::mem::replace(&mut bump.touched, ahead)..ahead);
        }
        start as *mut u8
    }

    /// Room for `count` values, for those that must know their own address before they are written.
    pub fn reserve<T>(&self, count: usize) -> &'static mut [MaybeUninit<T>] {
        const { assert!(!needs_drop::<T>()) };
        if count == 0 {
            return &mut [];
        }
        let start = self.allocate(Layout::array::<T>(count).expect("metadata is far smaller than the address space"));
        // SAFETY: the memory is fresh, aligned and large enough.
        unsafe { std::slice::from_raw_parts_mut(start.cast(), count) }
    }

    pub fn keep<T>(&self, value: T) -> &'static T {
        self.reserve(1)[0].write(value)
    }

    pub fn keep_slice<T: Copy>(&self, values: &[T]) -> &'static [T] {
        self.reserve(values.len()).write_copy_of_slice(values)
    }

    /// `count` values, each made by `make` from its index.
    pub fn keep_each<T>(&self, count: usize, mut make: impl FnMut(usize) -> T) -> &'static mut [T] {
        let room = self.reserve(count);
        for (index, place) in room.iter_mut().enumerate() {
            place.write(make(index));
        }
        // SAFETY: each value was just written.
        unsafe { room.assume_init_mut() }
    }

    /// # Safety
    /// Nothing that the arena handed out is used again.
    pub(crate) unsafe fn free(&self) {
        for chunk in std::mem::take(&mut *self.0.lock()).chunks {
            // SAFETY: the chunk is ours, and the caller promises that it is unused.
            unsafe {
                if chunk.len() >= PAGE {
                    address_space::discard(chunk.clone());
                } else {
                    std::ptr::write_bytes(chunk.start as *mut u8, 0, chunk.len());
                }
            }
            IN_USE.fetch_sub(chunk.len(), Relaxed);
            CHUNKS.lock().free[chunk.len().ilog2() as usize].push(chunk.start);
        }
    }
}

/// Metadata that is named by its 32-bit address, in operands, in tables and in `int` fields of Java objects.
pub trait Metadata: Sized + 'static {
    /// Never 0, and a multiple of 4.
    #[inline(always)]
    fn id(&self) -> u32 {
        debug_assert!(METADATA.contains(&(self as *const Self as usize)));
        self as *const Self as usize as u32
    }

    /// # Safety
    /// `id` came from `id` of this type, and its class loader is still alive.
    #[inline(always)]
    unsafe fn from_id(id: u32) -> &'static Self {
        // SAFETY: the caller's promise.
        unsafe { &*(id as usize as *const Self) }
    }
}

/// A pointer to metadata that is set after its holder is made. All zeroes is unset.
#[repr(transparent)]
pub struct Link<T>(AtomicU32, PhantomData<T>);

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Link<T> {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0), PhantomData)
    }
}

impl<T: Metadata> Link<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        let id = self.0.load(Acquire);
        // SAFETY: only the id of a `&'static T` is ever stored.
        (id != 0).then(|| unsafe { T::from_id(id) })
    }

    pub fn set(&self, target: Option<&'static T>) {
        self.0.store(target.map_or(0, T::id), Release);
    }

    /// Sets an unset link. Gives the target that it then has, which a racing thread may have set.
    pub fn set_once(&self, target: &'static T) -> &'static T {
        let _ = self.0.compare_exchange(0, target.id(), Release, Relaxed);
        self.get().unwrap_or(target)
    }
}
