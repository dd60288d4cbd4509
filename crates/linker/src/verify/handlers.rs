//! The exception table, arranged to tell quickly which handlers cover an instruction.

use std::ops::Range;

use rjvm_classfile::{Bytecode, Code};

use super::error::{Place, Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::locals::Locals;
use super::method::{Mark, MethodVerifier};
use super::types::Type;

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    target: u32,
    caught: Type,
}

#[derive(Default)]
pub(super) struct Handlers {
    entries: Vec<Entry>,
    /// The offsets at which the set of handlers changes, each with that set's place in `covering`.
    segments: Vec<(u32, Range<usize>)>,
    /// Numbers of entries.
    covering: Vec<u16>,
    /// The segment and state that last flowed to handlers. Doing that again would change nothing.
    pub last_flow: Option<(usize, Locals, bool)>,
}

impl<'a, H: Hierarchy> MethodVerifier<'a, H> {
    /// JVMS 4.10.1.6, `handlerIsLegal`.
    pub fn read_handlers(&mut self, code: &Code<'a>) -> Verdict<H> {
        self.handlers.entries.clear();
        for entry in code.exception_table() {
            if let Some(offset) = [entry.start, entry.end, entry.handler].into_iter().find(|&at| !self.is_boundary(at))
            {
                return Err(Problem::TableOffset { table: "exception table", offset }.into());
            }
            let throwable = self.subject.lattice.class(b"java/lang/Throwable");
            let caught = entry.catch_type.map_or(Ok(throwable), |index| self.subject.class_at(index))?;
            self.subject.lattice.require(Place::CatchType, caught, throwable)?;
            self.marks[entry.handler as usize] = Mark::Target;
            self.handlers.entries.push(Entry { start: entry.start, end: entry.end, target: entry.handler, caught });
        }
        self.handlers.join_overlapping();
        self.find_segments()
    }

    fn find_segments(&mut self) -> Verdict<H> {
        self.handlers.segments.clear();
        self.handlers.covering.clear();
        self.handlers.last_flow = None;
        let mut bounds: Vec<u32> = self.handlers.entries.iter().flat_map(|entry| [entry.start, entry.end]).collect();
        bounds.sort_unstable();
        bounds.dedup();
        let (mut active, mut started) = (Vec::<u16>::new(), 0);
        for bound in bounds {
            let Handlers { entries, segments, covering, .. } = &mut self.handlers;
            let starting = entries[started..].iter().take_while(|entry| entry.start == bound).count();
            active.extend((started..started + starting).map(|number| number as u16));
            started += starting;
            active.retain(|&number| entries[usize::from(number)].end > bound);
            segments.push((bound, covering.len()..covering.len() + active.len()));
            covering.extend(&active);
            self.spend(active.len())?;
        }
        Ok(())
    }

    /// Applies the instruction to the frame, and gives `flow` each handler that it may throw to, with the type caught.
    #[inline]
    pub fn step(
        &mut self,
        bytecode: Bytecode,
        bci: u32,
        flow: &mut impl FnMut(&mut Self, u32, Type) -> Verdict<H>,
    ) -> Verdict<H> {
        self.spend(1)?;
        let segment = self.handlers.segments.partition_point(|&(start, _)| start <= bci).checked_sub(1);
        let Some(segment) = segment else { return self.transfer(bytecode, bci) };
        self.flow_to_handlers(segment, flow)?;
        let was_uninitialized = self.frame.this_is_uninitialized;
        self.transfer(bytecode, bci)?;
        // A constructor that throws leaves an object that is neither fit for use nor to be constructed again.
        if matches!(bytecode, Bytecode::Invoke(..)) {
            let is_uninitialized = std::mem::replace(&mut self.frame.this_is_uninitialized, was_uninitialized);
            self.flow_to_handlers(segment, flow)?;
            self.frame.this_is_uninitialized = is_uninitialized;
        }
        Ok(())
    }

    fn flow_to_handlers(
        &mut self,
        segment: usize,
        flow: &mut impl FnMut(&mut Self, u32, Type) -> Verdict<H>,
    ) -> Verdict<H> {
        let state = (segment, self.frame.locals, self.frame.this_is_uninitialized);
        if self.handlers.last_flow.replace(state) == Some(state) && self.frame.subroutines.is_empty() {
            return Ok(());
        }
        self.handlers.segments[segment].1.clone().try_for_each(|position| {
            let entry = self.handlers.entries[usize::from(self.handlers.covering[position])];
            flow(self, entry.target, entry.caught)
        })
    }
}

impl Handlers {
    /// Leaves the entries ordered by their start. The order in which handlers are tried is no matter to types.
    fn join_overlapping(&mut self) {
        self.entries.sort_unstable_by_key(|entry| (entry.target, entry.caught.0, entry.start));
        self.entries.dedup_by(|next, kept| {
            let joins = (next.target, next.caught) == (kept.target, kept.caught) && next.start <= kept.end;
            if joins {
                kept.end = kept.end.max(next.end);
            }
            joins
        });
        self.entries.sort_unstable_by_key(|entry| entry.start);
    }
}
