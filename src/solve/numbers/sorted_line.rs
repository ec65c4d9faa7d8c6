//! The best moves along one row or column, as runs.
//!
//! With many equal values a cell can have thousands of best moves. Sort a line by score and then by
//! place: the cells on one side of a cell with the score that it wants are one run. They are all within
//! a jump of each other, and a cell outscores any cell that it can move to. So the whole run holds one
//! value, and is legal or not as a whole.

use std::ops::Range;

use super::ranking::Ranking;
use crate::puzzle::MAX_SIDE;

/// A key holds a score above a place. The largest score has 53 bits.
const PLACE_BITS: u32 = MAX_SIDE.bit_width();

/// A cell's best moves in one direction: the entries from `start` up to `end` of a sorted line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) start: u16,
    pub(super) end: u16,
}

impl Run {
    #[inline]
    pub(super) fn entries(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

pub(super) struct SortedLine {
    /// The places that a move may lead to, by score and then by place.
    pub(super) places: Vec<u16>,
    pub(super) links: Vec<Links>,
}

/// What a sorted line knows of the cell at one place.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// Its best moves ahead and behind.
    pub(super) runs: [Run; 2],
    /// Its own entry, counted from 1; 0 if no move leads to it.
    pub(super) entry: u16,
}

impl SortedLine {
    pub(super) fn new(ranks: &[i32], scores: impl Iterator<Item = u64>, ranking: Ranking) -> Self {
        // What each cell offers a path, and what it wants from the next cell.
        let mut offers = Vec::with_capacity(ranks.len());
        let mut wants = Vec::with_capacity(ranks.len());
        for (at, (&rank, score)) in ranks.iter().zip(scores).enumerate() {
            let gain = ranking.gain(rank) as u64;
            // A cell that scores 0 is not settled, unless it gains nothing.
            if rank == Ranking::EMPTY || (score == 0 && gain > 0) {
                continue;
            }
            // No move leads to rank 0.
            if rank > 0 {
                offers.push(key(score, at));
            }
            if score > gain || ranking.may_end_on_zero() {
                wants.push(key(score - gain, at));
            }
        }
        offers.sort_unstable();
        wants.sort_unstable();

        // With both in order, the ends of the runs only ever move on.
        let mut links = vec![Links::default(); ranks.len()];
        let mut bounds = [0; 3];
        for want in wants {
            let at = place_of(want);
            let rest = want >> PLACE_BITS;
            let limits =
                [key(rest, at.saturating_sub(ranking.reach)), want, key(rest, MAX_SIDE.min(at + ranking.reach + 1))];
            for (bound, limit) in bounds.iter_mut().zip(limits) {
                while offers.get(*bound).is_some_and(|&offer| offer < limit) {
                    *bound += 1;
                }
            }
            let [first, own, end] = bounds;
            for (run, (start, end)) in links[at].runs.iter_mut().zip([(own, end), (first, own)]) {
                if start < end && ranks[place_of(offers[start])] > ranks[at] {
                    *run = Run { start: start as u16, end: end as u16 };
                }
            }
        }
        let places: Vec<u16> = offers.iter().map(|&offer| place_of(offer) as u16).collect();
        for (&at, entry) in places.iter().zip(1..) {
            links[usize::from(at)].entry = entry;
        }
        Self { places, links }
    }
}

#[inline]
fn key(score: u64, at: usize) -> u64 {
    (score << PLACE_BITS) + at as u64
}

#[inline]
fn place_of(key: u64) -> usize {
    key as usize % (1 << PLACE_BITS)
}
