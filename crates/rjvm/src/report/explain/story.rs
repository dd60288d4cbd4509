//! One class's story, as text.

use std::fmt::{Display, Formatter, Result};
use std::sync::Arc;
use std::time::Duration;

use rjvm_loader::source::ClassPath;
use rjvm_loader::{Library, sources};
use rjvm_runtime::events::Phase;
use rjvm_runtime::loader;

use super::places::{self, Searcher};
use super::retention::Path;
use super::trigger::Trigger;
use super::{Life, Request};

const LABEL_WIDTH: usize = 15;
/// Of an exception's stack trace, and of each cause's.
const MAX_TRACE_LINES: usize = 6;

/// A label, then lines that are aligned after it. No lines, no label.
pub fn entry(out: &mut Formatter, label: &str, lines: impl IntoIterator<Item: Display>) -> Result {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(lines).try_for_each(|(label, line)| writeln!(out, "  {label:LABEL_WIDTH$} {line}"))
}

pub fn millis(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}

fn with_stack(out: &mut Formatter, label: &str, trigger: &Trigger) -> Result {
    entry(out, label, [trigger])?;
    entry(out, "", trigger.frames().iter().map(|frame| format!("  {frame}")))
}

fn asked(out: &mut Formatter, loaders: &[Arc<Searcher>]) -> Result {
    let names: Vec<&str> = loaders.iter().map(|loader| &*loader.name).collect();
    entry(out, "asked", (!names.is_empty()).then(|| names.join(", then ")))
}

fn failure(out: &mut Formatter, phase: Phase, trace: &str) -> Result {
    let lines = trace.lines().scan(0, |frames, line| {
        *frames = if line.starts_with('\t') { *frames + 1 } else { 0 };
        Some((*frames <= MAX_TRACE_LINES).then(|| line.replace('\t', "  ")))
    });
    entry(out, &format!("{phase} FAILED"), lines.flatten())
}

pub fn of_life(out: &mut Formatter, life: &Life, path: Option<&Path>) -> Result {
    writeln!(out, "\n{}, defined by {}", life.name, life.loader.name)?;
    asked(out, &life.search.asked)?;
    entry(out, "loaded from", [&life.source])?;
    shadowed(life).try_for_each(|copy| entry(out, "shadows", [copy]))?;
    with_stack(out, "loaded for", &life.search.trigger)?;
    match &life.initialization {
        Some(trigger) if trigger.has_same_stack(&life.search.trigger) => {
            entry(out, "initialized by", [format!("{trigger}, with the same stack")])?;
        }
        Some(trigger) => with_stack(out, "initialized by", trigger)?,
        None => entry(out, "initialized", [if life.is_linked { "never" } else { "never, nor linked" }])?,
    }
    let timings = life.timings.iter().map(|timing| {
        let own = (timing.own < timing.total * 9 / 10).then(|| format!(" (own {})", millis(timing.own)));
        let state = if timing.is_finished { "" } else { " and NOT FINISHED" };
        format!("{} {}{}{state}", timing.phase, millis(timing.total), own.unwrap_or_default())
    });
    entry(out, "time", [Vec::from_iter(timings).join(", ")])?;
    life.failure.iter().try_for_each(|(phase, trace)| failure(out, *phase, trace))?;
    match life.unloaded {
        Some(time) => entry(out, "unloaded", [format!("at {:.3}s", time.as_secs_f64())]),
        None if life.loader.is_unloadable => retention(out, path),
        None => Ok(()),
    }
}

/// The other copies that the defining loader and its parents have.
pub fn shadowed(life: &Life) -> impl Iterator<Item = String> {
    let mut loaders: Vec<&Searcher> = life.search.asked.iter().map(|loader| &**loader).collect();
    loaders.extend(life.loader.lineage().filter(|it| !life.search.asked.iter().any(|asked| asked.number == it.number)));
    let copies = loaders.into_iter().flat_map(|loader| loader.copies(&life.name));
    copies.filter(|copy| !places::is_same_place(&copy.url, &life.source)).map(|copy| {
        let bytes = if copy.fingerprint == Some(life.fingerprint) { "same bytes" } else { "DIFFERENT bytes" };
        format!("{} ({bytes})", copy.url)
    })
}

pub fn retention(out: &mut Formatter, path: Option<&Path>) -> Result {
    match path {
        Some(path) => entry(out, if path.is_soft { "softly held by" } else { "kept alive by" }, &path.steps),
        None => entry(out, "unreachable", ["a full collection would unload it"]),
    }
}

/// For a name that was asked for, and never gave a class.
pub fn of_request(out: &mut Formatter, name: &str, request: &Request) -> Result {
    let search = request.first.as_ref().or(request.open.values().next());
    let loaders = search.map_or(&[][..], |search| &search.asked);
    writeln!(out, "\n{name} was {}", if request.failure.is_some() { "found, but not loaded" } else { "never found" })?;
    asked(out, loaders)?;
    search.iter().try_for_each(|search| with_stack(out, "wanted for", &search.trigger))?;
    if let Some((loader, trace)) = &request.failure {
        entry(out, "found by", [&loader.name])?;
        entry(out, "found in", loader.copies(name).first().map(|copy| &copy.url))?;
        return failure(out, Phase::Load, trace);
    }
    let places =
        loaders.iter().rev().flat_map(|it| it.places().into_iter().map(|place| format!("{}: {place}", it.name)));
    entry(out, "searched", places)?;
    near_misses(out, name, loaders.iter().map(|loader| loader.class_path()))
}

pub fn of_unasked(out: &mut Formatter, pattern: &str) -> Result {
    if pattern.contains('*') {
        return writeln!(out, "\nNo class that matches {pattern} was asked for");
    }
    writeln!(out, "\n{pattern} was never asked for")?;
    near_misses(out, pattern, [].into_iter())
}

/// Looks on these paths and the class path, in the JDK, and among the loaded classes.
fn near_misses<'p>(out: &mut Formatter, name: &str, paths: impl Iterator<Item = &'p ClassPath>) -> Result {
    let mut paths: Vec<&ClassPath> = paths.collect();
    paths.extend(Some(&sources().class_path).filter(|&own| !paths.iter().any(|&path| std::ptr::eq(path, own))));
    let mut candidates = Vec::new();
    for (entry, class) in paths.into_iter().flat_map(ClassPath::classes) {
        candidates.push((class.replace('/', "."), entry.path().display().to_string()));
    }
    if let Library::Image(image) = &sources().library {
        candidates
            .extend(image.classes().map(|it| (it.class_name().replace('/', "."), format!("module {}", it.module()))));
    }
    for loader in loader::all().into_iter().filter(|loader| !loader.is_permanent()) {
        candidates.extend(loader.classes().iter().map(|class| (class.to_string(), "another loader".into())));
    }
    let (exact, others): (Vec<_>, _) = candidates.into_iter().partition(|(candidate, _)| candidate == name);
    entry(out, "but lies in", exact.iter().map(|(_, place)| place))?;
    entry(out, "near misses", places::near_misses(name, others.into_iter()))
}
