//! What Explain shows of each step, and the replays that it exports.

use gridwalk::lesson::{self, CallTree, KeySteps, Stretch};
use gridwalk::picture::{Replay, Slide};
use gridwalk::puzzle::{Board, Puzzle, Refusal};
use gridwalk::scene::{Mark, Trail};
use gridwalk::solve::textbook::{Algorithm, Machine, Step};
use gridwalk::solve::{self, Monitor};
use proptest::prelude::*;

use crate::board;
use crate::strategies::{letters, numbers, seeded};

const DIAMOND: &str = "3 1\n1 2 7\n3 4 5\n0 9 6";

/// The machine after each of its steps.
fn states(algorithm: Algorithm, board: &Board) -> Vec<Machine> {
    let next = |machine: &Machine| {
        let mut next = machine.clone();
        (machine.last() != Step::Done).then(|| next.step()).map(|_| next)
    };
    std::iter::successors(Some(Machine::new(algorithm, board)), next).skip(1).collect()
}

fn slope(side: usize) -> Board {
    let row = |row| itertools::join((0..side).map(|col| row + col), " ");
    board(&format!("{side} 1\n{}", itertools::join((0..side).map(row), "\n")))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_marked_line_is_the_one_that_runs(board in prop_oneof![letters(3, 3, &[3, 12]), numbers(3, 3, 3, &[2, 30])]) {
        for &algorithm in Algorithm::for_kind(board.kind()) {
            for machine in states(algorithm, &board) {
                let marked = Vec::from_iter(lesson::pseudocode(&machine).into_iter().filter(|line| line.is_current));
                let words: &[&str] = match (machine.last(), algorithm) {
                    (Step::Refuse { why: Refusal::OffBoard, .. }, _) => &["off the board"],
                    (Step::Refuse { why: Refusal::Empty, .. }, _) => &["or empty"],
                    (Step::Refuse { why: Refusal::OutOfOrder { order, .. }, .. }, _) => &[order.comparative()],
                    (Step::Refuse { .. }, _) => &["marked letter"],
                    (Step::Consider(_), _) => &["keep next"],
                    (Step::Recall(_), _) => &["return memo[cell]"],
                    (Step::Enter(_), Algorithm::Greedy) if machine.calls() == 1 => &["stand on the start"],
                    (Step::Enter(_), Algorithm::Greedy) => &["move to it", "step to next"],
                    (Step::Enter(_), _) => &["best(cell)", "mark cell; keep", "total[cell] = max"],
                    (Step::Leave(_), Algorithm::Memoised) => &["memo[cell] ="],
                    (Step::Leave(_), _) => &["return", "unmark"],
                    (_, Algorithm::Greedy) => &["return"],
                    _ => &[],
                };
                prop_assert_eq!(marked.len(), words.len().min(1));
                prop_assert!(marked.iter().all(|line| words.iter().any(|words| line.text.contains(words))), "{:?}", marked);
            }
        }
    }
}

#[test]
fn the_memo_adds_two_lines_to_the_recursion() {
    let code = |algorithm| lesson::pseudocode(&Machine::new(algorithm, &board(DIAMOND)));
    let (added, rest): (Vec<_>, Vec<_>) = code(Algorithm::Memoised).into_iter().partition(|line| line.is_memo);
    assert_eq!((added.len(), rest), (2, code(Algorithm::Recursion)));
}

#[test]
fn a_memo_hit_says_what_it_saves_and_shows_what_it_remembers() {
    let board = board(DIAMOND);
    let all = states(Algorithm::Memoised, &board);
    let hits = Vec::from_iter(all.iter().filter(|machine| matches!(machine.last(), Step::Recall(_))));
    assert_eq!(lesson::narrate(hits[1], None), "The best from 4 is already known: 24. The memo saves 5 calls.");
    let calls = |algorithm| states(algorithm, &board).pop().unwrap().calls();
    assert_eq!(calls(Algorithm::Recursion) - calls(Algorithm::Memoised), 5);

    let Step::Recall(four) = hits[1].last() else { unreachable!() };
    let stack = Trail::new(&board, hits[1].path().to_vec());
    let scene = lesson::scene(hits[1], &stack, None);
    assert_eq!(scene.badges.unwrap()(four), Some(24));
    assert!(scene.marks.contains(&Mark::Found { from: hits[1].path()[1], to: four }));
}

#[test]
fn plain_recursion_shows_no_table() {
    let board = board(DIAMOND);
    for machine in states(Algorithm::Recursion, &board) {
        let stack = Trail::new(&board, machine.path().to_vec());
        let badge_at = lesson::scene(&machine, &stack, None).badges.unwrap();
        let shown = board.size().area().positions().filter_map(badge_at).count();
        assert_eq!(shown, usize::from(matches!(machine.last(), Step::Leave(_))));
    }
}

#[test]
fn the_tree_is_whole_and_bounded_however_long_the_replay_is() {
    let board = slope(100);
    let mut machine = Machine::new(Algorithm::Recursion, &board);
    for _ in 0..300 {
        (0..37).for_each(|_| _ = machine.step());
        let tree = CallTree::of(&machine);
        assert!(tree.nodes.len() < 400 && tree.current.is_some());
        for node in &tree.nodes[1..] {
            let parent = &tree.nodes[node.parent.unwrap()];
            assert!(board.check_move(&[parent.call.pos], node.call.pos).is_ok() && parent.row + 1 == node.row);
        }
    }
}

fn replay(puzzle: &Puzzle, stretch: Stretch) -> Replay<'_> {
    Replay::new(puzzle, stretch, true, &Monitor::default()).unwrap()
}

#[test]
fn a_gif_decodes_to_the_slides_of_its_stretch() {
    let puzzle = Puzzle::from(board(DIAMOND));
    let stretch = Stretch { algorithm: Algorithm::Memoised, first: 3, last: 22 };
    let file = replay(&puzzle, stretch).gif(&Monitor::default()).unwrap();
    assert_eq!(file.notes, [""; 0]);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(&file.content[..]).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let best = solve::score(&puzzle.board, &Monitor::default()).ok();
    for (frame, machine) in itertools::zip_eq(decoder, &states(stretch.algorithm, &puzzle.board)[2..22]) {
        let frame = frame.unwrap();
        for (shown, new) in screen[usize::from(frame.top) * width..].iter_mut().zip(frame.buffer.as_chunks::<4>().0) {
            *shown = if new[3] == 0 { *shown } else { *new };
        }
        let stack = Trail::new(&puzzle.board, machine.path().to_vec());
        let slide = Slide::new("", machine, &lesson::scene(machine, &stack, None), best, None).paint().unwrap().content;
        let furthest = screen.as_flattened().iter().zip(slide.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(furthest < 48, "step {} is off by {furthest}", machine.steps());
    }
}

#[test]
fn a_long_replay_is_thinned_to_its_key_steps_and_says_so() {
    let puzzle = Puzzle::from(slope(6));
    let stretch = Stretch::whole(Algorithm::Recursion);
    let all = states(stretch.algorithm, &puzzle.board);
    let kept = KeySteps::of(&puzzle.board, stretch, &Monitor::default()).unwrap().steps;
    assert!((195..=200).contains(&kept.len()) && kept.last() == Some(&(all.len() as u64)));
    assert!(all.iter().filter(|machine| machine.has_improved()).all(|machine| kept.contains(&machine.steps())));

    let file = replay(&puzzle, stretch).pdf(&Monitor::default()).unwrap();
    assert_eq!(String::from_utf8_lossy(&file.content).matches("/MediaBox").count(), kept.len());
    assert!(file.notes[0].contains("key steps of 4,617"), "{:?}", file.notes);
}
