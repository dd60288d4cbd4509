//! Finding and defining classes, asking about them, and registering their natives.

use rjvm_classfile::MethodDescriptor;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Loader, Thread, errors, jdk, text};

use super::downcall;
use super::env::{Done, Object, Text, jni_functions};
use crate::{lang, misc, registry};

static LOADING_CLASS: KnownMethod =
    KnownMethod::new("jdk/internal/loader/NativeLibraries", "getFromClass", "()Ljava/lang/Class;");
static SYSTEM_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");

/// A `JNINativeMethod`.
#[repr(C)]
pub(super) struct Registration {
    name: Text,
    descriptor: Text,
    address: usize,
}

/// The loader of the running native method; in `JNI_OnLoad`, of the class that is loading the library.
fn context_loader(thread: &mut Thread) -> JResult<&'static Loader> {
    match thread.frames().next().map(|frame| frame.method.class()) {
        Some(class) if class.is_boot_class("jdk/internal/loader/NativeLibraries") => {
            let mirror = LOADING_CLASS.call(thread, &[])?.handle();
            Ok(mirror.and_then(|mirror| Class::of_mirror(mirror.get(thread))).unwrap_or(class).loader())
        }
        Some(class) => Ok(class.loader()),
        None => Ok(Loader::of(SYSTEM_LOADER.call(thread, &[])?.handle().map(|loader| loader.get(thread)))),
    }
}

jni_functions! {
    fn version(_) -> i32 {
        Ok(super::version())
    }

    fn define(thread, name: Text, loader: Object, bytes: *const u8, length: i32) -> Handle {
        // SAFETY: native code passes that many bytes.
        let bytes = if length > 0 { unsafe { std::slice::from_raw_parts(bytes, length as usize) } } else { &[] };
        let loader = Loader::of(loader.handle(thread).map(|loader| loader.get(thread)));
        rjvm_loader::define_class(thread, loader, name.bytes(), bytes, None, "__JNI_DefineClass__")?.mirror(thread)
    }

    fn find(thread, name: Text) -> Handle {
        let name = name.bytes().ok_or_else(|| thread.throw(&errors::NO_CLASS_DEF_FOUND_ERROR, "No class name given"))?;
        // HotSpot also takes a descriptor, and libraries rely on it.
        let name = name.strip_prefix(b"L").and_then(|rest| rest.strip_suffix(b";")).unwrap_or(name);
        // The JDK's own code looks for the class of its next exception while one is pending.
        let pending = thread.take_exception();
        let loader = context_loader(thread)?;
        let class = rjvm_loader::load_referenced_class(thread, loader, name)?;
        thread.initialize(class, InitCause::Jni)?;
        let mirror = class.mirror(thread)?;
        let _ = pending.map(|exception| thread.throw_object(exception.get(thread)));
        Ok(mirror)
    }

    fn superclass(thread, class: Object) -> Option<Handle> {
        let class = class.class(thread)?;
        class.superclass.filter(|_| !class.is_interface()).map(|parent| parent.mirror(thread)).transpose()
    }

    fn is_assignable(thread, from: Object, to: Object) -> bool {
        Ok(from.class(thread)?.is_subtype_of(to.class(thread)?))
    }

    fn class_of(thread, object: Object) -> Handle {
        object.required(thread)?.class(thread).mirror(thread)
    }

    fn is_instance(thread, object: Object, class: Object) -> bool {
        let class = class.class(thread)?;
        Ok(object.get(thread).is_none_or(|object| Class::of(object).is_subtype_of(class)))
    }

    fn allocate(thread, class: Object) -> Handle {
        let class = class.class(thread)?;
        misc::unsafe_objects::allocate(thread, class, InitCause::Jni)
    }

    fn module(thread, class: Object) -> Option<Handle> {
        let mirror = class.class(thread)?.mirror(thread)?;
        Ok(jdk::class::MODULE.handle(thread, mirror))
    }

    fn is_virtual_thread(thread, object: Object) -> bool {
        Ok(object.get(thread).is_some_and(lang::thread::is_virtual))
    }

    fn register_natives(thread, class: Object, all: *const Registration, count: i32) -> Done {
        let class = class.class(thread)?;
        for index in 0..count.max(0) as usize {
            // SAFETY: native code passes that many entries.
            let entry = unsafe { &*all.add(index) };
            let [name, descriptor] = [&entry.name, &entry.descriptor].map(|text| text.bytes().unwrap_or_default());
            let found = class.find_method(name, descriptor);
            let Some(method) = found.filter(|method| method.is_native()) else {
                let wanted = MethodDescriptor::parse(descriptor).map(|it| it.source_signature(Some(class.name()), name));
                let wanted = wanted.unwrap_or_else(|| format!("{class}.{}{}", text(name), text(descriptor)));
                let why = if found.is_some() { "is not declared as native" } else { "name or signature does not match" };
                return Err(thread.throw(&errors::NO_SUCH_METHOD_ERROR, format_args!("Method '{wanted}' {why}")));
            };
            if registry::native(method).is_none() {
                method.native().set((entry.address != 0).then(|| downcall::binding(method, entry.address)));
            }
        }
        Ok(Done)
    }

    fn unregister_natives(thread, class: Object) -> Done {
        class.class(thread)?.methods.iter().filter(|it| it.is_native()).for_each(|method| method.native().set(None));
        Ok(Done)
    }
}
