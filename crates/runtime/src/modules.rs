//! Modules and packages (JVMS 5.3.6).

use rjvm_heap::Obj;

use crate::{Class, Thread, jdk};

/// The `java.lang.Module` of a class, if it exists yet.
pub(crate) fn object_of<'t>(thread: &'t Thread, class: &'static Class) -> Option<Obj<'t>> {
    class.loader().object(thread).and_then(|loader| jdk::class_loader::UNNAMED_MODULE.get(loader))
}
