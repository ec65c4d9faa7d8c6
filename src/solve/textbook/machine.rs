use super::Algorithm;
use crate::puzzle::{Board, Direction, Pos, Refusal};

/// What an algorithm has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing yet.
    Ready,
    /// It called itself on this cell.
    Enter(Pos),
    /// It tried a move that is not legal.
    #[allow(missing_docs)]
    Refuse { direction: Direction, to: Option<Pos>, why: Refusal },
    /// It found this cell's best in its memo.
    Recall(Pos),
    /// It returned from this cell.
    Leave(Pos),
    /// It has finished.
    Done,
}

/// One call on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The score of the path up to and with this cell.
    pub total: u64,
    /// For the memoised search, the best found so far beyond this cell.
    pub rest: u64,
    /// The next move to try, as an index into [`Direction::ALL`] and a distance.
    next_move: (u8, u16),
}

/// An algorithm part of the way through a board. A copy is a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    algorithm: Algorithm,
    board: Board,
    path: Vec<Pos>,
    frames: Vec<Frame>,
    /// Each cell's entry plus one, so that 0 is "none". Backtracking keeps no table.
    table: Vec<u64>,
    starts_tried: usize,
    best: u64,
    steps: u64,
    last: Step,
}

impl Machine {
    /// The algorithm before its first step. It must be one for the board's kind.
    pub fn new(algorithm: Algorithm, board: &Board) -> Self {
        let table = vec![0; if algorithm == Algorithm::Backtracking { 0 } else { board.size().cells() }];
        Self {
            algorithm,
            board: board.clone(),
            path: Vec::new(),
            frames: Vec::new(),
            table,
            starts_tried: 0,
            best: 0,
            steps: 0,
            last: Step::Ready,
        }
    }

    /// The algorithm that it runs.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The board that it runs on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells of the calls on the stack, outermost first.
    pub fn path(&self) -> &[Pos] {
        &self.path
    }

    /// The calls on the stack, outermost first.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The table's entry for `pos`: the best total up to it without a memo, or the best from it with one.
    pub fn table(&self, pos: Pos) -> Option<u64> {
        self.table.get(self.board.size().index(pos))?.checked_sub(1)
    }

    /// The best score so far.
    pub fn best(&self) -> u64 {
        self.best
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The last step taken.
    pub fn last(&self) -> Step {
        self.last
    }

    /// Takes one step, unless it is done.
    pub fn step(&mut self) -> Step {
        if self.last != Step::Done {
            self.steps += 1;
            self.last = match self.path.last() {
                Some(&from) => self.try_next_move(from),
                None => self.next_start().map_or(Step::Done, |start| self.visit(start)),
            };
        }
        self.last
    }

    fn next_start(&mut self) -> Option<Pos> {
        let size = self.board.size();
        let fixed = self.board.start().pos();
        while self.starts_tried < fixed.map_or(size.cells(), |_| 1) {
            let start = fixed.unwrap_or_else(|| size.pos(self.starts_tried));
            self.starts_tried += 1;
            if self.board.check_move(&[], start).is_ok() {
                return Some(start);
            }
        }
        None
    }

    fn try_next_move(&mut self, from: Pos) -> Step {
        let frame = &mut self.frames[self.path.len() - 1];
        let (way, distance) = frame.next_move;
        let Some(&direction) = Direction::ALL.get(usize::from(way)) else { return self.leave(from) };
        let to = self.board.size().step(from, direction, distance.into());
        let goes_further = to.is_some() && usize::from(distance) < self.board.reach();
        frame.next_move = if goes_further { (way, distance + 1) } else { (way + 1, 1) };
        match to.ok_or(Refusal::OffBoard).and_then(|to| self.board.check_move(&self.path, to).map(|()| to)) {
            Ok(to) => self.visit(to),
            Err(why) => Step::Refuse { direction, to, why },
        }
    }

    fn visit(&mut self, pos: Pos) -> Step {
        let gain = self.board.score(&[pos]);
        let total = self.frames.last().map_or(0, |frame| frame.total) + gain;
        match (self.algorithm, self.table(pos)) {
            (Algorithm::Memoised, Some(best_from)) => {
                self.hand_back(best_from);
                return Step::Recall(pos);
            }
            (Algorithm::Relaxation, known) => {
                let carried = self.path.last().and_then(|&from| self.table(from)).unwrap_or(0) + gain;
                self.store(pos, carried.max(known.unwrap_or(0)));
                self.best = self.best.max(carried);
            }
            _ => self.best = self.best.max(total),
        }
        self.path.push(pos);
        self.frames.push(Frame { total, rest: 0, next_move: (0, 1) });
        Step::Enter(pos)
    }

    fn leave(&mut self, pos: Pos) -> Step {
        self.path.pop();
        if let Some(frame) = self.frames.pop().filter(|_| self.algorithm == Algorithm::Memoised) {
            let best_from = self.board.score(&[pos]) + frame.rest;
            self.store(pos, best_from);
            self.hand_back(best_from);
        }
        Step::Leave(pos)
    }

    /// Returns a memoised call's result to its caller.
    fn hand_back(&mut self, best_from: u64) {
        if let Some(caller) = self.frames.last_mut() {
            caller.rest = caller.rest.max(best_from);
            self.best = self.best.max(caller.total + best_from);
        }
    }

    fn store(&mut self, pos: Pos, entry: u64) {
        self.table[self.board.size().index(pos)] = entry + 1;
    }
}
