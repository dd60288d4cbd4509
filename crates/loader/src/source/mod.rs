//! Where class bytes come from: the JDK's image, jars and folders. Nothing here needs a running VM.

mod class_path;
mod entry;
mod error;
pub mod file_url;
mod image;
mod jar;
mod jdk;
mod manifest;
#[cfg(test)]
mod tests;
mod wildcard;

pub use class_path::{ClassPath, Place};
pub use entry::{Entry, Resource};
pub use error::{Fault, MAX_ENTRY_SIZE, SourceError};
pub use image::{Image, ImageResource};
pub use jar::{Jar, JarEntry};
pub use jdk::{Jdk, JdkError, SUPPORTED_RELEASES};
pub use manifest::{Attributes, Manifest, PackageInfo};
pub use wildcard::expand_wildcards;
