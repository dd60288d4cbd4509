use std::ffi::OsString;

use super::words::split_argument_file;
use super::*;

fn parse_in(environment: &[(&str, &str)], line: &str) -> Result<CommandLine, OptionError> {
    let variable = |name: &str| environment.iter().find(|(key, _)| *key == name).map(|(_, value)| value.into());
    CommandLine::parse(line.split_whitespace().map(OsString::from), &variable, &mut drop)
}

fn parse(line: &str) -> CommandLine {
    parse_in(&[], line).unwrap()
}

#[test]
fn options_end_at_the_target() {
    let line = parse("-cp a --class-path=b -Dx=1=2 -Xmx64m p.Main -cp c @file");
    assert_eq!(line.launch, Launch::Class("p.Main".into()));
    assert_eq!(line.arguments, ["-cp", "c", "@file"]);
    assert_eq!(line.vm.class_path, "b");
    assert_eq!(line.vm.property("x").unwrap(), "1=2");
    assert_eq!(line.vm.input_arguments, ["-Dx=1=2", "-Xmx64m"]);
    assert_eq!(parse("-cp a -jar -ea b.jar").vm.class_path, "b.jar");
    assert_eq!(parse("--source 17 script x").arguments, ["script", "x"]);
    assert_eq!(parse("--check -cp a Main").launch, Launch::Check(CheckScope::Class("Main".into())));
    assert_eq!(parse("-version --nonsense").launch, Launch::Version(Stream::Stderr));
    assert_eq!(parse("-ea").launch, Launch::Usage);
}

#[test]
fn module_options_become_properties() {
    let line = parse("-p mods --add-opens a/b=c --add-opens=d/e=f -Djdk.module.path=no -m app/p.Main -x");
    for (name, value) in [("path", "mods"), ("addopens.0", "a/b=c"), ("addopens.1", "d/e=f"), ("main", "app")] {
        assert_eq!(line.vm.property(&format!("jdk.module.{name}")).unwrap(), value);
    }
    assert_eq!(line.arguments, ["-x"]);
}

#[test]
fn sources_of_options_in_order() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "-Dd=file\r\nMain @kept").unwrap();
    let environment =
        [("JAVA_TOOL_OPTIONS", "-Da='t o' -Db=tool"), ("JDK_JAVA_OPTIONS", "-Db=jdk -Dc=jdk"), ("CLASSPATH", "env")];
    let line = parse_in(&environment, &format!("-Dc=line @{} last", file.path().display())).unwrap();
    assert_eq!(["a", "b", "c", "d"].map(|name| line.vm.property(name).unwrap()), ["t o", "jdk", "line", "file"]);
    assert_eq!(line.vm.class_path, "env");
    assert_eq!(line.arguments, ["@kept", "last"]);
    for forbidden in ["-jar a.jar", "Main", "-version", "-m app", "'open"] {
        assert!(parse_in(&[("JDK_JAVA_OPTIONS", forbidden)], "Main").is_err());
    }
}

#[test]
fn argument_file_syntax() {
    let text = b"# comment\r\n-cp \"a b\" # more\n'' a\\b \"t\\tx \\\r\n   y\"z 'open\nlast";
    assert_eq!(split_argument_file(text), ["-cp", "a b", "", "a\\b", "t\tx yz", "open", "last"]);
}

#[test]
fn assertion_scopes() {
    let assertions = parse("-ea:a... -da:a.b... -da:a.b.C -ea:a.b.C -ea:...").vm.assertions;
    let enabled = ["a.A", "a.b.c.B", "a.b.C", "Main", "ab.D"].map(|class| assertions.enabled_for(class, false));
    assert_eq!(enabled, [true, false, true, true, false]);
    assert!(!parse("-ea").vm.assertions.enabled_for("java.util.BitSet", true));
}

#[test]
fn honoured_and_ignored_flags() {
    let vm = parse(
        "-server -XX:+UseG1GC -XX:TieredStopAtLevel=1 -XX:NewRatio=2 -XX:+Nonsense -XX:+IgnoreUnrecognizedVMOptions \
         -XX:MaxHeapSize=1G -Xss512k -XX:+ExitOnOutOfMemoryError -XX:MaxDirectMemorySize=1k --gc-stress=7 \
         -Xlog:class+load,class+init=info:file=log --explain a.* --runtime builtin",
    )
    .vm;
    assert_eq!((vm.memory.max_heap, vm.memory.thread_stack), (Some(1 << 30), Some(512 << 10)));
    assert_eq!(vm.property("sun.nio.MaxDirectMemorySize").unwrap(), "1024");
    assert_eq!(vm.trace, Trace { load: true, init: true, output: Some("log".into()), ..Trace::default() });
    assert_eq!((vm.gc_stress.unwrap().get(), vm.runtime, vm.on_out_of_memory.exit), (7, Runtime::Builtin, true));
    assert_eq!(vm.explain, ["a.*"]);
}

#[test]
fn first_lines_of_errors() {
    for (line, message) in [
        ("-cp", "Error: -cp requires class path specification"),
        ("-jar", "Error: -jar requires jar file specification"),
        ("--add-modules=", "Error: --add-modules= requires modules to be specified"),
        ("--no-such Main", "Unrecognized option: --no-such"),
        ("-XX:+Nope", "Unrecognized VM option 'Nope'"),
        ("-Xmx1.5g", "Invalid maximum heap size: -Xmx1.5g"),
        ("-Xss99999999999t", "Invalid thread stack size: -Xss99999999999t"),
        ("-Xms128m -Xmx64m", "Error occurred during initialization of VM"),
        ("-XX:MaxRAMPercentage=200", "Improperly specified VM option 'MaxRAMPercentage=200'"),
        ("-javaagent:a.jar", "Unsupported option: -javaagent:a.jar (rjvm has no Java agents)"),
        ("@/absent", "Error: could not open `/absent'"),
    ] {
        assert_eq!(parse_in(&[], line).unwrap_err().to_string().lines().next(), Some(message));
    }
}
