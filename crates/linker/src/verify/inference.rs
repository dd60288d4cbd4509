//! Verification by type inference (JVMS 4.10.2): frames are merged where paths meet, until none changes.

use std::collections::BTreeSet;

use rjvm_classfile::Bytecode;
use rustc_hash::FxHashMap;

use super::error::{Place, Problem, Verdict};
use super::frame::Frame;
use super::hierarchy::Hierarchy;
use super::method::{Mark, MethodVerifier};
use super::subroutines::Calls;
use super::types::Type;

#[derive(Default)]
pub(super) struct Worklist {
    /// What is known at the start of each block reached so far.
    frames: FxHashMap<u32, Frame>,
    changed: BTreeSet<u32>,
}

impl<H: Hierarchy> MethodVerifier<'_, H> {
    pub fn infer_types(&mut self) -> Verdict<H> {
        let (mut work, mut calls) = (Worklist::default(), Calls::default());
        self.flow(&mut work, 0, None)?;
        // Sweeps from start to end, so that a loop with many ways back is not redone for each of them.
        let mut position = 0;
        while let Some(&start) = work.changed.range(position..).next().or(work.changed.first()) {
            work.changed.remove(&start);
            self.frame.clone_from(&work.frames[&start]);
            self.spend(self.frame.size())?;
            self.run_block(&mut work, &mut calls, start)?;
            position = start + 1;
        }
        self.check_no_recursion(&calls)
    }

    fn run_block(&mut self, work: &mut Worklist, calls: &mut Calls, mut bci: u32) -> Verdict<H> {
        self.handlers.last_flow = None;
        loop {
            let (bytecode, next) = self.fetch(bci)?;
            self.step(bytecode, bci, &mut |this, target, caught| this.flow(work, target, Some(caught)))?;
            match bytecode {
                Bytecode::Jsr(entry) => return self.call_subroutine(work, calls, entry, bci, next),
                Bytecode::Ret(local) => return self.leave_subroutine(work, calls, local, bci),
                _ => bytecode.targets(self.code).try_for_each(|target| self.flow(work, target, None))?,
            }
            if !bytecode.falls_through() {
                return Ok(());
            }
            if self.marks[next as usize] == Mark::Target || next as usize == self.code.len() {
                return self.flow(work, next, None);
            }
            bci = next;
        }
    }

    /// JVMS 4.10.2.2: merges the frame into that at `target`. A handler's stack is just what is `caught`.
    pub fn flow(&mut self, work: &mut Worklist, target: u32, caught: Option<Type>) -> Verdict<H> {
        if target as usize >= self.code.len() {
            return Err(Problem::FallsOffEnd.into());
        }
        self.spend(1 + self.frame.size() + self.frame.subroutines.len().pow(2))?;
        let (frame, stack) = (&self.frame, if caught.is_some() { caught.as_slice() } else { &self.frame.stack });
        self.check_depth(stack.len())?;
        let Some(known) = work.frames.get_mut(&target) else {
            work.frames
                .insert(target, Frame { stack: stack.to_vec(), subroutines: frame.subroutines.clone(), ..*frame });
            work.changed.insert(target);
            return Ok(());
        };
        if stack.len() != known.stack.len() {
            return Err(Problem::StackDepth { target, expected: known.stack.len(), found: stack.len() }.into());
        }
        let lattice = &mut self.subject.lattice;
        let mut changed = frame.this_is_uninitialized && !known.this_is_uninitialized;
        known.this_is_uninitialized |= frame.this_is_uninitialized;
        for (old, &new) in known.stack.iter_mut().zip(stack) {
            let merged = lattice.merge(*old, new)?;
            if merged == Type::TOP && *old != new {
                return Err(lattice.mismatch(Place::StackAt { target }, new, *old));
            }
            changed |= std::mem::replace(old, merged) != merged;
        }
        let depth = known.subroutines.len();
        known.subroutines.retain(|old| frame.subroutines.iter().any(|new| new.entry == old.entry));
        changed |= known.subroutines.len() != depth;
        let untouched = known.subroutines.iter_mut().filter_map(|old| {
            let new = frame.subroutines.iter().find(|new| new.entry == old.entry)?;
            Some((&mut old.untouched, new.untouched))
        });
        for (old, new) in untouched.chain([(&mut known.locals, frame.locals)]) {
            let merged = self.forest.merge(*old, new, &mut |old, new| lattice.merge(old, new))?;
            changed |= std::mem::replace(old, merged) != merged;
        }
        if changed {
            work.changed.insert(target);
        }
        Ok(())
    }
}
