//! The System V calling convention of x86-64, for calls whose signatures are known only at run time.
//!
//! Integers and floats fill separate registers, the rest go on the stack in order, and the caller cleans up. So one
//! wide signature can call any function of scalars, which ignores what it does not declare.

use std::mem::transmute;

use smallvec::SmallVec;

const INTEGER_REGISTERS: usize = 6;
const FLOAT_REGISTERS: usize = 8;
const FEW_WORDS: usize = 8;
/// No Java method has more arguments (JVMS 4.3.3).
const MOST_WORDS: usize = 256;

/// Both result registers, so it stands for any scalar result. A `float` is the low half of its register.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyResult {
    integer: u64,
    float: f64,
}

impl AnyResult {
    pub const fn new(bits: u64) -> Self {
        Self { integer: bits, float: f64::from_bits(bits) }
    }

    pub fn bits(self, is_float: bool) -> u64 {
        if is_float { self.float.to_bits() } else { self.integer }
    }
}

/// A structure this large is passed on the stack.
#[repr(C)]
struct Stack<const WORDS: usize>([u64; WORDS]);

type Wide<S> =
    unsafe extern "C" fn(u64, u64, u64, u64, u64, u64, f64, f64, f64, f64, f64, f64, f64, f64, S) -> AnyResult;

/// The arguments of a call that is being put together.
#[derive(Default)]
pub struct Call {
    integers: [u64; INTEGER_REGISTERS],
    floats: [f64; FLOAT_REGISTERS],
    integer_count: usize,
    float_count: usize,
    stack: SmallVec<[u64; FEW_WORDS]>,
}

impl Call {
    #[inline]
    pub fn push(&mut self, bits: u64, is_float: bool) {
        if is_float && self.float_count < FLOAT_REGISTERS {
            self.floats[self.float_count] = f64::from_bits(bits);
            self.float_count += 1;
        } else if !is_float && self.integer_count < INTEGER_REGISTERS {
            self.integers[self.integer_count] = bits;
            self.integer_count += 1;
        } else {
            self.stack.push(bits);
        }
    }

    /// # Safety
    /// A C function that takes these arguments lies at `address`.
    #[inline]
    pub unsafe fn run(&self, address: usize) -> AnyResult {
        // SAFETY: the caller's promise.
        unsafe {
            match self.stack.len() {
                0 => self.run_with(address, 0u64),
                1..=FEW_WORDS => self.run_on_stack::<FEW_WORDS>(address),
                _ => self.run_on_stack::<MOST_WORDS>(address),
            }
        }
    }

    #[inline(never)]
    unsafe fn run_on_stack<const WORDS: usize>(&self, address: usize) -> AnyResult {
        let mut stack = Stack([0; WORDS]);
        stack.0[..self.stack.len()].copy_from_slice(&self.stack);
        // SAFETY: as for `run`.
        unsafe { self.run_with(address, stack) }
    }

    #[inline(always)]
    unsafe fn run_with<S>(&self, address: usize, stack: S) -> AnyResult {
        let ([a, b, c, d, e, f], [s, t, u, v, w, x, y, z]) = (self.integers, self.floats);
        // SAFETY: as for `run`, and see the module's comment.
        unsafe { transmute::<usize, Wide<S>>(address)(a, b, c, d, e, f, s, t, u, v, w, x, y, z, stack) }
    }
}

/// What a `va_list` parameter points to.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct VaList {
    integer_offset: u32,
    float_offset: u32,
    stack: *const u64,
    registers: *const u64,
}

impl VaList {
    /// The next argument's bits. A `float` has been widened to a `double`.
    ///
    /// # Safety
    /// There is one more argument, and of that kind.
    pub unsafe fn next(&mut self, is_float: bool) -> u64 {
        let (offset, size, end) = match is_float {
            true => (&mut self.float_offset, 16, 8 * INTEGER_REGISTERS + 16 * FLOAT_REGISTERS),
            false => (&mut self.integer_offset, 8, 8 * INTEGER_REGISTERS),
        };
        let place = if (*offset as usize) < end {
            *offset += size;
            self.registers.wrapping_byte_add((*offset - size) as usize)
        } else {
            self.stack = self.stack.wrapping_add(1);
            self.stack.wrapping_sub(1)
        };
        // SAFETY: the caller's promise.
        unsafe { place.read() }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    extern "C" fn mixed(a: i8, b: f32, c: i64, d: i32, e: i32, f: i32, g: i32, h: f64, i: i16, j: i64) -> f32 {
        (i64::from(a) + c + i64::from(d + e + f + g) + i64::from(i) * j) as f32 + b * h as f32
    }

    #[test]
    fn arguments_reach_their_registers_and_the_stack() {
        let mut call = Call::default();
        let bits = [-1i64 as u64, 0.5f32.to_bits().into(), 2, 3, 4, 5, 6, 8f64.to_bits(), 10, 100];
        bits.into_iter().enumerate().for_each(|(index, bits)| call.push(bits, index == 1 || index == 7));
        // SAFETY: those are the arguments of `mixed`.
        let result = unsafe { call.run(mixed as *const () as usize) };
        assert_eq!(f32::from_bits(result.bits(true) as u32), 1023.0);
    }

    #[test]
    fn a_long_list_keeps_its_order() {
        let (mut call, mut text, format) = (Call::default(), [0u8; 1024], "%ld,".repeat(200) + "\0");
        let start = [text.as_mut_ptr() as u64, 1024, format.as_ptr() as u64];
        start.into_iter().chain(0..200).for_each(|bits| call.push(bits, false));
        // SAFETY: the format takes 200 integers, and the buffer is as long as it is said to be.
        unsafe { call.run(libc::snprintf as *const () as usize) };
        let expected: String = (0..200).map(|number| format!("{number},")).collect();
        assert_eq!(CStr::from_bytes_until_nul(&text).unwrap().to_str(), Ok(&*expected));
    }
}
