//! Improvements to the list of an optimizing translation, mostly to what inlining leaves of branches.
//!
//! `Jump` polls when it goes backward, and so has a site. `Rejoin` does neither: it only ever ends an inlined call.

use smallvec::SmallVec;

use super::branches::{is_taken, opposite};
use super::list::{Ins, Label, Listing};
use crate::execute::instructions::Op;
use crate::execute::operands::Accumulator;
use crate::execute::outcomes::Flow;

/// How many jumps are followed in a row; the code may be an endless loop of them.
const MAX_HOPS: usize = 8;
/// The most instructions that are copied from a loop's top to its bottom, and from a test further on.
const MAX_LOOP_TEST: usize = 6;
const MAX_FORWARD_TEST: usize = 2;

pub fn improve(listing: &mut Listing) {
    coalesce_moves(listing);
    listing.instructions.sort_by_key(|ins| ins.is_cold);
    thread_jumps(listing);
    tidy(listing);
    copy_tests(listing);
    tidy(listing);
    merge_null_checks(&mut listing.instructions);
}

fn is_jump(ins: &Ins) -> bool {
    matches!(ins.op, Op::Jump | Op::Rejoin)
}

fn is_return(ins: &Ins) -> bool {
    matches!(ins.op, Op::Return | Op::ReturnValue | Op::ReturnBoolean | Op::ReturnK)
}

/// Each label's index in the list.
fn label_places(listing: &Listing) -> Vec<usize> {
    let mut places = vec![usize::MAX; listing.label_count as usize];
    for (index, ins) in listing.instructions.iter().enumerate() {
        ins.label().inspect(|label| places[label.0 as usize] = index);
    }
    places
}

/// The first real instruction from `index` on.
fn skip_labels(list: &[Ins], index: usize) -> usize {
    (index..list.len()).find(|&index| list[index].op != Op::Nop).unwrap_or(list.len())
}

/// The first instruction from `index` on that does anything but jump.
fn follow(list: &[Ins], places: &[usize], mut index: usize) -> usize {
    for _ in 0..MAX_HOPS {
        index = skip_labels(list, index);
        match list.get(index).filter(|ins| is_jump(ins)).and_then(|jump| jump.target) {
            Some(label) => index = places[label.0 as usize],
            None => break,
        }
    }
    skip_labels(list, index)
}

/// Where every way into a move has just written the move's source, which then dies, they write its target instead.
fn coalesce_moves(listing: &mut Listing) {
    let mut ways_in = vec![SmallVec::<[usize; 2]>::new(); listing.label_count as usize];
    for (index, ins) in listing.instructions.iter().enumerate() {
        listing.targets_of(ins).for_each(|label| ways_in[label.0 as usize].push(index));
    }
    listing.pinned_labels().for_each(|label| ways_in[label.0 as usize].push(usize::MAX));
    let list = &mut listing.instructions;
    for index in 0..list.len() {
        let ins = list[index];
        if let Some(writers) =
            (ins.op == Op::Move && ins.consumes_b).then(|| writers(list, &ways_in, index, ins.b)).flatten()
        {
            writers.into_iter().for_each(|writer| list[writer].a = ins.a);
            list[index] = Ins { is_cold: ins.is_cold, ..Ins::new(Op::Nop) };
        }
    }
}

/// The instructions that run last before `index`, forward jumps aside, if all of them write `slot`.
fn writers(list: &[Ins], ways_in: &[SmallVec<[usize; 2]>], index: usize, slot: u16) -> Option<SmallVec<[usize; 4]>> {
    let (mut found, mut pending) = (SmallVec::new(), SmallVec::<[usize; 4]>::from_elem(index, 1));
    while let Some(after) = pending.pop() {
        let (at, ins) = (after.checked_sub(1)?, &list[after - 1]);
        let form = ins.op.form();
        if ins.op == Op::Nop {
            for &way in ins.label().map_or(&[][..], |label| &ways_in[label.0 as usize]) {
                pending.push(Some(way).filter(|&way| way < at && is_jump(&list[way]))?);
            }
            pending.push(at);
        } else if form.flow != Flow::Away {
            found.push(Some(at).filter(|_| form.writes != Accumulator::None && ins.a == slot)?);
        }
    }
    Some(found)
}

fn thread_jumps(listing: &mut Listing) {
    let places = label_places(listing);
    let list = &mut listing.instructions;
    for index in (0..list.len()).rev() {
        let ins = list[index];
        if matches!(ins.op, Op::Constant | Op::Move) || is_jump(&ins) {
            let at = follow(list, &places, if is_jump(&ins) { index } else { index + 1 });
            let Some(&next) = list.get(at) else { continue };
            list[index] = match ins.op {
                _ if is_jump(&ins) && is_return(&next) => next,
                Op::Move if ins.a == ins.b => Ins::new(Op::Nop),
                _ if is_jump(&ins) || next.b != ins.a => continue,
                Op::Move if matches!(next.op, Op::ReturnValue | Op::ReturnBoolean) => next.b(ins.b),
                Op::Constant if next.op == Op::ReturnValue => Ins { op: Op::ReturnK, ..ins },
                Op::Constant if next.consumes_b => {
                    let target = is_taken(&next, ins.w as i32)
                        .and_then(|taken| if taken { next.target } else { list[at + 1].label() });
                    let Some(target) = target else { continue };
                    Ins { site: next.site, ..Ins::new(Op::Jump).to(target) }
                }
                _ => continue,
            };
        }
    }
    // Gives the last of the jumps that `label` leads through.
    let last_jump = |list: &[Ins], label: Label| {
        let jump_at = |label: Label| {
            list.get(skip_labels(list, places[label.0 as usize])).filter(|it| it.op == Op::Jump).copied()
        };
        std::iter::successors(jump_at(label), |jump| jump_at(jump.target?)).take(MAX_HOPS).last()
    };
    for index in 0..list.len() {
        let ins = list[index];
        if let Some(last) = ins.target.filter(|_| ins.op != Op::Nop).and_then(|label| last_jump(list, label)) {
            // A jump may have lost a move after it, so it takes the later site. A branch's own map covers that one.
            match is_jump(&ins) {
                true => list[index] = Ins { is_cold: ins.is_cold, ..last },
                false if ins.site.is_some() => list[index].target = last.target,
                false => (),
            }
        }
    }
    for label in listing.switches.iter_mut().flat_map(|switch| &mut switch.targets) {
        *label = last_jump(list, *label).and_then(|jump| jump.target).unwrap_or(*label);
    }
}

/// Drops what cannot be reached, labels that nothing goes to, and jumps that falling through can replace.
fn tidy(listing: &mut Listing) {
    let places = label_places(listing);
    let mut is_used = vec![false; places.len()];
    let mut is_reached = vec![false; listing.instructions.len()];
    listing.pinned_labels().for_each(|label| is_used[label.0 as usize] = true);
    let mut pending: Vec<usize> = listing.pinned_labels().map(|label| places[label.0 as usize]).chain([0]).collect();
    while let Some(start) = pending.pop() {
        for (index, ins) in listing.instructions.iter().enumerate().skip(start) {
            if std::mem::replace(&mut is_reached[index], true) {
                break;
            }
            for label in listing.targets_of(ins) {
                is_used[label.0 as usize] = true;
                pending.push(places[label.0 as usize]);
            }
            if ins.op.form().flow == Flow::Away {
                break;
            }
        }
    }
    let mut reached = is_reached.into_iter();
    let list = &mut listing.instructions;
    list.retain(|ins| {
        reached.next() == Some(true) && (ins.op != Op::Nop || ins.label().is_some_and(|it| is_used[it.0 as usize]))
    });

    let comes_next = |list: &[Ins], index: usize, label: Option<Label>| {
        list[index..].iter().take_while(|ins| ins.op == Op::Nop).any(|ins| ins.label() == label)
    };
    for index in (0..list.len()).rev() {
        let ins = list[index];
        if is_jump(&ins) && comes_next(list, index + 1, ins.target) {
            list[index] = Ins::new(Op::Nop);
        } else if let Some(&jump) = list.get(index + 1).filter(|next| is_jump(next) && next.site.is_some())
            && comes_next(list, index + 2, ins.target)
            && let Some(opposite) = opposite(ins)
        {
            list[index] = Ins { target: jump.target, ..opposite };
            list[index + 1] = Ins::new(Op::Nop);
        }
    }
}

/// Replaces a jump to a test by a copy of the test. Above all, a loop's turn then takes one branch and not two.
fn copy_tests(listing: &mut Listing) {
    let places = label_places(listing);
    let list = std::mem::take(&mut listing.instructions);
    let mut tests = Vec::new();
    let mut label_after = vec![None; list.len()];
    for (index, jump) in list.iter().enumerate().filter(|(_, ins)| ins.op == Op::Jump && !ins.is_cold) {
        let top = jump.target.map_or(index, |label| places[label.0 as usize]);
        let limit = if top < index { MAX_LOOP_TEST } else { MAX_FORWARD_TEST };
        let mut head = (top..list.len()).filter(|&at| list[at].op != Op::Nop).take(limit);
        let end = head.find(|&at| list[at].op.form().flow == Flow::Away || opposite(list[at]).is_some());
        if let Some(end) = end.filter(|&end| opposite(list[end]).is_some()) {
            tests.push((index, top..end, *label_after[end].get_or_insert_with(|| listing.new_label())));
        }
    }
    let mut tests = tests.into_iter().peekable();
    for (index, &ins) in list.iter().enumerate() {
        match tests.next_if(|test| test.0 == index) {
            Some((_, test, body)) => {
                listing.instructions.extend(list[test.clone()].iter().filter(|ins| ins.op != Op::Nop));
                listing.instructions.extend(opposite(list[test.end]).map(|branch| branch.to(body)));
                listing.instructions.push(Ins { op: Op::Jump, ..list[test.end] });
            }
            None => listing.instructions.push(ins),
        }
        listing.instructions.extend(label_after[index].map(|label| Ins::new(Op::Nop).to(label)));
    }
}

/// An inlined method often starts with an access to its receiver that can fail in no other way than the check before.
fn merge_null_checks(list: &mut [Ins]) {
    use Op::*;
    for index in 0..list.len() {
        let check = list[index];
        let next = (index + 1..list.len()).find(|&at| list[at].op != Nop || list[at].label().is_some());
        if let Some(access) = next.filter(|_| check.op == NullCheck).map(|next| &mut list[next])
            && access.b == check.b
            && (matches!(
                access.op,
                GetFieldByte | GetFieldChar | GetFieldShort | GetField32 | GetField64 | GetFieldDouble
            ) || matches!(
                access.op,
                PutFieldBoolean | PutField8 | PutField16 | PutField32 | PutField64 | PutFieldDouble | PutFieldReference
            ))
        {
            access.site = check.site;
            list[index] = Ins::new(Nop);
        }
    }
}
