//! Binding native methods (JVMS 5.6): to the VM's own function if there is one, else to a library's, by its JNI name.

use std::ffi::CString;
use std::fmt::Write;

use rjvm_classfile::mutf8;
use rjvm_runtime::{
    Arguments, ClassTraits, Intrinsic, JResult, KnownMethod, Method, NativeBinding, Thread, Traits, errors, settings,
    strings, text,
};

use crate::jni::downcall;
use crate::{libraries, registry};

static FIND_NATIVE: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "findNative", "(Ljava/lang/ClassLoader;Ljava/lang/String;)J");
/// From 24 on, where it also checks that the module may use native code.
static FIND_RESTRICTED_NATIVE: KnownMethod = KnownMethod::new(
    "java/lang/ClassLoader",
    "findNative",
    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
);

/// The `Services` entry.
pub fn bind_native(thread: &mut Thread, method: &'static Method) -> JResult<&'static NativeBinding> {
    let keep = |call, data| Ok(method.class().owner().arena.keep(NativeBinding { call, method, data: [data, 0] }));
    if let Some(call) = registry::native(method) {
        return keep(call, 0);
    }
    if let Some(intrinsic) = registry::intrinsic(method) {
        return keep(call_intrinsic, intrinsic as usize);
    }
    // Call instructions link to other code, so only reflection and JNI come here.
    if method.has(Traits::SIGNATURE_POLYMORPHIC) {
        let message = match method.class().is_boot_class("java/lang/invoke/VarHandle") {
            true => "VarHandle access mode methods cannot be invoked reflectively".into(),
            false => format!("MethodHandle.{} cannot be invoked reflectively", text(method.name())),
        };
        return Err(thread.throw(&errors::UNSUPPORTED_OPERATION_EXCEPTION, message));
    }
    if !settings().is_builtin_runtime {
        for name in jni_names(method.class().name(), method.name(), method.descriptor()) {
            if let Some(address) = thread.scoped(|thread| find(thread, method, name))? {
                log::debug!("bound {method} to {address:#x}");
                return Ok(downcall::binding(method, address));
            }
        }
    }
    Err(thread.throw(&errors::UNSATISFIED_LINK_ERROR, format_args!("'{}'", method.source_signature())))
}

fn call_intrinsic(thread: &mut Thread, binding: &'static NativeBinding, arguments: Arguments) -> JResult<u64> {
    // SAFETY: `bind_native` stored an intrinsic there.
    let intrinsic = unsafe { std::mem::transmute::<usize, Intrinsic>(binding.data[0]) };
    thread.non_null(intrinsic(thread, arguments))
}

fn find(thread: &mut Thread, method: &Method, name: String) -> JResult<Option<usize>> {
    let class = method.class();
    if class.traits.contains(ClassTraits::BOOT) {
        return Ok(CString::new(name).ok().and_then(|name| libraries::find_in_boot_libraries(&name)));
    }
    let (loader, name) = (thread.handle_or_null(class.loader().object(thread)), strings::new(thread, &name)?);
    let address = if FIND_RESTRICTED_NATIVE.find(thread)?.is_some() {
        let (mirror, java_name) = (class.mirror(thread)?, strings::from_mutf8(thread, method.name())?);
        FIND_RESTRICTED_NATIVE.call(thread, &[loader.into(), mirror.into(), name.into(), java_name.into()])?
    } else {
        FIND_NATIVE.call(thread, &[loader.into(), name.into()])?
    };
    Ok(address.long().filter(|&address| address != 0).map(|address| address as usize))
}

/// The short name, then the one with the parameters. There is none that could be mistaken for another method's.
pub fn jni_names(class: &[u8], method: &[u8], descriptor: &[u8]) -> impl Iterator<Item = String> + use<> {
    let short = escape(class).zip(escape(method)).map(|(class, method)| format!("Java_{class}_{method}"));
    let parameters = descriptor[1..].split(|&byte| byte == b')').next().and_then(escape);
    let long = short.as_ref().zip(parameters).map(|(short, parameters)| format!("{short}__{parameters}"));
    short.into_iter().chain(long)
}

fn escape(name: &[u8]) -> Option<String> {
    if name.split(|&byte| byte == b'/').any(|part| matches!(part, [b'0'..=b'3', ..])) {
        return None;
    }
    let mut escaped = String::with_capacity(name.len() + 8);
    for unit in mutf8::units(name) {
        match u8::try_from(unit) {
            Ok(b'/') => escaped.push('_'),
            Ok(b'_') => escaped.push_str("_1"),
            Ok(b';') => escaped.push_str("_2"),
            Ok(b'[') => escaped.push_str("_3"),
            Ok(byte) if byte.is_ascii_alphanumeric() => escaped.push(byte.into()),
            _ => write!(escaped, "_0{unit:04x}").ok()?,
        }
    }
    Some(escaped)
}

#[cfg(test)]
mod tests {
    use super::jni_names;

    #[test]
    fn names_are_mangled_as_the_jni_specification_says() {
        let names: Vec<_> = jni_names(b"p/A$B", "é_f".as_bytes(), b"([ILq/C;)V").collect();
        assert_eq!(names, ["Java_p_A_00024B__000e9_1f", "Java_p_A_00024B__000e9_1f___3ILq_C_2"]);
        assert_eq!(jni_names(b"p/1A", b"f", b"()V").count(), 0);
    }
}
