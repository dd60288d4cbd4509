//! Where loaders look for classes, as far as the VM can tell.

use std::hash::BuildHasher;
use std::iter;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rjvm_loader::source::{ClassPath, Resource, file_url};
use rjvm_loader::{Library, sources};
use rjvm_runtime::jdk::class_loader;
use rjvm_runtime::{Class, Loader, LoaderKind, Obj, Reference, Thread, known_fields, settings, strings};
use rustc_hash::{FxBuildHasher, FxHashMap};

known_fields! { "java/net/URLClassLoader"; URL_PATH: Reference = "ucp"; }
known_fields! { "jdk/internal/loader/URLClassPath"; URL_LIST: Reference = "path"; }
known_fields! { "java/util/ArrayList"; ELEMENTS: Reference = "elementData"; }
known_fields! { "java/net/URL"; PROTOCOL: Reference = "protocol"; FILE: Reference = "file"; }

const MAX_NEAR_MISSES: usize = 5;

/// A loader, in a form that outlives it.
pub struct Searcher {
    pub number: u64,
    pub name: String,
    pub is_unloadable: bool,
    kind: LoaderKind,
    parent: Option<Arc<Searcher>>,
    /// Those of a `URLClassLoader`.
    urls: Vec<String>,
    opened_urls: OnceLock<ClassPath>,
}

#[derive(Default)]
pub struct Loaders(FxHashMap<u64, Arc<Searcher>>);

/// A class file that lies in one of a loader's places.
pub struct Copy {
    pub url: String,
    pub fingerprint: Option<u64>,
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

fn urls_of(loader: Obj) -> Option<Vec<Obj>> {
    Class::of(loader).superclasses().find(|class| class.is_boot_class("java/net/URLClassLoader"))?;
    Some(ELEMENTS.get(URL_LIST.get(URL_PATH.get(loader)?)?)?.as_reference_array()?.iter().flatten().collect())
}

impl Loaders {
    pub fn describe(&mut self, thread: &Thread, loader: &'static Loader) -> Arc<Searcher> {
        let object = loader.object(thread);
        let urls = object.and_then(urls_of).unwrap_or_default();
        if let Some(known) = self.0.get(&loader.number).filter(|known| known.urls.len() == urls.len()) {
            return known.clone();
        }
        let part = |part: Option<Obj>| part.map(strings::to_string).unwrap_or_default();
        let searcher = Arc::new(Searcher {
            number: loader.number,
            name: loader.describe(thread),
            is_unloadable: !loader.is_permanent(),
            kind: loader.kind,
            parent: object.map(|object| self.describe(thread, Loader::of(class_loader::PARENT.get(object)))),
            urls: urls.iter().map(|&url| format!("{}:{}", part(PROTOCOL.get(url)), part(FILE.get(url)))).collect(),
            opened_urls: OnceLock::new(),
        });
        self.0.insert(loader.number, searcher.clone());
        searcher
    }
}

impl Searcher {
    /// This loader, then its parents.
    pub fn lineage(&self) -> impl Iterator<Item = &Searcher> {
        iter::successors(Some(self), |loader| loader.parent.as_deref())
    }

    pub fn class_path(&self) -> &ClassPath {
        match self.kind {
            LoaderKind::Boot => &sources().boot_class_path,
            LoaderKind::Platform => &sources().extensions,
            LoaderKind::App => &sources().class_path,
            LoaderKind::User | LoaderKind::Hidden => self.opened_urls.get_or_init(|| {
                let paths: Vec<PathBuf> = self.urls.iter().filter_map(|url| file_url::decode(url)).collect();
                ClassPath::of(paths, settings().java_version)
            }),
        }
    }

    /// Each place in the order of search, with what is wrong with it.
    pub fn places(&self) -> Vec<String> {
        let library = match (self.kind, &sources().library) {
            (LoaderKind::Boot, Library::Embedded(_)) => Some("the built-in runtime".into()),
            (LoaderKind::Boot | LoaderKind::Platform, Library::Image(image)) => {
                Some(format!("its modules in {}", image.path().display()))
            }
            (LoaderKind::User, _) if self.urls.is_empty() => Some("wherever its own code looks".into()),
            _ => None,
        };
        let local = self.class_path().places().map(|place| match place {
            Ok(entry) if entry.path().exists() => entry.path().display().to_string(),
            Ok(entry) => format!("{} (does not exist)", entry.path().display()),
            Err(error) => format!("{error} (passed over)"),
        });
        let remote = self.urls.iter().filter(|url| file_url::decode(url).is_none()).cloned();
        library.into_iter().chain(local).chain(remote).collect()
    }

    pub fn copies(&self, class: &str) -> Vec<Copy> {
        let file = format!("{}.class", class.replace('.', "/"));
        let copy = |it: Resource| Copy {
            url: it.entry().url().into(),
            fingerprint: it.read().ok().map(|bytes| fingerprint(&bytes)),
        };
        self.class_path().find_all(&file).map(copy).collect()
    }
}

/// Whether both name one file, perhaps through links.
pub fn is_same_place(a: &str, b: &str) -> bool {
    let real = |url: &str| file_url::decode(url).unwrap_or_else(|| url.into()).canonicalize().ok();
    a == b || real(a).is_some_and(|a| Some(a) == real(b))
}

/// The likeliest meanings of a name among `candidates`, which are binary names with their places.
pub fn near_misses(name: &str, candidates: impl Iterator<Item = (String, String)>) -> Vec<String> {
    let parts = |name: &str| {
        let (package, simple) = name.rsplit_once(['.', '$']).unwrap_or(("", name));
        (package.replace('$', "."), simple.to_lowercase())
    };
    let (package, simple) = parts(name);
    let mut near: Vec<_> = candidates
        .filter_map(|(candidate, place)| {
            let (other_package, other) = parts(&candidate);
            let is_near = other == simple
                || other_package == package && strsim::osa_distance(&other, &simple) <= (simple.len() / 4).min(2);
            is_near.then(|| (strsim::osa_distance(&candidate, name), format!("{candidate} in {place}")))
        })
        .collect();
    near.sort();
    near.dedup();
    near.into_iter().take(MAX_NEAR_MISSES).map(|(_, line)| line).collect()
}
