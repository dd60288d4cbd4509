//! Bytecode verification (JVMS 4.9, 4.10). It needs no VM, and asks about other classes through [`Hierarchy`].
//!
//! `constraints` checks each instruction by itself. `transfer` and `objects` say what an instruction does to the types
//! in a frame. Two drivers apply that: `checking` follows the `StackMapTable`, and `inference` finds a fixed point.
//!
//! As JVMS 4.10.1.2 has it, any object passes for any interface. So whoever runs verified code must still check the
//! receiver of `invokeinterface`, and of `invokespecial` within an interface.
#![forbid(unsafe_code)]

mod checking;
mod constraints;
mod error;
mod frame;
mod handlers;
mod hierarchy;
mod inference;
mod lattice;
mod locals;
mod method;
mod objects;
mod stack_map;
mod subject;
mod subroutines;
mod transfer;
mod types;

pub use error::{Failure, Place, Problem, VerifyError};
pub use hierarchy::Hierarchy;
use rjvm_classfile::{ClassFile, ConstantPool};

use method::{MethodVerifier, Strategy};
use subject::Subject;

/// Verifies every method of the class that owns `pool`, which [`ClassFile::parse`] has accepted.
pub fn verify<H: Hierarchy>(pool: ConstantPool<'_>, hierarchy: &mut H) -> Result<(), Failure<H::Error>> {
    let class = ClassFile::reopen(pool).map_err(|error| VerifyError::of_class(Problem::Format(error)))?;
    let mut verifier = MethodVerifier::new(Subject::new(&class, hierarchy));
    let mut run = |strategy| class.methods.iter().try_for_each(|method| verifier.verify(method, strategy));
    // JVMS 4.10: version 50 came with stack maps, and may still do without.
    match class.version.major {
        ..50 => run(Strategy::Inference),
        50 => match run(Strategy::Checking) {
            Err(Failure::Rejected(_)) => run(Strategy::Inference),
            outcome => outcome,
        },
        _ => run(Strategy::Checking),
    }
}
