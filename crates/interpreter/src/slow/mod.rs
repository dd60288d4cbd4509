//! The slow paths of instructions: whatever may collect, block, throw or call Java code.

pub mod calls;
pub mod faults;
pub mod link;
pub mod objects;
pub mod tiers;
pub mod unwind;
