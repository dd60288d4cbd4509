use std::ffi::OsString;
use std::path::PathBuf;

use super::vm_options::VmOptions;

#[derive(Debug, Default)]
pub struct CommandLine {
    pub vm: VmOptions,
    pub launch: Launch,
    /// What `main` receives.
    pub arguments: Vec<OsString>,
    /// `-showversion`: print the version here first.
    pub show_version: Option<Stream>,
    /// `-XshowSettings`, as written.
    pub show_settings: Option<String>,
    /// `--dry-run`: load the main class, but do not run it.
    pub dry_run: bool,
}

/// What the command is asked to do.
#[derive(Debug, Default, PartialEq)]
pub enum Launch {
    /// Nothing was named: print the help on standard error, with status 1.
    #[default]
    Usage,
    /// As written, with dots or slashes.
    Class(OsString),
    /// The jar is also the class path.
    Jar(PathBuf),
    /// `module` or `module/class`.
    Module(OsString),
    /// The main class is [`Launch::source_launcher`], and this file is the first of the arguments.
    Source(PathBuf),
    /// `--check`: all of the class path, or what the main class reaches.
    Check(CheckScope),
    Help(Stream),
    Version(Stream),
    ListModules,
    DescribeModule(OsString),
    ValidateModules,
    /// `-Xshare:dump`.
    DumpCache,
}

#[derive(Debug, PartialEq)]
pub enum CheckScope {
    ClassPath,
    Class(OsString),
    /// From the main class of this jar, which is also the class path.
    Jar(PathBuf),
}

/// Options with two dashes print to standard output, and their older forms to standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Launch {
    /// The module and class that compile and run a source file on a JDK of this release.
    pub fn source_launcher(jdk_feature: u16) -> &'static str {
        match jdk_feature {
            ..22 => "jdk.compiler/com.sun.tools.javac.launcher.Main",
            _ => "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher",
        }
    }
}
