//! Every path of a board, from the move rule alone.

use gridwalk::puzzle::{Board, Kind, Pos, Start};

/// The best score and all best paths, in the documented order.
pub fn best_paths(board: &Board) -> (u64, Vec<Vec<Pos>>) {
    let mut best = (0, Vec::new());
    extend(board, &mut Vec::new(), &mut best);
    if board.kind() == Kind::Letters && board.start() == Start::Anywhere {
        best.1.retain(|path| path.first() <= path.last());
    }
    best
}

fn extend(board: &Board, path: &mut Vec<Pos>, best: &mut (u64, Vec<Vec<Pos>>)) {
    let mut moves: Vec<Pos> =
        board.size().area().positions().filter(|&to| board.check_move(path, to).is_ok()).collect();
    if let Some(&from) = path.last() {
        moves.sort_by_key(|&to| (from.distance(to), from.direction_to(to)));
        let score = board.score(path);
        if score > best.0 {
            *best = (score, Vec::new());
        }
        if score == best.0 {
            best.1.push(path.clone());
        }
    }
    for to in moves {
        path.push(to);
        extend(board, path, best);
        path.pop();
    }
}

/// Asserts that `path` is legal, step by step, and returns its score.
pub fn replay(board: &Board, path: &[Pos]) -> u64 {
    for step in 0..path.len() {
        assert_eq!(board.check_move(&path[..step], path[step]), Ok(()), "step {step}");
    }
    board.score(path)
}
