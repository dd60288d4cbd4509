//! The VMs that build the start-up cache, each the whole life of a child process. No option of the user's reaches them.

use std::fs::File;

use rjvm_loader::source::Jdk;
use rjvm_natives::HeapArchive;
use rjvm_runtime::Thread;

use super::{Vm, boot, configure};
use crate::cache::{self, Builder, Key, Usage};
use crate::options::VmOptions;
use crate::process;

pub const BUILDER: Builder = Builder { rehearse, write };

/// Runs `work` in a VM that has yet to start its module system.
fn in_new_vm<R: Send>(
    jdk: &Jdk,
    heap_archive: HeapArchive,
    work: impl FnOnce(&mut Thread) -> anyhow::Result<R> + Send,
) -> anyhow::Result<R> {
    let options = VmOptions { jdk: Some(jdk.home().into()), owns_process: true, ..VmOptions::default() };
    process::with_stack(Vm::native_stack_size(&options), |stack_left| {
        let (_, library) = configure::class_library(&options)?;
        let thread = &mut Vm::create(&options, Some(jdk), library, None, heap_archive, stack_left)?;
        boot::start_base(thread, Some(jdk))?;
        work(thread)
    })?
}

fn rehearse(jdk: &Jdk) -> anyhow::Result<Usage> {
    in_new_vm(jdk, HeapArchive::Unused, |thread| {
        let mut usage = Usage::default();
        boot::start_modules(thread)?;
        boot::start_system_loader(thread)?;
        usage.end_stage();
        boot::step(thread, "rehearsal", |thread| usage.rehearse(thread))?;
        Ok(usage)
    })
}

fn write(jdk: &Jdk, usage: &str, key: &Key, file: &File) -> anyhow::Result<()> {
    in_new_vm(jdk, HeapArchive::Dumping, |thread| {
        boot::start_modules(thread)?;
        cache::write(thread, jdk, usage, key, file)
    })
}
