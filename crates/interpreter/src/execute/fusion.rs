//! Fused sequences: one handler that runs several instructions in a row, with no dispatch between them.
//!
//! The instructions keep their units, operands and sites. Only the first one's handler changes, so a branch may still
//! land on any of the others, and a fault is reported at the instruction that caused it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::instructions::{Instruction, Op, Step, types};
use super::machine::{self, Dispatch, Handler};

/// An instruction and its mode.
pub type Part = (Op, u8);
const LONGEST: usize = 6;

macro_rules! chain {
    () => { Dispatch };
    ($op:ident $mode:literal $($rest:tt)*) => { Step<types::$op, $mode, chain!($($rest)*)> };
}

macro_rules! sequences {
    ($([$($op:ident $mode:literal)+])*) => {
        &[$((key(&[$((types::$op::OP, $mode)),+]), machine::handler::<chain!($($op $mode)+)>)),*]
    };
}

const fn key(parts: &[Part]) -> u128 {
    match parts {
        [] => 1,
        [rest @ .., (op, mode)] => key(rest) << 11 | (*op as u128) << 3 | *mode as u128,
    }
}

static SEQUENCES: &[(u128, Handler)] = include!("sequences.in");

static BY_KEY: LazyLock<FxHashMap<u128, i32>> =
    LazyLock::new(|| SEQUENCES.iter().map(|&(key, handler)| (key, machine::offset_of(handler as *const ()))).collect());

/// A handler for each of the instructions, chosen so that running on from any of them takes the fewest dispatches.
pub fn handlers(parts: &[Part]) -> Vec<i32> {
    let mut handlers: Vec<i32> = parts.iter().map(|&(op, mode)| op.handler(mode.into())).collect();
    if cfg!(feature = "count-sequences") {
        return handlers;
    }
    let mut dispatches = vec![0; parts.len() + 1];
    for start in (0..parts.len()).rev() {
        dispatches[start] = 1 + dispatches[start + 1];
        for end in start + 2..=parts.len().min(start + LONGEST) {
            if dispatches[end] < dispatches[start]
                && let Some(&handler) = BY_KEY.get(&key(&parts[start..end]))
            {
                (handlers[start], dispatches[start]) = (handler, 1 + dispatches[end]);
            }
        }
    }
    handlers
}
