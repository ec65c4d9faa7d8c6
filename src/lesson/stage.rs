//! The picture for each step.

use crate::puzzle::Pos;
use crate::scene::{Mark, Scene, Trail};
use crate::solve::textbook::{Algorithm, Machine, Step};

/// `stack` holds the machine's path. Once the algorithm is done, that gives way to the `best` path,
/// which the greedy walk stays beside.
pub fn scene<'a>(machine: &'a Machine, stack: &'a Trail, best: Option<&'a Trail>) -> Scene<'a> {
    let whole = |trail: &'a Trail| (trail, trail.path().len());
    let mut scene =
        Scene { path: Some(whole(stack)), step_numbers: false, dims_other_cells: false, ..Scene::of(machine.board()) };
    if let Some(best) = best.filter(|_| machine.last() == Step::Done) {
        scene.path = Some(whole(best));
        scene.greedy = (machine.algorithm() == Algorithm::Greedy).then(|| (stack, stack.shared_with(best)));
    }
    // Plain recursion keeps no table: a result shows only as it is returned.
    let returned = machine.finished_calls().next_back().filter(|call| machine.last() == Step::Leave(call.pos));
    let returned = returned.filter(|_| machine.algorithm() == Algorithm::Recursion);
    scene.badges =
        Some(Box::new(move |pos| machine.table(pos).or_else(|| returned.filter(|call| call.pos == pos)?.result)));

    let from = machine.path().last().copied();
    scene.marks.extend(machine.frames().last().and_then(|frame| frame.favourite).map(Mark::Move));
    scene.marks.extend(match machine.last() {
        Step::Refuse { to: Some(to), .. } => from.map(|from| Mark::Refused { from, to }),
        Step::Refuse { to: None, direction, .. } => from.map(|from| Mark::OffBoard { from, direction }),
        Step::Consider(to) | Step::Recall(to) => Some(Mark::Found { from: from.unwrap_or(to), to }),
        Step::Enter(pos) | Step::Leave(pos) => Some(Mark::Cursor(pos)),
        Step::Ready | Step::Done => None,
    });
    scene
}

/// The cell that the last step is about.
pub fn focus(machine: &Machine) -> Option<Pos> {
    match machine.last() {
        Step::Enter(pos) | Step::Consider(pos) | Step::Recall(pos) | Step::Leave(pos) => Some(pos),
        Step::Ready | Step::Refuse { .. } | Step::Done => machine.path().last().copied(),
    }
}
