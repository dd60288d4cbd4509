//! Lines that follow a launch error when its likely cause is known. Each starts with a line break.

use rjvm_classfile::{ClassFile, ParseOptions, names};
use rjvm_loader::source::ClassPath;

fn class_path() -> &'static ClassPath {
    &rjvm_loader::sources().class_path
}

/// For a main class, named with dots, that was not found.
pub fn for_main_class(name: &str) -> String {
    let hints = about_name(name).into_iter().chain(class_path().places().filter_map(|place| match place {
        Err(error) => Some(format!("this class-path entry was passed over: {error}")),
        Ok(entry) if !entry.path().exists() => Some(format!("{} does not exist", entry.path().display())),
        Ok(_) => None,
    }));
    hints.map(|hint| format!("\nHint: {hint}")).collect()
}

/// Says which entry a faulty class is in.
pub fn origin(name: &str) -> String {
    let resource = class_path().find_class(&name.replace('.', "/"));
    resource.map(|it| format!("\nHint: {name} was read from {}", it.entry().path().display())).unwrap_or_default()
}

fn about_name(name: &str) -> Option<String> {
    if let Some(resource) = class_path().find_class(&name.replace('.', "/")) {
        let bytes = resource.read().ok()?;
        let options = ParseOptions { max_major: u16::MAX, preview_enabled: true, trusted: true };
        let declared = names::binary_name(ClassFile::parse(&bytes, &options).ok()?.name);
        return (declared != name).then(|| {
            format!("the file holds class {declared}: run that, with the folder above its packages as the class path")
        });
    }
    match name.rsplit_once('.') {
        Some((class, "class")) => Some(format!("name the class and not its file: {class}")),
        Some((_, "java")) => Some(format!("there is no source file {name}")),
        Some((_, "jar")) => Some("to run a jar, put -jar before it".into()),
        _ => namesake(name).map(|class| format!("did you mean {class}?")),
    }
}

/// A class of the same simple name in another package. The current folder may be huge, and is not searched.
fn namesake(name: &str) -> Option<String> {
    let simple_name = name.rsplit('.').next()?;
    let current_folder = std::env::current_dir().ok();
    let entries = class_path().entries().filter(|entry| Some(entry.path()) != current_folder.as_deref());
    let mut classes = entries.flat_map(|entry| entry.class_names());
    let found =
        classes.find(|class| class.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(simple_name)))?;
    Some(found.replace('/', "."))
}
