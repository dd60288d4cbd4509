//! What every other part of the VM works on: the method area, mirrors, strings, modules, threads, monitors, handles,
//! frames, throwing and life-cycle events.
//!
//! A process has one VM, because the heap's addresses are fixed and the JDK's C libraries keep global state.

pub mod arena;
pub mod backtrace;
pub mod boxing;
pub mod class;
pub mod code;
pub mod errors;
pub mod events;
pub mod exit;
pub mod frame;
pub mod frozen_table;
pub mod gc;
pub mod gc_history;
pub mod global;
pub mod jdk;
mod known;
pub mod loader;
pub mod lock_owners;
pub mod modules;
pub mod monitor;
mod out_of_memory;
mod services;
pub mod strings;
pub mod thread;
mod throwing;
mod value;

use std::borrow::Cow;
use std::io;
use std::sync::OnceLock;

use rjvm_heap::{Heap, HeapOptions, address_space};

pub use arena::Metadata;
pub use class::{Class, ClassTraits, Field, InitState, Method, Traits};
pub use frame::{Arguments, Frame};
pub use known::{KnownClass, KnownField, KnownMethod, Reference};
pub use loader::{Loader, LoaderKind};
pub use out_of_memory::OnOutOfMemory;
pub use rjvm_heap::{Obj, RootCell};
pub use services::{Intrinsic, NativeBinding, Services, services};
pub use thread::{Handle, Thread, ThreadState};
pub use throwing::{JResult, Thrown};
pub use value::Value;

/// What the user and the JDK decide, and the crates below the launcher need to know.
#[derive(Clone, Debug)]
pub struct Settings {
    pub heap: HeapOptions,
    /// Bytes in a thread's Java stack.
    pub stack_size: usize,
    pub max_metadata_size: usize,
    /// Collects at every so many allocations.
    pub gc_stress: Option<u64>,
    pub on_out_of_memory: OnOutOfMemory,
    /// A throwable records no more frames than this.
    pub max_stack_trace_depth: usize,
    pub shows_hidden_frames: bool,
    pub runs_finalizers: bool,
    /// The class library's feature version: 17, 21 or 25. The built-in runtime has the names of 17.
    pub java_version: u16,
    pub is_builtin_runtime: bool,
}

static SETTINGS: OnceLock<Settings> = OnceLock::new();
static HEAP: OnceLock<Heap> = OnceLock::new();

/// Claims the address space. Comes before everything else, and once in a process.
pub fn start(settings: Settings, services: Services) -> io::Result<()> {
    let heap_options = settings.heap;
    SETTINGS.set(settings).map_err(|_| io::Error::other("this process already has a VM"))?;
    services.install();
    address_space::reserve(address_space::METADATA)?;
    let heap = Heap::new(heap_options)?;
    HEAP.get_or_init(|| heap);
    Ok(())
}

/// Loads the classes without which there can be no array, mirror, string or error. Comes before any allocation.
pub fn load_core_classes(thread: &mut Thread) -> JResult<()> {
    let (overflow, exhaustion) = (&errors::STACK_OVERFLOW_ERROR, &errors::OUT_OF_MEMORY_ERROR);
    for class in [&jdk::OBJECT, &jdk::SERIALIZABLE, &jdk::CLONEABLE, &jdk::CLASS, &jdk::STRING, overflow, exhaustion] {
        class.get(thread)?;
    }
    throwing::reserve_out_of_memory_error(thread)
}

#[inline]
pub fn settings() -> &'static Settings {
    SETTINGS.get().expect("the VM has started")
}

#[inline]
pub fn heap() -> &'static Heap {
    HEAP.get().expect("the VM has started")
}

/// A name or descriptor, for a message.
pub fn text(modified_utf8: &[u8]) -> Cow<'_, str> {
    str::from_utf8(modified_utf8)
        .map_or_else(|_| rjvm_classfile::mutf8::to_string_lossy(modified_utf8).into(), Cow::from)
}
