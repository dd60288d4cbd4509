//! What rjvm tells of the class life cycle. Each report listens to the runtime's events, and costs nothing when off.

mod explain;
mod spans;
mod timeline;
mod trace;

use std::path::Path;

use parking_lot::Mutex;
use rjvm_runtime::events::{self, Event};
use rjvm_runtime::modules::Package;
use rjvm_runtime::{Class, ClassTraits, Frame, Thread, Traits};

use crate::StartError;
use crate::options::VmOptions;

/// A report that is completed when the program ends.
trait Report: Send {
    fn record(&mut self, thread: &Thread, event: &Event);
    fn finish(self: Box<Self>, thread: &mut Thread);
}

static REPORTS: Mutex<Vec<Box<dyn Report>>> = Mutex::new(Vec::new());

/// Comes before any class is loaded.
pub fn start(options: &VmOptions) -> Result<(), StartError> {
    let unwritable =
        |path: Option<&Path>, cause| StartError::LogFile { path: path.unwrap_or("".as_ref()).into(), cause };
    trace::subscribe(&options.trace).map_err(|cause| unwritable(options.trace.output.as_deref(), cause))?;
    let mut reports = REPORTS.lock();
    if let Some(path) = &options.timeline {
        reports.push(Box::new(timeline::Timeline::create(path).map_err(|cause| unwritable(Some(path), cause))?));
    }
    if !options.explain.is_empty() {
        reports.push(Box::new(explain::Recorder::new(&options.explain)));
    }
    if !reports.is_empty() {
        events::subscribe(Box::new(|thread, event| REPORTS.lock().iter_mut().for_each(|it| it.record(thread, event))));
        rjvm_natives::on_halt(finish);
    }
    Ok(())
}

/// Only the first call does anything.
pub fn finish(thread: &mut Thread) {
    let reports = std::mem::take(&mut *REPORTS.lock());
    reports.into_iter().for_each(|report| report.finish(thread));
}

/// Whether the JDK or the VM supplied the class.
pub fn is_jdk_class(class: &Class) -> bool {
    class.traits.contains(ClassTraits::TRUSTED)
        || Package::of(class).is_some_and(|package| package.module.description.location.starts_with(b"jrt:/"))
}

/// The innermost frame outside the JDK.
fn application_frame(thread: &Thread) -> Option<Frame> {
    thread.frames().find(|frame| !frame.method.has(Traits::HIDDEN) && !is_jdk_class(frame.method.class()))
}

/// As in `1 class` and `2 classes`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}
