use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

/// Replaces each `folder/*` in a class path with the jars in that folder, as the `java` launcher does before it sets
/// `java.class.path`: in the folder's own order, and leaving an item that matches nothing as it is.
pub fn expand_wildcards(class_path: &OsStr) -> OsString {
    let items = class_path.as_bytes().split(|&byte| byte == b':');
    let expanded: Vec<Vec<u8>> = items.map(|item| jars_matching(item).unwrap_or_else(|| item.to_vec())).collect();
    OsString::from_vec(expanded.join(&b':'))
}

fn jars_matching(item: &[u8]) -> Option<Vec<u8>> {
    let folder = item.strip_suffix(b"*").filter(|folder| folder.is_empty() || folder.ends_with(b"/"))?;
    if fs::exists(OsStr::from_bytes(item)).ok()? {
        return None;
    }
    let listing = fs::read_dir(OsStr::from_bytes(if folder.is_empty() { b"." } else { folder })).ok()?;
    let jars: Vec<Vec<u8>> = (listing.flatten().map(|entry| entry.file_name().into_vec()))
        .filter(|name| (name.ends_with(b".jar") || name.ends_with(b".JAR")) && !name.contains(&b':'))
        .map(|name| [folder, &name].concat())
        .collect();
    (!jars.is_empty()).then(|| jars.join(&b':'))
}
