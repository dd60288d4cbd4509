//! Making objects. The `try_` forms never collect, so intrinsics and the interpreter's fast paths can use them.

use rjvm_classfile::BasicType;
use rjvm_heap::{MAX_ARRAY_LENGTH, Obj, Primitive};

use super::{Handle, Thread};
use crate::{Class, JResult, errors, gc};

/// A Rust type that stands for the elements of a Java array.
pub trait Element: Primitive {
    const TYPE: BasicType;
}

macro_rules! elements {
    ($($type:ty => $basic:ident),*) => { $(impl Element for $type { const TYPE: BasicType = BasicType::$basic; })* };
}
elements!(u8 => Byte, i8 => Byte, u16 => Char, i16 => Short, i32 => Int, i64 => Long, f32 => Float, f64 => Double);

impl Thread {
    /// An instance with default field values. The caller has initialized the class.
    #[inline(always)]
    pub fn try_new_instance(&self, class: &'static Class) -> Option<Obj<'_>> {
        let address = self.buffer.take(class.layout.size as usize)?;
        // SAFETY: the memory is fresh and of the layout's size.
        Some(unsafe { Obj::format(address, &class.layout) })
    }

    #[inline(always)]
    pub fn try_new_array(&self, array_class: &'static Class, length: u32) -> Option<Obj<'_>> {
        let address = self.buffer.take(array_class.layout.array_size(length as usize))?;
        // SAFETY: the memory is fresh and of the array's size.
        Some(unsafe { Obj::format_array(address, &array_class.layout, length) })
    }

    /// An instance with default field values. The caller has initialized the class.
    pub fn new_instance(&mut self, class: &'static Class) -> JResult<Handle> {
        let address = gc::allocate(self, class.layout.size as usize, class)?;
        // SAFETY: the memory is fresh and of the layout's size.
        Ok(self.handle(unsafe { Obj::format(address, &class.layout) }))
    }

    pub fn new_array(&mut self, array_class: &'static Class, length: usize) -> JResult<Handle> {
        assert!(array_class.is_array());
        if length > MAX_ARRAY_LENGTH {
            return Err(self.throw_out_of_memory("Requested array size exceeds VM limit"));
        }
        let address = gc::allocate(self, array_class.layout.array_size(length), array_class)?;
        // SAFETY: the memory is fresh and of the array's size.
        Ok(self.handle(unsafe { Obj::format_array(address, &array_class.layout, length as u32) }))
    }

    /// A length that Java code gave, or `NegativeArraySizeException`.
    pub fn checked_length(&mut self, length: i32) -> JResult<usize> {
        usize::try_from(length).map_err(|_| self.throw(&errors::NEGATIVE_ARRAY_SIZE_EXCEPTION, length))
    }

    /// Nested arrays, as `multianewarray` makes them. The class has at least as many dimensions as there are lengths.
    pub fn new_nested_arrays(&mut self, array_class: &'static Class, lengths: &[i32]) -> JResult<Handle> {
        for &length in lengths {
            self.checked_length(length)?;
        }
        let array = self.new_array(array_class, lengths[0] as usize)?;
        if let (Some(component), [length, inner @ ..]) = (array_class.component(), lengths)
            && !inner.is_empty()
        {
            for index in 0..*length as usize {
                self.scoped(|thread| {
                    let element = thread.new_nested_arrays(component, inner)?;
                    thread.put_element(array, index, Some(element));
                    Ok(())
                })?;
            }
        }
        Ok(array)
    }

    pub fn new_primitive_array<T: Element>(&mut self, values: &[T]) -> JResult<Handle> {
        let array = self.new_array(Class::primitive_array(T::TYPE), values.len())?;
        array.get(self).as_array().expect("an array of T").write(0, values);
        Ok(array)
    }

    /// An array of `component`, whose elements `make` gives one by one, each in a handle scope of its own.
    pub fn new_array_of<T>(
        &mut self,
        component: &'static Class,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut make: impl FnMut(&mut Thread, T) -> JResult<Option<Handle>>,
    ) -> JResult<Handle> {
        let items = items.into_iter();
        let array = self.new_array(component.array_class(), items.len())?;
        for (index, item) in items.enumerate() {
            self.scoped(|thread| make(thread, item).map(|element| thread.put_element(array, index, element)))?;
        }
        Ok(array)
    }

    /// Stores into an array of references. The caller has checked the index and the element's class.
    pub fn put_element(&self, array: Handle, index: usize, element: Option<Handle>) {
        let array = array.get(self).as_reference_array().expect("an array of references");
        array.put(index, element.map(|element| element.get(self)));
    }

    /// A shallow copy, as `Object.clone` makes it.
    pub fn new_copy(&mut self, original: Handle) -> JResult<Handle> {
        let class = original.class(self);
        let copy = match original.get(self).length() {
            Some(length) => self.new_array(class, length)?,
            None => self.new_instance(class)?,
        };
        copy.get(self).copy_contents_from(original.get(self));
        Ok(copy)
    }
}
