//! The static constraints (JVMS 4.9.1), which hold for every instruction, reachable or not.

use rjvm_classfile::descriptor::MAX_DIMENSIONS;
use rjvm_classfile::{Bytecode, CpIndex, FieldType, InvokeKind, MemberKind};

use super::error::{Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::method::{Mark, MethodVerifier, Strategy};
use super::subject::wrong_constant;

impl<H: Hierarchy> MethodVerifier<'_, H> {
    /// Also fills in the marks.
    pub fn check_instructions(&mut self, strategy: Strategy) -> Verdict<H> {
        self.marks.clear();
        self.marks.resize(self.code.len(), Mark::Operand);
        self.marks.push(Mark::Instruction);
        let mut branches = Vec::new();
        let mut bci = 0;
        while (bci as usize) < self.code.len() {
            let (bytecode, next) = self.fetch(bci)?;
            self.marks[bci as usize] = Mark::Instruction;
            self.check_operands(bytecode, bci, strategy)?;
            if bytecode.target().is_some() {
                branches.extend(bytecode.targets(self.code).map(|target| (bci, target)));
            }
            bci = next;
        }
        for (bci, target) in branches {
            self.bci = Some(bci);
            if !self.is_boundary(target) {
                return Err(Problem::TargetInsideInstruction { target }.into());
            }
            self.marks[target as usize] = Mark::Target;
        }
        self.bci = None;
        Ok(())
    }

    #[inline]
    fn check_operands(&mut self, bytecode: Bytecode, bci: u32, strategy: Strategy) -> Verdict<H> {
        use Bytecode::*;
        let require = |holds: bool, index, what| if holds { Ok(()) } else { Err(wrong_constant(index, what).into()) };
        match bytecode {
            Jsr(_) | Ret(_) if strategy == Strategy::Checking => Err(Problem::SubroutineInTypeChecking.into()),
            Load(kind, local) | Store(kind, local) => self.check_slots(local.0.into(), kind.slots()),
            Iinc(local, _) | Ret(local) => self.check_slots(local.0.into(), 1),
            Ldc(index) => {
                require(self.subject.constant_at(index).is_some_and(|ty| !ty.is_wide()), index, "a one-word constant")
            }
            Ldc2(index) => {
                require(self.subject.constant_at(index).is_some_and(|ty| ty.is_wide()), index, "a long or double")
            }
            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
                let field = self.subject.signature_at(index)?;
                let needs_object = matches!(bytecode, GetField(_) | PutField(_));
                let has_bad_owner = needs_object && self.subject.lattice.is_array(field.owner);
                require(field.kind == Some(MemberKind::Field) && !has_bad_owner, index, "a field of a class")
            }
            Invoke(kind, index) => self.check_call(Some(kind), index, bci),
            InvokeDynamic(index) => self.check_call(None, index, bci),
            New(index) => require(self.dimensions_at(index)? == 0, index, "a class other than an array"),
            NewReferenceArray(index) => match self.dimensions_at(index)? + 1 {
                ..=MAX_DIMENSIONS => Ok(()),
                found => Err(Problem::Dimensions { found }.into()),
            },
            NewMultiArray(index, lengths) => match usize::from(lengths) {
                found if (1..=self.dimensions_at(index)?).contains(&found) => Ok(()),
                found => Err(Problem::Dimensions { found }.into()),
            },
            CheckCast(index) | InstanceOf(index) => self.subject.class_at(index).map(drop),
            _ => Ok(()),
        }
    }

    fn dimensions_at(&self, index: CpIndex) -> Verdict<H, usize> {
        let name = self.subject.pool.class_name(index).ok_or_else(|| wrong_constant(index, "a class"))?;
        Ok(FieldType::new(name).dimensions())
    }

    /// `kind` is `None` for `invokedynamic`.
    fn check_call(&mut self, kind: Option<InvokeKind>, index: CpIndex, bci: u32) -> Verdict<H> {
        use InvokeKind::*;
        let method = self.subject.signature_at(index)?;
        match (kind, method.kind) {
            (None, None) | (Some(Virtual | Special | Static), Some(MemberKind::Method)) => {}
            (Some(Special | Static), Some(MemberKind::InterfaceMethod)) if self.subject.class.version.major >= 52 => {}
            (Some(Interface), Some(MemberKind::InterfaceMethod)) => {
                let (expected, found) = (1 + method.parameters.len(), self.code[bci as usize + 3].into());
                if expected != found {
                    return Err(Problem::ArgumentCount { expected, found }.into());
                }
            }
            _ => return Err(wrong_constant(index, "of the kind that this instruction calls").into()),
        }
        if method.is_class_initializer || (method.is_constructor && kind != Some(Special)) {
            return Err(Problem::CallOfInitializer.into());
        }
        Ok(())
    }
}
