//! `-verbose:class`: a line for each step in a class's life, in the form of HotSpot's unified log.

use std::fs::File;
use std::io::{self, Write};
use std::time::Instant;

use rjvm_runtime::events::{self, Event};
use rjvm_runtime::{Metadata, Thread};

use super::{application_frame, is_jdk_class};
use crate::options::{Stream, Trace};
use crate::process;

pub fn subscribe(trace: &Trace) -> io::Result<()> {
    if !(trace.load || trace.link || trace.init || trace.unload) {
        return Ok(());
    }
    let (trace, start) = (trace.clone(), Instant::now());
    let is_stderr = trace.output.as_ref().is_some_and(|path| path == "/dev/stderr");
    let file = trace.output.as_ref().filter(|_| !is_stderr).map(File::create).transpose()?;
    events::subscribe(Box::new(move |thread, event| {
        let Some((tag, text)) = describe(&trace, thread, event) else { return };
        let line = format!("[{:.3}s][info][class,{tag}] {text}\n", start.elapsed().as_secs_f64());
        match file.as_ref() {
            Some(mut file) => _ = file.write_all(line.as_bytes()),
            None => process::print(if is_stderr { Stream::Stderr } else { Stream::Stdout }, line),
        }
    }));
    Ok(())
}

fn describe(trace: &Trace, thread: &Thread, event: &Event) -> Option<(&'static str, String)> {
    let shows = |is_selected: bool, class| is_selected && !(trace.application_only && is_jdk_class(class));
    Some(match *event {
        Event::Loaded { class, source } if shows(trace.load, class) => ("load", format!("{class} source: {source}")),
        Event::Linked { class } if shows(trace.link, class) => ("link", class.to_string()),
        Event::Initializing { class, cause } if shows(trace.init, class) => {
            let place = application_frame(thread).map(|frame| format!(" at {frame}")).unwrap_or_default();
            ("init", format!("{class} cause: {cause}{place}"))
        }
        Event::Unloaded { class } if shows(trace.unload, class) => {
            ("unload", format!("unloading class {class} {:#018x}", class.id()))
        }
        _ => return None,
    })
}
