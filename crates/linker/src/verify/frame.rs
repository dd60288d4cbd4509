//! The types at one point of a method.

use super::locals::{Forest, Locals};
use super::types::Type;

/// A subroutine that every path to this point has entered and not left by `ret`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Subroutine {
    pub entry: u32,
    /// `int` for each local that no path has written since the entry, and `top` for the others.
    pub untouched: Locals,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub locals: Locals,
    pub stack: Vec<Type>,
    /// `flagThisUninit` of JVMS 4.10.1.4: the constructor may not return yet.
    pub this_is_uninitialized: bool,
    pub subroutines: Vec<Subroutine>,
}

impl Frame {
    /// The slots must lie within `max_locals`.
    #[inline]
    pub fn store(&mut self, forest: &mut Forest, slot: usize, ty: Type) {
        for subroutine in &mut self.subroutines {
            subroutine.untouched = forest.write(subroutine.untouched, slot, &[Type::TOP; 2][..ty.slots()]);
        }
        let splits_previous = slot > 0 && forest.get(self.locals, slot - 1).is_wide();
        if splits_previous || forest.get(self.locals, slot) != ty {
            let before = usize::from(splits_previous);
            self.locals =
                forest.write(self.locals, slot - before, &[Type::TOP, ty, Type::TOP][1 - before..=ty.slots()]);
        }
    }

    /// Applies `replace` to each uninitialized type, on the stack and in the locals.
    pub fn map_uninitialized(&mut self, forest: &mut Forest, replace: impl Fn(Type) -> Type) {
        // The scan compiles to vector code, and allocates nothing.
        forest.steps += self.stack.len() / 8;
        self.stack.iter_mut().for_each(|ty| *ty = if ty.is_uninitialized() { replace(*ty) } else { *ty });
        let mapped = forest.map_uninitialized(self.locals, &replace);
        if self.subroutines.is_empty() {
            self.locals = mapped;
        } else {
            for slot in forest.differences(self.locals, mapped) {
                self.store(forest, slot, forest.get(mapped, slot));
            }
        }
    }

    /// What a copy costs.
    pub fn size(&self) -> usize {
        self.stack.len() + 2 * self.subroutines.len()
    }
}
