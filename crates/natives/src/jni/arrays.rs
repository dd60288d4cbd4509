//! Arrays. One function serves every primitive type, which the array itself knows.

use std::ops::Range;

use rjvm_classfile::BasicType;
use rjvm_heap::ARRAY_DATA;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, Handle, JResult, Obj, Thread, errors};

use super::env::{Env, Object, jni_functions};

/// The array, and its length.
fn array_of(thread: &mut Thread, array: Object) -> JResult<(Handle, usize)> {
    let array = array.required(thread)?;
    let length = array.get(thread).length();
    Ok((array, length.ok_or_else(|| thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "not an array"))?))
}

fn element(thread: &mut Thread, array: Object, index: i32) -> JResult<(Handle, usize)> {
    let (array, length) = array_of(thread, array)?;
    if (index as usize) < length {
        return Ok((array, ARRAY_DATA + index as usize * BasicType::Reference.size()));
    }
    let class = &errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION;
    Err(thread.throw(class, format_args!("Index {index} out of bounds for length {length}")))
}

/// The address and size of some elements.
fn memory(array: Obj, elements: Range<usize>) -> (*mut u8, usize) {
    let shift = array.layout().element_shift;
    ((array.address() + ARRAY_DATA + (elements.start << shift)) as *mut u8, elements.len() << shift)
}

/// Good until the thread next stops.
fn region(thread: &mut Thread, array: Object, start: i32, count: i32) -> JResult<(*mut u8, usize)> {
    let (array, length) = array_of(thread, array)?;
    let end = i64::from(start) + i64::from(count);
    let message = match () {
        () if count < 0 => format!("Length {count} is negative"),
        () if start < 0 || end > length as i64 => {
            format!("Array region {start}..{end} out of bounds for length {length}")
        }
        () => return Ok(memory(array.get(thread), start as usize..end as usize)),
    };
    Err(thread.throw(&errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION, message))
}

/// A copy of `bytes` that `libc::free` frees, followed by a zero of any character type; null if there is no memory.
pub(super) fn copy_out(bytes: &[u8], is_copy: Option<&mut u8>) -> usize {
    const TERMINATOR: usize = 2;
    is_copy.into_iter().for_each(|flag| *flag = 1);
    // SAFETY: the block is written only if it was allocated, and is that long.
    unsafe {
        let copy = libc::malloc(bytes.len() + TERMINATOR).cast::<u8>();
        if !copy.is_null() {
            copy.copy_from(bytes.as_ptr(), bytes.len());
            copy.add(bytes.len()).write_bytes(0, TERMINATOR);
        }
        copy as usize
    }
}

pub(super) extern "C" fn new_primitive<const LETTER: u8>(env: Env, length: i32) -> Object {
    env.enter(|thread| {
        let length = thread.checked_length(length)?;
        thread.new_array(Class::primitive_array(const { BasicType::from_letter(LETTER).unwrap() }), length)
    })
}

jni_functions! {
    fn length(thread, array: Object) -> i32 {
        Ok(array_of(thread, array)?.1 as i32)
    }

    fn new_of_objects(thread, length: i32, class: Object, initial: Object) -> Handle {
        let (class, length) = (class.class(thread)?, thread.checked_length(length)?);
        thread.initialize(class, InitCause::Jni)?;
        let array = thread.new_array(class.array_class(), length)?;
        if let Some(initial) = initial.handle(thread) {
            (0..length).for_each(|index| thread.put_element(array, index, Some(initial)));
        }
        Ok(array)
    }

    fn get_object(thread, array: Object, index: i32) -> Option<Handle> {
        let (array, offset) = element(thread, array, index)?;
        Ok(thread.handle_or_null(array.get(thread).get_reference(offset)))
    }

    fn set_object(thread, array: Object, index: i32, value: Object) -> () {
        let (array, offset) = element(thread, array, index)?;
        let (array_class, class) = (array.class(thread), value.get(thread).map(Class::of));
        if let Some((class, _)) = class.zip(array_class.component()).filter(|(given, wanted)| !given.is_subtype_of(wanted)) {
            let (element, more) = (array_class.element(), "[]".repeat(array_class.dimensions() - 1));
            let message = format!("type mismatch: can not store {class} to {element}[{index}]{more}");
            return Err(thread.throw(&errors::ARRAY_STORE_EXCEPTION, message));
        }
        array.get(thread).set_reference(offset, value.get(thread));
        Ok(())
    }

    fn get_region(thread, array: Object, start: i32, count: i32, buffer: *mut u8) -> () {
        // SAFETY: the region is in bounds, and the buffer is as long.
        region(thread, array, start, count).map(|(elements, size)| unsafe { elements.copy_to(buffer, size) })
    }

    fn set_region(thread, array: Object, start: i32, count: i32, buffer: *const u8) -> () {
        // SAFETY: as above.
        region(thread, array, start, count).map(|(elements, size)| unsafe { elements.copy_from(buffer, size) })
    }

    fn get_elements(thread, array: Object, is_copy: Option<&mut u8>) -> usize {
        let (array, length) = array_of(thread, array)?;
        let (elements, size) = memory(array.get(thread), 0..length);
        // SAFETY: those are the array's elements, and it cannot move now.
        Ok(copy_out(unsafe { std::slice::from_raw_parts(elements, size) }, is_copy))
    }

    fn release_elements(thread, array: Object, copy: *mut u8, mode: i32) -> () {
        let (array, length) = array_of(thread, array)?;
        let (elements, size) = memory(array.get(thread), 0..length);
        // SAFETY: `get_elements` made the copy of this array.
        unsafe {
            if mode != jni_sys::JNI_ABORT {
                elements.copy_from(copy, size);
            }
            if mode != jni_sys::JNI_COMMIT {
                libc::free(copy.cast());
            }
        }
        Ok(())
    }

    fn get_critical(thread, array: Object, is_copy: Option<&mut u8>) -> usize {
        let (array, _) = array_of(thread, array)?;
        is_copy.into_iter().for_each(|flag| *flag = 0);
        thread.enter_critical();
        Ok(array.get(thread).address() + ARRAY_DATA)
    }

    fn release_critical(thread) -> () {
        thread.leave_critical();
        Ok(())
    }
}
