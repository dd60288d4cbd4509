//! The JDK's `lib/modules` file, in the jimage format:
//!
//! ```text
//! header | redirect: i32[n] | offsets: u32[n] | locations | strings | resource bytes
//! ```
//!
//! `redirect` makes a perfect hash from a path, `/module/parent/base.extension`, to a slot of `offsets`, which points
//! at a location: a list of tagged numbers. Only this index is mapped. Resources are read, so that they do not stay
//! in the resident set.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use byteorder::{ByteOrder, LE};
use memmap2::{Mmap, MmapOptions};

use super::error::{Fault, SourceError};

const MAGIC: u32 = 0xCAFE_DADA;
const VERSION: u32 = 0x0001_0000;
const HEADER_SIZE: usize = 28;
const HASH_PRIME: u32 = 0x0100_0193;
const COMPRESSED_MAGIC: u32 = 0xCAFE_FAFA;
const COMPRESSED_HEADER_SIZE: usize = 29;

// The tags in a location. The first four are offsets into the strings.
const MODULE: usize = 1;
const PARENT: usize = 2;
const BASE: usize = 3;
const EXTENSION: usize = 4;
const OFFSET: usize = 5;
const COMPRESSED_SIZE: usize = 6;
const SIZE: usize = 7;

pub struct Image {
    path: PathBuf,
    file: File,
    index: Mmap,
    slots: usize,
    strings_at: usize,
}

#[derive(Clone, Copy)]
pub struct ImageResource<'i> {
    image: &'i Image,
    location: [u64; 8],
}

impl Image {
    pub fn open(path: &Path) -> Result<Image, SourceError> {
        Image::map_index(path).map_err(|fault| fault.in_file(path))
    }

    fn map_index(path: &Path) -> Result<Image, Fault> {
        let file = File::open(path)?;
        let mut header = [0; HEADER_SIZE];
        file.read_exact_at(&mut header, 0)?;
        let word = |n: usize| LE::read_u32(&header[4 * n..]);
        if word(0) != MAGIC || word(1) != VERSION {
            return Err(Fault::Damaged("not a jimage file of version 1.0"));
        }
        let slots = word(4) as usize;
        let strings_at = HEADER_SIZE + 8 * slots + word(5) as usize;
        let index_size = strings_at + word(6) as usize;
        if slots == 0 || index_size as u64 > file.metadata()?.len() {
            return Err(Fault::Damaged("the image's index is cut short"));
        }
        // SAFETY: the range lies within the file. Installers replace an image by renaming, never in place.
        let index = unsafe { MmapOptions::new().len(index_size).map(&file)? };
        Ok(Image { path: path.to_owned(), file, index, slots, strings_at })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Finds a resource, such as `java/lang/Object.class`, in a module.
    pub fn find(&self, module: &str, name: &str) -> Option<ImageResource<'_>> {
        self.locate(&["/", module, "/", name].concat())
    }

    /// Finds a class, such as `java/lang/Object`, in a module.
    pub fn find_class_in(&self, module: &str, class: &str) -> Option<ImageResource<'_>> {
        self.locate(&["/", module, "/", class, ".class"].concat())
    }

    /// Finds a class in whichever module holds its package.
    pub fn find_class(&self, class: &str) -> Option<ImageResource<'_>> {
        let (package, _) = class.rsplit_once('/')?;
        // Most classes are in `java.base`, and trying it first takes no system call.
        self.find_class_in("java.base", class).or_else(|| self.find_class_in(self.module_of(package)?, class))
    }

    /// The module that has classes in a package, spelled as `java/lang` or `java.lang`.
    pub fn module_of(&self, package: &str) -> Option<&str> {
        // Pairs of words: whether the module only has packages below this one, and the module's name.
        let modules = self.find("packages", &package.replace('/', "."))?.read().ok()?;
        let pair = modules.chunks_exact(8).find(|pair| LE::read_u32(pair) == 0)?;
        Some(self.string(LE::read_u32(&pair[4..]).into()))
    }

    /// Every class of every module, in no particular order and without the `module-info`s.
    pub fn classes(&self) -> impl Iterator<Item = ImageResource<'_>> {
        (0..self.slots)
            .filter_map(|slot| self.resource_in(slot))
            .filter(|resource| resource.part(EXTENSION) == "class" && resource.part(BASE) != "module-info")
    }

    fn locate(&self, path: &str) -> Option<ImageResource<'_>> {
        let slot_for = |seed: u32| {
            let hash = path.bytes().fold(seed, |hash, byte| hash.wrapping_mul(HASH_PRIME) ^ u32::from(byte));
            (hash & 0x7FFF_FFFF) as usize % self.slots
        };
        let slot = match LE::read_i32(&self.index[HEADER_SIZE + 4 * slot_for(HASH_PRIME)..]) {
            0 => return None,
            direct @ ..0 => !direct as usize,
            seed => slot_for(seed as u32),
        };
        // A perfect hash sends unknown paths to some slot too.
        self.resource_in(slot).filter(|resource| {
            let parts = ["/", resource.module(), "/"].into_iter().chain(resource.name_parts());
            parts.into_iter().try_fold(path, |rest, part| rest.strip_prefix(part)) == Some("")
        })
    }

    fn resource_in(&self, slot: usize) -> Option<ImageResource<'_>> {
        let (offsets, locations) = self.index[HEADER_SIZE + 4 * self.slots..].split_at(4 * self.slots);
        let mut bytes = locations.get(LE::read_u32(offsets.get(4 * slot..4 * slot + 4)?) as usize..)?;
        let mut location = [0; 8];
        loop {
            // One byte holds the tag and the length of the big-endian number after it.
            let (&head, rest) = bytes.split_first()?;
            if head >> 3 == 0 {
                return Some(ImageResource { image: self, location });
            }
            let (number, rest) = rest.split_at_checked(usize::from(head & 7) + 1)?;
            *location.get_mut(usize::from(head >> 3))? = number.iter().fold(0, |n, &byte| n << 8 | u64::from(byte));
            bytes = rest;
        }
    }

    fn string(&self, offset: u64) -> &str {
        let bytes = self.index[self.strings_at..].get(offset as usize..).unwrap_or_default();
        str::from_utf8(&bytes[..memchr::memchr(0, bytes).unwrap_or(0)]).unwrap_or_default()
    }

    /// Undoes one layer of `jlink --compress`: a header that gives the size and names the method, then the data.
    fn decompress(&self, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
        let (header, data) = bytes.split_at(COMPRESSED_HEADER_SIZE);
        let size = Fault::check_size(LE::read_u64(&header[12..]))?;
        match self.string(LE::read_u32(&header[20..]).into()) {
            "zip" => {
                let mut plain = vec![0; size];
                flate2::bufread::ZlibDecoder::new(data).read_exact(&mut plain)?;
                Ok(plain)
            }
            method => Err(Fault::UnsupportedCompression { method: method.to_owned() }),
        }
    }
}

impl<'i> ImageResource<'i> {
    pub fn module(&self) -> &'i str {
        self.part(MODULE)
    }

    /// The name within the module, such as `java/lang/Object.class`.
    pub fn name(&self) -> String {
        self.name_parts().concat()
    }

    /// The name without its extension, such as `java/lang/Object`.
    pub fn class_name(&self) -> String {
        self.name_parts()[..3].concat()
    }

    pub fn size(&self) -> u64 {
        self.location[SIZE]
    }

    pub fn read(&self) -> Result<Vec<u8>, SourceError> {
        self.read_plain().map_err(|fault| fault.in_entry(&self.image.path, self.name()))
    }

    fn read_plain(&self) -> Result<Vec<u8>, Fault> {
        let is_compressed = self.location[COMPRESSED_SIZE] != 0;
        let mut bytes = vec![0; Fault::check_size(self.location[if is_compressed { COMPRESSED_SIZE } else { SIZE }])?];
        let offset = self.location[OFFSET].saturating_add(self.image.index.len() as u64);
        self.image.file.read_exact_at(&mut bytes, offset)?;
        // jlink can stack its two methods.
        for _ in 0..2 {
            if is_compressed && bytes.len() >= COMPRESSED_HEADER_SIZE && LE::read_u32(&bytes) == COMPRESSED_MAGIC {
                bytes = self.image.decompress(&bytes)?;
            }
        }
        Ok(bytes)
    }

    fn part(&self, tag: usize) -> &'i str {
        self.image.string(self.location[tag])
    }

    fn name_parts(&self) -> [&'i str; 5] {
        let (parent, extension) = (self.part(PARENT), self.part(EXTENSION));
        let slash = if parent.is_empty() { "" } else { "/" };
        [parent, slash, self.part(BASE), if extension.is_empty() { "" } else { "." }, extension]
    }
}
