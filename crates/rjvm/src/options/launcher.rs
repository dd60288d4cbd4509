//! Gathers options from the environment, argument files and the command line, and finds what to launch.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rjvm_loader::source::expand_wildcards;

use super::error::OptionError;
use super::launch::{CheckScope, CommandLine, Launch, Stream};
use super::modules::ModuleOption;
use super::words::{after, read_argument_file, split_value, split_variable};

const LAUNCHER_VARIABLE: &str = "JDK_JAVA_OPTIONS";

struct Word {
    text: OsString,
    is_from_variable: bool,
    /// Argument files do not nest.
    is_from_file: bool,
}

#[derive(Default)]
struct Launcher {
    words: VecDeque<Word>,
    argument_files_disabled: bool,
    /// For the VM, each in its one-word form.
    flags: Vec<OsString>,
    /// What the first word that is no option names, or `-jar` and `-m`.
    target: Launch,
    /// An option that replaces running the target.
    task: Option<Launch>,
    is_jar: bool,
    is_source: bool,
    line: CommandLine,
}

impl CommandLine {
    /// Parses the arguments after the command's name. `variable` looks up the environment. Lines meant for standard
    /// error, such as `Picked up JAVA_TOOL_OPTIONS`, go to `notice`.
    pub fn parse(
        arguments: impl IntoIterator<Item = OsString>,
        variable: &dyn Fn(&str) -> Option<OsString>,
        notice: &mut dyn FnMut(String),
    ) -> Result<CommandLine, OptionError> {
        let mut pick_up = |name: &'static str, prefix: &str| {
            let Some(text) = variable(name) else { return Ok(Vec::new()) };
            if !text.is_empty() || name == LAUNCHER_VARIABLE {
                notice(format!("{prefix}Picked up {name}: {}", text.display()));
            }
            split_variable(name, &text)
        };
        let mut launcher = Launcher::default();
        let word = |is_from_variable| move |text| Word { text, is_from_variable, is_from_file: false };
        launcher.words.extend(pick_up(LAUNCHER_VARIABLE, "NOTE: ")?.into_iter().map(word(true)));
        launcher.words.extend(arguments.into_iter().map(word(false)));
        launcher.flags.extend(variable("CLASSPATH").as_deref().map(class_path_flag));
        launcher.read_options()?;
        let flags = std::mem::take(&mut launcher.flags);
        let flags = [pick_up("JAVA_TOOL_OPTIONS", "")?, flags, pick_up("_JAVA_OPTIONS", "")?].concat();
        launcher.line.vm.apply_flags(&with_options_files(flags)?, notice)?;
        Ok(launcher.finish())
    }
}

impl Launcher {
    /// Stops after the word that names what to launch.
    fn read_options(&mut self) -> Result<(), OptionError> {
        while let Some(word) = self.next_word()? {
            let is_option = after(&word.text, "-").is_some();
            if is_option {
                self.read_option(&word.text)?;
            } else {
                self.choose_target(word.text.clone());
            }
            let is_terminal = matches!(self.task, Some(Launch::Help(_) | Launch::Version(_)));
            let has_target = self.target != Launch::Usage;
            if word.is_from_variable && (is_terminal || has_target || self.is_jar || self.line.dry_run) {
                let option = is_option.then(|| word.text.to_string_lossy().into_owned());
                return Err(OptionError::NotAllowedInVariable { option });
            }
            if is_terminal || has_target {
                break;
            }
        }
        match (&self.target, self.is_jar, self.is_source) {
            (_, true, true) => Err(OptionError::Conflict { option: "-jar", other: "--source" }),
            (Launch::Module(_), _, true) => Err(OptionError::Conflict { option: "--module", other: "--source" }),
            (Launch::Usage, true, _) if self.task.is_none() => Err(missing_value("-jar", "jar file specification")),
            _ => Ok(()),
        }
    }

    /// The next word, with argument files expanded.
    fn next_word(&mut self) -> Result<Option<Word>, OptionError> {
        while let Some(mut word) = self.words.pop_front() {
            let expands = !word.is_from_file && !self.argument_files_disabled;
            match after(&word.text, "@").filter(|name| expands && !name.is_empty()) {
                Some(name) if after(name, "@").is_none() => {
                    for text in read_argument_file(Path::new(name))?.into_iter().rev() {
                        self.words.push_front(Word {
                            text,
                            is_from_variable: word.is_from_variable,
                            is_from_file: true,
                        });
                    }
                    continue;
                }
                Some(escaped) => word.text = escaped.to_owned(),
                None => {}
            }
            return Ok(Some(word));
        }
        Ok(None)
    }

    fn read_option(&mut self, option: &OsStr) -> Result<(), OptionError> {
        let text = option.to_string_lossy();
        let stream = if text.starts_with("--") { Stream::Stdout } else { Stream::Stderr };
        match &*text {
            "-jar" => self.is_jar = true,
            "-h" | "-?" | "-help" | "--help" | "-X" | "--help-extra" => self.task = Some(Launch::Help(stream)),
            "-version" | "--version" | "-fullversion" | "-Xinternalversion" | "--full-version" => {
                self.task = Some(Launch::Version(stream))
            }
            "-showversion" | "--show-version" => self.line.show_version = Some(stream),
            "--dry-run" => self.line.dry_run = true,
            "--disable-@files" => self.argument_files_disabled = true,
            "--list-modules" => self.task = Some(Launch::ListModules),
            "--check" => self.task = Some(Launch::Check(CheckScope::ClassPath)),
            "-Xshare:dump" => self.task = Some(Launch::DumpCache),
            "--validate-modules" => {
                self.line.vm.set_property("jdk.module.validation", "true");
                self.task = Some(Launch::ValidateModules);
            }
            _ if text.starts_with("-XshowSettings") => self.line.show_settings = Some(text.into_owned()),
            _ => self.read_valued_option(option)?,
        }
        Ok(())
    }

    /// Reads `--name value` or `--name=value`, and passes what is not the launcher's own on to the VM.
    fn read_valued_option(&mut self, option: &OsStr) -> Result<(), OptionError> {
        let (name, attached) = if after(option, "--").is_some() { split_value(option) } else { (option, None) };
        let name = name.to_str().unwrap_or_default();
        let module_option = ModuleOption::named(name);
        let what = match (name, module_option) {
            (_, Some(option)) => option.what,
            ("-cp" | "-classpath" | "--class-path", _) => "class path specification",
            ("-m" | "--module" | "-d" | "--describe-module", _) => "module name",
            ("--source", _) => "source version",
            ("--jdk", _) => "a folder",
            ("--runtime", _) => "builtin, jdk or auto",
            ("--explain", _) => "a class name",
            ("--timeline", _) => "a file name",
            _ => {
                self.flags.push(option.to_owned());
                return Ok(());
            }
        };
        let value = match attached {
            Some(value) => Some(value.to_owned()).filter(|value| !value.is_empty() || name == "--class-path"),
            None => self.next_word()?.map(|word| word.text).filter(|value| after(value, "-").is_none()),
        };
        let value = value.ok_or_else(|| missing_value(&option.to_string_lossy(), what))?;
        match name {
            "-cp" | "-classpath" | "--class-path" => self.flags.push(class_path_flag(&value)),
            "-m" | "--module" => self.target = Launch::Module(value),
            "-d" | "--describe-module" => self.task = Some(Launch::DescribeModule(value)),
            "--source" => {
                self.is_source = true;
                self.flags.push(assignment("-Djdk.internal.javac.source", &value));
            }
            _ => self.flags.push(assignment(module_option.map_or(name, |option| option.name), &value)),
        }
        Ok(())
    }

    fn choose_target(&mut self, word: OsString) {
        if !self.flags.iter().any(|flag| after(flag, "-Djava.class.path=").is_some()) {
            self.flags.push("-Djava.class.path=.".into());
        }
        self.target = if self.is_jar {
            self.flags.push(assignment("-Djava.class.path", &word));
            Launch::Jar(word.into())
        } else if self.is_source || word.as_bytes().ends_with(b".java") && Path::new(&word).exists() {
            self.flags.push("--add-modules=ALL-DEFAULT".into());
            Launch::Source(word.into())
        } else {
            Launch::Class(word)
        };
    }

    fn finish(self) -> CommandLine {
        let Launcher { mut line, target, task, words, .. } = self;
        line.arguments = words.into_iter().map(|word| word.text).collect();
        let name = match &target {
            Launch::Class(name) | Launch::Module(name) => Some(name.as_os_str()),
            Launch::Jar(path) | Launch::Source(path) => Some(path.as_os_str()),
            _ => None,
        };
        if let Some(name) = name {
            let command: Vec<&OsStr> = [name].into_iter().chain(line.arguments.iter().map(|word| &**word)).collect();
            line.vm.set_property("sun.java.command", command.join(OsStr::new(" ")));
        }
        line.vm.set_property("sun.java.launcher", "SUN_STANDARD");
        match &target {
            Launch::Source(file) => line.arguments.insert(0, file.into()),
            Launch::Module(name) => {
                let module = name.as_bytes().split(|&byte| byte == b'/').next().unwrap_or_default();
                line.vm.set_property("jdk.module.main", OsStr::from_bytes(module));
            }
            _ => {}
        }
        if matches!(task, Some(Launch::Check(_))) {
            // These would run the program's own code as the VM starts.
            line.vm
                .properties
                .retain(|(name, _)| name != "java.system.class.loader" && name != "java.security.manager");
        }
        line.launch = match (task, target) {
            (Some(Launch::Check(_)), Launch::Class(name)) => Launch::Check(CheckScope::Class(name)),
            (Some(Launch::Check(_)), Launch::Jar(path)) => Launch::Check(CheckScope::Jar(path)),
            (task, target) => task.unwrap_or(target),
        };
        line
    }
}

/// Replaces each `-XX:VMOptionsFile` with the options in that file.
fn with_options_files(flags: Vec<OsString>) -> Result<Vec<OsString>, OptionError> {
    let mut expanded = Vec::with_capacity(flags.len());
    for flag in flags {
        match after(&flag, "-XX:VMOptionsFile=") {
            Some(path) => expanded.extend(read_argument_file(Path::new(path))?),
            None => expanded.push(flag),
        }
    }
    Ok(expanded)
}

fn class_path_flag(class_path: &OsStr) -> OsString {
    assignment("-Djava.class.path", &expand_wildcards(class_path))
}

fn assignment(name: &str, value: &OsStr) -> OsString {
    [OsStr::new(name), value].join(OsStr::new("="))
}

fn missing_value(option: &str, what: &'static str) -> OptionError {
    OptionError::MissingValue { option: option.to_owned(), what }
}
