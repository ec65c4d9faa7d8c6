use super::{Algorithm, Machine, Step};
use crate::puzzle::Board;
use crate::solve::{Cancelled, HeatMap, Monitor};

/// The most checkpoints kept. When they run out, every other one goes.
const MOST_CHECKPOINTS: usize = 128;

/// What an algorithm costs on a board, from running it to its end or to a cap.
#[derive(Debug)]
pub struct Survey {
    /// The machine where it stopped.
    pub end: Machine,
    /// How often each cell was entered.
    pub visits: HeatMap,
    /// Evenly spaced earlier states, from which any step is a short run away.
    pub checkpoints: Vec<Machine>,
}

impl Survey {
    /// Runs `algorithm` for at most `cap` steps.
    pub fn run(algorithm: Algorithm, board: &Board, cap: u64, monitor: &Monitor) -> Result<Self, Cancelled> {
        let mut machine = Machine::new(algorithm, board);
        let visits = HeatMap::new(board.size());
        let mut entries = vec![0; board.size().cells()];
        let mut checkpoints = Vec::new();
        let mut spacing = 1 << 14;
        while machine.steps() < cap && machine.last() != Step::Done {
            if machine.steps() & (spacing - 1) == 0 {
                if checkpoints.len() == MOST_CHECKPOINTS {
                    checkpoints = checkpoints.into_iter().step_by(2).collect();
                    spacing *= 2;
                }
                checkpoints.push(machine.clone());
            }
            if machine.steps().is_multiple_of(1 << 12) {
                monitor.report(machine.steps() as usize, cap as usize)?;
            }
            if let Step::Enter(pos) = machine.step() {
                entries[board.size().index(pos)] += 1;
            }
        }
        for (pos, count) in board.size().area().positions().zip(entries).filter(|&(_, count)| count > 0) {
            visits.set(pos, count);
        }
        Ok(Self { end: machine, visits, checkpoints })
    }

    /// Whether the algorithm ended before the cap.
    pub fn is_complete(&self) -> bool {
        self.end.last() == Step::Done
    }
}
