//! The part of the transfer function for instructions that make objects and use their members (JVMS 4.10.1.9).

use rjvm_classfile::{Bytecode, CpIndex, InvokeKind, MemberKind, decode};

use super::error::{Place, Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::method::MethodVerifier;
use super::subject::Signature;
use super::types::Type;

impl<H: Hierarchy> MethodVerifier<'_, H> {
    /// All objects from one `new` have the same type, so that only the latest may stay within reach.
    pub fn allocate(&mut self, bci: u32) -> Verdict<H, Type> {
        let object = Type::uninitialized(bci);
        if self.frame.stack.contains(&object) {
            return Err(Problem::RepeatedNew.into());
        }
        self.frame.map_uninitialized(&mut self.forest, |ty| if ty == object { Type::TOP } else { ty });
        Ok(object)
    }

    /// The class that the instruction at `bci` allocates, if that is a `new`.
    pub fn allocated_at(&self, bci: u32) -> Option<CpIndex> {
        match decode(self.code, bci) {
            Ok((Bytecode::New(class), _)) if self.is_boundary(bci) => Some(class),
            _ => None,
        }
    }

    pub fn get_field(&mut self, index: CpIndex) -> Verdict<H, Type> {
        let field = self.subject.signature_at(index)?;
        self.pop_receiver(index, &field)?;
        Ok(field.value)
    }

    pub fn put_field(&mut self, index: CpIndex) -> Verdict<H> {
        let field = self.subject.signature_at(index)?;
        self.pop(field.value)?;
        // A constructor may set its own class's fields before it calls another.
        if self.frame.stack.last() == Some(&Type::UNINITIALIZED_THIS)
            && field.owner == self.subject.this
            && self.subject.declares_field(index)
        {
            return self.pop_any().map(drop);
        }
        self.pop_receiver(index, &field)
    }

    /// `kind` is `None` for `invokedynamic`.
    pub fn invoke(&mut self, kind: Option<InvokeKind>, index: CpIndex) -> Verdict<H> {
        let method = self.subject.signature_at(index)?;
        for position in method.parameters.clone().rev() {
            let parameter = self.subject.parameters[position];
            if parameter != Type::TOP {
                self.pop(parameter)?;
            }
        }
        match kind {
            None | Some(InvokeKind::Static) => {}
            Some(InvokeKind::Special) if method.is_constructor => self.construct(index, method.owner)?,
            Some(InvokeKind::Special) => self.pop_special_receiver(&method)?,
            Some(InvokeKind::Virtual) => self.pop_receiver(index, &method)?,
            Some(InvokeKind::Interface) => self.pop(method.owner).map(drop)?,
        }
        if method.value == Type::TOP { Ok(()) } else { self.push(method.value) }
    }

    fn pop_receiver(&mut self, index: CpIndex, member: &Signature) -> Verdict<H> {
        let receiver = self.pop(member.owner)?;
        self.check_protected(index, member.owner, receiver)
    }

    /// JVMS 4.10.1.8: another package's protected member is reached only through objects of the current class.
    fn check_protected(&mut self, index: CpIndex, owner: Type, receiver: Type) -> Verdict<H> {
        let subject = &mut self.subject;
        if receiver == subject.this || !subject.is_guarded(index)? {
            return Ok(());
        }
        let is_clone = subject.pool.member_ref(index).is_some_and(|member| member.name == b"clone");
        // An array's `clone` is public.
        if is_clone && owner == Type::OBJECT && subject.lattice.is_array(receiver) {
            return Ok(());
        }
        // An interface takes any object, which must not open up the protected methods of them all.
        if receiver == Type::OBJECT {
            return Err(subject.lattice.mismatch(Place::ProtectedReceiver, receiver, subject.this));
        }
        subject.lattice.require(Place::ProtectedReceiver, receiver, subject.this)
    }

    /// JVMS 4.9.2.
    fn pop_special_receiver(&mut self, method: &Signature) -> Verdict<H> {
        let subject = &mut self.subject;
        let is_supertype = method.owner == subject.this
            || subject.is_direct_supertype(method.owner)
            || (subject.lattice.is_assignable(subject.this, method.owner)? && method.kind == Some(MemberKind::Method));
        if !is_supertype {
            return Err(Problem::SpecialCallOutsideSupertypes { class: subject.lattice.describe(method.owner) }.into());
        }
        self.pop(self.subject.this).map(drop)
    }

    fn construct(&mut self, index: CpIndex, owner: Type) -> Verdict<H> {
        let object = self.pop_any()?;
        let class = if object == Type::UNINITIALIZED_THIS {
            if owner != self.subject.this && Some(owner) != self.subject.superclass {
                return Err(self.subject.lattice.unexpected(Place::Constructor, owner, "this class or its superclass"));
            }
            self.frame.this_is_uninitialized = false;
            self.subject.this
        } else if let Some(class) = object.new_at().and_then(|bci| self.allocated_at(bci)) {
            let class = self.subject.class_at(class)?;
            if owner != class {
                return Err(self.subject.lattice.mismatch(Place::Constructor, owner, class));
            }
            self.check_protected(index, owner, class)?;
            class
        } else {
            return Err(self.subject.lattice.unexpected(Place::Stack, object, "an uninitialized object"));
        };
        self.frame.map_uninitialized(&mut self.forest, |ty| if ty == object { class } else { ty });
        Ok(())
    }
}
