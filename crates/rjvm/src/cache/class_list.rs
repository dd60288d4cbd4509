//! Which classes the cache holds, beyond those that the rehearsal uses.

use rjvm_loader::source::{Image, Jdk};

/// A line is a class with its nested classes, or `package/*`. Names that a JDK lacks are passed over.
const COMMON: &str = include_str!("common_classes.txt");

/// The JDK's own list comes first, since it is in the order of a typical program's use.
pub fn names(jdk: &Jdk, image: &Image) -> Vec<String> {
    let listed = std::fs::read_to_string(jdk.library_folder().join("classlist")).unwrap_or_default();
    let listed = listed.lines().filter_map(|line| line.split(' ').next()).filter(|name| !name.starts_with(['#', '@']));

    let patterns: std::collections::HashSet<_> = COMMON.lines().collect();
    let is_common = |name: &String| {
        let (package, outermost) =
            (name.rsplit_once('/').unwrap_or_default().0, name.split('$').next().unwrap_or_default());
        patterns.contains(outermost) || patterns.contains(&*format!("{package}/*"))
    };
    let in_base = image.classes().filter(|class| class.module() == "java.base");
    let mut common: Vec<_> = in_base.map(|class| class.class_name()).filter(is_common).collect();
    common.sort_unstable();
    listed.map(String::from).chain(common).collect()
}
