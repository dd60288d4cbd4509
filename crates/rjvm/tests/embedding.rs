//! The Rust API. A process has one VM, so each runtime is tested in a child process.

use std::process::Command;
use std::sync::mpsc;

use rjvm::{Error, Java, Object, Runtime, StartError, Step, Vm};
use rjvm_loader::source::Jdk;

const IN_CHILD: &str = "RJVM_EMBEDDING_TEST_CHILD";

#[test]
fn on_a_jdk() {
    in_child("on_a_jdk", Runtime::Jdk);
}

#[test]
fn on_the_builtin_runtime() {
    in_child("on_the_builtin_runtime", Runtime::Builtin);
}

fn in_child(test: &str, runtime: Runtime) {
    if let Some(classes) = std::env::var_os(IN_CHILD) {
        return exercise(classes.as_ref(), runtime).unwrap();
    }
    let classes = tempfile::tempdir().unwrap();
    let mut javac = Command::new(Jdk::discover(None).unwrap().home().join("bin/javac"));
    javac.args(["-Xlint", "-Werror", "tests/Guest.java", "-d"]).arg(classes.path());
    assert!(javac.status().unwrap().success());
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", test]).env(IN_CHILD, classes.path()).env("XDG_CACHE_HOME", classes.path());
    let output = child.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("1 passed"), "{text}{}", String::from_utf8_lossy(&output.stderr));
}

fn caught_signals() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find(|line| line.starts_with("SigCgt")).unwrap().into()
}

fn exercise(classes: &std::path::Path, runtime: Runtime) -> anyhow::Result<()> {
    let ((shout, shouted), (step, steps), signals) = (mpsc::channel(), mpsc::channel(), caught_signals());
    assert!(matches!(Vm::builder().option("-Xnonsense").start(), Err(StartError::Option(_))));
    let mut vm = Vm::builder()
        .runtime(runtime)
        .class_path(classes)
        .option("--gc-stress=500")
        .property("guest.name", "café")
        .native("Guest", "shout", move |_, (text,): (String,)| Ok(shout.send(text.clone()).ok().map(|()| text + "!")))
        .native("Guest", "twice", |java, (this, value): (Object, i64)| {
            Ok(2 * value + java.call::<i64>(&this, "add", (0,))?)
        })
        .native("Guest", "callBack", |java, ()| Ok(_ = java.call_static::<()>("Guest", "quit", ())))
        .native("Guest", "refuse", |java, (how,): (i32,)| match how {
            0 => Err(java.exception("java.lang.IllegalStateException", "no")),
            1 => panic!("oh"),
            _ => Ok("no int"),
        })
        .on_event(move |event| _ = (!event.is_library).then(|| step.send(event.step)))
        .start()?;
    assert_eq!(caught_signals(), signals);
    assert!(matches!(Vm::builder().start(), Err(StartError::AlreadyStarted)));

    values(&mut vm)?;
    natives(&mut vm)?;
    assert!(matches!(
        Vec::from_iter(steps.try_iter())[..],
        [Step::Loaded { .. }, Step::Linked, Step::Initializing { .. }]
    ));

    let guest = vm.new_object("Guest", (1,))?;
    let other = std::thread::spawn(move || Vm::attach(|java| java.call::<i32>(&guest, "add", (2,))));
    assert_eq!(other.join().unwrap()?, 3);

    assert!(matches!(vm.call_static::<()>("Guest", "quitThroughNative", ()), Err(Error::Exit(7))));
    assert!(matches!(vm.call_static::<()>("Guest", "shout", ("late",)), Err(Error::Exit(7))));
    assert_eq!(Vec::from_iter(shouted.try_iter()), ["hi", "hook"]);
    assert_eq!(vm.shut_down(), Some(7));
    Ok(())
}

fn values(java: &mut Java) -> rjvm::Result<()> {
    assert_eq!(java.call_static::<String>("java.lang.System", "getProperty", ("guest.name",))?, "café");
    assert_eq!(java.call_static::<Option<String>>("java.lang.System", "getProperty", ("absent",))?, None);
    assert_eq!(java.call_static::<Vec<i32>>("java.util.Arrays", "copyOf", ([1, 2], 3))?, [1, 2, 0]);
    assert_eq!(java.call_static::<String>("java.util.Arrays", "toString", (["a", "b"],))?, "[a, b]");
    assert_eq!(java.call_static::<String>("Guest", "pick", (1,))?, "long");
    assert_eq!(java.call_static::<String>("Guest", "pick", (1.5,))?, "Number");
    assert_eq!(java.call_static::<String>("Guest", "pick", ("text",))?, "CharSequence");

    let add = java.method("Guest", "add")?;
    let errors = [
        java.call_static::<()>("Guest", "pick", (None::<&str>,)),
        java.call_static::<()>("Guest", "absent", ()),
        java.call_static::<()>("Absent", "run", ()),
        java.call_static::<i32>("Guest", "pick", (1,)).map(drop),
        java.invoke::<()>(&add, ("no guest", 1)),
        java.invoke::<()>(&add, (None::<Object>, 1)),
    ];
    let errors = errors.map(|outcome| outcome.unwrap_err().to_string().lines().next().unwrap().to_owned());
    let expected = [
        "the call Guest.pick(null) is ambiguous, so name one of:",
        "Guest has no static method absent",
        "java.lang.ClassNotFoundException: Absent",
        "a Java java.lang.String is no i32",
        "int Guest.add(int) does not take (java.lang.String, int)",
        "java.lang.NullPointerException",
    ];
    assert_eq!(errors, expected);
    Ok(())
}

fn natives(java: &mut Java) -> rjvm::Result<()> {
    assert_eq!(java.call_static::<String>("Guest", "shout", ("hi",))?, "hi!");
    let guest = java.new_object("Guest", (1,))?;
    assert_eq!(java.call::<i64>(&guest, "twice", (20,))?, 41);
    let refusals = [0, 1, 2].map(|how| java.call_static::<String>("Guest", "refusal", (how,)).unwrap());
    let expected = [
        "java.lang.IllegalStateException: no",
        "java.lang.RuntimeException: a native closure panicked: oh",
        "java.lang.RuntimeException: the closure for int Guest.refuse(int) gave a java.lang.String",
    ];
    assert_eq!(refusals, expected);
    Ok(())
}
