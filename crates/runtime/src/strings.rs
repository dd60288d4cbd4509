//! `java.lang.String` objects, and the table of interned ones.

use std::sync::OnceLock;

use hashbrown::HashTable;
use parking_lot::Mutex;
use rjvm_classfile::mutf8;
use rjvm_heap::Obj;

use crate::frozen_table::FrozenTable;
use crate::global::{Global, Strength};
use crate::jdk::{self, string};
use crate::{Handle, JResult, Thread};

/// A string's characters as it stores them: Latin-1 whenever they all fit, else little-endian UTF-16.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chars<'a> {
    pub bytes: &'a [u8],
    pub is_utf16: bool,
}

impl<'a> Chars<'a> {
    #[inline]
    pub fn of(string: Obj<'a>) -> Self {
        let bytes = string::VALUE.get(string).and_then(Obj::as_array).map_or(&[][..], |value| value.as_slice());
        Self { bytes, is_utf16: string::CODER.get(string) != 0 }
    }

    pub fn len(self) -> usize {
        self.bytes.len() >> usize::from(self.is_utf16)
    }

    pub fn is_empty(self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub fn at(self, index: usize) -> u16 {
        match self.is_utf16 {
            true => u16::from_le_bytes([self.bytes[2 * index], self.bytes[2 * index + 1]]),
            false => u16::from(self.bytes[index]),
        }
    }

    pub fn units(self) -> impl ExactSizeIterator<Item = u16> + Clone {
        (0..self.len()).map(move |index| self.at(index))
    }

    pub fn table_hash(self) -> u64 {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, self)
    }
}

fn with_units<R>(units: impl Iterator<Item = u16> + Clone, work: impl FnOnce(Chars) -> R) -> R {
    let is_utf16 = units.clone().any(|unit| unit > 0xff);
    let bytes: Vec<u8> =
        if is_utf16 { units.flat_map(u16::to_le_bytes).collect() } else { units.map(|unit| unit as u8).collect() };
    work(Chars { bytes: &bytes, is_utf16 })
}

/// Shows `work` the text as a string would store it.
pub fn with_modified_utf8<R>(bytes: &[u8], work: impl FnOnce(Chars) -> R) -> R {
    if bytes.is_ascii() { work(Chars { bytes, is_utf16: false }) } else { with_units(mutf8::units(bytes), work) }
}

pub fn from_chars(thread: &mut Thread, chars: Chars) -> JResult<Handle> {
    let string = thread.new_instance(jdk::STRING.core())?;
    let value = thread.new_primitive_array(chars.bytes)?;
    string::VALUE.set_handle(thread, string, value);
    string::CODER.set(string.get(thread), chars.is_utf16.into());
    thread.release(value);
    Ok(string)
}

pub fn new(thread: &mut Thread, text: &str) -> JResult<Handle> {
    from_mutf8(thread, &mutf8::from_str(text))
}

pub fn from_utf16(thread: &mut Thread, units: &[u16]) -> JResult<Handle> {
    with_units(units.iter().copied(), |chars| from_chars(thread, chars))
}

pub fn from_mutf8(thread: &mut Thread, bytes: &[u8]) -> JResult<Handle> {
    with_modified_utf8(bytes, |chars| from_chars(thread, chars))
}

/// Lone surrogates become U+FFFD.
pub fn to_string(string: Obj) -> String {
    char::decode_utf16(Chars::of(string).units()).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub fn to_mutf8(string: Obj) -> Vec<u8> {
    let chars = Chars::of(string);
    let is_plain = !chars.is_utf16 && chars.bytes.is_ascii() && !chars.bytes.contains(&0);
    if is_plain { chars.bytes.to_vec() } else { mutf8::from_utf16(chars.units()) }
}

/// Holds its strings weakly, each with its hash.
static INTERNED: Mutex<HashTable<(u64, Global)>> = Mutex::new(HashTable::new());

fn holds(thread: &Thread, entry: &(u64, Global), hash: u64, chars: Chars) -> bool {
    entry.0 == hash && entry.1.get(thread).is_some_and(|string| Chars::of(string) == chars)
}

/// The strings that the heap archive brought, which count as interned: an array that holds them, and its index.
static ARCHIVED: OnceLock<(Global, FrozenTable)> = OnceLock::new();

/// Comes before any string is interned. `index` gives places in `array` by [`Chars::table_hash`].
pub fn adopt_archived(array: Obj, index: FrozenTable) {
    ARCHIVED.get_or_init(|| (Global::new(array, Strength::Strong), index));
}

fn find_archived<'t>(thread: &'t Thread, hash: u64, chars: Chars) -> Option<Obj<'t>> {
    let (array, index) = ARCHIVED.get()?;
    let mut candidates =
        index.candidates(hash).filter_map(|place| array.get(thread)?.as_reference_array()?.at(place as usize));
    candidates.find(|&string| Chars::of(string) == chars)
}

/// `String.intern`.
pub fn intern<'t>(thread: &'t Thread, string: Obj<'t>) -> Obj<'t> {
    let chars = Chars::of(string);
    let hash = chars.table_hash();
    if let Some(archived) = find_archived(thread, hash, chars) {
        return archived;
    }
    let mut table = INTERNED.lock();
    let entry = table.entry(hash, |entry| holds(thread, entry, hash, chars), |entry| entry.0);
    entry.or_insert_with(|| (hash, Global::new(string, Strength::Weak))).get().1.get(thread).unwrap_or(string)
}

/// The interned string with these characters, if there is one.
pub fn find_interned<'t>(thread: &'t Thread, chars: Chars) -> Option<Obj<'t>> {
    let hash = chars.table_hash();
    find_archived(thread, hash, chars)
        .or_else(|| INTERNED.lock().find(hash, |entry| holds(thread, entry, hash, chars))?.1.get(thread))
}

/// The interned string for a literal or a name.
pub fn intern_mutf8(thread: &mut Thread, bytes: &[u8]) -> JResult<Handle> {
    with_modified_utf8(bytes, |chars| match find_interned(thread, chars) {
        Some(string) => Ok(thread.handle(string)),
        None => from_chars(thread, chars).map(|fresh| thread.handle(intern(thread, fresh.get(thread)))),
    })
}

pub(crate) fn forget_dead() {
    INTERNED.lock().retain(|entry| !entry.1.is_cleared());
}
