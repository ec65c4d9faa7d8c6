use std::assert_matches;

use gridwalk::Choice;
use gridwalk::format::{self, Format, Problem};
use gridwalk::generate::{self, GenerateError, Goals, Recipe, Settings};
use gridwalk::puzzle::{Board, Kind, Rules, Size, Start};
use gridwalk::solve::textbook::{Algorithm, Survey};
use gridwalk::solve::{self, BestPaths, Count, Monitor};

use proptest::prelude::*;

use crate::strategies::{letters, numbers, seeded};
use crate::{board, jumps};

fn settings(kind: Kind, side: usize) -> Settings {
    Settings::new(Rules::classic(kind), Size::new(side, side).unwrap(), "week 4")
}

fn boards(settings: &Settings) -> Vec<Board> {
    generate::generate(settings, &Monitor::default()).unwrap().into_iter().map(|puzzle| puzzle.board).collect()
}

fn paths(board: &Board) -> BestPaths {
    BestPaths::of(board, &Monitor::default()).unwrap()
}

/// People keep seeds in place of test files, so these boards must never change.
#[test]
fn seeds_are_pinned() {
    let goals = Goals { unique: true, min_length: 7, greedy_fails: true };
    let all = [
        settings(Kind::Letters, 3),
        settings(Kind::Numbers, 3),
        Settings { goals, ..settings(Kind::Letters, 3) },
        Settings { goals, rules: jumps(2), ..settings(Kind::Numbers, 3) },
        Settings { recipe: Recipe::Backtracking, ..settings(Kind::Letters, 3) },
        Settings { recipe: Recipe::NoMemo, ..settings(Kind::Numbers, 3) },
    ];
    let text = |settings| format::write(&[&boards(&settings).remove(0).into()], Format::Judge(None)).unwrap().text;
    let pinned = [
        "3 3\nXBP\nCOY\nLGC\n",
        "3 1\n27 7 60\n8 56 94\n46 24 9\n-1 -1\n",
        "3 3\nCJA\nCNP\nLOP\n",
        "3 2\n24 46 32\n8 56 100\n74 54 87\n-1 -1\n",
        "3 3\nWSM\nSMD\nMDB\n",
        "3 1\n17 21 52\n21 51 78\n49 64 81\n-1 -1\n",
    ];
    assert_eq!(all.map(text), pinned);
}

#[test]
fn every_board_meets_its_goals_on_any_number_of_threads() {
    for (kind, side, min_length) in [(Kind::Letters, 8, 20), (Kind::Numbers, 10, 15), (Kind::Numbers, 4, 16)] {
        let settings = Settings {
            boards: 6,
            goals: Goals { unique: true, min_length, greedy_fails: true },
            ..settings(kind, side)
        };
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| boards(&settings))
        };
        let made = on(1);
        assert_eq!(made, on(5));
        for (board, paths) in made.iter().map(|board| (board, paths(board))) {
            assert_eq!(paths.count(), Count::ONE);
            assert!(paths.first().path.len() >= min_length);
            assert!(board.score(&board.greedy_path()) < paths.first().score);
        }
    }
}

#[test]
fn impossible_settings_are_refused_and_hopeless_ones_give_up() {
    let with = |goals, base| generate::generate(&Settings { goals, ..base }, &Monitor::default()).unwrap_err();
    let long = |min_length| Goals { min_length, ..Goals::default() };
    assert!(with(long(10), settings(Kind::Letters, 3)).to_string().contains("does not fit"));
    assert!(with(long(27), settings(Kind::Letters, 9)).to_string().contains("different values"));
    assert!(
        with(long(0), Settings { recipe: Recipe::Edge, ..settings(Kind::Letters, 21) }).to_string().contains("20 × 20")
    );
    // A path through all four cells of a square can always be walked the other way round.
    assert_matches!(
        with(Goals { greedy_fails: true, ..long(4) }, settings(Kind::Letters, 2)),
        GenerateError::GaveUp { .. }
    );
}

#[test]
fn worst_cases_defeat_the_naive_algorithms_and_random_boards_do_not() {
    for &kind in Kind::ALL {
        let random = Settings { boards: 2, ..settings(kind, Problem::classic(kind).limits.side) };
        let ends = |board: &Board| {
            Survey::run(Algorithm::plain(kind), board, 3_000_000, &Monitor::default()).unwrap().is_complete()
        };
        assert!(boards(&random).iter().all(ends));
        assert!(!boards(&Settings { recipe: Recipe::slowest(kind), ..random }).iter().any(ends));
    }
}

#[test]
fn recipes_keep_to_the_judges_limits_at_every_size() {
    for (kind, recipe) in Kind::ALL.iter().flat_map(|&kind| [(kind, Recipe::Edge), (kind, Recipe::slowest(kind))]) {
        for (side, top) in itertools::iproduct!([1, 2, 7, Problem::classic(kind).limits.side], [1, 26]) {
            for board in
                boards(&Settings { recipe, boards: 8, letters: top, max_value: top - 1, ..settings(kind, side) })
            {
                assert_eq!(format::write(&[&board.into()], Format::Judge(None)).unwrap().warnings, [""; 0]);
            }
        }
    }
}

#[test]
fn edge_cases_reach_the_extremes() {
    let scores = |kind| {
        let boards =
            boards(&Settings { recipe: Recipe::Edge, boards: 8, ..settings(kind, Problem::classic(kind).limits.side) });
        solve::scores(&boards, &Monitor::default()).unwrap()
    };
    let (letters, numbers) = (scores(Kind::Letters), scores(Kind::Numbers));
    assert!([1, 20, 26].iter().all(|score| letters.contains(score)), "{letters:?}");
    assert!([0, 100, 5050].iter().all(|score| numbers.contains(score)), "{numbers:?}");
}

/// Makes the best path at `index` the only one, and returns how many cells that changed.
fn make_unique(before: &Board, index: u64) -> Result<usize, GenerateError> {
    let path = paths(before).nth(index, &Monitor::default()).unwrap().unwrap_or_default();
    let after = generate::make_unique(before, &path, &Monitor::default())?;
    assert_eq!((paths(&after).count(), &paths(&after).first().path), (Count::ONE, &path));
    let changed = Vec::from_iter(before.size().area().positions().filter(|&pos| before.get(pos) != after.get(pos)));
    for &pos in &changed {
        assert!(!path.contains(&pos) && !before.get(pos).is_empty() && !after.get(pos).is_empty(), "{pos}");
    }
    Ok(changed.len())
}

#[test]
fn make_unique_changes_few_cells_and_keeps_the_chosen_path() {
    let slope = "4 1\n1 2 3 4\n2 3 4 5\n3 4 5 6\n4 5 6 7";
    for (text, index, most) in
        [("3 3\nABC\nD.A\nEAA", 0, 1), ("3 3\nABC\nD.A\nEAA", 1, 1), ("2 1\n1 2\n2 9", 1, 1), (slope, 0, 3)]
    {
        assert!((1..=most).contains(&make_unique(&board(text), index).unwrap()), "{text}");
    }
}

#[test]
fn make_unique_copes_with_more_paths_than_can_be_counted() {
    let row = |row| itertools::join((0..30).map(|col| row + col), " ");
    let slope = board(&format!("30 1\n{}", itertools::join((0..30).map(row), "\n")));
    assert!(!paths(&slope).count().is_exact());
    assert!(make_unique(&slope, 0).unwrap() <= 58);
}

#[test]
fn make_unique_says_when_the_paths_own_cells_are_the_trouble() {
    let why = |board: Board| make_unique(&board, 0).unwrap_err().to_string();
    assert!(why(board("2 2\nAB\nCD")).contains("it touches itself"));
    assert!(why(board("0,1,2").starting(Start::Anywhere)).contains("with or without a 0"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn make_unique_keeps_the_path_or_names_a_cause(
        board in prop_oneof![letters(5, 5, &[3, 9, 25]), numbers(5, 5, 4, &[2, 6])],
        steps in 0..100_i64,
    ) {
        let outcome = make_unique(&board, paths(&board).count().wrap(steps));
        // From a fixed start, any cell can be shut off by giving it the start's value.
        let gave_up = matches!(outcome, Err(GenerateError::GaveUp { .. }));
        prop_assert!(!gave_up || board.start() == Start::Anywhere);
    }
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let cases = boards(&Settings { boards: 5, rules: jumps(9), ..settings(Kind::Numbers, 40) });
    let has_three_steps = |cases: &[Board]| cases.iter().any(|board| paths(board).first().path.len() >= 3);
    let [smallest] = &generate::shrink(cases, crate::problem("hdu"), has_three_steps)[..] else {
        panic!("one case is enough")
    };
    assert_eq!((smallest.size().cells(), smallest.reach(), paths(smallest).first().score), (4, 1, 3));
}

#[test]
fn a_large_board_with_countless_paths_is_made_unique() {
    let goals = Goals { unique: true, ..Goals::default() };
    let settings = Settings { goals, ..Settings::new(crate::jumps(120), Size::new(120, 120).unwrap(), "large") };
    let board = generate::generate_one(&settings, 0, &Monitor::default()).unwrap().board;
    assert_eq!(BestPaths::of(&board, &Monitor::default()).unwrap().count().at_least(), 1);
}

#[test]
fn a_letter_path_through_every_cell_is_never_the_only_one() {
    let goals = Goals { unique: true, min_length: 25, ..Goals::default() };
    let on = |rows, cols| Settings { goals, ..Settings::new(Rules::Letters, Size::new(rows, cols).unwrap(), "full") };
    assert!(on(5, 5).check().is_err() && generate::generate(&on(1, 25), &Monitor::default()).is_ok());
}
