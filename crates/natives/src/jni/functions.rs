//! The table of functions that a `JNIEnv` points to.

use std::ffi::c_void;
use std::mem::offset_of;
use std::sync::LazyLock;

use jni_sys::JNINativeInterface__24 as Interface;

use super::{arrays, buffers, calls, classes, exceptions, fields, java_vm, references, strings};
use crate::os::abi::VaList;

const LENGTH: usize = size_of::<Interface>() / size_of::<usize>();
const RESERVED: usize = 4;

/// How many types a family of functions has: the primitives, then also `Object`, then also `void`.
const PRIMITIVES: usize = 8;
const VALUES: usize = 9;
const RESULTS: usize = 10;

// Those of `variadic.c`. Only their addresses are taken.
unsafe extern "C" {
    fn rjvm_jni_new_object();
    fn rjvm_jni_call();
    fn rjvm_jni_call_nonvirtual();
    fn rjvm_jni_call_static();
}

/// Each line names a function, and gives it and those after it. With `* N`, they repeat for N types.
macro_rules! functions {
    ($($first:ident $(* $types:ident)? = $($function:expr),+;)*) => {{
        let mut table = [0; LENGTH];
        $(fill(&mut table, offset_of!(Interface, $first), 1 $(- 1 + $types)?, &[$($function as *const ()),+]);)*
        table
    }};
}

fn fill(table: &mut [usize], offset: usize, repeats: usize, functions: &[*const ()]) {
    let entries = &mut table[offset / size_of::<usize>()..][..repeats * functions.len()];
    entries.iter_mut().zip(functions.iter().cycle()).for_each(|(entry, &function)| *entry = function as usize);
}

type Values = *const u64;

static TABLE: LazyLock<[usize; LENGTH]> = LazyLock::new(|| {
    let table = functions! {
        GetVersion = classes::version;
        DefineClass = classes::define;
        FindClass = classes::find;
        GetSuperclass = classes::superclass;
        IsAssignableFrom = classes::is_assignable;
        GetObjectClass = classes::class_of;
        IsInstanceOf = classes::is_instance;
        AllocObject = classes::allocate;
        GetModule = classes::module;
        IsVirtualThread = classes::is_virtual_thread;
        RegisterNatives = classes::register_natives;
        UnregisterNatives = classes::unregister_natives;
        GetJavaVM = java_vm::get_java_vm;

        Throw = exceptions::throw;
        ThrowNew = exceptions::throw_new;
        ExceptionOccurred = exceptions::occurred;
        ExceptionCheck = exceptions::check;
        ExceptionDescribe = exceptions::describe;
        ExceptionClear = exceptions::clear;
        FatalError = exceptions::fatal_error;

        PushLocalFrame = references::push_frame;
        PopLocalFrame = references::pop_frame;
        EnsureLocalCapacity = references::ensure_capacity;
        NewLocalRef = references::new_local;
        DeleteLocalRef = references::delete_local;
        NewGlobalRef = references::new_global::<false>;
        DeleteGlobalRef = references::delete_global::<false>;
        NewWeakGlobalRef = references::new_global::<true>;
        DeleteWeakGlobalRef = references::delete_global::<true>;
        IsSameObject = references::is_same;
        GetObjectRefType = references::kind_of;
        MonitorEnter = references::enter_monitor;
        MonitorExit = references::exit_monitor;

        GetMethodID = calls::method_id::<false>;
        GetStaticMethodID = calls::method_id::<true>;
        FromReflectedMethod = calls::from_reflected;
        ToReflectedMethod = calls::to_reflected;
        NewObject = rjvm_jni_new_object, calls::new_object::<&VaList>, calls::new_object::<Values>;
        CallObjectMethod * RESULTS = rjvm_jni_call, calls::call::<&VaList>, calls::call::<Values>;
        CallNonvirtualObjectMethod * RESULTS =
            rjvm_jni_call_nonvirtual, calls::call_nonvirtual::<&VaList>, calls::call_nonvirtual::<Values>;
        CallStaticObjectMethod * RESULTS =
            rjvm_jni_call_static, calls::call_static::<&VaList>, calls::call_static::<Values>;

        GetFieldID = fields::field_id::<false>;
        GetStaticFieldID = fields::field_id::<true>;
        FromReflectedField = fields::from_reflected;
        ToReflectedField = fields::to_reflected;
        GetObjectField * VALUES = fields::get;
        SetObjectField * VALUES = fields::set;
        GetStaticObjectField * VALUES = fields::get;
        SetStaticObjectField * VALUES = fields::set;

        NewString = strings::new;
        NewStringUTF = strings::new_utf;
        GetStringLength = strings::length;
        GetStringUTFLength = strings::utf_length;
        GetStringUTFLengthAsLong = strings::long_utf_length;
        GetStringChars = strings::get_chars, strings::release;
        GetStringCritical = strings::get_chars, strings::release;
        GetStringUTFChars = strings::get_utf_chars, strings::release;
        GetStringRegion = strings::get_region;
        GetStringUTFRegion = strings::get_utf_region;

        GetArrayLength = arrays::length;
        NewObjectArray = arrays::new_of_objects;
        GetObjectArrayElement = arrays::get_object;
        SetObjectArrayElement = arrays::set_object;
        NewBooleanArray = arrays::new_primitive::<b'Z'>;
        NewByteArray = arrays::new_primitive::<b'B'>;
        NewCharArray = arrays::new_primitive::<b'C'>;
        NewShortArray = arrays::new_primitive::<b'S'>;
        NewIntArray = arrays::new_primitive::<b'I'>;
        NewLongArray = arrays::new_primitive::<b'J'>;
        NewFloatArray = arrays::new_primitive::<b'F'>;
        NewDoubleArray = arrays::new_primitive::<b'D'>;
        GetBooleanArrayElements * PRIMITIVES = arrays::get_elements;
        ReleaseBooleanArrayElements * PRIMITIVES = arrays::release_elements;
        GetBooleanArrayRegion * PRIMITIVES = arrays::get_region;
        SetBooleanArrayRegion * PRIMITIVES = arrays::set_region;
        GetPrimitiveArrayCritical = arrays::get_critical, arrays::release_critical;

        NewDirectByteBuffer = buffers::new;
        GetDirectBufferAddress = buffers::address;
        GetDirectBufferCapacity = buffers::capacity;
    };
    debug_assert!(!table[RESERVED..].contains(&0));
    table
});

#[inline]
pub(super) fn table() -> *const c_void {
    TABLE.as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_full_and_has_the_indices_that_the_c_code_uses() {
        assert!(LENGTH == 236 && !TABLE[RESERVED..].contains(&0));
        let twins = [
            offset_of!(Interface, NewObjectV),
            offset_of!(Interface, CallObjectMethodV),
            offset_of!(Interface, CallNonvirtualObjectMethodV),
            offset_of!(Interface, CallStaticObjectMethodV),
        ];
        assert_eq!(twins.map(|offset| offset / 8), [29, 35, 65, 115]);
    }
}
