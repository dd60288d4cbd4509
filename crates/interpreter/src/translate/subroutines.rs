//! Removes `jsr` and `ret` by giving each call of a subroutine its own copy, so that a slot has one type at each point.

use std::collections::BTreeMap;

use rjvm_classfile::{Bytecode, ExceptionHandler, Local};
use rustc_hash::FxHashMap;

use super::TooLarge;
use super::body::{BCI_MASK, Body};

const MAX_STEPS: usize = 1 << 20;

/// One call of a subroutine. Copy 1 is the method's own code, and has no caller.
#[derive(Clone, Copy)]
struct Copy {
    start: u32,
    /// The position after the `jsr`.
    resume: u32,
    /// Where the subroutine keeps its return address.
    address: Option<Local>,
}

/// A copy, and the copies that called it, with their numbers.
fn chain(copies: &[Copy], number: u32) -> impl Iterator<Item = (u32, Copy)> {
    let numbers = std::iter::successors(Some(number), |&number| Some(copies.get(number as usize)?.resume >> 16));
    numbers.take_while(|&number| number > 1).map(|number| (number, copies[number as usize]))
}

/// Afterwards a `Jsr` names its own copy of the subroutine, and each `Ret` is a `Goto`.
pub fn expand(body: &mut Body) -> Result<(), TooLarge> {
    let mut copies = vec![Copy { start: 0, resume: 0, address: None }; 2];
    let mut numbers = FxHashMap::default();
    let mut reached = BTreeMap::new();
    let mut pending = vec![1 << 16];
    while let Some(position) = pending.pop() {
        let (number, index) = (position >> 16, body.index_of(position & BCI_MASK));
        let Some(&(bci, mut bytecode)) = body.instructions.get(index).filter(|_| !reached.contains_key(&position))
        else {
            continue;
        };
        let next = body.instructions.get(index + 1).map_or(BCI_MASK, |next| next.0);
        match bytecode {
            Bytecode::Jsr(start) => {
                // Subroutines do not recurse, so one that is still in the chain was left by a jump or an exception.
                let left = chain(&copies, number).find(|(_, copy)| copy.start == start);
                let resume = left.map_or(number, |(_, copy)| copy.resume >> 16) << 16 | next;
                let callee = *numbers.entry((start, resume)).or_insert_with(|| {
                    let first = body.instructions[body.index_of(start)].1;
                    let address = if let Bytecode::Store(_, local) = first { Some(local) } else { None };
                    copies.push(Copy { start, resume, address });
                    copies.len() as u32 - 1
                });
                bytecode = Bytecode::Jsr(callee << 16 | start);
            }
            Bytecode::Ret(local) => {
                // An address that was not stored at once may be in any local, so it can be told only if it is alone.
                let is_alone = chain(&copies, number).count() == 1;
                let mut known = chain(&copies, number).take_while(|(_, copy)| is_alone || copy.address.is_some());
                let (_, copy) = known.find(|(_, copy)| is_alone || copy.address == Some(local)).ok_or(TooLarge)?;
                bytecode = Bytecode::Goto(copy.resume);
            }
            _ => (),
        }
        reached.insert(position, bytecode);
        if reached.len() + copies.len() * body.handlers.len() > MAX_STEPS || copies.len() > BCI_MASK as usize {
            return Err(TooLarge);
        }
        let catchers = body.handlers.iter().filter(|it| (it.start..it.end).contains(&bci)).map(|it| it.handler);
        let successors =
            bytecode.targets(body.bytecode).chain(bytecode.falls_through().then_some(next)).chain(catchers);
        pending.extend(successors.map(|target| super::body::branch_position(position, target)));
    }
    let in_copy = |base: u32, it: &ExceptionHandler| ExceptionHandler {
        start: base + it.start,
        end: base + it.end,
        handler: base + it.handler,
        ..*it
    };
    let all = (1..copies.len() as u32).flat_map(|number| body.handlers.iter().map(move |it| in_copy(number << 16, it)));
    body.handlers = all.filter(|it| reached.contains_key(&it.handler)).collect();
    body.instructions = reached.into_iter().collect();
    Ok(())
}
