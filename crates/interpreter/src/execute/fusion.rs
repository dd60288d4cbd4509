//! Fused sequences: one handler that runs several instructions in a row, with no dispatch between them.
//!
//! The instructions keep their units, operands and sites. Only the first one's handler changes, so a branch may still
//! land on any of the others, and a fault is reported at the instruction that caused it.

use super::instructions::{Op, Step, types};
use super::machine::{self, Dispatch, Handler};

/// An instruction and its mode.
pub type Part = (Op, u8);
const LONGEST: usize = 5;

macro_rules! chain {
    () => { Dispatch };
    ($op:ident $mode:literal $($rest:tt)*) => { Step<types::$op, $mode, chain!($($rest)*)> };
}

macro_rules! sequences {
    ($([$($op:ident $mode:literal)+])*) => {
        /// Code and not a table, which would have to be relocated at every start.
        fn fused(parts: &[Part]) -> Option<Handler> {
            match parts {
                $([$((Op::$op, $mode)),+] => Some(machine::handler::<chain!($($op $mode)+)>),)*
                _ => None,
            }
        }
    };
}

include!("sequences.in");

/// A handler for each of the instructions, chosen so that running on from any of them takes the fewest dispatches.
pub fn handlers(parts: &[Part]) -> Vec<u32> {
    let mut handlers: Vec<u32> = parts.iter().map(|&(op, mode)| op.handler(mode.into())).collect();
    if cfg!(feature = "count-sequences") {
        return handlers;
    }
    let mut dispatches = vec![0; parts.len() + 1];
    for start in (0..parts.len()).rev() {
        dispatches[start] = 1 + dispatches[start + 1];
        for end in start + 2..=parts.len().min(start + LONGEST) {
            if dispatches[end] < dispatches[start]
                && let Some(handler) = fused(&parts[start..end])
            {
                (handlers[start], dispatches[start]) = (machine::offset_of(handler as *const ()), 1 + dispatches[end]);
            }
        }
    }
    handlers
}
