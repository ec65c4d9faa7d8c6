//! A search for a longest path that takes each step from all the paths at once. It prunes nothing, and so
//! needs next to no set-up.

use super::Outcome;
use super::frontiers::Frontiers;
use super::incumbent::Incumbent;
use super::padded_grid::PaddedGrid;
use crate::puzzle::Pos;

/// About how paths multiply at each step. So the earlier a frontier is large, the longer the search will be.
const GROWTH: f32 = 1.7;
/// The room that a frontier may take, before that growth and at the least and the most.
const FIRST_ROOM: f32 = 15.0;
const LEAST_ROOM: f32 = 1000.0;
const MOST_ROOM: f32 = 60_000.0;
/// How many paths it follows once there are too many.
const BEAM: usize = 160;

pub(super) struct BreadthFirst<'a> {
    padded: &'a PaddedGrid,
    frontiers: Frontiers,
}

impl<'a> BreadthFirst<'a> {
    pub(super) fn new(padded: &'a PaddedGrid) -> Self {
        Self { padded, frontiers: Frontiers::on(padded) }
    }

    /// Searches the paths that begin with `prefix`. If they grow so fast that pruning them will be quicker, it
    /// follows only a few to their ends. On a board with many longest paths that is enough.
    pub(super) fn run(&mut self, prefix: &[Pos], incumbent: &Incumbent) -> Outcome {
        let Self { padded, frontiers } = self;
        frontiers.begin(prefix, padded);
        let mut has_all = true;
        let mut room = FIRST_ROOM;
        let mut depth = 0;
        while prefix.len() + depth < padded.upper_bound {
            room *= GROWTH;
            has_all &= frontiers.room(depth) as f32 <= room.clamp(LEAST_ROOM, MOST_ROOM);
            frontiers
                .step(depth, if has_all { 0..frontiers.buckets(depth) } else { frontiers.block(depth, 0, BEAM).0 });
            if frontiers.buckets(depth + 1) == 0 {
                break;
            }
            depth += 1;
        }
        incumbent.offer(prefix[0], prefix.len() + depth, || frontiers.trace(prefix, depth, 0, padded));
        if has_all || incumbent.needed(prefix[0]) > padded.upper_bound {
            Outcome::Finished
        } else {
            Outcome::OutOfBudget
        }
    }
}

impl Drop for BreadthFirst<'_> {
    fn drop(&mut self) {
        std::mem::take(&mut self.frontiers).put_back();
    }
}
