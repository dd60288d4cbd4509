//! The phases that are under way, which nest on each thread.

use std::time::{Duration, Instant};

use rjvm_classfile::names;
use rjvm_runtime::Thread;
use rjvm_runtime::events::Phase;
use rustc_hash::FxHashMap;

pub struct Span<T> {
    pub phase: Phase,
    /// The binary name, which is not final for a hidden or nameless class until it is loaded.
    pub class: String,
    pub start: Instant,
    /// The time spent in the spans within this one.
    pub nested: Duration,
    pub notes: T,
}

/// By thread number, outermost first.
#[derive(Default)]
pub struct Spans<T>(FxHashMap<u64, Vec<Span<T>>>);

impl<T> Spans<T> {
    pub fn begin(&mut self, thread: &Thread, phase: Phase, name: &[u8], notes: T) {
        let span =
            Span { phase, class: names::binary_name(name), start: Instant::now(), nested: Duration::ZERO, notes };
        self.0.entry(thread.number).or_default().push(span);
    }

    pub fn innermost(&mut self, thread: &Thread) -> Option<&mut Span<T>> {
        self.0.get_mut(&thread.number)?.last_mut()
    }

    /// Gives the span with its length.
    pub fn end(&mut self, thread: &Thread) -> Option<(Span<T>, Duration)> {
        let span = self.0.get_mut(&thread.number)?.pop()?;
        let length = span.start.elapsed();
        match self.innermost(thread) {
            Some(outer) => outer.nested += length,
            None => _ = self.0.remove(&thread.number),
        }
        Some((span, length))
    }

    /// Takes the spans that have not ended, each with its thread's number.
    pub fn take_unfinished(&mut self) -> Vec<(u64, Span<T>)> {
        self.0.drain().flat_map(|(thread, spans)| spans.into_iter().map(move |span| (thread, span))).collect()
    }
}
