//! Modified UTF-8 (JVMS 4.4.7): UTF-16 units coded one by one, with a two-byte zero. Lone surrogates are legal.

use std::borrow::Cow;

/// The UTF-16 units of `bytes`. A damaged sequence gives U+FFFD.
pub fn units(mut bytes: &[u8]) -> impl Iterator<Item = u16> + Clone {
    std::iter::from_fn(move || {
        let (unit, length) = first_unit(bytes).or_else(|| bytes.first().map(|_| (0xfffd, 1)))?;
        bytes = &bytes[length..];
        Some(unit)
    })
}

#[inline]
fn first_unit(bytes: &[u8]) -> Option<(u16, usize)> {
    let low = |byte: u8| u16::from(byte & 0x3f);
    match *bytes {
        [a @ 0..=0x7f, ..] => Some((a.into(), 1)),
        [a @ 0xc0..=0xdf, b @ 0x80..=0xbf, ..] => Some((low(a) << 6 | low(b), 2)),
        [a @ 0xe0..=0xef, b @ 0x80..=0xbf, c @ 0x80..=0xbf, ..] => Some((u16::from(a) << 12 | low(b) << 6 | low(c), 3)),
        _ => None,
    }
}

fn encoded_length(unit: u16) -> usize {
    match unit {
        1..=0x7f => 1,
        0 | 0x80..=0x7ff => 2,
        _ => 3,
    }
}

/// Whether every byte is a character by itself. It has no early exit, so that it compiles to vector code.
#[inline]
fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |plain, &byte| plain & (byte.cast_signed() > 0))
}

/// Whether `bytes` is well formed. Class files up to version 47 may spell a unit with more bytes than it needs.
pub fn is_valid(mut bytes: &[u8], allow_overlong: bool) -> bool {
    if is_plain_ascii(bytes) {
        return true;
    }
    while let Some((unit, length)) = first_unit(bytes) {
        if bytes[0] == 0 || (length != encoded_length(unit) && !allow_overlong) {
            return false;
        }
        bytes = &bytes[length..];
    }
    bytes.is_empty()
}

pub fn to_utf16(bytes: &[u8]) -> Vec<u16> {
    let mut text = Vec::with_capacity(bytes.len());
    text.extend(units(bytes));
    text
}

pub fn from_utf16(units: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let units = units.into_iter();
    let mut bytes = Vec::with_capacity(units.size_hint().0);
    let tail = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    for unit in units {
        match encoded_length(unit) {
            1 => bytes.push(unit as u8),
            2 => bytes.extend([0xc0 | (unit >> 6) as u8, tail(unit)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, tail(unit >> 6), tail(unit)]),
        }
    }
    bytes
}

pub fn from_str(text: &str) -> Cow<'_, [u8]> {
    if is_plain_ascii(text.as_bytes()) { text.as_bytes().into() } else { from_utf16(text.encode_utf16()).into() }
}

/// The text, with U+FFFD for each lone surrogate.
pub fn to_string_lossy(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => String::from_utf16_lossy(&to_utf16(bytes)),
    }
}
