//! Between Rust's values and Java's.

use rjvm_classfile::{BasicType, descriptor};
use rjvm_runtime::{Class, Handle, JResult, Thread, Value, boxing, jdk, strings};
use smallvec::{SmallVec, smallvec};

use super::Object;
use super::error::Fault;

/// A Rust value that can be passed to Java.
///
/// | Rust | Java |
/// |---|---|
/// | `bool`, `i8`, `u16`, `i16`, `i32`, `i64`, `f32`, `f64` | `boolean`, `byte`, `char`, `short`, `int`, `long`, `float`, `double`, or the box |
/// | `&str`, `String` | `String` |
/// | slices and `Vec`s of `u8`, `i8`, `u16`, `i16`, `i32`, `i64`, `f32`, `f64` | a copy, as an array of that primitive |
/// | slices and `Vec`s of `&str`, `String` or [`Object`] | a copy, as `String[]` or `Object[]` |
/// | [`Object`] | any reference |
/// | `Option` of these | `None` is null |
/// | `()` | `void` |
pub trait ToJava: Put {}

/// A Rust value that can be made from Java's. The types are the owned ones of [`ToJava`], and `()` ignores any value.
/// A lone surrogate in a string becomes U+FFFD.
pub trait FromJava: Take {}

/// The arguments of a call: a tuple of up to ten [`ToJava`] values, such as `()`, `(1,)` or `("a", 2.0)`.
pub trait Arguments: PutAll {}

/// The parameters of a native method: a tuple of up to ten [`FromJava`] values.
pub trait Parameters: TakeAll {}

impl<T: Put + ?Sized> ToJava for T {}
impl<T: Take> FromJava for T {}
impl<T: PutAll> Arguments for T {}
impl<T: TakeAll> Parameters for T {}

/// A value with its type, which `Value` alone does not tell for the small integers.
#[derive(Clone, Copy)]
pub struct Typed(pub BasicType, pub Value);

pub type TypedList = SmallVec<[Typed; 4]>;

/// These four cannot be named outside the crate, which seals the public ones.
pub trait Put {
    fn put(&self, thread: &mut Thread) -> JResult<Typed>;
}

pub trait Take: Sized {
    fn take(thread: &Thread, value: Typed) -> Option<Self>;
}

pub trait PutAll {
    fn put_all(&self, thread: &mut Thread) -> JResult<TypedList>;
}

pub trait TakeAll: Sized {
    const COUNT: usize;
    fn take_all(thread: &Thread, values: &[Typed]) -> Result<Self, Fault>;
}

impl Typed {
    pub fn reference(object: impl Into<Option<Handle>>) -> Typed {
        Typed(BasicType::Reference, Value::Reference(object.into()))
    }

    pub fn describe(self, thread: &Thread) -> String {
        match self.1 {
            Value::Reference(Some(object)) => descriptor::source_name(object.class(thread).name()),
            Value::Reference(None) => "null".into(),
            _ => self.0.java_name().into(),
        }
    }

    /// The value as a primitive of type `wanted`, by widening and unboxing (JLS 5.3).
    #[inline]
    fn primitive(self, thread: &Thread, wanted: BasicType) -> Option<Value> {
        match self.1 {
            value if self.0 == wanted => Some(value),
            Value::Reference(object) => boxing::unbox(thread, object?.get(thread), wanted),
            value => boxing::widen(value, self.0, wanted),
        }
    }

    /// The value as one of class `wanted`, if a Java call would take it for that.
    #[inline]
    pub fn convert(self, thread: &mut Thread, wanted: &Class) -> JResult<Option<Value>> {
        if wanted.is_primitive() {
            return Ok(self.primitive(thread, wanted.basic_type));
        }
        let object = boxing::to_object(thread, self.0, self.1)?;
        Ok(object.is_none_or(|object| object.class(thread).is_subtype_of(wanted)).then_some(object.into()))
    }

    #[inline]
    pub fn into_rust<T: Take>(self, thread: &Thread) -> Result<T, Fault> {
        let misfit = || format!("a Java {} is no {}", self.describe(thread), std::any::type_name::<T>());
        T::take(thread, self).ok_or_else(|| Fault::Misuse(misfit()))
    }
}

macro_rules! primitives {
    ($($type:ty: $kind:ident, $variant:ident($value:ident) => $narrowed:expr;)*) => {$(
        impl Put for $type {
            #[inline]
            fn put(&self, _: &mut Thread) -> JResult<Typed> {
                Ok(Typed(BasicType::$kind, (*self).into()))
            }
        }

        impl Take for $type {
            #[inline]
            fn take(thread: &Thread, value: Typed) -> Option<Self> {
                let Value::$variant($value) = value.primitive(thread, BasicType::$kind)? else { return None };
                Some($narrowed)
            }
        }
    )*};
}

primitives! {
    bool: Boolean, Int(value) => value != 0;
    i8: Byte, Int(value) => value as i8;
    u16: Char, Int(value) => value as u16;
    i16: Short, Int(value) => value as i16;
    i32: Int, Int(value) => value;
    i64: Long, Long(value) => value;
    f32: Float, Float(value) => value;
    f64: Double, Double(value) => value;
}

macro_rules! primitive_arrays {
    ($($type:ty),*) => {$(
        impl Put for [$type] {
            fn put(&self, thread: &mut Thread) -> JResult<Typed> {
                thread.new_primitive_array(self).map(Typed::reference)
            }
        }

        impl Take for Vec<$type> {
            fn take(thread: &Thread, value: Typed) -> Option<Self> {
                let array = value.1.handle()?.get(thread);
                let fits = Class::of(array).component()?.basic_type == <$type as rjvm_runtime::thread::Element>::TYPE;
                Some(array.as_array().filter(|_| fits)?.as_slice().to_vec())
            }
        }
    )*};
}
primitive_arrays!(u8, i8, u16, i16, i32, i64, f32, f64);

macro_rules! reference_arrays {
    ($($type:ty: $component:ident),*) => {$(
        impl Put for [$type] {
            fn put(&self, thread: &mut Thread) -> JResult<Typed> {
                let array = thread.new_array_of(jdk::$component.core(), self, |thread, it| Ok(it.put(thread)?.1.handle()));
                array.map(Typed::reference)
            }
        }
    )*};
}
reference_arrays!(&str: STRING, String: STRING, Object: OBJECT);

fn take_elements<T: Take>(thread: &Thread, array: Typed) -> Option<Vec<T>> {
    let elements = array.1.handle()?.get(thread).as_reference_array()?.iter();
    let take = |element| {
        let mark = thread.open_handles();
        let taken = T::take(thread, Typed::reference(thread.handle_or_null(element)));
        thread.close_handles(mark);
        taken
    };
    elements.map(take).collect()
}

impl Take for Vec<String> {
    fn take(thread: &Thread, value: Typed) -> Option<Self> {
        take_elements(thread, value)
    }
}

impl Take for Vec<Object> {
    fn take(thread: &Thread, value: Typed) -> Option<Self> {
        take_elements(thread, value)
    }
}

impl<T> Put for Vec<T>
where
    [T]: Put,
{
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        self.as_slice().put(thread)
    }
}

impl<T, const N: usize> Put for [T; N]
where
    [T]: Put,
{
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        self.as_slice().put(thread)
    }
}

impl<T: Put + ?Sized> Put for &T {
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        T::put(self, thread)
    }
}

impl Put for str {
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        strings::new(thread, self).map(Typed::reference)
    }
}

impl Put for String {
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        self.as_str().put(thread)
    }
}

impl Take for String {
    fn take(thread: &Thread, value: Typed) -> Option<Self> {
        let object = value.1.handle()?.get(thread);
        jdk::STRING.is(Class::of(object)).then(|| strings::to_string(object))
    }
}

impl Put for Object {
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        Ok(Typed::reference(self.handle(thread)))
    }
}

impl Take for Object {
    fn take(thread: &Thread, value: Typed) -> Option<Self> {
        Some(Object::new(thread, value.1.handle()?))
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, thread: &mut Thread) -> JResult<Typed> {
        self.as_ref().map_or(Ok(Typed::reference(None)), |value| value.put(thread))
    }
}

impl<T: Take> Take for Option<T> {
    fn take(thread: &Thread, value: Typed) -> Option<Self> {
        if matches!(value.1, Value::Reference(None)) { Some(None) } else { T::take(thread, value).map(Some) }
    }
}

impl Put for () {
    fn put(&self, _: &mut Thread) -> JResult<Typed> {
        Ok(Typed(BasicType::Void, Value::Void))
    }
}

impl Take for () {
    fn take(_: &Thread, _: Typed) -> Option<Self> {
        Some(())
    }
}

macro_rules! tuples {
    ([$($type:ident $index:tt)*] $($next:ident $next_index:tt $($rest:tt)*)?) => {
        impl<$($type: Put),*> PutAll for ($($type,)*) {
            #[inline]
            fn put_all(&self, _thread: &mut Thread) -> JResult<TypedList> {
                Ok(smallvec![$(self.$index.put(_thread)?),*])
            }
        }

        impl<$($type: Take),*> TakeAll for ($($type,)*) {
            const COUNT: usize = <[usize]>::len(&[$($index),*]);

            fn take_all(_thread: &Thread, _values: &[Typed]) -> Result<Self, Fault> {
                Ok(($(_values[$index].into_rust::<$type>(_thread)?,)*))
            }
        }

        tuples!(@next [$($type $index)*] $($next $next_index $($rest)*)?);
    };
    (@next [$($done:tt)*]) => {};
    (@next [$($done:tt)*] $type:ident $index:tt $($rest:tt)*) => { tuples!([$($done)* $type $index] $($rest)*); };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);
