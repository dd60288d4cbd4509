//! Bit counting and `Math`.

use std::sync::LazyLock;

use libloading::Library;
use rjvm_runtime::Thread;

use crate::table::intrinsics;

/// The C library's functions are within the error that `Math` allows, and far quicker than `StrictMath`'s bytecode.
/// It is opened on first use, since most programs never need it and every start would pay.
// SAFETY: opening the system's maths library runs nothing but its own set-up.
static C_MATH: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libm.so.6") }.ok());

/// Calls a C function of doubles, if its arguments are finite: C and Java disagree on some that are not.
macro_rules! c_math {
    ($name:literal $(, $argument:ident)+) => {
        |_: &Thread, $($argument: f64),+| {
            type Function = extern "C" fn($($argument: f64),+) -> f64;
            // SAFETY: ISO C gives the function this type, and the library stays open.
            static FUNCTION: LazyLock<Option<Function>> = LazyLock::new(|| unsafe { C_MATH.as_ref()?.get($name).ok().map(|it| *it) });
            FUNCTION.filter(|_| $($argument.is_finite())&&+).map(|function| function($($argument),+)).filter(|it| !it.is_nan())
        }
    };
}

intrinsics! {
    "java/lang/Integer" {
        "bitCount" => |_: &Thread, bits: i32| bits.count_ones() as i32,
        "numberOfLeadingZeros" => |_: &Thread, bits: i32| bits.leading_zeros() as i32,
        "numberOfTrailingZeros" => |_: &Thread, bits: i32| bits.trailing_zeros() as i32,
        "reverseBytes" => |_: &Thread, bits: i32| bits.swap_bytes(),
        "reverse" => |_: &Thread, bits: i32| bits.reverse_bits(),
    }
    "java/lang/Long" {
        "bitCount" => |_: &Thread, bits: i64| bits.count_ones() as i32,
        "numberOfLeadingZeros" => |_: &Thread, bits: i64| bits.leading_zeros() as i32,
        "numberOfTrailingZeros" => |_: &Thread, bits: i64| bits.trailing_zeros() as i32,
        "reverseBytes" => |_: &Thread, bits: i64| bits.swap_bytes(),
        "reverse" => |_: &Thread, bits: i64| bits.reverse_bits(),
    }
    "java/lang/Math" {
        "sqrt" => |_: &Thread, x: f64| x.sqrt(),
        "floor" => |_: &Thread, x: f64| libm::floor(x),
        "ceil" => |_: &Thread, x: f64| libm::ceil(x),
        "rint" => |_: &Thread, x: f64| libm::rint(x),
        "fma" => |_: &Thread, x: f64, y: f64, z: f64| libm::fma(x, y, z),
        "fma" => |_: &Thread, x: f32, y: f32, z: f32| libm::fmaf(x, y, z),
        "multiplyHigh" => |_: &Thread, x: i64, y: i64| ((i128::from(x) * i128::from(y)) >> 64) as i64,
        "multiplyExact" => |_: &Thread, x: i64, y: i64| x.checked_mul(y),
        "sin" => c_math!(b"sin", x),
        "cos" => c_math!(b"cos", x),
        "tan" => c_math!(b"tan", x),
        "exp" => c_math!(b"exp", x),
        "log" => c_math!(b"log", x),
        "log10" => c_math!(b"log10", x),
        "pow" => c_math!(b"pow", x, y),
    }
}
