//! The question of how to read a text that is opened or pasted.

use crate::Choice;
use crate::editor::settings::Settings;
use crate::format::{Header, Paste};
use crate::import::Reading;

pub struct Readings {
    all: Vec<Reading>,
    chosen: usize,
}

impl Readings {
    /// Proposes the problem that the user chose last time, or else the one whose input is a nested list. `all` must not be empty.
    pub(in crate::editor) fn new(all: Vec<Reading>, settings: &Settings) -> Self {
        let usual = settings.preferences().usual_problem.as_deref();
        let is_proposed = |reading: &Reading| match usual {
            Some(_) => reading.problem.map(Choice::keyword) == usual,
            None => reading.problem.is_some_and(|problem| problem.header == Header::List),
        };
        let chosen = all.iter().position(is_proposed);
        Self { all, chosen: chosen.unwrap_or(0) }
    }

    pub fn all(&self) -> &[Reading] {
        &self.all
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    pub(in crate::editor) fn needs_a_question(&self) -> bool {
        self.all[0].preview.is_some()
    }

    pub(in crate::editor) fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.all.len() - 1);
    }

    pub(in crate::editor) fn take_chosen(mut self, settings: &mut Settings) -> Paste {
        if self.all.iter().any(|reading| reading.problem.is_some()) {
            let usual = self.all[self.chosen].problem.map(|problem| problem.keyword().to_owned());
            settings.change(move |preferences| preferences.usual_problem.clone_from(&usual));
        }
        self.all.swap_remove(self.chosen).content
    }
}
