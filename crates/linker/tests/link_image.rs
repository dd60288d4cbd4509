//! Links a part of the JDK and resolves all that its code refers to. No Java code runs.

use std::collections::BTreeSet;

use rjvm_classfile::{Bytecode, instructions};
use rjvm_heap::HeapOptions;
use rjvm_linker::{CallSite, FieldUse, Invocation, Verification, resolve};
use rjvm_loader::source::{ClassPath, Image, Jdk};
use rjvm_loader::{Library, Sources};
use rjvm_runtime::{Class, JResult, Method, Services, Settings, Thread, Value, backtrace};

const PACKAGES: [&str; 6] =
    ["java/util/", "java/time/", "java/net/", "sun/nio/ch/", "sun/security/pkcs/", "sun/security/ssl/"];

fn start(jdk: &Jdk) -> Thread {
    let settings = Settings {
        heap: HeapOptions { initial_size: 64 << 20, max_size: 256 << 20, check: false },
        stack_size: 1 << 20,
        max_metadata_size: usize::MAX,
        gc_stress: None,
        on_out_of_memory: Default::default(),
        max_stack_trace_depth: 1024,
        shows_hidden_frames: false,
        runs_finalizers: true,
        java_version: jdk.feature(),
        is_builtin_runtime: false,
    };
    let services = Services {
        call: |_, _, _| Ok(Value::NULL),
        call_virtual: |_, _, _| Ok(Value::NULL),
        load_boot_class: rjvm_loader::load_boot_class,
        initialize: rjvm_linker::initialize,
        bind_native: |_, _| unreachable!(),
        intrinsic: |_| None,
    };
    rjvm_runtime::start(settings, services).unwrap();
    Sources {
        cached: None,
        library: Library::Image(Image::open(&jdk.image_path()).unwrap()),
        extensions: ClassPath::of([], jdk.feature()),
        boot_class_path: ClassPath::of([], jdk.feature()),
        patches: Vec::new(),
        class_path: ClassPath::of([], jdk.feature()),
        max_major: 44 + jdk.feature(),
        preview_enabled: false,
        checks_trusted: true,
    }
    .install();
    // So the classes that the linker writes are verified too.
    rjvm_linker::set_verification(Verification::All);
    let mut thread = Thread::attach(1 << 20, 1 << 20).unwrap();
    rjvm_runtime::load_core_classes(&mut thread).unwrap();
    thread
}

/// The bootstrap method's name, if it is one that the linker stands in for.
fn known_bootstrap(class: &Class, index: rjvm_classfile::CpIndex) -> Option<&'static [u8]> {
    let bootstrap = class.attributes().bootstrap_methods().nth(class.pool.dynamic(index)?.bootstrap.into())?;
    let name = class.pool.member_ref(class.pool.method_handle(bootstrap.method)?.1)?.name;
    matches!(name, b"metafactory" | b"altMetafactory" | b"bootstrap").then_some(name)
}

fn resolve_operand(
    thread: &mut Thread,
    method: &'static Method,
    (bci, bytecode): (u32, Bytecode),
    seen: &mut BTreeSet<&[u8]>,
) -> JResult<()> {
    let class = method.class();
    match bytecode {
        Bytecode::GetField(index)
        | Bytecode::PutField(index)
        | Bytecode::GetStatic(index)
        | Bytecode::PutStatic(index) => {
            let is_static = matches!(bytecode, Bytecode::GetStatic(_) | Bytecode::PutStatic(_));
            let usage =
                FieldUse { is_static, is_write: matches!(bytecode, Bytecode::PutField(_) | Bytecode::PutStatic(_)) };
            let field = resolve::field(thread, method, index, usage)?;
            assert!(resolve::peek_field(method, index, usage) == Some(field));
            assert!(resolve::peek_field(method, index, FieldUse { is_static: !is_static, ..usage }).is_none());
        }
        Bytecode::Invoke(kind, index) => {
            let owner = class.pool.class_name(class.pool.member_ref(index).unwrap().class).unwrap();
            // Signature-polymorphic calls need the library to run.
            if !owner.starts_with(b"java/lang/invoke/")
                && let Invocation::Virtual(resolved) = resolve::method(thread, class, index, kind)?
                && !resolved.is_abstract()
            {
                assert!(
                    rjvm_linker::select_method(thread, resolved.class(), resolved)? == resolved
                        || resolved.class().is_interface()
                );
            }
        }
        Bytecode::InvokeDynamic(index) => {
            if let Some(name) = known_bootstrap(class, index) {
                assert!(resolve::peek_call_site(method, bci as u16, index).is_none());
                assert!(!matches!(resolve::call_site(thread, method, bci as u16, index)?, CallSite::Handle { .. }));
                assert!(resolve::peek_call_site(method, bci as u16, index).is_some());
                seen.insert(name);
            }
        }
        _ => (),
    }
    Ok(())
}

#[test]
fn the_library_links_and_its_call_sites_need_no_bootstrap() {
    let jdk = Jdk::discover(None).unwrap();
    let thread = &mut start(&jdk);
    let image = Image::open(&jdk.image_path()).unwrap();
    let names = image.classes().filter(|it| it.module() == "java.base").map(|it| it.class_name());
    let (mut failures, mut seen) = (Vec::new(), BTreeSet::new());
    for name in names.filter(|name| PACKAGES.iter().any(|package| name.starts_with(package))) {
        let class = rjvm_loader::load_boot_class(thread, name.as_bytes()).unwrap();
        rjvm_linker::link(thread, class).unwrap();
        for method in class.methods {
            for instruction in method.bytecode().into_iter().flat_map(|code| instructions(code.bytecode)) {
                if let Err(thrown) = resolve_operand(thread, method, instruction, &mut seen) {
                    let error = backtrace::summary(thread.catch(thrown).get(thread));
                    failures.push(format!("{method} at {}: {error}", instruction.0));
                }
            }
        }
    }
    assert_eq!(failures, [""; 0]);
    for bootstrap in ["metafactory", "altMetafactory", "bootstrap"] {
        assert!(seen.contains(bootstrap.as_bytes()), "no site of {bootstrap} was linked");
    }
}
