use super::Algorithm;
use super::calls::{Call, Finished};
use crate::puzzle::{Board, Direction, Pos, Refusal};

/// What an algorithm has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing yet.
    Ready,
    /// It called itself on this cell, or the greedy walk moved there.
    Enter(Pos),
    /// It tried a move that is not legal.
    #[allow(missing_docs)]
    Refuse { direction: Direction, to: Option<Pos>, why: Refusal },
    /// The greedy walk looked at this legal move.
    Consider(Pos),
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
    /// The best found so far beyond this cell.
    pub rest: u64,
    /// For the greedy walk, the move that looks best so far.
    pub favourite: Option<Pos>,
    /// The step that made the call.
    step: u64,
    /// How many calls this one and those below it would be without a memo.
    plain_calls: u32,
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
    /// Each cell's entry plus one, so that 0 is "none". Plain recursion never reads it, and only
    /// [`Self::earlier_entry`] tells of it.
    table: Vec<u64>,
    /// For the memo, each entry's [`Frame::plain_calls`].
    plain_calls: Vec<u32>,
    finished: Finished,
    starts_tried: usize,
    best: u64,
    steps: u64,
    calls: u64,
    memo_hits: u64,
    last: Step,
    earlier_best: u64,
    earlier_entry: Option<u64>,
}

impl Machine {
    /// The algorithm before its first step. It must be one for the board's kind.
    pub fn new(algorithm: Algorithm, board: &Board) -> Self {
        let cells_if = |is_needed| if is_needed { board.size().cells() } else { 0 };
        Self {
            algorithm,
            board: board.clone(),
            path: Vec::new(),
            frames: Vec::new(),
            table: vec![0; cells_if(!matches!(algorithm, Algorithm::Greedy | Algorithm::Backtracking))],
            plain_calls: vec![0; cells_if(algorithm == Algorithm::Memoised)],
            finished: Finished::default(),
            starts_tried: 0,
            best: 0,
            steps: 0,
            calls: 0,
            memo_hits: 0,
            last: Step::Ready,
            earlier_best: 0,
            earlier_entry: None,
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

    /// The table's entry for `pos`: the best from it in the memo, or the best total up to it in relaxation.
    pub fn table(&self, pos: Pos) -> Option<u64> {
        self.entry(pos).filter(|_| self.algorithm != Algorithm::Recursion)
    }

    /// What had been worked out for the cell that was last entered, if it had been entered before.
    pub fn earlier_entry(&self) -> Option<u64> {
        self.earlier_entry
    }

    /// How many calls the memo's entry for `pos` saves each time; `u32::MAX` stands for more.
    pub fn calls_saved(&self, pos: Pos) -> u32 {
        let calls = self.plain_calls.get(self.board.size().index(pos)).copied().unwrap_or(0);
        if calls == u32::MAX { calls } else { calls.saturating_sub(1) }
    }

    /// The best score so far.
    pub fn best(&self) -> u64 {
        self.best
    }

    /// Whether the last step raised the best score.
    pub fn has_improved(&self) -> bool {
        self.best > self.earlier_best
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many calls it has made, the memo's hits included.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// How many calls the memo has answered.
    pub fn memo_hits(&self) -> u64 {
        self.memo_hits
    }

    /// The last step taken.
    pub fn last(&self) -> Step {
        self.last
    }

    /// The latest calls to finish, up to a few hundred, in that order.
    pub fn finished_calls(&self) -> impl DoubleEndedIterator<Item = Call> {
        self.finished.0.iter().copied()
    }

    /// The call on the stack that has `depth` others below it.
    pub fn open_call(&self, depth: usize) -> Call {
        Call { pos: self.path[depth], step: self.frames[depth].step, depth, result: None, is_memo_hit: false }
    }

    /// Takes one step, unless it is done.
    pub fn step(&mut self) -> Step {
        if self.last != Step::Done {
            self.steps += 1;
            self.earlier_best = self.best;
            self.last = match self.path.last() {
                Some(&from) => self.try_next_move(from),
                None => self.next_start().map_or(Step::Done, |start| self.call(start)),
            };
        }
        self.last
    }

    fn next_start(&mut self) -> Option<Pos> {
        if self.algorithm == Algorithm::Greedy {
            return self.board.greedy_move(&[]);
        }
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
        let Some(&direction) = Direction::ALL.get(usize::from(way)) else {
            return match (self.algorithm, frame.favourite) {
                (Algorithm::Greedy, Some(to)) => self.call(to),
                (Algorithm::Greedy, None) => Step::Done,
                _ => self.leave(),
            };
        };
        let to = self.board.size().step(from, direction, distance.into());
        let goes_further = to.is_some() && usize::from(distance) < self.board.reach();
        frame.next_move = if goes_further { (way, distance + 1) } else { (way + 1, 1) };

        match to.ok_or(Refusal::OffBoard).and_then(|to| self.board.check_move(&self.path, to).map(|()| to)) {
            // All letters look alike, so there the first legal step is taken at once.
            Ok(to) if self.algorithm == Algorithm::Greedy && self.board.rules().numbers().is_some() => {
                let looks = |pos: &Pos| (-self.board.rules().appeal(self.board.get(*pos)), from.distance(*pos));
                frame.favourite = frame.favourite.into_iter().chain([to]).min_by_key(looks);
                Step::Consider(to)
            }
            Ok(to) => self.call(to),
            Err(why) => Step::Refuse { direction, to, why },
        }
    }

    fn call(&mut self, pos: Pos) -> Step {
        let gain = self.board.score(&[pos]);
        let total = self.frames.last().map_or(0, |frame| frame.total) + gain;
        self.calls += 1;
        self.earlier_entry = self.entry(pos);
        match (self.algorithm, self.earlier_entry) {
            (Algorithm::Memoised, Some(best_from)) => {
                self.memo_hits += 1;
                let call =
                    Call { pos, step: self.steps, depth: self.path.len(), result: Some(best_from), is_memo_hit: true };
                self.finished.push(call);
                self.hand_back(best_from, self.plain_calls[self.board.size().index(pos)]);
                return Step::Recall(pos);
            }
            (Algorithm::Relaxation, known) => {
                let carried = self.path.last().and_then(|&from| self.entry(from)).unwrap_or(0) + gain;
                self.store(pos, carried.max(known.unwrap_or(0)));
                self.best = self.best.max(carried);
            }
            _ => self.best = self.best.max(total),
        }
        self.path.push(pos);
        self.frames.push(Frame {
            total,
            rest: 0,
            favourite: None,
            step: self.steps,
            plain_calls: 1,
            next_move: (0, 1),
        });
        Step::Enter(pos)
    }

    fn leave(&mut self) -> Step {
        let depth = self.path.len() - 1;
        let call = self.open_call(depth);
        let frame = self.frames[depth];
        self.path.truncate(depth);
        self.frames.truncate(depth);

        let best_from = self.board.score(&[call.pos]) + frame.rest;
        let result = match self.algorithm {
            Algorithm::Recursion | Algorithm::Memoised => {
                self.store(call.pos, best_from);
                Some(best_from)
            }
            Algorithm::Relaxation => self.entry(call.pos),
            Algorithm::Greedy | Algorithm::Backtracking => Some(frame.total + frame.rest),
        };
        if let Some(calls) = self.plain_calls.get_mut(self.board.size().index(call.pos)) {
            *calls = frame.plain_calls;
        }
        self.finished.push(Call { result, ..call });
        self.hand_back(best_from, frame.plain_calls);
        Step::Leave(call.pos)
    }

    /// Returns a call's result to its caller.
    fn hand_back(&mut self, best_from: u64, plain_calls: u32) {
        if let Some(caller) = self.frames.last_mut() {
            caller.rest = caller.rest.max(best_from);
            caller.plain_calls = caller.plain_calls.saturating_add(plain_calls);
            self.best = self.best.max(caller.total + best_from);
        }
    }

    fn entry(&self, pos: Pos) -> Option<u64> {
        self.table.get(self.board.size().index(pos))?.checked_sub(1)
    }

    fn store(&mut self, pos: Pos, entry: u64) {
        self.table[self.board.size().index(pos)] = entry + 1;
    }
}
