//! Natives: functions of `&mut Thread`, which run on a frame of their own and may collect and throw.
//!
//! Parameters are primitives, `Handle`, `&'static Class` for a mirror, or an `Option` of these two; a null for one
//! without `Option` throws `NullPointerException`. Results are the same, `String`, `Value`, or a `JResult` of one.

use rjvm_runtime::{Arguments, Class, Handle, JResult, NativeBinding, Thread, Value, strings};

use super::{ANY, Rest, Scalar, Signature, for_each_arity};

pub type Call = fn(&mut Thread, &'static NativeBinding, Arguments) -> JResult<u64>;

pub trait Parameter: Sized {
    const LETTER: u8 = b'L';
    fn read(thread: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self>;
}

impl<T: Scalar> Parameter for T {
    const LETTER: u8 = T::LETTER;
    #[inline(always)]
    fn read(_: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self> {
        Ok(T::from_slot(arguments.bits(index)))
    }
}

impl Parameter for Rest {
    const LETTER: u8 = ANY;
    fn read(_: &mut Thread, _: Arguments, _: usize) -> JResult<Self> {
        Ok(Rest)
    }
}

impl Parameter for Option<Handle> {
    #[inline(always)]
    fn read(_: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self> {
        Ok(arguments.handle(index))
    }
}

impl Parameter for Handle {
    #[inline(always)]
    fn read(thread: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self> {
        thread.non_null(arguments.handle(index))
    }
}

impl Parameter for Option<&'static Class> {
    #[inline]
    fn read(thread: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self> {
        Ok(arguments.object(thread, index).and_then(Class::of_mirror))
    }
}

impl Parameter for &'static Class {
    #[inline]
    fn read(thread: &mut Thread, arguments: Arguments, index: usize) -> JResult<Self> {
        let class = Option::<Self>::read(thread, arguments, index)?;
        thread.non_null(class)
    }
}

pub trait Outcome {
    const LETTER: u8 = b'L';
    fn finish(self, thread: &mut Thread) -> JResult<u64>;
}

impl<T: Scalar> Outcome for T {
    const LETTER: u8 = T::LETTER;
    #[inline(always)]
    fn finish(self, _: &mut Thread) -> JResult<u64> {
        Ok(self.to_slot())
    }
}

impl Outcome for Value {
    const LETTER: u8 = ANY;
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        Ok(self.to_bits(thread))
    }
}

impl Outcome for Handle {
    #[inline]
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        Ok(self.get(thread).bits().into())
    }
}

impl Outcome for &'static Class {
    #[inline]
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        self.mirror(thread).finish(thread)
    }
}

impl Outcome for String {
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        strings::new(thread, &self).finish(thread)
    }
}

/// `None` is null.
impl<T: Outcome> Outcome for Option<T> {
    const LETTER: u8 = T::LETTER;
    #[inline]
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        self.map_or(Ok(0), |value| value.finish(thread))
    }
}

impl<T: Outcome> Outcome for JResult<T> {
    const LETTER: u8 = T::LETTER;
    #[inline]
    fn finish(self, thread: &mut Thread) -> JResult<u64> {
        self?.finish(thread)
    }
}

/// `Parameters` is the tuple of the function's parameter types.
pub trait Function<Parameters> {
    fn signature(&self) -> Signature;
    fn run(&self, thread: &mut Thread, arguments: Arguments) -> JResult<u64>;
}

macro_rules! function {
    ($($type:ident $index:tt)*) => {
        impl<F: Fn(&mut Thread, $($type),*) -> R, R: Outcome, $($type: Parameter),*> Function<($($type,)*)> for F {
            fn signature(&self) -> Signature {
                Signature { arguments: &[$($type::LETTER),*], result: R::LETTER }
            }

            #[inline(always)]
            fn run(&self, thread: &mut Thread, _arguments: Arguments) -> JResult<u64> {
                let _values = ($($type::read(thread, _arguments, $index)?,)*);
                self(thread, $(_values.$index),*).finish(thread)
            }
        }
    };
}
for_each_arity!(function);
