//! Runs seeded random programs on rjvm and on `java`, and compares what they compute.
//!
//! `RJVM_RANDOM_PROGRAMS` sets how many programs each test makes, and `RJVM_RANDOM_SEED` the first one's seed.

mod expressions;
mod program;
mod statements;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use rjvm_loader::source::Jdk;

const PROGRAMS_PER_RUN: usize = 200;

#[test]
fn programs_compute_what_java_does() {
    compare(40, false);
}

/// Mutation gives shapes that javac never makes. What rjvm's verifier passes must pass `java`'s too.
#[test]
fn mutated_programs_compute_what_java_does() {
    compare(20, true);
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

fn tool(name: &str) -> PathBuf {
    Jdk::discover(None).unwrap().home().join("bin").join(name)
}

fn output(folder: &Path, program: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new("timeout");
    command.arg("600").arg(program).args(arguments).current_dir(folder);
    let output = command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache")).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let (status, last) = (output.status, stdout.lines().last());
    assert!(status.success(), "{program:?} in {folder:?}: {status} after {last:?}\n{stderr}");
    stdout.into()
}

fn compare(default_count: u64, mutates: bool) {
    let first = setting("RJVM_RANDOM_SEED", 0);
    let seeds: Vec<u64> = (first..first + setting("RJVM_RANDOM_PROGRAMS", default_count)).collect();
    let rjvm = PathBuf::from(env::var_os("RJVM_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_rjvm").into()));
    for batch in seeds.chunks(PROGRAMS_PER_RUN) {
        // It is kept if the test fails.
        let folder = &tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
        let source: String = batch.iter().map(|&seed| program::generate(seed, mutates)).collect();
        fs::write(folder.join("Programs.java"), source).unwrap();
        fs::write(folder.join("Harness.java"), include_str!("Harness.java")).unwrap();
        fs::write(folder.join("Mutator.java"), include_str!("Mutator.java")).unwrap();
        // The mutator gives its classes a version that has no `invokedynamic`.
        let concatenation = if mutates { "-XDstringConcat=inline" } else { "-XDstringConcat=indy" };
        let flags = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", concatenation];
        let sources = ["Harness.java", "Mutator.java", "Programs.java"];
        output(folder, &tool("javac"), &[&flags[..], &sources].concat());

        let (start, count) = (batch[0].to_string(), batch.len().to_string());
        if mutates {
            output(folder, &rjvm, &["Mutator", &start, &count]);
        }
        let wanted = output(folder, &tool("java"), &["-Xint", "-XX:+UseSerialGC", "Harness", &start, &count]);
        assert_eq!(wanted.lines().count(), batch.len());
        for flag in ["-Xmx256m", "--gc-stress=997"] {
            let found = output(folder, &rjvm, &[flag, "Harness", &start, &count]);
            let differing: Vec<_> = wanted.lines().zip(found.lines()).filter(|pair| pair.0 != pair.1).collect();
            assert!(found == wanted, "java and rjvm {flag} differ in {folder:?}: {differing:?}");
        }
        fs::remove_dir_all(folder).unwrap();
    }
}
