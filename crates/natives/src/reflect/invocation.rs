//! `Method.invoke` and `Constructor.newInstance`. The library has checked access.

use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::{AccessFlags, BasicType};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::modules::Package;
use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Method, Obj, Thread, Thrown, Value, errors, settings};
use smallvec::SmallVec;

use super::members::{method_in, method_of, parameter_types, throw_illegal_argument};
use crate::table::{intrinsics, natives};
use rjvm_runtime::boxing;

static NEW_TARGET_EXCEPTION: KnownMethod =
    KnownMethod::new("java/lang/reflect/InvocationTargetException", "<init>", "(Ljava/lang/Throwable;)V");

natives! {
    "jdk/internal/reflect/NativeMethodAccessorImpl" | "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor" {
        "invoke0" => invoke,
    }
    "jdk/internal/reflect/NativeConstructorAccessorImpl"
    | "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor" {
        "newInstance0" => new_instance,
    }
}

intrinsics! {
    "jdk/internal/reflect/MethodHandleAccessorFactory" {
        "useNativeAccessor" => |_: &Thread, executable: Obj| method_of(executable).is_some_and(is_for_the_library).then_some(true),
    }
}

/// What the library reflects on for its own needs: the constants of an enum, and its classes that programs cannot name.
/// From 21 on it would start `java.lang.invoke` for a call or two, which takes longer than the rest of a small program.
fn is_for_the_library(method: &Method) -> bool {
    let class = method.class();
    let is_enum_values = class.flags.contains(AccessFlags::ENUM) && method.is_static() && method.name() == b"values";
    let is_exported = Package::of(class).is_none_or(|package| package.is_exported_to_all.load(Relaxed));
    is_enum_values || class.loader().is_privileged() && !(is_exported && class.flags.contains(AccessFlags::PUBLIC))
}

fn invoke(
    thread: &mut Thread,
    executable: Handle,
    receiver: Option<Handle>,
    boxed: Option<Handle>,
) -> JResult<Option<Handle>> {
    let method = method_in(thread, executable)?;
    thread.initialize(method.class(), InitCause::Reflection)?;
    let receiver = if method.is_static() { None } else { Some(thread.non_null(receiver)?) };
    if receiver.is_some_and(|receiver| !receiver.class(thread).extends(method.class())) {
        return Err(throw_illegal_argument(thread, "object is not an instance of declaring class"));
    }
    let arguments = unbox_arguments(thread, executable, receiver, boxed)?;
    let result = match method.is_statically_bound() {
        true => thread.call(method, &arguments),
        false => thread.call_virtual(method, &arguments),
    };
    let result = result.map_err(|thrown| wrap(thread, thrown))?;
    boxing::to_object(thread, method.result, result)
}

fn new_instance(thread: &mut Thread, executable: Handle, boxed: Option<Handle>) -> JResult<Handle> {
    let constructor = method_in(thread, executable)?;
    let class = constructor.class();
    thread.initialize(class, InitCause::Reflection)?;
    if class.flags.contains(AccessFlags::ABSTRACT) {
        return Err(thread.throw(&errors::INSTANTIATION_EXCEPTION, class));
    }
    let arguments = unbox_arguments(thread, executable, None, boxed)?;
    let object = thread.new_instance(class)?;
    let arguments: SmallVec<[Value; 8]> = [object.into()].into_iter().chain(arguments).collect();
    thread.call(constructor, &arguments).map(|_| object).map_err(|thrown| wrap(thread, thrown))
}

fn unbox_arguments(
    thread: &mut Thread,
    executable: Handle,
    receiver: Option<Handle>,
    boxed: Option<Handle>,
) -> JResult<SmallVec<[Value; 8]>> {
    let types: SmallVec<[&Class; 8]> = parameter_types(executable.get(thread)).collect();
    let (given, expected) = (boxed.and_then(|array| array.get(thread).length()).unwrap_or(0), types.len());
    if given != expected {
        let detail =
            if settings().java_version < 21 { String::new() } else { format!(": {given} expected: {expected}") };
        return Err(throw_illegal_argument(thread, format_args!("wrong number of arguments{detail}")));
    }
    let mut arguments: SmallVec<_> = receiver.into_iter().map(Value::from).collect();
    for (index, class) in types.into_iter().enumerate() {
        let object = boxed.and_then(|array| array.get(thread).as_reference_array()?.at(index));
        let argument = match (object, class.basic_type) {
            (None, BasicType::Reference) => Some(Value::NULL),
            (None, _) => return Err(thread.throw_bare(&errors::ILLEGAL_ARGUMENT_EXCEPTION)),
            (Some(it), BasicType::Reference) => Class::of(it).is_subtype_of(class).then(|| thread.handle(it).into()),
            (Some(it), primitive) => boxing::unbox(thread, it, primitive),
        };
        arguments.push(argument.ok_or_else(|| throw_illegal_argument(thread, "argument type mismatch"))?);
    }
    Ok(arguments)
}

fn wrap(thread: &mut Thread, thrown: Thrown) -> Thrown {
    let target = thread.catch(thrown);
    match NEW_TARGET_EXCEPTION.construct(thread, &[target.into()]) {
        Ok(wrapper) => thread.throw_object(wrapper.get(thread)),
        Err(thrown) => thrown,
    }
}
