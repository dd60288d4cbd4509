//! What `libjava` would supply, for the built-in runtime, which has none.

use std::ops::Range;

use rjvm_runtime::{Handle, JResult, KnownClass, Reference, Thread, errors, known_fields};

use crate::os;
use crate::table::{Rest, natives};

static IO_EXCEPTION: KnownClass = KnownClass::new("java/io/IOException");

known_fields! { "java/io/FileInputStream"; INPUT: Reference = "fd"; }
known_fields! { "java/io/FileOutputStream"; OUTPUT: Reference = "fd"; }
known_fields! { "java/io/FileDescriptor"; NUMBER: i32 = "fd"; }

/// The most that one read asks for.
const READ_SIZE: usize = 64 << 10;

natives! {
    "java/io/FileInputStream" { "readBytes" => read, }
    "java/io/FileOutputStream" { "writeBytes" => write, }
    "java/lang/StrictMath" {
        "sin" => |_: &mut Thread, x: f64| libm::sin(x),
        "cos" => |_: &mut Thread, x: f64| libm::cos(x),
        "tan" => |_: &mut Thread, x: f64| libm::tan(x),
        "asin" => |_: &mut Thread, x: f64| libm::asin(x),
        "acos" => |_: &mut Thread, x: f64| libm::acos(x),
        "atan" => |_: &mut Thread, x: f64| libm::atan(x),
        "sinh" => |_: &mut Thread, x: f64| libm::sinh(x),
        "cosh" => |_: &mut Thread, x: f64| libm::cosh(x),
        "tanh" => |_: &mut Thread, x: f64| libm::tanh(x),
        "exp" => |_: &mut Thread, x: f64| libm::exp(x),
        "expm1" => |_: &mut Thread, x: f64| libm::expm1(x),
        "log" => |_: &mut Thread, x: f64| libm::log(x),
        "log10" => |_: &mut Thread, x: f64| libm::log10(x),
        "log1p" => |_: &mut Thread, x: f64| libm::log1p(x),
        "sqrt" => |_: &mut Thread, x: f64| libm::sqrt(x),
        "cbrt" => |_: &mut Thread, x: f64| libm::cbrt(x),
        // Unlike C, Java has no number for a NaN exponent, or for 1 to an infinite power.
        "pow" => |_: &mut Thread, x: f64, y: f64| if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { libm::pow(x, y) },
        "atan2" => |_: &mut Thread, y: f64, x: f64| libm::atan2(y, x),
        "hypot" => |_: &mut Thread, x: f64, y: f64| libm::hypot(x, y),
        "IEEEremainder" => |_: &mut Thread, x: f64, y: f64| libm::remainder(x, y),
    }
}

fn checked_range(thread: &mut Thread, bytes: Handle, start: i32, length: i32) -> JResult<Range<usize>> {
    let range = start as u32 as usize..start as u32 as usize + length as u32 as usize;
    let fits = bytes.get(thread).length().is_some_and(|all| range.end <= all);
    if fits { Ok(range) } else { Err(thread.throw_bare(&errors::INDEX_OUT_OF_BOUNDS_EXCEPTION)) }
}

fn read(thread: &mut Thread, this: Handle, bytes: Handle, start: i32, length: i32) -> JResult<i32> {
    let range = checked_range(thread, bytes, start, length)?;
    let number = INPUT.get(this.get(thread)).map_or(-1, |descriptor| NUMBER.get(descriptor));
    let mut buffer = vec![0; range.len().min(READ_SIZE)];
    let count =
        thread.blocking(|| os::read(number, &mut buffer)).map_err(|error| thread.throw(&IO_EXCEPTION, error))?;
    bytes.get(thread).as_array().expect("a byte array").write(range.start, &buffer[..count]);
    Ok(if count == 0 && length > 0 { -1 } else { count as i32 })
}

fn write(thread: &mut Thread, this: Handle, bytes: Handle, start: i32, length: i32, _: Rest) -> JResult<()> {
    let range = checked_range(thread, bytes, start, length)?;
    let number = OUTPUT.get(this.get(thread)).map_or(-1, |descriptor| NUMBER.get(descriptor));
    let copy = bytes.get(thread).as_array().expect("a byte array").as_slice()[range].to_vec();
    thread.blocking(|| os::write_all(number, &copy)).map_err(|error| thread.throw(&IO_EXCEPTION, error))
}
