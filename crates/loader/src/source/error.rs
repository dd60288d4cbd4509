use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The most bytes that the VM reads for one class or manifest.
pub const MAX_ENTRY_SIZE: u64 = 256 << 20;

/// A file that could not be used, and why.
#[derive(Debug)]
pub struct SourceError {
    pub file: PathBuf,
    /// The member of the jar or image, when the fault lies in just one.
    pub entry: Option<String>,
    pub fault: Fault,
}

#[derive(Debug)]
pub enum Fault {
    Io(io::Error),
    /// The structure of the jar or image is broken in the way described.
    Damaged(&'static str),
    /// The entry is bigger than [`MAX_ENTRY_SIZE`].
    TooLarge {
        size: u64,
    },
    UnsupportedCompression {
        method: String,
    },
    /// This line of the manifest, counted from 1, is not `Name: value`.
    BadManifest {
        line: usize,
    },
}

impl Fault {
    pub(super) fn in_file(self, file: &Path) -> SourceError {
        SourceError { file: file.to_owned(), entry: None, fault: self }
    }

    pub(super) fn in_entry(self, file: &Path, entry: impl Into<String>) -> SourceError {
        SourceError { entry: Some(entry.into()), ..self.in_file(file) }
    }

    /// Refuses a size past the limit before anything is allocated for it.
    pub(super) fn check_size(size: u64) -> Result<usize, Fault> {
        if size > MAX_ENTRY_SIZE { Err(Fault::TooLarge { size }) } else { Ok(size as usize) }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Io(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Io(error) => error.fmt(f),
            Fault::Damaged(how) => f.write_str(how),
            Fault::TooLarge { size } => write!(f, "{size} bytes is over the limit of {} MB", MAX_ENTRY_SIZE >> 20),
            Fault::UnsupportedCompression { method } => write!(f, "compression method {method} is not supported"),
            Fault::BadManifest { line } => write!(f, "line {line} is not of the form 'Name: value'"),
        }
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.entry {
            Some(entry) => write!(f, "{entry} in {}: {}", self.file.display(), self.fault),
            None => write!(f, "{}: {}", self.file.display(), self.fault),
        }
    }
}

impl std::error::Error for SourceError {}
