//! Plants a path that is long enough, then changes a cell at a time until the goals are met.

use super::recipes::snake_step;
use super::{Dice, GenerateError, Goals, Settings};
use crate::format::Problem;
use crate::puzzle::{Area, Board, Kind, Pos};
use crate::solve::{self, BestPaths, Cancelled, Count, HeatMap, Monitor};

/// Changes without progress after which a fresh board is the better bet.
const PATIENCE: usize = 400;

/// How far a board is from its goals. Earlier fields matter more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    cells: usize,
    greedy_succeeds: bool,
    spare_paths: u64,
}

/// How many boards a search may try: fewer where each is slow to solve.
pub(super) fn budget(board: &Board) -> usize {
    (200_000_000 / board.size().cells()).min(20_000)
}

pub(super) fn meet_goals(settings: &Settings, dice: &mut Dice, monitor: &Monitor) -> Result<Board, GenerateError> {
    let mut board = planted(settings, dice);
    if settings.goals == Goals::default() {
        return Ok(board);
    }
    let (mut shortfall, mut paths) = judge(&board, settings.goals, monitor)?;
    let tries = budget(&board);
    let mut stalled = 0;
    for done in 0..tries {
        if shortfall == Shortfall::default() {
            return Ok(board);
        }
        monitor.report(done, tries)?;
        let gives_up = stalled == PATIENCE;
        let candidate = if gives_up {
            planted(settings, dice)
        } else if shortfall.spare_paths > 0 && stalled == 0 && suits_pruning(&board) {
            without_forks(&board, &paths.first().path, settings, monitor)?
        } else {
            changed(&board, &paths, settings, dice, monitor)?
        };
        let (new_shortfall, new_paths) = judge(&candidate, settings.goals, monitor)?;
        stalled = if gives_up || new_shortfall < shortfall { 0 } else { stalled + 1 };
        // Changes that do no harm are kept too, which carries the search across plateaus.
        if gives_up || new_shortfall <= shortfall {
            board = candidate;
            shortfall = new_shortfall;
            paths = new_paths;
        }
    }
    Err(GenerateError::GaveUp { tries, advice: "try a larger board, more values or a shorter path" })
}

fn judge(board: &Board, goals: Goals, monitor: &Monitor) -> Result<(Shortfall, BestPaths), Cancelled> {
    let paths = BestPaths::of(board, monitor)?;
    let shortfall = Shortfall {
        cells: goals.min_length.saturating_sub(paths.first().path.len()),
        greedy_succeeds: goals.greedy_fails && board.score(&board.greedy_path()) == paths.first().score,
        spare_paths: if goals.unique { paths.count().at_least().saturating_sub(1) } else { 0 },
    };
    Ok((shortfall, paths))
}

/// `board` with one cell changed where that is likely to matter: on a rival path, or near the first.
fn changed(
    board: &Board,
    paths: &BestPaths,
    settings: &Settings,
    dice: &mut Dice,
    monitor: &Monitor,
) -> Result<Board, Cancelled> {
    let first = &paths.first().path;
    let mut places = Vec::new();
    if settings.goals.unique && paths.count() > Count::ONE && dice.below(4) > 0 {
        let rivals = u32::try_from(paths.count().at_least() - 2).unwrap_or(u32::MAX);
        places = paths.nth(1 + u64::from(dice.up_to(rivals)), monitor)?.unwrap_or_default();
        places = places.into_iter().zip(first).filter(|&(rival, &own)| rival != own).map(|(rival, _)| rival).collect();
    }
    if places.is_empty() {
        let centre = dice.pick(first).unwrap_or_default();
        places.extend(board.within(centre, board.reach()).chain(Area::around(centre, 1, board.size()).positions()));
    }
    let mut board = board.clone();
    board.set(dice.pick(&places).unwrap_or_default(), settings.cell(dice.up_to(settings.top())));
    Ok(board)
}

/// Whether to use [`without_forks`]. Up to the judges' size, a seed's boards are fixed by the search that
/// changes one cell at a time. And where paths start anywhere, a cell that is shut off starts new ones.
fn suits_pruning(board: &Board) -> bool {
    board.kind() == Kind::Numbers
        && board.start().pos().is_some()
        && board.size().cells() > Problem::classic(Kind::Numbers).limits.side.pow(2)
}

/// `board` with every cell shut off at which another best path leaves `path`. Each rival leaves it
/// somewhere, so this ends them all at once, however many they are.
fn without_forks(board: &Board, path: &[Pos], settings: &Settings, monitor: &Monitor) -> Result<Board, Cancelled> {
    let best_from = HeatMap::new(board.size());
    solve::fill_heat_map(board, &best_from, monitor)?;
    let mut pruned = board.clone();
    for step in 1..path.len() {
        let is_fork = |&to: &Pos| to != path[step] && best_from.get(to) == best_from.get(path[step]);
        for fork in board.moves(&path[..step]).filter(is_fork) {
            // No move leads to the lowest rank.
            pruned.set(fork, settings.cell(0));
        }
    }
    Ok(pruned)
}

/// A random board that holds a legal path of the least length.
fn planted(settings: &Settings, dice: &mut Dice) -> Board {
    let top = settings.top();
    let length = settings.goals.min_length;
    let mut first_rank = None;
    let mut board = settings.board(settings.size, |_| {
        let rank = dice.up_to(top);
        first_rank.get_or_insert(rank);
        rank
    });
    if settings.kind() == Kind::Numbers {
        // From a high rank there is nowhere to go, and such a board tests little.
        let low_rank = first_rank.unwrap_or(0).min(dice.up_to(top)).min(dice.up_to(top / 2));
        board.set(Pos::ORIGIN, settings.cell(low_rank));
    }
    if length > 1 {
        let ranks: Vec<u32> = match settings.kind() {
            Kind::Letters => dice.shuffled(0..=top),
            Kind::Numbers => dice.rising(length, top),
        };
        let route = (0..50).find_map(|_| wander(&board, length, dice));
        let route = route.unwrap_or_else(|| (0..length).map(|step| snake_step(settings.size, step)).collect());
        for (pos, rank) in route.into_iter().zip(ranks) {
            board.set(pos, settings.cell(rank));
        }
    }
    board
}

/// A random route of `length` cells from the top left that never crosses itself, with luck.
fn wander(board: &Board, length: usize, dice: &mut Dice) -> Option<Vec<Pos>> {
    let mut route = vec![Pos::ORIGIN];
    let mut taken = std::collections::HashSet::from([Pos::ORIGIN]);
    while route.len() < length {
        let free: Vec<Pos> = board.within(*route.last()?, board.reach()).filter(|to| !taken.contains(to)).collect();
        let next = dice.pick(&free)?;
        taken.insert(next);
        route.push(next);
    }
    Some(route)
}
