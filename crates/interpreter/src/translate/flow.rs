//! Walking a method's blocks, and merging the frame's model where they meet.
//!
//! A block is translated once, with what the ways into it seen so far have in common. If a way found later brings
//! less, the translation starts again, doubting that much more. Most methods take one pass.

use std::ops::Range;
use std::rc::Rc;

use rjvm_classfile::{Bytecode, Kind, Local};
use rjvm_runtime::frame::{FIRST_LOCAL_SLOT, HEADER_SLOT};
use rjvm_runtime::{ClassTraits, Method, services};
use rustc_hash::FxHashSet;

use super::body::{Body, branch_position};
use super::inlining::{Candidates, Return};
use super::list::{HandlerInfo, Ins, Label, Listing};
use super::profile::Profile;
use super::stack::{Entry, Facts};
use super::{Optimizer, TooLarge, Translator};
use crate::execute::instructions::Op;
use crate::execute::machine::offset_of;

/// How many calls, or turns of one loop, make a method hot.
const HOT_CALLS: u32 = 400;
const HOT_TURNS: u32 = 1000;
/// A long method is dear to translate again, so its loops must turn more: a table's initializer is not worth it.
const TURNS_PER_INSTRUCTION: u32 = 8;
/// How often code that was left out runs before it is put in.
const HOT_TRAPS: u32 = 40;
/// Slots above the stack's top, for shuffles and appendices.
const SPARE_SLOTS: usize = 8;

/// What earlier passes found not to hold at the start of the root's blocks.
#[derive(Default)]
pub struct Doubts {
    /// A block, and an entry that may be no reference there.
    references: FxHashSet<(usize, usize)>,
    /// Blocks where no fact about a value holds.
    facts: FxHashSet<usize>,
    have_grown: bool,
    /// Two ways into a block have stacks of different heights, which a stack map can hide by calling them `top`.
    are_stacks_uneven: bool,
}

#[derive(Clone)]
struct Arrival<'t> {
    label: Label,
    frame: Option<Vec<Entry<'t>>>,
    ways_seen: u8,
    is_done: bool,
}

/// One method being read.
pub struct Scope<'t> {
    pub method: &'static Method,
    pub body: Rc<Body>,
    pub profile: Option<Profile>,
    /// The number of its inlined call; 0 for the root.
    pub inlined: u16,
    /// The indices in the frame of its first argument, its first other local, and the bottom of its stack.
    pub arguments_start: usize,
    locals_start: usize,
    pub stack_start: usize,
    /// The instruction being read: its position, and its index followed by those of the rest of its block.
    pub position: u32,
    pub unread: Range<usize>,
    /// Whether the handlers around this point have yet to see the locals as they are.
    pub have_locals_changed: bool,
    /// Where an inlined method returns to, and with what.
    pub exit: Option<Label>,
    pub returns: Vec<Return<'t>>,
    arrivals: Vec<Arrival<'t>>,
    /// No block before this one is waiting.
    cursor: usize,
}

impl<'t> Scope<'t> {
    /// `gap` slots lie between the arguments and the other locals.
    pub fn new(
        method: &'static Method,
        body: Rc<Body>,
        arguments_start: usize,
        gap: usize,
        listing: &mut Listing,
    ) -> Self {
        let arrival = |_| Arrival { label: listing.new_label(), frame: None, ways_seen: 0, is_done: false };
        Scope {
            method,
            profile: None,
            inlined: 0,
            arguments_start,
            locals_start: arguments_start + method.argument_count() + gap,
            stack_start: arguments_start + body.stores.len() + gap,
            position: 0,
            unread: 0..0,
            have_locals_changed: true,
            exit: None,
            returns: Vec::new(),
            arrivals: body.blocks.iter().map(arrival).collect(),
            cursor: 0,
            body,
        }
    }

    pub fn index_of(&self, local: Local) -> usize {
        let number = self.body.number_of(local);
        match number.checked_sub(self.method.argument_count()) {
            Some(other) => self.locals_start + other,
            None => self.arguments_start + number,
        }
    }

    /// Notes a way into a block. If the block has been translated with more than this way brings, that is a doubt.
    fn arrive(&mut self, block: usize, frame: Vec<Entry<'t>>, doubts: &mut Doubts) -> Label {
        let arrival = &mut self.arrivals[block];
        arrival.ways_seen = (arrival.ways_seen + 1).min(u8::MAX - 1);
        match &mut arrival.frame {
            None => {
                arrival.frame = Some(frame);
                self.cursor = self.cursor.min(block);
            }
            Some(known) => {
                doubts.are_stacks_uneven |= known.len() != frame.len();
                for (index, (known, new)) in known.iter_mut().zip(frame).enumerate() {
                    let agrees = (known.kind, known.place) == (new.kind, new.place);
                    if !arrival.is_done {
                        *known = if agrees { known.with(known.facts.or(new.facts)) } else { Entry::dead() };
                    } else if known.holds_reference() && !agrees {
                        doubts.have_grown |= doubts.references.insert((block, index));
                    } else if known.facts.or(new.facts) != known.facts {
                        doubts.have_grown |= doubts.facts.insert(block);
                    }
                }
            }
        }
        arrival.label
    }
}

pub fn translate(method: &'static Method, optimizer: Option<Optimizer>) -> Result<Listing, TooLarge> {
    let (body, mut doubts, mut candidates) = (Rc::new(Body::of(method)?), Doubts::default(), Candidates::default());
    // A method must leave as many monitors as it enters (JVMS 2.11.10). The JDK's own are known to.
    let is_trusted = method.class().traits.contains(ClassTraits::TRUSTED);
    let counts_locks = method.is_synchronized() || !is_trusted && body.uses_monitors();
    loop {
        let mut listing = Listing::default();
        listing.instructions.reserve(body.instructions.len() + 2 * body.blocks.len() + 4);
        listing.sites.reserve(body.instructions.len() / 2 + 2);
        listing.lock_depth_slot = counts_locks.then_some(FIRST_LOCAL_SLOT);
        let gap = usize::from(FIRST_LOCAL_SLOT - HEADER_SLOT) + usize::from(counts_locks);
        let mut scope = Scope::new(method, body.clone(), 0, gap, &mut listing);
        scope.profile = optimizer.and_then(|_| Profile::of(method));
        let frame = Vec::with_capacity(scope.stack_start + 8);
        let mut translator =
            Translator { root: method, optimizer, scope, callers: Vec::new(), frame, listing, doubts, candidates };
        translator.translate_root();
        Translator { doubts, candidates, listing, .. } = translator;
        if !std::mem::take(&mut doubts.have_grown) {
            listing.frame_slots += usize::from(HEADER_SLOT) - method.argument_count() + SPARE_SLOTS;
            let is_refused = listing.frame_slots > u16::MAX.into() || doubts.are_stacks_uneven;
            return if is_refused { Err(TooLarge) } else { Ok(listing) };
        }
    }
}

impl<'t> Translator<'t> {
    fn translate_root(&mut self) {
        let method = self.root;
        method.argument_types().for_each(|argument| self.push(Entry { kind: argument.kind(), ..Entry::dead() }));
        if !method.is_static() {
            self.learn(0, Facts::receiver_of(method));
        }
        (self.frame.len()..self.scope.stack_start).for_each(|_| self.push(Entry::dead()));

        if method.class().traits.contains(ClassTraits::BOOT)
            && let Some(intrinsic) = (services().intrinsic)(method)
        {
            self.listing.emit(Ins::new(Op::TryIntrinsic).b(self.slot(0)).w(offset_of(intrinsic as *const ())));
        }
        if self.optimizer.is_none() && !method.is_native() {
            self.listing.emit(Ins::new(Op::Heat).e(HOT_CALLS));
        } else if !method.is_static() && self.scope.body.stores[0] > 0 {
            // `Forward` may replace the first instruction, and reads the receiver. So no loop may come back to it.
            self.listing.emit(Ins::new(Op::Constant).a(self.slot(self.frame.len())));
        }
        if let Some(slot) = self.listing.lock_depth_slot {
            let (receiver, site) = (if method.is_static() { 0 } else { self.slot(0) }, self.quiet_site());
            let op = if method.is_synchronized() { Op::LockMethod } else { Op::CountLocks };
            self.listing.emit(Ins::new(op).a(slot).b(receiver).at(site));
        }
        if method.is_native() {
            let site = self.quiet_site();
            self.produce(Ins::new(Op::RunNative).at(site), 0, Entry::of_type(method.result));
            return self.return_from_method(method.result.kind().is_some());
        }
        self.translate_blocks();

        let Scope { body, arrivals, stack_start, .. } = &self.scope;
        let slot = self.slot(*stack_start);
        for entry in &body.handlers {
            let (arrival, catch_type) =
                (&arrivals[body.block_at(entry.handler)], entry.catch_type.map_or(0, |it| it.0));
            let handler = HandlerInfo { start: entry.start, end: entry.end, label: arrival.label, catch_type, slot };
            self.listing.handlers.extend(arrival.is_done.then_some(handler));
        }
    }

    /// Translates every block of the scope that can be reached from its first, and leaves them in bytecode order.
    pub fn translate_blocks(&mut self) {
        let frame = std::mem::take(&mut self.frame);
        self.scope.arrive(0, frame, &mut self.doubts);
        let (start, was_cold) = (self.listing.instructions.len(), self.listing.is_cold);
        let mut pieces = smallvec::SmallVec::<[(usize, Range<usize>); 8]>::new();
        while let Some(arrival) = self.scope.arrivals.get(self.scope.cursor) {
            let block = self.scope.cursor;
            self.scope.cursor += 1;
            if arrival.frame.is_some() && !arrival.is_done {
                let from = self.listing.instructions.len();
                let throws = self.scope.body.ends_in_throw(&self.scope.body.blocks[block]);
                self.listing.is_cold = was_cold || self.optimizer.is_some() && throws && block != 0;
                self.translate_block(block);
                pieces.push((block, from..self.listing.instructions.len()));
            }
        }
        self.listing.is_cold = was_cold;
        if !pieces.is_sorted_by_key(|piece| piece.0) {
            pieces.sort_by_key(|piece| piece.0);
            let sorted: Vec<Ins> =
                pieces.into_iter().flat_map(|piece| &self.listing.instructions[piece.1]).copied().collect();
            self.listing.instructions[start..].copy_from_slice(&sorted);
        }
    }

    fn translate_block(&mut self, index: usize) {
        let is_root = self.callers.is_empty();
        let (block, arrival) = (&self.scope.body.blocks[index], &mut self.scope.arrivals[index]);
        let (is_loop, is_handler, label) = (block.is_loop, block.is_handler, arrival.label);
        arrival.is_done = true;
        self.frame = arrival.frame.take().expect("a block that has been reached");
        if is_root && block.is_merge {
            // Loops and handlers have ways in that the translator does not follow: from the baseline code, and from
            // every point that can throw. So only what holds throughout the method holds there.
            let keeps_receiver = !self.root.is_static() && self.scope.body.stores[0] == 0;
            let doubts_all = self.optimizer.is_none() || self.doubts.facts.contains(&index);
            for (number, entry) in self.frame.iter_mut().enumerate() {
                if entry.holds_reference() && self.doubts.references.contains(&(index, number)) {
                    *entry = Entry::dead();
                } else if doubts_all || is_loop || is_handler {
                    let is_receiver = keeps_receiver && number == 0 && !doubts_all;
                    entry.facts = if is_receiver { Facts::receiver_of(self.root) } else { Facts::default() };
                }
            }
            arrival.frame = (is_handler || arrival.ways_seen < block.ways_in).then(|| self.frame.clone());
        }
        (self.scope.position, self.scope.unread) = (block.position, block.instructions.clone());
        self.scope.have_locals_changed = true;
        self.listing.frame_slots = self.listing.frame_slots.max(self.frame.len());

        let has_never_run = |profile: Profile| index != 0 && profile.has_never_run(&self.scope.body, index);
        if is_root && self.optimizer.is_some_and(|it| it.may_trap) && self.scope.profile.is_some_and(has_never_run) {
            self.listing.is_cold = true;
            self.listing.place(label);
            let site = self.quiet_site();
            self.listing.emit(Ins::new(Op::Trap).e(HOT_TRAPS).at(site));
            return;
        }
        self.listing.place(label);
        // With values on the stack, translations agree on where they are only at a merge.
        let is_plain = self.frame.len() == self.scope.stack_start || is_handler;
        let may_be_left_out = index != 0 && self.scope.body.first_link(&self.scope.body.blocks[index]).is_some();
        if is_root && (is_loop || self.optimizer.is_none() && is_plain && may_be_left_out) {
            let site = self.quiet_site();
            self.listing.entries.push((label, site));
            if is_loop && self.optimizer.is_none() {
                let turns = HOT_TURNS.max(TURNS_PER_INSTRUCTION * self.scope.body.instructions.len() as u32);
                self.listing.emit(Ins::new(Op::LoopHeat).e(turns).at(site));
            }
        }
        while let Some(next) = self.scope.unread.next() {
            let (position, bytecode) = self.scope.body.instructions[next];
            self.scope.position = position;
            if !self.translate_instruction(bytecode) {
                return;
            }
        }
        self.go_to(self.scope.body.blocks[index + 1].position);
    }

    /// Gives whether execution can go on to the next instruction.
    fn translate_instruction(&mut self, bytecode: Bytecode) -> bool {
        use Bytecode::*;
        match bytecode {
            Nop => (),
            NullConst => self.push(Entry::object(None)),
            IntConst(value) => self.push(Entry::int(value)),
            LongConst(value) => self.push(Entry::bits(Kind::Long, value as u64)),
            FloatConst(value) => self.push(Entry::bits(Kind::Float, value.to_bits().into())),
            DoubleConst(value) => self.push(Entry::bits(Kind::Double, value.to_bits())),
            Ldc(index) | Ldc2(index) => self.load_constant(index),
            Load(kind, local) => self.load(kind, local),
            Store(_, local) => self.store(local),
            Iinc(local, by) => self.increment(local, by),
            Shuffle(shuffle) => self.shuffle(shuffle),
            Arithmetic(operation, kind) => self.arithmetic(operation, kind),
            Negate(kind) => self.negate(kind),
            Convert(from, to) => self.convert(from, to),
            Compare(comparison) => return self.compare(comparison),
            If(condition, target) | IfNull(condition, target) => {
                self.push(Entry::bits(self.frame[self.below_top(0)].kind.unwrap_or(Kind::Int), 0));
                return self.branch(condition, false, target);
            }
            IfIcmp(condition, target) | IfAcmp(condition, target) => return self.branch(condition, false, target),
            Goto(target) => self.go_to(target),
            Jsr(target) => {
                self.push(Entry::int(0));
                self.go_to(target);
            }
            Ret(_) => unreachable!("subroutines have been expanded, and verified code has no other `ret`"),
            Switch(switch) => self.switch(switch),
            Return(kind) => self.return_from_method(kind.is_some()),
            ArrayLoad(element) => self.load_element(element),
            ArrayStore(element) => self.store_element(element),
            ArrayLength => self.array_length(),
            GetStatic(_) | PutStatic(_) | GetField(_) | PutField(_) => self.access_field(bytecode),
            Invoke(kind, index) => self.invoke(kind, index),
            InvokeDynamic(index) => self.invoke_dynamic(index),
            New(index) => self.new_instance(index),
            NewArray(_) | NewReferenceArray(_) => self.new_array(bytecode),
            NewMultiArray(_, count) => self.new_nested_arrays(count.into()),
            CheckCast(index) => self.check_cast(index),
            InstanceOf(index) => return self.instance_of(index),
            MonitorEnter => self.consume_object(Op::MonitorEnter),
            MonitorExit => self.consume_object(Op::MonitorExit),
            Throw => self.consume_object(Op::Throw),
        }
        bytecode.falls_through()
    }

    /// Takes the block's next instruction if it branches on an int, for the caller to translate with its own.
    pub fn take_branch(&mut self) -> Option<(rjvm_classfile::Condition, u32)> {
        let next = self.scope.unread.clone().next()?;
        let Bytecode::If(condition, target) = self.scope.body.instructions[next].1 else { return None };
        self.scope.unread.next();
        Some((condition, target))
    }

    /// Makes the frame fit for going to `target`, and gives that block's index.
    pub fn prepare_edge(&mut self, target: u32) -> usize {
        let block = self.scope.body.block_at(branch_position(self.scope.position, target));
        if self.scope.body.blocks[block].is_merge {
            (self.scope.stack_start..self.frame.len()).for_each(|index| self.bring_home(index));
        }
        block
    }

    pub fn edge(&mut self, block: usize, frame: Vec<Entry<'t>>) -> Label {
        self.scope.arrive(block, frame, &mut self.doubts)
    }

    /// A branch polls if it goes backward, and in optimized code any branch may come to.
    pub fn branch_site(&mut self, block: usize) -> Option<u32> {
        (self.optimizer.is_some() || self.scope.body.blocks[block].position <= self.scope.position)
            .then(|| self.quiet_site())
    }

    pub fn go_to(&mut self, target: u32) {
        let block = self.prepare_edge(target);
        let site = self.branch_site(block);
        let frame = std::mem::take(&mut self.frame);
        let label = self.edge(block, frame);
        self.listing.emit(Ins { site, ..Ins::new(Op::Jump).to(label) });
    }

    /// Notes the ways from a point that can throw to the handlers around it. Only the root has handlers.
    pub fn reach_handlers(&mut self) {
        let root = self.callers.first_mut().unwrap_or(&mut self.scope);
        if !std::mem::take(&mut root.have_locals_changed) {
            return;
        }
        for index in 0..root.body.handlers.len() {
            let handler = root.body.handlers[index];
            if (handler.start..handler.end).contains(&root.position) {
                let frame = [&self.frame[..root.stack_start], &[Entry::of(Kind::Reference)]].concat();
                root.arrive(root.body.block_at(handler.handler), frame, &mut self.doubts);
            }
        }
    }
}
