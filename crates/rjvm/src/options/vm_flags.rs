//! The options that are the VM's and not the launcher's. Each is one word, and may be in `JAVA_TOOL_OPTIONS`.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU32;

use super::advanced::{self, parse_size};
use super::error::OptionError;
use super::logging;
use super::modules::ModuleOption;
use super::vm_options::{AssertionRule, Runtime, Share, Verify, VmOptions};
use super::words::{after, split_value};

const MIN_STACK: u64 = 136 << 10;
const MIN_HEAP: u64 = 2 << 20;

/// Options that only steer HotSpot's compilers, collectors or checks.
const IGNORED: [&str; 14] = [
    "-server",
    "-client",
    "-Xint",
    "-Xmixed",
    "-Xcomp",
    "-Xbatch",
    "-Xnoclassgc",
    "-Xdebug",
    "-Xnoagent",
    "-Xfuture",
    "-Xcheck:jni",
    "-Xdiag",
    "-Xincgc",
    "-XstartOnFirstThread",
];
const IGNORED_PREFIXES: [&str; 6] = ["-Xminf", "-Xmaxf", "-Xmaxjitcodesize", "-Xoss", "-splash:", "--illegal-access="];

const REFUSED_PREFIXES: [(&str, &str); 6] = [
    ("-javaagent:", "Java agents"),
    ("-agentlib:", "native agents or debugger"),
    ("-agentpath:", "native agents or debugger"),
    ("-Xrun", "native agents or debugger"),
    ("-Xbootclasspath:", "way to replace the boot class path"),
    ("-Xbootclasspath/p:", "way to prepend to the boot class path"),
];

impl VmOptions {
    /// Applies one-word options such as `-Xmx64m`, `-Dkey=value` or `--add-opens=m/p=ALL-UNNAMED`, in order.
    /// Warnings, one line each, go to `notice`.
    pub fn apply_flags(&mut self, flags: &[OsString], notice: &mut dyn FnMut(String)) -> Result<(), OptionError> {
        let is_lenient = flags.iter().any(|flag| flag == "-XX:+IgnoreUnrecognizedVMOptions");
        for flag in flags {
            match self.apply_flag(flag, notice) {
                Err(OptionError::Unrecognized { .. } | OptionError::UnrecognizedVmOption { .. }) if is_lenient => {}
                result => result?,
            }
            if after(flag, "-Djava.class.path=").is_none() {
                self.input_arguments.push(flag.clone());
            }
        }
        match (self.memory.initial_heap, self.memory.max_heap) {
            _ if self.memory.thread_stack.is_some_and(|size| size < MIN_STACK) => {
                Err(OptionError::StackTooSmall { minimum: MIN_STACK })
            }
            (_, Some(..MIN_HEAP)) => Err(OptionError::HeapTooSmall),
            (Some(initial), Some(max)) if initial > max => Err(OptionError::InitialHeapAboveMaximum),
            _ => Ok(()),
        }
    }

    fn apply_flag(&mut self, flag: &OsStr, notice: &mut dyn FnMut(String)) -> Result<(), OptionError> {
        let text = flag.to_string_lossy();
        let option = || text.to_string();
        let size = |what| parse_size(&text[4..]).ok_or_else(|| OptionError::InvalidSize { what, option: option() });
        let no_such_log = || format!("rjvm: warning: ignoring {text}: only the class life cycle is logged");
        if let Some(definition) = after(flag, "-D") {
            self.define(definition, notice);
        } else if let Some(flag) = after(flag, "-XX:") {
            advanced::apply(flag, self, notice)?;
        } else if let Some(path) = after(flag, "-Xbootclasspath/a:") {
            if !self.boot_class_path.is_empty() {
                self.boot_class_path.push(":");
            }
            self.boot_class_path.push(path);
        } else if text.starts_with("-Xmx") {
            self.memory.max_heap = Some(size("maximum heap")?);
        } else if text.starts_with("-Xms") {
            self.memory.initial_heap = Some(size("initial heap")?);
        } else if text.starts_with("-Xmn") {
            size("initial young generation")?;
        } else if text.starts_with("-Xss") {
            self.memory.thread_stack = Some(size("thread stack")?).filter(|&size| size > 0);
        } else if text == "-Xlog" || text.starts_with("-Xlog:") {
            if !logging::apply(text.get(6..).unwrap_or_default(), &mut self.trace) {
                notice(no_such_log());
            }
        } else if matches!(&*text, "-verbose:gc" | "-verbose:jni" | "-verbose:module") || text.starts_with("-Xloggc:") {
            notice(no_such_log());
        } else if let Some(&(_, feature)) = REFUSED_PREFIXES.iter().find(|(prefix, _)| text.starts_with(prefix)) {
            return Err(OptionError::Unsupported { option: option(), feature });
        } else if !(self.apply_switch(&text) || self.apply_assertion(&text) || self.apply_valued(flag)) {
            return Err(OptionError::Unrecognized { option: option() });
        }
        Ok(())
    }

    fn define(&mut self, definition: &OsStr, notice: &mut dyn FnMut(String)) {
        let (name, value) = split_value(definition);
        let value = value.unwrap_or_default();
        match name.to_str() {
            Some("java.class.path") => self.class_path = value.into(),
            Some(name) if ModuleOption::reserves(name) => {
                notice(format!("rjvm: warning: ignoring -D{name}, which is reserved for the module options"));
            }
            Some(name @ ("com.sun.management.jmxremote" | "com.sun.management.jmxremote.port")) => {
                notice(format!("rjvm: warning: -D{name} has no effect: rjvm starts no JMX agent"));
                self.set_property(name, value);
            }
            _ => self.set_property(name, value),
        }
    }

    fn apply_switch(&mut self, flag: &str) -> bool {
        match flag {
            "-verbose" | "-verbose:class" | "-verbose:class:app" => {
                let trace = &mut self.trace;
                [trace.load, trace.link, trace.init, trace.unload] = [true; 4];
                trace.application_only = flag.ends_with(":app");
            }
            "-Xverify" | "-Xverify:all" | "-verify" => self.verify = Verify::All,
            "-Xverify:remote" | "-verifyremote" => self.verify = Verify::Remote,
            "-Xverify:none" | "-noverify" => self.verify = Verify::None,
            "-Xshare:auto" | "-Xshare:dump" => self.share = Share::Auto,
            "-Xshare:off" => self.share = Share::Off,
            "-Xshare:on" => self.share = Share::On,
            "-Xrs" => self.reduce_signal_usage = true,
            "-esa" | "-enablesystemassertions" => self.assertions.in_system_classes = true,
            "-dsa" | "-disablesystemassertions" => self.assertions.in_system_classes = false,
            "--enable-preview" => self.enable_preview = true,
            "--finalization=enabled" => self.disable_finalization = false,
            "--finalization=disabled" => self.disable_finalization = true,
            "--show-module-resolution" => self.set_property("jdk.module.showModuleResolution", "true"),
            "--runtime=auto" => self.runtime = Runtime::Auto,
            "--runtime=jdk" => self.runtime = Runtime::Jdk,
            "--runtime=builtin" => self.runtime = Runtime::Builtin,
            "--gc-stress" => self.gc_stress = Some(NonZeroU32::MIN),
            _ => return IGNORED.contains(&flag) || IGNORED_PREFIXES.iter().any(|prefix| flag.starts_with(prefix)),
        }
        true
    }

    fn apply_assertion(&mut self, flag: &str) -> bool {
        let (name, scope) = flag.split_once(':').unwrap_or((flag, ""));
        let enabled = match name {
            "-ea" | "-enableassertions" => true,
            "-da" | "-disableassertions" => false,
            _ => return false,
        };
        let rule = |name: &str| AssertionRule { name: name.replace('/', "."), enabled };
        match scope.strip_suffix("...") {
            Some(package) => self.assertions.packages.push(rule(package)),
            None if scope.is_empty() => self.assertions.in_user_classes = enabled,
            None => self.assertions.classes.push(rule(scope)),
        }
        true
    }

    /// The options of the form `--name=value`.
    fn apply_valued(&mut self, flag: &OsStr) -> bool {
        let (name, Some(value)) = split_value(flag) else { return false };
        match name.to_str().unwrap_or_default() {
            "--jdk" => self.jdk = Some(value.into()),
            "--explain" => self.explain.push(value.to_string_lossy().replace('/', ".")),
            "--timeline" => self.timeline = Some(value.into()),
            "--sun-misc-unsafe-memory-access" => self.set_property("sun.misc.unsafe.memory.access", value),
            "--gc-stress" => {
                self.gc_stress = value.to_str().and_then(|period| period.parse().ok());
                return self.gc_stress.is_some();
            }
            name => return ModuleOption::named(name).map(|option| option.apply(value, self)).is_some(),
        }
        true
    }
}
