use std::cmp::Reverse;
use std::collections::HashSet;

use gridwalk::puzzle::{Board, Cell, Grid, NumberRules, Order, Pos, Refusal, Rules, Scoring, Size, Start};
use gridwalk::solve::{self, BestPaths, Cancelled, Count, HeatMap, Monitor, Share};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::brute_force::{best_paths, replay};
use crate::strategies::{letters, numbers, seeded};
use crate::{board, jumps};

/// Holds every result of the fast solvers equal to the brute force's.
fn assert_matches_brute_force(board: &Board) {
    let (monitor, (score, expected)) = (Monitor::default(), best_paths(board));
    let solution = solve::solve(board, &monitor).unwrap();
    assert_eq!((solution.score, solve::score(board, &monitor).unwrap()), (score, score));
    assert_eq!(solution.path, expected.first().cloned().unwrap_or_default());
    assert_eq!(replay(board, &solution.path), score);

    let paths = BestPaths::of(board, &monitor).unwrap();
    assert_eq!((paths.first(), paths.count().at_least()), (&solution, expected.len() as u64));
    for index in
        (0..expected.len()).step_by(1 + expected.len() / 20).chain(expected.len().saturating_sub(1)..=expected.len())
    {
        assert_eq!(paths.nth(index as u64, &monitor).unwrap().as_ref(), expected.get(index), "path {index}");
    }
    let coverage = paths.coverage();
    for pos in board.size().area().positions() {
        let share = match expected.iter().filter(|path| path.contains(&pos)).count() {
            0 => Share::None,
            visits if visits == expected.len() => Share::All,
            _ => Share::Some,
        };
        assert_eq!(coverage.get(pos), share, "{pos}");
    }
}

fn assert_heat_map_matches(board: &Board, best_from: impl Fn(Pos) -> u64) {
    let map = HeatMap::new(board.size());
    solve::fill_heat_map(board, &map, &Monitor::default()).unwrap();
    for pos in board.size().area().positions() {
        assert_eq!(map.get(pos), (!board.get(pos).is_empty()).then(|| best_from(pos)), "{pos}");
    }
}

/// The recurrence of the number puzzle, for boards with too many paths to list.
fn recurrence(board: &Board) -> Vec<u64> {
    let size = board.size();
    let mut cells: Vec<Pos> = size.area().positions().filter(|&pos| !board.get(pos).is_empty()).collect();
    cells.sort_by_key(|&pos| Reverse(board.get(pos)));
    if board.rules().numbers().unwrap().order == Order::Falling {
        cells.reverse();
    }
    let mut best = vec![0; size.cells()];
    for pos in cells {
        best[size.index(pos)] =
            board.score(&[pos]) + board.moves(&[pos]).map(|to| best[size.index(to)]).max().unwrap_or(0);
    }
    best
}

/// The first longest path by backtracking that skips repeated states, for full-size letter boards.
fn first_longest(board: &Board, path: &mut Vec<Pos>, seen: &mut HashSet<(Pos, u32)>, best: &mut Vec<Pos>) {
    if path.len() > best.len() {
        best.clone_from(path);
    }
    let used: u32 = path.iter().map(|&pos| 1 << board.get(pos).value().unwrap()).sum();
    for to in board.moves(path).collect::<Vec<_>>() {
        if seen.insert((to, used)) {
            path.push(to);
            first_longest(board, path, seen, best);
            path.pop();
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_letter_boards(board in letters(5, 5, &[0, 1, 3, 7, 12, 25])) {
        assert_matches_brute_force(&board);
    }

    #[test]
    fn small_number_boards(board in numbers(4, 4, 6, &[0, 1, 3, 9, Cell::MAX_NUMBER])) {
        assert_matches_brute_force(&board);
    }

    #[test]
    fn long_jumps_among_few_values(board in prop_oneof![numbers(2, 40, 50, &[1, 2]), numbers(40, 1, 50, &[1, 2, 3])]) {
        assert_matches_brute_force(&board);
    }

    #[test]
    fn heat_maps(board in prop_oneof![letters(4, 4, &[2, 9]), numbers(3, 4, 5, &[2, 50])]) {
        assert_heat_map_matches(&board, |pos| best_paths(&board.clone().starting(Start::At(pos))).0);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn letter_boards_past_the_first_dive(board in letters(7, 7, &[11, 15, 19])) {
        assert_matches_brute_force(&board);
    }

    #[test]
    fn boards_of_which_a_start_reaches_a_part(board in numbers(50, 50, 24, &[1, 2, 3]), start in any::<prop::sample::Index>()) {
        let start = Start::At(board.size().pos(start.index(board.size().cells())));
        assert_matches_brute_force(&board.starting(start));
    }

    #[test]
    fn wide_number_boards(board in prop_oneof![
        numbers(40, 40, 45, &[3, 100, Cell::MAX_NUMBER]),
        numbers(3, 2000, 2000, &[100, 5000, 9_000_000]),
        numbers(900, 3, 400, &[100, 5000, Cell::MAX_NUMBER]),
    ]) {
        let best = recurrence(&board);
        assert_heat_map_matches(&board, |pos| best[board.size().index(pos)]);
        let solution = solve::solve(&board, &Monitor::default()).unwrap();
        let expected = board.start().pos().map_or(*best.iter().max().unwrap(), |pos| best[board.size().index(pos)]);
        prop_assert_eq!((solution.score, replay(&board, &solution.path)), (expected, expected));
        prop_assert_eq!(solve::score(&board, &Monitor::default()), Ok(expected));
    }
}

/// Each jump that is at the edge of one of the sweep's tables, with values that outgrow each type of score part way.
#[test]
fn number_boards_of_every_jump_and_size_of_score() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(21);
    let edges = [1, 2, 3, 4, 7, 8, 15, 16, 17, 31, 32, 33, 50, 64, 65, 69, 70];
    for (jump, top) in itertools::iproduct!(edges, [2, 9, 511, 20_000, 1 << 21, 33_000_000, Cell::MAX_NUMBER]) {
        let size = Size::new(rng.random_range(9..40), 70).unwrap();
        // On a slope paths are long, and on the level the best move may lie anywhere.
        let slope = rng.random_range(0..2) * u64::from(top) * 9 / 10;
        let grid = Grid::from_fn(size, |pos| {
            let height = slope * size.index(pos) as u64 / size.cells() as u64;
            Cell::new(height as u32 + rng.random_range(0..=top - slope as u32))
        });
        let board = Board::new(grid, jumps(jump)).unwrap();
        let best = recurrence(&board);
        assert_heat_map_matches(&board, |pos| best[size.index(pos)]);
    }
}

/// From a low cell there is mostly a path through every value, and from a high one few cells are in reach.
#[test]
fn the_score_from_each_cell_is_that_of_the_whole_sweep() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(22);
    let orders = [Order::Rising, Order::Falling];
    for (jump, top, order) in itertools::iproduct!([1, 2, 5, 7, 8, 12, 16, 40], [3, 12, 90, 1_000_000], orders) {
        let size = Size::new(60, 300).unwrap();
        let grid = Grid::from_fn(size, |_| match rng.random_range(0..20) {
            0 => Cell::EMPTY,
            _ => Cell::new(rng.random_range(0..=top)),
        });
        let rules = NumberRules { order, ..jumps(jump).numbers().unwrap() };
        let board = Board::new(grid, Rules::Numbers(rules)).unwrap();
        let best = recurrence(&board);
        for _ in 0..20 {
            let start = rng.random_range(0..size.cells());
            let board = board.clone().starting(Start::At(size.pos(start)));
            assert_eq!(solve::score(&board, &Monitor::default()), Ok(best[start]), "{jump} {top} {order:?} {start}");
        }
    }
}

/// The sides and the values lie at the edges of what is relaxed as vectors, and of each type of score.
#[test]
fn the_score_of_a_small_board_with_short_jumps() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(24);
    let tops = [0, 4, 254, 255, 256, 3000, 1_100_000, Cell::MAX_NUMBER];
    for (side, jump, top) in itertools::iproduct!([1, 4, 9, 16, 17, 44, 45], 1..6, tops) {
        let size = Size::new(*[side, 3].choose(&mut rng).unwrap(), side).unwrap();
        let order = *[Order::Rising, Order::Falling].choose(&mut rng).unwrap();
        let score = *[Scoring::Sum, Scoring::Sum, Scoring::Cells].choose(&mut rng).unwrap();
        let rules = Rules::Numbers(NumberRules { order, score, ..jumps(jump).numbers().unwrap() });
        let random = Grid::from_fn(size, |_| match rng.random_range(0..20) {
            0 => Cell::EMPTY,
            _ => Cell::new(rng.random_range(0..=top)),
        });
        for grid in [random, snake_down_from(top, size)] {
            let board = Board::new(grid, rules).unwrap();
            let best = recurrence(&board);
            assert_heat_map_matches(&board, |pos| best[size.index(pos)]);
            for start in [0, size.cells() - 1, rng.random_range(0..size.cells())] {
                let board = board.clone().starting(Start::At(size.pos(start)));
                assert_eq!(
                    solve::score(&board, &Monitor::default()),
                    Ok(best[start]),
                    "{size} {rules:?} {top} {start}"
                );
            }
        }
    }
}

/// One path takes every number from `top` down, which is the most that a board of this size can score.
fn snake_down_from(top: u32, size: Size) -> Grid {
    Grid::from_fn(size, |pos| {
        let along = if pos.row() % 2 == 0 { pos.col() } else { size.cols() - 1 - pos.col() };
        Cell::new(top.saturating_sub((pos.row() * size.cols() + along) as u32))
    })
}

/// The start reaches a thin line that winds far beyond the area that is flooded first, and doubles back.
#[test]
fn a_long_thin_path_among_cells_that_it_cannot_enter() {
    let size = Size::new(120, 130).unwrap();
    for jump in [1, 3, 9, 20] {
        let grid = Grid::from_fn(size, |pos| match (pos.row(), pos.col()) {
            (0, col) => Cell::new(10 + 2 * col as u32),
            (row, 129) => Cell::new(1000 + 2 * row as u32),
            (119, col) => Cell::new(5000 - 2 * col as u32),
            (row @ 30.., 0) => Cell::new(9000 - 2 * row as u32),
            (row, col) => Cell::new(((row + col) % 11) as u32),
        });
        let board = Board::new(grid, jumps(jump)).unwrap();
        let solution = solve::solve(&board, &Monitor::default()).unwrap();
        assert_eq!((solution.score, solution.path.last()), (recurrence(&board)[0], Some(&Pos::new(30, 0))));
    }
}

/// The searches are too long for plain backtracking, and paths need strays on the colour that has few letters.
#[test]
fn tiled_light_and_dark_boards_with_strays() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(23);
    for (light, dark, strays) in itertools::iproduct!([6, 7, 8], [8, 10], [1, 3, 6, 12]) {
        let size = Size::new(11, 11).unwrap();
        let mut grid = Grid::from_fn(size, |pos| match (pos.row() + pos.col()) % 2 {
            0 => Cell::new((3 * pos.row() + pos.col() / 2) as u32 % light),
            _ => Cell::new(light + (2 * pos.row() + pos.col() / 2) as u32 % dark),
        });
        for _ in 0..strays {
            grid.set(size.pos(rng.random_range(0..size.cells())), Cell::new(rng.random_range(0..light + dark + 2)));
        }
        let start = Pos::new(rng.random_range(3..8), rng.random_range(3..8));
        let board = Board::new(grid, Rules::Letters).unwrap().starting(Start::At(start));
        let mut expected = Vec::new();
        first_longest(&board, &mut Vec::new(), &mut HashSet::new(), &mut expected);
        assert_eq!(solve::solve(&board, &Monitor::default()).unwrap().path, expected);
    }
}

#[test]
fn light_and_dark_cells_with_letters_of_their_own_and_a_few_strays() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(5);
    for (light, more_dark, strays) in itertools::iproduct!(3..9, [0, 1, 2, 5], (0..4).cycle().take(8)) {
        let size = Size::new(7, 7).unwrap();
        let mut grid = Grid::from_fn(size, |pos| match (pos.row() + pos.col()) % 2 {
            0 => Cell::new(rng.random_range(0..light)),
            _ => Cell::new(rng.random_range(light..2 * light + more_dark)),
        });
        for _ in 0..strays {
            grid.set(
                size.pos(rng.random_range(0..size.cells())),
                Cell::new(rng.random_range(0..2 * light + more_dark)),
            );
        }
        let start = Start::At(size.pos(rng.random_range(0..size.cells())));
        assert_matches_brute_force(&Board::new(grid, Rules::Letters).unwrap().starting(start));
    }
}

#[test]
fn number_boards_too_large_for_the_cache() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(11);
    for (jump, top) in itertools::iproduct!([2, 3, 20, 40], [50, 70_000, Cell::MAX_NUMBER]) {
        let grid = Grid::from_fn(Size::new(290, 310).unwrap(), |_| Cell::new(rng.random_range(0..=top)));
        let board = Board::new(grid, jumps(jump)).unwrap();
        let best = recurrence(&board);
        assert_heat_map_matches(&board, |pos| best[board.size().index(pos)]);
        let start = rng.random_range(0..board.size().cells());
        let board = board.clone().starting(Start::At(board.size().pos(start)));
        assert_eq!(solve::solve(&board, &Monitor::default()).unwrap().score, best[start]);
    }
}

#[test]
fn a_letter_behind_a_wall_does_not_count() {
    let cell = |pos: Pos| match pos.row() {
        17 => Cell::EMPTY,
        18.. => Cell::new(25),
        row => Cell::new(((row * 9 + pos.col()) % 25) as u32),
    };
    let board =
        Board::new(Grid::from_fn(Size::new(20, 20).unwrap(), cell), Rules::Letters).unwrap().starting(Start::Anywhere);
    let solution = solve::solve(&board, &Monitor::default()).unwrap();
    assert_eq!((solution.score, replay(&board, &solution.path)), (25, 25));
}

#[test]
fn full_size_letter_boards_with_rare_letters() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(7);
    for rare in (0..8).cycle().take(24) {
        let size = Size::new(14, 14).unwrap();
        let mut grid = Grid::from_fn(size, |_| Cell::new(rng.random_range(0..26 - rare)));
        (26 - rare..26).for_each(|letter| grid.set(size.pos(rng.random_range(0..size.cells())), Cell::new(letter)));
        let board = Board::new(grid, Rules::Letters).unwrap();
        let mut expected = Vec::new();
        first_longest(&board, &mut Vec::new(), &mut HashSet::new(), &mut expected);
        assert_eq!(solve::solve(&board, &Monitor::default()).unwrap().path, expected);
    }
}

#[test]
fn the_first_path_is_the_same_on_any_number_of_threads() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(3);
    let centre = Start::At(Pos::new(10, 10));
    // No letter comes twice within a few steps, and three are scarce, so the searches are long.
    for start in [centre, centre, centre, centre, Start::Anywhere] {
        let grid = Grid::from_fn(Size::new(20, 20).unwrap(), |pos| match rng.random_range(0..90) {
            scarce @ 23..26 => Cell::new(scarce),
            _ => Cell::new((5 * pos.row() + pos.col()) as u32 % 23),
        });
        let board = Board::new(grid, Rules::Letters).unwrap().starting(start);
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| solve::solve(&board, &Monitor::default()).unwrap())
        };
        let alone = on(1);
        assert_eq!(replay(&board, &alone.path), alone.score);
        assert_eq!((&on(2), &on(7)), (&alone, &alone));
    }
}

#[test]
fn the_judges_samples() {
    for (text, score, count) in [("3 6\nHFDFFB\nAJHGDH\nDGAGEH", 6, 3), ("3 1\n1 2 5\n10 11 6\n12 12 7", 37, 1)] {
        let paths = BestPaths::of(&board(text), &Monitor::default()).unwrap();
        assert_eq!((paths.first().score, paths.count().at_least()), (score, count));
    }
}

#[test]
fn edge_cases() {
    let texts = [
        "1 1\nQ",
        "1 1\n0",
        "1 5\nABCAB",
        "2 2\nAA\nAA",
        "2 9\n0 0\n0 0",
        "2 1\n7 7\n7 7",
        "2 2\n.A\nBC",
        "2 2\n. .\n. .",
    ];
    for text in texts {
        assert_matches_brute_force(&board(text));
        assert_matches_brute_force(&board(text).starting(Start::Anywhere));
    }
}

#[test]
fn a_path_through_every_cell_of_a_large_board() {
    let size = Size::new(600, 600).unwrap();
    let snake = |pos: Pos| pos.row() * 600 + if pos.row().is_multiple_of(2) { pos.col() } else { 599 - pos.col() };
    let grid = Grid::from_fn(size, |pos| Cell::new(snake(pos) as u32));
    for reach in [1, 700] {
        let board = Board::new(grid.clone(), jumps(reach)).unwrap();
        let solution = solve::solve(&board, &Monitor::default()).unwrap();
        assert_eq!((solution.path.len(), replay(&board, &solution.path)), (360_000, 359_999 * 180_000));
    }
}

#[test]
fn counts_are_exact_up_to_the_limit_and_say_so_beyond() {
    let slope = |side| Grid::from_fn(Size::new(side, side).unwrap(), |pos| Cell::new((pos.row() + pos.col()) as u32));
    let paths = |side, rules| BestPaths::of(&Board::new(slope(side), rules).unwrap(), &Monitor::default()).unwrap();
    let steps = jumps(1);
    assert_eq!(paths(13, Rules::Letters).count().to_string(), "2704156", "24 choose 12");
    assert_eq!(paths(27, steps).count().to_string(), "495918532948104", "52 choose 26");

    let beyond = paths(28, steps);
    assert_eq!(beyond.count().to_string(), "more than 1000000000000000");
    assert_eq!(beyond.nth(Count::LIMIT - 1, &Monitor::default()).unwrap().unwrap().len(), 55);
}

#[test]
fn cancelled_work_gives_no_result() {
    let monitor = Monitor::default();
    monitor.cancel();
    for text in ["2 2\nAB\nCD", "2 1\n1 2\n3 4"] {
        let board = board(text).starting(Start::Anywhere);
        assert_eq!(solve::solve(&board, &monitor), Err(Cancelled));
        assert_eq!(solve::fill_heat_map(&board, &HeatMap::new(board.size()), &monitor), Err(Cancelled));
    }
}

#[test]
fn a_refused_move_says_why() {
    let why = |text, path: &[(usize, usize)], to: (usize, usize)| {
        let path: Vec<Pos> = path.iter().map(|&(row, col)| Pos::new(row, col)).collect();
        board(text).check_move(&path, Pos::new(to.0, to.1)).as_ref().map_err(Refusal::to_string).unwrap_err()
    };
    assert_eq!(why("1 3\nFAF", &[(0, 0), (0, 1)], (0, 2)), "F is already on your path");
    assert_eq!(why("1 3\nFAB", &[(0, 0)], (0, 2)), "A move goes one cell at a time");
    assert_eq!(why("1 3\nFAB", &[], (0, 2)), "The path begins at row 1, column 1");
    assert_eq!(why("2 1\n5 5\n. 9", &[(0, 0)], (0, 1)), "5 is not larger than 5");
    assert_eq!(why("2 1\n5 5\n. 9", &[(0, 0)], (1, 0)), "That cell is empty");
    assert_eq!(why("2 1\n5 5\n. 9", &[(0, 0)], (1, 1)), "A move goes straight up, down, left or right");
}

#[test]
fn a_count_that_is_shared_among_threads_matches_the_brute_force() {
    // No letter comes twice within four steps, so hundreds of thousands of paths must be counted.
    let grid = Grid::from_fn(Size::new(8, 8).unwrap(), |pos| Cell::new((5 * pos.row() + pos.col()) as u32 % 19));
    assert_matches_brute_force(&Board::new(grid, Rules::Letters).unwrap().starting(Start::At(Pos::new(3, 4))));
}
