//! Java frames, and walking them.
//!
//! Slots are untagged 64-bit words, one for each value whatever its type. The arguments are the top of the caller's
//! frame, so a call copies nothing that is already in place.
//!
//! ```text
//! slot    256 - n ... 255   256, 257   258 ...
//!       | n arguments     | header   | other locals | operand stack |
//!                         ^ frame pointer
//! ```

use std::marker::PhantomData;
use std::ptr::NonNull;

use rjvm_heap::{Obj, Slot};

use crate::arena::Metadata;
use crate::code::{Code, CodeTables, Site};
use crate::{Handle, Method, Thread, ThreadState};

/// The slot number of the header. No method has more than 255 arguments (JVMS 4.3.3).
pub const HEADER_SLOT: u16 = 256;
pub const FIRST_LOCAL_SLOT: u16 = HEADER_SLOT + (size_of::<Header>() / 8) as u16;
pub const MAX_FRAME_BYTES: usize = 8 << 16;

#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Header {
    /// The instruction at which the calling frame stands.
    pub caller_ip: u32,
    /// Bytes down to the calling frame; 0 in the outermost frame.
    pub caller_distance: u32,
    /// The frame's [`Code`], or 0 for the frame that marks a call from Rust.
    pub code: u32,
}

/// A frame, and the instruction at which it stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Position {
    pub frame: *mut Header,
    pub ip: u32,
}

impl Position {
    pub const NONE: Position = Position { frame: std::ptr::null_mut(), ip: 0 };

    /// The frame's code and its caller, unless this is `NONE`.
    #[inline]
    pub fn read(self) -> Option<(Option<&'static Code>, Position)> {
        // SAFETY: positions come from a thread's `top`, which is kept exact whenever anything else can look.
        let header = *unsafe { self.frame.as_ref() }?;
        let caller = match header.caller_distance {
            0 => Self::NONE,
            distance => Position { frame: self.frame.wrapping_byte_sub(distance as usize), ip: header.caller_ip },
        };
        // SAFETY: a frame keeps its method's class loader alive.
        Some(((header.code != 0).then(|| unsafe { Code::from_id(header.code) }), caller))
    }
}

pub(crate) fn for_each_root(mut position: Position, visit: &mut dyn FnMut(&Slot)) {
    // From here up, slots belong to the frames already visited.
    let mut callee_start = usize::MAX;
    while let Some((code, caller)) = position.read() {
        let mut start = position.frame as usize;
        if let Some(code) = code {
            let method = code.tables.method;
            start -= 8 * method.argument_count();
            for (index, &word) in code.tables.references(code.site_at(position.ip)).iter().enumerate() {
                let mut bits = word;
                while bits != 0 {
                    let address = start + 8 * (32 * index + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                    if address < callee_start {
                        // SAFETY: the map names slots of this frame. A reference is the low half of its slot.
                        visit(unsafe { &*(address as *const Slot) });
                    }
                }
            }
            // Inlined methods need no such care: their callers' loader depends on theirs.
            if let Some(holder) = method.class().layout.holder() {
                visit(holder.slot());
            }
        }
        (position, callee_start) = (caller, start);
    }
}

/// One Java method's activation. An inlined call has one too.
#[derive(Clone, Copy)]
pub struct Frame {
    pub method: &'static Method,
    pub bci: u16,
}

impl Frame {
    /// Whether stack traces include the frame.
    pub fn is_shown(&self) -> bool {
        !self.method.has(crate::Traits::HIDDEN) || crate::settings().shows_hidden_frames
    }

    pub fn line(&self) -> Option<u16> {
        self.method.line_at(self.bci)
    }
}

/// As a line of a stack trace has it: `java.lang.String.length(String.java:12)`.
impl std::fmt::Display for Frame {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let class = self.method.class();
        write!(out, "{class}.{}(", crate::text(self.method.name()))?;
        match (class.source_file().map(crate::text), self.line()) {
            _ if self.method.is_native() => write!(out, "Native Method)"),
            (Some(file), Some(line)) => write!(out, "{file}:{line})"),
            (Some(file), None) => write!(out, "{file})"),
            (None, _) => write!(out, "Unknown Source)"),
        }
    }
}

/// A thread's frames, innermost first.
#[derive(Clone)]
pub struct Frames<'a> {
    next: Position,
    /// The physical frame being read.
    current: Position,
    /// What is left of the physical frame being read: a position, and the inlined call that it lies in.
    partial: Option<(&'static CodeTables, u32, u16)>,
    thread: PhantomData<&'a ThreadState>,
}

impl From<Position> for Frames<'_> {
    fn from(next: Position) -> Self {
        Self { next, current: Position::NONE, partial: None, thread: PhantomData }
    }
}

impl Frames<'_> {
    /// Whether the frame given last is that of an inlined call.
    pub fn is_inlined(&self) -> bool {
        self.partial.is_some()
    }

    /// The object in an argument's slot of the frame given last, unless that is inlined or the slot holds none.
    pub fn argument<'t>(&self, viewer: &'t Thread, index: usize) -> Option<Obj<'t>> {
        let code = self.current.read()?.0.filter(|_| !self.is_inlined())?;
        let distance = code.tables.method.argument_count().checked_sub(index).filter(|&slots| slots > 0)?;
        let word = code.tables.references(code.site_at(self.current.ip)).get(index / 32)?;
        (word >> (index % 32) & 1 != 0).then_some(())?;
        // SAFETY: the arguments lie just below the header, and the map says that this one is a reference.
        viewer.load(unsafe { &*self.current.frame.byte_sub(8 * distance).cast() })
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    #[inline]
    fn next(&mut self) -> Option<Frame> {
        loop {
            if let Some((tables, position, inlined)) = self.partial {
                let call = tables.inlined_call(inlined);
                self.partial = call.map(|call| (tables, call.position, call.inlined));
                return Some(Frame { method: call.map_or(tables.method, |call| call.method), bci: position as u16 });
            }
            let (code, caller) = self.next.read()?;
            self.partial = code.map(|code| {
                let &Site { position, inlined, .. } = code.site_at(self.next.ip);
                (code.tables, position, inlined)
            });
            (self.current, self.next) = (self.next, caller);
        }
    }
}

/// The arguments of a native method or an intrinsic, receiver first. The collector keeps them up to date.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Arguments(NonNull<u64>);

impl Arguments {
    /// # Safety
    /// `first` starts as many slots as the method has arguments, and those that hold references are roots.
    #[inline(always)]
    pub unsafe fn new(first: NonNull<u64>) -> Self {
        Self(first)
    }

    /// The slot's bits. A 32-bit value is the low half, and the high half is unspecified.
    #[inline(always)]
    pub fn bits(self, index: usize) -> u64 {
        // SAFETY: callers index by the method's descriptor.
        unsafe { self.0.add(index).read() }
    }

    #[inline(always)]
    pub fn int(self, index: usize) -> i32 {
        self.bits(index) as i32
    }

    #[inline(always)]
    pub fn object(self, thread: &Thread, index: usize) -> Option<Obj<'_>> {
        // SAFETY: callers index by the method's descriptor, so the slot is a root.
        thread.load(unsafe { self.0.add(index).cast().as_ref() })
    }

    /// A handle that costs nothing: it is the slot itself.
    #[inline(always)]
    pub fn handle(self, index: usize) -> Option<Handle> {
        // SAFETY: as in `object`, and the slot holds an object until the method returns.
        (self.int(index) != 0).then(|| unsafe { Handle::from_slot(self.0.add(index).cast()) })
    }
}
