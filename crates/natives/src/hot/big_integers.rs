//! The inner loops of `BigInteger`, whose magnitudes are 32-bit digits, most significant first.

use rjvm_heap::Array;
use rjvm_runtime::Thread;

use super::{part, span};
use crate::table::intrinsics;
use crate::table::leaf::Ref;

type Digits<'t> = Array<'t, u32>;

intrinsics! {
    "java/math/BigInteger" {
        "implMulAdd" => |_: &Thread, sum: Digits, digits: Digits, from_end: i32, count: i32, factor: i32| {
            let room = span(&sum, (sum.len() as i32).checked_sub(from_end)?.checked_sub(count)?, count)?;
            Some(multiply_add(sum, room.start, part(digits, 0, count)?, factor as u32) as i32)
        },
        "implMultiplyToLen" => |_: &Thread, x: Digits, x_count: i32, y: Digits, y_count: i32, product: Digits| {
            let (x, y) = (part(x, 0, x_count)?, part(y, 0, y_count)?);
            product.fill(span(&product, 0, x_count.checked_add(y_count)?)?, 0);
            for (index, &factor) in x.iter().enumerate().rev() {
                product.set(index, multiply_add(product, index + 1, y, factor));
            }
            Some(Ref::to(product.object()))
        },
    }
}

/// Adds `digits` times `factor` to as many digits of `sum` from `start` on, and gives the carry.
fn multiply_add(sum: Digits, start: usize, digits: &[u32], factor: u32) -> u32 {
    digits.iter().enumerate().rev().fold(0, |carry, (index, &digit)| {
        let total = u64::from(digit) * u64::from(factor) + u64::from(sum.get(start + index)) + u64::from(carry);
        sum.set(start + index, total as u32);
        (total >> 32) as u32
    })
}
