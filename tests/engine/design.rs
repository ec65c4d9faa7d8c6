//! Difficulty, and puzzles built around their answers.

use gridwalk::Choice;
use gridwalk::generate::{self, Brief, Built, Goals, Settings, parse_answer};
use gridwalk::puzzle::{Area, Board, Cell, Jump, Kind, NumberRules, Order, Pos, Rules, Scoring, Size, Start};
use gridwalk::solve::{self, BestPaths, Count, Difficulty, Monitor, Rating};
use proptest::prelude::*;

use crate::strategies::{letters, numbers, seeded};
use crate::{board, problem};

/// The player of the manual, followed down every path.
fn chance(board: &Board, path: &[Pos], best: u64) -> f64 {
    let after = |to| [path, &[to]].concat();
    if board.score(path) == best || board.moves(path).any(|to| board.score(&after(to)) == best) {
        return 1.0;
    }
    let open = Vec::from_iter(board.moves(path).filter(|&to| board.moves(&after(to)).next().is_some()));
    open.iter().map(|&to| chance(board, &after(to), best) / open.len() as f64).sum()
}

fn rating(board: &Board) -> Option<Rating> {
    solve::rate(board, &Monitor::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_rating_is_the_players_chance(board in prop_oneof![letters(6, 6, &[3, 9, 14]), numbers(5, 5, 5, &[2, 9, 60])]) {
        let best = solve::solve(&board, &Monitor::default()).unwrap();
        prop_assert_eq!(rating(&board).is_some(), !best.path.is_empty());
        if let Some(rating) = rating(&board) {
            let from_best_start = board.moves(&[]).map(|start| chance(&board, &[start], best.score)).fold(0.0, f64::max);
let tries = if board.start() == Start::Anywhere { 4.0 } else { 1.0 } / from_best_start;
            prop_assert!((rating.tries() as f64 - tries).abs() <= 0.5 + tries * 1e-5, "{} for {}", rating.tries(), tries);
        }
    }
}

#[test]
fn a_plain_dead_end_fools_nobody_but_a_longer_one_does() {
    let tries = |text| rating(&board(text).starting(Start::At(Pos::new(0, 2)))).unwrap().tries();
    assert_eq!([tries("1 6\n.BABCD"), tries("1 6\nCBABCD")], [1, 2]);
    assert_eq!(rating(&Board::blank(Size::clamped(101, 100), Rules::Letters)), None);
}

fn only_path(board: &Board) -> Vec<Pos> {
    let paths = BestPaths::of(board, &Monitor::default()).unwrap();
    assert_eq!(paths.count(), Count::ONE);
    paths.first().path.clone()
}

fn with_word(word: &str, side: usize) -> Settings {
    Settings { word: word.into(), ..Settings::new(Rules::Letters, Size::clamped(side, side), "design") }
}

fn boards(settings: &Settings) -> Vec<Board> {
    generate::generate(settings, &Monitor::default()).unwrap().into_iter().map(|puzzle| puzzle.board).collect()
}

/// The lengths of the paths that end short of the answer and do not follow it for more than half its length.
fn false_trails(board: &Board, path: &mut Vec<Pos>, answer: &[Pos], lengths: &mut Vec<usize>) {
    let moves = Vec::from_iter(board.moves(path));
    if moves.is_empty() && !path.starts_with(&answer[..answer.len() / 2]) {
        lengths.push(path.len());
    }
    for to in moves {
        path.push(to);
        false_trails(board, path, answer, lengths);
        path.pop();
    }
}

#[test]
fn a_word_is_the_only_best_path_among_trails_that_end_just_short() {
    for board in boards(&Settings { boards: 12, ..with_word("black-smith", 7) }) {
        let answer = only_path(&board);
        assert_eq!((board.spell(&answer).as_str(), board.grid().first_empty()), ("BLACKSMITH", None));
        let mut lengths = Vec::new();
        false_trails(&board, &mut Vec::new(), &answer, &mut lengths);
        assert!(lengths.contains(&9), "{lengths:?}");
    }
}

#[test]
fn a_word_that_cannot_be_hidden_is_refused_with_the_reason() {
    let fiendish = Settings { difficulty: Some(Difficulty::Fiendish), ..with_word("PLANET", 8) };
    for (settings, reason) in [
        (with_word("LETTER", 8), "T twice"),
        (with_word("café", 8), "U+00E9"),
        (with_word("BLACKSMITH", 3), "does not fit in 9 cells"),
        (with_word("ALGORITHM", 3), "always touches itself"),
        (with_word(" ", 3), "at least 1 letter"),
        (Settings { letters: 5, ..with_word("CAT", 3) }, "has T, and only 5"),
        (fiendish, "too few choices"),
    ] {
        let error = generate::generate(&settings, &Monitor::default()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn every_difficulty_is_met_under_every_rule() {
    let options = itertools::iproduct!([1, 3], Order::ALL, Scoring::ALL, ["hdu", "poj1088"]);
    let numbers = options.map(|(jump, &order, &score, name)| Settings {
        problem: problem(name),
        ..Settings::new(
            Rules::Numbers(NumberRules { max_jump: Jump::new(jump).unwrap(), order, score }),
            Size::clamped(8, 8),
            "a",
        )
    });
    for (settings, &difficulty) in itertools::iproduct!(numbers.chain([with_word("", 8)]), Difficulty::ALL) {
        let goals = Goals { greedy_fails: difficulty == Difficulty::Medium, ..Goals::default() };
        let settings = Settings { difficulty: Some(difficulty), goals, ..settings };
        let board = &boards(&settings)[0];
        assert_eq!(rating(board).unwrap().difficulty(), difficulty, "{}", settings.command());
        assert!(board.grid().first_empty().is_none() && board.grid().largest() <= Cell::new(100));
        assert!(board.score(&only_path(board)) > board.score(&board.greedy_path()) || !goals.greedy_fails);
    }
}

const HEART: &str = "6 7\n.AA.AA.\nAAAAAAA\nAAAAAAA\n.AAAAA.\n..AAA..\n...A...";

fn build(board: &Board, brief: &Brief, seed: &str) -> Built {
    let built = generate::build(board, brief, seed, &Monitor::default()).unwrap();
    assert_eq!(only_path(&built.board), built.route);
    built
}

#[test]
fn a_route_is_found_in_the_boards_shape_and_reads_forwards() {
    for (start, seed) in itertools::iproduct!([Start::default(), Start::Anywhere], ["a", "b", "c", "d"]) {
        let heart = board(HEART).starting(start);
        let brief = Brief { answer: parse_answer("algorithms", Rules::Letters).unwrap(), ..Brief::new(&heart) };
        let Built { board, route } = build(&heart, &brief, seed);
        assert_eq!(
            (board.spell(&route).as_str(), board.start() == Start::Anywhere),
            ("ALGORITHMS", start == Start::Anywhere)
        );
        assert!(board.size().area().positions().all(|pos| board.get(pos).is_empty() == heart.get(pos).is_empty()));
    }
}

#[test]
fn a_drawn_route_is_kept_and_so_are_the_cells_outside_the_selection() {
    let before = board("4 2\n50 50 50 50\n50 50 50 50\n50 50 50 50\n1 1 1 1");
    let route = [(0, 0), (0, 2), (1, 2), (1, 3)].map(|(row, col)| Pos::new(row, col)).to_vec();
    let answer = parse_answer("5, 20 40 60", before.rules()).unwrap();
    let brief = Brief { route, answer, area: Area::between(Pos::ORIGIN, Pos::new(2, 3)), ..Brief::new(&before) };
    let built = build(&before, &brief, "a");
    assert_eq!((&built.route, built.board.spell(&built.route).as_str()), (&brief.route, "5 20 40 60"));
    assert_eq!(built.board.grid().row(3), before.grid().row(3));
    assert_ne!(built.board, build(&before, &brief, "b").board);

    let why = |brief| generate::build(&before, &brief, "a", &Monitor::default()).unwrap_err().to_string();
    assert!(why(Brief { area: Pos::ORIGIN.into(), ..brief.clone() }).contains("outside the selection"));
    assert!(why(Brief { answer: vec![Cell::new(1)], ..brief }).contains("the route has 4 cells, and the answer 1"));
    assert!(parse_answer("3 2", before.rules()).unwrap_err().to_string().contains("2 is not larger than 3"));
}

#[test]
fn a_drawn_route_that_touches_itself_may_have_a_second_order() {
    let blank = Board::blank(Size::clamped(4, 4), Rules::classic(Kind::Letters));
    let route = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(row, col)| Pos::new(row, col)).to_vec();
    let error = generate::build(&blank, &Brief { route, ..Brief::new(&blank) }, "a", &Monitor::default()).unwrap_err();
    assert!(error.to_string().contains("it touches itself"), "{error}");
}
