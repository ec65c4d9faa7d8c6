//! The solvers against the textbook algorithms and contest code, and on the hardest boards that we
//! know. `cargo bench --bench solvers -- PART` runs one of: ratios, letters, numbers, options, generate.

mod baselines;
mod families;
#[path = "../support/mod.rs"]
mod support;

use gridwalk::generate::{self, Goals, Settings};
use gridwalk::puzzle::{Board, Cell, Kind, NumberRules, Order, Pos, Rules, Scoring, Size, Start};
use gridwalk::solve::{self, BestPaths, Difficulty, HeatMap, Monitor};
use rand::RngExt;
use support::{board, jumps, once, percentile, scattered, snake, time, wanted};

fn main() {
    let parts: [(&str, fn()); 5] = [
        ("ratios", ratios),
        ("letters", letters),
        ("numbers", numbers),
        ("options", options),
        ("generate", generating),
    ];
    for (_, part) in parts.into_iter().filter(|(name, _)| wanted(name)) {
        // The baselines recurse once for each cell of a path.
        std::thread::Builder::new().stack_size(1 << 30).spawn(part).unwrap().join().unwrap();
    }
}

fn ratios() {
    let rng = &mut support::rng();
    let mut families: Vec<(String, Vec<Board>)> = Vec::new();
    for (name, make) in families::LETTERS {
        families.push((format!("Letters, {name}"), (0..400).map(|_| make(rng)).collect()));
    }
    let slope = |_| board(100, 100, jumps(1), |pos| 4 * pos.distance(Pos::ORIGIN) as u32 + rng.random_range(0..4));
    families.push(("100 × 100 slope, jump 1".into(), (0..200).map(slope).collect()));
    for (side, top, jump, count) in
        [(100, 100, 10, 100), (100, 100, 100, 40), (1000, 1_000_000, 30, 1), (1000, 1_000_000, 300, 1)]
    {
        families.push((
            format!("{side} × {side} random, jump {jump}"),
            (0..count).map(|_| scattered(side, top, jumps(jump), rng)).collect(),
        ));
    }
    families.push(("1000 × 1000 snake, jump 3".into(), vec![snake(1000, 3)]));

    println!(
        "| Microseconds a board | Textbook | Contest | Ours, 1 thread | Ours | Contest / ours |\n|---|--:|--:|--:|--:|--:|"
    );
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (name, boards) in families {
        let ours = || solve::scores(&boards, &Monitor::default()).unwrap();
        let (alone, together) = (time(|| one_thread.install(ours)), time(ours));
        let contest = time(|| Vec::from_iter(boards.iter().map(baselines::contest)));
        // Plain backtracking takes too long to give it every board.
        let textbook = time(|| Vec::from_iter(boards.iter().take(40).map(baselines::textbook)));
        assert!(
            [&alone, &textbook, &contest].iter().all(|run| together.1.starts_with(&run.1)),
            "{name}: the answers differ"
        );
        let [textbook, contest, alone, together] =
            [textbook, contest, alone, together].map(|(time, scores)| 1e3 * time / scores.len() as f64);
        println!("| {name} | {textbook:.0} | {contest:.1} | {alone:.1} | {together:.1} | {:.1}x |", contest / together);
    }
    println!();
}

fn path_time(board: &Board) -> f64 {
    time(|| solve::solve(board, &Monitor::default())).0
}

fn count_time(board: &Board) -> f64 {
    time(|| BestPaths::of(board, &Monitor::default()).map(|paths| paths.count())).0
}

fn heat_time(board: &Board) -> f64 {
    time(|| solve::fill_heat_map(board, &HeatMap::new(board.size()), &Monitor::default())).0
}

fn letters() {
    let rng = &mut support::rng();
    let mut families: Vec<(&str, Vec<Board>)> =
        families::LETTERS.map(|(name, make)| (name, (0..6).map(|_| make(rng)).collect())).into();
    let climbed = [0, 4, 5].map(|family| families::climbed(families[family].1[0].clone(), 6000, rng));
    families.extend(families::PATTERNED.map(|(name, make)| (name, (0..6).map(|_| make(rng)).collect())));
    families.push(("climbed against this solver", climbed.into()));

    println!(
        "| 20 × 20 letters, slowest board | Corner | With count | Centre | With count | Anywhere | With count | Heat map |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (name, boards) in families {
        let slowest = |measure: fn(&Board) -> f64, start| {
            boards.iter().map(|board| measure(&board.clone().starting(start))).fold(0.0, f64::max)
        };
        let (corner, centre) = (Start::default(), Start::At(Pos::new(10, 10)));
        let [path, count, middle] =
            [slowest(path_time, corner), slowest(count_time, corner), slowest(path_time, centre)];
        let [middle_count, anywhere, heat] =
            [slowest(count_time, centre), slowest(path_time, Start::Anywhere), slowest(heat_time, corner)];
        let all_count = slowest(count_time, Start::Anywhere);
        println!(
            "| {name} | {path:.2} | {count:.1} | {middle:.2} | {middle_count:.1} | {anywhere:.1} | {all_count:.0} | {heat:.0} |"
        );
    }
    println!();
}

fn numbers() {
    let rng = &mut support::rng();
    println!("| Numbers, slower of corner and anywhere | Jump | Path | With count | Heat map |\n|---|--:|--:|--:|--:|");
    for (side, jump) in [(100, 1), (100, 10), (100, 100), (2000, 1), (2000, 30), (2000, 2000)] {
        let boards = [
            ("two values", scattered(side, 1, jumps(jump), rng)),
            ("0 to 100", scattered(side, 100, jumps(jump), rng)),
            ("any value", scattered(side, Cell::MAX_NUMBER, jumps(jump), rng)),
            ("snake", snake(side, jump)),
        ];
        for (name, board) in boards {
            let slower =
                |measure: fn(&Board) -> f64| measure(&board).max(measure(&board.clone().starting(Start::Anywhere)));
            println!(
                "| {}, {name} | {jump} | {:.2} | {:.2} | {:.2} |",
                board.size(),
                slower(path_time),
                slower(count_time),
                heat_time(&board)
            );
        }
    }
    println!();
}

/// The same boards under each pair of options. They start anywhere, so that all settle every cell.
fn options() {
    let rng = &mut support::rng();
    println!(
        "| Random numbers | Jump | Rising, sum | Falling, sum | Rising, cells | Falling, cells |\n|---|--:|--:|--:|--:|--:|"
    );
    for (side, top, jump, count) in
        [(100, 100, 1, 200), (100, 100, 10, 200), (1000, 1_000_000, 1, 1), (1000, 1_000_000, 300, 1)]
    {
        let mut boards =
            Vec::from_iter((0..count).map(|_| scattered(side, top, jumps(jump), rng).starting(Start::Anywhere)));
        print!("| {count} of {side} × {side} | {jump} |");
        for (score, order) in itertools::iproduct!([Scoring::Sum, Scoring::Cells], [Order::Rising, Order::Falling]) {
            for board in &mut boards {
                board.set_rules(Rules::Numbers(NumberRules { max_jump: jump.try_into().unwrap(), order, score }));
            }
            print!(
                " {:.1} |",
                time(|| boards.iter().map(|board| solve::solve(board, &Monitor::default())).collect::<Vec<_>>()).0
            );
        }
        println!();
    }
    println!();
}

fn generating() {
    println!("| One unique puzzle, 200 seeds | Median | Slowest |\n|---|--:|--:|");
    for (kind, side, min_length) in [(Kind::Letters, 8, 20), (Kind::Numbers, 10, 15)] {
        let (rng, goals) = (&mut support::rng(), Goals { unique: true, min_length, greedy_fails: false });
        let settings = |_| Settings {
            goals,
            ..Settings::new(Rules::classic(kind), Size::new(side, side).unwrap(), &rng.random::<u64>().to_string())
        };
        let mut times: Vec<f64> = (0..200)
            .map(settings)
            .map(|settings| once(|| generate::generate(&settings, &Monitor::default()).unwrap()).0)
            .collect();
        println!(
            "| {kind}, {side} × {side}, {min_length} cells or more | {:.2} | {:.1} |",
            percentile(&mut times, 0.5),
            percentile(&mut times, 1.0)
        );
    }
    let letters = Settings::new(Rules::Letters, Size::clamped(10, 10), "");
    let numbers = Settings::new(jumps(3), Size::clamped(10, 10), "");
    for (name, settings) in [
        ("around BLACKSMITH", Settings { word: "BLACKSMITH".into(), ..letters.clone() }),
        ("around the whole alphabet", Settings { word: ('A'..='Z').collect(), ..letters.clone() }),
        ("Fiendish letters", Settings { difficulty: Some(Difficulty::Fiendish), ..letters }),
        ("Easy numbers, jump 3", Settings { difficulty: Some(Difficulty::Easy), ..numbers }),
    ] {
        let time = |index| once(|| generate::generate_one(&settings, index, &Monitor::default()).unwrap()).0;
        let mut times: Vec<f64> = (0..200).map(time).collect();
        println!("| 10 × 10, {name} | {:.2} | {:.1} |", percentile(&mut times, 0.5), percentile(&mut times, 1.0));
    }
}
