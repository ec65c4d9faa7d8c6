//! Thins a sorted board to about the cells that paths from its start can visit.
//!
//! As the rank rises, paths spread from the start behind a front, which is known by how far they have come along each
//! row and each column. A cell beyond it on both its lines is out of reach. Finding that costs less than settling it.
//!
//! The front only moves right and down, so all that lies left of it or above it counts as reached.

use std::hint::select_unpredictable;

use super::radix_sort::Entry;
use crate::puzzle::Size;
use crate::solve::{Cancelled, Monitor};

/// Among fewer cells, the front passes all too soon for it to pay.
const LEAST_CELLS: usize = 1000;
/// It stops once it keeps over half of this many cells, as the front has then passed most of the board.
const STRETCH: usize = 128;

/// Drops some of the `cells`, which are sorted by falling rank with the start last. Those that stay are still sorted,
/// and include all that they can move to.
pub(super) fn thin<'a>(
    cells: &'a mut [Entry],
    size: Size,
    reach: usize,
    monitor: &Monitor,
) -> Result<&'a [Entry], Cancelled> {
    let Some(&start) = cells.last().filter(|_| cells.len() >= LEAST_CELLS) else { return Ok(cells) };
    // For each line, the order of the last cell that a move along it can have come to.
    let mut lines = vec![-1; size.rows() + size.cols()];
    let (rows, cols) = lines.split_at_mut(size.rows());
    rows[start.pos().row()] = start.order();
    let [right, down] = [false, true].map(|is_upright| Entry::default().moved(reach as i32, is_upright).order());

    // The cells that stay gather at the end, behind those that are still to be tried.
    let mut untried = cells.len();
    let mut first_kept = cells.len();
    let mut kept_of_stretch = 0;
    while untried >= STRETCH && kept_of_stretch <= STRETCH / 2 {
        monitor.check()?;
        untried -= STRETCH;
        let kept_before = first_kept;
        for index in (untried..untried + STRETCH).rev() {
            let entry = cells[index];
            let (row, col) = (&mut rows[entry.pos().row()], &mut cols[entry.pos().col()]);
            let is_reached = entry.order() <= (*row).max(*col);
            let from = select_unpredictable(is_reached, entry.order(), i32::MIN);
            (*row, *col) = ((*row).max(from + right), (*col).max(from + down));
            cells[first_kept - 1] = entry;
            first_kept -= usize::from(is_reached);
        }
        kept_of_stretch = kept_before - first_kept;
    }
    cells.copy_within(first_kept.., untried);
    Ok(&cells[..untried + cells.len() - first_kept])
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::HashSet;

    use super::*;
    use crate::generate::Dice;
    use crate::puzzle::Pos;

    #[test]
    fn it_drops_many_cells_and_none_that_a_kept_one_can_move_to() {
        let mut dice = Dice::seeded("front");
        for (rows, cols, reach, top) in [(90, 90, 8, 60), (40, 200, 6, 1_000_000), (300, 20, 5, 9), (1, 2000, 9, 500)] {
            let size = Size::clamped(rows, cols);
            let start = Entry::new(rows / 9, cols / 9, 0);
            let others = size.area().positions().filter(|&pos| pos != start.pos());
            let mut all: Vec<Entry> =
                others.map(|pos| Entry::new(pos.row(), pos.col(), 1 + dice.up_to(top) as i32)).collect();
            all.sort_by_key(|entry| Reverse(entry.rank));
            all.push(start);

            let mut cells = all.clone();
            let kept = thin(&mut cells, size, reach, &Monitor::default()).unwrap();
            assert!(kept.len() < all.len() * 2 / 3, "{} of {} stay", kept.len(), all.len());
            assert!(kept.is_sorted_by_key(|entry| Reverse(entry.rank)));
            assert_eq!(kept.last().unwrap().pos(), start.pos());
            let is_kept: HashSet<Pos> = kept.iter().map(|entry| entry.pos()).collect();
            for to in all.iter().filter(|entry| !is_kept.contains(&entry.pos())) {
                let apart = |from: Pos| [from.row().abs_diff(to.pos().row()), from.col().abs_diff(to.pos().col())];
                let is_move = |from: &Entry| {
                    from.rank < to.rank && matches!(apart(from.pos()), [0, far] | [far, 0] if far <= reach)
                };
                assert!(!kept.iter().any(is_move), "{} was dropped", to.pos());
            }
        }
    }
}
