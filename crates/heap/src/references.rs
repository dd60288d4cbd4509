//! Soft, weak, final and phantom references, as `java.lang.ref` specifies them. Both collectors share this.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use crate::layout::{ReferenceKind, Shape};
use crate::object::Obj;
use crate::roots::Slot;

/// Where the fields of `java.lang.ref.Reference` lie.
#[derive(Clone, Copy, Debug)]
pub struct ReferenceOffsets {
    pub referent: usize,
    pub next: usize,
    pub discovered: usize,
}

static OFFSETS: OnceLock<ReferenceOffsets> = OnceLock::new();

impl ReferenceOffsets {
    /// Must be called before the first object with a `Reference` shape exists.
    pub fn install(self) {
        OFFSETS.get_or_init(|| self);
    }

    fn get() -> Self {
        *OFFSETS.get().expect("Reference is loaded before its instances exist")
    }
}

pub(crate) fn referent_offset() -> usize {
    ReferenceOffsets::get().referent
}

/// What reference processing needs of a collector.
pub(crate) trait Tracer {
    fn is_alive(&self, slot: &Slot) -> bool;
    /// Treats the slot as a strong reference.
    fn keep(&mut self, slot: &Slot);
    /// Traces all that was kept, and gives the references met on the way whose referents were left out.
    fn trace(&mut self) -> Vec<Obj<'static>>;
}

/// Whether the collector may leave the referent out for now. If not, it is an ordinary field.
#[inline]
pub(crate) fn is_discoverable(reference: Obj, kind: ReferenceKind, clear_soft: bool) -> bool {
    let offsets = ReferenceOffsets::get();
    reference.slot(offsets.referent).load(Relaxed) != 0
        && match kind {
            ReferenceKind::Soft => clear_soft,
            // A final reference keeps its referent after notification, and is marked as spent by `next`.
            ReferenceKind::Final => reference.slot(offsets.next).load(Relaxed) == 0,
            ReferenceKind::Weak | ReferenceKind::Phantom => true,
        }
}

/// Finishes a trace, and decides the fate of each reference. Gives those that Java code must be told of.
pub(crate) fn process(tracer: &mut impl Tracer) -> Vec<Obj<'static>> {
    let mut undecided = tracer.trace();
    let mut notified = Vec::new();
    if undecided.is_empty() {
        return notified;
    }
    let offsets = ReferenceOffsets::get();
    let is = |reference: &Obj, kind| reference.layout().shape == Shape::Reference(kind);
    loop {
        // Soft and weak references are cleared before finalization can revive their referents.
        let weak = |reference: &mut Obj| is(reference, ReferenceKind::Soft) || is(reference, ReferenceKind::Weak);
        clear_dead(tracer, undecided.extract_if(.., weak), &mut notified);

        let finals: Vec<_> = undecided.extract_if(.., |reference| is(reference, ReferenceKind::Final)).collect();
        if finals.is_empty() {
            break;
        }
        for &reference in finals.iter().filter(|reference| !tracer.is_alive(reference.slot(offsets.referent))) {
            reference.set_reference(offsets.next, Some(reference));
            notified.push(reference);
        }
        finals.iter().for_each(|reference| tracer.keep(reference.slot(offsets.referent)));
        undecided.extend(tracer.trace());
    }
    clear_dead(tracer, undecided.into_iter(), &mut notified);
    notified
}

fn clear_dead(tracer: &mut impl Tracer, all: impl Iterator<Item = Obj<'static>>, cleared: &mut Vec<Obj<'static>>) {
    for reference in all {
        let referent = reference.slot(referent_offset());
        if tracer.is_alive(referent) {
            tracer.keep(referent);
        } else {
            referent.store(0, Relaxed);
            cleared.push(reference);
        }
    }
}

/// Links `notified` in front of the list at `head`, through their `discovered` fields, and gives the new head.
pub(crate) fn link_pending(notified: &[Obj<'static>], head: Option<Obj<'static>>) -> Option<Obj<'static>> {
    notified.iter().fold(head, |head, &reference| {
        reference.set_reference(ReferenceOffsets::get().discovered, head);
        Some(reference)
    })
}
