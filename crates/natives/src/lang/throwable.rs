//! Stack traces: `Throwable`, `StackTraceElement` and the message of `NullPointerException`.

use rjvm_runtime::jdk::{class, class_loader, throwable};
use rjvm_runtime::{
    Frame, Handle, JResult, KnownClass, Obj, Reference, Thread, backtrace, errors, known_fields, strings,
};

use crate::config::config;
use crate::table::{Rest, natives};

pub(crate) static STACK_TRACE_ELEMENT: KnownClass = KnownClass::new("java/lang/StackTraceElement");

known_fields! { "java/lang/StackTraceElement";
    CLASS: Reference = "declaringClassObject";
    LOADER_NAME: Reference = "classLoaderName";
    MODULE_NAME: Reference = "moduleName";
    MODULE_VERSION: Reference = "moduleVersion";
    CLASS_NAME: Reference = "declaringClass";
    METHOD_NAME: Reference = "methodName";
    FILE_NAME: Reference = "fileName";
    LINE: i32 = "lineNumber";
}
known_fields! { "java/lang/Module"; NAME_OF_MODULE: Reference = "name"; DESCRIPTOR: Reference = "descriptor"; }
known_fields! { "java/lang/module/ModuleDescriptor"; VERSION: Reference = "version"; }
known_fields! { "java/lang/module/ModuleDescriptor$Version"; VERSION_TEXT: Reference = "version"; }

const UNKNOWN_LINE: i32 = -1;
const NATIVE_LINE: i32 = -2;

natives! {
    "java/lang/Throwable" {
        "fillInStackTrace" => |t: &mut Thread, this: Handle, _: Rest| backtrace::fill_in(t, this).map(|()| this),
    }
    "java/lang/StackTraceElement" {
        "initStackTraceElements" => |t: &mut Thread, elements: Handle, thrown: Handle| {
            let record = throwable::BACKTRACE.handle(t, thrown);
            fill_elements(t, elements, record)
        },
        "initStackTraceElements" => |t: &mut Thread, elements: Handle, record: Option<Handle>, _depth: i32| {
            fill_elements(t, elements, record)
        },
    }
    "java/lang/NullPointerException" {
        "getExtendedNPEMessage" => null_pointer_message,
    }
}

fn null_pointer_message(thread: &mut Thread, exception: Handle) -> Option<String> {
    let frame = backtrace::throwing_frame(exception.get(thread))?;
    let is_wanted = !frame.method.is_native() && !config().hides_null_pointer_details;
    is_wanted.then(|| rjvm_interpreter::null_pointer_message(frame.method, frame.bci))?
}

fn fill_elements(thread: &mut Thread, elements: Handle, record: Option<Handle>) -> JResult<()> {
    let frames: Vec<Frame> = record.into_iter().flat_map(|record| backtrace::frames(record.get(thread))).collect();
    if elements.get(thread).length() != Some(frames.len()) {
        return Err(thread.throw_bare(&errors::INDEX_OUT_OF_BOUNDS_EXCEPTION));
    }
    frames.into_iter().enumerate().try_for_each(|(index, frame)| {
        thread.scoped(|thread| {
            let element =
                thread.handle_or_null(elements.get(thread).as_reference_array().and_then(|all| all.at(index)));
            let element = thread.non_null(element)?;
            fill_element(thread, element, frame)
        })
    })
}

/// Makes a `StackTraceElement` describe `frame`.
pub(crate) fn fill_element(thread: &mut Thread, element: Handle, frame: Frame) -> JResult<()> {
    let owner = frame.method.class();
    let mirror = owner.mirror(thread)?;
    if class::NAME.get(mirror.get(thread)).is_none() {
        let name = strings::intern_mutf8(thread, &owner.binary_name())?;
        class::NAME.set_handle(thread, mirror, name);
    }
    let method_name = strings::intern_mutf8(thread, frame.method.name())?;
    METHOD_NAME.set_handle(thread, element, method_name);
    let file_name = owner.source_file().map(|name| strings::intern_mutf8(thread, name)).transpose()?;
    FILE_NAME.set_handle(thread, element, file_name);

    let (element, mirror) = (element.get(thread), mirror.get(thread));
    CLASS.set(element, Some(mirror));
    CLASS_NAME.set(element, class::NAME.get(mirror));
    LINE.set(
        element,
        if frame.method.is_native() { NATIVE_LINE } else { frame.line().map_or(UNKNOWN_LINE, i32::from) },
    );
    LOADER_NAME.set(element, owner.loader().object(thread).and_then(|loader| class_loader::NAME.get(loader)));
    if let Some(module) = class::MODULE.exists(mirror).then(|| class::MODULE.get(mirror)).flatten() {
        MODULE_NAME.set(element, NAME_OF_MODULE.get(module));
        MODULE_VERSION.set(element, version_of(module));
    }
    Ok(())
}

fn version_of(module: Obj) -> Option<Obj> {
    VERSION_TEXT.get(VERSION.get(DESCRIPTOR.get(module)?)?)
}

/// A `StackTraceElement[]`. The caller keeps the frames' classes alive.
pub(crate) fn new_elements(thread: &mut Thread, frames: &[Frame]) -> JResult<Handle> {
    let class = STACK_TRACE_ELEMENT.initialized(thread)?;
    thread.new_array_of(class, frames, |thread, &frame| {
        let element = thread.new_instance(class)?;
        fill_element(thread, element, frame).map(|()| Some(element))
    })
}
