//! The block functions of the SHA digests.

use rjvm_heap::{Array, Primitive};
use rjvm_runtime::{KnownField, Obj, Reference, Thread};

use super::part;
use crate::table::intrinsics;

static SHA1_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA", "state");
static SHA256_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA2", "state");
static SHA512_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA5", "state");

intrinsics! {
    "sun/security/provider/SHA" {
        "implCompress0" => |_: &Thread, this: Obj, bytes: Array<u8>, at: i32| {
            compress(SHA1_STATE.get(this)?, bytes, at, |state, block: [u8; 64]| sha1::compress(state, &[block.into()]))
        },
    }
    "sun/security/provider/SHA2" {
        "implCompress0" => |_: &Thread, this: Obj, bytes: Array<u8>, at: i32| {
            compress(SHA256_STATE.get(this)?, bytes, at, |state, block: [u8; 64]| sha2::compress256(state, &[block.into()]))
        },
    }
    "sun/security/provider/SHA5" {
        "implCompress0" => |_: &Thread, this: Obj, bytes: Array<u8>, at: i32| {
            compress(SHA512_STATE.get(this)?, bytes, at, |state, block: [u8; 128]| sha2::compress512(state, &[block.into()]))
        },
    }
}

fn compress<T: Primitive, const WORDS: usize, const BLOCK: usize>(
    state: Obj,
    bytes: Array<u8>,
    at: i32,
    step: impl FnOnce(&mut [T; WORDS], [u8; BLOCK]),
) -> Option<()> {
    let state = state.as_array::<T>()?;
    let mut words = *state.as_slice().first_chunk()?;
    step(&mut words, *part(bytes, at, BLOCK as i32)?.first_chunk()?);
    state.write(0, &words);
    Some(())
}
