//! What a method's baseline code shows of how it has run. Nothing is counted for this: it is read off the way in
//! which the instructions have linked themselves.

use rjvm_runtime::code::{Code, UNIT};
use rjvm_runtime::{Class, Method};

use super::body::Body;
use crate::execute::instructions::Op;
use crate::execute::operands::Word;
use crate::execute::unit::{MAX_COPIES, Unit};

#[derive(Clone, Copy)]
pub struct Profile(&'static Code);

fn is(unit: &Unit, call: Op) -> bool {
    (0..=MAX_COPIES).any(|mode| unit.handler() == call.handler(mode))
}

impl Profile {
    /// None if the method has never been called.
    pub fn of(method: &Method) -> Option<Profile> {
        method.code().get().map(|code| Profile(code.baseline.get().unwrap_or(code)))
    }

    /// The instruction that was made of the bytecode at `position`.
    fn unit(self, position: u32) -> Option<&'static Unit> {
        let sites = self.0.tables.sites;
        let site = sites[..sites.partition_point(|site| site.position <= position)].last()?;
        // SAFETY: a site names an instruction of its code.
        (site.position == position).then(|| unsafe { Unit::at(self.0.start() + site.unit * UNIT as u32) })
    }

    /// Whether the block's first instruction that needs linking has never been linked.
    pub fn is_unlinked(self, body: &Body, block: usize) -> bool {
        // One that waits for a class to finish initializing has its operands, but not yet its handler.
        let is_unlinked =
            |unit: &Unit| unit.e() == 0 && (unit.handler() == Op::Link.handler(0) || is(unit, Op::LinkCall));
        body.first_link(&body.blocks[block]).and_then(|position| self.unit(position)).is_some_and(is_unlinked)
    }

    /// Whether the block has never run, and a frame can change to the baseline code at its start.
    pub fn has_never_run(self, body: &Body, block: usize) -> bool {
        let has_entry =
            || self.0.tables.entries.binary_search_by_key(&body.blocks[block].position, |it| it.position).is_ok();
        self.is_unlinked(body, block) && has_entry()
    }

    /// The one class that the call at `position` has seen as its receiver's.
    pub fn receiver(self, position: u32) -> Option<&'static Class> {
        let unit = self.unit(position).filter(|unit| is(unit, Op::CallWatching))?;
        Some(unit.w()).filter(|&id| id != 0).map(|id| Word::from_bits(id.into()))
    }
}
