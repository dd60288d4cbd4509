//! The Java Native Interface.
//!
//! A `JNIEnv*` is the thread's state, a `jobject` points to a root, and a `jmethodID` or `jfieldID` to the member.
//! Native code is trusted to keep JNI's rules, as on any JVM; the `unsafe` blocks here rest on that.

mod arrays;
pub mod buffers;
mod calls;
mod classes;
pub mod downcall;
mod env;
mod exceptions;
mod fields;
mod functions;
pub mod java_vm;
pub mod jvm;
mod references;
mod strings;

/// The newest version of JNI that the class library's JDK has.
fn version() -> i32 {
    match rjvm_runtime::settings().java_version {
        ..21 => jni_sys::JNI_VERSION_10,
        21..24 => jni_sys::JNI_VERSION_21,
        24.. => jni_sys::JNI_VERSION_24,
    }
}

pub fn supports(wanted: i32) -> bool {
    use jni_sys::*;
    let old = [JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6, JNI_VERSION_1_8, JNI_VERSION_9];
    let new = [JNI_VERSION_10, JNI_VERSION_19, JNI_VERSION_20, JNI_VERSION_21, JNI_VERSION_24];
    wanted <= version() && (old.contains(&wanted) || new.contains(&wanted))
}
