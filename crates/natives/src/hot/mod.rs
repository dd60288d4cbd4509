//! Intrinsics for hot leaves of the class library that are written in Java.
//!
//! Each does the usual case only, and declines everything that would throw, so the library's own code still gives
//! every error. They also decline what would need more memory than the thread's allocation buffer has left.

pub mod arrays;
pub mod big_integers;
pub mod builders;
pub mod digests;
pub mod numbers;
pub mod strings;

use std::ops::Range;

use rjvm_heap::{Array, Primitive};

/// `count` indices from `start`, if the array has them.
#[inline(always)]
fn span<T>(array: &Array<T>, start: i32, count: i32) -> Option<Range<usize>> {
    let (start, count) = (usize::try_from(start).ok()?, usize::try_from(count).ok()?);
    (start + count <= array.len()).then_some(start..start + count)
}

#[inline(always)]
fn part<'t, T: Primitive>(array: Array<'t, T>, start: i32, count: i32) -> Option<&'t [T]> {
    array.as_slice().get(span(&array, start, count)?)
}

/// `count` characters from `start` of a string's UTF-16 bytes.
#[inline(always)]
fn utf16_part(bytes: Array<'_, u8>, start: i32, count: i32) -> Option<impl ExactSizeIterator<Item = u16> + Clone> {
    Some(
        part(bytes, start.checked_mul(2)?, count.checked_mul(2)?)?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u16::from_le_bytes),
    )
}

/// The hash of `String` and `Arrays`, eight values at a time so that the products do not wait for each other.
#[inline(always)]
fn polynomial_hash<T: Copy>(initial: i32, values: &[T], widen: impl Fn(T) -> i32) -> i32 {
    const POWERS: [i32; 9] = {
        let (mut powers, mut index) = ([1; 9], 1);
        while index < 9 {
            powers[index] = 31i32.wrapping_pow(index as u32);
            index += 1;
        }
        powers
    };
    let (groups, rest) = values.as_chunks::<8>();
    let hash = groups.iter().fold(initial, |hash, group| {
        let terms = group.iter().enumerate().map(|(index, &value)| widen(value).wrapping_mul(POWERS[7 - index]));
        terms.fold(0, i32::wrapping_add).wrapping_add(hash.wrapping_mul(POWERS[8]))
    });
    rest.iter().fold(hash, |hash, &value| hash.wrapping_mul(31).wrapping_add(widen(value)))
}

/// The index of the first byte that differs, or the shorter length.
#[inline]
fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0);
    let same = 16 * blocks.take_while(|(one, other)| one == other).count();
    same + one[same..].iter().zip(&other[same..]).take_while(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_as_the_plain_loop_does() {
        for length in 0..40 {
            let values: Vec<i32> = (0..length).map(|index| 7919 * index - 100).collect();
            let plain = values.iter().fold(1i32, |hash, &value| hash.wrapping_mul(31).wrapping_add(value));
            assert_eq!(polynomial_hash(1, &values, |value| value), plain);
        }
    }

    #[test]
    fn finds_the_first_difference() {
        for at in 0..50 {
            let mut other = [1; 60];
            other[at] = 2;
            assert_eq!(common_prefix(&[1; 50], &other), at);
        }
        assert_eq!(common_prefix(&[1; 50], &[1; 60]), 50);
    }
}
