//! What each instruction needs of the frame and leaves in it (JVMS 4.10.1.9). Type checking and inference share this.
//!
//! The static constraints hold by now, so local variable numbers are in range.

use rjvm_classfile::{BasicType, Bytecode, Kind, Local, Shuffle};

use super::error::{Place, Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::lattice::Lattice;
use super::method::MethodVerifier;
use super::types::Type;

/// Whether each long or double has its second word, and no other word is `top`.
fn are_whole_values(words: impl Iterator<Item = Type>) -> bool {
    let mut needs_half = false;
    { words }.all(|word| std::mem::replace(&mut needs_half, word.is_wide()) == (word == Type::TOP)) && !needs_half
}

impl<H: Hierarchy> MethodVerifier<'_, H> {
    #[inline]
    pub fn transfer(&mut self, bytecode: Bytecode, bci: u32) -> Verdict<H> {
        use Bytecode::*;
        let pushed = match bytecode {
            NullConst => Type::NULL,
            Ldc(index) | Ldc2(index) => self.subject.constant_at(index).unwrap_or_default(),
            Load(kind, local) => self.load(kind, local)?,
            Iinc(local, _) => return self.load(Kind::Int, local).map(drop),
            Store(kind, local) => return self.store(kind, local),
            ArrayLoad(element) => self.pop_element(element)?,
            ArrayStore(element) => {
                self.pop(element.kind().map_or(Type::TOP, Type::of_kind))?;
                return self.pop_element(element).map(drop);
            }
            ArrayLength => match self.pop_any()? {
                array if array == Type::NULL || self.subject.lattice.is_array(array) => Type::INT,
                found => return Err(self.subject.lattice.unexpected(Place::Stack, found, "an array")),
            },
            Shuffle(shuffle) => return self.shuffle(shuffle),
            // These may look at an object before its constructor has run.
            IfAcmp(..) => return self.pop_reference().and_then(|_| self.pop_reference()).map(drop),
            IfNull(..) | MonitorEnter | MonitorExit => return self.pop_reference().map(drop),
            Jsr(subroutine) => Type::return_address(subroutine),
            Return(kind) => return self.leave(kind),
            Throw => {
                let throwable = self.subject.lattice.class(b"java/lang/Throwable");
                return self.pop(throwable).map(drop);
            }
            GetStatic(index) => self.subject.signature_at(index)?.value,
            PutStatic(index) => return self.subject.signature_at(index).and_then(|it| self.pop(it.value)).map(drop),
            GetField(index) => self.get_field(index)?,
            PutField(index) => return self.put_field(index),
            Invoke(kind, index) => return self.invoke(Some(kind), index),
            InvokeDynamic(index) => return self.invoke(None, index),
            New(_) => self.allocate(bci)?,
            NewArray(element) => self.pop(Type::INT).map(|_| Lattice::<H>::primitive_array(element))?,
            NewReferenceArray(index) => {
                self.pop(Type::INT)?;
                self.subject.class_at(index).map(|component| self.subject.lattice.array_of(component))?
            }
            NewMultiArray(index, lengths) => {
                (0..lengths).try_for_each(|_| self.pop(Type::INT).map(drop))?;
                self.subject.class_at(index)?
            }
            CheckCast(index) => self.pop(Type::OBJECT).and_then(|_| self.subject.class_at(index))?,
            // For the rest the kinds say it all, and a reference is any initialized one.
            _ => {
                let Some(effect) = bytecode.effect() else { return Ok(()) };
                effect.pops.iter().rev().try_for_each(|&kind| self.pop(Type::of_kind(kind)).map(drop))?;
                let Some(kind) = effect.push else { return Ok(()) };
                Type::of_kind(kind)
            }
        };
        self.push(pushed)
    }

    #[inline]
    pub fn push(&mut self, ty: Type) -> Verdict<H> {
        ty.append_to(&mut self.frame.stack);
        self.check_depth(self.frame.stack.len())
    }

    #[inline]
    pub fn check_depth(&self, depth: usize) -> Verdict<H> {
        if depth > self.max_stack { Err(Problem::StackOverflow { max_stack: self.max_stack }.into()) } else { Ok(()) }
    }

    /// Takes the top value, of one word or two.
    #[inline]
    pub fn pop_any(&mut self) -> Verdict<H, Type> {
        match self.frame.stack.pop() {
            Some(Type::TOP) => Ok(self.frame.stack.pop_if(|below| below.is_wide()).unwrap_or(Type::TOP)),
            Some(ty) => Ok(ty),
            None => Err(Problem::StackUnderflow.into()),
        }
    }

    /// Takes a value that is assignable to `expected`, and answers its own type.
    #[inline]
    pub fn pop(&mut self, expected: Type) -> Verdict<H, Type> {
        let found = self.pop_any()?;
        self.subject.lattice.require(Place::Stack, found, expected)?;
        Ok(found)
    }

    fn pop_reference(&mut self) -> Verdict<H, Type> {
        match self.pop_any()? {
            found if found.is_reference() => Ok(found),
            found => Err(self.subject.lattice.unexpected(Place::Stack, found, "a reference")),
        }
    }

    #[inline]
    fn load(&mut self, kind: Kind, local: Local) -> Verdict<H, Type> {
        let (found, place) = (self.forest.get(self.frame.locals, local.0.into()), Place::Local(local.0.into()));
        match kind {
            Kind::Reference if found.is_reference() => Ok(found),
            Kind::Reference => Err(self.subject.lattice.unexpected(place, found, "a reference")),
            _ => self.subject.lattice.require(place, found, Type::of_kind(kind)).map(|()| found),
        }
    }

    fn store(&mut self, kind: Kind, local: Local) -> Verdict<H> {
        let value = match kind {
            Kind::Reference if self.frame.stack.last().is_some_and(|top| top.subroutine().is_some()) => self.pop_any(),
            Kind::Reference => self.pop_reference(),
            _ => self.pop(Type::of_kind(kind)),
        }?;
        self.frame.store(&mut self.forest, local.0.into(), value);
        Ok(())
    }

    /// Takes an index and an array, and answers the type of the element.
    fn pop_element(&mut self, element: BasicType) -> Verdict<H, Type> {
        self.pop(Type::INT)?;
        let array = self.pop_any()?;
        let (lattice, array_of) = (&self.subject.lattice, Lattice::<H>::primitive_array);
        if element == BasicType::Reference {
            let component = if array == Type::NULL { Some(Type::NULL) } else { lattice.component(array) };
            return component.ok_or_else(|| lattice.unexpected(Place::Stack, array, "an array of references"));
        }
        let is_boolean_access = element == BasicType::Byte && array == array_of(BasicType::Boolean);
        if array == Type::NULL || array == array_of(element) || is_boolean_access {
            Ok(element.kind().map_or(Type::TOP, Type::of_kind))
        } else {
            Err(lattice.mismatch(Place::Stack, array, array_of(element)))
        }
    }

    fn shuffle(&mut self, shuffle: Shuffle) -> Verdict<H> {
        let (count, pattern) = shuffle.pattern();
        let stack = &mut self.frame.stack;
        let Some(base) = stack.len().checked_sub(count) else { return Err(Problem::StackUnderflow.into()) };
        let taken: [Type; 4] = std::array::from_fn(|word| stack.get(base + word).copied().unwrap_or_default());
        let result = pattern.iter().map(|&word| taken[usize::from(word)]);
        if !are_whole_values(taken[..count].iter().copied()) || !are_whole_values(result.clone()) {
            return Err(Problem::SplitValue.into());
        }
        stack.truncate(base);
        stack.extend(result);
        self.check_depth(self.frame.stack.len())
    }

    fn leave(&mut self, kind: Option<Kind>) -> Verdict<H> {
        let declared = if self.result.is_reference() { Type::OBJECT } else { self.result };
        if kind.map_or(Type::TOP, Type::of_kind) != declared {
            let expected =
                if declared == Type::TOP { "void".into() } else { self.subject.lattice.describe(self.result) };
            let found = kind.map_or(BasicType::Void, Kind::basic_type).java_name().into();
            return Err(Problem::Mismatch { place: Place::Result, expected, found }.into());
        }
        if self.frame.this_is_uninitialized {
            return Err(Problem::ReturnBeforeSuper.into());
        }
        if kind.is_some() {
            self.pop(self.result)?;
        }
        Ok(())
    }
}
