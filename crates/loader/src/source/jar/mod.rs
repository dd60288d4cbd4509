//! A jar file. All reads are positioned, so threads share one without a lock.

mod directory;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use zip::read::{ZipReadOptions, read_zipfile_from_stream_with_options};

use self::directory::{Directory, Record};
use super::error::{Fault, SourceError};
use super::manifest::Manifest;

const META_INF: &str = "META-INF/";
const VERSIONS: &str = "META-INF/versions/";
/// Versioned entries count from this release up, and not at all for a runtime held to it.
const BASE_RELEASE: u16 = 8;
/// Room for a local header with a usual name, so that it comes in the same read as the data.
const HEADER_ALLOWANCE: usize = 256;

pub struct Jar {
    path: PathBuf,
    file: File,
    directory: Directory,
    manifest_name: Option<Box<[u8]>>,
    manifest: OnceLock<Result<Option<Manifest>, SourceError>>,
    is_signed: bool,
    /// The versioned folders to search, newest first.
    versions: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct JarEntry<'j> {
    jar: &'j Jar,
    record: Record<'j>,
}

impl Jar {
    /// A multi-release jar shows the entries for `release`; with 0 it shows only its base entries.
    pub fn open(path: &Path, release: u16) -> Result<Jar, SourceError> {
        let file = File::open(path).map_err(|error| Fault::Io(error).in_file(path))?;
        let (mut manifest_name, mut is_signed, mut versions) = (None, false, BTreeSet::new());
        let visit = |name: &[u8]| match name.split_at_checked(META_INF.len()) {
            Some((folder, rest)) if folder.eq_ignore_ascii_case(META_INF.as_bytes()) => {
                if rest.eq_ignore_ascii_case(b"MANIFEST.MF") {
                    manifest_name = Some(name.into());
                }
                is_signed |= is_signature(rest);
                let version = split_version(name).map(|(version, _)| version);
                versions.extend(version.filter(|v| release > BASE_RELEASE && (BASE_RELEASE..=release).contains(v)));
            }
            _ => {}
        };
        let directory = Directory::read(&file, visit).map_err(|fault| fault.in_file(path))?;
        let (path, manifest) = (path.to_owned(), OnceLock::new());
        let mut jar = Jar { path, file, directory, manifest_name, manifest, is_signed, versions: Vec::new() };
        if !versions.is_empty() && matches!(jar.manifest(), Ok(Some(manifest)) if manifest.is_multi_release()) {
            jar.versions = versions.into_iter().rev().collect();
        }
        Ok(jar)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the jar holds signature files. They are not checked here.
    pub fn is_signed(&self) -> bool {
        self.is_signed
    }

    pub fn manifest(&self) -> Result<Option<&Manifest>, &SourceError> {
        let read = |entry: JarEntry| Manifest::parse(entry.read()?).map_err(|fault| entry.error(fault));
        let load = || self.manifest_name.as_ref().and_then(|name| self.find_exactly(name)).map(read).transpose();
        self.manifest.get_or_init(load).as_ref().map(Option::as_ref)
    }

    /// Finds an entry such as `p/Main.class`, in its newest usable version.
    pub fn find(&self, name: &str) -> Option<JarEntry<'_>> {
        let versions = if name.starts_with(META_INF) { &[] } else { &self.versions[..] };
        let in_version = |version| self.find_exactly(format!("{VERSIONS}{version}/{name}").as_bytes());
        versions.iter().find_map(in_version).or_else(|| self.find_exactly(name.as_bytes()))
    }

    /// Every name that `find` knows, sorted.
    pub fn names(&self) -> Vec<&str> {
        let visible = self.directory.names().filter_map(|name| match split_version(name) {
            Some((version, base_name)) if self.versions.contains(&version) => str::from_utf8(base_name).ok(),
            _ => str::from_utf8(name).ok(),
        });
        let mut names: Vec<&str> = visible.collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn find_exactly(&self, name: &[u8]) -> Option<JarEntry<'_>> {
        Some(JarEntry { jar: self, record: self.directory.find(name)? })
    }
}

impl JarEntry<'_> {
    /// The name as stored, with its `META-INF/versions/N/` if it has one.
    pub fn stored_name(&self) -> String {
        String::from_utf8_lossy(self.record.name()).into_owned()
    }

    pub fn read(&self) -> Result<Vec<u8>, SourceError> {
        self.inflate().map_err(|fault| self.error(fault))
    }

    fn inflate(&self) -> Result<Vec<u8>, Fault> {
        let extent = self.jar.directory.extent(self.record).ok_or(Fault::Damaged("the entry lies outside the file"))?;
        let mut bytes = vec![0; Fault::check_size(extent.size)?];
        let capacity = Fault::check_size(extent.compressed_size)? + HEADER_ALLOWANCE;
        let mut reader = BufReader::with_capacity(capacity, ReadAt { file: &self.jar.file, at: extent.header_at });
        // A streamed entry has no sizes in its local header. `java` ignores the checksum.
        let options = ZipReadOptions::new()
            .override_compressed_size(extent.compressed_size)
            .override_uncompressed_size(extent.size)
            .ignore_crc32(true);
        let entry = read_zipfile_from_stream_with_options(&mut reader, options).map_err(io::Error::other)?;
        entry.ok_or(Fault::Damaged("the entry has no local header"))?.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn error(&self, fault: Fault) -> SourceError {
        fault.in_entry(&self.jar.path, self.stored_name())
    }
}

/// Splits `META-INF/versions/11/p/Main.class` into 11 and `p/Main.class`.
fn split_version(name: &[u8]) -> Option<(u16, &[u8])> {
    let rest = name.strip_prefix(VERSIONS.as_bytes())?;
    let slash = memchr::memchr(b'/', rest)?;
    Some((str::from_utf8(&rest[..slash]).ok()?.parse().ok()?, &rest[slash + 1..]))
}

fn is_signature(name_in_meta_inf: &[u8]) -> bool {
    let Some(dot) = memchr::memrchr(b'.', name_in_meta_inf) else { return false };
    ["SF", "RSA", "DSA", "EC"].iter().any(|kind| name_in_meta_inf[dot + 1..].eq_ignore_ascii_case(kind.as_bytes()))
}

struct ReadAt<'f> {
    file: &'f File,
    at: u64,
}

impl Read for ReadAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.at)?;
        self.at += count as u64;
        Ok(count)
    }
}
