//! Java values as Rust code passes them to and from Java methods.

use rjvm_classfile::BasicType;
use rjvm_heap::Obj;

use crate::{Handle, Thread};

/// `boolean`, `byte`, `char` and `short` are `Int`, as on the operand stack (JVMS 2.11.1).
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Void,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Reference(Option<Handle>),
}

impl Value {
    pub const NULL: Value = Value::Reference(None);

    /// What a frame's slot holds for this value. A reference's bits are good until the next collection.
    #[inline]
    pub fn to_bits(self, thread: &Thread) -> u64 {
        match self {
            Value::Void => 0,
            Value::Int(value) => u64::from(value as u32),
            Value::Long(value) => value as u64,
            Value::Float(value) => u64::from(value.to_bits()),
            Value::Double(value) => value.to_bits(),
            Value::Reference(handle) => u64::from(Obj::bits_of(handle.map(|handle| handle.get(thread)))),
        }
    }

    /// Reads a slot's or a C function's bits, ignoring those beyond the type's width.
    ///
    /// # Safety
    /// For a reference, `bits` is null or refers to an object, and there has been no collection since it was read.
    #[inline]
    pub unsafe fn from_bits(thread: &Thread, kind: BasicType, bits: u64) -> Value {
        match kind {
            BasicType::Void => Value::Void,
            BasicType::Boolean => Value::Int(i32::from(bits as u8 != 0)),
            BasicType::Byte => Value::Int(i32::from(bits as i8)),
            BasicType::Char => Value::Int(i32::from(bits as u16)),
            BasicType::Short => Value::Int(i32::from(bits as i16)),
            BasicType::Int => Value::Int(bits as i32),
            BasicType::Long => Value::Long(bits as i64),
            BasicType::Float => Value::Float(f32::from_bits(bits as u32)),
            BasicType::Double => Value::Double(f64::from_bits(bits)),
            // SAFETY: the caller's promise.
            BasicType::Reference => Value::Reference(thread.handle_or_null(unsafe { Obj::from_bits(bits as u32) })),
        }
    }

    /// Reads the field or element of type `kind` at `offset`.
    pub fn load(thread: &Thread, object: Obj, offset: usize, kind: BasicType) -> Value {
        let bits = match kind.size() {
            _ if kind == BasicType::Reference => u64::from(Obj::bits_of(object.get_reference(offset))),
            1 => u64::from(object.get::<u8>(offset)),
            2 => u64::from(object.get::<u16>(offset)),
            4 => u64::from(object.get::<u32>(offset)),
            _ => object.get(offset),
        };
        // SAFETY: a reference was just read from an object that the thread can see.
        unsafe { Self::from_bits(thread, kind, bits) }
    }

    /// Writes the field or element of type `kind` at `offset`. The value is of that type.
    pub fn store(self, thread: &Thread, object: Obj, offset: usize, kind: BasicType) {
        let bits = self.to_bits(thread);
        match kind.size() {
            _ if kind == BasicType::Reference => object.set_reference(offset, self.handle().map(|it| it.get(thread))),
            1 => object.set(offset, bits as u8),
            2 => object.set(offset, bits as u16),
            4 => object.set(offset, bits as u32),
            _ => object.set(offset, bits),
        }
    }

    /// The object, unless this is null or no reference.
    pub fn handle(self) -> Option<Handle> {
        if let Value::Reference(handle) = self { handle } else { None }
    }

    pub fn int(self) -> Option<i32> {
        if let Value::Int(value) = self { Some(value) } else { None }
    }

    pub fn long(self) -> Option<i64> {
        if let Value::Long(value) = self { Some(value) } else { None }
    }

    pub fn is_true(self) -> bool {
        self.int().is_some_and(|value| value != 0)
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value::$variant(value.into())
            }
        })*
    };
}
conversions!(bool => Int, i8 => Int, u16 => Int, i16 => Int, i32 => Int, i64 => Long, f32 => Float, f64 => Double);
conversions!(Handle => Reference, Option<Handle> => Reference);
