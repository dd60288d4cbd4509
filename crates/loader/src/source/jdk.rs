//! Finds the JDK that supplies the class library. Its `java` is never run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

pub const SUPPORTED_RELEASES: [u16; 3] = [17, 21, 25];

const SYSTEM_FOLDER: &str = "/usr/lib/jvm";

#[derive(Clone, Debug)]
pub struct Jdk {
    home: PathBuf,
    feature: u16,
    release: String,
}

#[derive(Debug)]
pub enum JdkError {
    /// No JDK was named and none is installed, so the built-in runtime can take over.
    NoneFound,
    /// `file` should be there if `home` were a JDK.
    Unreadable {
        home: PathBuf,
        file: PathBuf,
        cause: io::Error,
    },
    NoVersion {
        file: PathBuf,
    },
    Unsupported {
        home: PathBuf,
        version: String,
    },
}

impl Jdk {
    /// Tries `chosen` (`--jdk`), `JAVA_HOME`, the `java` on the path, then the system's folder.
    /// A JDK that the user named must be usable; one that was merely found is passed over if it is not.
    pub fn discover(chosen: Option<&Path>) -> Result<Jdk, JdkError> {
        let java_home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        match chosen.or(java_home.as_deref().map(Path::new)) {
            Some(home) => Jdk::at(home),
            None => Jdk::search(&env::var_os("PATH").unwrap_or_default(), Path::new(SYSTEM_FOLDER)),
        }
    }

    pub fn at(home: &Path) -> Result<Jdk, JdkError> {
        let real = fs::canonicalize(home);
        Jdk::at_real_path(real.map_err(|cause| JdkError::Unreadable { home: home.into(), file: home.into(), cause })?)
    }

    fn at_real_path(home: PathBuf) -> Result<Jdk, JdkError> {
        let file = home.join("release");
        let release = match fs::read_to_string(&file) {
            Ok(release) => release,
            Err(cause) => return Err(JdkError::Unreadable { home, file, cause }),
        };
        let mut jdk = Jdk { home, feature: 0, release };
        let version = jdk.release_value("JAVA_VERSION").ok_or(JdkError::NoVersion { file })?;
        match version.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok()) {
            Some(feature) if SUPPORTED_RELEASES.contains(&feature) => jdk.feature = feature,
            _ => return Err(JdkError::Unsupported { version: version.to_owned(), home: jdk.home }),
        }
        Ok(jdk)
    }

    pub(super) fn search(path: &OsStr, system_folder: &Path) -> Result<Jdk, JdkError> {
        let on_path = env::split_paths(path)
            .map(|folder| folder.join("java"))
            .filter(|java| java.is_file())
            .filter_map(|java| Some(fs::canonicalize(java).ok()?.parent()?.parent()?.to_owned()))
            .map(Jdk::at_real_path);
        let installed = std::iter::once_with(|| installed_in(system_folder)).flatten();
        let mut failure = JdkError::NoneFound;
        for candidate in on_path.chain(installed) {
            match (candidate, &failure) {
                (Ok(jdk), _) => return Ok(jdk),
                (Err(error @ JdkError::Unsupported { .. }), JdkError::NoneFound) => failure = error,
                (Err(error), _) => log::debug!("passed over: {error}"),
            }
        }
        Err(failure)
    }

    /// The value of `java.home`: absolute and free of links.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The first number of the version, one of [`SUPPORTED_RELEASES`].
    pub fn feature(&self) -> u16 {
        self.feature
    }

    /// Such as `17.0.9`.
    pub fn version(&self) -> &str {
        self.release_value("JAVA_VERSION").unwrap_or_default()
    }

    /// The whole `release` file.
    pub fn release_text(&self) -> &str {
        &self.release
    }

    /// A value from the `release` file, such as `JAVA_RUNTIME_VERSION`, without its quotes.
    pub fn release_value(&self, key: &str) -> Option<&str> {
        let value = self.release.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?;
        Some(value.trim().trim_matches('"'))
    }

    /// The folder of the JDK's C libraries.
    pub fn library_folder(&self) -> PathBuf {
        self.home.join("lib")
    }

    pub fn image_path(&self) -> PathBuf {
        self.home.join("lib/modules")
    }
}

/// The distribution's default first, then the newest.
fn installed_in(folder: &Path) -> Vec<Result<Jdk, JdkError>> {
    let mut homes: Vec<PathBuf> = fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path()).collect();
    homes.sort();
    let mut found: Vec<_> = homes.iter().map(|home| (home, Jdk::at(home))).collect();
    found.sort_by_key(|(home, jdk)| {
        let is_default = ["default-java", "default", "java"].iter().any(|name| home.ends_with(name));
        std::cmp::Reverse((is_default, jdk.as_ref().map_or(0, Jdk::feature)))
    });
    found.into_iter().map(|(_, jdk)| jdk).collect()
}

impl fmt::Display for JdkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            JdkError::NoneFound => write!(f, "no JDK found by --jdk, JAVA_HOME or PATH, or in {SYSTEM_FOLDER}"),
            JdkError::Unreadable { home, file, cause } => {
                write!(f, "{} is not a JDK: cannot read {}: {cause}", home.display(), file.display())
            }
            JdkError::NoVersion { file } => write!(f, "{} has no JAVA_VERSION line", file.display()),
            JdkError::Unsupported { home, version } => {
                let supported = SUPPORTED_RELEASES.map(|release| release.to_string()).join(", ");
                write!(f, "the JDK in {} is version {version}; rjvm supports {supported}", home.display())
            }
        }
    }
}

impl std::error::Error for JdkError {}
