//! The classes that have no class file: primitive types, and array classes (JVMS 5.3.3).

use parking_lot::Mutex;
use rjvm_classfile::{AccessFlags, BasicType, ConstantPool, CpIndex};
use rjvm_heap::{Layout, Shape};

use super::supertypes::Supertypes;
use super::{Class, ClassState, ClassTraits, InitState, Placement};
use crate::arena::{Link, Metadata};
use crate::{KnownClass, Loader, jdk};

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
        let arena = &component.map_or(Loader::boot(), Class::owner).arena;
        let class = match component {
            Some(component) => {
                let supertypes = [&jdk::OBJECT, &jdk::CLONEABLE, &jdk::SERIALIZABLE].map(KnownClass::core);
                Self::build_array(arena.into(), component, supertypes)
            }
            None => Self::build_primitive(arena.into(), basic_type),
        };
        class.adopt_synthetic()
    }

    /// Makes a class from `build_array` or `build_primitive` the one of its name, of which there is none yet.
    pub fn adopt_synthetic(&'static self) -> &'static Class {
        self.set_init_state(InitState::Initialized);
        self.adopt(self.component.map_or(Loader::boot(), Class::owner));
        self.component.map_or(&PRIMITIVES[self.basic_type as usize], |it| &it.state.array_class).set_once(self)
    }

    pub fn build_primitive(placement: Placement, basic_type: BasicType) -> &'static Class {
        Self::build_synthetic(placement, basic_type, None, &[])
    }

    /// `supertypes` are `Object`, `Cloneable` and `Serializable`.
    pub fn build_array(
        placement: Placement,
        component: &'static Class,
        supertypes: [&'static Class; 3],
    ) -> &'static Class {
        Self::build_synthetic(placement, BasicType::Reference, Some(component), &supertypes)
    }

    fn build_synthetic(
        placement: Placement,
        basic_type: BasicType,
        component: Option<&'static Class>,
        supertypes: &[&'static Class],
    ) -> &'static Class {
        let (arena, place) = (placement.details, &mut placement.classes.reserve::<Class>(1)[0]);
        let id = place.as_ptr() as usize as u32;
        let (superclass, interfaces) =
            (supertypes.first().copied(), arena.keep_slice(supertypes.get(1..).unwrap_or(&[])));
        let name = match component {
            Some(component) => arena.keep_slice(&[b"[", &component.descriptor()[..]].concat()),
            None => arena.keep_slice(basic_type.java_name().as_bytes()),
        };
        let supertypes = superclass.iter().chain(interfaces).map(|class| class.id());
        let element_type = component.map_or(BasicType::Byte, |component| component.basic_type);
        let shape = if element_type == BasicType::Reference { Shape::ReferenceArray } else { Shape::PrimitiveArray };
        let access = component.map_or(AccessFlags::PUBLIC, |component| component.flags & AccessFlags::PUBLIC);
        place.write(Class {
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
        })
    }
}
