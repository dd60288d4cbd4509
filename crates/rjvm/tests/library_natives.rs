//! Every native method of `java.base` is the VM's, or is the JDK's and needs only `JVM_` functions that the VM has, or
//! is on the compatibility page.

use std::collections::{BTreeSet, HashMap};
use std::process::Command;

use rjvm::Vm;
use rjvm_loader::source::{Image, Jdk};
use rjvm_runtime::{Method, Thread};

const PAGE: &str = include_str!("../../../docs/compatibility.md");

/// Each function of the JDK's libraries, and whether it calls a `JVM_` function that is missing.
fn library_functions(jdk: &Jdk) -> HashMap<String, bool> {
    let files = ["java", "nio", "net", "zip", "jimage", "syslookup", "fallbackLinker"]
        .map(|name| jdk.library_folder().join(format!("lib{name}.so")));
    let listing = Command::new("objdump").arg("-d").args(files.iter().filter(|file| file.exists())).output().unwrap();
    let (mut functions, mut current) = (HashMap::new(), String::new());
    for line in String::from_utf8_lossy(&listing.stdout).lines() {
        let Some(symbol) = line.split(['<', '@', '>']).nth(1) else { continue };
        if line.ends_with(':') {
            current = symbol.to_owned();
            functions.insert(current.clone(), false);
        } else if symbol.starts_with("JVM_") && !rjvm_natives::shim::is_filled(symbol) {
            functions.insert(current.clone(), true);
        }
    }
    functions
}

#[test]
fn each_native_works_or_is_documented() {
    let _vm = Vm::builder().start().unwrap();
    // SAFETY: the VM was just started on this thread, and is not used again.
    let thread = &mut unsafe { Thread::from_state(Thread::current_state().unwrap()) };
    thread.resume_running();
    let jdk = Jdk::discover(None).unwrap();
    let (image, functions) = (Image::open(&jdk.image_path()).unwrap(), library_functions(&jdk));
    let works = |method: &'static Method| {
        let mut names = rjvm_natives::jni_names(method.class().name(), method.name(), method.descriptor());
        rjvm_natives::implements(method)
            || method.has(rjvm_runtime::Traits::SIGNATURE_POLYMORPHIC)
            || names.find_map(|name| functions.get(&name)) == Some(&false)
    };
    // The JDK's C code may register a class's natives under other names.
    let is_registered = |method: &Method| {
        let register = method.class().declared_method(b"registerNatives", b"()V");
        register.is_some_and(|register| !rjvm_natives::implements(register) && works(register))
    };
    let is_documented = |method: &Method| {
        let name = method.to_string();
        name.match_indices('.').any(|(end, _)| PAGE.contains(&format!("`{}.*`", &name[..end])))
            || PAGE.contains(&format!("`{name}`"))
    };
    let names = image.classes().filter(|it| it.module() == "java.base").map(|it| it.class_name());
    let classes = names
        .filter(|name| name != "module-info")
        .map(|name| rjvm_loader::load_boot_class(thread, name.as_bytes()).unwrap());
    let natives: Vec<_> = classes.flat_map(|class| class.methods).filter(|method| method.is_native()).collect();
    assert!(natives.len() > 500);
    let missing =
        natives.into_iter().filter(|method| !works(method) && !is_registered(method) && !is_documented(method));
    assert_eq!(missing.map(Method::to_string).collect::<BTreeSet<_>>(), BTreeSet::new());
}
