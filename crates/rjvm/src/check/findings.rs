//! What `--check` found, and its report: the errors by jar, then the notes, and last the totals.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Formatter, Result};
use std::path::{Path, PathBuf};

use rjvm_loader::source::{ClassPath, Entry};
use rjvm_runtime::{Obj, backtrace};

use crate::report::counted;

/// How many places of one error, or classes of one note, are named.
const MAX_NAMED: usize = 3;
const MAX_PACKAGES: usize = 15;
const MISSING: &str = "NoClassDefFoundError: ";

#[derive(Default)]
pub struct Findings {
    pub(super) checked: usize,
    /// For each jar or folder, each error with its places.
    errors: BTreeMap<PathBuf, BTreeMap<String, Vec<String>>>,
    /// By the entry that wins and the one that it shadows.
    duplicates: BTreeMap<(PathBuf, PathBuf), Vec<String>>,
    /// By entry and reason.
    skipped: BTreeMap<(PathBuf, String), Vec<String>>,
    unusable: Vec<String>,
}

impl Findings {
    pub fn would_fail(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(super) fn add(&mut self, entry: &Entry, error: Obj, place: String) {
        let error = Vec::from_iter(backtrace::summary(error).split_whitespace()).join(" ");
        let error = error.strip_prefix("java.lang.").unwrap_or(&error).to_owned();
        let places = self.errors.entry(entry.path().into()).or_default().entry(error).or_default();
        if places.last() != Some(&place) {
            places.push(place);
        }
    }

    pub(super) fn note_duplicate(&mut self, winner: &Entry, loser: &Entry, class: &str) {
        self.duplicates.entry((winner.path().into(), loser.path().into())).or_default().push(class.replace('/', "."));
    }

    pub(super) fn note_skipped(&mut self, entry: &Entry, reason: String, class: &str) {
        self.skipped.entry((entry.path().into(), reason)).or_default().push(class.replace('/', "."));
    }

    pub(super) fn note_unusable_places(&mut self, path: &ClassPath) {
        self.unusable.extend(path.places().filter_map(|place| match place {
            Ok(entry) => (!entry.path().exists()).then(|| format!("{} does not exist", entry.path().display())),
            Err(error) => Some(error.to_string()),
        }));
    }

    /// One absent library makes many errors, so these say more than the list does.
    fn missing_packages(&self, out: &mut Formatter) -> Result {
        let mut packages = BTreeMap::<&str, (BTreeSet<&str>, BTreeSet<&Path>)>::new();
        for (path, errors) in &self.errors {
            for class in errors.keys().filter_map(|error| error.strip_prefix(MISSING)?.split(' ').next()) {
                let class = class.split_once("[L").map_or(class, |(_, element)| element.trim_end_matches(';'));
                let (classes, users) = packages.entry(class.rsplit_once('/').map_or("", |it| it.0)).or_default();
                classes.insert(class);
                users.insert(path);
            }
        }
        packages.retain(|package, _| !package.is_empty());
        let mut packages = Vec::from_iter(packages);
        packages.sort_by_key(|(_, (classes, _))| Reverse(classes.len()));
        if !packages.is_empty() {
            writeln!(out, "Missing classes, by package:")?;
        }
        for (package, (classes, users)) in packages.iter().take(MAX_PACKAGES) {
            let users = Vec::from_iter(users.iter().filter_map(|path| Some(path.file_name()?.display().to_string())));
            writeln!(out, "  {:4} {}, for {}", classes.len(), package.replace('/', "."), some_of(&users))?;
        }
        match packages.len() {
            0 => Ok(()),
            1..=MAX_PACKAGES => writeln!(out),
            all => writeln!(out, "       and {} more packages\n", all - MAX_PACKAGES),
        }
    }
}

fn some_of(items: &[String]) -> String {
    let rest = items.len().saturating_sub(MAX_NAMED);
    items[..items.len() - rest].join(", ") + &if rest > 0 { format!(" and {rest} more") } else { String::new() }
}

impl Display for Findings {
    fn fmt(&self, out: &mut Formatter) -> Result {
        for (path, errors) in &self.errors {
            writeln!(out, "{}: {}", path.display(), counted(errors.len(), "error"))?;
            // A member that is missing from a class that is there points to a wrong version, and so comes first.
            let (missing, others): (Vec<_>, Vec<_>) = errors.iter().partition(|(error, _)| error.starts_with(MISSING));
            others
                .iter()
                .chain(&missing)
                .try_for_each(|(error, places)| writeln!(out, "  {error} {}", some_of(places)))?;
            writeln!(out)?;
        }
        for ((winner, loser), classes) in &self.duplicates {
            let (winner, loser, count) = (winner.display(), loser.display(), counted(classes.len(), "class"));
            writeln!(out, "Duplicates that differ: {winner} shadows {count} of {loser}")?;
            classes.iter().try_for_each(|class| writeln!(out, "  {class}"))?;
            writeln!(out)?;
        }
        for ((path, reason), classes) in &self.skipped {
            writeln!(out, "Not checked in {}, as {reason}: {}\n", path.display(), some_of(classes))?;
        }
        self.unusable.iter().try_for_each(|place| writeln!(out, "Passed over: {place}\n"))?;
        self.missing_packages(out)?;

        let errors = || self.errors.values().flat_map(BTreeMap::keys);
        let mut kinds = BTreeMap::<&str, usize>::new();
        errors().filter_map(|error| error.split(':').next()).for_each(|kind| *kinds.entry(kind).or_default() += 1);
        let kinds = Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{count} {kind}"))).join(", ");
        let verdict = if self.would_fail() { &kinds } else { "nothing would fail" };
        writeln!(out, "Checked {}: {verdict}.", counted(self.checked, "class"))
    }
}
