//! The rest of `Unsafe`: layouts, classes, instances and parking.

use std::time::{Duration, Instant};

use rjvm_classfile::AccessFlags;
use rjvm_heap::ARRAY_DATA;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::thread::java;
use rjvm_runtime::{Class, Field, Handle, JResult, Loader, Obj, Thread, errors, jdk, strings};

use crate::lang::class_loader::internal_name;
use crate::lang::system::nanos_since_epoch;
use crate::reflect::members;
use crate::table::leaf::Ref;
use crate::table::{Rest, intrinsics, natives};
use crate::{os, unsupported};

natives! {
    "jdk/internal/misc/Unsafe" {
        "objectFieldOffset0" => |t: &mut Thread, _: Handle, it: Handle| field(t, it, false).map(|it| it.offset() as i64),
        "staticFieldOffset0" => |t: &mut Thread, _: Handle, it: Handle| field(t, it, true).map(|it| it.offset() as i64),
        "staticFieldBase0" => |t: &mut Thread, _: Handle, it: Handle| field(t, it, true).map(Field::class),
        "objectFieldOffset1" => offset_by_name,
        "arrayBaseOffset0" => |t: &mut Thread, _: Handle, it: &'static Class| element(t, it).map(|_| ARRAY_DATA as i32),
        "arrayIndexScale0" => |t: &mut Thread, _: Handle, it: &'static Class| {
            element(t, it).map(|element| element.basic_type.size() as i32)
        },
        "shouldBeInitialized0" => |_: &mut Thread, _: Handle, class: &'static Class| !class.is_initialized(),
        "ensureClassInitialized0" => |t: &mut Thread, _: Handle, it: &'static Class| t.initialize(it, initialization_cause(t)),
        "allocateInstance" => |t: &mut Thread, _: Handle, class: &'static Class| allocate(t, class, initialization_cause(t)),
        "defineClass0" => define_class,
        "throwException" => |t: &mut Thread, _: Handle, thrown: Handle| Err::<(), _>(t.throw_object(thrown.get(t))),
        "park" => park,
        "getLoadAverage0" => load_averages,
        "getUncompressedObject" => |t: &mut Thread, _: Rest| unsupported::<Handle>(t, "Unsafe.getUncompressedObject"),
        "writeback*" => |t: &mut Thread, _: Rest| unsupported::<()>(t, "writing cache lines back to memory"),
    }
}

intrinsics! {
    "jdk/internal/misc/Unsafe" {
        "allocateInstance" => |t: &Thread, _: Obj, class: &'static Class| {
            (class.is_initialized() && is_instantiable(class)).then(|| t.try_new_instance(class))?.map(Ref::to)
        },
        "unpark" => |_: &Thread, _: Obj, target: Option<Obj>| target.and_then(java::state_of).iter().for_each(|it| it.unpark()),
    }
}

/// Method handles and core reflection both initialize classes through `Unsafe`.
fn initialization_cause(thread: &Thread) -> InitCause {
    let mut packages = thread.frames().map(|frame| frame.method.class().package());
    let is_handle = packages.find(|&package| package != b"jdk/internal/misc") == Some(b"java/lang/invoke");
    if is_handle { InitCause::MethodHandle } else { InitCause::Reflection }
}

fn field(thread: &mut Thread, object: Handle, is_static: bool) -> JResult<&'static Field> {
    let field = members::field_of(object.get(thread)).filter(|field| field.is_static() == is_static);
    field.ok_or_else(|| thread.throw_bare(&errors::ILLEGAL_ARGUMENT_EXCEPTION))
}

fn offset_by_name(thread: &mut Thread, _: Handle, class: &'static Class, name: Handle) -> JResult<i64> {
    let name = strings::to_mutf8(name.get(thread));
    let field = class.fields().iter().find(|field| field.name() == name);
    field
        .map(|field| field.offset() as i64)
        .ok_or_else(|| thread.throw(&errors::INTERNAL_ERROR, rjvm_runtime::text(&name)))
}

fn element(thread: &mut Thread, array: &'static Class) -> JResult<&'static Class> {
    array
        .component()
        .ok_or_else(|| thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, format_args!("{array} is no array")))
}

/// Interfaces, arrays and primitive types are abstract.
fn is_instantiable(class: &Class) -> bool {
    !class.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE) && class != jdk::CLASS.core()
}

/// An instance on which no constructor has run.
pub(crate) fn allocate(thread: &mut Thread, class: &'static Class, cause: InitCause) -> JResult<Handle> {
    if !is_instantiable(class) {
        let is_mirror = class == jdk::CLASS.core();
        return Err(thread.throw(
            if is_mirror { &errors::ILLEGAL_ACCESS_EXCEPTION } else { &errors::INSTANTIATION_EXCEPTION },
            class,
        ));
    }
    thread.initialize(class, cause)?;
    thread.new_instance(class)
}

#[expect(clippy::too_many_arguments, reason = "they are the Java method's")]
fn define_class(
    thread: &mut Thread,
    _: Handle,
    name: Option<Handle>,
    bytes: Handle,
    start: i32,
    length: i32,
    loader: Option<Handle>,
    domain: Option<Handle>,
) -> JResult<&'static Class> {
    let all = bytes.get(thread).as_array::<u8>().expect("a byte array").as_slice();
    let bytes = all.get(start as usize..).and_then(|rest| rest.get(..length as usize)).map(<[u8]>::to_vec);
    let bytes = bytes.ok_or_else(|| thread.throw_bare(&errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION))?;
    let name = name.map(|name| internal_name(name.get(thread)));
    let loader = Loader::of(loader.map(|loader| loader.get(thread)));
    rjvm_loader::define_class(thread, loader, name.as_deref(), &bytes, domain, "__JVM_DefineClass__")
}

/// `time` is milliseconds since the epoch if absolute. Else it is nanoseconds from now, and 0 is for ever.
fn park(thread: &mut Thread, _: Handle, is_absolute: bool, time: i64) {
    let nanos = if is_absolute { i128::from(time) * 1_000_000 - nanos_since_epoch() } else { time.into() };
    let delay = Duration::from_nanos(nanos.clamp(0, i64::MAX.into()) as u64);
    thread.park((is_absolute || time != 0).then(|| Instant::now().checked_add(delay)).flatten());
}

fn load_averages(thread: &mut Thread, _: Handle, array: Handle, count: i32) -> i32 {
    let Some((all, array)) = os::load_averages().zip(array.get(thread).as_array()) else { return -1 };
    let count = (count as usize).min(all.len()).min(array.len());
    array.write(0, &all[..count]);
    count as i32
}
