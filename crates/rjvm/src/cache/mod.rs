//! The start-up cache: the library's common classes with their translated code, and the objects of its module graph,
//! in a file that is mapped at fixed addresses. It is made by a child process on first use. See `docs/startup-cache.md`.

mod builder_process;
mod capture;
mod class_list;
mod dump;
mod folder;
mod format;
mod key;
mod rehearsal;
pub mod restore;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use rjvm_loader::source::Jdk;

pub use dump::write;
use folder::Folder;
pub use format::{CacheFile, Contents};
pub use key::Key;
pub use rehearsal::Usage;

use crate::options::{Share, Verify, VmOptions};

/// The two steps of a build. Each starts a VM on the JDK, and so runs in a process of its own.
#[derive(Clone, Copy)]
pub struct Builder {
    pub rehearse: fn(&Jdk) -> anyhow::Result<Usage>,
    /// Is given the text of the usage.
    pub write: fn(&Jdk, &str, &Key, &File) -> anyhow::Result<()>,
}

impl Builder {
    fn build(self, jdk: &Jdk, key: &Key, file: &File) -> io::Result<()> {
        let usage = builder_process::run(|| Ok((self.rehearse)(jdk)?.text))?;
        builder_process::run(|| (self.write)(jdk, &usage, key, file).map(|()| String::new())).map(drop)
    }
}

/// The cache that a VM with these options should use, built now if need be.
pub fn find(options: &VmOptions, jdk: &Jdk, builder: Builder) -> io::Result<Option<CacheFile>> {
    // Cached classes have not had the format checks.
    if options.share == Share::Off || options.verify == Verify::All {
        return Ok(None);
    }
    match open_or_build(jdk, builder, options.share == Share::On) {
        Ok(file) => Ok(Some(file)),
        Err(error) if options.share == Share::On => Err(error),
        Err(error) => {
            log::debug!("no start-up cache: {error}");
            Ok(None)
        }
    }
}

fn open_or_build(jdk: &Jdk, builder: Builder, is_required: bool) -> io::Result<CacheFile> {
    let key = Key::of(jdk)?;
    let folder = Folder::of_user(&key)?;
    let open = || CacheFile::check(folder.open_cache()?, &key);
    open().or_else(|reason| {
        log::debug!("building the start-up cache: {reason}");
        folder.check_no_recent_failure()?;
        // While another process builds it, this one does without if it may.
        let lock = if is_required { folder.lock() } else { folder.try_lock() }?;
        open().or_else(|_| {
            lock.replace_cache(|file| builder.build(jdk, &key, file))?;
            open()
        })
    })
}

/// `-Xshare:dump`: builds the cache anew, and tells where it is.
pub fn rebuild(jdk: &Jdk, builder: Builder) -> io::Result<PathBuf> {
    let key = Key::of(jdk)?;
    let folder = Folder::of_user(&key)?;
    folder.lock()?.replace_cache(|file| builder.build(jdk, &key, file))?;
    Ok(folder.cache_path())
}

/// Whether the VM's boot layer and built-in loaders would be the ones that were archived.
pub fn allows_archived_objects(options: &VmOptions) -> bool {
    let shapes_boot_layer = |name: &[u8]| name.starts_with(b"jdk.module.") || name == b"java.system.class.loader";
    options.boot_class_path.is_empty()
        && !options.properties.iter().any(|(name, _)| shapes_boot_layer(name.as_encoded_bytes()))
}
