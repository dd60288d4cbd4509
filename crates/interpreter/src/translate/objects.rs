//! Fields, arrays, allocation and type tests.

use rjvm_classfile::{AccessFlags, BasicType, Bytecode, Condition, CpIndex, FieldType, Kind, descriptor};
use rjvm_linker::resolve;
use rjvm_runtime::{Class, ClassTraits, Metadata};

use super::linked::{Linked, field_use, readers, writers};
use super::list::Ins;
use super::stack::{Entry, Facts};
use super::{Translator, constants};
use crate::execute::instructions::Op;

impl<'t> Translator<'t> {
    /// The class of a pool entry, if it is resolved and this translation may use that.
    fn known_class(&self, index: CpIndex) -> Option<&'static Class> {
        self.optimizer.and_then(|_| resolve::peek_class(self.scope.method.class(), index))
    }

    /// The operand `w` of an instruction that is yet to be linked. In baseline code it is the first bytes of the
    /// bytecode, which spares linking a search through memory that is not in the processor's cache.
    pub fn link_hint(&self) -> u32 {
        let bytes = &self.scope.body.bytecode[usize::from(self.scope.position as u16)..];
        bytes.first_chunk().filter(|_| self.optimizer.is_none()).map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    /// Gives an instruction as `b` the object so far down the stack, which it checks for null, and its site.
    fn on_object(&mut self, ins: Ins, depth: usize) -> Ins {
        let ins = ins.b(self.operand(depth)).at(self.site());
        self.learn_non_null(self.below_top(depth));
        ins
    }

    pub fn consume_object(&mut self, op: Op) {
        let ins = self.on_object(Ins::new(op), 0);
        self.listing.emit(ins);
        self.pop(1);
    }

    pub fn null_check(&mut self, depth: usize) {
        if !self.facts(self.below_top(depth)).is_non_null {
            let ins = self.on_object(Ins::new(Op::NullCheck), depth);
            self.listing.emit(ins);
        }
    }

    pub fn access_field(&mut self, bytecode: Bytecode) {
        let (index, usage) = field_use(bytecode).expect("an instruction that names a field");
        let method = self.scope.method;
        let member = method.class().pool.member_ref(index).expect("verified");
        let result = Entry::of_type(FieldType::new(member.descriptor).basic_type());
        let count = usize::from(!usage.is_static) + usize::from(usage.is_write);
        let field = self.optimizer.and_then(|_| resolve::peek_field(method, index, usage));
        let field = field.filter(|field| !usage.is_static || field.class().is_initialized());

        if let (Some(field), Some(optimizer), false) = (field, self.optimizer, usage.is_write) {
            let holder =
                if usage.is_static { field.class().existing_mirror(optimizer.thread) } else { self.constant_object(0) };
            if let Some(value) = holder.and_then(|holder| constants::field_value(field, holder)) {
                return self.replace(count, value);
            }
        }
        let mut ins =
            field.map_or(Ins::new(Op::Link).w(self.link_hint()), |field| Linked::field(field, usage.is_write).ins());
        if usage.is_write {
            ins = ins.a(self.operand(0));
        }
        ins = match (usage.is_static, field) {
            (false, _) => self.on_object(ins, count - 1),
            (true, None) => ins.at(self.site()),
            (true, Some(_)) => ins,
        };
        if usage.is_write {
            self.listing.emit(ins);
            self.pop(count);
        } else {
            self.produce(ins, count, result);
        }
    }

    pub fn array_length(&mut self) {
        if let Some(length) = self.constant_object(0).and_then(|array| array.length()) {
            return self.replace(1, Entry::int(length as i32));
        }
        let ins = self.on_object(Ins::new(Op::ArrayLength), 0);
        self.produce(ins, 1, Entry::of(Kind::Int));
    }

    pub fn load_element(&mut self, element: BasicType) {
        if let Some(value) = self.stable_element(element) {
            return self.replace(2, value);
        }
        let ins = Ins::new(readers(element)[2]).c(self.operand(0));
        let ins = self.on_object(ins, 1);
        self.produce(ins, 2, Entry::of_type(element));
    }

    pub fn store_element(&mut self, mut element: BasicType) {
        let is_trusted = self.scope.method.class().traits.contains(ClassTraits::TRUSTED);
        if element == BasicType::Byte && !is_trusted && !self.facts(self.below_top(0)).is_boolean {
            element = BasicType::Boolean;
        }
        let op = if self.constant(0).is_some() && element == BasicType::Reference {
            Op::PutElement32
        } else {
            writers(element)[2]
        };
        let ins = Ins::new(op).c(self.operand(1)).a(self.operand(0));
        let ins = self.on_object(ins, 2);
        self.listing.emit(ins);
        self.pop(3);
    }

    /// Emits an allocation that takes `count` values, as `op` if its class is known.
    fn allocate(&mut self, op: Op, class: Option<&'static Class>, count: usize) {
        let ins = class.map_or(Ins::new(Op::Link).w(self.link_hint()), |class| Ins::new(op).e(class.id()));
        let ins = if count == 0 { ins } else { ins.b(self.operand(0)) }.at(self.site());
        self.produce(ins, count, Entry::of(Kind::Reference).with(class.map(Facts::fresh).unwrap_or_default()));
    }

    pub fn new_instance(&mut self, index: CpIndex) {
        let is_concrete = |class: &&Class| !class.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
        let class =
            self.known_class(index).filter(|class| class.is_initialized() && !rjvm_runtime::jdk::CLASS.is(class));
        self.allocate(Op::New, class.filter(is_concrete), 0);
    }

    pub fn new_array(&mut self, bytecode: Bytecode) {
        let component = match bytecode {
            Bytecode::NewArray(element) => self.optimizer.map(|_| Class::primitive(element)),
            Bytecode::NewReferenceArray(index) => self.known_class(index),
            _ => None,
        };
        let component = component.filter(|component| component.dimensions() < descriptor::MAX_DIMENSIONS);
        self.allocate(Op::NewArray, component.map(Class::array_class), 1);
    }

    pub fn new_nested_arrays(&mut self, count: usize) {
        let first = self.frame.len() - count;
        (first..self.frame.len()).for_each(|index| self.bring_home(index));
        let ins = Ins::new(Op::Link).b(self.slot(first)).at(self.site());
        self.produce(ins, count, Entry::of(Kind::Reference));
    }

    /// Stands for the call of `Object.<init>`.
    pub fn construct(&mut self) {
        let class = self.facts(self.below_top(0)).exact_class();
        if class.is_none_or(|class| class.traits.contains(ClassTraits::HAS_FINALIZER)) {
            return self.consume_object(Op::Construct);
        }
        self.pop(1);
    }

    /// Whether the top value, unless it is null, is an instance of `class`.
    fn known_fit(&self, class: &Class) -> Option<bool> {
        let facts = self.facts(self.below_top(0));
        let fits = facts.class?.is_subtype_of(class);
        (fits || facts.is_exact).then_some(fits)
    }

    pub fn check_cast(&mut self, index: CpIndex) {
        let class = self.known_class(index);
        if self.constant(0).is_some() || class.is_some_and(|class| self.known_fit(class) == Some(true)) {
            return;
        }
        let ins =
            class.map_or(Ins::new(Op::LinkTypeTest).a(self.slot(self.frame.len())), |class| Linked::cast(class).ins());
        let ins = ins.b(self.operand(0)).at(self.site());
        self.listing.emit(ins);
        self.learn(self.below_top(0), class.map(Facts::instance_of).unwrap_or_default());
    }

    /// Gives whether execution can go on to the next instruction.
    pub fn instance_of(&mut self, index: CpIndex) -> bool {
        let Some(class) = self.known_class(index) else {
            let ins = Ins::new(Op::LinkTypeTest).b(self.operand(0)).at(self.site());
            self.produce(ins, 1, Entry::of_type(BasicType::Boolean));
            return true;
        };
        let next = self.scope.unread.clone().next().map(|index| self.scope.body.instructions[index].1);
        if let Some(Bytecode::If(Condition::Eq | Condition::Ne, _)) = next
            && !class.is_array()
            && self.known_instance(class).is_none()
            && let Some((condition, target)) = self.take_branch()
        {
            let op = if condition == Condition::Ne { Op::IfInstance } else { Op::IfNotInstance };
            let ins = Ins::new(op).b(self.operand(0)).w(class.id());
            let facts = Facts { is_non_null: true, ..Facts::instance_of(class) };
            return self.fork(ins, 1, target, Some((self.owner(self.below_top(0)), facts, condition == Condition::Ne)));
        }
        self.test_instance(class, 1);
        true
    }

    fn known_instance(&self, class: &Class) -> Option<bool> {
        let is_null = self.constant(0).is_some();
        if is_null {
            Some(false)
        } else {
            self.known_fit(class).filter(|&fits| !fits || self.facts(self.below_top(0)).is_non_null)
        }
    }

    /// Replaces `count` values by whether the top one is an instance of `class`.
    pub fn test_instance(&mut self, class: &'static Class, count: usize) {
        if let Some(is_instance) = self.known_instance(class) {
            return self.replace(count, Entry::int(is_instance.into()));
        }
        let ins = Ins::new(Op::InstanceOf).b(self.operand(0)).e(class.id());
        self.produce(ins, count, Entry::of_type(BasicType::Boolean));
    }
}
