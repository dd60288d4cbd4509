//! `jsr` and `ret` (JVMS 4.10.2.5). A subroutine is typed once for all its callers, each of which gets back its own
//! types for the locals that the subroutine leaves alone.

use std::collections::BTreeMap;

use rjvm_classfile::Local;
use rustc_hash::FxHashMap;

use super::error::{Place, Problem, Verdict};
use super::frame::{Frame, Subroutine};
use super::hierarchy::Hierarchy;
use super::inference::Worklist;
use super::locals::Locals;
use super::method::MethodVerifier;
use super::types::Type;

struct Caller {
    returns_to: u32,
    frame: Frame,
}

struct Exit {
    bci: u32,
    frame: Frame,
    written: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Calls {
    /// By the subroutine's entry and the offset of the `jsr`.
    callers: BTreeMap<(u32, u32), Caller>,
    /// By the subroutine's entry.
    exits: FxHashMap<u32, Exit>,
    all_untouched: Locals,
}

impl Frame {
    fn running(&self, entry: u32) -> Option<Subroutine> {
        self.subroutines.iter().copied().find(|subroutine| subroutine.entry == entry)
    }
}

impl<H: Hierarchy> MethodVerifier<'_, H> {
    pub fn call_subroutine(
        &mut self,
        work: &mut Worklist,
        calls: &mut Calls,
        entry: u32,
        bci: u32,
        returns_to: u32,
    ) -> Verdict<H> {
        self.forget_new_objects();
        let caller = Caller { returns_to, frame: self.frame.clone() };
        // A path not yet followed may show that the subroutine was left, so recursion is judged at the end.
        if self.frame.running(entry).is_none() {
            if calls.all_untouched == Locals::EMPTY {
                calls.all_untouched = self.forest.write(Locals::EMPTY, 0, &vec![Type::INT; self.max_locals]);
            }
            self.frame.subroutines.push(Subroutine { entry, untouched: calls.all_untouched });
            self.flow(work, entry, None)?;
            if let Some(exit) = calls.exits.get(&entry) {
                self.return_to(work, &caller, exit)?;
            }
        }
        calls.callers.insert((entry, bci), caller);
        Ok(())
    }

    pub fn leave_subroutine(&mut self, work: &mut Worklist, calls: &mut Calls, local: Local, bci: u32) -> Verdict<H> {
        let address = self.forest.get(self.frame.locals, local.0.into());
        let Some(entry) = address.subroutine() else {
            return Err(self.subject.lattice.unexpected(Place::Local(local.0.into()), address, "a return address"));
        };
        let subroutine = self.frame.running(entry).ok_or(Problem::ReturnOutsideSubroutine)?;
        if calls.exits.get(&entry).is_some_and(|exit| exit.bci != bci) {
            return Err(Problem::SecondReturnFromSubroutine.into());
        }
        self.forget_new_objects();
        let written = self.forest.differences(subroutine.untouched, calls.all_untouched);
        let exit = Exit { bci, frame: self.frame.clone(), written };
        for (_, caller) in calls.callers.range((entry, 0)..(entry + 1, 0)) {
            self.spend(caller.frame.size())?;
            if caller.frame.running(entry).is_none() {
                self.return_to(work, caller, &exit)?;
            }
        }
        calls.exits.insert(entry, exit);
        Ok(())
    }

    /// A subroutine could run the same `new` again, or a constructor, unseen by its caller's copy of the type.
    fn forget_new_objects(&mut self) {
        self.frame.map_uninitialized(&mut self.forest, |ty| if ty.new_at().is_some() { Type::TOP } else { ty });
    }

    fn return_to(&mut self, work: &mut Worklist, caller: &Caller, exit: &Exit) -> Verdict<H> {
        self.frame.clone_from(&caller.frame);
        self.frame.stack.clone_from(&exit.frame.stack);
        let mut next_slot = 0;
        for &slot in &exit.written {
            // The second half of a long or double was stored with the first.
            if slot >= next_slot {
                let ty = self.forest.get(exit.frame.locals, slot);
                self.frame.store(&mut self.forest, slot, ty);
                next_slot = slot + ty.slots();
            }
            self.spend(1)?;
        }
        if !exit.frame.this_is_uninitialized {
            self.frame.this_is_uninitialized = false;
            self.frame.map_uninitialized(&mut self.forest, |_| Type::TOP);
        }
        self.flow(work, caller.returns_to, None)
    }

    pub fn check_no_recursion(&mut self, calls: &Calls) -> Verdict<H> {
        let recursive = calls.callers.iter().find(|((entry, _), caller)| caller.frame.running(*entry).is_some());
        self.bci = recursive.map(|(&(_, bci), _)| bci);
        if recursive.is_some() { Err(Problem::RecursiveSubroutine.into()) } else { Ok(()) }
    }
}
