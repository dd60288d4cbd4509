use std::path::PathBuf;
use std::{fmt, io};

use rjvm_loader::source::{JdkError, SourceError};

use crate::options::OptionError;

/// Why a VM did not start.
#[derive(Debug)]
pub enum StartError {
    /// A process can start one VM, once.
    AlreadyStarted,
    Option(OptionError),
    Jdk(JdkError),
    Image(SourceError),
    /// The address space for the heap, the metadata or a stack could not be had.
    Memory(io::Error),
    /// Under `-Xshare:on`, the start-up cache could be neither used nor built.
    Cache(io::Error),
    LogFile {
        path: PathBuf,
        cause: io::Error,
    },
    NativeLibrary(String),
    /// The class library threw this, with its stack trace.
    Exception(String),
    /// The module system did not start, and has printed why.
    BootLayer,
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Error occurred during initialization of VM")?;
        match self {
            StartError::AlreadyStarted => write!(f, "this process has already started a VM"),
            StartError::Option(error) => error.fmt(f),
            StartError::Jdk(error) => error.fmt(f),
            StartError::Image(error) => write!(f, "cannot read the class library: {error}"),
            StartError::Memory(error) => write!(f, "cannot reserve memory: {error}"),
            StartError::Cache(error) => write!(f, "cannot use the start-up cache: {error}"),
            StartError::LogFile { path, cause } => write!(f, "cannot write to {}: {cause}", path.display()),
            StartError::NativeLibrary(text) | StartError::Exception(text) => f.write_str(text),
            StartError::BootLayer => write!(f, "the boot layer of modules could not be made"),
        }
    }
}

impl std::error::Error for StartError {}
