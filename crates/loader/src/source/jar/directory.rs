//! A zip file's central directory (APPNOTE 4.3.12 to 4.3.16), kept as it is on disk under a table of offsets.
//! `zip::ZipArchive` would allocate for every entry, and most entries are never asked for.

use std::fs::File;
use std::hash::BuildHasher;
use std::os::unix::fs::FileExt;

use byteorder::{ByteOrder, LE};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::source::error::Fault;

const RECORD_MAGIC: &[u8] = b"PK\x01\x02";
const RECORD_SIZE: usize = 46;
const END_MAGIC: &[u8] = b"PK\x05\x06";
const END_SIZE: usize = 22;
const END64_MAGIC: &[u8] = b"PK\x06\x06";
const END64_SIZE: usize = 56;
const LOCATOR_MAGIC: &[u8] = b"PK\x06\x07";
const LOCATOR_SIZE: usize = 20;
const ZIP64_EXTRA: u16 = 1;
/// The first try finds the end record unless there is a long comment, and the whole directory of a small jar.
const TAIL_SIZES: [u64; 2] = [1024, (END64_SIZE + LOCATOR_SIZE + END_SIZE + 0xFFFF) as u64];

pub struct Directory {
    bytes: Vec<u8>,
    records: HashTable<u32>,
    /// The length of whatever precedes the archive, such as a shell script, if its offsets leave that out.
    prefix: u64,
    start: u64,
}

/// One record, known to be whole.
#[derive(Clone, Copy)]
pub struct Record<'d>(&'d [u8]);

pub struct Extent {
    pub header_at: u64,
    pub compressed_size: u64,
    pub size: u64,
}

impl Directory {
    /// Calls `visit` with each name on the way.
    pub fn read(file: &File, visit: impl FnMut(&[u8])) -> Result<Directory, Fault> {
        let length = file.metadata()?.len();
        for tail_size in TAIL_SIZES {
            let tail_at = length.saturating_sub(tail_size);
            let mut tail = vec![0; (length - tail_at) as usize];
            file.read_exact_at(&mut tail, tail_at)?;
            let read = |at: u64, size: usize| match at.checked_sub(tail_at) {
                Some(skip) => Ok(tail[skip as usize..][..size].to_vec()),
                None => {
                    let mut bytes = vec![0; size];
                    file.read_exact_at(&mut bytes, at).map(|()| bytes)
                }
            };
            // A comment or padding can hold the magic number too, so a candidate must point at a directory.
            for end in memchr::memmem::rfind_iter(&tail, END_MAGIC).filter(|end| end + END_SIZE <= tail.len()) {
                let before = end.min(END64_SIZE + LOCATOR_SIZE);
                if before < END64_SIZE + LOCATOR_SIZE && tail_at > 0 {
                    break;
                }
                let Some((start, size, prefix)) = locate(&tail, end, tail_at) else { continue };
                let is_last = end + END_SIZE + usize::from(LE::read_u16(&tail[end + 20..])) == tail.len();
                if is_last || size >= RECORD_SIZE && read(start, RECORD_MAGIC.len())? == RECORD_MAGIC {
                    return Directory { bytes: read(start, size)?, records: HashTable::new(), prefix, start }
                        .index(visit);
                }
            }
        }
        Err(Fault::Damaged("not a zip file, or cut short: it has no central directory"))
    }

    fn index(mut self, mut visit: impl FnMut(&[u8])) -> Result<Directory, Fault> {
        let bytes = &self.bytes[..];
        // The stated count wraps at 65,536 in archives of some tools.
        let (mut count, mut at) = (0, 0);
        while at < bytes.len() {
            let record = Record::checked(&bytes[at..]).ok_or(Fault::Damaged("the central directory is damaged"))?;
            (count, at) = (count + 1, at + record.length());
        }
        self.records = HashTable::with_capacity(count);
        let name_at = |at: &u32| Record(&bytes[*at as usize..]).name();
        at = 0;
        while at < bytes.len() {
            let record = Record(&bytes[at..]);
            let name = record.name();
            visit(name);
            // Of entries with one name the last wins, as in `java.util.zip`.
            self.records.entry(hash(name), |other| name_at(other) == name, |at| hash(name_at(at))).insert(at as u32);
            at += record.length();
        }
        Ok(self)
    }

    pub fn find(&self, name: &[u8]) -> Option<Record<'_>> {
        self.records.find(hash(name), |&at| self.record(at).name() == name).map(|&at| self.record(at))
    }

    /// In no particular order.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.records.iter().map(|&at| self.record(at).name())
    }

    /// Where an entry lies in the file, checked to be before the directory.
    pub fn extent(&self, record: Record) -> Option<Extent> {
        let mut wide = record.extra(ZIP64_EXTRA).unwrap_or_default().chunks_exact(8).map(LE::read_u64);
        let mut field = |at: usize| match LE::read_u32(&record.0[at..]) {
            u32::MAX => wide.next(),
            narrow => Some(u64::from(narrow)),
        };
        let (size, compressed_size, header_at) = (field(24)?, field(20)?, field(42)?.checked_add(self.prefix)?);
        (header_at.checked_add(compressed_size)? <= self.start).then_some(Extent { header_at, compressed_size, size })
    }

    fn record(&self, at: u32) -> Record<'_> {
        Record(&self.bytes[at as usize..])
    }
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

/// The directory's start and size and the archive's prefix, by the end record at `end` in `tail`.
fn locate(tail: &[u8], end: usize, tail_at: u64) -> Option<(u64, usize, u64)> {
    let end64 = end
        .checked_sub(END64_SIZE + LOCATOR_SIZE)
        .filter(|&at| tail[at..].starts_with(END64_MAGIC) && tail[at + END64_SIZE..].starts_with(LOCATOR_MAGIC));
    let (directory_end, size, offset) = match end64 {
        Some(at) => (at, LE::read_u64(&tail[at + 40..]), LE::read_u64(&tail[at + 48..])),
        None => (end, LE::read_u32(&tail[end + 12..]).into(), LE::read_u32(&tail[end + 16..]).into()),
    };
    let start = (tail_at + directory_end as u64).checked_sub(size)?;
    Some((start, i32::try_from(size).ok()? as usize, start.checked_sub(offset)?))
}

impl<'d> Record<'d> {
    fn checked(bytes: &'d [u8]) -> Option<Record<'d>> {
        let record = Record(bytes);
        (bytes.len() >= RECORD_SIZE && bytes.starts_with(RECORD_MAGIC) && record.length() <= bytes.len())
            .then_some(record)
    }

    pub fn name(self) -> &'d [u8] {
        &self.0[RECORD_SIZE..][..self.short(28)]
    }

    fn length(self) -> usize {
        RECORD_SIZE + self.short(28) + self.short(30) + self.short(32)
    }

    fn short(self, at: usize) -> usize {
        LE::read_u16(&self.0[at..]).into()
    }

    fn extra(self, wanted: u16) -> Option<&'d [u8]> {
        let mut fields = &self.0[RECORD_SIZE + self.short(28)..][..self.short(30)];
        loop {
            let (head, rest) = fields.split_at_checked(4)?;
            let (data, rest) = rest.split_at_checked(LE::read_u16(&head[2..]).into())?;
            if LE::read_u16(head) == wanted {
                return Some(data);
            }
            fields = rest;
        }
    }
}
