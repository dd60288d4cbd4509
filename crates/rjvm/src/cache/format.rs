//! The cache file. Its first part is mapped at the start of `CACHE_RANGE`, and its second at that of the old space.
//!
//! ```text
//! | header | classes -> | tables -> | details, then code, of each stage of the rehearsal | the rest | objects |
//! ```

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::{Duration, SystemTime};

use rjvm_heap::address_space::{self, PAGE};
use rjvm_loader::cached::CachedClasses;
use rjvm_runtime::arena::CACHE_RANGE;
use rjvm_runtime::frozen_table::FrozenTable;
use rjvm_runtime::modules::Description;
use rjvm_runtime::{Class, Field, Obj};

use super::Key;

const MAGIC: [u8; 8] = *b"rjvmcach";
/// The system keeps what one call wrote in one piece, and maps all of a piece when a byte of it is touched.
const WRITE_SIZE: usize = 32 << 10;
/// Where the metadata starts.
pub const FIRST_ADDRESS: usize = CACHE_RANGE.start + size_of::<Header>();

/// Any bytes are a valid header.
#[repr(C)]
struct Header {
    magic: [u8; 8],
    key: Key,
    /// The file's time of modification, in seconds. The builder sets it in the past, so that any later write shows.
    stamp: u64,
    /// A multiple of the page size.
    metadata_size: usize,
    objects_size: usize,
    contents: usize,
}

/// The root of the mapped metadata.
pub struct Contents {
    pub classes: CachedClasses,
    /// The addresses of the classes that every start writes to.
    pub boot_classes: Range<usize>,
    /// None for a JDK whose boot layer cannot be archived.
    pub objects: Option<ArchivedObjects>,
}

/// Describes the archived objects. The first is an array, and a root is an index into it.
pub struct ArchivedObjects {
    pub covering: &'static [u32],
    /// The classes that have instances, and each array class after its component.
    pub classes: &'static [&'static Class],
    /// The roots that are interned strings.
    pub strings: FrozenTable,
    pub hooks: &'static [Hook],
    pub modules: &'static [ArchivedModule],
}

/// What a class gets when it calls `CDS.initializeFromArchive`.
pub struct Hook {
    pub value: StaticValue,
    /// The classes of the objects that the value reaches, which must be initialized.
    pub classes: &'static [&'static Class],
    /// The fields of the enums among them, whose initializers' values give way to the archived ones.
    pub enum_values: &'static [StaticValue],
}

#[derive(Clone, Copy)]
pub struct StaticValue {
    pub field: &'static Field,
    pub root: u32,
}

/// Other modules are named by their places in [`ArchivedObjects::modules`].
pub struct ArchivedModule {
    pub root: u32,
    pub description: Description,
    pub reads_all_unnamed: bool,
    pub reads: &'static [u16],
    pub packages: &'static [ArchivedPackage],
}

pub struct ArchivedPackage {
    pub name: &'static [u8],
    pub is_exported_to_all: bool,
    pub is_exported_to_unnamed: bool,
    pub exported_to: &'static [u16],
}

/// A file that this build wrote for this JDK, and that nothing has changed since.
pub struct CacheFile {
    file: File,
    header: Header,
}

impl CacheFile {
    pub(super) fn check((file, metadata): (File, Metadata), key: &Key) -> io::Result<CacheFile> {
        let mut bytes = [0; size_of::<Header>()];
        file.read_exact_at(&mut bytes, 0)?;
        // SAFETY: any bytes are a valid header.
        let header = unsafe { std::mem::transmute::<[u8; size_of::<Header>()], Header>(bytes) };
        let fault = if header.magic != MAGIC || header.key != *key {
            "it is another program's or another JDK's"
        } else if header.metadata_size.checked_add(header.objects_size) != Some(metadata.len() as usize) {
            "it has the wrong size"
        } else if (metadata.mtime() as u64, metadata.mtime_nsec()) != (header.stamp, 0) {
            "it has been modified"
        } else {
            return Ok(CacheFile { file, header });
        };
        Err(io::Error::other(fault))
    }

    /// Comes once, when the VM has claimed its address space.
    pub fn map_metadata(&self) -> io::Result<&'static Contents> {
        // SAFETY: no arena uses the range. The file was checked to be what `write` wrote, and is replaced only by renaming.
        let contents = unsafe {
            address_space::map_file(CACHE_RANGE.start..CACHE_RANGE.start + self.header.metadata_size, &self.file, 0)?;
            &*(self.header.contents as *const Contents)
        };
        address_space::prefault(contents.boot_classes.clone());
        Ok(contents)
    }

    /// Gives the array of roots. Comes after `map_metadata`, and before anything is allocated.
    pub(super) fn map_objects(&self, objects: &ArchivedObjects) -> io::Result<Obj<'static>> {
        let Header { metadata_size, objects_size, .. } = self.header;
        // SAFETY: as in `map_metadata`.
        unsafe { rjvm_runtime::heap().map_image(&self.file, metadata_size, objects_size, objects.covering) }
    }
}

/// Writes the metadata below address `end`, and the objects.
pub(super) fn write(
    mut file: &File,
    key: &Key,
    contents: &'static Contents,
    end: usize,
    objects: &[u32],
) -> io::Result<()> {
    // Some file systems keep only even seconds.
    let stamp = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() & !1).saturating_sub(2);
    let (metadata_size, objects_size) = ((end - CACHE_RANGE.start).next_multiple_of(PAGE), size_of_val(objects));
    let header =
        Header { magic: MAGIC, key: *key, stamp, metadata_size, objects_size, contents: &raw const *contents as usize };
    // SAFETY: the range is reserved, and nothing else uses the header's place. The bytes only go to the system.
    let (metadata, objects) = unsafe {
        (CACHE_RANGE.start as *mut Header).write(header);
        (std::slice::from_raw_parts(CACHE_RANGE.start as *const u8, metadata_size), objects.align_to::<u8>().1)
    };
    for piece in metadata.chunks(WRITE_SIZE).chain(objects.chunks(WRITE_SIZE)) {
        file.write_all(piece)?;
    }
    file.set_len((metadata_size + objects_size) as u64)?;
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(stamp))?;
    file.sync_all()
}
