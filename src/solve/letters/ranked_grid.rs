//! A padded grid that is made ready for pruning. That takes longer than most searches, so it is for
//! those that turn out hard.

use std::cmp::Reverse;
use std::ops::Deref;

use super::padded_grid::{PaddedGrid, WALL_LABEL};

/// The most cells by which a colour's own letters may fall short, for it to count as scarce.
pub(super) const MOST_STRAYS: usize = 3;

/// For each label, how easy it is to reach: each of its cells counts for more the more steps are left there.
type Ease = [u32; 32];

/// The cells that no path reaches are wall, and the letters are labelled from 0, hardest to reach first.
pub(super) struct RankedGrid {
    padded: PaddedGrid,
    /// Each cell's four neighbours' labels.
    pub(super) neighbours: Vec<[u8; 4]>,
    /// How many labels are in use.
    pub(super) letters: usize,
    pub(super) scarce: Option<ScarceColour>,
}

/// A colour of a chessboard on which too few letters are common to fill a path's cells of that colour.
/// A long path must then visit some of its strays: the few cells with another letter.
#[derive(Clone, Copy)]
pub(super) struct ScarceColour {
    /// Whether its cells' indices are even or odd.
    pub(super) parity: usize,
    /// A bit for each label that is common on it.
    pub(super) common: u32,
}

impl Deref for RankedGrid {
    type Target = PaddedGrid;

    fn deref(&self) -> &PaddedGrid {
        &self.padded
    }
}

impl RankedGrid {
    pub(super) fn of(mut padded: PaddedGrid) -> Self {
        let by_colour = wall_off_unreached(&mut padded);
        let mut ease: Ease = std::array::from_fn(|label| by_colour[0][label] + by_colour[1][label]);
        let letters = ease.iter().filter(|&&ease| ease > 0).count();
        padded.upper_bound = padded.upper_bound.min(letters + 1);

        let scarce = scarce_colour(&padded, &by_colour);
        if let Some(ScarceColour { parity, common }) = scarce {
            // A stray's letter matters where it is a stray.
            for (label, ease) in ease.iter_mut().enumerate() {
                if (common >> label) & 1 == 0 && by_colour[parity][label] > 0 {
                    *ease = (2 * by_colour[parity][label]).min(*ease);
                }
            }
        }
        let labels = labels_by_rising(&ease);
        for label in &mut padded.labels {
            *label = labels[usize::from(*label & 31)];
        }
        let relabelled = |set: u32| (0..32).fold(0, |new, old| new | (((set >> old) & 1) << labels[old]));
        let scarce = scarce.map(|scarce| ScarceColour { common: relabelled(scarce.common), ..scarce });
        let mut neighbours = vec![[WALL_LABEL; 4]; padded.labels.len()];
        padded.list_neighbours(&mut neighbours);
        Self { neighbours, letters, scarce, padded }
    }
}

/// Floods the grid from its start, and returns the ease of the letters on each colour.
fn wall_off_unreached(padded: &mut PaddedGrid) -> [Ease; 2] {
    let mut reached = vec![WALL_LABEL; padded.labels.len()];
    let mut ease = [[0; 32]; 2];
    let mut queue = Vec::with_capacity(reached.len());
    queue.push(padded.start);
    let mut done = 0;
    for steps_left in (1..padded.upper_bound as u32).rev() {
        let ring = done..queue.len();
        done = ring.end;
        for index in ring {
            let cell = queue[index];
            for next in padded.offsets().map(|offset| cell.wrapping_add_signed(offset)) {
                let label = padded.labels[next];
                if label != reached[next] && label != padded.labels[cell] {
                    reached[next] = label;
                    ease[next % 2][usize::from(label & 31)] += steps_left * steps_left;
                    queue.push(next);
                }
            }
        }
    }
    padded.labels = reached;
    ease
}

/// The colour, and its common letters, for which the strays that a longest path needs are hardest to reach.
fn scarce_colour(padded: &PaddedGrid, by_colour: &[Ease; 2]) -> Option<ScarceColour> {
    let mut scarcest = None;
    let mut least_ease = u32::MAX;
    for (parity, ease) in by_colour.iter().enumerate() {
        let mut labels: [usize; 32] = std::array::from_fn(|label| label);
        labels.sort_unstable_by_key(|&label| Reverse(ease[label]));
        let cells = padded.cells_on(parity, 1..padded.upper_bound);
        for strays in 1..=MOST_STRAYS.min(cells.saturating_sub(1)) {
            let (common, others) = labels.split_at(cells - strays);
            let of_each_stray = others.iter().map(|&label| ease[label]).sum::<u32>() / strays as u32;
            if of_each_stray < least_ease.min(ease[common[common.len() - 1]]) {
                least_ease = of_each_stray;
                scarcest = Some(ScarceColour { parity, common: common.iter().map(|label| 1 << label).sum() });
            }
        }
    }
    scarcest
}

/// A new label for each, from the lowest `ease` up. Those with none become wall.
fn labels_by_rising(ease: &Ease) -> [u8; 32] {
    // Each letter counts those before it, which takes no branch and is quicker than sorting them.
    let keys: [u32; 32] = std::array::from_fn(|label| (ease[label] << 5 | label as u32).wrapping_sub(32));
    let place = |key: u32| keys.iter().map(|&other| u32::from(other < key)).sum::<u32>() as u8;
    std::array::from_fn(|label| if ease[label] > 0 { place(keys[label]) } else { WALL_LABEL })
}
