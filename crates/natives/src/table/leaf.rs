//! Intrinsics: functions of `&Thread`, which run without a frame and can neither collect nor throw.
//!
//! Parameters are primitives, `Obj`, `Array`, `&'static Class` for a mirror, or `Option<Obj>`. The result is a
//! primitive or a [`Ref`], or an `Option` of one. `None`, or a null for a parameter without `Option`, declines the call:
//! the method's bytecode or native then runs. A native method that has only an intrinsic declines only for a null.

use rjvm_heap::{Array, Primitive};
use rjvm_runtime::{Arguments, Class, Obj, Thread};

use super::{ANY, Rest, Scalar, Signature, for_each_arity};

/// A reference result. It has no lifetime because a closure cannot give one that borrows from its parameters.
pub struct Ref(u32);

impl Ref {
    pub const NULL: Ref = Ref(0);

    #[inline(always)]
    pub fn to<'t>(object: impl Into<Option<Obj<'t>>>) -> Ref {
        Ref(Obj::bits_of(object.into()))
    }
}

pub trait Parameter<'t>: Sized {
    const LETTER: u8 = b'L';
    fn read(thread: &'t Thread, arguments: Arguments, index: usize) -> Option<Self>;
}

impl<T: Scalar> Parameter<'_> for T {
    const LETTER: u8 = T::LETTER;
    #[inline(always)]
    fn read(_: &Thread, arguments: Arguments, index: usize) -> Option<Self> {
        Some(T::from_slot(arguments.bits(index)))
    }
}

impl Parameter<'_> for Rest {
    const LETTER: u8 = ANY;
    fn read(_: &Thread, _: Arguments, _: usize) -> Option<Self> {
        Some(Rest)
    }
}

impl<'t> Parameter<'t> for Option<Obj<'t>> {
    #[inline(always)]
    fn read(thread: &'t Thread, arguments: Arguments, index: usize) -> Option<Self> {
        Some(arguments.object(thread, index))
    }
}

impl<'t> Parameter<'t> for Obj<'t> {
    #[inline(always)]
    fn read(thread: &'t Thread, arguments: Arguments, index: usize) -> Option<Self> {
        arguments.object(thread, index)
    }
}

/// Declines an array whose elements are not as wide as `T`.
impl<'t, T: Primitive> Parameter<'t> for Array<'t, T> {
    #[inline(always)]
    fn read(thread: &'t Thread, arguments: Arguments, index: usize) -> Option<Self> {
        arguments.object(thread, index)?.as_array()
    }
}

impl Parameter<'_> for &'static Class {
    #[inline(always)]
    fn read(thread: &Thread, arguments: Arguments, index: usize) -> Option<Self> {
        Class::of_mirror(arguments.object(thread, index)?)
    }
}

pub trait Outcome {
    const LETTER: u8;
    fn finish(self) -> Option<u64>;
}

impl<T: Scalar> Outcome for T {
    const LETTER: u8 = T::LETTER;
    #[inline(always)]
    fn finish(self) -> Option<u64> {
        Some(self.to_slot())
    }
}

impl Outcome for Ref {
    const LETTER: u8 = b'L';
    #[inline(always)]
    fn finish(self) -> Option<u64> {
        Some(self.0.into())
    }
}

impl<T: Outcome> Outcome for Option<T> {
    const LETTER: u8 = T::LETTER;
    #[inline(always)]
    fn finish(self) -> Option<u64> {
        self?.finish()
    }
}

/// `Parameters` is the tuple of the function's parameter types.
pub trait Function<'t, Parameters> {
    fn signature(&self) -> Signature;
    fn run(&self, thread: &'t Thread, arguments: Arguments) -> Option<u64>;
}

macro_rules! function {
    ($($type:ident $index:tt)*) => {
        impl<'t, F, R: Outcome, $($type: Parameter<'t>),*> Function<'t, ($($type,)*)> for F
        where
            F: Fn(&'t Thread, $($type),*) -> R,
        {
            fn signature(&self) -> Signature {
                Signature { arguments: &[$($type::LETTER),*], result: R::LETTER }
            }

            #[inline(always)]
            fn run(&self, thread: &'t Thread, _arguments: Arguments) -> Option<u64> {
                self(thread, $($type::read(thread, _arguments, $index)?),*).finish()
            }
        }
    };
}
for_each_arity!(function);
