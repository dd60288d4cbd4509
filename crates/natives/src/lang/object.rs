//! `Object`, and the classes whose few natives need no more than an object.

use std::time::{Duration, Instant};

use rjvm_runtime::{Class, ClassTraits, Handle, JResult, KnownMethod, Obj, Thread, errors, jdk, monitor, strings};

use crate::table::leaf::Ref;
use crate::table::{intrinsics, natives};

static REGISTER_FINALIZER: KnownMethod =
    KnownMethod::new("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V");

natives! {
    "java/lang/Object" {
        "getClass" => |t: &mut Thread, this: Handle| this.class(t),
        "clone" => clone,
        "notify" | "notifyAll" => |t: &mut Thread, _: Handle| Err::<(), _>(monitor::throw_not_owner(t)),
        "wait" | "wait0" => wait,
    }
}

intrinsics! {
    "java/lang/Object" {
        "getClass" => |t: &Thread, this: Obj| Class::of(this).existing_mirror(t).map(Ref::to),
        "hashCode" => |t: &Thread, this: Obj| t.identity_hash(this),
        "clone" => try_clone,
        "notify" => |t: &Thread, this: Obj| monitor::notify(t, this, false).then_some(()),
        "notifyAll" => |t: &Thread, this: Obj| monitor::notify(t, this, true).then_some(()),
    }
    "java/lang/String" {
        "intern" => |t: &Thread, this: Obj| Ref::to(strings::intern(t, this)),
    }
    "java/lang/StringUTF16" {
        "isBigEndian" => |_: &Thread| cfg!(target_endian = "big"),
    }
    "java/lang/Float" {
        "floatToRawIntBits" => |_: &Thread, value: f32| value.to_bits() as i32,
        "intBitsToFloat" => |_: &Thread, bits: i32| f32::from_bits(bits as u32),
    }
    "java/lang/Double" {
        "doubleToRawLongBits" => |_: &Thread, value: f64| value.to_bits() as i64,
        "longBitsToDouble" => |_: &Thread, bits: i64| f64::from_bits(bits as u64),
    }
}

/// A `Reference` cannot be copied, because the collector may hold it in a list.
fn is_cloneable(class: &Class) -> bool {
    class.extends(jdk::CLONEABLE.core()) && !matches!(class.layout.shape, rjvm_heap::Shape::Reference(_))
}

fn try_clone(thread: &Thread, original: Obj) -> Option<Ref> {
    let class = Class::of(original);
    let copy = match original.length() {
        Some(length) => thread.try_new_array(class, length as u32)?,
        None if is_cloneable(class) && !class.traits.contains(ClassTraits::HAS_FINALIZER) => {
            thread.try_new_instance(class)?
        }
        None => return None,
    };
    copy.copy_contents_from(original);
    Some(Ref::to(copy))
}

fn clone(thread: &mut Thread, original: Handle) -> JResult<Handle> {
    let class = original.class(thread);
    if !is_cloneable(class) {
        return Err(thread.throw(&errors::CLONE_NOT_SUPPORTED_EXCEPTION, class));
    }
    let copy = thread.new_copy(original)?;
    if class.traits.contains(ClassTraits::HAS_FINALIZER) && rjvm_runtime::settings().runs_finalizers {
        REGISTER_FINALIZER.call(thread, &[copy.into()])?;
    }
    Ok(copy)
}

fn wait(thread: &mut Thread, this: Handle, millis: i64) -> JResult<()> {
    let Ok(millis) = u64::try_from(millis) else {
        return Err(thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "timeout value is negative"));
    };
    let deadline = (millis != 0).then(|| Instant::now().checked_add(Duration::from_millis(millis))).flatten();
    monitor::wait(thread, this, deadline)
}
