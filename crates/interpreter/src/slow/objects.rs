//! The slow paths of allocation and locking.

use rjvm_runtime::{Class, Handle, JResult, KnownMethod, Thread, Thrown, errors, monitor};

use crate::execute::machine::{At, Resume};
use crate::execute::operands::Word;

fn give(thread: &Thread, object: Handle) -> JResult<Resume> {
    Ok(Resume::With(object.get(thread).bits().into(), 1))
}

pub fn new_instance(thread: &mut Thread, at: At) -> JResult<Resume> {
    let object = thread.new_instance(<&Class>::from_bits(at.ip.e().into()))?;
    give(thread, object)
}

pub fn new_array(thread: &mut Thread, at: At) -> JResult<Resume> {
    let length = thread.checked_length(at.get(at.ip.b) as i32)?;
    let array = thread.new_array(<&Class>::from_bits(at.ip.e().into()), length)?;
    give(thread, array)
}

pub fn new_nested_arrays(thread: &mut Thread, at: At) -> JResult<Resume> {
    let class = <&Class>::from_bits(at.ip.e().into());
    let lengths: smallvec::SmallVec<[i32; 4]> = (0..at.ip.c()).map(|index| at.get(at.ip.b + index) as i32).collect();
    let array = thread.new_nested_arrays(class, &lengths)?;
    give(thread, array)
}

pub fn register_finalizer(thread: &mut Thread, at: At) -> JResult<Resume> {
    static REGISTER: KnownMethod = KnownMethod::new("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V");
    if rjvm_runtime::settings().runs_finalizers {
        REGISTER.call(thread, &[at.handle(at.ip.b).into()])?;
    }
    Ok(Resume::After(1))
}

pub fn enter(thread: &mut Thread, at: At) -> JResult<Resume> {
    let object = thread.non_null(at.handle(at.ip.b))?;
    monitor::enter(thread, object);
    Ok(Resume::After(1))
}

pub fn exit(thread: &mut Thread, at: At) -> JResult<Resume> {
    let was_held = at.object(thread, at.ip.b).is_some_and(|object| monitor::exit(thread, object));
    if was_held { Ok(Resume::After(1)) } else { Err(monitor::throw_not_owner(thread)) }
}

pub fn lock_method(thread: &mut Thread, at: At) -> JResult<Resume> {
    if at.ip.b != 0 {
        return enter(thread, at);
    }
    let mirror = at.code().tables.method.class().mirror(thread)?;
    monitor::enter(thread, mirror);
    Ok(Resume::After(1))
}

/// Leaves every monitor that the frame holds, and tells how many more than its method's own there were.
pub fn leave_monitors(thread: &Thread, at: At) -> isize {
    let tables = at.code().tables;
    let Some(depth) = tables.lock_depth_slot.map(|slot| at.get(slot) as u32 as usize) else { return 0 };
    let surplus = thread.locks.depth() as isize - depth as isize - isize::from(tables.method.is_synchronized());
    monitor::exit_down_to(thread, depth);
    surplus
}

pub fn unlock_method(thread: &mut Thread, at: At) -> JResult<Resume> {
    if leave_monitors(thread, at) == 0 { Ok(Resume::After(1)) } else { Err(throw_unbalanced(thread)) }
}

/// JVMS 2.11.10.
pub fn throw_unbalanced(thread: &mut Thread) -> Thrown {
    thread.throw_bare(&errors::ILLEGAL_MONITOR_STATE_EXCEPTION)
}
