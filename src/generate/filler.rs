//! Fills the cells around a route. They begin empty, and a value goes in only if the route then
//! stays the only best path.

use itertools::Itertools;

use super::{Dice, unique};
use crate::Choice;
use crate::puzzle::{Board, Cell, Order, Pos};
use crate::solve::{Cancelled, Difficulty, Monitor, Rating};

/// The most decoys that leave one cell of the route.
const DECOYS_AT_A_STEP: usize = 2;
/// How many values are tried for a decoy's next cell.
const DECOY_TRIES: usize = 3;
/// How many changes may be tried on the way to a difficulty.
const CHANGES: usize = 1500;

/// What the filling is to achieve.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// The smallest and the largest number to draw on.
    pub(super) values: (u32, u32),
    /// Whether to draw on the answer's values alone. Then no path is longer, and each value looks as likely as any.
    pub(super) reuses_values: bool,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) greedy_fails: bool,
}

pub(super) struct Filler<'a> {
    board: Board,
    route: &'a [Pos],
    /// The cells to fill, in reading order.
    free: Vec<Pos>,
    wish: Wish,
    dice: &'a mut Dice,
    monitor: &'a Monitor,
}

impl<'a> Filler<'a> {
    pub(super) fn new(
        board: Board,
        route: &'a [Pos],
        free: Vec<Pos>,
        mut wish: Wish,
        dice: &'a mut Dice,
        monitor: &'a Monitor,
    ) -> Self {
        // The answer's numbers must not stand out by their size.
        for value in route.iter().filter_map(|&pos| board.get(pos).value()) {
            wish.values = (wish.values.0.min(value), wish.values.1.max(value));
        }
        Self { board, route, free, wish, dice, monitor }
    }

    /// The full board, unless this attempt has failed.
    pub(super) fn fill(mut self) -> Result<Option<Board>, Cancelled> {
        self.lay_decoys()?;
        Ok((self.fill_the_rest()? && self.meet_the_wish()?).then_some(self.board))
    }

    /// Puts all of `cells` in, or none if the route would not stay the only best path.
    fn put(&mut self, cells: &[(Pos, Cell)]) -> Result<bool, Cancelled> {
        let changed = self.with(cells);
        let is_safe = unique::is_only_best(&changed, self.route, self.monitor)?;
        if is_safe {
            self.board = changed;
        }
        Ok(is_safe)
    }

    fn with(&self, cells: &[(Pos, Cell)]) -> Board {
        let mut board = self.board.clone();
        for &(pos, cell) in cells {
            board.set(pos, cell);
        }
        board
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.free.binary_search(&pos).is_ok()
    }

    fn is_unfilled(&self, pos: Pos) -> bool {
        self.board.get(pos).is_empty() && self.is_free(pos)
    }

    fn random_value(&mut self) -> Cell {
        let (lowest, highest) = self.wish.values;
        if self.wish.reuses_values {
            self.board.get(self.route[self.dice.below(self.route.len())])
        } else {
            Cell::new(lowest + self.dice.up_to(highest - lowest))
        }
    }

    /// The first decoys leave the route early, while there is room for them to run long.
    fn lay_decoys(&mut self) -> Result<(), Cancelled> {
        let forks = if self.wish.difficulty == Some(Difficulty::Easy) { 2 } else { self.route.len() };
        for (_, cells) in itertools::iproduct!(0..DECOYS_AT_A_STEP, 1..self.route.len().min(forks + 1)) {
            let mut trail = self.route[..cells].to_vec();
            while trail.len() + 1 < self.route.len() && self.extend(&mut trail)? {}
        }
        Ok(())
    }

    /// Takes a decoy one cell further, if it can.
    fn extend(&mut self, trail: &mut Vec<Pos>) -> Result<bool, Cancelled> {
        let reach = self.board.reach();
        let ahead = self.board.within(trail[trail.len() - 1], reach).filter(|&pos| self.is_unfilled(pos)).collect_vec();
        let mut ahead = self.dice.shuffled(ahead);
        // A cell with no room beyond it would end the decoy.
        ahead.sort_by_cached_key(|&pos| !self.board.within(pos, reach).any(|next| self.is_unfilled(next)));
        for pos in ahead.into_iter().cycle().take(DECOY_TRIES) {
            let Some(cell) = self.next_value(trail) else { break };
            if self.put(&[(pos, cell)])? {
                trail.push(pos);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A value that `trail` may move on to. A number keeps near the answer's at that step, so that
    /// the decoy keeps pace with it.
    fn next_value(&mut self, trail: &[Pos]) -> Option<Cell> {
        let Some(rules) = self.board.rules().numbers().filter(|_| !self.wish.reuses_values) else {
            let visited = || trail.iter().rev().map(|&pos| self.board.get(pos));
            let is_legal = |&cell: &Cell| self.board.rules().check_move(visited(), 1, cell).is_ok();
            let legal = self.route.iter().map(|&pos| self.board.get(pos)).filter(is_legal).collect_vec();
            return self.dice.pick(&legal);
        };
        let last = self.board.get(trail[trail.len() - 1]).value()?;
        let pace = self.board.get(self.route[trail.len() + 1]).value()?;
        let step = 1 + self.dice.up_to(last.abs_diff(pace).saturating_sub(1));
        let value = if rules.order == Order::Rising { last + step } else { last.checked_sub(step)? };
        (self.wish.values.0..=self.wish.values.1).contains(&value).then(|| Cell::new(value))
    }

    /// Gives every cell that is left a value. Returns false if some cell can take none.
    fn fill_the_rest(&mut self) -> Result<bool, Cancelled> {
        let unfilled = self.free.iter().copied().filter(|&pos| self.is_unfilled(pos)).collect_vec();
        // Most cells lie where they do no harm, so they go in together, and a batch that fails is halved.
        let mut batches = vec![self.dice.shuffled(unfilled)];
        let mut retreats = self.free.len();
        while let Some(mut batch) = batches.pop() {
            let cells = batch.iter().map(|&pos| (pos, self.random_value())).collect_vec();
            match batch[..] {
                _ if self.put(&cells)? => {}
                [pos] if self.fill_awkward(pos)? => {}
                [_] if retreats == 0 => return Ok(false),
                [pos] => {
                    // Its neighbours are emptied, and filled again after it.
                    retreats -= 1;
                    for beside in self.board.within(pos, 1) {
                        if self.is_free(beside) && !self.board.get(beside).is_empty() {
                            self.board.set(beside, Cell::EMPTY);
                            batches.push(vec![beside]);
                        }
                    }
                    batches.push(batch);
                }
                _ => batches.extend([batch.split_off(batch.len() / 2), batch]),
            }
        }
        Ok(true)
    }

    /// Tries a few values at random, and then those that shut a cell off: no path moves between equals.
    fn fill_awkward(&mut self, pos: Pos) -> Result<bool, Cancelled> {
        let random = [(); 3].map(|()| self.random_value());
        let blocking = self.board.within(pos, 1).chain(self.route.iter().copied()).map(|other| self.board.get(other));
        for cell in random.into_iter().chain(blocking).filter(|cell| !cell.is_empty()).unique().collect_vec() {
            if self.put(&[(pos, cell)])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Changes a cell at a time, keeping each change that does not lead away from the wish.
    fn meet_the_wish(&mut self) -> Result<bool, Cancelled> {
        let reach = self.board.reach();
        let is_free = |&pos: &Pos| self.is_free(pos);
        // A player's choices depend on the cells one move from the route, and on those one move from these.
        let beside = self.route.iter().flat_map(|&pos| self.board.within(pos, reach)).filter(is_free).collect_vec();
        let mut shortfall = self.shortfall(&self.board);
        for _ in 0..CHANGES {
            if shortfall == (0, false) {
                break;
            }
            let Some(mut pos) = self.dice.pick(&beside) else { break };
            if self.dice.below(3) == 0 {
                let beyond = self.board.within(pos, reach).filter(|&pos| self.is_free(pos)).collect_vec();
                pos = self.dice.pick(&beyond).unwrap_or(pos);
            }
            let change = [(pos, self.random_value())];
            let new_shortfall = self.shortfall(&self.with(&change));
            if new_shortfall <= shortfall && self.put(&change)? {
                shortfall = new_shortfall;
            }
        }
        Ok(shortfall == (0, false))
    }

    /// By how many tries the rating misses its band, and whether the greedy walk wins where it should not.
    fn shortfall(&self, board: &Board) -> (u64, bool) {
        let tries = self.wish.difficulty.map_or(0, |wanted| {
            let tries = Rating::of_only_path(board, self.route).tries();
            let most = Difficulty::ALL.get(wanted.level()).map_or(u64::MAX, |next| next.least_tries() - 1);
            tries.abs_diff(tries.clamp(wanted.least_tries(), most))
        });
        (tries, self.wish.greedy_fails && board.score(&board.greedy_path()) == board.score(self.route))
    }
}
