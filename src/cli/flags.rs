//! Flags that several subcommands share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Choice;
use crate::format::{PROBLEMS, Problem};
use crate::puzzle::{Jump, NumberRules, Order, Rules, Scoring};

/// Parses one of the values of `T`, and lists them in the help.
pub(super) fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|value| match value.help() {
        "" => PossibleValue::new(value.keyword()),
        help => PossibleValue::new(value.keyword()).help(help),
    });
    PossibleValuesParser::new(values).try_map(|word| {
        T::ALL.iter().copied().find(|value| value.keyword().eq_ignore_ascii_case(&word)).ok_or("no such value")
    })
}

/// Parses any of a problem's names.
pub(super) fn problem() -> impl TypedValueParser<Value = Problem> {
    let values = PROBLEMS.iter().map(|problem| {
        let help = format!("{problem}, {}", problem.description);
        PossibleValue::new(problem.keyword()).aliases(&problem.names[1..]).help(help)
    });
    PossibleValuesParser::new(values).try_map(|name| Problem::named(&name).ok_or("no such problem"))
}

pub(super) fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes")
}

// The options of number boards. Each that is given replaces what the puzzles have.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub(super) struct RuleFlags {
    /// The longest jump on number boards; a bare grid needs it
    #[arg(long, value_name = "K")]
    pub(super) jump: Option<Jump>,
    /// Whether the numbers along a path rise or fall
    #[arg(long, value_parser = choice::<Order>())]
    order: Option<Order>,
    /// Whether a number path scores the sum of its cells, or how many they are
    #[arg(long, value_parser = choice::<Scoring>())]
    score: Option<Scoring>,
}

impl RuleFlags {
    pub(super) fn apply(self, rules: Rules) -> Rules {
        let Rules::Numbers(NumberRules { max_jump, order, score }) = rules else { return rules };
        Rules::Numbers(NumberRules {
            max_jump: self.jump.unwrap_or(max_jump),
            order: self.order.unwrap_or(order),
            score: self.score.unwrap_or(score),
        })
    }
}
