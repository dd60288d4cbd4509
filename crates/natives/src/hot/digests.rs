//! The block functions of the SHA digests, and checksums.

use rjvm_heap::{Array, Primitive};
use rjvm_runtime::{KnownField, Obj, Reference, Thread};

use super::part;
use crate::table::intrinsics;

static SHA1_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA", "state");
static SHA256_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA2", "state");
static SHA512_STATE: KnownField<Reference> = KnownField::new("sun/security/provider/SHA5", "state");

intrinsics! {
    "java/util/zip/CRC32" {
        "update" => |_: &Thread, crc: i32, byte: i32| crc32(crc, &[byte as u8]),
        "updateBytes0" => |_: &Thread, crc: i32, bytes: Array<u8>, start: i32, count: i32| Some(crc32(crc, part(bytes, start, count)?)),
    }
    "java/util/zip/CRC32C" {
        // The library keeps the register itself, which is the checksum's complement.
        "updateBytes" => |_: &Thread, crc: i32, bytes: Array<u8>, start: i32, end: i32| {
            Some(!crc32c::crc32c_append(!crc as u32, part(bytes, start, end.checked_sub(start)?)?) as i32)
        },
    }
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

fn crc32(crc: i32, bytes: &[u8]) -> i32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(crc as u32);
    hasher.update(bytes);
    hasher.finalize() as i32
}
