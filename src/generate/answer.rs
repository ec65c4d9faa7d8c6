//! What a puzzle's answer spells, and the cells that it runs through.

use itertools::Itertools;

use super::{Dice, GenerateError, impossible, unique};
use crate::format;
use crate::puzzle::{Board, Cell, Kind, Order, Pos, Rules, Start};
use crate::solve::{Cancelled, Monitor};

/// How many routes are begun afresh, and how many cells each attempt may try.
const RESTARTS: usize = 40;
const CELLS_TRIED: usize = 400;

/// The cells of a word, or of a list of numbers, if a path under `rules` can run along them.
/// Spaces, commas and hyphens only part them.
pub fn parse_answer(text: &str, rules: Rules) -> Result<Vec<Cell>, GenerateError> {
    let kind = rules.kind();
    let plain: String = text.chars().map(format::plain_form).collect();
    let is_gap = |c: char| c.is_whitespace() || c == ',' || (c == '-' && kind == Kind::Letters);
    let words: Vec<String> = match kind {
        Kind::Letters => plain.chars().filter(|&c| !is_gap(c)).map(String::from).collect(),
        Kind::Numbers => plain.split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect(),
    };
    let cells: Vec<Cell> = words.iter().map(|word| kind.parse_cell(word)).try_collect().map_err(impossible)?;
    if cells.contains(&Cell::EMPTY) {
        return Err(impossible(format!("expected {}, found \".\"", kind.cell_description())));
    }
    for (step, &cell) in cells.iter().enumerate().skip(1) {
        match rules.check_move(cells[..step].iter().rev().copied(), 1, cell) {
            Ok(()) => {}
            Err(_) if kind == Kind::Letters => {
                let letter = kind.cell_text(cell);
                return Err(impossible(format!("the word has {letter} twice, and a path may not repeat a letter")));
            }
            Err(why) => return Err(impossible(format!("no path can run along those numbers: {why}"))),
        }
    }
    Ok(cells)
}

/// `length` different values from `lowest` to `highest`, in an order that a path can take.
pub(super) fn random_answer(rules: Rules, length: usize, (lowest, highest): (u32, u32), dice: &mut Dice) -> Vec<Cell> {
    let mut values = match rules {
        Rules::Letters => dice.shuffled(lowest..=highest),
        Rules::Numbers(_) => dice.rising(length, highest - lowest).into_iter().map(|value| lowest + value).collect(),
    };
    values.truncate(length);
    if rules.numbers().is_some_and(|rules| rules.order == Order::Falling) {
        values.reverse();
    }
    values.into_iter().map(Cell::new).collect()
}

/// Looks for a route along which an answer is its own cells' only best path.
pub(super) struct RouteFinder<'a> {
    pub(super) board: &'a Board,
    /// The cells that a route may use.
    pub(super) open: &'a [Pos],
    pub(super) answer: &'a [Cell],
    pub(super) monitor: &'a Monitor,
}

/// How one attempt ended.
enum Outcome {
    Found(Vec<Pos>),
    OutOfTries,
    /// Every route was tried, and none is long enough.
    TooShort,
    /// Every route was tried, and each touches itself so that its cells have another order.
    Ambiguous,
}

impl RouteFinder<'_> {
    pub(super) fn find(&self, dice: &mut Dice) -> Result<Vec<Pos>, GenerateError> {
        let length = self.answer.len();
        let what = format!("a path of {length} cells");
        if length > self.open.len() {
            return Err(impossible(format!("{what} does not fit in {}", crate::plural(self.open.len(), "cell"))));
        }
        let ambiguous =
            "touches itself, so that its cells can be walked in another order; use more cells or a shorter answer";
        for _ in 0..RESTARTS {
            match self.attempt(dice)? {
                Outcome::Found(route) => return Ok(route),
                Outcome::TooShort => return Err(impossible(format!("{what} does not fit in the board's shape"))),
                Outcome::Ambiguous => return Err(impossible(format!("here {what} always {ambiguous}"))),
                Outcome::OutOfTries => {}
            }
        }
        Err(impossible(format!("each route that was tried for {what} is cut short or {ambiguous}")))
    }

    /// A depth-first search in a random order.
    fn attempt(&self, dice: &mut Dice) -> Result<Outcome, Cancelled> {
        let starts = match self.board.start().pos().filter(|start| self.is_open(*start)) {
            Some(start) => vec![start],
            None => dice.shuffled(self.open.iter().copied()),
        };
        let mut route = Vec::new();
        // For each cell of the route and the one to come, the places that are still to be tried.
        let mut untried = vec![starts];
        let mut outcome = Outcome::TooShort;
        for _ in 0..CELLS_TRIED.max(4 * self.answer.len()) {
            self.monitor.check()?;
            while untried.pop_if(|places| places.is_empty()).is_some() {}
            let Some(next) = untried.last_mut().and_then(Vec::pop) else { return Ok(outcome) };
            route.truncate(untried.len() - 1);
            route.push(next);
            if route.len() < self.answer.len() {
                untried.push(self.steps_from(&route, dice));
                continue;
            }
            let mut whole = route.clone();
            if self.board.lists_reversed(&whole) {
                whole.reverse();
            }
            if self.has_one_order(&whole)? {
                return Ok(Outcome::Found(whole));
            }
            outcome = Outcome::Ambiguous;
        }
        Ok(Outcome::OutOfTries)
    }

    /// The cells that `route` can go on to, the most promising last. One that does not touch the
    /// route keeps it clear, and leaves room for decoys.
    fn steps_from(&self, route: &[Pos], dice: &mut Dice) -> Vec<Pos> {
        let reach = self.board.reach();
        let is_free = |pos: &Pos| self.is_open(*pos) && !route.contains(pos);
        let mut steps = dice.shuffled(self.board.within(route[route.len() - 1], reach).filter(is_free));
        let touches = |&pos: &Pos| self.board.within(pos, 1).filter(|beside| route.contains(beside)).count().max(1);
        steps.sort_by_cached_key(|pos| std::cmp::Reverse(touches(pos)));
        steps
    }

    /// Numbers can be walked in only one order, however they lie.
    fn has_one_order(&self, route: &[Pos]) -> Result<bool, Cancelled> {
        Ok(self.board.kind() == Kind::Numbers
            || unique::stands_alone(&laid(self.board, route, self.answer), route, self.monitor)?)
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.open.binary_search(&pos).is_ok()
    }
}

/// `board` with `answer` along `route`, and its start on the route's. It starts anywhere still if it
/// did, unless the word would then be read backwards.
pub(super) fn laid(board: &Board, route: &[Pos], answer: &[Cell]) -> Board {
    let mut board = board.clone();
    for (&pos, &cell) in route.iter().zip(answer) {
        board.set(pos, cell);
    }
    let stays_anywhere = board.start() == Start::Anywhere && !board.lists_reversed(route);
    match route.first() {
        Some(&first) if !stays_anywhere => board.starting(Start::At(first)),
        _ => board,
    }
}
