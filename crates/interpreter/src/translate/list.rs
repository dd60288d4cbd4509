//! The translator's output: a list of instructions with labels, and the tables that go with it.

use rjvm_runtime::code::{InlinedCall, Site};
use smallvec::SmallVec;

use crate::execute::instructions::Op;
use crate::execute::unit::MAX_COPIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// An instruction not yet assembled. `Nop` with a target is that label's place; without one it is nothing.
#[derive(Clone, Copy, Debug)]
pub struct Ins {
    pub op: Op,
    pub a: u16,
    pub b: u16,
    pub w: u32,
    pub e: u32,
    pub target: Option<Label>,
    /// An index into the listing's sites.
    pub site: Option<u32>,
    /// An index into the listing's calls or switches.
    pub extra: u32,
    /// It seldom runs, and is laid out after the rest.
    pub is_cold: bool,
    /// A branch or move whose operand `b` is dead afterwards.
    pub consumes_b: bool,
}

impl Ins {
    pub fn new(op: Op) -> Self {
        Self { op, a: 0, b: 0, w: 0, e: 0, target: None, site: None, extra: 0, is_cold: false, consumes_b: false }
    }

    pub fn a(self, a: u16) -> Self {
        Self { a, ..self }
    }

    pub fn b(self, b: u16) -> Self {
        Self { b, ..self }
    }

    pub fn c(self, c: u16) -> Self {
        Self { w: self.w & !0xffff | u32::from(c), ..self }
    }

    pub fn w(self, w: u32) -> Self {
        Self { w, ..self }
    }

    pub fn e(self, e: u32) -> Self {
        Self { e, ..self }
    }

    pub fn immediate(self, bits: u64) -> Self {
        Self { w: bits as u32, e: (bits >> 32) as u32, ..self }
    }

    pub fn to(self, label: Label) -> Self {
        Self { target: Some(label), ..self }
    }

    pub fn at(self, site: u32) -> Self {
        Self { site: Some(site), ..self }
    }

    /// The label that this marks the place of.
    pub fn label(&self) -> Option<Label> {
        self.target.filter(|_| self.op == Op::Nop)
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.op, Op::TableSwitch | Op::LookupSwitch)
    }
}

/// See `CallTail`.
#[derive(Clone, Copy)]
pub struct CallInfo {
    pub method: u32,
    pub sources: [u16; MAX_COPIES],
    pub distance: u32,
}

pub struct SwitchInfo {
    /// None for a table switch.
    pub keys: Vec<i32>,
    /// The default comes first.
    pub targets: Vec<Label>,
}

#[derive(Clone, Copy)]
pub struct HandlerInfo {
    pub start: u32,
    pub end: u32,
    pub label: Label,
    pub catch_type: u16,
    pub slot: u16,
}

#[derive(Default)]
pub struct Listing {
    pub instructions: Vec<Ins>,
    pub label_count: u32,
    /// Their units are filled in by the assembler.
    pub sites: Vec<Site>,
    pub wide_maps: Vec<u32>,
    pub inlined_calls: Vec<InlinedCall>,
    pub calls: Vec<CallInfo>,
    pub switches: Vec<SwitchInfo>,
    pub handlers: Vec<HandlerInfo>,
    /// Each with the index of its site.
    pub entries: Vec<(Label, u32)>,
    pub frame_slots: usize,
    pub lock_depth_slot: Option<u16>,
    /// Whether what is emitted now is cold.
    pub is_cold: bool,
    /// The instructions, one on each way here, that have just written the same slot and could write another instead.
    pub producers: SmallVec<[u32; 4]>,
    last_wide_map: usize,
}

impl Listing {
    /// Gives the instruction's index.
    pub fn emit(&mut self, ins: Ins) -> u32 {
        self.producers.clear();
        self.instructions.push(Ins { is_cold: self.is_cold, ..ins });
        self.instructions.len() as u32 - 1
    }

    /// Emits an instruction that writes slot `a`.
    pub fn emit_producer(&mut self, ins: Ins) {
        let index = self.emit(ins);
        self.producers.push(index);
    }

    pub fn has_just_written(&self, slot: u16) -> bool {
        self.producers.first().is_some_and(|&index| self.instructions[index as usize].a == slot)
    }

    /// Moves a value out of a slot that is dead afterwards, if possible by having its producers write to `to`.
    pub fn transfer(&mut self, to: u16, from: u16) {
        if self.has_just_written(from) {
            self.producers.iter().for_each(|&index| self.instructions[index as usize].a = to);
        } else if to != from {
            self.emit_producer(Ins { consumes_b: true, ..Ins::new(Op::Move).a(to).b(from) });
        }
    }

    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.emit(Ins::new(Op::Nop).to(label));
    }

    /// The labels that can be reached other than by a branch.
    pub fn pinned_labels(&self) -> impl Iterator<Item = Label> {
        self.handlers.iter().map(|handler| handler.label).chain(self.entries.iter().map(|entry| entry.0))
    }

    /// The labels that an instruction can go to.
    pub fn targets_of(&self, ins: &Ins) -> impl Iterator<Item = Label> {
        let cases = if ins.is_switch() { &self.switches[ins.extra as usize].targets[..] } else { &[] };
        ins.target.filter(|_| ins.op != Op::Nop).into_iter().chain(cases.iter().copied())
    }

    /// A reference map in the form of [`Site::references`].
    pub fn reference_map(&mut self, mut words: &[u32]) -> u32 {
        while let [rest @ .., 0] = words {
            words = rest;
        }
        match words {
            [] => 0,
            &[word] if word & Site::WIDE == 0 => word,
            _ => {
                if self.wide_maps.get(self.last_wide_map + 1..) != Some(words) {
                    self.last_wide_map = self.wide_maps.len();
                    self.wide_maps.push(words.len() as u32);
                    self.wide_maps.extend(words);
                }
                Site::WIDE | self.last_wide_map as u32
            }
        }
    }
}
