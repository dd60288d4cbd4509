//! Methods and fields, and finding them by name.

use std::fmt;
use std::hash::Hasher;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rjvm_classfile::{AccessFlags, Attributes, BasicType, CpIndex, FieldType, MethodDescriptor, names};

use super::Class;
use crate::arena::{Arena, Link, Metadata};
use crate::code::{Code, CodeTables};
use crate::jdk::INJECTED_FIELDS;
use crate::{NativeBinding, text};

bitflags::bitflags! {
    /// What the VM knows of a method beyond its access flags.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u8 {
        const CALLER_SENSITIVE = 1;
        /// Left out of stack traces.
        const HIDDEN = 2;
        /// Some linked class selects another method in its place. Set before that class has instances.
        const OVERRIDDEN = 4;
        /// JVMS 2.9.3.
        const SIGNATURE_POLYMORPHIC = 8;
        const FORCE_INLINE = 16;
        const DONT_INLINE = 32;
        /// Made by the VM for its own use, and left out of reflection.
        const INTERNAL = 64;
        /// Code of a `LambdaForm`, which caller-sensitive methods look past.
        const LAMBDA_FORM = 128;
    }
}

/// What methods and fields have in common. Classes are below 4 GB, so their ids save room here.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub class: u32,
    /// Of the `field_info` or `method_info`; 0 for an injected field, whose `name` indexes `INJECTED_FIELDS`.
    pub offset: u32,
    pub hash: u32,
    pub name: CpIndex,
    pub descriptor: CpIndex,
}

#[repr(C, align(32))]
pub struct Method {
    pub(super) identity: Identity,
    pub(super) code_offset: u32,
    /// The method's translation, if it is in the start-up cache.
    pub cached_code: Link<CodeTables>,
    pub flags: AccessFlags,
    pub(super) index: u16,
    pub(super) traits: AtomicU8,
    pub(super) argument_count: u8,
    pub result: BasicType,
}

#[derive(Default)]
pub(super) struct MethodState {
    code: Link<Code>,
    native: Link<NativeBinding>,
}

pub struct Field {
    pub(super) identity: Identity,
    pub(super) offset: u32,
    pub flags: AccessFlags,
    pub basic_type: BasicType,
}

pub(super) fn member_hash(name: &[u8], descriptor: &[u8]) -> u32 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(name);
    hasher.write(descriptor);
    hasher.finish() as u32
}

/// Open addressing over a class's methods or fields. An entry is a member's index plus one.
#[derive(Clone, Copy, Default)]
pub(super) struct MemberIndex(&'static [u16]);

impl MemberIndex {
    pub(super) fn new(arena: &Arena, hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        let table = arena.keep_each((hashes.len() * 3 / 2 + 1).next_power_of_two(), |_| 0);
        let mask = table.len() - 1;
        for (index, hash) in hashes.enumerate() {
            let free = (hash as usize..).map(|probe| probe & mask).find(|&place| table[place] == 0);
            table[free.expect("the table has room")] = index as u16 + 1;
        }
        Self(table)
    }

    #[inline]
    fn candidates(self, hash: u32) -> impl Iterator<Item = usize> {
        let entry = move |probe: usize| self.0.get(probe & self.0.len().wrapping_sub(1));
        (hash as usize..).map_while(move |probe| usize::from(*entry(probe)?).checked_sub(1))
    }
}

macro_rules! member_basics {
    ($member:ident, $members:ident, $index:ident, $declared:ident, $hashed:ident) => {
        impl Class {
            /// The member with this name and descriptor that this very class declares.
            pub fn $declared(&self, name: &[u8], descriptor: &[u8]) -> Option<&'static $member> {
                self.$hashed(member_hash(name, descriptor), || (name, descriptor))
            }

            #[inline]
            fn $hashed<'a>(&self, hash: u32, key: impl Fn() -> (&'a [u8], &'a [u8])) -> Option<&'static $member> {
                let members = self.$members;
                let mut candidates = self.$index.candidates(hash).map(|index| &members[index]);
                candidates.find(|it| it.identity.hash == hash && (it.name(), it.descriptor()) == key())
            }
        }

        impl $member {
            #[inline(always)]
            pub fn class(&self) -> &'static Class {
                // SAFETY: a member lies in its class's arena.
                unsafe { Class::from_id(self.identity.class) }
            }

            #[inline]
            pub fn name(&self) -> &'static [u8] {
                match self.identity.offset {
                    0 => INJECTED_FIELDS[usize::from(self.identity.name.0)].1.as_bytes(),
                    _ => self.class().pool.utf8(self.identity.name).unwrap_or_default(),
                }
            }

            #[inline]
            pub fn descriptor(&self) -> &'static [u8] {
                match self.identity.offset {
                    0 => INJECTED_FIELDS[usize::from(self.identity.name.0)].2.as_bytes(),
                    _ => self.class().pool.utf8(self.identity.descriptor).unwrap_or_default(),
                }
            }

            /// Where the member starts in the class file.
            pub fn file_offset(&self) -> u32 {
                self.identity.offset
            }

            pub fn attributes(&self) -> Attributes<'static> {
                Attributes::of_member(self.class().pool, self.identity.offset)
            }

            #[inline]
            pub fn is_static(&self) -> bool {
                self.flags.contains(AccessFlags::STATIC)
            }

            pub fn is_private(&self) -> bool {
                self.flags.contains(AccessFlags::PRIVATE)
            }

            pub fn is_final(&self) -> bool {
                self.flags.contains(AccessFlags::FINAL)
            }
        }

        impl Metadata for $member {}

        impl PartialEq for $member {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $member {}

        /// As `java.lang.String.length`.
        impl fmt::Display for $member {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(out, "{}.{}", self.class(), text(self.name()))
            }
        }
    };
}

member_basics!(Method, methods, method_index, declared_method, method_by_hash);
member_basics!(Field, fields, field_index, declared_field, field_by_hash);

impl Class {
    /// This class's own method with the name and descriptor of `other`. Quicker than `declared_method`.
    #[inline]
    pub fn namesake_of(&self, other: &Method) -> Option<&'static Method> {
        self.method_by_hash(other.identity.hash, || (other.name(), other.descriptor()))
    }

    /// The method that this class or its nearest superclass declares.
    pub fn find_method(&'static self, name: &[u8], descriptor: &[u8]) -> Option<&'static Method> {
        let hash = member_hash(name, descriptor);
        self.superclasses().find_map(|class| class.method_by_hash(hash, || (name, descriptor)))
    }
}

impl Method {
    /// The method's place in its class's `methods`.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// One for each parameter, whatever its type, and one for the receiver.
    #[inline(always)]
    pub fn argument_count(&self) -> usize {
        self.argument_count.into()
    }

    pub fn signature(&self) -> MethodDescriptor<'static> {
        MethodDescriptor::new(self.descriptor())
    }

    /// The types of the arguments, the receiver first.
    pub fn argument_types(&self) -> impl Iterator<Item = BasicType> + use<> {
        let receiver = (!self.is_static()).then_some(BasicType::Reference);
        receiver.into_iter().chain(self.signature().params().map(FieldType::basic_type))
    }

    /// As error messages have it: `void java.lang.Object.wait(long)`.
    pub fn source_signature(&self) -> String {
        self.signature().source_signature(Some(self.class().name()), self.name())
    }

    /// The `Code` attribute; none for abstract and native methods.
    pub fn bytecode(&self) -> Option<rjvm_classfile::Code<'static>> {
        Some(self.code_offset)
            .filter(|&offset| offset != 0)
            .and_then(|at| rjvm_classfile::Code::at(self.class().pool, at))
    }

    pub fn line_at(&self, bci: u16) -> Option<u16> {
        self.bytecode()?.line_at(bci.into())
    }

    #[inline(always)]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.load(Relaxed) & traits.bits() != 0
    }

    pub fn add(&self, traits: Traits) {
        // Tested first, so that a page of the start-up cache is not copied for nothing.
        if self.traits.load(Relaxed) & traits.bits() != traits.bits() {
            self.traits.fetch_or(traits.bits(), Relaxed);
        }
    }

    pub fn is_native(&self) -> bool {
        self.flags.contains(AccessFlags::NATIVE)
    }

    pub fn is_synchronized(&self) -> bool {
        self.flags.contains(AccessFlags::SYNCHRONIZED)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.contains(AccessFlags::ABSTRACT)
    }

    pub fn is_constructor(&self) -> bool {
        self.name() == names::INIT
    }

    /// Whether no receiver can select another method in its place.
    pub fn is_statically_bound(&self) -> bool {
        self.flags.intersects(AccessFlags::STATIC | AccessFlags::PRIVATE | AccessFlags::FINAL)
            || self.class().flags.contains(AccessFlags::FINAL)
            || self.is_constructor()
    }

    /// The method's newest translation. Every call that has not cached one goes through here.
    #[inline]
    pub fn code(&self) -> &'static Link<Code> {
        &self.class().method_state(self.index()).code
    }

    #[inline]
    pub fn native(&self) -> &'static Link<NativeBinding> {
        &self.class().method_state(self.index()).native
    }
}

impl Field {
    /// The offset in an instance or, for a static field, in the class's mirror.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset as usize + if self.is_static() { super::mirror::statics_start() } else { 0 }
    }

    /// The field's place in its class's `all_fields`.
    pub fn index(&self) -> usize {
        (self.id() - self.class().fields[0].id()) as usize / size_of::<Field>()
    }

    pub fn is_volatile(&self) -> bool {
        self.flags.contains(AccessFlags::VOLATILE)
    }

    /// Whether not even reflection may change the field: a final one that is static, or of a record or hidden class.
    pub fn is_trusted_final(&self) -> bool {
        let is_record = || self.class().superclass.is_some_and(|parent| parent.is_boot_class("java/lang/Record"));
        self.is_final() && (self.is_static() || self.class().is_hidden() || is_record())
    }
}
