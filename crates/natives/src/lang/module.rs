//! `Module`, which tells the VM of each change to the module graph (JVMS 5.3.6).

use std::sync::atomic::Ordering::Relaxed;

use rjvm_classfile::names;
use rjvm_runtime::modules::{self, AnyModule, Description, JAVA_BASE, Module, Package};
use rjvm_runtime::{Handle, JResult, Loader, Reference, Thread, errors, known_fields, strings, text};
use rustc_hash::FxHashSet;

use super::class_loader::internal_name;
use crate::table::natives;

known_fields! { "java/lang/Module"; NAME: Reference = "name"; }

natives! {
    "java/lang/Module" {
        "defineModule0" => define,
        "addReads0" => add_reads,
        "addExports0" => |t: &mut Thread, from: Handle, name: Handle, to: Handle| {
            let to = AnyModule::of_object(to.get(t));
            export(t, from, name, |package| package.export_to(to))
        },
        "addExportsToAll0" => |t: &mut Thread, from: Handle, name: Handle| {
            export(t, from, name, |package| package.is_exported_to_all.store(true, Relaxed))
        },
        "addExportsToAllUnnamed0" => |t: &mut Thread, from: Handle, name: Handle| {
            export(t, from, name, |package| package.is_exported_to_unnamed.store(true, Relaxed))
        },
    }
}

fn define(
    thread: &mut Thread,
    object: Handle,
    is_open: bool,
    version: Option<Handle>,
    location: Option<Handle>,
    packages: Option<Handle>,
) -> JResult<()> {
    let loader = AnyModule::loader_of_object(object.get(thread));
    let keep = |string: Option<Handle>| {
        string.map_or(&[][..], |string| loader.arena.keep_slice(&strings::to_mutf8(string.get(thread))))
    };
    let name = keep(NAME.handle(thread, object));
    let description = Description { name, version: keep(version), location: keep(location), is_open };
    let packages = packages.and_then(|array| array.get(thread).as_reference_array());
    let packages = packages.into_iter().flat_map(|array| array.iter()).flatten();
    let packages: Vec<_> = packages.map(|name| loader.arena.keep_slice(&internal_name(name))).collect();
    check_packages(thread, loader, name, &packages)?;

    let module = Module::define(object.get(thread), description);
    for name in packages {
        Package::define(module, name);
    }
    if name == JAVA_BASE && loader == Loader::boot() {
        modules::assign_early_mirrors(thread, module);
    }
    Ok(())
}

fn check_packages(thread: &mut Thread, loader: &'static Loader, module: &[u8], packages: &[&[u8]]) -> JResult<()> {
    // The bootstrap loader has classes of `java.base` before it has the module.
    let classes = if loader == Loader::boot() { Vec::new() } else { loader.classes() };
    let in_use: FxHashSet<_> = classes.into_iter().map(|class| class.package()).collect();
    for &package in packages {
        let (error, fault) = if !loader.is_privileged() && (package == b"java" || package.starts_with(b"java/")) {
            (&errors::ILLEGAL_ARGUMENT_EXCEPTION, "has a prohibited name".into())
        } else if let Some(other) = loader.modules.package(package) {
            let other = text(other.module.description.name);
            (
                &errors::ILLEGAL_STATE_EXCEPTION,
                format!("is already in another module, {other}, defined to the class loader"),
            )
        } else if in_use.contains(package) {
            (&errors::ILLEGAL_STATE_EXCEPTION, "is already in the unnamed module defined to the class loader".into())
        } else {
            continue;
        };
        let message = format!("Package {} for module {} {fault}", names::binary_name(package), text(module));
        return Err(thread.throw(error, message));
    }
    Ok(())
}

/// With no `to`, the module comes to read every unnamed module.
fn add_reads(thread: &mut Thread, from: Handle, to: Option<Handle>) {
    match (AnyModule::of_object(from.get(thread)).named(), to) {
        (Some(from), Some(to)) => from.add_reads(AnyModule::of_object(to.get(thread))),
        (Some(from), None) => from.reads_all_unnamed.store(true, Relaxed),
        (None, _) => {}
    }
}

fn export(thread: &mut Thread, from: Handle, name: Handle, grant: impl FnOnce(&Package)) -> JResult<()> {
    let Some(module) = AnyModule::of_object(from.get(thread)).named() else { return Ok(()) };
    let name = internal_name(name.get(thread));
    let package = module.loader.modules.package(&name).filter(|package| std::ptr::eq(package.module, module));
    package.map(grant).ok_or_else(|| {
        let message = format!("Package {} not found in from_module {}", text(&name), text(module.description.name));
        thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, message)
    })
}
