use gridwalk::puzzle::{Direction, Pos, Refusal};
use gridwalk::solve::textbook::{Algorithm, Machine, Step, Survey};
use gridwalk::solve::{self, Monitor};
use proptest::prelude::*;

use crate::board;
use crate::strategies::{letters, numbers, seeded};

#[test]
fn backtracking_tries_down_up_right_and_left() {
    let mut machine = Machine::new(Algorithm::Backtracking, &board("1 2\nAA"));
    let refuse = |direction| Step::Refuse { direction, to: None, why: Refusal::OffBoard };
    let used = Refusal::LetterUsed(machine.board().get(Pos::ORIGIN));
    let expected = [
        Step::Enter(Pos::ORIGIN),
        refuse(Direction::Down),
        refuse(Direction::Up),
        Step::Refuse { direction: Direction::Right, to: Some(Pos::new(0, 1)), why: used },
        refuse(Direction::Left),
        Step::Leave(Pos::ORIGIN),
        Step::Done,
    ];
    assert_eq!(expected.map(|_| machine.step()), expected);
}

#[test]
fn the_memo_enters_each_cell_once() {
    let (board, corner) = (board("3 1\n1 2 3\n2 3 4\n3 4 5"), Pos::new(2, 2));
    let visits = |algorithm| Survey::run(algorithm, &board, 1000, &Monitor::default()).unwrap().visits.get(corner);
    assert_eq!((visits(Algorithm::Relaxation), visits(Algorithm::Memoised)), (Some(6), Some(1)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_algorithm_ends_on_the_score_that_it_should(board in prop_oneof![letters(5, 5, &[3, 12]), numbers(4, 5, 6, &[2, 30])]) {
        for &algorithm in Algorithm::for_kind(board.kind()) {
            let survey = Survey::run(algorithm, &board, u64::MAX, &Monitor::default()).unwrap();
            if algorithm == Algorithm::Greedy {
                prop_assert_eq!((survey.end.path(), survey.end.best()), (&board.greedy_path()[..], board.score(&board.greedy_path())));
            } else {
                prop_assert_eq!(survey.end.best(), solve::score(&board, &Monitor::default()).unwrap());
            }
        }
    }
}
