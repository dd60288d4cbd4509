//! Appending to a `StringBuilder` or `StringBuffer` that has room.

use rjvm_heap::Array;
use rjvm_runtime::strings::Chars;
use rjvm_runtime::{Obj, Reference, Thread, known_fields};

use super::span;
use super::strings::{put_utf16, try_new_latin1};
use crate::table::intrinsics;
use crate::table::leaf::Ref;

known_fields! { "java/lang/AbstractStringBuilder";
    VALUE: Reference = "value";
    CODER: u8 = "coder";
    COUNT: i32 = "count";
}

intrinsics! {
    "java/lang/AbstractStringBuilder" {
        "append(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;" => |_: &Thread, this: Obj, text: Obj| append(this, Chars::of(text)),
        "append" => |_: &Thread, this: Obj, unit: u16| {
            let bytes = unit.to_le_bytes();
            append(this, Chars { bytes: &bytes[..if unit > 0xff { 2 } else { 1 }], is_utf16: unit > 0xff })
        },
        "append" => |_: &Thread, this: Obj, number: i32| in_decimal(number.into(), |bytes| append(this, Chars { bytes, is_utf16: false })),
        "append" => |_: &Thread, this: Obj, number: i64| in_decimal(number, |bytes| append(this, Chars { bytes, is_utf16: false })),
    }
    "java/lang/Integer" {
        "toString" => |t: &Thread, number: i32| in_decimal(number.into(), |digits| try_new_latin1(t, digits).map(Ref::to)),
    }
    "java/lang/Long" {
        "toString" => |t: &Thread, number: i64| in_decimal(number, |digits| try_new_latin1(t, digits).map(Ref::to)),
    }
}

fn in_decimal(number: i64, work: impl FnOnce(&[u8]) -> Option<Ref>) -> Option<Ref> {
    work(itoa::Buffer::new().format(number).as_bytes())
}

#[inline(always)]
fn append(builder: Obj, text: Chars) -> Option<Ref> {
    let (bytes, count): (Array<u8>, _) = (VALUE.get(builder)?.as_array()?, COUNT.get(builder));
    match (CODER.get(builder) != 0, text.is_utf16, text.bytes) {
        (false, true, _) => return None,
        (false, false, &[only]) => bytes.set(span(&bytes, count, 1)?.start, only),
        (false, false, all) => bytes.write(span(&bytes, count, all.len() as i32)?.start, all),
        (true, ..) => put_utf16(text.units(), bytes, count)?,
    }
    COUNT.set(builder, count + text.len() as i32);
    Some(Ref::to(builder))
}
