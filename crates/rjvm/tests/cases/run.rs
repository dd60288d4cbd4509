//! Runs one case in an empty folder, and compares or rewrites its output.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, bail, ensure};

use crate::case::Case;
use crate::{JDK, compile};

const TIMED_OUT: i32 = 124;
const OPTION_VARIABLES: [&str; 4] = ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

#[derive(Clone, Copy, PartialEq)]
pub enum Vm {
    Rjvm,
    RjvmBuiltin,
    /// The JDK's own, as the source of expected output.
    Java,
}

impl Vm {
    pub fn all_for(case: &Case) -> Vec<Vm> {
        match env::var("BLESS").as_deref() {
            Ok("java") => vec![Vm::Java],
            Err(_) if case.header("library") == Some("core") => vec![Vm::Rjvm, Vm::RjvmBuiltin],
            _ => vec![Vm::Rjvm],
        }
    }

    pub fn suffix(self) -> &'static str {
        if self == Vm::RjvmBuiltin { ":builtin" } else { "" }
    }

    pub fn skips(self, case: &Case) -> bool {
        case.number("jdk").is_some_and(|oldest| i32::from(JDK.feature()) < oldest)
            || case.header("stress") == Some("off") && self.flags().contains("--gc-stress")
    }

    fn flags(self) -> String {
        let extra = env::var("RJVM_TEST_FLAGS").unwrap_or_default();
        match self {
            Vm::Rjvm => extra,
            Vm::RjvmBuiltin => format!("--runtime=builtin {extra}"),
            Vm::Java => String::new(),
        }
    }

    /// One path that starts this VM with its flags, made in `folder`.
    fn command(self, folder: &Path) -> io::Result<PathBuf> {
        let rjvm = env::var_os("RJVM_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_rjvm").into());
        let binary = if self == Vm::Java { JDK.home().join("bin/java") } else { fs::canonicalize(rjvm)? };
        if self.flags().is_empty() {
            return Ok(binary);
        }
        // A script written here could be open in another thread's child, and so too busy to run.
        symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/with-flags"), folder.join("rjvm"))?;
        symlink(binary, folder.join("rjvm.binary"))?;
        fs::write(folder.join("rjvm.flags"), self.flags())?;
        Ok(folder.join("rjvm"))
    }
}

pub fn check(case: &Case, vm: Vm) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir()?;
    let [work, stdout, stderr] = ["work", "stdout", "stderr"].map(|name| scratch.path().join(name));
    fs::create_dir(&work)?;
    let mut command = command_for(case, &vm.command(scratch.path())?)?;
    command.current_dir(&work).stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let status = command.status().context("the tests need `timeout` from coreutils")?;

    let errors = String::from_utf8_lossy(&fs::read(stderr)?).into_owned();
    let expected_path = case.path.with_extension("expected");
    let wanted = case.number("exit").unwrap_or(0);
    if status.code() != Some(wanted) {
        let note = if status.code() == Some(TIMED_OUT) { " (timed out)" } else { "" };
        bail!("{status}{note}, wanted {wanted}\n{}{errors}", String::from_utf8_lossy(&fs::read(stdout)?));
    }
    if env::var_os("BLESS").is_some() {
        return Ok(fs::write(expected_path, fs::read(stdout)?)?);
    }
    let expected = fs::read(&expected_path).context("no expected output; BLESS=java or BLESS=1 writes it")?;
    let difference = || Command::new("diff").arg("-au").arg(&expected_path).arg(&stdout).output();
    ensure!(fs::read(&stdout)? == expected, "{}{errors}", String::from_utf8_lossy(&difference()?.stdout));
    Ok(())
}

fn command_for(case: &Case, vm: &Path) -> anyhow::Result<Command> {
    let mut command = Command::new("timeout");
    command.args(["--kill-after=5", case.header("timeout").unwrap_or("60")]);
    if case.is_java() {
        let classes = compile::classes(case).map_err(anyhow::Error::msg)?;
        command.arg(vm).args(case.words("flags")).arg("-cp").arg(classes);
        command.args(case.path.file_stem()).args(case.words("args"));
    } else {
        command.args(["bash", "-eu"]).arg(&case.path).env("RJVM", vm).env("FILES", case.path.with_extension("files"));
        command.env("JAVAC", JDK.home().join("bin/javac")).env("JAR", JDK.home().join("bin/jar"));
        command.env("EXAMPLES", concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"));
    }
    command.env("JAVA_HOME", JDK.home()).env("LC_ALL", "C.UTF-8");
    command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    for variable in OPTION_VARIABLES {
        command.env_remove(variable);
    }
    Ok(command)
}
