//! Comparisons, branches and switches.

use std::cmp::Ordering;

use rjvm_classfile::{Comparison, Condition, Kind, Switch};

use super::Translator;
use super::arithmetic::integer;
use super::list::{Ins, SwitchInfo};
use super::stack::{Entry, Facts, Place};
use crate::execute::instructions::Op::{self, *};

fn holds(condition: Condition, order: Ordering) -> bool {
    match condition {
        Condition::Eq => order.is_eq(),
        Condition::Ne => order.is_ne(),
        Condition::Lt => order.is_lt(),
        Condition::Ge => order.is_ge(),
        Condition::Gt => order.is_gt(),
        Condition::Le => order.is_le(),
    }
}

/// The condition that holds for the operands swapped.
fn mirrored(condition: Condition) -> Condition {
    use Condition::*;
    [Eq, Ne, Gt, Le, Lt, Ge][condition as usize]
}

/// Pairs of branches that are each other's opposite, and whether that takes swapping the operands.
const OPPOSITES: [(Op, Op, bool); 12] = [
    (IfIntEq, IfIntNe, false),
    (IfIntLt, IfIntLe, true),
    (IfIntEqK, IfIntNeK, false),
    (IfIntLtK, IfIntGeK, false),
    (IfLongEq, IfLongNe, false),
    (IfLongLt, IfLongLe, true),
    (IfLongEqK, IfLongNeK, false),
    (IfLongLtK, IfLongGeK, false),
    (IfDoubleEq, IfDoubleNe, false),
    (IfDoubleLt, IfDoubleNotLt, false),
    (IfDoubleLe, IfDoubleNotLe, false),
    (IfInstance, IfNotInstance, false),
];

/// The branch that is taken exactly when this one is not.
pub fn opposite(ins: Ins) -> Option<Ins> {
    let &(one, other, swaps) = OPPOSITES.iter().find(|pair| ins.op == pair.0 || ins.op == pair.1)?;
    let ins = Ins { op: if ins.op == one { other } else { one }, ..ins };
    Some(if swaps { Ins { consumes_b: false, ..ins.b(ins.w as u16).c(ins.b) } } else { ins })
}

/// Whether a branch on an int and a constant is taken for this int.
pub fn is_taken(ins: &Ins, value: i32) -> Option<bool> {
    let index = [IfIntEqK, IfIntNeK, IfIntLtK, IfIntGeK].iter().position(|&op| op == ins.op)?;
    Some(holds([Condition::Eq, Condition::Ne, Condition::Lt, Condition::Ge][index], value.cmp(&(ins.w as i32))))
}

/// What a branch shows of the value in an entry, and whether it does so when taken or when not.
pub type Lesson = (usize, Facts, bool);

impl Translator<'_> {
    /// Branches on the top two values, which are ints, references or longs. Gives whether it can fall through.
    pub fn branch(&mut self, condition: Condition, is_long: bool, target: u32) -> bool {
        if let Some(order) = self.known_order() {
            self.pop(2);
            return self.decide(holds(condition, order), target);
        }
        let kind = if is_long { Kind::Long } else { Kind::Int };
        let (depth, condition) = if self.constant(1).is_some() { (0, mirrored(condition)) } else { (1, condition) };
        let constant = self.constant(1 - depth).and_then(|bits| i32::try_from(integer(kind, bits)).ok());
        let with_constant = constant.and_then(|constant| match condition {
            Condition::Gt => Some((Condition::Ge, constant.checked_add(1)?)),
            Condition::Le => Some((Condition::Lt, constant.checked_add(1)?)),
            _ => Some((condition, constant)),
        });
        let (source, tested) = (self.operand(depth), self.below_top(depth));
        let ins = if let Some((condition, constant)) = with_constant {
            let ops = [[IfIntEqK, IfIntNeK, IfIntLtK, IfIntGeK], [IfLongEqK, IfLongNeK, IfLongLtK, IfLongGeK]];
            let ins = Ins::new(ops[usize::from(is_long)][condition as usize]).b(source).w(constant as u32);
            Ins { consumes_b: self.owner(tested) == tested, ..ins }
        } else {
            let ops = [
                [IfIntEq, IfIntNe, IfIntLt, IfIntLe, IfIntLt, IfIntLe],
                [IfLongEq, IfLongNe, IfLongLt, IfLongLe, IfLongLt, IfLongLe],
            ];
            let (ins, other) = (Ins::new(ops[usize::from(is_long)][condition as usize]), self.operand(1 - depth));
            if matches!(condition, Condition::Gt | Condition::Ge) {
                ins.b(other).c(source)
            } else {
                ins.b(source).c(other)
            }
        };
        let tests_null = constant.is_some() && self.frame[tested].kind == Some(Kind::Reference);
        let non_null = Facts { is_non_null: true, ..Facts::default() };
        let lesson = tests_null.then_some((self.owner(tested), non_null, condition == Condition::Ne));
        self.fork(ins, 2, target, lesson)
    }

    /// How the top two values compare, if that is known. Distinct references count as ordered.
    fn known_order(&self) -> Option<Ordering> {
        let (left, right) = (self.below_top(1), self.below_top(0));
        let is_non_null = |index| self.optimizer.is_some() && self.facts(index).is_non_null;
        match (self.frame[left].place, self.frame[right].place, self.frame[left].kind?) {
            // Baseline code must have an entry at every block that optimized code can reach.
            _ if self.optimizer.is_none() => None,
            (Place::Bits(left), Place::Bits(right), kind) => Some(integer(kind, left).cmp(&integer(kind, right))),
            (Place::Object(left), Place::Object(right), _) => Some(left.bits().cmp(&right.bits())),
            (_, Place::Bits(0), Kind::Reference) if is_non_null(left) => Some(Ordering::Greater),
            (Place::Bits(0), _, Kind::Reference) if is_non_null(right) => Some(Ordering::Less),
            _ => None,
        }
    }

    pub fn decide(&mut self, is_taken: bool, target: u32) -> bool {
        if is_taken {
            self.go_to(target);
        }
        !is_taken
    }

    /// Emits a conditional branch that takes `count` values.
    pub fn fork(&mut self, ins: Ins, count: usize, target: u32, lesson: Option<Lesson>) -> bool {
        self.pop(count);
        let lesson = lesson.filter(|lesson| lesson.0 < self.frame.len() && self.optimizer.is_some());
        let block = self.prepare_edge(target);
        let (site, mut taken) = (self.branch_site(block), self.frame.clone());
        if let Some((index, facts, when_taken)) = lesson {
            let entry = if when_taken { &mut taken[index] } else { &mut self.frame[index] };
            entry.facts = entry.facts.and(facts);
        }
        let label = self.edge(block, taken);
        self.listing.emit(Ins { site, ..ins.to(label) });
        if self.optimizer.is_some() {
            // So that other branches can be sent straight to either outcome.
            let not_taken = self.listing.new_label();
            self.listing.place(not_taken);
        }
        true
    }

    pub fn compare(&mut self, comparison: Comparison) -> bool {
        use Comparison::*;
        let if_nan = if matches!(comparison, FloatG | DoubleG) { Ordering::Greater } else { Ordering::Less };
        let branch = if matches!(comparison, FloatL | FloatG) { None } else { self.take_branch() };
        let Some((condition, target)) = branch else {
            let op = [LongCompare, FloatCompare, FloatCompare, DoubleCompare, DoubleCompare][comparison as usize];
            let ins = self.with_two(Ins::new(op).e(if_nan as i32 as u32));
            self.produce(ins, 2, Entry::of(Kind::Int));
            return true;
        };
        if comparison == Long {
            return self.branch(condition, true, target);
        }
        let (op, swaps) = match (condition, holds(condition, if_nan)) {
            (Condition::Eq, _) => (IfDoubleEq, false),
            (Condition::Ne, _) => (IfDoubleNe, false),
            (Condition::Lt | Condition::Gt, false) => (IfDoubleLt, condition == Condition::Gt),
            (Condition::Le | Condition::Ge, false) => (IfDoubleLe, condition == Condition::Ge),
            (Condition::Lt | Condition::Gt, true) => (IfDoubleNotLe, condition == Condition::Lt),
            (Condition::Le | Condition::Ge, true) => (IfDoubleNotLt, condition == Condition::Le),
        };
        let ins = self.with_two(Ins::new(op));
        self.fork(if swaps { ins.b(ins.w as u16).c(ins.b) } else { ins }, 2, target, None)
    }

    pub fn switch(&mut self, switch: Switch) {
        let mut cases = switch.cases(self.scope.body.bytecode);
        if let Some(bits) = self.constant(0).filter(|_| self.optimizer.is_some()) {
            self.pop(1);
            return self.go_to(cases.find(|case| case.0 == bits as i32).map_or(switch.default, |case| case.1));
        }
        let key = self.operand(0);
        self.pop(1);
        let keys: Vec<i32> = cases.clone().map(|case| case.0).collect();
        let targets = [switch.default].into_iter().chain(cases.map(|case| case.1));
        let blocks: Vec<usize> = targets.map(|target| self.prepare_edge(target)).collect();
        let site = self.quiet_site();
        let mut labels = rustc_hash::FxHashMap::default();
        let mut label = |block: usize| *labels.entry(block).or_insert_with(|| self.edge(block, self.frame.clone()));
        let mut targets: Vec<_> = blocks.into_iter().map(&mut label).collect();

        let low = keys.first().copied().unwrap_or(0);
        let span = keys.last().map_or(0, |&high| high.abs_diff(low) as usize + 1);
        let (ins, keys) = if span <= 4 * keys.len() + 128 {
            let mut table = vec![targets[0]; span + 1];
            keys.iter().zip(&targets[1..]).for_each(|(key, &target)| table[key.abs_diff(low) as usize + 1] = target);
            targets = table;
            (Ins::new(TableSwitch).w(low as u32), Vec::new())
        } else {
            (Ins::new(LookupSwitch), keys)
        };
        let extra = self.listing.switches.len() as u32;
        self.listing.emit(Ins { extra, ..ins.b(key).e(targets.len() as u32 - 1).at(site) });
        self.listing.switches.push(SwitchInfo { keys, targets });
    }
}
