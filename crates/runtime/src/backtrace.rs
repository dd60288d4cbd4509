//! A throwable's record of the stack.
//!
//! It is an `int[]`: whether the innermost frame was hidden, then a method id and a bytecode index for each frame.
//! If some of the classes can be unloaded, it is an `Object[]` of that array and of what keeps them alive.

use rjvm_classfile::names::INIT;
use rjvm_heap::{Obj, RootCell};
use smallvec::SmallVec;

use crate::jdk::{self, throwable};
use crate::{Class, Frame, Handle, JResult, Metadata, Method, Thread, settings, strings};

/// Records the current stack in `exception`, without the frames that are making the exception.
pub fn fill_in(thread: &mut Thread, exception: Handle) -> JResult<()> {
    let class = exception.class(thread);
    let is_own = |frame: &Frame, name: &[u8]| class.is_subtype_of(frame.method.class()) && frame.method.name() == name;
    let frames = thread.frames().skip_while(|frame| is_own(frame, b"fillInStackTrace"));
    let mut frames = frames.skip_while(|frame| is_own(frame, INIT)).peekable();

    let mut words = SmallVec::<[i32; 128]>::from_elem(frames.peek().is_some_and(|frame| !frame.is_shown()).into(), 1);
    let mut holders = SmallVec::<[&'static RootCell; 4]>::new();
    for frame in frames.filter(Frame::is_shown).take(settings().max_stack_trace_depth) {
        words.extend([frame.method.id() as i32, i32::from(frame.bci)]);
        let holder = frame.method.class().layout.holder();
        holders.extend(holder.filter(|&holder| !holders.iter().any(|&known| std::ptr::eq(known, holder))));
    }
    let mut record = thread.new_primitive_array(&words)?;
    if !holders.is_empty() {
        let parts: Vec<_> = [Some(record)].into_iter().chain(holders.into_iter().map(Handle::of_cell)).collect();
        record = thread.new_array_of(jdk::OBJECT.core(), parts, |_, part| Ok(part))?;
    }
    throwable::BACKTRACE.set_handle(thread, exception, record);
    throwable::DEPTH.set(exception.get(thread), words.len() as i32 / 2);
    Ok(())
}

fn words(record: Obj<'_>) -> &[i32] {
    let words = record.as_reference_array().map_or(Some(record), |parts| parts.iter().next().flatten());
    words.and_then(Obj::as_array).map_or(&[], |words| words.as_slice())
}

/// The frames in a `Throwable.backtrace`, innermost first. They are good while it is reachable.
pub fn frames(record: Obj<'_>) -> impl Iterator<Item = Frame> {
    words(record).get(1..).unwrap_or_default().chunks_exact(2).map(|pair| {
        // SAFETY: `fill_in` wrote the id, and the record keeps the method's class alive.
        Frame { method: unsafe { Method::from_id(pair[0] as u32) }, bci: pair[1] as u16 }
    })
}

/// The frame that threw, unless it is hidden.
pub fn throwing_frame(exception: Obj) -> Option<Frame> {
    let record = throwable::BACKTRACE.get(exception)?;
    frames(record).next().filter(|_| words(record)[0] == 0)
}

/// The class and message of a throwable, read without running Java code.
pub fn summary(exception: Obj) -> String {
    match throwable::MESSAGE.get(exception) {
        Some(message) => format!("{}: {}", Class::of(exception), strings::to_string(message)),
        None => Class::of(exception).to_string(),
    }
}

/// The stack trace of a throwable and its causes, for when the library cannot print it.
pub fn describe(exception: Obj) -> String {
    const MAX_CAUSES: usize = 16;
    let causes =
        std::iter::successors(Some(exception), |&last| throwable::CAUSE.get(last).filter(|&next| next != last));
    let traces = causes.take(MAX_CAUSES).map(|exception| {
        let lines = throwable::BACKTRACE.get(exception).into_iter().flat_map(frames);
        lines.fold(summary(exception), |text, frame| format!("{text}\n\tat {frame}"))
    });
    traces.collect::<Vec<_>>().join("\nCaused by: ")
}
