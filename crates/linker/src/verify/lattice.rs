//! Classes and arrays as verification types: which is assignable to which, and what two have in common.
//!
//! Programs can see which classes get loaded, so one is loaded only when names cannot settle the question.

use rjvm_classfile::{BasicType, FieldType, names};
use rustc_hash::FxHashMap;

use super::error::{Failure, Place, Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::types::Type;

#[derive(Clone, Copy)]
enum Shape<'a, Class> {
    Unloaded(&'a [u8]),
    Loaded(Class),
    PrimitiveArray(BasicType),
    ReferenceArray(Type),
}

pub(super) struct Lattice<'a, H: Hierarchy> {
    pub hierarchy: &'a mut H,
    /// Each type, and the array of it once that has been needed.
    entries: Vec<(Shape<'a, H::Class>, Option<Type>)>,
    by_name: FxHashMap<&'a [u8], Type>,
    /// Types that no name stands for: the current loader may know another class by the same name.
    by_class: FxHashMap<H::Class, Type>,
}

impl<'a, H: Hierarchy> Lattice<'a, H> {
    pub fn new(hierarchy: &'a mut H) -> Self {
        let by_name = FxHashMap::with_capacity_and_hasher(48, Default::default());
        let mut lattice = Lattice { hierarchy, entries: Vec::with_capacity(64), by_name, by_class: Default::default() };
        lattice.class(names::OBJECT);
        for element in BasicType::ALL {
            lattice.add(Shape::PrimitiveArray(element));
        }
        lattice
    }

    fn add(&mut self, shape: Shape<'a, H::Class>) -> Type {
        self.entries.push((shape, None));
        Type::named(self.entries.len() - 1)
    }

    fn shape(&self, ty: Type) -> Option<Shape<'a, H::Class>> {
        Some(self.entries[ty.number()?].0)
    }

    /// The type of the current class, which `name` stands for unless the class is hidden.
    pub fn current(&mut self, name: &'a [u8]) -> Type {
        let class = self.hierarchy.current();
        if self.hierarchy.current_is_hidden() {
            return self.of_loaded(class);
        }
        let ty = self.class(name);
        self.remember(ty, class);
        ty
    }

    fn of_loaded(&mut self, class: H::Class) -> Type {
        if self.hierarchy.superclass(class).is_none() {
            return Type::OBJECT;
        }
        self.by_class.get(&class).copied().unwrap_or_else(|| {
            let ty = self.add(Shape::Loaded(class));
            self.by_class.insert(class, ty);
            ty
        })
    }

    /// The type that a `CONSTANT_Class` of this name stands for.
    pub fn class_or_array(&mut self, name: &'a [u8]) -> Type {
        if name.starts_with(b"[") { self.of_descriptor(FieldType::new(name)) } else { self.class(name) }
    }

    pub fn class(&mut self, name: &'a [u8]) -> Type {
        *self.by_name.entry(name).or_insert_with(|| {
            self.entries.push((Shape::Unloaded(name), None));
            Type::named(self.entries.len() - 1)
        })
    }

    /// `top` for `V`.
    pub fn of_descriptor(&mut self, descriptor: FieldType<'a>) -> Type {
        let (element, dimensions) = (descriptor.element(), descriptor.dimensions());
        let (base, more) = match element.class_name() {
            Some(name) => (self.class(name), dimensions),
            None if dimensions > 0 => (Self::primitive_array(element.basic_type()), dimensions - 1),
            None => return element.basic_type().kind().map_or(Type::TOP, Type::of_kind),
        };
        (0..more).fold(base, |component, _| self.array_of(component))
    }

    pub fn primitive_array(element: BasicType) -> Type {
        Type::named(1 + element as usize)
    }

    pub fn array_of(&mut self, component: Type) -> Type {
        let Some(number) = component.number() else { return Type::TOP };
        self.entries[number].1.unwrap_or_else(|| {
            let array = self.add(Shape::ReferenceArray(component));
            *self.entries[number].1.insert(array)
        })
    }

    /// The component type of an array of references.
    pub fn component(&self, array: Type) -> Option<Type> {
        if let Shape::ReferenceArray(component) = self.shape(array)? { Some(component) } else { None }
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.shape(ty), Some(Shape::PrimitiveArray(_) | Shape::ReferenceArray(_)))
    }

    fn remember(&mut self, ty: Type, class: H::Class) {
        if let Some(number) = ty.number() {
            self.entries[number].0 = Shape::Loaded(class);
        }
    }

    /// The class behind a type; `None` for arrays and all else.
    pub fn load(&mut self, ty: Type) -> Verdict<H, Option<H::Class>> {
        Ok(match self.shape(ty) {
            Some(Shape::Loaded(class)) => Some(class),
            Some(Shape::Unloaded(name)) => {
                let class = self.hierarchy.load(name).map_err(Failure::Load)?;
                self.remember(ty, class);
                Some(class)
            }
            _ => None,
        })
    }

    /// `class` and its superclasses.
    pub fn ancestry(&self, class: H::Class) -> impl Iterator<Item = H::Class> {
        std::iter::successors(Some(class), |&class| self.hierarchy.superclass(class))
    }

    /// JVMS 4.10.1.2.
    #[inline]
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Verdict<H, bool> {
        if from == to || to == Type::TOP {
            return Ok(true);
        }
        match (from.number(), to.number()) {
            (_, None) => Ok(false),
            (None, _) => Ok(from == Type::NULL),
            _ if to == Type::OBJECT => Ok(true),
            _ => self.is_subtype(from, to),
        }
    }

    fn is_subtype(&mut self, from: Type, to: Type) -> Verdict<H, bool> {
        let Some(target) = self.load(to)? else {
            let components = self.component(from).zip(self.component(to));
            return components.map_or(Ok(false), |(from, to)| self.is_assignable(from, to));
        };
        if self.is_array(from) {
            return Ok(matches!(self.hierarchy.name(target), b"java/lang/Cloneable" | b"java/io/Serializable"));
        }
        if self.hierarchy.is_interface(target) {
            return Ok(true);
        }
        Ok(self.load(from)?.is_some_and(|source| self.ancestry(source).any(|class| class == target)))
    }

    #[inline]
    pub fn require(&mut self, place: Place, found: Type, expected: Type) -> Verdict<H> {
        if self.is_assignable(found, expected)? { Ok(()) } else { Err(self.mismatch(place, found, expected)) }
    }

    /// JVMS 4.10.2.2: the nearest type that takes both. It is `old` itself wherever that will do.
    pub fn merge(&mut self, old: Type, new: Type) -> Verdict<H, Type> {
        match (old.number(), new.number()) {
            _ if old == new => return Ok(old),
            (Some(_), None) if new == Type::NULL => return Ok(old),
            (None, Some(_)) if old == Type::NULL => return Ok(new),
            (None, _) | (_, None) => return Ok(Type::TOP),
            _ => {}
        }
        if let Some((old, new)) = self.component(old).zip(self.component(new)) {
            let component = self.merge(old, new)?;
            return Ok(self.array_of(component));
        }
        if [old, new].iter().any(|&ty| ty == Type::OBJECT || self.is_array(ty)) {
            return Ok(Type::OBJECT);
        }
        if self.load(old)?.is_some_and(|class| self.hierarchy.is_interface(class)) {
            return Ok(old);
        }
        let Some((first, second)) = self.load(old)?.zip(self.load(new)?) else { return Ok(Type::TOP) };
        let [first_line, second_line] = [first, second].map(|class| self.ancestry(class).collect::<Vec<_>>());
        let shared = first_line.iter().rev().zip(second_line.iter().rev()).take_while(|(a, b)| a == b);
        Ok(match shared.last() {
            Some((&common, _)) if common == first => old,
            Some((&common, _)) if common == second => new,
            Some((&common, _)) => self.of_loaded(common),
            None => Type::OBJECT,
        })
    }

    pub fn describe(&self, ty: Type) -> String {
        match (self.shape(ty), ty.new_at(), ty.subroutine()) {
            (Some(Shape::Unloaded(name)), ..) => names::binary_name(name),
            (Some(Shape::Loaded(class)), ..) => names::binary_name(self.hierarchy.name(class)),
            (Some(Shape::PrimitiveArray(element)), ..) => format!("{}[]", element.java_name()),
            (Some(Shape::ReferenceArray(component)), ..) => self.describe(component) + "[]",
            (_, Some(bci), _) => format!("the uninitialized object from offset {bci}"),
            (_, _, Some(_)) => "a return address".into(),
            _ => match ty {
                Type::INT => "int",
                Type::FLOAT => "float",
                Type::LONG => "long",
                Type::DOUBLE => "double",
                Type::NULL => "null",
                Type::UNINITIALIZED_THIS => "uninitialized this",
                _ => "no usable value",
            }
            .into(),
        }
    }

    #[cold]
    pub fn mismatch(&self, place: Place, found: Type, expected: Type) -> Failure<H::Error> {
        self.unexpected(place, found, &self.describe(expected))
    }

    #[cold]
    pub fn unexpected(&self, place: Place, found: Type, expected: &str) -> Failure<H::Error> {
        Problem::Mismatch { place, expected: expected.into(), found: self.describe(found) }.into()
    }
}
