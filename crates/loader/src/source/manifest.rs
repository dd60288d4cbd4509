//! `META-INF/MANIFEST.MF`, by the JAR File Specification.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::error::Fault;

#[derive(Debug)]
pub struct Manifest {
    main: Attributes,
    /// The named sections wait until asked for: a signed jar has one for every entry.
    rest: Vec<u8>,
    sections: OnceLock<FxHashMap<String, Attributes>>,
}

#[derive(Debug, Default)]
pub struct Attributes(Vec<(String, String)>);

/// What `ClassLoader.definePackage` takes, in its order.
#[derive(Debug, Default, PartialEq)]
pub struct PackageInfo<'m> {
    pub specification_title: Option<&'m str>,
    pub specification_version: Option<&'m str>,
    pub specification_vendor: Option<&'m str>,
    pub implementation_title: Option<&'m str>,
    pub implementation_version: Option<&'m str>,
    pub implementation_vendor: Option<&'m str>,
    pub sealed: bool,
}

impl Attributes {
    /// Names ignore case, and the last of a name wins.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl Manifest {
    pub fn parse(bytes: Vec<u8>) -> Result<Manifest, Fault> {
        let mut rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let main = take_section(&mut rest)?;
        Ok(Manifest { main, rest: rest.to_vec(), sections: OnceLock::new() })
    }

    pub fn main(&self) -> &Attributes {
        &self.main
    }

    /// The section that starts with `Name: name`. A malformed section counts as absent.
    pub fn section(&self, name: &str) -> Option<&Attributes> {
        let parse = || {
            let (mut sections, mut rest) = (FxHashMap::<String, Attributes>::default(), &self.rest[..]);
            while !rest.is_empty() {
                let section = take_section(&mut rest).unwrap_or_default();
                if let Some(name) = section.get("Name") {
                    sections.entry(name.to_owned()).or_default().0.extend(section.0);
                }
            }
            sections
        };
        self.sections.get_or_init(parse).get(name)
    }

    pub fn main_class(&self) -> Option<&str> {
        self.main.get("Main-Class").map(str::trim)
    }

    /// The relative URLs of the `Class-Path` attribute.
    pub fn class_path(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.main.get("Class-Path").unwrap_or_default().split_ascii_whitespace()
    }

    pub fn is_multi_release(&self) -> bool {
        is_true(self.main.get("Multi-Release"))
    }

    /// The data of a package, spelled as `a/b` or `a.b`: its own section's, and else the main section's.
    pub fn package(&self, package: &str) -> PackageInfo<'_> {
        let section = self.section(&(package.replace('.', "/") + "/"));
        let get = |name| section.and_then(|section| section.get(name)).or_else(|| self.main.get(name));
        PackageInfo {
            specification_title: get("Specification-Title"),
            specification_version: get("Specification-Version"),
            specification_vendor: get("Specification-Vendor"),
            implementation_title: get("Implementation-Title"),
            implementation_version: get("Implementation-Version"),
            implementation_vendor: get("Implementation-Vendor"),
            sealed: is_true(get("Sealed")),
        }
    }
}

fn is_true(value: Option<&str>) -> bool {
    value.is_some_and(|value| value.eq_ignore_ascii_case("true"))
}

/// Consumes lines up to and including a blank one.
fn take_section(rest: &mut &[u8]) -> Result<Attributes, Fault> {
    let (mut attributes, mut line_number) = (Vec::new(), 1);
    loop {
        // Lines wrap at 72 bytes, even within a character, so they are joined before they are decoded.
        let (mut header, line) = (take_line(rest).to_vec(), line_number);
        if header.is_empty() {
            return Ok(Attributes(attributes));
        }
        line_number += 1;
        while rest.starts_with(b" ") {
            header.extend(&take_line(rest)[1..]);
            line_number += 1;
        }
        let header = String::from_utf8_lossy(&header);
        let (name, value) = header.split_once(": ").ok_or(Fault::BadManifest { line })?;
        attributes.push((name.to_owned(), value.to_owned()));
    }
}

fn take_line<'b>(rest: &mut &'b [u8]) -> &'b [u8] {
    let (line, after) = rest.split_at(memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()));
    *rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
    line
}
