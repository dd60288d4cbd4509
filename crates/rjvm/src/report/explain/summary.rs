//! The whole report: a story for each class or, where a pattern matches too many to read, what stands out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};
use std::time::Duration;

use rjvm_runtime::events::Phase;

use super::retention::Retention;
use super::story::{self, entry, millis};
use super::{Life, Recorder, matches};
use crate::report::counted;

const MAX_STORIES: usize = 20;
const MAX_ROWS: usize = 10;

pub struct Explanation<'r> {
    recorder: &'r Recorder,
    retention: &'r Retention,
}

impl Display for Explanation<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.recorder.patterns.iter().try_for_each(|pattern| self.tell(out, pattern))
    }
}

impl<'r> Explanation<'r> {
    pub fn new(recorder: &'r Recorder, retention: &'r Retention) -> Self {
        Explanation { recorder, retention }
    }

    fn tell(&self, out: &mut Formatter, pattern: &str) -> Result {
        let Recorder { lives, requests, .. } = self.recorder;
        let mut lives: Vec<&Life> = lives.iter().filter(|life| matches(pattern, &life.name)).collect();
        let missing = requests.iter().filter(|(name, request)| !request.is_defined && matches(pattern, name));
        let mut missing: Vec<&str> = missing.map(|(name, _)| &**name).collect();
        missing.sort_by_key(|&name| (requests[name].failure.is_none(), name));
        if lives.is_empty() && missing.is_empty() {
            return story::of_unasked(out, pattern);
        }
        if lives.len() + missing.len() > MAX_STORIES {
            self.summarize(out, pattern, &lives, &missing)?;
            lives.retain(|life| !life.is_jdks);
        }
        if lives.len() + missing.len() > MAX_STORIES {
            lives.retain(|life| life.failure.is_some() || life.timings.iter().any(|timing| !timing.is_finished));
            missing.retain(|&name| requests[name].failure.is_some());
            lives.truncate(MAX_ROWS);
            missing.truncate(MAX_ROWS);
        }
        lives.iter().try_for_each(|life| story::of_life(out, life, self.retention.get(&life.loader.number)))?;
        missing.iter().try_for_each(|&name| story::of_request(out, name, &requests[name]))
    }

    fn summarize(&self, out: &mut Formatter, pattern: &str, lives: &[&Life], missing: &[&str]) -> Result {
        let count = |test: fn(&Life) -> bool| lives.iter().filter(|life| test(life)).count();
        let (initialized, unloaded) = (count(|it| it.initialization.is_some()), count(|it| it.unloaded.is_some()));
        let loaded = counted(lives.len(), "class");
        writeln!(out, "\n{pattern} matches {loaded}: {initialized} initialized, {unloaded} unloaded")?;
        let phases = [Phase::Load, Phase::Verify, Phase::Prepare, Phase::Init].map(|phase| {
            let timings = lives.iter().flat_map(|life| &life.timings).filter(|timing| timing.phase == phase);
            format!("{phase} {}", millis(timings.map(|timing| timing.own).sum()))
        });
        entry(out, "own time", [phases.join(", ")])?;

        let sources = groups(lives, |life| if life.name.contains('/') { "(hidden classes)" } else { &life.source });
        table(out, "loaded from", sources.iter().map(|(source, lives)| format!("{:5} {source}", lives.len())))?;
        let own = |life: &Life| life.timings.iter().map(|timing| timing.own).sum::<Duration>();
        let mut slowest = lives.to_vec();
        slowest.sort_by_key(|life| Reverse(own(life)));
        let row = |life: &&Life| format!("{:>9} {}", millis(own(life)), life.name);
        entry(out, "slowest", slowest.iter().take(MAX_ROWS).map(row))?;
        let namesakes = groups(lives, |life| &life.name).into_iter().filter(|(_, lives)| lives.len() > 1);
        table(out, "defined again", namesakes.map(|(name, lives)| format!("{name}, {} times", lives.len())))?;
        let copies = lives.iter().flat_map(|life| story::shadowed(life).map(|copy| format!("{} in {copy}", life.name)));
        let mut copies: Vec<String> = copies.collect();
        copies.sort_by_key(|copy| copy.ends_with("(same bytes)"));
        table(out, "shadows", copies.into_iter())?;
        let failures = lives.iter().filter_map(|life| Some(format!("{} {}", life.failure.as_ref()?.0, life.name)));
        let is_broken = |name: &&&str| self.recorder.requests[**name].failure.is_some();
        table(out, "FAILED", failures.chain(missing.iter().filter(is_broken).map(|name| format!("load {name}"))))?;
        let not_found = missing.iter().filter(|name| !is_broken(name));
        table(out, "not found", not_found.map(|name| name.to_string()))?;

        let living = lives.iter().copied().filter(|it| it.loader.is_unloadable && it.unloaded.is_none() && !it.is_jdks);
        let loaders = groups(&Vec::from_iter(living), |life| &life.loader.name);
        let path = |lives: &[&Life]| self.retention.get(&lives[0].loader.number);
        let held = Vec::from_iter(loaders.iter().filter(|(_, lives)| path(lives).is_some_and(|path| !path.is_soft)));
        let soft = loaders.iter().filter(|(_, lives)| path(lives).is_some_and(|path| path.is_soft)).count();
        let states =
            format!("{} kept alive, {soft} softly held, {} unreachable", held.len(), loaders.len() - held.len() - soft);
        entry(out, "own loaders", (!loaders.is_empty()).then_some(states))?;
        for (name, lives) in held.iter().take(MAX_ROWS) {
            writeln!(out, "\n{name} still has {}, such as {}", counted(lives.len(), "class"), lives[0].name)?;
            story::retention(out, path(lives))?;
        }
        writeln!(out, "\nName one class, or up to {MAX_STORIES} with a pattern, for the whole story.")
    }
}

/// The largest first.
fn groups<'l>(lives: &[&'l Life], key: impl Fn(&'l Life) -> &'l str) -> Vec<(&'l str, Vec<&'l Life>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    lives.iter().for_each(|&life| groups.entry(key(life)).or_default().push(life));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, lives)| Reverse(lives.len()));
    groups
}

fn table(out: &mut Formatter, label: &str, mut rows: impl Iterator<Item = String>) -> Result {
    entry(out, label, rows.by_ref().take(MAX_ROWS))?;
    entry(out, "", Some(rows.count()).filter(|&rest| rest > 0).map(|rest| format!("... {rest} more")))
}
