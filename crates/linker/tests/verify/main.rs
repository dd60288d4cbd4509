//! The verifier, run with no VM.

mod assembler;
mod image;
mod large;
mod mutation;
mod rules;
mod world;
