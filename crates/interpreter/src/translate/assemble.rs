//! Turns the list into units: places the labels, uses the accumulators, and fuses sequences.

use rjvm_runtime::Method;
use rjvm_runtime::arena::Arena;
use rjvm_runtime::code::{CodeTables, Handler, Site, UNIT};
use rjvm_runtime::frame::HEADER_SLOT;

use super::list::{Ins, Label, Listing};
use crate::execute::fusion;
use crate::execute::instructions::Op;
use crate::execute::operands::{Accumulator, BOTH_FLOATS, RECEIVER_MODES};
use crate::execute::outcomes::Flow;
use crate::execute::unit::RawUnit;

/// The slots that the integer, the float and the older float accumulator repeat; 0 for none.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cached([u16; 3]);

impl Cached {
    fn holds(self, accumulator: Accumulator, slot: u16) -> bool {
        accumulator != Accumulator::None && self.0[accumulator as usize - 1] == slot
    }

    fn common(self, other: Cached) -> Cached {
        Cached([0, 1, 2].map(|index| if self.0[index] == other.0[index] { self.0[index] } else { 0 }))
    }

    /// The mode in which the instruction takes most from the accumulators.
    fn best_mode(self, listing: &Listing, ins: &Ins) -> u8 {
        let form = ins.op.form();
        let reads = |mode: u8| form.reads[usize::from(mode)];
        if form.is_call {
            let sources = listing.calls[ins.extra as usize].sources;
            let copies = sources.iter().filter(|&&source| source != 0).count() as u8;
            let receiver = if copies == 0 { ins.b } else { sources[0] };
            return if self.holds(reads(RECEIVER_MODES), receiver) { copies + RECEIVER_MODES } else { copies };
        }
        let c = ins.w as u16;
        if reads(BOTH_FLOATS) != Accumulator::None && self.0[1..] == [c, ins.b] {
            return BOTH_FLOATS;
        }
        (1..).zip([ins.b, c, ins.a]).find(|&(mode, slot)| self.holds(reads(mode), slot)).map_or(0, |(mode, _)| mode)
    }

    fn after(self, ins: &Ins) -> Cached {
        let form = ins.op.form();
        let mut next = if form.clobbers { Cached::default() } else { self };
        if form.writes != Accumulator::None {
            next.0 = next.0.map(|slot| if slot == ins.a { 0 } else { slot });
            if form.writes == Accumulator::Float {
                next.0[2] = next.0[1];
            }
            next.0[form.writes as usize - 1] = ins.a;
        }
        next
    }
}

fn units_of(listing: &Listing, ins: &Ins) -> u32 {
    match ins.is_switch() {
        true => {
            let switch = &listing.switches[ins.extra as usize];
            1 + (switch.keys.len() + switch.targets.len()).div_ceil(4) as u32
        }
        false => 1 + u32::from(ins.op.form().is_call),
    }
}

struct Placed {
    ins: Ins,
    unit: u32,
    mode: u8,
}

/// Gives the real instructions with their places and modes, and each label's unit.
fn place(listing: &Listing, at_start: Cached) -> (Vec<Placed>, Vec<u32>) {
    const UNPLACED: u32 = u32::MAX;
    let list = &listing.instructions;
    let mut labels = vec![UNPLACED; listing.label_count as usize];
    // What the accumulators hold at each label. Nothing, where a poll or a slow path may come just before.
    let mut arriving: Vec<Option<Cached>> = vec![None; labels.len()];
    listing.pinned_labels().for_each(|label| arriving[label.0 as usize] = Some(Cached::default()));
    for ins in list.iter().filter(|ins| ins.op != Op::Rejoin) {
        ins.label().inspect(|label| labels[label.0 as usize] = 0);
        for backward in listing.targets_of(ins).filter(|label| labels[label.0 as usize] == 0) {
            arriving[backward.0 as usize] = Some(Cached::default());
        }
    }
    labels.fill(UNPLACED);

    let (mut placed, mut unit, mut cached) = (Vec::with_capacity(list.len()), 0, Some(at_start));
    for (index, &(mut ins)) in list.iter().enumerate() {
        if let Some(Label(label)) = ins.label() {
            labels[label as usize] = unit;
            let common = arriving[label as usize].into_iter().chain(cached).reduce(Cached::common).unwrap_or_default();
            // `Rejoin` reloads only two of them.
            cached = Some(Cached([common.0[0], common.0[1], 0]));
            arriving[label as usize] = cached;
        }
        let falls_to_target =
            || list[index + 1..].iter().take_while(|it| it.op == Op::Nop).any(|it| it.label() == ins.target);
        if ins.op == Op::Nop || ins.op == Op::Jump && falls_to_target() {
            continue;
        }
        let now = cached.unwrap_or_default();
        for Label(label) in listing.targets_of(&ins) {
            let known = &mut arriving[label as usize];
            if labels[label as usize] == UNPLACED {
                *known = Some(known.map_or(now, |known| known.common(now)));
            }
        }
        if let Some(Label(label)) = ins.target.filter(|_| ins.op == Op::Rejoin) {
            ins = match arriving[label as usize].filter(|_| labels[label as usize] != UNPLACED) {
                Some(Cached(slots)) => {
                    let [integer, float, _] = slots.map(|slot| if slot == 0 { HEADER_SLOT } else { slot });
                    ins.b(integer).c(float)
                }
                None => Ins { op: Op::Jump, ..ins },
            };
        }
        placed.push(Placed { ins, unit, mode: now.best_mode(listing, &ins) });
        unit += units_of(listing, &ins);
        cached = (ins.op.form().flow != Flow::Away).then(|| now.after(&ins));
    }
    (placed, labels)
}

pub fn assemble(method: &'static Method, listing: &Listing, arena: &Arena, fuses: bool) -> (CodeTables, Vec<RawUnit>) {
    let first_argument = HEADER_SLOT.checked_sub(method.argument_count() as u16);
    let (placed, labels) =
        place(listing, Cached([first_argument.filter(|&slot| slot < HEADER_SLOT).unwrap_or(0), 0, 0]));
    let steps = || placed.iter().map(|it| (it.ins.op, it.mode));
    let fused = if fuses { fusion::handlers(&steps().collect::<Vec<_>>()) } else { Vec::new() };
    let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    let (mut units, mut sites) = (Vec::with_capacity(2 * placed.len()), Vec::with_capacity(placed.len()));
    for (index, &Placed { ins, unit, mode }) in placed.iter().enumerate() {
        let distance = |label: Label| labels[label.0 as usize].wrapping_sub(unit).wrapping_mul(UNIT as u32);
        let handler = fused.get(index).copied().unwrap_or_else(|| ins.op.handler(mode.into()));
        units.push([handler, pair(ins.a, ins.b), ins.w, ins.target.map_or(ins.e, distance)]);
        if ins.op.form().is_call {
            let call = listing.calls[ins.extra as usize];
            let [first, second, third, fourth] = call.sources;
            units.push([call.method, pair(first, second), pair(third, fourth), call.distance]);
        } else if ins.is_switch() {
            let switch = &listing.switches[ins.extra as usize];
            let (keys, mut targets) =
                (switch.keys.iter().map(|&key| key as u32), switch.targets.iter().map(|&it| distance(it)));
            let words: Vec<u32> = targets.next().into_iter().chain(keys).chain(targets).collect();
            units.extend(
                words.chunks(4).map(|chunk| std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0))),
            );
        }
        let is_forward_branch = ins.target.is_some_and(|label| labels[label.0 as usize] > unit);
        sites.extend(ins.site.filter(|_| !is_forward_branch).map(|site| Site { unit, ..listing.sites[site as usize] }));
        log::trace!(
            "{method} {unit:4} {:?}/{mode} a={} b={} w={} e={}",
            ins.op,
            ins.a,
            ins.b,
            ins.w,
            ins.target.map_or(ins.e, |it| labels[it.0 as usize])
        );
    }
    #[cfg(feature = "count-sequences")]
    crate::execute::census::assembled(placed.iter().map(|it| (it.unit, it.ins.op, it.mode)).collect());

    let entries = arena.keep_each(listing.entries.len(), |index| {
        let (label, site) = listing.entries[index];
        Site { unit: labels[label.0 as usize], ..listing.sites[site as usize] }
    });
    entries.sort_unstable_by_key(|entry| entry.position);
    let tables = CodeTables {
        method,
        sites: arena.keep_slice(&sites),
        wide_maps: arena.keep_slice(&listing.wide_maps),
        inlined_calls: arena.keep_slice(&listing.inlined_calls),
        handlers: arena.keep_each(listing.handlers.len(), |index| {
            let super::list::HandlerInfo { start, end, label, catch_type, slot } = listing.handlers[index];
            Handler { start, end, unit: labels[label.0 as usize], catch_type, slot }
        }),
        entries,
        template: &[],
        frame_slots: listing.frame_slots as u16,
        lock_depth_slot: listing.lock_depth_slot,
    };
    (tables, units)
}
