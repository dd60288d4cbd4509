use std::path::PathBuf;
use std::{fmt, io};

/// Why a command line is refused. It displays as the lines that `java` prints; the exit status is always 1.
#[derive(Debug)]
pub enum OptionError {
    MissingValue {
        option: String,
        what: &'static str,
    },
    UnreadableFile {
        path: PathBuf,
        cause: io::Error,
    },
    UnmatchedQuote {
        variable: &'static str,
    },
    /// An option that ends the options, or with `None` a main class, in `JDK_JAVA_OPTIONS`.
    NotAllowedInVariable {
        option: Option<String>,
    },
    Conflict {
        option: &'static str,
        other: &'static str,
    },
    Unrecognized {
        option: String,
    },
    /// The name after `-XX:`.
    UnrecognizedVmOption {
        name: String,
    },
    ImproperValue {
        option: String,
    },
    InvalidSize {
        what: &'static str,
        option: String,
    },
    StackTooSmall {
        minimum: u64,
    },
    HeapTooSmall,
    InitialHeapAboveMaximum,
    /// A real option of `java` that asks for what rjvm lacks.
    Unsupported {
        option: String,
        feature: &'static str,
    },
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use OptionError::*;
        const DURING_INIT: &str = "Error occurred during initialization of VM";
        const IN_VARIABLE: &str = "in environment variable JDK_JAVA_OPTIONS";
        match self {
            MissingValue { option, what } => return write!(f, "Error: {option} requires {what}"),
            UnreadableFile { path, cause } => {
                write!(f, "Error: could not open `{}'", path.display())?;
                return if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { write!(f, "\n{cause}") };
            }
            UnmatchedQuote { variable } => {
                return write!(f, "Error: Unmatched quote in environment variable {variable}");
            }
            NotAllowedInVariable { option: Some(o) } => {
                return write!(f, "Error: Option {o} is not allowed {IN_VARIABLE}");
            }
            NotAllowedInVariable { option: None } => {
                return write!(f, "Error: Cannot specify main class {IN_VARIABLE}");
            }
            Conflict { option, other } => return write!(f, "Error: option {option} is not allowed with {other}"),
            HeapTooSmall => return write!(f, "{DURING_INIT}\nToo small maximum heap"),
            InitialHeapAboveMaximum => {
                return write!(f, "{DURING_INIT}\nInitial heap size set to a larger value than the maximum heap size");
            }
            Unrecognized { option } => writeln!(f, "Unrecognized option: {option}")?,
            UnrecognizedVmOption { name } => writeln!(f, "Unrecognized VM option '{name}'")?,
            ImproperValue { option } => writeln!(f, "Improperly specified VM option '{option}'")?,
            InvalidSize { what, option } => writeln!(f, "Invalid {what} size: {option}")?,
            StackTooSmall { minimum } => {
                writeln!(f, "The Java thread stack size specified is too small. Specify at least {}k", minimum >> 10)?;
            }
            Unsupported { option, feature } => writeln!(f, "Unsupported option: {option} (rjvm has no {feature})")?,
        }
        writeln!(f, "Error: Could not create the Java Virtual Machine.")?;
        write!(f, "Error: A fatal exception has occurred. Program will exit.")
    }
}

impl std::error::Error for OptionError {}
