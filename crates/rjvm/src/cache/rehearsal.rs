//! Learns in what order programs come to use the library, by running `Rehearsal.java` in a VM of its own.

use std::collections::HashSet;
use std::fmt::Write;

use rjvm_classfile::AccessFlags;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, ClassTraits, JResult, Loader, Metadata, Thread};

const REHEARSAL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Rehearsal.class"));

/// What each stage was the first to use. Stages end at empty lines. A line is a class, and the indices of its methods
/// that first ran then. It is text because it passes from one process to another.
#[derive(Default)]
pub struct Usage {
    pub text: String,
    seen: HashSet<u32>,
}

/// A class's name, and indices into its methods.
pub type Use<'a> = (&'a str, Vec<usize>);

fn is_from_image(class: &&Class) -> bool {
    class.traits.contains(ClassTraits::TRUSTED) && !class.is_hidden()
}

impl Usage {
    /// Notes what this VM has used since the last call.
    pub fn end_stage(&mut self) {
        for class in Loader::boot().classes().into_iter().filter(is_from_image) {
            let has_run =
                class.methods.iter().filter(|method| method.code().get().is_some() && self.seen.insert(method.id()));
            let indices: String = has_run.map(|method| format!(" {}", method.index())).collect();
            if self.seen.insert(class.id()) || !indices.is_empty() {
                _ = writeln!(self.text, "{}{indices}", rjvm_runtime::text(class.name()));
            }
        }
        self.text.push('\n');
    }

    pub fn rehearse(&mut self, thread: &mut Thread) -> JResult<()> {
        let loader = Loader::app().unwrap_or(Loader::boot());
        let class = rjvm_loader::define_class(thread, loader, None, REHEARSAL, None, "")?;
        thread.initialize(class, InitCause::Vm)?;
        for stage in
            class.methods.iter().filter(|method| method.flags.contains(AccessFlags::PUBLIC | AccessFlags::STATIC))
        {
            // A trimmed JDK may lack what a stage needs, which costs only speed.
            if let Err(thrown) = thread.call(stage, &[]) {
                log::debug!("{stage} threw {}", rjvm_runtime::backtrace::describe(thread.catch(thrown).get(thread)));
                thread.take_exception();
            }
            self.end_stage();
        }
        Ok(())
    }
}

/// Reads [`Usage::text`].
pub fn stages(text: &str) -> impl Iterator<Item = Vec<Use<'_>>> {
    fn read(line: &str) -> Option<Use<'_>> {
        let mut words = line.split(' ');
        Some((words.next()?, words.flat_map(str::parse).collect()))
    }
    text.split("\n\n").map(|stage| stage.lines().filter_map(read).collect())
}
