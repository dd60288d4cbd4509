//! `jdk.internal.reflect.ConstantPool`, through which the library reads annotations. It holds its class's mirror.

use rjvm_classfile::{Constant, ConstantPool, CpIndex, MemberKind, MemberRef, Reader};
use rjvm_linker::{lookup, resolve};
use rjvm_runtime::{Class, Handle, JResult, KnownClass, Reference, Thread, Value, jdk, known_fields, strings};

use super::members::{new_executable, new_field, throw_illegal_argument};
use crate::table::natives;

static CONSTANT_POOL: KnownClass = KnownClass::new("jdk/internal/reflect/ConstantPool");
known_fields! { "jdk/internal/reflect/ConstantPool"; OWNER: Reference = "constantPoolOop"; }

type Owner = &'static Class;

natives! {
    "java/lang/Class" {
        "getConstantPool" => new_constant_pool,
    }
    "jdk/internal/reflect/ConstantPool" {
        "getSize0" => |_: &mut Thread, _: Handle, class: Owner| class.pool.len() as i32,
        "getTagAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            entry(t, class.pool, index, |index| Some(raw(class, index).and_then(|mut it| it.u8()).unwrap_or(0) as i8))
        },
        "getIntAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| number(t, class, index, Value::Int(0)),
        "getLongAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| number(t, class, index, Value::Long(0)),
        "getFloatAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| number(t, class, index, 0f32.into()),
        "getDoubleAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| number(t, class, index, 0f64.into()),
        "getUTF8At0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            entry(t, class.pool, index, |index| class.pool.utf8(index)).and_then(|text| strings::from_mutf8(t, text))
        },
        "getStringAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            entry(t, class.pool, index, |it| class.pool.string(it)).and_then(|text| strings::intern_mutf8(t, text))
        },
        "getClassAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            class_index(t, class, index).and_then(|index| resolve::class(t, class, index))
        },
        "getClassAtIfLoaded0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            class_index(t, class, index).map(|index| loaded_class(class, index))
        },
        "getClassRefIndexAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            member(t, class, index).map(|member| i32::from(member.class.0))
        },
        "getNameAndTypeRefIndexAt0" => name_and_type_index,
        "getNameAndTypeRefInfoAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            let (name, descriptor) = entry(t, class.pool, index, |index| class.pool.name_and_type(index))?;
            string_array(t, &[name, descriptor])
        },
        "getMemberRefInfoAt0" => |t: &mut Thread, _: Handle, class: Owner, index: i32| {
            let member = member(t, class, index)?;
            string_array(t, &[class.pool.class_name(member.class).unwrap_or_default(), member.name, member.descriptor])
        },
        "getMethodAt0" => |t: &mut Thread, _: Handle, class: Owner, at: i32| reflect(t, class, at, false, true),
        "getMethodAtIfLoaded0" => |t: &mut Thread, _: Handle, class: Owner, at: i32| reflect(t, class, at, false, false),
        "getFieldAt0" => |t: &mut Thread, _: Handle, class: Owner, at: i32| reflect(t, class, at, true, true),
        "getFieldAtIfLoaded0" => |t: &mut Thread, _: Handle, class: Owner, at: i32| reflect(t, class, at, true, false),
    }
}

fn new_constant_pool(thread: &mut Thread, class: Owner) -> JResult<Option<Handle>> {
    if class.is_array() || class.is_primitive() {
        return Ok(None);
    }
    let kind = CONSTANT_POOL.initialized(thread)?;
    let (pool, mirror) = (thread.new_instance(kind)?, class.mirror(thread)?);
    OWNER.set_handle(thread, pool, mirror);
    Ok(Some(pool))
}

/// What `read` makes of an entry, or `IllegalArgumentException`.
pub(super) fn entry<T>(
    thread: &mut Thread,
    pool: ConstantPool,
    index: i32,
    read: impl FnOnce(CpIndex) -> Option<T>,
) -> JResult<T> {
    if !(1..pool.len() as i32).contains(&index) {
        return Err(throw_illegal_argument(thread, "Constant pool index out of bounds"));
    }
    read(CpIndex(index as u16)).ok_or_else(|| throw_illegal_argument(thread, "Wrong type at constant pool index"))
}

fn raw(class: Owner, index: CpIndex) -> Option<Reader<'static>> {
    let offset = *class.pool.offsets().get(usize::from(index.0))?;
    (offset != 0).then(|| Reader::at(class.pool.bytes(), offset))
}

/// The number in an entry, which must be of the type of `like`.
fn number(thread: &mut Thread, class: Owner, index: i32, like: Value) -> JResult<Value> {
    entry(thread, class.pool, index, |index| match (class.pool.get(index)?, like) {
        (Constant::Integer(value), Value::Int(_)) => Some(value.into()),
        (Constant::Long(value), Value::Long(_)) => Some(value.into()),
        (Constant::Float(value), Value::Float(_)) => Some(value.into()),
        (Constant::Double(value), Value::Double(_)) => Some(value.into()),
        _ => None,
    })
}

fn class_index(thread: &mut Thread, class: Owner, index: i32) -> JResult<CpIndex> {
    entry(thread, class.pool, index, |index| class.pool.class_name(index).and(Some(index)))
}

fn loaded_class(class: Owner, index: CpIndex) -> Option<&'static Class> {
    resolve::peek_class(class, index)
        .or_else(|| rjvm_loader::find_loaded(class.loader(), class.pool.class_name(index)?))
}

fn member(thread: &mut Thread, class: Owner, index: i32) -> JResult<MemberRef<'static>> {
    entry(thread, class.pool, index, |index| class.pool.member_ref(index))
}

fn name_and_type_index(thread: &mut Thread, _: Handle, class: Owner, index: i32) -> JResult<i32> {
    entry(thread, class.pool, index, |index| {
        class.pool.member_ref(index).map(drop).or(class.pool.dynamic(index).map(drop))?;
        let mut reader = raw(class, index)?;
        reader.bytes(3).and_then(|_tag_and_owner| reader.u16()).map(i32::from)
    })
}

fn string_array(thread: &mut Thread, texts: &[&[u8]]) -> JResult<Handle> {
    thread.new_array_of(jdk::STRING.core(), texts, |thread, text| strings::from_mutf8(thread, text).map(Some))
}

fn reflect(thread: &mut Thread, class: Owner, index: i32, is_field: bool, may_load: bool) -> JResult<Option<Handle>> {
    static RUNTIME_EXCEPTION: KnownClass = KnownClass::new("java/lang/RuntimeException");
    let is_wanted = |member: &MemberRef| (member.kind == MemberKind::Field) == is_field;
    let member = entry(thread, class.pool, index, |index| class.pool.member_ref(index).filter(is_wanted))?;
    let holder =
        if may_load { Some(resolve::class(thread, class, member.class)?) } else { loaded_class(class, member.class) };
    let Some(holder) = holder else { return Ok(None) };
    let object = match is_field {
        true => lookup::field(holder, member.name, member.descriptor).map(|field| new_field(thread, field)),
        false => lookup::method(holder, member.name, member.descriptor).map(|method| new_executable(thread, method)),
    };
    let name = rjvm_runtime::text(member.name);
    object.unwrap_or_else(|| Err(thread.throw(&RUNTIME_EXCEPTION, format_args!("{holder} has no {name}")))).map(Some)
}
