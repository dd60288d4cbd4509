//! Tables of typed Rust functions, found by the Java names of the methods that they implement.
//!
//! ```text
//! natives! {
//!     "java/lang/Object" {
//!         "getClass" => |t: &mut Thread, this: Handle| this.class(t),
//!         "wait" | "wait0" => wait,
//!         "indexOf(Ljava/lang/String;)I" => index_of,
//!     }
//! }
//! ```
//!
//! A function takes the thread, the receiver if there is one, and the parameters. Its Rust types must fit the method's
//! descriptor, and the first entry that fits wins, so overloads and the variants of each JDK are told apart by type.
//! Where only the classes differ, the descriptor follows the name. A table is code, and costs nothing until it is asked.

pub mod leaf;
pub mod native;

use rjvm_classfile::BasicType;
use rjvm_runtime::Method;

/// As the last parameter, stands for any further arguments.
pub struct Rest;

/// In place of a descriptor's letter: any type, or as a parameter any number of them.
const ANY: u8 = b'*';

/// The descriptor letters of a function's arguments and result. Every reference is `L`.
#[derive(Clone, Copy)]
pub struct Signature {
    arguments: &'static [u8],
    result: u8,
}

fn letter(kind: BasicType) -> u8 {
    if kind == BasicType::Reference { b'L' } else { kind.letter() }
}

impl Signature {
    /// A `void` method ignores the function's result.
    #[inline(never)]
    pub fn fits(self, method: &Method) -> bool {
        let (fixed, limit) = match self.arguments.strip_suffix(&[ANY]) {
            Some(fixed) => (fixed, fixed.len()),
            None => (self.arguments, usize::MAX),
        };
        method.argument_types().take(limit).map(letter).eq(fixed.iter().copied())
            && (method.result == BasicType::Void || [ANY, letter(method.result)].contains(&self.result))
    }
}

/// Whether `pattern` is `name`, alone or followed by the method's descriptor, or a start of `name` followed by `*`.
#[inline(never)]
pub fn is_named(pattern: &str, name: &[u8], method: &Method) -> bool {
    match pattern.as_bytes() {
        [start @ .., ANY] => name.starts_with(start),
        pattern => pattern.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest == method.descriptor()),
    }
}

/// A primitive as a frame's slot holds it.
pub trait Scalar: Copy {
    const LETTER: u8;
    fn from_slot(bits: u64) -> Self;
    fn to_slot(self) -> u64;
}

macro_rules! scalars {
    ($($type:ty: $letter:literal, $from:expr, $to:expr;)*) => {$(
        impl Scalar for $type {
            const LETTER: u8 = $letter;
            #[inline(always)]
            fn from_slot(bits: u64) -> Self {
                $from(bits)
            }
            #[inline(always)]
            fn to_slot(self) -> u64 {
                $to(self)
            }
        }
    )*};
}

scalars! {
    (): b'V', |_| (), |()| 0;
    bool: b'Z', |bits| bits as u8 != 0, u64::from;
    i8: b'B', |bits| bits as i8, |value| u64::from(value as u32);
    u16: b'C', |bits| bits as u16, u64::from;
    i16: b'S', |bits| bits as i16, |value| u64::from(value as u32);
    i32: b'I', |bits| bits as i32, |value| u64::from(value as u32);
    i64: b'J', u64::cast_signed, i64::cast_unsigned;
    f32: b'F', |bits| f32::from_bits(bits as u32), |value: f32| u64::from(value.to_bits());
    f64: b'D', f64::from_bits, f64::to_bits;
}

/// Invokes a macro with each length of parameter list that a function may have.
macro_rules! for_each_arity {
    ($each:ident) => { for_each_arity!($each [] A 0 B 1 C 2 D 3 E 4 G 5 H 6 I 7 J 8 K 9 L 10); };
    ($each:ident [$($done:tt)*]) => { $each!($($done)*); };
    ($each:ident [$($done:tt)*] $type:ident $index:tt $($rest:tt)*) => {
        $each!($($done)*);
        for_each_arity!($each [$($done)* $type $index] $($rest)*);
    };
}
use for_each_arity;

/// Defines `natives`, which finds a method's native. See [`native`] for the types that it may use.
macro_rules! natives {
    ($($($class:literal)|+ { $($($name:literal)|+ => $function:expr,)* })*) => {
        pub(crate) fn natives(method: &rjvm_runtime::Method) -> Option<$crate::table::native::Call> {
            use $crate::table::native::Function;
            $(if $(method.class().name() == $class.as_bytes())||+ {
                let name = method.name();
                $(if ($($crate::table::is_named($name, name, method))||+)
                    && Function::signature(&$function).fits(method)
                {
                    return Some(|thread, _, arguments| Function::run(&$function, thread, arguments));
                })*
            })*
            None
        }
    };
}
pub(crate) use natives;

/// Defines `intrinsics`, which finds a method's intrinsic. See [`leaf`] for the types that it may use.
macro_rules! intrinsics {
    ($($($class:literal)|+ { $($($name:literal)|+ => $function:expr,)* })*) => {
        pub(crate) fn intrinsics(method: &rjvm_runtime::Method) -> Option<rjvm_runtime::Intrinsic> {
            use $crate::table::leaf::Function;
            $(if $(method.class().name() == $class.as_bytes())||+ {
                let name = method.name();
                $(if ($($crate::table::is_named($name, name, method))||+)
                    && Function::signature(&$function).fits(method)
                {
                    return Some(|thread, arguments| Function::run(&$function, thread, arguments));
                })*
            })*
            None
        }
    };
}
pub(crate) use intrinsics;
