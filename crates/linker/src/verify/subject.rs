//! The class being verified: its constant pool as verification types, worked out once for all of its methods.

use std::ops::Range;

use rjvm_classfile::{ClassFile, Constant, ConstantPool, CpIndex, FieldType, MemberKind, MethodDescriptor, names};
use rustc_hash::FxHashSet;

use super::error::{Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::lattice::Lattice;
use super::types::Type;

/// A field, method or call site that an instruction names.
#[derive(Clone)]
pub(super) struct Signature {
    /// `None` for a call site.
    pub kind: Option<MemberKind>,
    pub owner: Type,
    /// The words of the parameters, in [`Subject::parameters`].
    pub parameters: Range<usize>,
    /// A field's type or a method's result; `top` for none.
    pub value: Type,
    pub is_constructor: bool,
    pub is_class_initializer: bool,
}

#[derive(Clone, Default)]
struct Slot {
    class: Option<Type>,
    signature: Option<u16>,
    is_guarded: Option<bool>,
}

pub(super) struct Subject<'a, H: Hierarchy> {
    pub class: &'a ClassFile<'a>,
    pub pool: ConstantPool<'a>,
    pub lattice: Lattice<'a, H>,
    pub this: Type,
    pub superclass: Option<Type>,
    pub parameters: Vec<Type>,
    slots: Vec<Slot>,
    signatures: Vec<Signature>,
    own_fields: Option<FxHashSet<(&'a [u8], &'a [u8])>>,
    interfaces: FxHashSet<Type>,
}

pub(super) fn wrong_constant(index: CpIndex, expected: &'static str) -> Problem {
    Problem::WrongConstant { index, expected }
}

impl<'a, H: Hierarchy> Subject<'a, H> {
    pub fn new(class: &'a ClassFile<'a>, hierarchy: &'a mut H) -> Self {
        let (pool, mut lattice) = (class.pool(), Lattice::new(hierarchy));
        let this = lattice.current(class.name);
        let superclass = class.super_name().map(|name| lattice.class(name));
        let interfaces = class.interface_names().map(|name| lattice.class(name)).collect();
        let mut slots = vec![Slot::default(); pool.len()];
        slots[usize::from(class.this_class.0)].class = Some(this);
        let (parameters, signatures) = (Vec::with_capacity(pool.len() / 4), Vec::with_capacity(pool.len() / 4));
        Subject { class, pool, lattice, this, superclass, parameters, slots, signatures, own_fields: None, interfaces }
    }

    pub fn class_at(&mut self, index: CpIndex) -> Verdict<H, Type> {
        if let Some(&Slot { class: Some(known), .. }) = self.slots.get(usize::from(index.0)) {
            return Ok(known);
        }
        let name = self.pool.class_name(index).ok_or_else(|| wrong_constant(index, "a class"))?;
        Ok(*self.slots[usize::from(index.0)].class.insert(self.lattice.class_or_array(name)))
    }

    /// What `ldc` or `ldc2_w` pushes; `None` unless the entry is loadable (JVMS table 4.4-C).
    pub fn constant_at(&mut self, index: CpIndex) -> Option<Type> {
        Some(match self.pool.get(index)? {
            Constant::Integer(_) => Type::INT,
            Constant::Float(_) => Type::FLOAT,
            Constant::Long(_) => Type::LONG,
            Constant::Double(_) => Type::DOUBLE,
            Constant::String(_) => self.lattice.class(b"java/lang/String"),
            Constant::Class(_) if self.class.version.major >= 49 => self.lattice.class(b"java/lang/Class"),
            Constant::MethodHandle(..) => self.lattice.class(b"java/lang/invoke/MethodHandle"),
            Constant::MethodType(_) => self.lattice.class(b"java/lang/invoke/MethodType"),
            Constant::Dynamic(constant) => self.lattice.of_descriptor(FieldType::new(constant.descriptor)),
            _ => return None,
        })
    }

    #[inline]
    pub fn signature_at(&mut self, index: CpIndex) -> Verdict<H, Signature> {
        match self.slots.get(usize::from(index.0)) {
            Some(&Slot { signature: Some(known), .. }) => Ok(self.signatures[usize::from(known)].clone()),
            _ => self.read_signature(index),
        }
    }

    fn read_signature(&mut self, index: CpIndex) -> Verdict<H, Signature> {
        let (kind, owner, name, descriptor) = match self.pool.get(index) {
            Some(Constant::Member(it)) => (Some(it.kind), self.class_at(it.class)?, it.name, it.descriptor),
            Some(Constant::InvokeDynamic(site)) => (None, Type::TOP, site.name, site.descriptor),
            _ => return Err(wrong_constant(index, "a field, method or call site").into()),
        };
        let start = self.parameters.len();
        let value = match kind {
            Some(MemberKind::Field) => self.lattice.of_descriptor(FieldType::new(descriptor)),
            _ => self.append_parameters(descriptor),
        };
        let (is_constructor, is_class_initializer) = (name == names::INIT, name == names::CLINIT);
        let parameters = start..self.parameters.len();
        if parameters.len() > usize::from(u8::MAX) {
            return Err(wrong_constant(index, "a method whose parameters fit in 255 slots").into());
        }
        let signature = Signature { kind, owner, parameters, value, is_constructor, is_class_initializer };
        self.slots[usize::from(index.0)].signature = Some(self.signatures.len() as u16);
        self.signatures.push(signature.clone());
        Ok(signature)
    }

    /// Adds a method descriptor's words to [`Subject::parameters`], and answers its result.
    pub fn append_parameters(&mut self, descriptor: &'a [u8]) -> Type {
        let mut params = MethodDescriptor::new(descriptor).params();
        for param in &mut params {
            self.lattice.of_descriptor(param).append_to(&mut self.parameters);
        }
        self.lattice.of_descriptor(params.result())
    }

    pub fn is_direct_supertype(&self, ty: Type) -> bool {
        Some(ty) == self.superclass || self.interfaces.contains(&ty)
    }

    pub fn declares_field(&mut self, index: CpIndex) -> bool {
        let fields = self.class.fields.iter().map(|field| (field.name, field.descriptor));
        let fields = self.own_fields.get_or_insert_with(|| fields.collect());
        self.pool.member_ref(index).is_some_and(|field| fields.contains(&(field.name, field.descriptor)))
    }

    /// JVMS 4.10.1.8: whether the member is named through a superclass, protected, and of another runtime package.
    pub fn is_guarded(&mut self, index: CpIndex) -> Verdict<H, bool> {
        if let Some(known) = self.slots[usize::from(index.0)].is_guarded {
            return Ok(known);
        }
        let is_guarded = self.find_guarded(index)?;
        Ok(*self.slots[usize::from(index.0)].is_guarded.insert(is_guarded))
    }

    fn find_guarded(&mut self, index: CpIndex) -> Verdict<H, bool> {
        let Some(member) = self.pool.member_ref(index) else { return Ok(false) };
        let (owner_name, current) = (self.pool.class_name(member.class), self.lattice.hierarchy.current());
        if !self.lattice.ancestry(current).skip(1).any(|it| Some(self.lattice.hierarchy.name(it)) == owner_name) {
            return Ok(false);
        }
        let owner = self.class_at(member.class)?;
        let owner = self.lattice.load(owner)?;
        let hierarchy = &*self.lattice.hierarchy;
        let mut candidates = self.lattice.ancestry(current).skip_while(|&class| Some(class) != owner);
        let declaration = candidates.find_map(|class| Some((class, hierarchy.declares_protected(class, &member)?)));
        Ok(declaration.is_some_and(|(class, is_protected)| is_protected && !hierarchy.is_in_current_package(class)))
    }
}
