//! Splits argument files and environment variables into words.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use super::error::OptionError;

/// What follows `prefix` in `word`.
pub fn after<'w>(word: &'w OsStr, prefix: &str) -> Option<&'w OsStr> {
    word.as_bytes().strip_prefix(prefix.as_bytes()).map(OsStr::from_bytes)
}

/// Splits `name=value` at the first equals sign.
pub fn split_value(word: &OsStr) -> (&OsStr, Option<&OsStr>) {
    let mut halves = word.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
    (halves.next().unwrap_or_default(), halves.next())
}

/// White space separates, either kind of quote groups, and nothing escapes.
pub fn split_variable(variable: &'static str, text: &OsStr) -> Result<Vec<OsString>, OptionError> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in text.as_bytes() {
        match (quote, byte) {
            (None, b'"' | b'\'') => (quote, word) = (Some(byte), word.or(Some(Vec::new()))),
            (None, _) if byte.is_ascii_whitespace() => words.extend(word.take()),
            (Some(open), _) if byte == open => quote = None,
            _ => word.get_or_insert_default().push(byte),
        }
    }
    if quote.is_some() {
        return Err(OptionError::UnmatchedQuote { variable });
    }
    Ok(words.into_iter().chain(word).map(OsString::from_vec).collect())
}

pub fn read_argument_file(path: &Path) -> Result<Vec<OsString>, OptionError> {
    let text = std::fs::read(path).map_err(|cause| OptionError::UnreadableFile { path: path.to_owned(), cause })?;
    Ok(split_argument_file(&text))
}

/// As a variable, but `#` starts a comment, and a line's end closes a quote. Within quotes a backslash escapes, or
/// joins the next line without its indentation.
pub fn split_argument_file(text: &[u8]) -> Vec<OsString> {
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied().peekable();
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    while let Some(byte) = bytes.next() {
        match (quote, byte) {
            (_, b'\n' | b'\r') | (None, b' ' | b'\t' | b'\x0C') => {
                words.extend(word.take());
                quote = None;
            }
            (None, b'#') => {
                // `java` drops a word that a comment cuts into.
                word = None;
                while bytes.next_if(|byte| !matches!(byte, b'\n' | b'\r')).is_some() {}
            }
            (None, b'"' | b'\'') => (quote, word) = (Some(byte), word.or(Some(Vec::new()))),
            (Some(open), _) if byte == open => quote = None,
            (Some(_), b'\\') => match bytes.next() {
                Some(b'\n' | b'\r') | None => while bytes.next_if(u8::is_ascii_whitespace).is_some() {},
                Some(escaped) => word.get_or_insert_default().push(match escaped {
                    b'n' => b'\n',
                    b'r' => b'\r',
                    b't' => b'\t',
                    b'f' => b'\x0C',
                    other => other,
                }),
            },
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}
