//! Does what a command line asks, with the messages and exit statuses of `java`.

mod helper;
mod hints;
mod main_class;
mod main_method;

use anyhow::bail;
use rjvm_loader::sources;
use rjvm_runtime::{JResult, Thread, Thrown};

use crate::options::{CheckScope, CommandLine, HELP, Launch, Stream};
use crate::{Builder, StartError, Vm, check, process, report};

enum Failure {
    /// The launch was refused, in these words.
    Refused(String),
    /// An exception is pending on the main thread.
    Uncaught,
    /// `--check` has listed what would fail.
    Findings,
}

impl From<Thrown> for Failure {
    fn from(_: Thrown) -> Self {
        Failure::Uncaught
    }
}

/// Gives the exit status, unless the program ends the process itself. An error is the text for standard error.
pub fn run(line: &CommandLine) -> anyhow::Result<i32> {
    match line.launch {
        Launch::Usage => bail!(HELP.trim_end()),
        Launch::Help(stream) => {
            process::print(stream, HELP);
            Ok(0)
        }
        Launch::DumpCache => {
            process::print(Stream::Stdout, format_args!("{}\n", Vm::rebuild_cache(&line.vm)?.display()));
            Ok(0)
        }
        _ => process::with_stack(Vm::native_stack_size(&line.vm), |stack_left| run_in_vm(line, stack_left))
            .map_err(StartError::Memory)?,
    }
}

fn run_in_vm(line: &CommandLine, native_stack_left: usize) -> anyhow::Result<i32> {
    let mut vm = match Builder::from(line.vm.clone()).own_process().stack_left(native_stack_left).start() {
        Err(StartError::BootLayer) => return Ok(1),
        started => started?,
    };
    let status = match vm.enter(|thread| launch(thread, line)) {
        Ok(()) => 0,
        Err(Failure::Uncaught | Failure::Findings) => 1,
        Err(Failure::Refused(message)) => {
            process::print(Stream::Stderr, message + "\n");
            vm.enter(report::finish);
            return Ok(1);
        }
    };
    vm.shut_down();
    Ok(status)
}

fn launch(thread: &mut Thread, line: &CommandLine) -> Result<(), Failure> {
    print_preamble(thread, line)?;
    let main = match &line.launch {
        Launch::Class(name) => main_class::by_name(thread, &name.to_string_lossy())?,
        Launch::Jar(path) => main_class::of_jar(thread, path)?,
        Launch::Module(name) => main_class::by_helper(thread, helper::Mode::Module, name)?,
        Launch::Source(_) => {
            let launcher = Launch::source_launcher(rjvm_runtime::settings().java_version);
            main_class::by_helper(thread, helper::Mode::Source, launcher.as_ref())?
        }
        Launch::Check(scope) => return run_check(thread, scope),
        Launch::Version(stream) => return Ok(helper::print_version(thread, *stream)?),
        Launch::ListModules => return Ok(helper::list_modules(thread)?),
        Launch::DescribeModule(name) => return Ok(helper::describe_module(thread, name)?),
        // Modules are validated as the VM starts, and the rest need no VM.
        Launch::ValidateModules | Launch::Usage | Launch::Help(_) | Launch::DumpCache => {
            return Ok(());
        }
    };
    if !line.dry_run {
        main.run(thread, &line.arguments)?;
    }
    Ok(())
}

fn run_check(thread: &mut Thread, scope: &CheckScope) -> Result<(), Failure> {
    let main = match scope {
        CheckScope::ClassPath => None,
        CheckScope::Class(name) => Some(name.to_string_lossy().replace('/', ".")),
        CheckScope::Jar(path) => Some(main_class::name_in_jar(path)?.into()),
    };
    if let Some(name) = main.as_ref().filter(|name| sources().class_path.find_class(&name.replace('.', "/")).is_none())
    {
        return Err(Failure::Refused(format!("Error: {name} is not on the class path{}", hints::for_main_class(name))));
    }
    let loader = Vm::system_loader(thread)?;
    let findings = check::run(thread, loader, main.as_deref());
    process::print(Stream::Stdout, &findings);
    if findings.would_fail() { Err(Failure::Findings) } else { Ok(()) }
}

fn print_preamble(thread: &mut Thread, line: &CommandLine) -> JResult<()> {
    if let Some(flag) = &line.show_settings {
        helper::show_settings(thread, flag, &line.vm.memory)?;
    }
    line.show_version.map_or(Ok(()), |stream| helper::print_version(thread, stream))
}
