//! The types that scores are kept in. A sweep begins with a narrow one, which fits more scores into
//! a vector and into the cache, and goes on with the next when a score overflows.

use std::ops::{Add, Sub};

use fearless_simd::{Simd, SimdBase, SimdInt, SimdIntElement, i16x16, i32x8, i64x4};

/// The most scores in a vector.
pub(super) const MOST_LANES: usize = 16;

pub(super) trait Score:
    SimdIntElement + Ord + Add<Output = Self> + Sub<Output = Self> + Into<i64> + Send + 'static
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    /// The next type. The largest score has 53 bits, so `i64` is the last.
    type Wider: Score + From<Self>;

    const ZERO: Self;
    const MAX: Self;
    const LANES: usize = 32 / size_of::<Self>();
    /// All bits set [`MOST_LANES`] times, and then as many zeros.
    const MASKS: &'static [Self; 2 * MOST_LANES];

    /// `gain` must fit.
    fn narrow(gain: i32) -> Self;
    fn keep(scores: Vec<Self>) -> Kept;

    /// The vector that begins at `first`.
    #[inline(always)]
    fn vector<S: Simd>(simd: S, scores: &[Self], first: usize) -> Self::Vector<S> {
        Self::Vector::<S>::from_slice(simd, &scores[first..first + Self::LANES])
    }

    /// Masks that keep the first `count` of [`MOST_LANES`] scores, and make the others 0.
    #[inline(always)]
    fn keeping(count: usize) -> &'static [Self] {
        &Self::MASKS[MOST_LANES - count..][..MOST_LANES]
    }
}

/// Scores in whichever type the sweep ended with.
pub(super) enum Kept {
    Short(Vec<i16>),
    Medium(Vec<i32>),
    Long(Vec<i64>),
}

macro_rules! impl_score {
    ($score:ty, $vector:ident, $wider:ty, $kept:ident) => {
        impl Score for $score {
            type Vector<S: Simd> = $vector<S>;
            type Wider = $wider;

            const ZERO: Self = 0;
            const MAX: Self = <$score>::MAX;
            const MASKS: &'static [Self; 2 * MOST_LANES] = &{
                let mut masks = [0; 2 * MOST_LANES];
                let mut lane = 0;
                while lane < MOST_LANES {
                    masks[lane] = -1;
                    lane += 1;
                }
                masks
            };

            #[inline(always)]
            fn narrow(gain: i32) -> Self {
                gain as Self
            }

            fn keep(scores: Vec<Self>) -> Kept {
                Kept::$kept(scores)
            }
        }
    };
}

impl_score!(i16, i16x16, i32, Short);
impl_score!(i32, i32x8, i64, Medium);
impl_score!(i64, i64x4, i64, Long);
