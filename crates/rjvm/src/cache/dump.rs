//! Lays the cache out, in a VM that has just started its module system and is good for nothing afterwards.

use std::fs::File;

use anyhow::{Context, anyhow};
use rjvm_heap::address_space::PAGE;
use rjvm_interpreter::translate_for_cache;
use rjvm_loader::cached::ClassCopier;
use rjvm_loader::source::Jdk;
use rjvm_loader::{Library, sources};
use rjvm_runtime::arena::{Arena, CACHE_RANGE};
use rjvm_runtime::class::Placement;
use rjvm_runtime::{Class, JResult, Loader, Method, Thread, backtrace};

use super::capture;
use super::format::{self, Contents, FIRST_ADDRESS};
use super::rehearsal::{self, Use};
use super::{Key, class_list};

/// What comes before the classes' details: the classes themselves, and the tables that every start reads.
const CLASS_ROOM: usize = 2 << 20;
const TABLE_ROOM: usize = 256 << 10;
/// How many stages of the usage nearly every start goes through: boot, then loading and printing.
const UNIVERSAL_STAGES: usize = 2;

/// Fills the arenas in the order in which it is asked, so that what is used together shares pages.
struct Filler<'a> {
    copier: ClassCopier<'a>,
    details: &'a Arena,
    /// How many of the copies have had the part of linking that is the same in every VM.
    prepared: usize,
}

impl Filler<'_> {
    fn add_class(&mut self, thread: &mut Thread, name: &str) -> anyhow::Result<Option<&'static Class>> {
        // These are large, and run only where the archived objects are bypassed.
        let is_module_table = name.starts_with("jdk/internal/module/SystemModules$");
        let class = if is_module_table { None } else { self.copier.copy(name.as_bytes()) };
        for &class in &self.copier.classes[self.prepared..] {
            class.adopt(Loader::boot());
            let outcome = rjvm_linker::prepare_methods(thread, class);
            in_java(thread, outcome)?;
        }
        self.prepared = self.copier.classes.len();
        Ok(class)
    }

    fn add_code(&self, methods: impl IntoIterator<Item = &'static Method>) {
        let missing = methods.into_iter().filter(|method| method.cached_code.get().is_none());
        missing.for_each(|method| translate_for_cache(method, self.details));
    }

    fn add_stage(&mut self, thread: &mut Thread, stage: Vec<Use>) -> anyhow::Result<()> {
        let mut methods = Vec::new();
        for (name, indices) in stage {
            let class = self.add_class(thread, name)?;
            methods.extend(indices.into_iter().filter_map(|index| class?.methods.get(index)));
        }
        self.add_code(methods);
        Ok(())
    }
}

pub fn write(thread: &mut Thread, jdk: &Jdk, usage: &str, key: &Key, file: &File) -> anyhow::Result<()> {
    let Library::Image(image) = &sources().library else { return Err(anyhow!("it needs a JDK")) };
    let graph = capture::collect(thread);
    let graph = in_java(thread, graph)?;

    let (tables_start, details_start) = (CACHE_RANGE.start + CLASS_ROOM, CACHE_RANGE.start + CLASS_ROOM + TABLE_ROOM);
    let classes = Arena::over(FIRST_ADDRESS..tables_start);
    let (tables, details) = (Arena::over(tables_start..details_start), Arena::over(details_start..CACHE_RANGE.end));
    let placement = Placement { classes: &classes, details: &details };
    let mut filler = Filler { copier: ClassCopier::new(placement), details: &details, prepared: 0 };

    let archived = graph.map(|graph| graph.archive(thread, &mut filler.copier, placement, &tables));
    let (objects, words) = archived.transpose().context("the module graph cannot be archived")?.unzip();
    let mut stages = rehearsal::stages(usage);
    stages.by_ref().take(UNIVERSAL_STAGES).try_for_each(|stage| filler.add_stage(thread, stage))?;
    let boot_classes = CACHE_RANGE.start..classes.top().next_multiple_of(PAGE);
    stages.try_for_each(|stage| filler.add_stage(thread, stage))?;
    // Their code is left to be translated: most of it never runs, yet would be mapped along with its neighbours.
    for name in class_list::names(jdk, image) {
        filler.add_class(thread, &name)?;
    }

    let copier = filler.copier;
    let contents = tables.keep(Contents { classes: copier.index(&tables), boot_classes, objects });
    // An arena that overflows goes on outside its range.
    anyhow::ensure!([&classes, &tables, &details].iter().all(|it| CACHE_RANGE.contains(&it.top())), "it is too large");
    log::debug!("caching {} classes in {} KB", copier.classes.len(), (details.top() - CACHE_RANGE.start) >> 10);
    // SAFETY: no more Java code runs, and the process ends.
    copier.classes.iter().for_each(|class| unsafe { class.forget_state() });
    Ok(format::write(file, key, contents, details.top(), &words.unwrap_or_default())?)
}

fn in_java<R>(thread: &Thread, outcome: JResult<R>) -> anyhow::Result<R> {
    outcome.map_err(|thrown| anyhow!(backtrace::describe(thread.catch(thrown).get(thread))))
}
