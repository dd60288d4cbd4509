//! A class path, searched in the order of the JDK's `URLClassPath`: each item is opened when a search first gets to it,
//! and a jar's `Class-Path` comes directly after that jar.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs, iter};

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::entry::{Entry, Resource};
use super::error::SourceError;
use super::file_url;
use super::jar::Jar;

pub struct ClassPath {
    /// The places reached so far. The list only grows, so searching it takes no lock.
    first: Link,
    unopened: Mutex<Unopened>,
}

/// An item of the class path: open, or passed over for the reason given.
pub type Place = Result<Entry, SourceError>;

type Link = OnceLock<Option<Box<Node>>>;

struct Node {
    place: Place,
    next: Link,
}

struct Unopened {
    /// The next item is last.
    stack: Vec<Item>,
    seen_urls: FxHashSet<String>,
    release: u16,
}

enum Item {
    Given { path: PathBuf, is_folder: bool },
    FromManifest { url: String },
}

impl ClassPath {
    /// Takes the value of `java.class.path`, in which an empty item means the current folder and wildcards are
    /// already expanded. Multi-release jars show their entries for `release`; see [`ClassPath::jar_release`].
    pub fn new(class_path: &OsStr, release: u16) -> ClassPath {
        let paths = env::split_paths(class_path);
        ClassPath::of(paths.map(|path| if path.as_os_str().is_empty() { ".".into() } else { path }), release)
    }

    pub fn of(paths: impl IntoIterator<Item = PathBuf>, release: u16) -> ClassPath {
        // As in `java`, whether an item is a folder is settled at the start.
        let mut stack: Vec<Item> =
            paths.into_iter().map(|path| Item::Given { is_folder: path.is_dir(), path }).collect();
        stack.reverse();
        ClassPath {
            first: Link::new(),
            unopened: Mutex::new(Unopened { stack, seen_urls: FxHashSet::default(), release }),
        }
    }

    /// The release that multi-release jars are read for, given the JDK's and a way to look up system properties.
    pub fn jar_release<'p>(feature: u16, property: impl Fn(&str) -> Option<&'p str>) -> u16 {
        if property("jdk.util.jar.enableMultiRelease") == Some("false") {
            return 0;
        }
        property("jdk.util.jar.version").and_then(|version| version.parse().ok()).unwrap_or(feature).min(feature)
    }

    /// Finds the first copy of a file such as `p/Main.class`.
    pub fn find(&self, name: &str) -> Option<Resource<'_>> {
        self.entries().find_map(|entry| entry.find(name))
    }

    /// Finds the first copy of a class such as `p/Main`.
    pub fn find_class(&self, class: &str) -> Option<Resource<'_>> {
        self.find(&[class, ".class"].concat())
    }

    /// Every copy of a file: the one that `find` gives, then those that it shadows.
    pub fn find_all<'c>(&'c self, name: &str) -> impl Iterator<Item = Resource<'c>> {
        self.entries().filter_map(move |entry| entry.find(name))
    }

    /// Every class with the entry that holds it, in search order. A shadowed class comes more than once.
    pub fn classes(&self) -> impl Iterator<Item = (&Entry, String)> {
        self.entries().flat_map(|entry| entry.class_names().into_iter().map(move |name| (entry, name)))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.places().flatten()
    }

    /// Everywhere a search goes, in order, with the items that are missing or damaged.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let mut link = &self.first;
        iter::from_fn(move || {
            let open = || self.unopened.lock().open_next().map(|place| Box::new(Node { place, next: Link::new() }));
            let node = link.get_or_init(open).as_ref()?;
            link = &node.next;
            Some(&node.place)
        })
    }
}

impl Unopened {
    fn open_next(&mut self) -> Option<Place> {
        loop {
            let (path, url) = match self.stack.pop()? {
                Item::Given { path, is_folder } => {
                    let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path)).unwrap_or(path);
                    let url = file_url::encode(&path, is_folder);
                    (path, url)
                }
                Item::FromManifest { url } => match file_url::decode(&url) {
                    Some(path) => (path, url),
                    None => continue,
                },
            };
            if self.seen_urls.insert(url.clone()) {
                return Some(self.open(path, url).inspect_err(|error| log::debug!("class path: passed over {error}")));
            }
        }
    }

    fn open(&mut self, path: PathBuf, url: String) -> Place {
        let jar = if url.ends_with('/') { None } else { Some(Jar::open(&path, self.release)?) };
        if let Some(Ok(Some(manifest))) = jar.as_ref().map(Jar::manifest) {
            let urls = manifest.class_path().rev().filter_map(|reference| file_url::resolve(&url, reference));
            self.stack.extend(urls.map(|url| Item::FromManifest { url }));
        }
        Ok(Entry { index: self.seen_urls.len() - 1, path, url, jar })
    }
}

impl Drop for ClassPath {
    /// Unlinks in a loop, since a long list would overflow the stack if it were dropped by recursion.
    fn drop(&mut self) {
        let mut link = self.first.take();
        while let Some(Some(mut node)) = link {
            link = node.next.take();
        }
    }
}
