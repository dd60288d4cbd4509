//! Verification by type checking (JVMS 4.10.1): one pass, in which every path into a declared frame must fit it.

use rjvm_classfile::Code;

use super::error::{Place, Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::method::MethodVerifier;
use super::stack_map::StackMap;
use super::types::Type;

impl<'a, H: Hierarchy> MethodVerifier<'a, H> {
    pub fn check_types(&mut self, code: &Code<'a>) -> Verdict<H> {
        let mut bounds = code.local_variables().flat_map(|variable| [variable.start, variable.end]);
        if let Some(offset) = bounds.find(|&offset| !self.is_boundary(offset)) {
            return Err(Problem::TableOffset { table: "local variable table", offset }.into());
        }
        let map = code.attributes().find(b"StackMapTable").map(|data| self.read_stack_map(data));
        let map = map.transpose()?.unwrap_or_default();
        let mut upcoming = map.frames.iter().peekable();
        let (mut bci, mut falls_through) = (0, true);
        while (bci as usize) < self.code.len() {
            let (bytecode, next) = self.fetch(bci)?;
            if let Some(declared) = upcoming.next_if(|frame| frame.offset == bci) {
                if falls_through {
                    self.check_edge(&map, bci, None)?;
                }
                self.frame.locals = declared.locals;
                self.frame.this_is_uninitialized = declared.this_is_uninitialized;
                self.frame.stack.clear();
                self.frame.stack.extend(&map.stacks[declared.stack.clone()]);
            } else if !falls_through {
                return Err(Problem::MissingFrame { target: bci }.into());
            }
            self.step(bytecode, bci, &mut |this, target, caught| this.check_edge(&map, target, Some(caught)))?;
            if bytecode.target().is_some() {
                bytecode.targets(self.code).try_for_each(|target| self.check_edge(&map, target, None))?;
            }
            (bci, falls_through) = (next, bytecode.falls_through());
        }
        if falls_through { Err(Problem::FallsOffEnd.into()) } else { Ok(()) }
    }

    /// JVMS 4.10.1.4, `frameIsAssignable`. On the way to a handler the stack is just what is `caught`.
    fn check_edge(&mut self, map: &StackMap, target: u32, caught: Option<Type>) -> Verdict<H> {
        let Some(declared) = map.frame_at(target) else { return Err(Problem::MissingFrame { target }.into()) };
        self.spend(1 + declared.stack.len())?;
        let stack = if caught.is_some() { caught.as_slice() } else { &self.frame.stack };
        let (lattice, declared_stack) = (&mut self.subject.lattice, &map.stacks[declared.stack.clone()]);
        if stack.len() != declared_stack.len() {
            return Err(Problem::StackDepth { target, expected: declared_stack.len(), found: stack.len() }.into());
        }
        self.forest.check_fit(self.frame.locals, declared.locals, &mut |local, found, expected| {
            lattice.require(Place::LocalAt { local, target }, found, expected)
        })?;
        for (&found, &expected) in stack.iter().zip(declared_stack) {
            lattice.require(Place::StackAt { target }, found, expected)?;
        }
        if self.frame.this_is_uninitialized && !declared.this_is_uninitialized {
            return Err(Problem::UninitializedThis { target }.into());
        }
        Ok(())
    }
}
