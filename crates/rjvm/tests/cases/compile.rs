//! Compiles Java cases in one run of the JDK, and keeps the classes until their source changes.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::JDK;
use crate::case::Case;

fn flags(case: &Case) -> Vec<&str> {
    let lint: &[&str] = if case.header("lint") == Some("off") { &["-nowarn"] } else { &["-Xlint", "-Werror"] };
    [&["-encoding", "UTF-8", "-proc:none"], lint].concat().into_iter().chain(case.words("javac")).collect()
}

/// It exists only once the case has compiled.
fn class_folder(case: &Case) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (&case.name, &case.text, flags(case), JDK.home(), JDK.version()).hash(&mut hasher);
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("classes/{:016x}", hasher.finish()))
}

pub fn all_stale<'c>(cases: impl Iterator<Item = &'c Case>) {
    let mut jobs = String::new();
    for case in cases.filter(|case| case.is_java() && !class_folder(case).exists()) {
        jobs += &format!("{}\t{}\t{}\n", class_folder(case).display(), flags(case).join("\t"), case.path.display());
    }
    if jobs.is_empty() {
        return;
    }
    let mut java = Command::new(JDK.home().join("bin/java"));
    java.args(["-XX:TieredStopAtLevel=1", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/CompileAll.java")]);
    let mut compiler = java.stdin(Stdio::piped()).spawn().expect("the JDK has bin/java");
    compiler.stdin.take().unwrap().write_all(jobs.as_bytes()).unwrap();
    assert!(compiler.wait().unwrap().success(), "compiling the cases needs a full JDK, with javac");
}

/// The folder of a case's classes, or what javac said against it.
pub fn classes(case: &Case) -> Result<PathBuf, String> {
    let folder = class_folder(case);
    if folder.exists() { Ok(folder) } else { Err(fs::read_to_string(folder.with_extension("log")).unwrap()) }
}
