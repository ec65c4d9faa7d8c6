use super::{Brief, GenerateError, Recipe, impossible, parse_answer};
use crate::Choice;
use crate::format::{Limits, Problem};
use crate::puzzle::{Board, Cell, Footprint, Grid, Jump, Kind, NumberRules, Order, Pos, Rules, Size, Start};
use crate::solve::Difficulty;

/// What a generated puzzle must achieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goals {
    /// It has exactly one best path.
    pub unique: bool,
    /// Its first best path has at least this many cells.
    pub min_length: usize,
    /// [`Board::greedy_path`] scores less than the best.
    pub greedy_fails: bool,
}

/// Everything that decides which puzzles are generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The boards' rules.
    pub rules: Rules,
    /// The problem whose start and limits they have. Its kind must be that of the rules.
    pub problem: Problem,
    /// The boards' size; for edge cases, the largest.
    pub size: Size,
    /// Any text.
    pub seed: String,
    /// How many puzzles.
    pub boards: usize,
    /// How many letters letter boards draw on, from A.
    pub letters: u32,
    /// The largest value on number boards.
    pub max_value: u32,
    /// What sort of boards.
    pub recipe: Recipe,
    /// What they must achieve.
    pub goals: Goals,
    /// What the only best path of a letter board spells; empty to leave that to chance.
    pub word: String,
    /// How hard they are. With this, they have only one best path.
    pub difficulty: Option<Difficulty>,
}

impl Settings {
    /// One random board with the judges' range of values.
    pub fn new(rules: Rules, size: Size, seed: &str) -> Self {
        Self {
            rules,
            problem: Problem::classic(rules.kind()),
            size,
            seed: seed.into(),
            boards: 1,
            letters: Kind::Letters.max_value() + 1,
            max_value: Problem::classic(Kind::Numbers).limits.value,
            recipe: Recipe::Random,
            goals: Goals::default(),
            word: String::new(),
            difficulty: None,
        }
    }

    /// Takes on the rules, the start and the range of values of `problem`.
    pub fn set_problem(&mut self, problem: Problem) {
        self.rules = problem.rules_from(self.rules);
        self.problem = problem;
        if problem.kind() == Kind::Numbers {
            self.max_value = problem.limits.value;
        }
    }

    /// The kind of the boards.
    pub fn kind(&self) -> Kind {
        self.rules.kind()
    }

    /// The limits that every recipe but the random one keeps to.
    pub fn limits(&self) -> Limits {
        self.problem.limits
    }

    /// The command that makes the same puzzles, in a Unix shell, PowerShell or cmd alike.
    pub fn command(&self) -> String {
        let mut words = vec![
            format!("gridwalk-cli generate {}", self.kind().keyword()),
            format!("--size {}x{} {}", self.size.rows(), self.size.cols(), seed_argument(&self.seed)),
        ];
        if self.boards > 1 {
            words.push(format!("--boards {}", self.boards));
        }
        match self.rules {
            Rules::Letters => words.push(format!("--letters {}", self.letters)),
            Rules::Numbers(rules @ NumberRules { max_jump, order, score }) => {
                words.push(format!("--max-value {} --jump {max_jump}", self.max_value));
                if !self.problem.is_classic() {
                    words.push(format!("--judge {}", self.problem.keyword()));
                }
                if !self.problem.has_rules(Rules::Numbers(rules)) {
                    words.push(format!("--order {} --score {}", order.keyword(), score.keyword()));
                }
            }
        }
        if self.recipe != Recipe::Random {
            words.push(format!("--recipe {}", self.recipe.keyword()));
        }
        if self.goals.unique {
            words.push("--unique".into());
        }
        if self.goals.min_length > 1 {
            words.push(format!("--min-length {}", self.goals.min_length));
        }
        if self.goals.greedy_fails {
            words.push("--greedy-fails".into());
        }
        if let Ok(word @ [_, ..]) = parse_answer(&self.word, Rules::Letters).as_deref() {
            words.push(format!("--word {}", String::from_iter(word.iter().map(|&cell| Kind::Letters.cell_text(cell)))));
        }
        if let Some(difficulty) = self.difficulty {
            words.push(format!("--difficulty {}", difficulty.keyword()));
        }
        words.join(" ")
    }

    /// Refuses settings that no board can meet.
    pub fn check(&self) -> Result<(), GenerateError> {
        if let Some(reason) = self.why_impossible() {
            return Err(impossible(reason));
        }
        self.brief()?.map_or(Ok(()), |(board, brief)| brief.check(&board))
    }

    /// If the puzzles are built around their answers, a blank board and what to build on it.
    pub(super) fn brief(&self) -> Result<Option<(Board, Brief)>, GenerateError> {
        if !self.is_built() {
            return Ok(None);
        }
        let answer = parse_answer(&self.word, Rules::Letters)?;
        if !self.word.is_empty() && answer.len() < self.goals.min_length.max(1) {
            let least = crate::plural(self.goals.min_length.max(1), "letter");
            return Err(impossible(format!("the word must have at least {least}")));
        }
        if let Some(&beyond) = answer.iter().find(|&&cell| cell > self.cell(self.top())) {
            let letter = Kind::Letters.cell_text(beyond);
            return Err(impossible(format!("the word has {letter}, and only {} letters are in use", self.letters)));
        }
        let board = Board::blank(self.size, self.rules).starting(self.problem.start);
        let lowest = self.limits().lowest;
        let brief = Brief {
            answer,
            min_length: self.goals.min_length,
            values: (lowest, lowest + self.top()),
            difficulty: self.difficulty,
            greedy_fails: self.goals.greedy_fails,
            ..Brief::new(&board)
        };
        Ok(Some((board, brief)))
    }

    fn is_built(&self) -> bool {
        !self.word.is_empty() || self.difficulty.is_some()
    }

    fn why_impossible(&self) -> Option<String> {
        let Goals { unique, min_length, greedy_fails } = self.goals;
        let size = self.size;
        let limits = self.limits();
        let values = self.top() as usize + 1;
        let jump = self.rules.max_jump().unwrap_or(Jump::MIN);
        let text_bytes = self.boards.saturating_mul(self.command().len() + 64);
        let footprint = Footprint { puzzles: self.boards, cells: self.boards.saturating_mul(size.cells()), text_bytes };
        let has_one_start = self.problem.start != Start::Anywhere;
        let never_forks = has_one_start && size.longer_side() == size.cells() && jump == Jump::MIN;
        let reason = if self.boards == 0 {
            "the number of boards must be 1 or more".into()
        } else if let Err(limit) = footprint.check() {
            limit.to_string()
        } else if !(1..=26).contains(&self.letters) {
            "a board uses 1 to 26 letters".into()
        } else if self.max_value > Cell::MAX_NUMBER {
            format!("the largest value that a cell holds is {}", Cell::MAX_NUMBER)
        } else if self.problem.kind() != self.kind() {
            format!("{} is not for {} boards", self.problem, self.kind())
        } else if self.max_value < limits.lowest {
            format!("the values of {} begin at {}", self.problem, limits.lowest)
        } else if min_length > size.cells() {
            format!("a path of {min_length} cells does not fit on a {size} board")
        } else if min_length > values {
            format!("a path of {min_length} cells needs as many different values, and the settings allow {values}")
        } else if unique
            && self.kind() == Kind::Letters
            && min_length == size.cells()
            && size.longer_side() < size.cells()
        {
            format!(
                "a path through all of a {size} board makes all its letters differ, and then other paths are as long"
            )
        } else if greedy_fails && (never_forks || size.cells() < 3) {
            format!("on a {size} board there is never a choice of moves, so the greedy walk is always best")
        } else if greedy_fails && has_one_start && values < 3 {
            "with fewer than 3 different values the greedy walk is always best".into()
        } else if !self.word.is_empty() && self.kind() != Kind::Letters {
            "a word is hidden only in a letter board".into()
        } else if self.recipe == Recipe::Random {
            return None;
        } else if !self.recipe.suits(self.kind()) {
            format!("the recipe \"{}\" is not for {} boards", self.recipe, self.kind())
        } else if unique || greedy_fails || min_length > 1 || self.is_built() {
            "goals go only with the random recipe".into()
        } else if size.longer_side() > limits.side || self.top() + limits.lowest > limits.value {
            let values = if self.kind() == Kind::Numbers {
                format!(", with values up to {}", limits.value)
            } else {
                String::new()
            };
            format!("this recipe keeps to the judges' limits: at most {0} × {0}{values}", limits.side)
        } else if (self.problem.is_square() && size.rows() != size.cols()) || jump.get() > limits.jump {
            let square = if self.problem.is_square() { "a square board and " } else { "" };
            format!("this recipe keeps to the judges' limits: {square}a jump of at most {}", limits.jump)
        } else {
            return None;
        };
        Some(reason)
    }

    /// The highest rank. Boards are planned in ranks, which begin at 0 and rise along a path, so one
    /// plan serves both orders and any range of values.
    pub(super) fn top(&self) -> u32 {
        match self.kind() {
            Kind::Letters => self.letters.clamp(1, 26) - 1,
            Kind::Numbers => self.max_value.saturating_sub(self.limits().lowest),
        }
    }

    pub(super) fn is_falling(&self) -> bool {
        self.rules.numbers().is_some_and(|rules| rules.order == Order::Falling)
    }

    /// The cell that has `rank`, or the highest rank if that is less.
    pub(super) fn cell(&self, rank: u32) -> Cell {
        let rank = rank.min(self.top());
        Cell::new(self.limits().lowest + if self.is_falling() { self.top() - rank } else { rank })
    }

    /// A board of these rules whose cells' ranks come from `rank_at`.
    pub(super) fn board(&self, size: Size, mut rank_at: impl FnMut(Pos) -> u32) -> Board {
        let grid = Grid::from_fn(size, |pos| self.cell(rank_at(pos)));
        Board::from_valid(grid, self.rules).starting(self.problem.start)
    }
}

/// The shells agree only on double quotes around plain words, so any other seed is given in hexadecimal.
fn seed_argument(seed: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.+/:".contains(c);
    if seed.chars().all(is_plain) {
        format!("--seed={seed}")
    } else if seed.chars().all(|c| is_plain(c) || c == ' ') {
        format!("\"--seed={seed}\"")
    } else {
        format!("--seed-hex={}", String::from_iter(seed.bytes().map(|byte| format!("{byte:02x}"))))
    }
}
