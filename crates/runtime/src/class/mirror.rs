//! Mirrors: the `java.lang.Class` objects. A mirror is made when first needed, and holds its class's static fields.

use rjvm_heap::{Obj, RootCell};

use super::Class;
use crate::jdk::{self, class as fields};
use crate::{Handle, JResult, LoaderKind, Metadata, Thread, gc, modules};

#[inline]
pub(super) fn statics_start() -> usize {
    jdk::CLASS.core().layout.size as usize
}

impl Class {
    /// The class that a `java.lang.Class` stands for. It is good while the mirror is reachable.
    #[inline]
    pub fn of_mirror(mirror: Obj) -> Option<&'static Class> {
        // SAFETY: `create_mirror` stored the id, and a mirror keeps its class alive.
        mirror.mirrored().map(|id| unsafe { Class::from_id(id) })
    }

    /// Empty until the mirror is made. A class that is linked and has static fields has its mirror.
    #[inline(always)]
    pub fn mirror_cell(&'static self) -> &'static RootCell {
        &self.state.mirror
    }

    /// The mirror, if it has been made.
    #[inline]
    pub fn existing_mirror<'t>(&self, thread: &'t Thread) -> Option<Obj<'t>> {
        thread.load(self.state.mirror.slot())
    }

    /// The mirror, whose handle keeps the class alive.
    #[inline]
    pub fn mirror(&'static self, thread: &mut Thread) -> JResult<Handle> {
        if self.state.mirror.is_empty() {
            thread.scoped(|thread| self.create_mirror(thread))?;
        }
        Ok(thread.handle(self.existing_mirror(thread).expect("just made")))
    }

    #[cold]
    fn create_mirror(&'static self, thread: &mut Thread) -> JResult<()> {
        self.keep_alive(thread);
        let component = self.component.map(|component| component.mirror(thread)).transpose()?;
        let size = statics_start() as u32 + self.statics_size;
        let address = gc::allocate(thread, size as usize, self)?;
        let references = self.static_references.into();
        // SAFETY: the memory is fresh and of that size. Nothing below collects.
        let mirror = unsafe { Obj::format_mirror(address, &jdk::CLASS.core().layout, self.id(), size, references) };
        fields::CLASS_LOADER.set(mirror, self.loader().object(thread));
        fields::COMPONENT_TYPE.set(mirror, component.map(|component| component.get(thread)));
        if fields::MODULE.exists(mirror) {
            fields::MODULE.set(mirror, modules::object_of(thread, self));
        }
        if fields::MODIFIERS.exists(mirror) {
            fields::MODIFIERS.set(mirror, self.modifiers());
            fields::IS_PRIMITIVE.set(mirror, self.is_primitive());
        }
        self.state.mirror.set_once(mirror);
        if self.owner().kind == LoaderKind::Hidden && !self.is_array() {
            self.owner().holder().set(self.existing_mirror(thread));
        }
        Ok(())
    }
}
