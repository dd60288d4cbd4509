//! Compiles `rt-stubs/` and packs its classes for `vm::embedded`, and compiles the start-up cache's rehearsal.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};

const SOURCES: &str = "../../rt-stubs/src";
const REHEARSAL: &str = "src/cache/Rehearsal.java";

fn main() -> anyhow::Result<()> {
    // The start-up cache is keyed by it.
    println!("cargo::rustc-link-arg-bins=-Wl,--build-id");
    println!("cargo::rerun-if-changed={SOURCES}\ncargo::rerun-if-changed={REHEARSAL}");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let classes = out.join("classes");
    _ = fs::remove_dir_all(&classes);
    compile(SOURCES, &["--system", "none", "-source", "17", "-target", "17"], &classes)?;
    compile(REHEARSAL, &["--release", "17"], &out)?;

    let mut names = Vec::new();
    for file in files_under(&classes)? {
        names.push((file.strip_prefix(&classes)?.with_extension("").display().to_string(), file));
    }
    names.sort();
    let (mut packed, mut index) = (Vec::new(), String::new());
    for (name, _) in &names {
        packed.extend(name.as_bytes());
    }
    let mut name_start = 0;
    for (name, file) in &names {
        let start = packed.len();
        packed.extend(fs::read(file)?);
        writeln!(index, "({name_start}..{}, {start}..{}),", name_start + name.len(), packed.len())?;
        name_start += name.len();
    }
    fs::write(out.join("classes.bin"), packed)?;
    Ok(fs::write(out.join("classes.rs"), format!("&[{index}]"))?)
}

fn compile(sources: &str, flags: &[&str], classes: &Path) -> anyhow::Result<()> {
    let in_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/javac")).filter(|it| it.exists());
    let status = Command::new(in_home.unwrap_or("javac".into()))
        .arg("-J-XX:TieredStopAtLevel=1")
        .args(flags)
        .args(["-encoding", "UTF-8", "-Xlint", "-Werror", "-d"])
        .arg(classes)
        .args(files_under(Path::new(sources))?.iter().filter(|file| file.extension().is_some_and(|it| it == "java")))
        .status()
        .context("javac is missing: install JDK 17, 21 or 25 (Debian: openjdk-17-jdk-headless), or set JAVA_HOME")?;
    ensure!(status.success(), "javac could not compile {sources}, which needs JDK 17 or later");
    Ok(())
}

fn files_under(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for child in fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))? {
        files.extend(files_under(&child?.path())?);
    }
    Ok(files)
}
