//! Calling Java methods from native code. One function serves every result type: see [`AnyResult`].

use rjvm_classfile::{BasicType, names};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, Handle, JResult, Metadata, Method, Thread, Value, errors, text};
use smallvec::SmallVec;

use super::env::{Env, Object, Text, is_float, jni_functions, value_from_native};
use crate::misc;
use crate::os::abi::{AnyResult, VaList};
use crate::reflect::members;

/// Where a call's arguments are.
pub(super) trait Source {
    fn reader(self) -> impl FnMut(BasicType) -> u64;
}

/// An array of `jvalue`.
impl Source for *const u64 {
    fn reader(mut self) -> impl FnMut(BasicType) -> u64 {
        move |_| {
            self = self.wrapping_add(1);
            // SAFETY: native code passes one for each parameter.
            unsafe { self.sub(1).read() }
        }
    }
}

impl Source for &VaList {
    fn reader(self) -> impl FnMut(BasicType) -> u64 {
        let mut list = *self;
        move |kind| {
            // SAFETY: native code passes an argument for each parameter.
            let bits = unsafe { list.next(is_float(kind)) };
            if kind == BasicType::Float { (f64::from_bits(bits) as f32).to_bits().into() } else { bits }
        }
    }
}

fn arguments(thread: &Thread, receiver: Option<Handle>, method: &Method, source: impl Source) -> SmallVec<[Value; 8]> {
    let mut next = source.reader();
    let kinds = method.signature().params().map(|parameter| parameter.basic_type());
    receiver.map(Value::from).into_iter().chain(kinds.map(|kind| value_from_native(thread, kind, next(kind)))).collect()
}

/// Clean-up code often calls Java with an exception pending. That one stays, unless the call throws another.
fn keeping_pending(env: Env, call: impl FnOnce(&mut Thread) -> JResult<Value>) -> AnyResult {
    env.enter(|thread| {
        let pending = thread.take_exception();
        call(thread).inspect(|_| _ = pending.map(|exception| thread.throw_object(exception.get(thread))))
    })
}

pub(super) extern "C" fn call<S: Source>(env: Env, object: Object, method: &'static Method, source: S) -> AnyResult {
    keeping_pending(env, |thread| {
        let receiver = object.required(thread)?;
        let arguments = arguments(thread, Some(receiver), method, source);
        if method.is_statically_bound() {
            thread.call(method, &arguments)
        } else {
            thread.call_virtual(method, &arguments)
        }
    })
}

pub(super) extern "C" fn call_nonvirtual<S: Source>(
    env: Env,
    object: Object,
    _: Object,
    method: &'static Method,
    source: S,
) -> AnyResult {
    keeping_pending(env, |thread| {
        let receiver = object.required(thread)?;
        if method.is_abstract() {
            return Err(thread.throw(&errors::ABSTRACT_METHOD_ERROR, method.source_signature()));
        }
        thread.call(method, &arguments(thread, Some(receiver), method, source))
    })
}

pub(super) extern "C" fn call_static<S: Source>(env: Env, _: Object, method: &'static Method, source: S) -> AnyResult {
    keeping_pending(env, |thread| {
        thread.initialize(method.class(), InitCause::Jni)?;
        thread.call(method, &arguments(thread, None, method, source))
    })
}

pub(super) extern "C" fn new_object<S: Source>(
    env: Env,
    class: Object,
    method: &'static Method,
    source: S,
) -> AnyResult {
    keeping_pending(env, |thread| {
        let class = class.class(thread)?;
        let object = misc::unsafe_objects::allocate(thread, class, InitCause::Jni)?;
        thread.call(method, &arguments(thread, Some(object), method, source)).map(|_| object.into())
    })
}

pub(super) extern "C" fn method_id<const STATIC: bool>(env: Env, class: Object, name: Text, descriptor: Text) -> usize {
    env.enter(|thread| {
        let (name, descriptor) = (name.bytes().unwrap_or(names::INIT), descriptor.bytes().unwrap_or_default());
        let class = class.class(thread)?;
        // The JDK's own C code looks into a program's class only to reflect on it, as serialization does.
        let is_jdk = |class: &Class| class.loader().is_privileged();
        let reflects = !is_jdk(class) && thread.frames().next().is_some_and(|top| is_jdk(top.method.class()));
        thread.initialize(class, if reflects { InitCause::Reflection } else { InitCause::Jni })?;
        let found = match name {
            names::INIT | names::CLINIT => class.declared_method(name, descriptor),
            _ => rjvm_linker::lookup::method(class, name, descriptor),
        };
        found.filter(|method| method.is_static() == STATIC).map(|method| method.id() as usize).ok_or_else(|| {
            let (modifier, class) = (if STATIC { "static " } else { "" }, class.descriptor());
            let message = format!("{modifier}{}.{}{}", text(&class), text(name), text(descriptor));
            thread.throw(&errors::NO_SUCH_METHOD_ERROR, message)
        })
    })
}

jni_functions! {
    fn from_reflected(thread, object: Object) -> usize {
        let method = thread.non_null(object.get(thread).and_then(members::method_of))?;
        thread.initialize(method.class(), InitCause::Jni).map(|()| method.id() as usize)
    }

    fn to_reflected(thread, _class: Object, method: &'static Method) -> Handle {
        members::new_executable(thread, method)
    }
}
