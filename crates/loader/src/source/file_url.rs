//! `file:` URLs as the JDK's class loaders spell and resolve them.

use std::ffi::OsString;
use std::fmt::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

const SCHEME: &str = "file:";

/// The URL of an absolute path. A folder's ends in a slash.
pub fn encode(path: &Path, is_folder: bool) -> String {
    let mut url = String::from(SCHEME);
    for &byte in path.as_os_str().as_bytes() {
        if byte.is_ascii_graphic() && !b"=;?#<>%\"{}|\\^[]`".contains(&byte) {
            url.push(byte.into());
        } else {
            _ = write!(url, "%{byte:02x}");
        }
    }
    if is_folder && !url.ends_with('/') {
        url.push('/');
    }
    url
}

/// The path of a URL from `encode` or `resolve`, unless it has a malformed escape.
pub fn decode(url: &str) -> Option<PathBuf> {
    let mut pieces = url.strip_prefix(SCHEME)?.split('%');
    let mut path = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        path.push(u8::from_str_radix(digits, 16).ok()?);
        path.extend(rest.bytes());
    }
    Some(OsString::from_vec(path).into())
}

/// Resolves a `Class-Path` item against its jar's URL (RFC 2396, 5.2). Other schemes and hosts give `None`.
pub fn resolve(base: &str, reference: &str) -> Option<String> {
    let mut reference = reference.split('#').next()?;
    if let Some((scheme, rest)) = reference.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
        reference = scheme.eq_ignore_ascii_case("file").then_some(rest)?;
    }
    if let Some(authority) = reference.strip_prefix("//") {
        let (host, path) = authority.split_at(authority.find('/')?);
        reference = (host.is_empty() || host.eq_ignore_ascii_case("localhost")).then_some(path)?;
    }
    if reference.starts_with('/') {
        return Some([SCHEME, reference].concat());
    }
    let mut segments: Vec<&str> = base.split('/').collect();
    segments.pop();
    for segment in reference.split('/') {
        match segment {
            ".." if segments.len() > 1 => _ = segments.pop(),
            "." | ".." => {}
            name => segments.push(name),
        }
    }
    if matches!(reference.rsplit('/').next(), Some("." | "..")) {
        segments.push("");
    }
    Some(segments.join("/"))
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}
