//! The loops that touch every byte of a large file, a vector at a time.

use fearless_simd::{Level, dispatch, i16x16, prelude::*, u8x16, u8x32, u8x64, u32x8};
use fearless_simd_macros::simd;
use prefetch_index::prefetch_index;

use super::scanner::is_space;
use crate::puzzle::{Cell, Kind};

const WINDOW: usize = 64;
/// How many bytes before its turn a window's memory is asked for. A large text has left the cache since it was counted.
const PREFETCH_AHEAD: usize = 2048;
/// Numbers that are gathered before they are converted.
const BATCH: usize = 256;
/// Numbers converted in one go.
const LANES: usize = 8;
/// A number is read from its end, in words of this many bytes.
const WORD: usize = 4;
/// The longest number and the space before it fit in this many words.
const MOST_WORDS: usize = 3;

/// For each set of places among eight where a number has just ended, the shuffle that gathers the word
/// before each, last digit first. Numbers have spaces between them, so there are four at most.
const GATHER: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut set = 0;
    while set < 256 {
        let mut ends = set as u8;
        let mut byte = 0;
        while byte < 16 && ends != 0 {
            shuffles[set][byte] = (ends.trailing_zeros() as usize + WORD - 1 - byte % WORD) as u8;
            byte += 1;
            if byte % WORD == 0 {
                ends &= ends - 1;
            }
        }
        set += 1;
    }
    shuffles
};

/// The length of the first `cells` cells of `bytes`, which begin at a cell's edge; `None` if there
/// are fewer. It only counts: what the cells hold is checked when they are parsed.
pub(super) fn length_of(cells: usize, kind: Kind, bytes: &[u8]) -> Option<usize> {
    dispatch!(Level::new(), simd => count_cells(simd, cells, kind, bytes))
}

#[simd]
fn count_cells<S: Simd>(simd: S, mut cells: usize, kind: Kind, bytes: &[u8]) -> Option<usize> {
    let (windows, tail) = bytes.as_chunks::<WINDOW>();
    let mut carry = 0;
    for index in 0..windows.len() + 1 {
        let ink = match windows.get(index) {
            Some(window) => u8x64::from_slice(simd, window).simd_gt(b' ').to_bitmask(),
            None => tail.iter().rev().fold(0, |ink, &byte| (ink << 1) | u64::from(byte > b' ')),
        };
        // A bit on the byte after each cell: after any letter, or after a number's last digit.
        let ends = ((ink << 1) | carry) & if kind == Kind::Letters { u64::MAX } else { !ink };
        carry = ink >> 63;
        if ends.count_ones() as usize >= cells {
            return Some(index * WINDOW + place_of_bit(ends, cells));
        }
        cells -= ends.count_ones() as usize;
    }
    None
}

/// Where the `count`-th lowest of the `bits` is.
#[inline(always)]
fn place_of_bit(mut bits: u64, count: usize) -> usize {
    let mut place = 0;
    let mut count = count as u32;
    for half in [32, 16, 8, 4, 2, 1] {
        let below = (bits & ((1 << half) - 1)).count_ones();
        let is_above = u32::from(below < count);
        count -= is_above * below;
        bits >>= is_above * half;
        place += is_above * half;
    }
    place as usize
}

/// Converts rows of `cols` letters from `bytes[*at..]` into `cells`, moves `at` past them, and returns how
/// many cells that filled. It stops short of a row with anything else in it.
pub(super) fn plain_letters(bytes: &[u8], at: &mut usize, cols: usize, cells: &mut [Cell]) -> usize {
    dispatch!(Level::new(), simd => convert_rows(simd, bytes, at, cols, cells))
}

#[simd]
fn convert_rows<S: Simd>(simd: S, bytes: &[u8], at: &mut usize, cols: usize, cells: &mut [Cell]) -> usize {
    const PIECE: usize = 32;
    let mut written = 0;
    let mut start = *at;
    'rows: while written < cells.len() {
        while bytes.get(start).is_some_and(|&byte| is_space(byte)) {
            start += 1;
        }
        let mut first = 0;
        while first < cols {
            let Some(piece) = bytes[start + first..].first_chunk::<PIECE>() else { break 'rows };
            let places = (u8x32::from_slice(simd, piece) | 0x20) - b'a';
            if (places.simd_lt(26).to_bitmask().trailing_ones() as usize) < PIECE.min(cols - first) {
                break 'rows;
            }
            // A whole piece is quicker to write. What is too much lands on cells that are still to be filled.
            let rest = &mut cells[written + first..];
            match rest.first_chunk_mut::<PIECE>() {
                Some(whole) => widen(places.as_slice(), whole),
                None => widen(places.as_slice(), rest),
            }
            first += PIECE;
        }
        start += cols;
        *at = start;
        written += cols;
    }
    written
}

#[inline(always)]
fn widen(places: &[u8], cells: &mut [Cell]) {
    for (cell, &place) in cells.iter_mut().zip(places) {
        *cell = Cell::new(place.into());
    }
}

/// Converts plain numbers from `bytes[*at..]` into `cells`, moves `at` past them, and returns how many
/// they were. It stops short of anything else, and of both ends of the text.
pub(super) fn plain_numbers(bytes: &[u8], at: &mut usize, cells: &mut [Cell]) -> usize {
    dispatch!(Level::new(), simd => convert(simd, bytes, at, cells))
}

#[simd]
fn convert<S: Simd>(simd: S, bytes: &[u8], at: &mut usize, cells: &mut [Cell]) -> usize {
    let mut written = 0;
    // Most numbers are short, so the longer forms are tried only once a shorter one has failed.
    let _ = convert_words::<S, 1>(simd, bytes, at, cells, &mut written)
        || convert_words::<S, 2>(simd, bytes, at, cells, &mut written)
        || convert_words::<S, MOST_WORDS>(simd, bytes, at, cells, &mut written);
    written
}

/// The words of a batch of numbers, with room for a window's more.
type Words = [u8; WORD * (BATCH + WINDOW)];

/// Returns false if it stopped at a batch with a number that `WORDS` words do not hold.
#[inline(always)]
fn convert_words<S: Simd, const WORDS: usize>(
    simd: S,
    bytes: &[u8],
    at: &mut usize,
    cells: &mut [Cell],
    written: &mut usize,
) -> bool {
    let mut words: [Words; WORDS] = [[0; _]; WORDS];
    for batch in cells[*written..].chunks_mut(BATCH) {
        let (count, end) = gather(simd, bytes, *at, batch.len(), &mut words);
        let mut all_bits = u32x8::splat(simd, 0);
        let (whole, rest) = batch[..count].as_chunks_mut::<LANES>();
        for (index, cells) in whole.iter_mut().enumerate() {
            all_bits |= write(evaluate(simd, &words, index * LANES), cells);
        }
        if !rest.is_empty() {
            all_bits |= write(evaluate(simd, &words, whole.len() * LANES), rest);
        }
        if all_bits.simd_gt(Cell::MAX_NUMBER).any_true() {
            return false;
        }
        *at = end;
        *written += count;
        if count < batch.len() {
            break;
        }
    }
    true
}

#[inline(always)]
fn write<S: Simd>(numbers: u32x8<S>, cells: &mut [Cell]) -> u32x8<S> {
    for (cell, &value) in cells.iter_mut().zip(numbers.as_slice()) {
        *cell = Cell::new(value);
    }
    numbers
}

/// Copies the last words of up to `wanted` numbers, and returns how many they were and where the next begins.
#[inline(always)]
fn gather<S: Simd, const WORDS: usize>(
    simd: S,
    bytes: &[u8],
    start: usize,
    wanted: usize,
    words: &mut [Words; WORDS],
) -> (usize, usize) {
    let mut count = 0;
    let mut end = start;
    let mut carry = 0;
    for at in (start..).step_by(WINDOW) {
        prefetch_index(bytes, at + PREFETCH_AHEAD);
        let Some(around) = at.checked_sub(WORDS * WORD).and_then(|from| bytes.get(from..at + WINDOW + WORD)) else {
            break;
        };
        let window = u8x64::from_slice(simd, &around[WORDS * WORD..][..WINDOW]);
        let is_digit = (window - b'0').simd_lt(10).to_bitmask();
        let is_blank = (window.simd_eq(b' ') | (window - b'\t').simd_lt(5)).to_bitmask();
        let is_other = !(is_digit | is_blank);
        let ends = ((is_digit << 1) | carry) & is_blank & is_other.wrapping_sub(1) & !is_other;
        carry = is_digit >> 63;

        // Loading the bytes again is quicker than what the compiler would do: piece them together from `window`.
        let around = &std::hint::black_box(around)[..WORDS * WORD + WINDOW + WORD];
        let mut slot = count % BATCH;
        for (eighth, ends) in ends.to_le_bytes().into_iter().enumerate() {
            let shuffle = u8x16::from_slice(simd, &GATHER[usize::from(ends)]);
            for (word, gathered) in words.iter_mut().enumerate() {
                let text = u8x16::from_slice(simd, &around[8 * eighth + (WORDS - 1 - word) * WORD..][..16]);
                text.swizzle_dyn(shuffle).store_slice(&mut gathered[WORD * slot..][..16]);
            }
            slot += ends.count_ones() as usize;
        }
        if slot >= wanted {
            end = at + place_of_bit(ends, wanted - count);
            count = wanted;
            break;
        }
        count = slot;
        if ends != 0 {
            end = at + ends.ilog2() as usize;
        }
        if is_other != 0 {
            break;
        }
    }
    // Spaces fill the last vector, and are read as zeros.
    words[0][WORD * count..][..WORD * LANES].fill(b' ');
    (count, end)
}

/// The values of the numbers from `first` on. One that is too long comes out too large for a cell.
#[inline(always)]
fn evaluate<S: Simd, const WORDS: usize>(simd: S, words: &[Words; WORDS], first: usize) -> u32x8<S> {
    let mut sum = u32x8::splat(simd, 0);
    let mut goes_on = u32x8::splat(simd, u32::MAX);
    for (word, gathered) in words.iter().enumerate() {
        let text = u8x32::from_slice(simd, &gathered[WORD * first..][..WORD * LANES]);
        // Digits have this bit and spaces lack it. Taking 1 away then marks the digits below the first space.
        let spaces = !text.bitcast::<u32x8<S>>() & 0x1010_1010;
        let digits = text.saturating_sub(u8x32::splat(simd, b'0')).bitcast::<u32x8<S>>() & (spaces - 1) & goes_on;
        let pairs: i16x16<S> = digits.bitcast();
        let pairs = pairs - (pairs >> 8) * (256 - 10);
        let weights = i16x16::from_fn(simd, |lane| if lane % 2 == 0 { 1 } else { 100 });
        let value: u32x8<S> = pairs.pairwise_dot_product(weights).bitcast();
        // A number with more hundred millions than the largest has is capped, so that it cannot wrap round.
        let value = if word == MOST_WORDS - 1 { value.min(u32x8::splat(simd, 22)) } else { value };
        sum += value * 10_000_u32.pow(word as u32);
        goes_on = spaces.simd_eq(0).select(goes_on, u32x8::splat(simd, 0));
    }
    sum | goes_on
}
