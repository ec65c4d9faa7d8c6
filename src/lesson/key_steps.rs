//! Chooses the steps of a replay that are exported.

use std::collections::BTreeSet;

use crate::puzzle::Board;
use crate::solve::textbook::{Algorithm, Machine, Step};
use crate::solve::{Cancelled, Monitor};
use crate::{grouped, plural};

const MOST_FRAMES: usize = 200;

/// A part of a replay. Steps count from 1, and both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub algorithm: Algorithm,
    pub first: u64,
    /// It may lie past the replay's end.
    pub last: u64,
}

impl Stretch {
    /// Where a stretch ends unless someone says otherwise. Going further takes seconds.
    pub const USUAL_LAST: u64 = 10_000_000;

    pub fn whole(algorithm: Algorithm) -> Self {
        Self { algorithm, first: 1, last: Self::USUAL_LAST }
    }
}

/// The steps of a stretch, or the most telling of them if they are too many.
pub struct KeySteps {
    /// In rising order. It is empty if the replay ends before the stretch begins.
    pub steps: Vec<u64>,
    /// The last step that was run.
    pub end: u64,
    /// Whether the algorithm finished there.
    pub is_finished: bool,
    /// How many steps the stretch has.
    pub length: u64,
}

/// Evenly spaced items of a sequence whose length is not known beforehand.
struct Sample {
    items: Vec<u64>,
    seen: u64,
    spacing: u64,
}

impl Sample {
    const EMPTY: Self = Self { items: Vec::new(), seen: 0, spacing: 1 };

    fn push(&mut self, item: u64) {
        if self.seen & (self.spacing - 1) == 0 {
            if self.items.len() == 2 * MOST_FRAMES {
                self.items = self.items.iter().copied().step_by(2).collect();
                self.spacing *= 2;
            }
            self.items.push(item);
        }
        self.seen += 1;
    }

    /// Up to `count` of them, from end to end.
    fn spread(&self, count: usize) -> impl Iterator<Item = u64> {
        let count = count.min(self.items.len());
        (0..count).map(move |index| self.items[index * (self.items.len() - 1) / (count - 1).max(1)])
    }
}

impl KeySteps {
    /// The steps that only try a move go first. If that is not enough, it keeps improvements, hits of
    /// the memo, and evenly spaced calls and returns.
    pub fn of(board: &Board, stretch: Stretch, monitor: &Monitor) -> Result<Self, Cancelled> {
        let mut machine = Machine::new(stretch.algorithm, board);
        let [mut moves, mut improvements, mut hits] = [Sample::EMPTY; 3];
        while machine.steps() < stretch.last && machine.last() != Step::Done {
            if machine.steps().is_multiple_of(1 << 12) {
                monitor.report(machine.steps() as usize, stretch.last as usize)?;
            }
            match machine.step() {
                _ if machine.steps() < stretch.first => {}
                Step::Refuse { .. } | Step::Consider(_) => {}
                Step::Recall(_) => hits.push(machine.steps()),
                _ if machine.has_improved() => improvements.push(machine.steps()),
                _ => moves.push(machine.steps()),
            }
        }
        let end = machine.steps();
        let length = (end + 1).saturating_sub(stretch.first);
        let mut steps = BTreeSet::new();
        if length <= MOST_FRAMES as u64 {
            steps.extend(stretch.first..=end);
        } else {
            steps.extend([stretch.first, end]);
            let others = |samples: &[&Sample]| {
                samples.iter().map(|sample| sample.items.len().min(MOST_FRAMES / 4)).sum::<usize>()
            };
            steps.extend(improvements.spread(MOST_FRAMES - steps.len() - others(&[&hits, &moves])));
            steps.extend(hits.spread(MOST_FRAMES - steps.len() - others(&[&moves])));
            steps.extend(moves.spread(MOST_FRAMES - steps.len()));
        }
        Ok(Self { steps: steps.into_iter().collect(), end, is_finished: machine.last() == Step::Done, length })
    }

    /// What a viewer should know of the steps that are left out.
    pub fn remark(&self) -> Option<String> {
        let shown = plural(self.steps.len(), "key step");
        (self.length > self.steps.len() as u64).then(|| format!("thinned to {shown} of {}", grouped(self.length)))
    }
}
