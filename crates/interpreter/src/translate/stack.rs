//! The model of the frame: locals and operand stack, of the root method and of each call inlined into it.

use rjvm_classfile::{BasicType, Kind, Local, Shuffle};
use rjvm_runtime::code::Site;
use rjvm_runtime::frame::HEADER_SLOT;
use rjvm_runtime::{Class, Method, Obj};
use smallvec::SmallVec;

use super::Translator;
use super::list::Ins;
use crate::execute::instructions::Op;

/// Where an entry's value is.
#[derive(Clone, Copy, PartialEq)]
pub enum Place<'t> {
    /// In the entry's own slot.
    Home,
    /// In the slot of the lower entry with this index, which is at home.
    Same(usize),
    Bits(u64),
    Object(Obj<'t>),
}

/// What is known of a value. Only optimizing translations use this.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Facts {
    /// Unless it is null, the value is an instance of this.
    pub class: Option<&'static Class>,
    pub is_exact: bool,
    pub is_non_null: bool,
    /// It is 0 or 1.
    pub is_boolean: bool,
    /// It is an array whose elements, once set, never change.
    pub is_stable: bool,
}

impl Facts {
    pub fn instance_of(class: &'static Class) -> Facts {
        let is_exact = !class.is_array() && class.flags.contains(rjvm_classfile::AccessFlags::FINAL);
        Facts { class: Some(class), is_exact, ..Facts::default() }
    }

    pub fn receiver_of(method: &Method) -> Facts {
        Facts { is_non_null: true, ..Facts::instance_of(method.class()) }
    }

    pub fn fresh(class: &'static Class) -> Facts {
        Facts { is_exact: true, is_non_null: true, ..Facts::instance_of(class) }
    }

    pub fn exact_class(self) -> Option<&'static Class> {
        self.class.filter(|_| self.is_exact)
    }

    /// What holds if both do.
    pub fn and(self, newer: Facts) -> Facts {
        let better = if self.is_exact || newer.class.is_none() { self } else { newer };
        Facts {
            class: better.class,
            is_exact: better.is_exact,
            is_non_null: self.is_non_null || newer.is_non_null,
            ..self
        }
    }

    /// What holds if either does.
    pub fn or(self, other: Facts) -> Facts {
        Facts {
            class: self.class.filter(|_| self.class == other.class),
            is_exact: self.is_exact && other.is_exact && self.class == other.class,
            is_non_null: self.is_non_null && other.is_non_null,
            is_boolean: self.is_boolean && other.is_boolean,
            is_stable: self.is_stable && other.is_stable,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry<'t> {
    /// None if the slot holds nothing usable.
    pub kind: Option<Kind>,
    pub place: Place<'t>,
    pub facts: Facts,
}

impl<'t> Entry<'t> {
    pub fn dead() -> Self {
        Self { kind: None, place: Place::Home, facts: Facts::default() }
    }

    pub fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::dead() }
    }

    pub fn of_type(basic_type: BasicType) -> Self {
        let facts = Facts { is_boolean: basic_type == BasicType::Boolean, ..Facts::default() };
        Self { kind: basic_type.kind(), place: Place::Home, facts }
    }

    pub fn with(self, facts: Facts) -> Self {
        Self { facts, ..self }
    }

    pub fn bits(kind: Kind, bits: u64) -> Self {
        let facts = Facts { is_boolean: kind == Kind::Int && bits <= 1, ..Facts::default() };
        Self { kind: Some(kind), place: Place::Bits(bits), facts }
    }

    pub fn int(value: i32) -> Self {
        Self::bits(Kind::Int, u64::from(value as u32))
    }

    pub fn object(object: Option<Obj<'t>>) -> Self {
        object.map_or(Self::bits(Kind::Reference, 0), |object| Self {
            kind: Some(Kind::Reference),
            place: Place::Object(object),
            facts: Facts::fresh(Class::of(object)),
        })
    }

    pub fn holds_reference(&self) -> bool {
        matches!((self.kind, self.place), (Some(Kind::Reference), Place::Home))
    }
}

impl<'t> Translator<'t> {
    pub fn slot(&self, index: usize) -> u16 {
        // A frame too large for this is refused when the translation ends.
        (usize::from(HEADER_SLOT) - self.root.argument_count() + index) as u16
    }

    /// The index of the entry so far below the top of the stack.
    pub fn below_top(&self, depth: usize) -> usize {
        self.frame.len() - 1 - depth
    }

    pub fn push(&mut self, entry: Entry<'t>) {
        self.frame.push(entry);
        self.listing.frame_slots = self.listing.frame_slots.max(self.frame.len());
    }

    pub fn pop(&mut self, count: usize) {
        self.frame.truncate(self.frame.len() - count);
    }

    /// The index of the entry that holds this one's value, and so its facts.
    pub fn owner(&self, index: usize) -> usize {
        if let Place::Same(owner) = self.frame[index].place { owner } else { index }
    }

    /// Another entry for the same value.
    pub fn copy_of(&self, index: usize) -> Entry<'t> {
        let (entry, owner) = (self.frame[index], self.owner(index));
        let place = if entry.place == Place::Home { Place::Same(index) } else { entry.place };
        Entry { place, facts: self.frame[owner].facts, ..entry }
    }

    pub fn facts(&self, index: usize) -> Facts {
        self.frame[self.owner(index)].facts
    }

    pub fn learn(&mut self, index: usize, facts: Facts) {
        if self.optimizer.is_some() {
            let owner = self.owner(index);
            self.frame[owner].facts = self.frame[owner].facts.and(facts);
        }
    }

    pub fn learn_non_null(&mut self, index: usize) {
        self.learn(index, Facts { is_non_null: true, ..Facts::default() });
    }

    /// The instruction that puts a value, from anywhere but at home, into a slot.
    pub fn loading(&self, place: Place, slot: u16) -> Ins {
        match place {
            Place::Home => unreachable!("a value at home is named by its index"),
            Place::Same(owner) => Ins::new(Op::Move).b(self.slot(owner)),
            Place::Bits(bits) => Ins::new(Op::Constant).immediate(bits),
            Place::Object(object) => Ins::new(Op::LoadCell).e(self.root.class().owner().anchor(object).address()),
        }
        .a(slot)
    }

    pub fn bring_home(&mut self, index: usize) {
        if self.frame[index].place != Place::Home {
            let entry = self.copy_of(index);
            self.listing.emit_producer(self.loading(entry.place, self.slot(index)));
            self.frame[index] = Entry { place: Place::Home, ..entry };
        }
    }

    /// A slot that holds the value so far below the top of the stack.
    pub fn operand(&mut self, depth: usize) -> u16 {
        let index = self.below_top(depth);
        if !matches!(self.frame[index].place, Place::Same(_)) {
            self.bring_home(index);
        }
        self.slot(self.owner(index))
    }

    pub fn constant(&self, depth: usize) -> Option<u64> {
        if let Place::Bits(bits) = self.frame[self.below_top(depth)].place { Some(bits) } else { None }
    }

    pub fn constant_object(&self, depth: usize) -> Option<Obj<'t>> {
        if let Place::Object(object) = self.frame[self.below_top(depth)].place { Some(object) } else { None }
    }

    /// Replaces the top `count` values by one that needs no instruction.
    pub fn replace(&mut self, count: usize, result: Entry<'t>) {
        self.pop(count);
        self.push(result);
    }

    /// Emits an instruction that replaces the top `count` values by its result.
    pub fn produce(&mut self, ins: Ins, count: usize, result: Entry<'t>) {
        self.replace(count, result);
        self.listing.emit_producer(ins.a(self.slot(self.below_top(0))));
    }

    /// Records the frame as it is now, for a point that can collect.
    pub fn quiet_site(&mut self) -> u32 {
        let word =
            |entries: &[Entry]| entries.iter().rev().fold(0, |word, it| word << 1 | u32::from(it.holds_reference()));
        let references = match self.frame.len() {
            ..32 => word(&self.frame),
            _ => self.listing.reference_map(&self.frame.chunks(32).map(word).collect::<SmallVec<[u32; 4]>>()),
        };
        self.listing.sites.push(Site {
            unit: 0,
            position: self.scope.position,
            references,
            inlined: self.scope.inlined,
        });
        self.listing.sites.len() as u32 - 1
    }

    /// Likewise, for a point that can also throw.
    pub fn site(&mut self) -> u32 {
        self.reach_handlers();
        self.quiet_site()
    }

    pub fn load(&mut self, kind: Kind, local: Local) {
        self.push(Entry { kind: Some(kind), ..self.copy_of(self.scope.index_of(local)) });
    }

    /// Before a local changes, the copies of it on the stack need slots of their own.
    fn release_copies(&mut self, local: usize) {
        for index in self.scope.stack_start..self.frame.len() {
            if self.frame[index].place == Place::Same(local) {
                self.bring_home(index);
            }
        }
        self.scope.have_locals_changed = true;
    }

    pub fn store(&mut self, local: Local) {
        let (index, top) = (self.scope.index_of(local), self.below_top(0));
        let value = self.copy_of(top);
        if self.can_bind(index, value.place) {
            self.pop(1);
            self.frame[index] = value;
            return;
        }
        self.release_copies(index);
        let (value, owner, slot) = (self.copy_of(top), self.owner(top), self.slot(index));
        self.pop(1);
        match value.place {
            // The value moves to the local, and what is left on the stack of a `dup` follows it there.
            Place::Same(_) if owner >= self.scope.stack_start => {
                self.listing.transfer(slot, self.slot(owner));
                for other in owner..self.frame.len() {
                    if other == owner || self.frame[other].place == value.place {
                        self.frame[other].place = Place::Same(index);
                    }
                }
            }
            place => _ = self.listing.emit(self.loading(place, slot)),
        }
        self.listing.producers.clear();
        self.frame[index] = Entry { place: Place::Home, ..value };
    }

    pub fn increment(&mut self, local: Local, by: i16) {
        let index = self.scope.index_of(local);
        self.release_copies(index);
        self.listing.emit(Ins::new(Op::IntAddK).a(self.slot(index)).b(self.slot(index)).w(i32::from(by) as u32));
        self.frame[index] = Entry::of(Kind::Int);
    }

    pub fn shuffle(&mut self, shuffle: Shuffle) {
        let (word_count, pattern) = shuffle.pattern();
        // For each word taken, the entry that it is the first word of.
        let mut words = SmallVec::<[Option<usize>; 4]>::new();
        let mut first = self.frame.len();
        while words.len() < word_count {
            first -= 1;
            if self.frame[first].kind.is_some_and(|kind| kind.slots() == 2) {
                words.push(None);
            }
            words.push(Some(first));
        }
        words.reverse();
        let taken = pattern.iter().filter_map(|&word| words[usize::from(word)]);
        let results: SmallVec<[Entry; 6]> = taken.map(|index| self.copy_of(index)).collect();

        // A value that was at home among the entries taken goes to the lowest entry that holds it now.
        let mut homes = SmallVec::<[(usize, usize); 4]>::new();
        self.frame.truncate(first);
        for mut result in results {
            if let Place::Same(old) = result.place
                && old >= first
            {
                let moved = homes.iter().find(|home| home.0 == old);
                result.place = moved.map_or(Place::Home, |home| Place::Same(home.1));
                homes.extend(moved.is_none().then_some((old, self.frame.len())));
            }
            self.push(result);
        }
        homes.retain(|(old, new)| old != new);
        if let [(old, new)] = homes[..] {
            return self.listing.transfer(self.slot(new), self.slot(old));
        }
        let scratch = homes.iter().zip(self.frame.len()..);
        for (from, to) in
            scratch.clone().map(|(home, spare)| (home.0, spare)).chain(scratch.map(|(home, spare)| (spare, home.1)))
        {
            self.listing.emit(Ins::new(Op::Move).a(self.slot(to)).b(self.slot(from)));
        }
    }
}
