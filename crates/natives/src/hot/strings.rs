//! `String` and the classes that work on its bytes.

use rjvm_classfile::BasicType;
use rjvm_heap::Array;
use rjvm_runtime::jdk::string;
use rjvm_runtime::strings::Chars;
use rjvm_runtime::{Class, Obj, Thread, jdk, settings};

use super::{common_prefix, part, polynomial_hash, span, utf16_part};
use crate::table::intrinsics;
use crate::table::leaf::Ref;

type Bytes<'t> = Array<'t, u8>;

intrinsics! {
    "java/lang/String" {
        "equals" => |_: &Thread, this: Obj, other: Option<Obj>| {
            other.is_some_and(|other| other == this || Class::of(other) == Class::of(this) && Chars::of(this) == Chars::of(other))
        },
        "compareTo(Ljava/lang/String;)I" => |_: &Thread, this: Obj, other: Obj| compare(Chars::of(this), Chars::of(other)),
        "startsWith" => |_: &Thread, this: Obj, prefix: Obj, at: i32| has_at(Chars::of(this), Chars::of(prefix), at),
        "substring" => substring,
    }
    "java/lang/StringLatin1" {
        "hashCode" => |_: &Thread, bytes: Bytes| polynomial_hash(0, bytes.as_slice(), i32::from),
        "indexOfChar" => index_of_byte,
        "lastIndexOf" => |_: &Thread, bytes: Bytes, wanted: i32, from: i32| {
            let before = &bytes.as_slice()[..bytes.len().min(usize::try_from(from).ok()? + 1)];
            Some(position(memchr::memrchr(u8::try_from(wanted).ok()?, before), 0))
        },
        "indexOf" => |_: &Thread, text: Bytes, wanted: Bytes| find(text.as_slice(), wanted.as_slice(), 0),
        "indexOf" => |_: &Thread, text: Bytes, length: i32, wanted: Bytes, count: i32, from: i32| {
            find(part(text, 0, length)?, part(wanted, 0, count)?, usize::try_from(from).ok()?)
        },
        "inflate([BI[CII)V" => |_: &Thread, from: Bytes, start: i32, to: Array<u16>, at: i32, count: i32| {
            copy_converted(part(from, start, count)?.iter().map(|&byte| u16::from(byte)), to, at)
        },
        "inflate([BI[BII)V" => |_: &Thread, from: Bytes, start: i32, to: Bytes, at: i32, count: i32| {
            put_utf16(part(from, start, count)?.iter().map(|&byte| u16::from(byte)), to, at)
        },
    }
    "java/lang/StringUTF16" {
        "hashCode" => |_: &Thread, bytes: Bytes| hash_utf16(0, bytes.as_slice()),
        "getChar" => |_: &Thread, bytes: Bytes, index: i32| utf16_part(bytes, index, 1)?.next(),
        "putChar" => |_: &Thread, bytes: Bytes, index: i32, unit: i32| put_utf16([unit as u16].into_iter(), bytes, index),
        "getChars([BII[CI)V" => |_: &Thread, from: Bytes, start: i32, end: i32, to: Array<u16>, at: i32| {
            copy_converted(utf16_part(from, start, end.checked_sub(start)?)?, to, at)
        },
        "compress([CI[BII)I" => |_: &Thread, from: Array<u16>, start: i32, to: Bytes, at: i32, count: i32| {
            compress(part(from, start, count)?.iter().copied(), to, at)
        },
        "compress([BI[BII)I" => |_: &Thread, from: Bytes, start: i32, to: Bytes, at: i32, count: i32| {
            compress(utf16_part(from, start, count)?, to, at)
        },
        "indexOfChar" => |_: &Thread, bytes: Bytes, wanted: i32, from: i32, end: i32| {
            let found = utf16_part(bytes, from, end.checked_sub(from)?)?.position(|unit| i32::from(unit) == wanted);
            Some(position(found, from as usize))
        },
    }
    "java/lang/StringCoding" {
        "hasNegatives" => |_: &Thread, bytes: Bytes, start: i32, count: i32| Some(!part(bytes, start, count)?.is_ascii()),
        "countPositives" => |_: &Thread, bytes: Bytes, start: i32, count: i32| {
            let bytes = part(bytes, start, count)?;
            Some(if bytes.is_ascii() { count } else { bytes.iter().take_while(|byte| byte.is_ascii()).count() as i32 })
        },
        "implEncodeAsciiArray" => |_: &Thread, from: Array<u16>, start: i32, to: Bytes, at: i32, count: i32| {
            narrow_while(part(from, start, count)?.iter().copied(), 0x7f, to, at)
        },
    }
}

fn position(found: Option<usize>, from: usize) -> i32 {
    found.map_or(-1, |index| (from + index) as i32)
}

pub(super) fn hash_utf16(initial: i32, bytes: &[u8]) -> i32 {
    polynomial_hash(initial, bytes.as_chunks().0, |unit| u16::from_le_bytes(unit).into())
}

fn compare(one: Chars, other: Chars) -> i32 {
    let shorter = one.len().min(other.len());
    let same = match one.is_utf16 == other.is_utf16 {
        true => common_prefix(one.bytes, other.bytes) >> usize::from(one.is_utf16),
        false => (0..shorter).take_while(|&index| one.at(index) == other.at(index)).count(),
    };
    if same < shorter {
        i32::from(one.at(same)) - i32::from(other.at(same))
    } else {
        one.len() as i32 - other.len() as i32
    }
}

fn has_at(text: Chars, prefix: Chars, at: i32) -> Option<bool> {
    let rest = text.bytes.get(usize::try_from(at).ok()? << usize::from(text.is_utf16)..)?;
    (text.is_utf16 == prefix.is_utf16).then(|| rest.starts_with(prefix.bytes))
}

fn index_of_byte(_: &Thread, bytes: Bytes, wanted: i32, from: i32, end: i32) -> Option<i32> {
    Some(position(
        memchr::memchr(u8::try_from(wanted).ok()?, part(bytes, from, end.checked_sub(from)?)?),
        from as usize,
    ))
}

fn find(text: &[u8], wanted: &[u8], from: usize) -> Option<i32> {
    Some(position(memchr::memmem::find(text.get(from..).filter(|_| !wanted.is_empty())?, wanted), from))
}

/// A string of these Latin-1 characters, if there is room at hand.
pub(super) fn try_new_latin1<'t>(thread: &'t Thread, characters: &[u8]) -> Option<Obj<'t>> {
    let value = thread.try_new_array(Class::primitive_array(BasicType::Byte), characters.len() as u32)?;
    value.as_array()?.write(0, characters);
    let string = thread.try_new_instance(jdk::STRING.core())?;
    string::VALUE.set(string, Some(value));
    Some(string)
}

fn substring(thread: &Thread, this: Obj, start: i32, end: i32) -> Option<Ref> {
    let chars = Some(Chars::of(this)).filter(|chars| !chars.is_utf16)?;
    let wanted = chars.bytes.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)?;
    // The library gives shared objects for the whole and for nothing.
    (!wanted.is_empty() && wanted.len() < chars.len()).then(|| try_new_latin1(thread, wanted).map(Ref::to))?
}

#[inline(always)]
fn copy_converted<T: rjvm_heap::Primitive>(
    values: impl ExactSizeIterator<Item = T>,
    to: Array<T>,
    at: i32,
) -> Option<()> {
    span(&to, at, values.len() as i32).map(|room| to.write_each(room, values))
}

#[inline(always)]
pub(super) fn put_utf16(units: impl ExactSizeIterator<Item = u16>, to: Bytes, at: i32) -> Option<()> {
    let to = to.reinterpret::<u16>();
    copy_converted(units, to, at)
}

/// Copies the characters up to the first above `limit`, and counts them.
#[inline(always)]
fn narrow_while(units: impl ExactSizeIterator<Item = u16> + Clone, limit: u16, to: Bytes, at: i32) -> Option<i32> {
    span(&to, at, units.len() as i32)?;
    let all_fit = units.clone().fold(0, |bits, unit| bits | unit) <= limit;
    let count = if all_fit { units.len() } else { units.clone().take_while(|&unit| unit <= limit).count() };
    to.write_each(at as usize..at as usize + count, units.map(|unit| unit as u8));
    Some(count as i32)
}

#[inline(always)]
fn compress(units: impl ExactSizeIterator<Item = u16> + Clone, to: Bytes, at: i32) -> Option<i32> {
    let length = units.len() as i32;
    // JDKs, even updates of one, differ in what they give when a character does not fit; 25 gives the count.
    narrow_while(units, 0xff, to, at).filter(|&count| count == length || settings().java_version >= 25)
}
