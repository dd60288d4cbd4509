//! Fetch, decode and execute: the instructions and their fast paths.

pub mod access;
pub mod calls;
#[cfg(feature = "count-sequences")]
pub mod census;
pub mod fusion;
pub mod instructions;
pub mod machine;
pub mod operands;
pub mod outcomes;
pub mod unit;
