//! A translated method, as far as stack walking, unwinding and the collector must know it.

use crate::Method;
use crate::arena::{Link, Metadata};

/// Instructions are whole units long.
pub const UNIT: usize = 16;

/// The instructions follow this header in memory.
#[repr(C, align(16))]
pub struct Code {
    pub tables: &'static CodeTables,
    /// The method's first translation, if this is a later, optimized one.
    pub baseline: Link<Code>,
    /// How many translations of the method came before this one.
    pub generation: u32,
}

/// What never changes about a translation. The start-up cache holds these too.
pub struct CodeTables {
    pub method: &'static Method,
    /// Ascending by unit.
    pub sites: &'static [Site],
    /// The reference maps that do not fit their sites: a word count, then that many words.
    pub wide_maps: &'static [u32],
    pub inlined_calls: &'static [InlinedCall],
    pub handlers: &'static [Handler],
    /// The places at which a frame may change to this translation from another, ascending by position.
    pub entries: &'static [Site],
    /// In the start-up cache, the instructions to copy. Otherwise empty.
    pub template: &'static [[u32; UNIT / 4]],
    /// One more than the highest slot number in use.
    pub frame_slots: u16,
    /// The slot that holds the thread's lock depth on entry, if the method is synchronized or must be
    /// checked for leaving the monitors that it enters.
    pub lock_depth_slot: Option<u16>,
}

/// An instruction that can collect or throw.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub unit: u32,
    /// The bytecode index. Copies of a `jsr` subroutine differ in the bits above the low 16.
    pub position: u32,
    /// Which slots hold references, from the first argument on: 31 bits, or `WIDE` plus an index into `wide_maps`.
    pub references: u32,
    /// The inlined call that `position` lies in, counted from 1; 0 for the method itself.
    pub inlined: u16,
}

impl Site {
    pub const WIDE: u32 = 1 << 31;
}

#[derive(Clone, Copy)]
pub struct InlinedCall {
    pub method: &'static Method,
    /// Where the call stands in its caller, as in [`Site`].
    pub position: u32,
    pub inlined: u16,
}

/// An entry of the exception table (JVMS 4.7.3).
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub unit: u32,
    /// A constant-pool index, or 0 for any exception.
    pub catch_type: u16,
    /// The slot that takes the exception.
    pub slot: u16,
}

impl Metadata for Code {}
impl Metadata for CodeTables {}

impl Code {
    /// The address of the first instruction.
    #[inline(always)]
    pub fn start(&self) -> u32 {
        self.id() + size_of::<Code>() as u32
    }

    /// The site of the instruction at address `ip`.
    #[inline]
    pub fn site_at(&self, ip: u32) -> &'static Site {
        let (sites, unit) = (self.tables.sites, (ip - self.start()) / UNIT as u32);
        let index = sites.binary_search_by_key(&unit, |site| site.unit);
        &sites[index.unwrap_or_else(|_| panic!("{} has no site at unit {unit}", self.tables.method))]
    }
}

impl CodeTables {
    /// The words of the site's reference map.
    #[inline]
    pub fn references(&self, site: &'static Site) -> &'static [u32] {
        if site.references & Site::WIDE == 0 {
            return std::slice::from_ref(&site.references);
        }
        let map = &self.wide_maps[(site.references & !Site::WIDE) as usize..];
        &map[1..=map[0] as usize]
    }

    /// The site's position in the method itself, outside any inlined call.
    pub fn outer_position(&self, site: &Site) -> u32 {
        let (mut position, mut inlined) = (site.position, site.inlined);
        while let Some(call) = self.inlined_call(inlined) {
            (position, inlined) = (call.position, call.inlined);
        }
        position
    }

    #[inline]
    pub fn inlined_call(&self, number: u16) -> Option<&InlinedCall> {
        self.inlined_calls.get(usize::from(number).checked_sub(1)?)
    }
}
