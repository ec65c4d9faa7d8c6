//! The solutions that people submit, for boards with no empty cell that start at the top left.

use gridwalk::puzzle::{Board, Kind};

/// The board as plain numbers, with a border of `wall` that is `margin` wide.
fn padded(board: &Board, margin: usize, wall: u32, value: impl Fn(u32) -> u32) -> (Vec<u32>, usize) {
    let stride = board.size().cols() + 2 * margin;
    let mut cells = vec![wall; stride * (board.size().rows() + 2 * margin)];
    for (row, line) in board.grid().rows().zip(cells.chunks_mut(stride).skip(margin)) {
        line[margin..].iter_mut().zip(row).for_each(|(slot, cell)| *slot = value(cell.value().unwrap()));
    }
    (cells, stride)
}

/// Backtracking with a table of used letters, or memoised search.
pub fn textbook(board: &Board) -> u64 {
    fn backtrack(cells: &[u32], stride: usize, at: usize, used: &mut [bool; 27]) -> u64 {
        used[cells[at] as usize] = true;
        let mut rest = 0;
        for next in [at + stride, at - stride, at + 1, at - 1] {
            if !used[cells[next] as usize] {
                rest = rest.max(backtrack(cells, stride, next, used));
            }
        }
        used[cells[at] as usize] = false;
        1 + rest
    }

    fn richest(cells: &[u32], stride: usize, reach: usize, at: usize, memo: &mut [Option<u64>]) -> u64 {
        if let Some(best) = memo[at] {
            return best;
        }
        let mut rest = 0;
        for next in (1..=reach).flat_map(|far| [at + far * stride, at - far * stride, at + far, at - far]) {
            if cells[next] > cells[at] {
                rest = rest.max(richest(cells, stride, reach, next, memo));
            }
        }
        *memo[at].insert(u64::from(cells[at]) + rest)
    }

    let reach = board.reach();
    let (cells, stride) = padded(board, reach, if board.kind() == Kind::Letters { 26 } else { 0 }, |value| value);
    match board.kind() {
        Kind::Letters => backtrack(&cells, stride, stride + 1, &mut std::array::from_fn(|letter| letter == 26)),
        Kind::Numbers => richest(&cells, stride, reach, reach * stride + reach, &mut vec![None; cells.len()]),
    }
}

/// The textbook algorithms with the tricks of the fastest contest entries.
pub fn contest(board: &Board) -> u64 {
    match board.kind() {
        Kind::Letters => {
            let (bits, stride) = padded(board, 1, u32::MAX, |letter| 1 << letter);
            let letters = bits.iter().filter(|&&bit| bit != u32::MAX).fold(0, |all, bit| all | bit).count_ones();
            let mut search = Masks { last_seen: vec![0; bits.len()], bits, stride, letters, longest: 0 };
            search.visit(stride + 1, search.bits[stride + 1]);
            search.longest.into()
        }
        Kind::Numbers => {
            let (values, side) = padded(board, 0, 0, |value| value);
            let transposed =
                (0..values.len()).map(|index| (values[index % side * side + index / side], None)).collect();
            Lines {
                axes: [values.iter().map(|&value| (value, None)).collect(), transposed],
                side,
                reach: board.reach(),
            }
            .best(0, 0)
        }
    }
}

/// Letters as bits, each cell's last set of them remembered, and a stop once all are used.
struct Masks {
    bits: Vec<u32>,
    last_seen: Vec<u32>,
    stride: usize,
    letters: u32,
    longest: u32,
}

impl Masks {
    fn visit(&mut self, at: usize, used: u32) {
        if std::mem::replace(&mut self.last_seen[at], used) != used {
            self.longest = self.longest.max(used.count_ones());
            for next in [at + self.stride, at + 1, at - self.stride, at - 1] {
                if self.longest < self.letters && self.bits[next] & used == 0 {
                    self.visit(next, used | self.bits[next]);
                }
            }
        }
    }
}

/// Values and memo side by side, once by row and once by column, scanned only within the board.
struct Lines {
    axes: [Vec<(u32, Option<u64>)>; 2],
    side: usize,
    reach: usize,
}

impl Lines {
    fn best(&mut self, row: usize, col: usize) -> u64 {
        let (value, mut rest) = (self.axes[0][row * self.side + col].0, 0);
        for (axis, line, at) in [(0, row, col), (1, col, row)] {
            for place in at.saturating_sub(self.reach)..self.side.min(at + self.reach + 1) {
                let (other, known) = self.axes[axis][line * self.side + place];
                if other > value {
                    rest = rest.max(
                        known.unwrap_or_else(|| if axis == 0 { self.best(row, place) } else { self.best(place, col) }),
                    );
                }
            }
        }
        let best = u64::from(value) + rest;
        (self.axes[0][row * self.side + col].1, self.axes[1][col * self.side + row].1) = (Some(best), Some(best));
        best
    }
}
