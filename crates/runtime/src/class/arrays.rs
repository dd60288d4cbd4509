//! The classes that have no class file: primitive types, and array classes (JVMS 5.3.3).

use parking_lot::Mutex;
use rjvm_classfile::{AccessFlags, BasicType, ConstantPool, CpIndex};
use rjvm_heap::{Layout, Shape};

use super::supertypes::Supertypes;
use super::{Class, ClassState, ClassTraits, InitState};
use crate::arena::{Link, Metadata};
use crate::{Loader, jdk};

static PRIMITIVES: [Link<Class>; 16] = [const { Link::new() }; 16];
static CREATING: Mutex<()> = Mutex::new(());

impl Class {
    /// `int`, `void` and the like.
    #[inline]
    pub fn primitive(basic_type: BasicType) -> &'static Class {
        debug_assert!(basic_type != BasicType::Reference);
        let link = &PRIMITIVES[basic_type as usize];
        link.get().unwrap_or_else(|| Self::synthesize(link, basic_type, None))
    }

    #[inline]
    pub fn primitive_array(element: BasicType) -> &'static Class {
        Self::primitive(element).array_class()
    }

    /// The class of arrays of this class. The caller has checked that this is not `void` and has under 255 dimensions.
    #[inline]
    pub fn array_class(&'static self) -> &'static Class {
        let link = &self.state.array_class;
        link.get().unwrap_or_else(|| Self::synthesize(link, BasicType::Reference, Some(self)))
    }

    #[cold]
    fn synthesize(link: &Link<Class>, basic_type: BasicType, component: Option<&'static Class>) -> &'static Class {
        let _creating = CREATING.lock();
        if let Some(class) = link.get() {
            return class;
        }
        let owner = component.map_or(Loader::boot(), Class::owner);
        let arena = &owner.arena;
        let place = &mut arena.reserve::<Class>(1)[0];
        let id = place.as_ptr() as usize as u32;
        let (superclass, interfaces, name) = match component {
            Some(component) => (
                Some(jdk::OBJECT.core()),
                arena.keep_slice(&[jdk::CLONEABLE.core(), jdk::SERIALIZABLE.core()]),
                arena.keep_slice(&[b"[", &component.descriptor()[..]].concat()),
            ),
            None => (None, &[][..], basic_type.java_name().as_bytes()),
        };
        let supertypes = superclass.iter().chain(interfaces).map(|class| class.id());
        let element_type = component.map_or(BasicType::Byte, |component| component.basic_type);
        let shape = if element_type == BasicType::Reference { Shape::ReferenceArray } else { Shape::PrimitiveArray };
        let access = component.map_or(AccessFlags::PUBLIC, |component| component.flags & AccessFlags::PUBLIC);
        let class = &*place.write(Class {
            layout: Layout::array(shape, element_type.size()),
            supertypes: Supertypes::new(arena, [id].into_iter().chain(supertypes)),
            component,
            state: ClassState::default(),
            name,
            flags: access | AccessFlags::FINAL | AccessFlags::ABSTRACT,
            traits: component.map_or(ClassTraits::BOOT, |component| component.traits & ClassTraits::BOOT),
            basic_type,
            this_class: CpIndex(0),
            depth: 1,
            attributes_offset: 0,
            fields_end: 0,
            statics_size: 0,
            static_references: 0,
            declared_fields: 0,
            superclass,
            interfaces,
            all_interfaces: interfaces,
            pool: ConstantPool::new(&[], &[]),
            methods: &[],
            fields: &[],
            method_index: Default::default(),
            field_index: Default::default(),
        });
        class.set_init_state(InitState::Initialized);
        class.adopt(owner);
        link.set_once(class)
    }
}
