//! One open folder or jar of a class path.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::error::{Fault, SourceError};
use super::jar::{Jar, JarEntry};

pub struct Entry {
    pub(super) index: usize,
    pub(super) path: PathBuf,
    pub(super) url: String,
    /// `None` for a folder.
    pub(super) jar: Option<Jar>,
}

/// A class or other file that was found. It hides later copies even if it then cannot be read.
pub struct Resource<'c> {
    entry: &'c Entry,
    content: Content<'c>,
}

enum Content<'c> {
    Loose(PathBuf, io::Result<File>),
    Packed(JarEntry<'c>),
}

impl Entry {
    /// A small number that is this entry's alone within its class path.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The location of the code source, such as `file:/my%20app/out/`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn jar(&self) -> Option<&Jar> {
        self.jar.as_ref()
    }

    /// Finds a file such as `p/Main.class`.
    pub fn find(&self, name: &str) -> Option<Resource<'_>> {
        let content = match &self.jar {
            Some(jar) => Content::Packed(jar.find(name)?),
            None if name.starts_with('/') || name.split('/').any(|segment| segment == "..") => return None,
            None => {
                let path = self.path.join(name);
                match File::open(&path) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound || !path.exists() => return None,
                    opened => Content::Loose(path, opened),
                }
            }
        };
        Some(Resource { entry: self, content })
    }

    /// The classes here, such as `p/Main`, sorted, without `module-info` and what lies under `META-INF`.
    pub fn class_names(&self) -> Vec<String> {
        let mut files = Vec::new();
        match &self.jar {
            Some(jar) => files.extend(jar.names().into_iter().map(str::to_owned)),
            None => list_files(&self.path, "", &mut Vec::new(), &mut files),
        }
        let classes = files.iter().filter_map(|file| file.strip_suffix(".class"));
        let mut names: Vec<String> =
            classes.filter(|name| *name != "module-info" && !name.starts_with("META-INF/")).map(Into::into).collect();
        names.sort_unstable();
        names
    }
}

/// Follows links, but not back into one of the folders that it is within, whose identities are `ancestors`.
fn list_files(folder: &Path, prefix: &str, ancestors: &mut Vec<(u64, u64)>, files: &mut Vec<String>) {
    let identity = fs::metadata(folder).map(|metadata| (metadata.dev(), metadata.ino()));
    let Some(identity) = identity.ok().filter(|identity| !ancestors.contains(identity)) else { return };
    ancestors.push(identity);
    for child in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (Ok(name), Ok(kind)) = (child.file_name().into_string(), child.file_type()) else { continue };
        if kind.is_dir() || kind.is_symlink() && child.path().is_dir() {
            list_files(&child.path(), &format!("{prefix}{name}/"), ancestors, files);
        } else {
            files.push(format!("{prefix}{name}"));
        }
    }
    ancestors.pop();
}

impl<'c> Resource<'c> {
    pub fn entry(&self) -> &'c Entry {
        self.entry
    }

    pub fn read(&self) -> Result<Vec<u8>, SourceError> {
        match &self.content {
            Content::Packed(entry) => entry.read(),
            Content::Loose(path, Ok(file)) => read_whole(file).map_err(|fault| fault.in_file(path)),
            Content::Loose(path, Err(error)) => {
                Err(Fault::Io(io::Error::new(error.kind(), error.to_string())).in_file(path))
            }
        }
    }
}

fn read_whole(file: &File) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![0; Fault::check_size(file.metadata()?.len())?];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}
