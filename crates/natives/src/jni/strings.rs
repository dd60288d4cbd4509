//! Strings. Native code always gets a copy, so a critical one pins nothing.

use rjvm_classfile::mutf8;
use rjvm_runtime::strings::{self, Chars};
use rjvm_runtime::{Handle, JResult, Thread, errors};

use super::arrays::copy_out;
use super::env::{Env, Object, Text, jni_functions};

fn region(thread: &mut Thread, string: Object, start: i32, count: i32) -> JResult<impl Iterator<Item = u16>> {
    let string = string.required(thread)?;
    if start < 0 || count < 0 || start as usize + count as usize > Chars::of(string.get(thread)).len() {
        return Err(thread.throw_bare(&errors::STRING_INDEX_OUT_OF_BOUNDS_EXCEPTION));
    }
    let chars = Chars::of(string.get(thread));
    Ok((0..count as usize).map(move |index| chars.at(start as usize + index)))
}

fn encoded(thread: &mut Thread, string: Object) -> JResult<Vec<u8>> {
    Ok(strings::to_mutf8(string.required(thread)?.get(thread)))
}

pub(super) extern "C" fn release(_: Env, _: Object, copy: *mut std::ffi::c_void) {
    // SAFETY: `copy_out` made it.
    unsafe { libc::free(copy) }
}

jni_functions! {
    fn new(thread, units: *const u16, length: i32) -> Handle {
        // SAFETY: native code passes that many units.
        let units = if length > 0 { unsafe { std::slice::from_raw_parts(units, length as usize) } } else { &[] };
        strings::from_utf16(thread, units)
    }

    fn new_utf(thread, text: Text) -> Option<Handle> {
        text.bytes().map(|bytes| strings::from_mutf8(thread, bytes)).transpose()
    }

    fn length(thread, string: Object) -> i32 {
        Ok(Chars::of(string.required(thread)?.get(thread)).len() as i32)
    }

    fn utf_length(thread, string: Object) -> i32 {
        Ok(encoded(thread, string)?.len().try_into().unwrap_or(i32::MAX - 1))
    }

    fn long_utf_length(thread, string: Object) -> i64 {
        Ok(encoded(thread, string)?.len() as i64)
    }

    fn get_chars(thread, string: Object, is_copy: Option<&mut u8>) -> usize {
        let units = Chars::of(string.required(thread)?.get(thread)).units();
        Ok(copy_out(units.map(u16::to_ne_bytes).collect::<Vec<_>>().as_flattened(), is_copy))
    }

    fn get_utf_chars(thread, string: Object, is_copy: Option<&mut u8>) -> usize {
        Ok(copy_out(&encoded(thread, string)?, is_copy))
    }

    fn get_region(thread, string: Object, start: i32, count: i32, buffer: *mut u16) -> () {
        // SAFETY: the buffer has room for the region.
        region(thread, string, start, count)?.enumerate().for_each(|(index, unit)| unsafe { buffer.add(index).write(unit) });
        Ok(())
    }

    fn get_utf_region(thread, string: Object, start: i32, count: i32, buffer: *mut u8) -> () {
        let mut bytes = mutf8::from_utf16(region(thread, string, start, count)?);
        bytes.push(0);
        if !buffer.is_null() {
            // SAFETY: the buffer has room for the region, and for the zero that HotSpot also writes.
            unsafe { buffer.copy_from(bytes.as_ptr(), bytes.len()) };
        }
        Ok(())
    }
}
