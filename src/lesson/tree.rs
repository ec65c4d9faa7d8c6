//! The tree of a replay's calls, laid out. It has the calls on the stack and the latest to finish,
//! so its size has a bound however long the replay is.

use crate::solve::textbook::{Call, Machine, Step};

/// The most calls of the stack that are shown, from its top.
const MOST_OPEN: usize = 120;

pub struct Node {
    pub call: Call,
    /// Each leaf has a column, and a caller stands over the middle of its calls.
    pub column: f32,
    pub row: usize,
    /// The index of the caller's node.
    pub parent: Option<usize>,
}

pub struct CallTree {
    /// In the order in which the calls were made.
    pub nodes: Vec<Node>,
    /// The index of the call that the last step is about.
    pub current: Option<usize>,
    pub columns: usize,
    pub rows: usize,
    /// How many earlier calls are left out.
    pub left_out: u64,
}

impl CallTree {
    pub fn of(machine: &Machine) -> Self {
        let depth = machine.path().len();
        let lowest = depth.saturating_sub(MOST_OPEN);
        let mut calls: Vec<Call> = (lowest..depth).map(|depth| machine.open_call(depth)).collect();
        let earliest = if lowest > 0 { calls[0].step } else { 0 };
        calls.extend(machine.finished_calls().filter(|call| call.step >= earliest));
        calls.sort_unstable_by_key(|call| call.step);

        let mut nodes: Vec<Node> = Vec::new();
        // For each row down to the last node's, the latest node in it.
        let mut latest: Vec<usize> = Vec::new();
        let mut columns = 0;
        for call in calls {
            let row = call.depth - lowest;
            // A first call stays in its caller's column.
            columns += usize::from(row < latest.len() || nodes.is_empty());
            latest.truncate(row);
            nodes.push(Node { call, column: (columns - 1) as f32, row, parent: latest.last().copied() });
            latest.push(nodes.len() - 1);
        }
        centre_callers(&mut nodes);

        let current = match machine.last() {
            Step::Leave(_) | Step::Recall(_) => machine.finished_calls().next_back(),
            _ => depth.checked_sub(1).map(|top| machine.open_call(top)),
        };
        Self {
            current: current.and_then(|current| nodes.iter().position(|node| node.call.step == current.step)),
            columns,
            rows: nodes.iter().map(|node| node.row + 1).max().unwrap_or(0),
            left_out: machine.calls() - nodes.len() as u64,
            nodes,
        }
    }
}

fn centre_callers(nodes: &mut [Node]) {
    // The columns of each node's first and last call. Going backwards, a node's calls come before it.
    let mut spans: Vec<Option<(f32, f32)>> = vec![None; nodes.len()];
    for (index, node) in nodes.iter_mut().enumerate().rev() {
        if let Some((first, last)) = spans[index] {
            node.column = first.midpoint(last);
        }
        if let Some(parent) = node.parent {
            spans[parent] = Some((node.column, spans[parent].map_or(node.column, |(_, last)| last)));
        }
    }
}
