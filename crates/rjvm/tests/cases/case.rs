use std::fs;
use std::path::{Path, PathBuf};

/// A Java program or shell script, with its expected output beside it.
pub struct Case {
    /// Such as `language/Hello.java`.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

impl Case {
    pub fn all_in(root: &Path) -> Vec<Case> {
        let root = fs::canonicalize(root).unwrap();
        let children = |folder: &Path| fs::read_dir(folder).unwrap().map(|child| child.unwrap().path());
        let mut paths: Vec<PathBuf> =
            children(&root).filter(|path| path.is_dir()).flat_map(|path| children(&path)).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "java" || extension == "sh"));
        paths.sort();
        let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
        paths
            .into_iter()
            .map(|path| Case { name: name(&path), text: fs::read_to_string(&path).unwrap(), path })
            .collect()
    }

    pub fn is_java(&self) -> bool {
        self.name.ends_with(".java")
    }

    /// The value of `key: value` among the comments that open the file.
    pub fn header(&self, key: &str) -> Option<&str> {
        let mut comments =
            self.text.lines().map_while(|line| line.strip_prefix(if self.is_java() { "//" } else { "#" }));
        comments.find_map(|comment| Some(comment.trim().strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header(key).unwrap_or_default().split_whitespace()
    }

    pub fn number(&self, key: &str) -> Option<i32> {
        self.header(key).map(|value| value.parse().unwrap_or_else(|_| panic!("{}: {key} is no number", self.name)))
    }
}
