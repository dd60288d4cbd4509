//! `--check`: loads, verifies and resolves with the real linker, and initializes none of the program's classes.

mod findings;
mod references;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use rjvm_classfile::{AccessFlags, ClassFile, ParseOptions, mutf8, names};
use rjvm_loader::source::Entry;
use rjvm_loader::{Library, sources};
use rjvm_runtime::{Class, JResult, Loader, Thread, text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::options::Stream;
use crate::process;
use crate::report::{counted, is_jdk_class};
pub use findings::Findings;
use references::Uses;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

struct Checker {
    loader: &'static Loader,
    /// Each class of the class path, with every entry that has it in the order of search.
    copies: FxHashMap<String, Vec<&'static Entry>>,
    /// The classes to check, in order. `queued` has the same.
    queue: Vec<String>,
    queued: FxHashSet<String>,
    loaded: Vec<(&'static Class, &'static Entry)>,
    uses: Uses,
    findings: Findings,
}

/// Checks the classes that `main`, a binary name, refers to directly or not; or else the whole class path.
pub fn run(thread: &mut Thread, loader: &'static Loader, main: Option<&str>) -> Findings {
    let (copies, queue, queued, loaded, uses, findings) = Default::default();
    let mut checker = Checker { loader, copies, queue, queued, loaded, uses, findings };
    for path in [&sources().extensions, &sources().class_path] {
        checker.findings.note_unusable_places(path);
        for (entry, name) in path.classes() {
            checker.copies.entry(name.clone()).or_default().push(entry);
            if main.is_none() {
                checker.enqueue(name);
            }
        }
    }
    main.into_iter().for_each(|name| checker.enqueue(name.replace('.', "/")));

    let (is_watched, mut shown, mut done) = (std::io::stderr().is_terminal(), Instant::now(), 0);
    while let Some(name) = checker.queue.get(done).cloned() {
        thread.scoped(|thread| checker.check(thread, &name));
        done += 1;
        if is_watched && shown.elapsed() > PROGRESS_INTERVAL {
            process::print(Stream::Stderr, format_args!("\rChecked {done} of {} classes", checker.queue.len()));
            shown = Instant::now();
        }
    }
    if is_watched {
        process::print(Stream::Stderr, "\r\x1b[K");
    }
    checker.check_implementations(thread, main.is_none());
    checker.findings
}

impl Checker {
    fn enqueue(&mut self, name: String) {
        if self.queued.insert(name.clone()) {
            self.queue.push(name);
        }
    }

    fn check(&mut self, thread: &mut Thread, name: &str) {
        let Some(&[entry, ref shadowed @ ..]) = self.copies.get(name).map(Vec::as_slice) else { return };
        let read = |entry: &Entry| entry.find(&format!("{name}.class"))?.read().ok();
        for &other in shadowed.iter().filter(|other| read(other) != read(entry)) {
            self.findings.note_duplicate(entry, other, name);
        }
        let class = match rjvm_loader::load_referenced_class(thread, self.loader, &mutf8::from_str(name)) {
            Ok(class) if !is_jdk_class(class) => class,
            loaded => {
                let error = loaded.err().map(|thrown| thread.catch(thrown));
                match (reason_to_skip(name, &read(entry).unwrap_or_default()), error) {
                    (None, Some(error)) => {
                        self.findings.checked += 1;
                        self.findings.add(entry, error.get(thread), format!("when loading {}", name.replace('/', ".")));
                    }
                    (reason, _) => self.findings.note_skipped(entry, reason.unwrap_or("the JDK has them".into()), name),
                }
                return;
            }
        };
        self.findings.checked += 1;
        self.loaded.push((class, entry));
        let findings = &mut self.findings;
        self.uses.resolve_all(thread, class, &mut |error, place| findings.add(entry, error, format!("at {place}")));
        let linked = rjvm_linker::link(thread, class);
        self.note(thread, entry, linked, || format!("when linking {class}"));

        self.uses.classes.extend(class.superclass.iter().chain(class.interfaces));
        for used in std::mem::take(&mut self.uses.classes).into_iter().filter(|used| !is_jdk_class(used.element())) {
            self.enqueue(text(used.element().name()).into_owned());
        }
    }

    fn note<T>(&mut self, thread: &Thread, entry: &Entry, outcome: JResult<T>, place: impl FnOnce() -> String) {
        if let Err(thrown) = outcome {
            self.findings.add(entry, thread.catch(thrown).get(thread), place());
        }
    }

    /// Finds the calls that would have no method to run (JVMS 5.4.6), as when an interface has gained one.
    fn check_implementations(&mut self, thread: &mut Thread, any_may_be_instantiated: bool) {
        for (class, entry) in std::mem::take(&mut self.loaded) {
            if class.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE)
                || !(any_may_be_instantiated || self.uses.instantiated.contains(class))
            {
                continue;
            }
            let inherited = class.superclasses().chain(class.all_interfaces.iter().copied()).flat_map(|it| it.methods);
            let missing = inherited.filter(|method| rjvm_linker::peek_selected(class, method).is_none());
            let calls = Vec::from_iter(missing.filter_map(|method| Some((method, self.uses.call_of(method)?))));
            let Some(((method, call), rest)) = calls.split_first() else { continue };
            let others = (!rest.is_empty()).then(|| format!(" (likewise {})", counted(rest.len(), "other method")));
            thread.scoped(|thread| {
                let selected = rjvm_linker::select_method(thread, class, method);
                self.note(thread, entry, selected, || format!("at {call}{}", others.unwrap_or_default()));
            });
        }
    }
}

/// Why no program could load this file by this name.
fn reason_to_skip(name: &str, bytes: &[u8]) -> Option<String> {
    let package = text(names::package_of(name.as_bytes()));
    if let Library::Image(image) = &sources().library
        && let Some(module) = image.module_of(&package)
    {
        return Some(format!("their packages belong to the JDK's module {module}"));
    }
    let file = ClassFile::parse(bytes, &ParseOptions { max_major: u16::MAX, preview_enabled: true, trusted: true });
    (text(file.ok()?.name) != name).then(|| "their folders do not match their packages".into())
}
