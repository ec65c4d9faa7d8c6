use super::WALL;
use super::pruning_table::TRACKED;
use crate::puzzle::{Area, Grid, Pos};

/// The label of a cell that no path enters.
pub(super) const WALL_LABEL: u8 = WALL.ilog2() as u8;
/// More than any letter's ease adds up to.
const EASIEST: u32 = 1 << 20;

/// The part of a board that paths from one start can reach, laid out for searching.
///
/// It is walled in, and its letters are relabelled from 0, hardest to reach first. The start's
/// letter is always used, so it is wall too.
pub(super) struct PaddedGrid {
    area: Area,
    pub(super) stride: usize,
    pub(super) labels: Vec<u8>,
    /// Each cell's four neighbours' labels.
    pub(super) neighbours: Vec<[u8; 4]>,
    /// How many labels are in use.
    pub(super) letters: usize,
    pub(super) start: usize,
    /// The most cells on a path.
    pub(super) upper_bound: usize,
    pub(super) scarce: Option<ScarceColour>,
}

/// A colour of a chessboard whose letters are harder to collect than those of the board as a whole.
/// Then it is on this colour that letters are ranked by how hard they are to reach.
#[derive(Clone, Copy)]
pub(super) struct ScarceColour {
    /// Whether its cells' indices are even or odd.
    pub(super) parity: usize,
    /// A bit for each label that lies on it.
    pub(super) letters: u32,
    /// Whether the letters that it lacks are ranked along with its own, as a path needs all of those too.
    pub(super) tracks_others: bool,
}

impl PaddedGrid {
    pub(super) fn around(grid: &Grid, start: Pos, upper_bound: usize) -> Self {
        let area = Area::around(start, upper_bound - 1, grid.size());
        // One column of wall serves the rows on both sides of it. With an odd stride, the two colours
        // of a chessboard are the even indices and the odd ones.
        let stride = (area.cols().len() + 1) | 1;
        let mut labels = vec![WALL_LABEL; (area.rows().len() + 2).next_multiple_of(2) * stride];
        // A cell counts for more the more steps are left after reaching it.
        let mut ease = [0_u32; 32];
        for (row, line) in area.rows().zip(labels.chunks_exact_mut(stride).skip(1)) {
            let steps_left = upper_bound.saturating_sub(row.abs_diff(start.row()));
            for ((col, cell), label) in area.cols().zip(&grid.row(row)[area.cols()]).zip(line) {
                let steps_left = steps_left.saturating_sub(col.abs_diff(start.col())) as u32;
                *label = if steps_left > 0 { cell.raw() as u8 & 31 } else { WALL_LABEL };
                ease[usize::from(*label & 31)] += steps_left * steps_left;
            }
        }
        ease[grid.get(start).raw() as usize & 31] = 0;
        let mut padded =
            Self { area, stride, labels, neighbours: Vec::new(), letters: 0, start: 0, upper_bound, scarce: None };
        padded.start = padded.index(start);
        padded.relabel(ease);
        padded
    }

    /// Walls off the cells that no path reaches, and ranks the letters by how far they really are. It
    /// takes longer than most searches, so it is for those that turn out hard.
    pub(super) fn tightened(mut self) -> Self {
        let mut reached = vec![WALL_LABEL; self.labels.len()];
        let mut ease = [[0_u32; 32]; 2];
        let mut frontier = vec![self.start];
        for steps_left in (1..self.upper_bound as u32).rev() {
            for cell in std::mem::take(&mut frontier) {
                for next in self.offsets().map(|offset| cell.wrapping_add_signed(offset)) {
                    let label = self.labels[next];
                    if label != WALL_LABEL && label != self.labels[cell] && reached[next] == WALL_LABEL {
                        reached[next] = label;
                        ease[next % 2][usize::from(label)] += steps_left * steps_left;
                        frontier.push(next);
                    }
                }
            }
        }
        self.labels = reached;
        let total: [u32; 32] = std::array::from_fn(|label| ease[0][label] + ease[1][label]);
        let count = |ease: &[u32; 32]| ease.iter().filter(|&&ease| ease > 0).count();
        self.upper_bound = self.upper_bound.min(count(&total) + 1);

        let in_all = hardest_needed(&total, self.upper_bound - 1);
        let needed_on = |parity: usize| self.cells_on(parity, self.upper_bound);
        let on_colour = |&parity: &usize| hardest_needed(&ease[parity], needed_on(parity));
        let needs_all = |parity: usize| count(&total) < self.upper_bound && count(&ease[parity]) <= needed_on(parity);
        let parity =
            [0, 1].into_iter().filter(|parity| on_colour(parity) < in_all || needs_all(*parity)).min_by_key(on_colour);
        let Some((parity, tracks_others)) = parity.map(|parity| (parity, needs_all(parity))) else {
            self.relabel(total);
            return self;
        };
        self.relabel(std::array::from_fn(|label| match ease[parity][label] {
            0 if tracks_others || total[label] == 0 => total[label],
            0 => EASIEST,
            on_colour => on_colour,
        }));
        let letters = (parity..self.labels.len()).step_by(2).fold(0, |letters, cell| letters | self.bit(cell)) & !WALL;
        self.scarce = Some(ScarceColour { parity, letters, tracks_others });
        self
    }

    /// How many cells of a path of `length`, other than its start, have an index of this `parity`.
    pub(super) fn cells_on(&self, parity: usize, length: usize) -> usize {
        if parity == self.start % 2 { (length - 1) / 2 } else { length / 2 }
    }

    /// Numbers the labels from the lowest `ease` up. Those with none become wall.
    fn relabel(&mut self, mut ease: [u32; 32]) {
        ease[usize::from(WALL_LABEL)] = 0;
        // Each letter counts those before it, which takes no branch and is quicker than sorting them.
        let keys: [u32; 32] = std::array::from_fn(|letter| (ease[letter] << 5 | letter as u32).wrapping_sub(32));
        let place = |key: u32| keys.iter().map(|&other| u32::from(other < key)).sum::<u32>() as u8;
        let relabel: [u8; 32] =
            std::array::from_fn(|letter| if ease[letter] > 0 { place(keys[letter]) } else { WALL_LABEL });
        for label in &mut self.labels {
            *label = relabel[usize::from(*label & 31)];
        }
        self.letters = ease.iter().filter(|&&ease| ease > 0).count();
        self.neighbours = vec![[WALL_LABEL; 4]; self.labels.len()];
        for (around, four) in self.neighbours[self.stride..].iter_mut().zip(four_sides(&self.labels, self.stride)) {
            *around = four;
        }
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.row() - self.area.first().row() + 1) * self.stride + pos.col() - self.area.first().col()
    }

    pub(super) fn pos(&self, index: usize) -> Pos {
        Pos::new(self.area.first().row() + index / self.stride - 1, self.area.first().col() + index % self.stride)
    }

    /// The last cell of `path`, and the letters that it has used.
    pub(super) fn state_after(&self, path: &[Pos]) -> (usize, u32) {
        path.iter()
            .map(|&pos| self.index(pos))
            .fold((self.start, WALL), |(_, used), cell| (cell, used | self.bit(cell)))
    }

    /// What each direction adds to an index.
    #[inline]
    pub(super) fn offsets(&self) -> [isize; 4] {
        [self.stride as isize, -(self.stride as isize), 1, -1]
    }

    #[inline]
    pub(super) fn bit(&self, index: usize) -> u32 {
        1 << self.labels[index]
    }
}

/// The ease of the hardest letter that a path must take, if it needs this many. With too many to
/// spare for the pruning table to bite, there is none.
fn hardest_needed(ease: &[u32; 32], needed: usize) -> u32 {
    let mut ease = *ease;
    ease.sort_unstable_by_key(|&ease| std::cmp::Reverse(ease));
    if ease[needed.saturating_sub(1) + TRACKED] > 0 { EASIEST } else { ease[needed.saturating_sub(1)] }
}

/// What lies below, above, right and left of each cell, from the second row to the last but one.
#[inline(always)]
fn four_sides<T: Copy>(cells: &[T], stride: usize) -> impl Iterator<Item = [T; 4]> {
    let sides = cells[2 * stride..].iter().zip(cells).zip(cells[stride + 1..].iter().zip(&cells[stride - 1..]));
    sides.map(|((&down, &up), (&right, &left))| [down, up, right, left])
}
