//! The two loops that touch every byte of a large file, 64 bytes at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u32x16};
use fearless_simd_macros::simd;

use crate::puzzle::{Cell, Kind};

const WINDOW: usize = 64;
/// Numbers converted in one go.
const LANES: usize = 16;

/// The length of the first `cells` cells of `bytes`, which begin at a cell's edge; `None` if there
/// are fewer. It only counts: what the cells hold is checked when they are parsed.
pub(super) fn length_of(cells: usize, kind: Kind, bytes: &[u8]) -> Option<usize> {
    dispatch!(Level::new(), simd => count_cells(simd, cells, kind, bytes))
}

#[simd]
fn count_cells<S: Simd>(simd: S, mut cells: usize, kind: Kind, bytes: &[u8]) -> Option<usize> {
    let (windows, tail) = bytes.as_chunks::<WINDOW>();
    let mut padded = [b' '; WINDOW];
    padded[..tail.len()].copy_from_slice(tail);
    let mut carry = 0;
    for (index, window) in windows.iter().chain([&padded]).enumerate() {
        let ink = u8x64::from_slice(simd, window).simd_gt(b' ').to_bitmask();
        // A bit on the byte after each cell: after any letter, or after a number's last digit.
        let mut ends = ((ink << 1) | carry) & if kind == Kind::Letters { u64::MAX } else { !ink };
        carry = ink >> 63;
        if ends.count_ones() as usize >= cells {
            for _ in 1..cells {
                ends &= ends - 1;
            }
            return Some(index * WINDOW + ends.trailing_zeros() as usize);
        }
        cells -= ends.count_ones() as usize;
    }
    None
}

/// Converts plain numbers from the front of `bytes` into `cells`, and returns
/// how many bytes and cells that took. It stops short of anything else, and of the ends of both.
pub(super) fn plain_numbers(bytes: &[u8], cells: &mut [Cell]) -> (usize, usize) {
    dispatch!(Level::new(), simd => convert(simd, bytes, cells))
}

#[simd]
fn convert<S: Simd>(simd: S, bytes: &[u8], cells: &mut [Cell]) -> (usize, usize) {
    let places = u8x64::from_fn(simd, |place| place as u8);
    let mut read = 0;
    let mut written = 0;
    while let (Some(window), Some(out)) = (bytes.get(read..read + WINDOW), cells.get_mut(written..written + 2 * LANES))
    {
        let window = u8x64::from_slice(simd, window);
        let digits = window - b'0';
        let is_digit = digits.simd_lt(10).to_bitmask();
        let is_space = (window.simd_eq(b' ') | (window - b'\t').simd_lt(5)).to_bitmask();
        // The last byte is left for the next window, as its number may go on there.
        let firsts = is_digit & !(is_digit << 1);
        let lasts = is_digit & (is_space >> 1);
        let pairs = is_digit & (is_digit >> 1);
        let five_long = pairs & (pairs >> 2) & (is_digit >> 4);
        let is_too_long = five_long & (five_long >> 5) & (is_digit >> 10) != 0;
        if is_digit | is_space != u64::MAX || lasts == 0 || is_too_long {
            break;
        }

        let firsts_at = places.compress(SimdMask::from_bitmask(simd, firsts));
        let lasts_at = places.compress(SimdMask::from_bitmask(simd, lasts));
        let count = lasts.count_ones() as usize;
        for (batch, out) in out.chunks_exact_mut(LANES).enumerate().take(count.div_ceil(LANES)) {
            // Each number's first and last place, in all four bytes of its lane.
            let spread = (places >> 2) + (batch * LANES) as u8;
            let first = firsts_at.swizzle_dyn(spread);
            let last = lasts_at.swizzle_dyn(spread);
            let mut values = four_digits(digits, first, last, 0);
            if five_long != 0 {
                // A number with more hundred millions than the largest has is capped, so that it cannot wrap round.
                let highest = four_digits(digits, first, last, 8).min(u32x16::splat(simd, 22));
                values += (highest * 10_000 + four_digits(digits, first, last, 4)) * 10_000;
                let in_use = (1 << (count - batch * LANES).min(LANES)) - 1;
                if values.simd_gt(Cell::MAX_NUMBER).to_bitmask() & in_use != 0 {
                    return (read, written);
                }
            }
            for (cell, &value) in out.iter_mut().zip(values.as_slice()) {
                *cell = Cell::new(value & Cell::MAX_NUMBER);
            }
        }
        read += WINDOW - lasts.leading_zeros() as usize;
        written += count;
    }
    (read, written)
}

/// For each number, the value of the four digits that end `skip` places before its last.
#[inline(always)]
fn four_digits<S: Simd>(digits: u8x64<S>, first: u8x64<S>, last: u8x64<S>, skip: u8) -> u32x16<S> {
    let back = u8x64::from_fn(digits.simd, |place| 3 - place as u8 % 4) + skip;
    let within = back.simd_le(last - first);
    let bytes: u32x16<S> = within.select(digits.swizzle_dyn(last - back), u8x64::splat(digits.simd, 0)).bitcast();
    let hundreds = ((bytes << 3) + (bytes << 1) + (bytes >> 8)) & 0x00FF_00FF;
    (hundreds * 100 + (hundreds >> 16)) & 0xFFFF
}
