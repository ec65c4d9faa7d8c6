//! The whole app as plain data, with no window.
//!
//! A frame flows one way: input becomes [`Action`]s, [`Editor::update`] applies them in order, and
//! the window then draws what it reads here. `Editor` only holds its parts and routes actions to
//! them. Each part, in a folder of its own, owns its state and its logic.

mod action;
pub mod analysis;
mod availability;
mod dispatch;
pub mod document;
pub mod files;
pub mod forms;
pub mod input;
pub mod jobs;
pub mod modes;
mod outbox;
mod presenting;
pub mod settings;
mod tester;
mod view;

pub use action::{Action, Answer};
pub use outbox::{Clip, Effect, Failure, Notice, sentence};
pub use tester::{Judged, Tester};
pub use view::{Dialog, Wait};

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use crate::generate::Dice;
use analysis::Analyses;
use document::{Document, DocumentId, Operations};
use files::{Files, Keeper};
use forms::Forms;
use input::{Camera, Input};
use jobs::Jobs;
use modes::{Games, Mode, Modes};
use outbox::Outbox;
use settings::Settings;
use tester::Ending;

/// What an editor needs from the system.
pub struct Setup {
    /// Where the settings and the recovery copies are kept.
    pub data_folder: Option<PathBuf>,
    /// The file to open in place of the examples.
    pub file: Option<PathBuf>,
    /// Whether to begin in Play, so that no answer is ever on show.
    pub plays: bool,
    /// Decides every random choice.
    pub seed: String,
}

pub struct Editor {
    /// Actions that have not been applied yet, oldest first.
    queue: VecDeque<Action>,
    document: Document,
    /// The document that the other parts were last told of.
    known_document: DocumentId,
    operations: Operations,
    input: Input,
    camera: Camera,
    analyses: Analyses,
    modes: Modes,
    games: Games,
    is_presenting: bool,
    files: Files,
    forms: Forms,
    tester: Tester,
    settings: Settings,
    jobs: Jobs,
    outbox: Outbox,
    dice: Dice,
}

impl Editor {
    /// Worker threads call `wake` when there is a reason to call [`Self::update`].
    pub fn new(setup: Setup, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let jobs = Jobs::new(wake);
        let document = files::examples_document(0);
        let mut editor = Self {
            queue: VecDeque::new(),
            known_document: document.id(),
            operations: Operations::default(),
            input: Input::default(),
            camera: Camera::default(),
            analyses: Analyses::new(document.entry()),
            modes: Modes::Edit,
            games: Games::default(),
            is_presenting: false,
            files: Files::new(setup.data_folder.as_deref(), setup.file, &jobs),
            forms: Forms::default(),
            tester: Tester::default(),
            settings: Settings::load(setup.data_folder),
            outbox: Outbox::default(),
            dice: Dice::seeded(&setup.seed),
            document,
            jobs,
        };
        if setup.plays {
            editor.enter(Mode::Play);
        }
        editor
    }

    /// Applies `actions` in order, takes in finished work and starts what is due. It never waits.
    /// Returns how soon it wants to be called again, even if nothing happens.
    pub fn update(&mut self, actions: impl IntoIterator<Item = Action>) -> Option<Duration> {
        self.queue.extend(actions);
        while let Some(action) = self.next_action() {
            self.apply(action);
        }
        let timers = self.catch_up();
        let more_to_apply = (!self.queue.is_empty() && !self.is_waiting()).then_some(Duration::ZERO);
        timers.into_iter().chain([more_to_apply, self.jobs.next_redraw()]).flatten().min()
    }

    /// While the editor waits for work, actions keep their place in the queue. So a sequence gives
    /// the same document however fast it comes.
    fn next_action(&mut self) -> Option<Action> {
        if !self.is_waiting() {
            return self.queue.pop_front();
        }
        let urgent = self.queue.iter().position(Action::cannot_wait)?;
        self.queue.remove(urgent)
    }

    fn catch_up(&mut self) -> [Option<Duration>; 3] {
        self.operations.tick(&mut self.document, &mut self.settings, &mut self.outbox);
        self.forms.tick(&mut self.document, &self.jobs, &mut self.outbox);
        match (self.tester.tick(&mut self.document, &mut self.outbox), self.tester.form()) {
            (Some(Ending::Failed), _) => self.show_the_best_path(),
            // The form waits under the message, to be put right.
            (Some(Ending::NeverRan), Some(form)) => self.forms.show(forms::Form::Test(form.clone())),
            _ => {}
        }
        let (files, mut context) = self.files_and_context();
        let recovery_timer = files.tick(&mut context);
        self.settings.tick(&self.jobs);
        self.follow_document();

        let cell_before = self.walker_cell();
        let preferences = self.settings.preferences();
        let wanted = analysis::Wanted {
            path: preferences.solve_as_i_edit || self.mode() == Mode::Play,
            greedy: preferences.overlays.greedy && self.mode() == Mode::Edit,
            heat: preferences.overlays.heat && self.mode() == Mode::Edit,
        };
        let analysis_timer = self.analyses.tick(&self.document, wanted, &self.jobs);
        let mode_timer = self.modes.tick(self.analyses.current().score(), &mut self.games);
        if let Some(cell) = self.walker_cell().filter(|&cell| Some(cell) != cell_before) {
            self.camera.reveal(cell);
        }
        [recovery_timer, analysis_timer, mode_timer]
    }

    fn show_the_best_path(&mut self) {
        self.input.use_tool(input::Tool::Select);
        if !self.settings.preferences().overlays.path {
            self.settings.change(|preferences| preferences.overlays.path = true);
        }
    }

    /// Tells each part that depends on the focused puzzle which one that is now.
    fn follow_document(&mut self) {
        if self.known_document != self.document.id() {
            self.known_document = self.document.id();
            self.input.end_gestures();
            self.forms.close();
            self.tester.clear();
            // A player who opens another file must not be shown its answers either.
            let goes_on_playing = self.mode() == Mode::Play && !self.document.is_pristine();
            self.modes = Modes::Edit;
            self.games = Games::default();
            if goes_on_playing {
                self.enter(Mode::Play);
            }
        }
        if let Some(path) = self.files.take_program() {
            self.forms.set_program(&path);
        }
        self.modes.follow(&mut self.document, &mut self.games, &self.jobs, &mut self.outbox);
        self.analyses.follow(self.document.entry());
        self.camera.follow(self.document.entry());
    }

    /// The cell that a replay or a walk along the path has come to.
    fn walker_cell(&self) -> Option<crate::puzzle::Pos> {
        match &self.modes {
            Modes::Edit => self.analyses.current().walker(),
            Modes::Play(_) => None,
            Modes::Explain(explain) => crate::lesson::focus(explain.machine()),
        }
    }

    fn files_and_context(&mut self) -> (&mut Files, files::Context<'_>) {
        let Self { files, document, settings, jobs, outbox, .. } = self;
        (files, files::Context { document, settings, jobs, outbox })
    }

    /// What only the window can do, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.outbox.take_effects()
    }

    /// Lets any thread save the unsaved work, when the program must end at once.
    pub fn keeper(&self) -> Keeper {
        self.files.keeper()
    }

    /// Stores the settings with the `window`'s size and place, before the program ends.
    pub fn store_settings(&mut self, window: Option<String>) {
        self.settings.finish(window);
    }
}
