//! `Class`: what a class is by itself.

use rjvm_classfile::{BasicType, FieldType, Reader, names};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::jdk::class as fields;
use rjvm_runtime::{Class, Handle, JResult, Loader, Obj, Thread, errors, settings, strings, text};

use super::class_loader::internal_name;
use crate::reflect::members::{ANNOTATIONS, TYPE_ANNOTATIONS, attribute_bytes, class_array, optional_string};
use crate::table::leaf::Ref;
use crate::table::{Rest, intrinsics, natives};

type This = &'static Class;

intrinsics! {
    "java/lang/Class" {
        "isInstance" => |_: &Thread, this: This, it: Option<Obj>| it.is_some_and(|it| Class::of(it).is_subtype_of(this)),
        "isAssignableFrom" => |_: &Thread, this: This, other: This| other.is_subtype_of(this),
        "isInterface" => |_: &Thread, this: This| this.is_interface(),
        "isArray" => |_: &Thread, this: This| this.is_array(),
        "isPrimitive" => |_: &Thread, this: This| this.is_primitive(),
        "isHidden" => |_: &Thread, this: This| this.is_hidden(),
        "isRecord0" => |_: &Thread, this: This| this.attributes().record_components().is_some(),
        "getModifiers" => |_: &Thread, this: This| i32::from(this.modifiers()),
        "getClassAccessFlagsRaw0" => |_: &Thread, this: This| i32::from(this.flags.bits()),
        "getClassFileVersion0" => |_: &Thread, this: This| class_file_version(this),
        "getSuperclass" => |t: &Thread, this: This| {
            superclass(this).map_or(Some(Ref::NULL), |class| class.existing_mirror(t).map(Ref::to))
        },
        "getProtectionDomain0" => |_: &Thread, this: Obj| Ref::to(fields::PROTECTION_DOMAIN.get(this)),
    }
    "jdk/internal/reflect/Reflection" {
        "getClassAccessFlags" => |_: &Thread, class: This| i32::from(class.flags.bits()),
    }
}

natives! {
    "java/lang/Class" {
        "registerNatives" => |_: &mut Thread| (),
        "forName0" => for_name,
        "getPrimitiveClass" => primitive_class,
        "initClassName" => init_class_name,
        "getSuperclass" => |_: &mut Thread, this: This| superclass(this),
        "getInterfaces0" => |t: &mut Thread, this: This| class_array(t, this.interfaces.to_vec()),
        "getGenericSignature0" => |t: &mut Thread, this: This| optional_string(t, this.attributes().signature()),
        "getRawAnnotations" => |t: &mut Thread, this: This| attribute_bytes(t, this.attributes(), ANNOTATIONS),
        "getRawTypeAnnotations" => |t: &mut Thread, this: This| attribute_bytes(t, this.attributes(), TYPE_ANNOTATIONS),
        "getSigners" => |t: &mut Thread, this: Handle| fields::SIGNERS.handle(t, this).map(|it| t.new_copy(it)),
        "setSigners" => set_signers,
        "callEnumValues" => enum_values,
    }
}

fn superclass(class: &Class) -> Option<&'static Class> {
    class.superclass.filter(|_| !class.is_interface())
}

/// The minor version in the high half. A primitive type has the newest version.
fn class_file_version(class: &Class) -> i32 {
    Reader::at(class.element().pool.bytes(), 4).u32().map_or(i32::from(settings().java_version) + 44, u32::cast_signed)
}

fn for_name(thread: &mut Thread, name: Handle, initialize: bool, loader: Option<Handle>, _: Rest) -> JResult<This> {
    let has_slash = strings::Chars::of(name.get(thread)).units().any(|unit| unit == u16::from(b'/'));
    let internal = internal_name(name.get(thread));
    if has_slash {
        return Err(thread.throw(&errors::CLASS_NOT_FOUND_EXCEPTION, strings::to_string(name.get(thread))));
    } else if !names::is_class_name(&internal) && FieldType::parse(&internal).is_none_or(|it| it.dimensions() == 0) {
        return Err(thread.throw(&errors::CLASS_NOT_FOUND_EXCEPTION, text(&internal)));
    }
    let loader = Loader::of(loader.map(|loader| loader.get(thread)));
    let class = rjvm_loader::load_class(thread, loader, &internal)?;
    if initialize {
        thread.initialize(class, InitCause::Reflection)?;
    }
    Ok(class)
}

fn primitive_class(thread: &mut Thread, name: Handle) -> JResult<This> {
    let name = strings::to_string(name.get(thread));
    let kind = BasicType::ALL.into_iter().find(|&kind| kind != BasicType::Reference && kind.java_name() == name);
    kind.map(Class::primitive).ok_or_else(|| thread.throw(&errors::CLASS_NOT_FOUND_EXCEPTION, name))
}

fn init_class_name(thread: &mut Thread, class: This) -> JResult<Handle> {
    let (name, mirror) = (strings::intern_mutf8(thread, &class.binary_name())?, class.mirror(thread)?);
    fields::NAME.set_handle(thread, mirror, name);
    Ok(name)
}

fn set_signers(thread: &mut Thread, mirror: Handle, signers: Option<Handle>) {
    if Class::of_mirror(mirror.get(thread)).is_some_and(|class| !class.is_array() && !class.is_primitive()) {
        fields::SIGNERS.set_handle(thread, mirror, signers);
    }
}

/// For the built-in runtime, which has no `Method.invoke`.
fn enum_values(thread: &mut Thread, class: This) -> JResult<Option<Handle>> {
    let values = class.declared_method(b"values", &[b"()[", &class.descriptor()[..]].concat());
    let Some(values) = values.filter(|method| method.is_static()) else { return Ok(None) };
    thread.initialize(class, InitCause::Reflection)?;
    Ok(thread.call(values, &[])?.handle())
}
