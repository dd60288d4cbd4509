//! The user's cache folder: whom to trust, replacing a file safely, and pruning.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use super::Key;

const CACHE: &str = "cache";
/// A file that is being written.
const PARTIAL: &str = "partial";
/// An empty file, whose time is that of a build that failed.
const FAILED: &str = "failed";

const RETRY_AFTER: Duration = Duration::from_secs(60 * 60);
const MAX_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MAX_FILES: usize = 8;

/// The folder, as the user of one key sees it.
pub struct Folder {
    path: PathBuf,
    stem: String,
}

/// The right to write in the folder. The system takes it back if the process dies.
pub struct Lock<'f> {
    folder: &'f Folder,
    _held: File,
}

fn is_own(metadata: &Metadata) -> bool {
    // SAFETY: it has no preconditions.
    metadata.uid() == unsafe { libc::geteuid() }
}

/// A cache is as good as code to the VM, so only the user may be able to write it.
fn check_trust(path: &Path, metadata: &Metadata) -> io::Result<()> {
    match is_own(metadata) && metadata.mode() & 0o022 == 0 {
        true => Ok(()),
        false => Err(io::Error::other(format!("others can write to {}", path.display()))),
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}

fn age(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

impl Folder {
    /// `rjvm` in the cache folder of the XDG Base Directory Specification, made now if need be.
    pub fn of_user(key: &Key) -> io::Result<Folder> {
        let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let (path, home) = match (variable("XDG_CACHE_HOME"), variable("HOME")) {
            (Some(caches), _) => (caches.join("rjvm"), None),
            (None, Some(home)) => (home.join(".cache/rjvm"), Some(home)),
            (None, None) => return Err(io::Error::other("neither XDG_CACHE_HOME nor HOME names a folder")),
        };
        let metadata = fs::metadata(&path).or_else(|_| {
            // A missing home stays missing, and under `sudo` someone else's gets no folder that they cannot use.
            if home.is_some_and(|home| !fs::metadata(home).is_ok_and(|metadata| is_own(&metadata))) {
                return Err(io::Error::other("the home folder is missing or is another user's"));
            }
            DirBuilder::new().recursive(true).mode(0o700).create(&path).and_then(|()| fs::metadata(&path))
        });
        check_trust(&path, &metadata.map_err(naming(&path))?)?;
        Ok(Folder { path, stem: key.file_stem() })
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.path.join(&self.stem).with_extension(extension)
    }

    pub fn cache_path(&self) -> PathBuf {
        self.file(CACHE)
    }

    pub fn open_cache(&self) -> io::Result<(File, Metadata)> {
        let path = self.cache_path();
        let file = OpenOptions::new().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&path)?;
        let metadata = file.metadata()?;
        check_trust(&path, &metadata).map(|()| (file, metadata))
    }

    pub fn check_no_recent_failure(&self) -> io::Result<()> {
        match fs::metadata(self.file(FAILED)).is_ok_and(|marker| age(marker.modified()) < RETRY_AFTER) {
            true => Err(io::Error::other("building it failed within the last hour; -Xshare:dump tells why")),
            false => Ok(()),
        }
    }

    pub fn lock(&self) -> io::Result<Lock<'_>> {
        let handle = File::open(&self.path)?;
        handle.lock().map(|()| Lock { folder: self, _held: handle })
    }

    pub fn try_lock(&self) -> io::Result<Lock<'_>> {
        let handle = File::open(&self.path)?;
        handle.try_lock().map_err(|cause| io::Error::other(format!("another process may be building it: {cause}")))?;
        Ok(Lock { folder: self, _held: handle })
    }
}

impl Lock<'_> {
    /// Has `write` fill a new file, which takes the cache's name only when it is whole.
    pub fn replace_cache(&self, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let folder = self.folder;
        self.prune();
        let partial = folder.file(PARTIAL);
        let file =
            OpenOptions::new().write(true).create_new(true).mode(0o600).open(&partial).map_err(naming(&partial))?;
        let outcome = write(&file).and_then(|()| fs::rename(&partial, folder.cache_path()));
        // Renaming needs no room on the disk, which may be what was lacking.
        _ = match outcome {
            Ok(()) => fs::remove_file(folder.file(FAILED)),
            Err(_) => file.set_len(0).and_then(|()| fs::rename(&partial, folder.file(FAILED))),
        };
        outcome
    }

    /// Makes room for one more cache, and removes what builds that were killed or failed long ago have left.
    fn prune(&self) {
        let mut caches = Vec::new();
        for entry in fs::read_dir(&self.folder.path).into_iter().flatten().flatten() {
            let (path, Ok(metadata)) = (entry.path(), entry.metadata()) else { continue };
            let unused = age(metadata.accessed()).min(age(metadata.modified()));
            match path.extension().and_then(|extension| extension.to_str()) {
                Some(CACHE) if path == self.folder.cache_path() => {}
                Some(CACHE) if unused < MAX_UNUSED => caches.push((unused, path)),
                Some(FAILED) if unused < RETRY_AFTER => {}
                Some(CACHE | FAILED | PARTIAL) => _ = fs::remove_file(path),
                _ => {}
            }
        }
        caches.sort();
        caches.iter().skip(MAX_FILES - 1).for_each(|(_, path)| _ = fs::remove_file(path));
    }
}
