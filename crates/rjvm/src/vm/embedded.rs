//! The classes of the built-in runtime, which `build.rs` compiles from `rt-stubs/`.

use std::ops::Range;

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.bin"));
/// Where each name and class file lies, sorted by name. Offsets, unlike pointers, need no relocation at start-up.
static INDEX: &[(Range<usize>, Range<usize>)] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

pub fn find(name: &[u8]) -> Option<&'static [u8]> {
    let place = INDEX.binary_search_by_key(&name, |(name, _)| &PACKED[name.clone()]).ok()?;
    Some(&PACKED[INDEX[place].1.clone()])
}
