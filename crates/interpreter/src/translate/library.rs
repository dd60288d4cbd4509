//! Methods of the class library that become one instruction, or none.

use rjvm_runtime::{Class, ClassTraits, Method, jdk};

use super::Translator;
use super::invoke::Shape;
use super::list::Ins;
use super::stack::{Entry, Facts};
use crate::execute::access::StringLayout;
use crate::execute::instructions::Op;
use crate::execute::outcomes::Flow;

/// The instruction that does a method's work, with the first two arguments as `b` and `c`.
fn instruction_for(class: &[u8], name: &[u8], descriptor: &[u8]) -> Option<Op> {
    Some(match (class.strip_prefix(b"java/lang/").unwrap_or(class), name, descriptor) {
        (b"Math" | b"StrictMath", b"sqrt", _) => Op::DoubleSqrt,
        (b"Math", b"abs", b"(D)D") => Op::DoubleAbs,
        (b"Math", b"abs", b"(I)I") => Op::IntAbs,
        (b"Math", b"min", b"(II)I") => Op::IntMin,
        (b"Math", b"max", b"(II)I") => Op::IntMax,
        (b"Integer", b"compare", _) => Op::IntCompare,
        (b"Long", b"compare", _) => Op::LongCompare,
        (b"Integer", b"rotateLeft", _) => Op::IntRotateLeft,
        (b"Integer", b"rotateRight", _) => Op::IntRotateRight,
        (b"Long", b"rotateLeft", _) => Op::LongRotateLeft,
        (b"Long", b"rotateRight", _) => Op::LongRotateRight,
        (b"Float", b"floatToRawIntBits" | b"intBitsToFloat", _) => Op::Move,
        (b"Double", b"doubleToRawLongBits" | b"longBitsToDouble", _) => Op::Move,
        (b"Object", b"getClass", _) => Op::GetClass,
        (b"String", b"length", _) => Op::StringLength,
        (b"String", b"charAt", _) => Op::StringCharAt,
        (b"java/util/Objects", b"checkIndex", b"(II)I") => Op::CheckIndex,
        (b"jdk/internal/util/Preconditions", b"checkIndex", [b'(', b'I', b'I', ..]) => Op::CheckIndex,
        _ => return None,
    })
}

fn string_layout() -> Option<StringLayout> {
    let offset = |name, descriptor| u8::try_from(jdk::STRING.core().declared_field(name, descriptor)?.offset()).ok();
    Some(StringLayout { value: offset(b"value", b"[B")?, coder: offset(b"coder", b"B")? })
}

impl Translator<'_> {
    /// Translates a call of `method` in a way of its own, if there is one.
    pub fn replace_library_call(&mut self, method: &'static Method) -> bool {
        let class = method.class();
        class.traits.contains(ClassTraits::BOOT)
            && (self.fold_reflection(method).is_some()
                || instruction_for(class.name(), method.name(), method.descriptor())
                    .and_then(|op| self.as_instruction(op, method))
                    .is_some())
    }

    /// Questions about a class that is known.
    fn fold_reflection(&mut self, method: &Method) -> Option<()> {
        match (method.class().name(), method.name()) {
            (b"java/lang/Object", b"getClass") => {
                let facts = self.facts(self.below_top(0));
                let mirror =
                    facts.exact_class().filter(|_| facts.is_non_null)?.existing_mirror(self.optimizer?.thread)?;
                self.replace(1, Entry::object(Some(mirror)));
            }
            (b"java/lang/Class", b"isInstance") => {
                let class = Class::of_mirror(self.constant_object(1)?)?;
                self.root.class().owner().depend_on(self.optimizer?.thread, class.owner());
                self.test_instance(class, 2);
            }
            _ => return None,
        }
        Some(())
    }

    fn as_instruction(&mut self, op: Op, method: &'static Method) -> Option<()> {
        let shape = Shape::of(method);
        let is_on_string = matches!(op, Op::StringLength | Op::StringCharAt);
        let mut ins =
            Ins::new(op).w(if is_on_string { string_layout()?.encode() } else { 0 }).b(self.operand(shape.count - 1));
        if shape.count > 1 {
            ins = ins.c(self.operand(shape.count - 2));
        }
        let result = Entry::of_type(shape.result);
        if op.form().flow == Flow::Next {
            self.produce(ins, shape.count, result);
            return Some(());
        }
        let shortcut = |this: &mut Self, otherwise| this.produce(ins.to(otherwise), shape.count, result);
        self.with_fallback(shape, shortcut, |this| this.call_without_inlining(method));
        if op == Op::GetClass {
            self.learn(self.below_top(0), Facts::fresh(jdk::CLASS.core()));
        }
        Some(())
    }
}
