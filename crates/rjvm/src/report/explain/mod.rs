//! `--explain`: records what happens to the chosen classes, and tells it when the program ends.

mod places;
mod retention;
mod story;
mod summary;
mod trigger;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rjvm_classfile::names;
use rjvm_runtime::events::{Event, Phase};
use rjvm_runtime::{Class, Loader, Thread, backtrace};
use rustc_hash::FxHashMap;

use super::spans::Spans;
use super::{Report, is_jdk_class};
use crate::options::Stream;
use crate::process;
use places::{Loaders, Searcher};
use trigger::Trigger;

/// One request for a class, as it passed from loader to loader.
#[derive(Clone)]
struct Search {
    trigger: Trigger,
    asked: Vec<Arc<Searcher>>,
}

/// One class that was defined. Each loader may define its own by a name.
struct Life {
    name: String,
    loader: Arc<Searcher>,
    is_jdks: bool,
    source: String,
    fingerprint: u64,
    search: Search,
    is_linked: bool,
    initialization: Option<Trigger>,
    timings: Vec<Timing>,
    failure: Option<(Phase, String)>,
    unloaded: Option<Duration>,
}

struct Timing {
    phase: Phase,
    total: Duration,
    /// Without the phases of other classes that it brought about.
    own: Duration,
    is_finished: bool,
}

/// A name that was asked for.
#[derive(Default)]
struct Request {
    /// The latest search on each thread that has not given a class.
    open: FxHashMap<u64, Search>,
    first: Option<Search>,
    /// The loader, and why it could not define the class.
    failure: Option<(Arc<Searcher>, String)>,
    is_defined: bool,
}

#[derive(Default)]
struct SpanNotes {
    /// An index into `lives`.
    life: Option<usize>,
    /// How many Java frames there were when the span began.
    depth: usize,
}

pub struct Recorder {
    patterns: Vec<String>,
    start: Instant,
    spans: Spans<SpanNotes>,
    loaders: Loaders,
    requests: FxHashMap<String, Request>,
    lives: Vec<Life>,
    /// Indices into `lives`, by defining loader and internal name.
    index: FxHashMap<(u64, Box<[u8]>), usize>,
}

/// `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let rest = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    rest.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

impl Recorder {
    pub fn new(patterns: &[String]) -> Recorder {
        let (spans, loaders, requests, lives, index) = Default::default();
        Recorder { patterns: patterns.into(), start: Instant::now(), spans, loaders, requests, lives, index }
    }

    fn is_wanted(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| matches(pattern, name))
    }

    fn life_of(&mut self, class: &Class) -> Option<&mut Life> {
        Some(&mut self.lives[*self.index.get(&(class.loader().number, class.name().into()))?])
    }

    fn asked(&mut self, thread: &Thread, name: String, loader: &'static Loader) {
        let span = self.spans.innermost(thread).filter(|span| span.notes.depth == thread.frames().count());
        let cause = span.and_then(|span| match span.phase {
            Phase::Load => Some(format!("supertype of {}", span.class)),
            Phase::Verify => Some(format!("verification of {}", span.class)),
            Phase::Prepare | Phase::Init => None,
        });
        let (trigger, loader) =
            (Trigger::here(thread, &name, cause, self.start), self.loaders.describe(thread, loader));
        let request = self.requests.entry(name).or_default();
        let fresh = || Search { trigger: trigger.clone(), asked: Vec::new() };
        let search = request.open.entry(thread.number).or_insert_with(fresh);
        if !search.trigger.is_same_place(&trigger) {
            request.first.get_or_insert(std::mem::replace(search, fresh()));
        }
        if !search.asked.iter().any(|asked| asked.number == loader.number) {
            search.asked.push(loader);
        }
    }

    fn loaded(&mut self, thread: &Thread, class: &'static Class, source: &str) {
        let (name, number) = (class.to_string(), self.lives.len());
        if !self.is_wanted(&name) {
            return;
        }
        let request = self.requests.entry(name.clone()).or_default();
        request.is_defined = true;
        let unasked = || Search { trigger: Trigger::here(thread, &name, None, self.start), asked: Vec::new() };
        let search = request.open.remove(&thread.number).unwrap_or_else(unasked);
        self.lives.push(Life {
            name,
            loader: self.loaders.describe(thread, class.loader()),
            is_jdks: is_jdk_class(class),
            source: source.into(),
            fingerprint: places::fingerprint(class.pool.bytes()),
            search,
            is_linked: false,
            initialization: None,
            timings: Vec::new(),
            failure: None,
            unloaded: None,
        });
        self.index.insert((class.loader().number, class.name().into()), number);
        self.spans.innermost(thread).into_iter().for_each(|span| span.notes.life = Some(number));
    }

    fn ended(&mut self, thread: &Thread, loader: &'static Loader, failed: bool) {
        let Some((span, total)) = self.spans.end(thread) else { return };
        let failure = || thread.pending_exception().filter(|_| failed).map(backtrace::describe);
        if let Some(life) = span.notes.life.map(|number| &mut self.lives[number]) {
            life.timings.push(Timing { phase: span.phase, total, own: total - span.nested, is_finished: true });
            life.failure = life.failure.take().or_else(|| Some((span.phase, failure()?)));
        } else if self.is_wanted(&span.class)
            && let Some(failure) = failure()
        {
            let loader = self.loaders.describe(thread, loader);
            self.requests.entry(span.class).or_default().failure.get_or_insert((loader, failure));
        }
    }
}

impl Report for Recorder {
    fn record(&mut self, thread: &Thread, event: &Event) {
        let start = self.start;
        match *event {
            Event::Asked { name, loader } => {
                let name = names::binary_name(name);
                if self.is_wanted(&name) {
                    self.asked(thread, name, loader);
                }
            }
            Event::Began { phase, name, loader } => {
                let life = self.index.get(&(loader.number, name.into())).copied().filter(|_| phase != Phase::Load);
                self.spans.begin(thread, phase, name, SpanNotes { life, depth: thread.frames().count() });
            }
            Event::Ended { loader, failed, .. } => self.ended(thread, loader, failed),
            Event::Loaded { class, source } => self.loaded(thread, class, source),
            Event::Linked { class } => self.life_of(class).into_iter().for_each(|life| life.is_linked = true),
            Event::Initializing { class, cause } => {
                if let Some(life) = self.life_of(class) {
                    life.initialization = Some(Trigger::here(thread, &life.name, Some(cause.to_string()), start));
                }
            }
            Event::Unloaded { class } => {
                self.life_of(class).into_iter().for_each(|it| it.unloaded = Some(start.elapsed()))
            }
            Event::NotFound { .. } => {}
        }
    }

    fn finish(mut self: Box<Self>, thread: &mut Thread) {
        for (_, span) in self.spans.take_unfinished() {
            let (phase, total) = (span.phase, span.start.elapsed());
            let timing = Timing { phase, total, own: total - span.nested, is_finished: false };
            span.notes.life.into_iter().for_each(|number| self.lives[number].timings.push(Timing { ..timing }));
        }
        let living = self.lives.iter().filter(|life| life.unloaded.is_none() && life.loader.is_unloadable);
        let retention = retention::find(thread, &living.map(|life| life.loader.number).collect());
        process::print(Stream::Stderr, summary::Explanation::new(&self, &retention));
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["a.b.C", "*", "a.*", "*.C", "a*b*C", "a.b.C*", "**"] {
            assert!(matches(pattern, "a.b.C"), "{pattern}");
        }
        for pattern in ["C", "a.b", "*.b", "a.b*b.C", "a*C*b*", ""] {
            assert!(!matches(pattern, "a.b.C"), "{pattern}");
        }
    }
}
