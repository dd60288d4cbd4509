use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::tempdir;
use zip::write::SimpleFileOptions;

use super::*;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

fn zipped(entries: &[(&str, &str)], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn write_jar(path: impl AsRef<Path>, entries: &[(&str, &str)]) {
    write(path, zipped(entries, SimpleFileOptions::default()));
}

fn read_from(archive: &[u8], name: &str) -> Result<Option<Vec<u8>>, SourceError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, archive).unwrap();
    Jar::open(file.path(), 17)?.find(name).map(|entry| entry.read()).transpose()
}

#[test]
fn jars_of_many_shapes() {
    let text = "class bytes ".repeat(500);
    let entries = [("a", "other"), ("é/b", text.as_str())];
    let options = SimpleFileOptions::default();
    let plain = zipped(&entries, options);
    let mut commented = plain[..plain.len() - 2].to_vec();
    let comment = [&[b'x'; 5000][..], b"PK\x05\x06", &[0; 30]].concat();
    commented.extend((comment.len() as u16).to_le_bytes().iter().chain(&comment));
    let mut streamed = zip::ZipWriter::new_stream(Vec::new());
    streamed.start_file("é/b", options).unwrap();
    streamed.write_all(text.as_bytes()).unwrap();
    for archive in [
        zipped(&entries, options.compression_method(zip::CompressionMethod::Stored)),
        zipped(&entries, options.large_file(true)),
        [b"#!/bin/sh\nexit\n", &plain[..]].concat(),
        [&plain[..], &[0; 3000]].concat(),
        streamed.finish().unwrap().into_inner(),
        commented,
        plain,
    ] {
        assert_eq!(read_from(&archive, "é/b").unwrap().unwrap(), text.as_bytes());
        assert_eq!(read_from(&archive, "b").unwrap(), None);
    }
}

#[test]
fn more_than_65535_entries() {
    let names: Vec<String> = (0..66_000).map(|n| n.to_string()).collect();
    let entries: Vec<_> = names.iter().map(|name| (name.as_str(), name.as_str())).collect();
    let archive = zipped(&entries, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored));
    assert_eq!(read_from(&[b"prefix", &archive[..]].concat(), "65999").unwrap().unwrap(), b"65999");
}

#[test]
fn last_duplicate_wins() {
    let mut archive = zipped(&[("name1", "first"), ("name2", "last")], SimpleFileOptions::default());
    for at in memchr::memmem::find_iter(&archive.clone(), b"name2") {
        archive[at + 4] = b'1';
    }
    assert_eq!(read_from(&archive, "name1").unwrap().unwrap(), b"last");
}

#[test]
fn damage_gives_errors() {
    let good = zipped(&[("a", "some text, some text")], SimpleFileOptions::default());
    for at in 0..good.len() {
        assert!(read_from(&good[..at], "a").is_err());
        for byte in [0, 0x7F, 0xFF] {
            let mut bad = good.clone();
            bad[at..(at + 4).min(good.len())].fill(byte);
            let result = read_from(&bad, "a");
            assert!(at > 0 || result.is_err());
        }
    }
    let mut bomb = good.clone();
    bomb[memchr::memmem::find(&good, b"PK\x01\x02").unwrap() + 27] = 0x70;
    assert!(matches!(read_from(&bomb, "a").unwrap_err().fault, Fault::TooLarge { .. }));
}

#[test]
fn untidy_manifests() {
    let text = b"main-class: a.\xC3\r\n \xA9 \rImplementation-Title: T\nSealed: TRUE\n\n\nName: a/b/\r\nSealed: false";
    let manifest = Manifest::parse(text.to_vec()).unwrap();
    assert_eq!(manifest.main_class(), Some("a.é"));
    assert_eq!(manifest.package("a.b"), PackageInfo { implementation_title: Some("T"), ..Default::default() });
    assert!(manifest.package("a").sealed);
    assert!(matches!(Manifest::parse(b"A: b\n c\nwrong\n".to_vec()), Err(Fault::BadManifest { line: 3 })));
}

#[test]
fn multi_release_and_signatures() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.jar");
    let entries = [("A", "base"), ("META-INF/versions/11/A", "11"), ("META-INF/versions/21/A", "21")];
    let read = |release| Jar::open(&path, release).unwrap().find("A").unwrap().read().unwrap();
    write_jar(&path, &entries);
    assert_eq!(read(25), b"base");
    assert!(!Jar::open(&path, 0).unwrap().is_signed());
    write_jar(&path, &[&entries[..], &[(MANIFEST, "Multi-Release: true"), ("META-INF/KEY.rsa", "")]].concat());
    assert_eq!([read(0), read(17), read(25)], [&b"base"[..], b"11", b"21"]);
    assert!(Jar::open(&path, 0).unwrap().is_signed());
}

#[test]
fn class_path_order() {
    let folder = tempdir().unwrap();
    let root = fs::canonicalize(folder.path()).unwrap();
    let manifest = "Class-Path: absent.jar lib/b.jar http://elsewhere/c.jar my%20classes/\n";
    write_jar(root.join("a.jar"), &[(MANIFEST, manifest), ("p/A.class", "a")]);
    write_jar(root.join("lib/b.jar"), &[(MANIFEST, "Class-Path: ../a.jar\n"), ("p/A.class", "b")]);
    write(root.join("my classes/p/A.class"), "loose");
    write(root.join("é#/p/A.class"), "last");
    let items = ["a.jar", "é#", "lib/*"].map(|item| root.join(item));
    let class_path = ClassPath::new(&expand_wildcards(&env::join_paths(items).unwrap()), 17);
    let copies: Vec<_> = class_path.find_all("p/A.class").map(|copy| copy.read().unwrap()).collect();
    assert_eq!(copies, [&b"a"[..], b"b", b"loose", b"last"]);
    let base = file_url::encode(&root, true);
    let urls: Vec<_> = class_path.entries().map(|entry| entry.url().strip_prefix(&base).unwrap()).collect();
    assert_eq!(urls, ["a.jar", "lib/b.jar", "my%20classes/", "%c3%a9%23/"]);
    assert_eq!(class_path.places().filter(|place| place.is_err()).count(), 1);
    assert_eq!(class_path.classes().filter(|(_, name)| name == "p/A").count(), 4);
    assert!(class_path.find("../a.jar").is_none());
}

#[test]
fn jdk_search() {
    let folder = tempdir().unwrap();
    let (bin, system) = (folder.path().join("bin"), folder.path().join("jvm"));
    let search = || Jdk::search(bin.as_os_str(), &system);
    let install = |version: &str| write(system.join(version).join("release"), format!("JAVA_VERSION=\"{version}\"\n"));
    assert!(matches!(search(), Err(JdkError::NoneFound)));
    install("11.0.2");
    assert!(matches!(search(), Err(JdkError::Unsupported { version, .. }) if version == "11.0.2"));
    install("17.0.1");
    install("25");
    assert_eq!(search().unwrap().feature(), 25);
    write(system.join("17.0.1/bin/java"), "");
    fs::create_dir(&bin).unwrap();
    std::os::unix::fs::symlink(system.join("17.0.1/bin/java"), bin.join("java")).unwrap();
    assert_eq!(search().unwrap().version(), "17.0.1");
    assert!(Jdk::at(&bin).unwrap_err().to_string().contains("bin/release"));
}

#[test]
fn every_class_of_the_image_is_found_again() {
    let image = Image::open(&Jdk::discover(None).unwrap().image_path()).unwrap();
    for class in image.classes() {
        assert_eq!(image.find_class(&class.class_name()).map(|found| found.module()), Some(class.module()));
    }
    assert!(image.classes().count() > 5000);
    assert_eq!(image.module_of("java/sql"), Some("java.sql"));
    assert!(image.find_class("java/lang/Objec").is_none());
    assert!(
        image.find("java.base", "java/lang/Object.class").unwrap().read().unwrap().starts_with(b"\xCA\xFE\xBA\xBE")
    );
}

#[test]
fn compressed_image() {
    let (jdk, folder) = (Jdk::discover(None).unwrap(), tempdir().unwrap());
    let output = folder.path().join("runtime");
    let mut jlink = Command::new(jdk.home().join("bin/jlink"));
    let run = jlink.args(["--add-modules=java.base", "--compress=2", "--output"]).arg(&output).output().unwrap();
    assert!(run.status.success(), "{run:?}");
    let string =
        |jdk: Jdk| Image::open(&jdk.image_path()).unwrap().find_class("java/lang/String").unwrap().read().unwrap();
    assert_eq!(string(Jdk::at(&output).unwrap()), string(jdk));
}
