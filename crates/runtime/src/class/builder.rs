//! Makes a [`Class`] of a parsed class file.

use std::sync::atomic::AtomicU8;

use rjvm_classfile::{
    AccessFlags, BasicType, ClassFile, ConstantPool, CpIndex, FieldType, Member, MethodDescriptor, Reader, names,
};
use smallvec::SmallVec;

use super::member::{Identity, MemberIndex, member_hash};
use super::supertypes::Supertypes;
use super::{Class, ClassState, ClassTraits, Field, Method, Traits, field_layout};
use crate::arena::{Arena, Link, Metadata};
use crate::jdk::{INJECTED_FIELDS, METHODS_READ_ON_STACK};

/// Where a class's parts go. The start-up cache keeps apart what is written at run time, so that few pages are.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub classes: &'a Arena,
    /// Everything but the `Class` itself.
    pub details: &'a Arena,
}

impl<'a> From<&'a Arena> for Placement<'a> {
    fn from(arena: &'a Arena) -> Self {
        Self { classes: arena, details: arena }
    }
}

/// A class whose supertypes are loaded and have passed the checks of JVMS 5.3.5.
pub struct Definition<'a> {
    pub file: &'a ClassFile<'a>,
    /// The file's own name, unless the class is hidden.
    pub name: &'a [u8],
    pub superclass: Option<&'static Class>,
    pub interfaces: &'a [&'static Class],
    /// Of `HIDDEN`, `TRUSTED` and `BOOT`.
    pub traits: ClassTraits,
    /// Whether the JDK's internal annotations count.
    pub is_privileged: bool,
}

impl Definition<'_> {
    /// The class is of no use until a loader adopts it.
    pub fn build(&self, placement: Placement) -> &'static Class {
        let (file, arena) = (self.file, placement.details);
        let place = &mut placement.classes.reserve::<Class>(1)[0];
        let id = place.as_ptr() as usize as u32;
        let pool = ConstantPool::new(arena.keep_slice(file.bytes), arena.keep_slice(&file.pool_offsets));
        let name = pool.class_name(file.this_class).filter(|&name| name == self.name);
        let methods = arena.keep_each(file.methods.len(), |index| self.method(id, index));

        let injected: SmallVec<[_; 2]> = self.injected_fields(id).collect();
        let mut field_names: SmallVec<[&[u8]; 32]> = file.fields.iter().map(|field| field.name).collect();
        field_names.resize(file.fields.len() + injected.len(), b"");
        let mut fields = file.fields.iter().map(|member| self.field(id, member)).chain(injected);
        let fields = arena.keep_each(field_names.len(), |_| fields.next().expect("one for each name"));
        let layout = field_layout::lay_out(arena, self.boot_name(), self.superclass, fields, &field_names);

        let all_interfaces = self.all_interfaces(arena);
        let classes = self.superclass.into_iter().flat_map(Class::superclasses);
        let supertypes = classes.chain(all_interfaces.iter().copied()).map(Class::id);
        place.write(Class {
            layout: layout.instance,
            supertypes: Supertypes::new(arena, [id].into_iter().chain(supertypes)),
            component: None,
            state: ClassState::default(),
            name: name.unwrap_or_else(|| arena.keep_slice(self.name)),
            flags: file.flags,
            traits: self.traits | self.derived_traits(),
            basic_type: BasicType::Reference,
            this_class: file.this_class,
            depth: self.superclass.iter().chain(self.interfaces).map(|parent| parent.depth + 1).max().unwrap_or(0),
            attributes_offset: file.attributes_offset,
            fields_end: layout.fields_end,
            statics_size: layout.statics_size,
            static_references: layout.static_references,
            declared_fields: file.fields.len() as u16,
            superclass: self.superclass,
            interfaces: arena.keep_slice(self.interfaces),
            all_interfaces,
            pool,
            method_index: MemberIndex::new(arena, methods.iter().map(|method| method.identity.hash)),
            field_index: MemberIndex::new(arena, fields[..file.fields.len()].iter().map(|field| field.identity.hash)),
            methods,
            fields,
        })
    }

    fn boot_name(&self) -> &[u8] {
        if self.traits.contains(ClassTraits::BOOT) { self.name } else { b"" }
    }

    fn identity(&self, class: u32, member: &Member) -> Identity {
        let mut reader = Reader::at(self.file.bytes, member.offset + 2);
        let [name, descriptor] = [(); 2].map(|()| reader.index().expect("a parsed member"));
        Identity { class, offset: member.offset, hash: member_hash(member.name, member.descriptor), name, descriptor }
    }

    fn method(&self, class: u32, index: usize) -> Method {
        let member = &self.file.methods[index];
        let mut params = MethodDescriptor::new(member.descriptor).params();
        let argument_count = params.by_ref().count() + usize::from(!member.flags.contains(AccessFlags::STATIC));
        Method {
            identity: self.identity(class, member),
            code_offset: member.code_offset,
            cached_code: Link::new(),
            flags: member.flags,
            index: index as u16,
            traits: AtomicU8::new(self.method_traits(member).bits()),
            argument_count: argument_count as u8,
            result: params.result().basic_type(),
        }
    }

    fn method_traits(&self, member: &Member) -> Traits {
        let mut traits = if self.traits.contains(ClassTraits::HIDDEN) { Traits::HIDDEN } else { Traits::empty() };
        if !self.is_privileged {
            return traits;
        }
        if member.flags.contains(AccessFlags::NATIVE | AccessFlags::VARARGS)
            && matches!(self.boot_name(), b"java/lang/invoke/MethodHandle" | b"java/lang/invoke/VarHandle")
        {
            traits |= Traits::SIGNATURE_POLYMORPHIC;
        }
        if METHODS_READ_ON_STACK
            .iter()
            .any(|(class, name)| (name.as_bytes(), class.as_bytes()) == (member.name, self.name))
        {
            traits |= Traits::DONT_INLINE;
        }
        for annotation in member.attributes(self.file.pool()).annotation_types() {
            traits |= match annotation {
                b"Ljdk/internal/reflect/CallerSensitive;" => Traits::CALLER_SENSITIVE,
                b"Ljdk/internal/vm/annotation/Hidden;" => Traits::HIDDEN,
                b"Ljdk/internal/vm/annotation/ForceInline;" => Traits::FORCE_INLINE,
                b"Ljdk/internal/vm/annotation/DontInline;" => Traits::DONT_INLINE,
                b"Ljava/lang/invoke/LambdaForm$Compiled;" => Traits::LAMBDA_FORM,
                _ => Traits::empty(),
            };
        }
        traits
    }

    fn field(&self, class: u32, member: &Member) -> Field {
        let basic_type = FieldType::new(member.descriptor).basic_type();
        Field { identity: self.identity(class, member), offset: 0, flags: member.flags, basic_type }
    }

    fn injected_fields(&self, class: u32) -> impl Iterator<Item = Field> {
        let is_missing = |name: &str| self.file.fields.iter().all(|field| field.name != name.as_bytes());
        let all = INJECTED_FIELDS.iter().enumerate();
        all.filter(move |(_, (owner, name, _))| owner.as_bytes() == self.boot_name() && is_missing(name)).map(
            move |(index, (_, _, descriptor))| Field {
                identity: Identity { class, offset: 0, hash: 0, name: CpIndex(index as u16), descriptor: CpIndex(0) },
                offset: 0,
                flags: AccessFlags::PRIVATE | AccessFlags::SYNTHETIC,
                basic_type: FieldType::new(descriptor.as_bytes()).basic_type(),
            },
        )
    }

    fn all_interfaces(&self, arena: &Arena) -> &'static [&'static Class] {
        let inherited = self.superclass.map_or(&[][..], |parent| parent.all_interfaces);
        if self.interfaces.is_empty() {
            return inherited;
        }
        let own = self.interfaces.iter().flat_map(|direct| [direct].into_iter().chain(direct.all_interfaces));
        let mut seen = rustc_hash::FxHashSet::default();
        let all: SmallVec<[_; 16]> = own.chain(inherited).copied().filter(|it| seen.insert(it.id())).collect();
        arena.keep_slice(&all)
    }

    fn derived_traits(&self) -> ClassTraits {
        let parents = self.superclass.iter().chain(self.interfaces);
        let inheritable = ClassTraits::HAS_DEFAULT_METHODS | ClassTraits::HAS_FINALIZER;
        let mut traits = parents.fold(ClassTraits::empty(), |traits, parent| traits | parent.traits & inheritable);
        for method in self.file.methods.iter().filter(|method| !method.flags.contains(AccessFlags::STATIC)) {
            if self.file.flags.contains(AccessFlags::INTERFACE) {
                if !method.flags.contains(AccessFlags::ABSTRACT) {
                    traits |= ClassTraits::HAS_DEFAULT_METHODS;
                }
            } else if (method.name, method.descriptor) == (b"finalize", b"()V") && self.name != names::OBJECT {
                // A finalizer that only returns need not be run.
                let does_something = method.code(self.file.pool()).is_none_or(|code| code.bytecode.len() > 1);
                traits.set(ClassTraits::HAS_FINALIZER, does_something);
            }
        }
        traits
    }
}
