use itertools::Itertools;

use crate::puzzle::{Area, Axis, Board, Cell, Jump, Kind, Reshape};

/// The smallest input that it can find for which `fails` still holds: fewer cases, then fewer rows
/// and columns, a shorter jump and smaller values. Number boards stay square.
pub fn shrink(mut cases: Vec<Board>, mut fails: impl FnMut(&[Board]) -> bool) -> Vec<Board> {
    loop {
        let before = cases.clone();
        let mut improve = |cases: &mut Vec<Board>, smaller: &dyn Fn(&[Board]) -> Option<Vec<Board>>| {
            smaller(cases)
                .filter(|smaller| smaller != cases && fails(smaller))
                .map(|smaller| *cases = smaller)
                .is_some()
        };
        for run in runs(cases.len()) {
            improve(&mut cases, &|cases| {
                Some([cases.get(..run.start)?, cases.get(run.end..)?].concat()).filter(|rest| !rest.is_empty())
            });
        }
        for index in 0..cases.len() {
            for change in changes(&cases[index].clone()) {
                let apply = |cases: &[Board]| {
                    let mut cases = cases.to_vec();
                    cases[index] = change(&cases[index])?;
                    Some(cases)
                };
                while improve(&mut cases, &apply) {}
            }
        }
        if cases == before {
            return cases;
        }
    }
}

/// Runs of `0..count` to remove: halves first, then quarters and so on, each from the end.
fn runs(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    let lengths = std::iter::successors(Some(count / 2), |length| Some(length / 2)).take_while(|&length| length > 0);
    lengths.flat_map(move |length| (0..count / length).map(move |run| count - (run + 1) * length..count - run * length))
}

type Change = Box<dyn Fn(&Board) -> Option<Board>>;

/// Changes that each make a board smaller or leave it as it is, the boldest first.
fn changes(board: &Board) -> Vec<Change> {
    let size = board.size();
    let cut = |board: &Board, axis, run: &std::ops::Range<usize>| {
        let side = if axis == Axis::Rows { board.size().rows() } else { board.size().cols() };
        let splice = Reshape::Splice { axis, at: run.start, removed: run.len(), inserted: 0 };
        (run.end <= side).then(|| board.reshaped(splice).ok()).flatten()
    };
    let mut changes: Vec<Change> = Vec::new();
    if board.kind() == Kind::Letters {
        for (axis, side) in [(Axis::Rows, size.rows()), (Axis::Columns, size.cols())] {
            changes.extend(runs(side).map(|run| Box::new(move |board: &Board| cut(board, axis, &run)) as Change));
        }
    } else {
        // Any row with any column is worth trying only once the board is small.
        let pairs = runs(size.rows()).cartesian_product(runs(size.cols()));
        for (rows, cols) in pairs.filter(|(rows, cols)| rows == cols || (rows.len() == cols.len() && size.rows() <= 12))
        {
            changes.push(Box::new(move |board| cut(&cut(board, Axis::Rows, &rows)?, Axis::Columns, &cols)));
        }
    }
    for lower in [|jump: u32| jump / 2, |jump: u32| jump - 1] {
        changes.push(Box::new(move |board| {
            let mut board = board.clone();
            let shorter = Jump::new(lower(board.rules().max_jump()?.get()))?;
            board.set_rules(board.rules().with_max_jump(shorter));
            Some(board)
        }));
    }
    changes.push(Box::new(|board| {
        let values = board.grid().rows().flatten().copied().sorted().dedup().collect_vec();
        Some(updated(
            board,
            board.size().area(),
            |cell| Cell::new(values.partition_point(|&other| other < cell) as u32),
        ))
    }));
    for pos in size.area().positions().filter(|_| size.cells() <= 400) {
        for lower in [|_| 0, |value: u32| value / 2, |value: u32| value.saturating_sub(1)] {
            changes.push(Box::new(move |board| {
                Some(updated(board, pos.into(), |cell| Cell::new(lower(cell.value().unwrap_or(0)))))
            }));
        }
    }
    changes
}

fn updated(board: &Board, area: Area, change: impl Fn(Cell) -> Cell) -> Board {
    let mut board = board.clone();
    board.update(area, |_, cell| change(cell));
    board
}
