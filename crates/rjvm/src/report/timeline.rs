//! `--timeline`: the phases as nested spans in the Trace Event Format, with a track for each thread.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rjvm_runtime::events::Event;
use rjvm_runtime::thread::java;
use rjvm_runtime::{Thread, backtrace};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::spans::{Span, Spans};
use super::{Report, application_frame};
use crate::options::Stream;
use crate::process;

/// What the viewer shows for a selected span.
type Details = Map<String, Value>;

pub struct Timeline {
    path: PathBuf,
    /// Spans are written as they end, so a long run holds none in memory. The first error ends the writing.
    out: io::Result<BufWriter<File>>,
    start: Instant,
    spans: Spans<Details>,
    thread_names: FxHashMap<u64, String>,
}

impl Timeline {
    pub fn create(path: &Path) -> io::Result<Timeline> {
        let mut out = BufWriter::new(File::create(path)?);
        let process = json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "rjvm"}});
        write!(out, "{{\"traceEvents\":[\n{process}")?;
        let (spans, thread_names) = Default::default();
        Ok(Timeline { path: path.into(), out: Ok(out), start: Instant::now(), spans, thread_names })
    }

    fn write(&mut self, event: Value) {
        if let Ok(Err(error)) = self.out.as_mut().map(|out| write!(out, ",\n{event}")) {
            self.out = Err(error);
        }
    }

    fn write_span(&mut self, thread: u64, span: Span<Details>, length: Duration) {
        let micros = |time: Duration| time.as_nanos() as f64 / 1000.0;
        let (phase, start) = (span.phase.to_string(), span.start - self.start);
        self.write(json!({
            "ph": "X", "name": format!("{phase} {}", span.class), "cat": phase, "pid": 1, "tid": thread,
            "ts": micros(start), "dur": micros(length), "args": span.notes,
        }));
    }

    fn note(&mut self, thread: &Thread, key: &str, value: Option<impl ToString>) {
        if let Some((span, value)) = self.spans.innermost(thread).zip(value) {
            span.notes.insert(key.into(), value.to_string().into());
        }
    }
}

impl Report for Timeline {
    fn record(&mut self, thread: &Thread, event: &Event) {
        match *event {
            Event::Began { phase, name, loader } => {
                self.spans.begin(thread, phase, name, Details::new());
                self.note(thread, "loader", Some(loader.describe(thread)));
            }
            Event::Loaded { class, source } => {
                self.spans.innermost(thread).into_iter().for_each(|span| span.class = class.to_string());
                self.note(thread, "source", Some(source));
                self.note(thread, "at", application_frame(thread));
            }
            Event::Initializing { cause, .. } => {
                self.note(thread, "cause", Some(cause));
                self.note(thread, "at", application_frame(thread));
            }
            Event::Ended { failed, .. } => {
                self.note(thread, "failure", thread.pending_exception().filter(|_| failed).map(backtrace::summary));
                if let Some((span, length)) = self.spans.end(thread) {
                    self.write_span(thread.number, span, length);
                }
            }
            _ => return,
        }
        self.thread_names.extend(thread.java_thread().map(|object| (thread.number, java::name_of(object))));
    }

    fn finish(mut self: Box<Self>, _: &mut Thread) {
        let end = Instant::now();
        for (thread, mut span) in self.spans.take_unfinished() {
            span.notes.insert("unfinished".into(), true.into());
            let length = end - span.start;
            self.write_span(thread, span, length);
        }
        for (thread, name) in std::mem::take(&mut self.thread_names) {
            self.write(json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": thread, "args": {"name": name}}));
        }
        if let Err(error) = self.out.and_then(|mut out| out.write_all(b"\n]}\n").and_then(|()| out.flush())) {
            process::print(Stream::Stderr, format_args!("rjvm: cannot write {}: {error}\n", self.path.display()));
        }
    }
}
