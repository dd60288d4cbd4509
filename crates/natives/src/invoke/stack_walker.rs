//! `StackWalker`. The library calls in once, is called back with the first batch of frames, and fetches the rest.

use std::cell::RefCell;
use std::ops::Range;
use std::vec;

use rjvm_linker::Member;
use rjvm_runtime::{
    Class, Frame, Handle, JResult, KnownClass, KnownMethod, Metadata, Method, Obj, Reference, Thread, Traits, Value,
    errors, known_fields, settings,
};

use super::member_name::{bind_method, describe, method_flags, target_of};
use crate::lang::throwable::fill_element;
use crate::table::{Rest, natives};

const WALKER: &str = "java/lang/StackStreamFactory$AbstractStackWalker";
static CONSUME: KnownMethod = KnownMethod::new(WALKER, "doStackWalk", "(JIIII)Ljava/lang/Object;");
static RESOLVED_METHOD: KnownClass = KnownClass::new("java/lang/invoke/ResolvedMethodName");

known_fields! { "java/lang/StackFrameInfo";
    BCI: i32 = "bci";
    /// Up to 21.
    MEMBER_NAME: Reference = "memberName";
    /// From 25 on, as are all below.
    NAME: Reference = "name";
    TYPE: Reference = "type";
}
known_fields! { "java/lang/ClassFrameInfo"; CLASS_OR_METHOD: Reference = "classOrMemberName"; FLAGS: i32 = "flags"; }
known_fields! { "java/lang/invoke/ResolvedMethodName"; HOLDER: Reference = "vmholder"; METHOD_ID: u32 = "vmtarget"; }

// The bits of a walk's mode.
const CLASSES_ONLY: i64 = 0x2;
/// Up to 21.
const FINDS_CALLER: i64 = 0x4;
const SHOWS_HIDDEN: i64 = 0x20;
const SHOWS_LOCALS: i64 = 0x100;

/// The bits of `ClassFrameInfo.flags` that are the VM's.
const MEMBER_FLAGS: i32 = 0xff_ffff;
const HIDDEN_MEMBER: i32 = 0x40_0000;

thread_local! {
    /// The frames left to each walk in progress, outermost walk first. An anchor is a place here, counted from 1.
    static WALKS: RefCell<Vec<vec::IntoIter<Frame>>> = const { RefCell::new(Vec::new()) };
}

type Any = Option<Handle>;

// Up to 21 a batch is given by its start and length, and answered by its end. From 25 on it is the other way round.
natives! {
    "java/lang/StackStreamFactory" {
        "checkStackWalkModes" => |_: &mut Thread| true,
    }
    "java/lang/StackStreamFactory$AbstractStackWalker" {
        "callStackWalk" => |t: &mut Thread, this: Handle, mode: i64, skip: i32, count: i32, start: i32, buffer: Handle| {
            walk(t, this, skip, Batch { mode, buffer, places: start..start + count })
        },
        "callStackWalk" =>
        |t: &mut Thread, this: Handle, mode: i64, skip: i32, _: Any, _: Any, count: i32, start: i32, buffer: Handle| {
            walk(t, this, skip, Batch { mode, buffer, places: start..start + count })
        },
        "callStackWalk" =>
        |t: &mut Thread, this: Handle, mode: i32, skip: i32, _: Any, _: Any, end: i32, start: i32, buffer: Handle| {
            walk(t, this, skip, Batch { mode: mode.into(), buffer, places: start..end })
        },
        "fetchStackFrames" => |t: &mut Thread, _: Handle, mode: i64, anchor: i64, count: i32, start: i32, buffer: Handle| {
            Batch { mode, buffer, places: start..start + count }.fill(t, anchor).map(|filled| start + filled)
        },
        "fetchStackFrames" =>
        |t: &mut Thread, _: Handle, mode: i32, anchor: i64, _: i32, end: i32, start: i32, buffer: Handle| {
            Batch { mode: mode.into(), buffer, places: start..end }.fill(t, anchor)
        },
        "setContinuation" => |t: &mut Thread, _: Rest| {
            Err::<(), _>(t.throw(&errors::UNSUPPORTED_OPERATION_EXCEPTION, "rjvm does not support continuations"))
        },
    }
    "java/lang/StackFrameInfo" {
        "expandStackFrameInfo" => expand,
    }
    "java/lang/StackTraceElement" {
        "initStackTraceElement" => |t: &mut Thread, element: Handle, info: Handle| {
            frame_of(t, info).and_then(|frame| fill_element(t, element, frame))
        },
    }
}

/// The places of the library's buffer that are to be filled.
struct Batch {
    mode: i64,
    buffer: Handle,
    places: Range<i32>,
}

fn is_walker(class: &'static Class) -> bool {
    class.is_boot_class("java/lang/StackWalker") || class.superclasses().any(|class| class.is_boot_class(WALKER))
}

fn walk(thread: &mut Thread, walker: Handle, skip: i32, batch: Batch) -> JResult<Value> {
    if batch.mode & SHOWS_LOCALS != 0 {
        return Err(thread.throw(&errors::UNSUPPORTED_OPERATION_EXCEPTION, "rjvm does not support LiveStackFrame"));
    }
    let finds_caller = batch.mode & FINDS_CALLER != 0;
    let shows_hidden = (batch.mode & SHOWS_HIDDEN != 0 || settings().shows_hidden_frames) && !finds_caller;
    let frames = thread.frames().skip_while(|frame| is_walker(frame.method.class())).skip(skip as usize);
    // They stay on the stack until this returns, and so keep their classes alive.
    let frames: Vec<Frame> = frames.filter(|frame| shows_hidden || !frame.method.has(Traits::HIDDEN)).collect();
    if let Some(asker) = frames.first().filter(|frame| finds_caller && frame.method.has(Traits::CALLER_SENSITIVE)) {
        let signature = asker.method.source_signature();
        let message = format_args!("StackWalker::getCallerClass called from @CallerSensitive '{signature}' method");
        return Err(thread.throw(&errors::UNSUPPORTED_OPERATION_EXCEPTION, message));
    }
    let anchor = WALKS.with_borrow_mut(|walks| {
        walks.push(frames.into_iter());
        walks.len() as i64
    });
    let result = batch.fill(thread, anchor).and_then(|filled| {
        let start = batch.places.start;
        let size = if settings().java_version < 25 { batch.places.len() as i32 } else { filled };
        CONSUME.call(
            thread,
            &[walker.into(), anchor.into(), skip.into(), size.into(), start.into(), (start + filled).into()],
        )
    });
    WALKS.with_borrow_mut(Vec::pop);
    result
}

impl Batch {
    /// Gives the number of frames.
    fn fill(&self, thread: &mut Thread, anchor: i64) -> JResult<i32> {
        if self.places.start < 0 || self.buffer.get(thread).length() < Some(self.places.end as usize) {
            return Err(thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, "not enough space in buffers"));
        }
        let next = || WALKS.with_borrow_mut(|walks| walks.get_mut((anchor as usize).checked_sub(1)?)?.next());
        let mut filled = 0;
        for (place, frame) in self.places.clone().zip(std::iter::from_fn(next)) {
            thread.scoped(|thread| self.put(thread, place as usize, frame))?;
            filled += 1;
        }
        Ok(filled)
    }

    fn put(&self, thread: &mut Thread, place: usize, Frame { method, bci }: Frame) -> JResult<()> {
        let mirror = method.class().mirror(thread)?;
        let has_member_names = settings().java_version < 25;
        if has_member_names && self.mode & CLASSES_ONLY != 0 {
            thread.put_element(self.buffer, place, Some(mirror));
            return Ok(());
        }
        let info = thread.handle_or_null(self.buffer.get(thread).as_reference_array().and_then(|all| all.at(place)));
        let info = thread.non_null(info)?;
        if has_member_names {
            BCI.set(info.get(thread), bci.into());
            let name = MEMBER_NAME.handle(thread, info);
            return thread.non_null(name).and_then(|name| bind_method(thread, name, method.class(), method, false));
        }
        let hidden = if method.has(Traits::HIDDEN) { HIDDEN_MEMBER } else { 0 };
        FLAGS.set(info.get(thread), FLAGS.get(info.get(thread)) & !MEMBER_FLAGS | method_flags(method) | hidden);
        if self.mode & CLASSES_ONLY != 0 {
            CLASS_OR_METHOD.set_handle(thread, info, mirror);
            return Ok(());
        }
        let resolved = RESOLVED_METHOD.initialized(thread).and_then(|class| thread.new_instance(class))?;
        HOLDER.set_handle(thread, resolved, mirror);
        METHOD_ID.set(resolved.get(thread), method.id());
        CLASS_OR_METHOD.set_handle(thread, info, resolved);
        BCI.set(info.get(thread), bci.into());
        Ok(())
    }
}

fn method_of(info: Obj) -> Option<&'static Method> {
    if MEMBER_NAME.exists(info) {
        let Member::Method(method) = target_of(MEMBER_NAME.get(info)?)? else { return None };
        return Some(method);
    }
    let resolved = CLASS_OR_METHOD.get(info).filter(|&it| RESOLVED_METHOD.is(Class::of(it)))?;
    // SAFETY: `put` stored the id, beside a mirror that keeps the method alive.
    Some(unsafe { Method::from_id(METHOD_ID.get(resolved)) })
}

fn frame_of(thread: &mut Thread, info: Handle) -> JResult<Frame> {
    let method = thread.non_null(method_of(info.get(thread)))?;
    Ok(Frame { method, bci: BCI.get(info.get(thread)) as u16 })
}

/// The library turns the descriptor into a `MethodType` when it is asked for one.
fn expand(thread: &mut Thread, info: Handle) -> JResult<()> {
    let method = frame_of(thread, info)?.method;
    describe(thread, info, [&NAME, &TYPE], Member::Method(method))
}
