//! Inlining small methods, and returning from methods.
//!
//! An inlined method's locals and stack are more slots of the root's frame, and its sites name the chain of calls. So
//! stack traces and messages stay exact with nothing to undo at run time.

use std::rc::Rc;

use rjvm_classfile::{BasicType, Bytecode, Kind};
use rjvm_runtime::code::InlinedCall;
use rjvm_runtime::{ClassTraits, Metadata, Method, Traits};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Translator;
use super::body::Body;
use super::flow::Scope;
use super::linked::intrinsic_of;
use super::list::Ins;
use super::profile::Profile;
use super::stack::{Entry, Facts, Place};
use crate::execute::instructions::Op;

/// Limits on a callee's instructions that have run, and on the depth of inlining: in general, and where the library
/// asks for inlining.
const SMALL: (usize, usize) = (32, 6);
const FORCED: (usize, usize) = (160, 16);
/// With these, a method's length shows that it is too large without decoding it.
const BYTES_PER_INSTRUCTION: usize = 2;
const COLD_BYTES: usize = 64;
/// Past so many instructions in all, only the smallest methods are inlined.
const CROWDED: usize = 2000;
const TINY: usize = 6;

/// One way out of an inlined method.
pub struct Return<'t> {
    value: Entry<'t>,
    /// Where an instruction can be put that delivers the value.
    room: u32,
    /// The instructions that have just made the value, and could deliver it themselves.
    producers: SmallVec<[u32; 4]>,
}

/// By method id, the bodies that have been considered, each with how many of its instructions have run.
pub type Candidates = FxHashMap<u32, Option<(Rc<Body>, usize)>>;

/// None for a method with loops, handlers or monitors.
fn candidate(method: &'static Method) -> Option<(Rc<Body>, usize)> {
    let (body, profile) = (Body::of(method).ok()?, Profile::of(method)?);
    let is_simple = body.handlers.is_empty()
        && body.blocks.iter().all(|block| !block.is_loop)
        && !body.uses_monitors()
        && !body.instructions.iter().any(|it| matches!(it.1, Bytecode::Jsr(_)));
    let blocks_run = (0..body.blocks.len()).filter(|&block| block == 0 || !profile.is_unlinked(&body, block));
    let size = is_simple.then(|| blocks_run.map(|block| body.blocks[block].instructions.len()).sum())?;
    Some((Rc::new(body), size))
}

impl<'t> Translator<'t> {
    /// The method's body, if it should be inlined here.
    pub fn inlinable(&mut self, method: &'static Method) -> Option<Rc<Body>> {
        let is_forced = method.has(Traits::FORCE_INLINE | Traits::LAMBDA_FORM);
        let (mut max_size, max_depth) = if is_forced { FORCED } else { SMALL };
        if self.listing.instructions.len() > CROWDED || self.listing.is_cold {
            max_size = TINY;
        }
        let is_possible = !method.is_synchronized()
            && !method.has(Traits::DONT_INLINE)
            && intrinsic_of(method.code().get()?).is_none()
            && self.callers.len() < max_depth
            && self.listing.inlined_calls.len() < usize::from(u16::MAX)
            && self.callers.iter().chain([&self.scope]).filter(|scope| scope.method == method).count()
                <= usize::from(is_forced)
            && method.bytecode()?.bytecode.len() <= BYTES_PER_INSTRUCTION * max_size + COLD_BYTES;
        if !is_possible {
            return None;
        }
        let (body, size) = self.candidates.entry(method.id()).or_insert_with(|| candidate(method)).as_ref()?;
        (*size <= max_size).then(|| body.clone())
    }

    /// Whether a local of an inlined method can just stand for the value: it is set once, to what cannot change.
    pub fn can_bind(&self, local: usize, value: Place) -> bool {
        let scope = &self.scope;
        let stores = |index: usize| scope.body.stores[index - scope.arguments_start];
        let arguments_end = scope.arguments_start + scope.method.argument_count();
        let is_fixed = |owner: usize| owner < scope.arguments_start || owner < arguments_end && stores(owner) == 0;
        !self.callers.is_empty()
            && local >= arguments_end
            && stores(local) == 1
            && !matches!(value, Place::Same(owner) if !is_fixed(owner))
    }

    /// Inlines a call whose arguments are on the stack, the receiver already checked.
    pub fn inline(&mut self, method: &'static Method, body: Rc<Body>) {
        let first = self.frame.len() - method.argument_count();
        for index in first..self.frame.len() {
            let is_stored = |index: usize| index >= first && body.stores[index - first] > 0;
            if is_stored(index) || is_stored(self.owner(index)) {
                self.bring_home(index);
            }
        }
        let outer = self.frame[..first].to_vec();
        self.listing.inlined_calls.push(InlinedCall {
            method,
            position: self.scope.position,
            inlined: self.scope.inlined,
        });
        let exit = self.listing.new_label();
        let mut scope = Scope::new(method, body, first, 0, &mut self.listing);
        (scope.profile, scope.exit) = (Profile::of(method), Some(exit));
        scope.inlined = self.listing.inlined_calls.len() as u16;
        (self.frame.len()..scope.stack_start).for_each(|_| self.push(Entry::dead()));

        self.callers.push(std::mem::replace(&mut self.scope, scope));
        self.translate_blocks();
        let caller = self.callers.pop().expect("pushed above");
        let returns = std::mem::replace(&mut self.scope, caller).returns;
        self.frame = outer;
        self.listing.place(exit);
        if method.result != BasicType::Void {
            self.receive(returns, Entry::of_type(method.result));
        }
    }

    /// Pushes the result of an inlined call.
    fn receive(&mut self, returns: Vec<Return<'t>>, result: Entry<'t>) {
        let home = self.frame.len();
        if let [only] = &returns[..]
            && !matches!(only.value.place, Place::Same(owner) if owner >= home)
        {
            return self.push(Entry { kind: result.kind, ..only.value });
        }
        let facts = returns.iter().map(|it| it.value.facts).reduce(|one, other| one.or(other)).unwrap_or_default();
        self.push(result.with(Facts { is_boolean: facts.is_boolean || result.facts.is_boolean, ..facts }));
        let (slot, mut all) = (self.slot(home), SmallVec::<[u32; 4]>::new());
        for Return { value, room, mut producers } in returns {
            if producers.is_empty() {
                let consumes_b = matches!(value.place, Place::Same(owner) if owner >= home);
                let is_cold = self.listing.instructions[room as usize].is_cold;
                self.listing.instructions[room as usize] =
                    Ins { is_cold, consumes_b, ..self.loading(value.place, slot) };
                producers.push(room);
            }
            all.append(&mut producers);
        }
        all.iter().for_each(|&index| self.listing.instructions[index as usize].a = slot);
        self.listing.producers = all;
    }

    /// Notes the top value as a result of the inlined method, to be delivered once all its results are known.
    fn offer_result(&mut self) {
        let value = self.copy_of(self.below_top(0));
        let is_fresh = |owner| owner >= self.scope.arguments_start && self.listing.has_just_written(self.slot(owner));
        let producers = match value.place {
            Place::Same(owner) if is_fresh(owner) => self.listing.producers.clone(),
            _ => SmallVec::new(),
        };
        let room = self.listing.emit(Ins::new(Op::Nop));
        self.scope.returns.push(Return { value, room, producers });
    }

    pub fn return_from_method(&mut self, has_value: bool) {
        let (method, exit) = (self.scope.method, self.scope.exit);
        // JVMS 6.5, `ireturn`, narrows the value. javac's code never needs that, but other code may.
        let may_be_wide = has_value
            && !method.class().traits.contains(ClassTraits::TRUSTED)
            && !self.facts(self.below_top(0)).is_boolean;
        let masks = may_be_wide && method.result == BasicType::Boolean && exit.is_none();
        if may_be_wide && !masks && method.result.kind() == Some(Kind::Int) && method.result != BasicType::Int {
            self.convert(Kind::Int, method.result);
        }
        if let Some(exit) = exit {
            if has_value {
                self.offer_result();
            }
            self.listing.emit(Ins::new(Op::Rejoin).to(exit));
            return;
        }
        if let Some(slot) = self.listing.lock_depth_slot {
            let site = self.site();
            let op = if method.is_synchronized() { Op::UnlockMethod } else { Op::CheckLocks };
            self.listing.emit(Ins::new(op).b(slot).at(site));
        }
        let ins = match has_value.then(|| self.constant(0)) {
            None => Ins::new(Op::Return),
            Some(Some(bits)) => Ins::new(Op::ReturnK).immediate(if masks { bits & 1 } else { bits }),
            Some(None) => Ins::new(if masks { Op::ReturnBoolean } else { Op::ReturnValue }).b(self.operand(0)),
        };
        self.listing.emit(ins);
    }
}
