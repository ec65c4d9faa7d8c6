//! Small steps on vectors that the solvers share.

use fearless_simd::{prelude::*, u32x8};

/// For each lane, the sum of `total` and the lanes before it. All the lanes are then added to `total`, which
/// has the same value in each of its own.
#[inline(always)]
pub(super) fn sums_before<S: Simd>(sizes: u32x8<S>, total: &mut u32x8<S>) -> u32x8<S> {
    let mut sums = sizes + sizes.shift_elements_right::<1>(0);
    sums += sums.shift_elements_right::<2>(0);
    sums += sums.shift_elements_right::<4>(0);
    let before = *total + sums - sizes;
    *total += sums[7];
    before
}
