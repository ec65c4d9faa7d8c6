//! The kinds of job.

/// What a job does. It displays as the status bar names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Activity {
    Solving,
    #[strum(to_string = "Finding the path")]
    FindingPath,
    #[strum(to_string = "Scoring each cell")]
    ScoringCells,
    #[strum(to_string = "Scoring the list")]
    ScoringList,
    #[strum(to_string = "Rating the difficulty")]
    Rating,
    #[strum(to_string = "Rating the list")]
    RatingList,
    #[strum(to_string = "Following the greedy walk")]
    WalkingGreedily,
    #[strum(to_string = "Finding a hint")]
    FindingHint,
    #[strum(to_string = "Counting steps")]
    CountingSteps,
    Previewing,
    Generating,
    Opening,
    Saving,
    Exporting,
    Copying,
    Pasting,
    Filling,
    Reshaping,
    Building,
    Sorting,
    #[strum(to_string = "Testing your program")]
    Testing,
    #[strum(to_string = "Making the path unique")]
    MakingUnique,
    #[strum(to_string = "Writing the recovery copy")]
    KeepingCopy,
    #[strum(to_string = "Storing the settings")]
    StoringSettings,
}

impl Activity {
    /// A save cannot be cancelled: the user would not know what the file holds.
    pub fn can_be_cancelled(self) -> bool {
        !matches!(self, Self::Saving | Self::KeepingCopy | Self::StoringSettings)
    }

    /// Whether the user asked for it. The rest is the editor's own housekeeping.
    pub fn is_shown(self) -> bool {
        !matches!(self, Self::KeepingCopy | Self::StoringSettings)
    }

    /// Whether it changes the document or the clipboard, so that later input must wait for it.
    pub fn holds_up_input(self) -> bool {
        matches!(
            self,
            Self::Generating
                | Self::Opening
                | Self::Copying
                | Self::Pasting
                | Self::Filling
                | Self::Reshaping
                | Self::Building
                | Self::Sorting
                | Self::Testing
                | Self::MakingUnique
        )
    }

    pub(super) fn is_solving(self) -> bool {
        matches!(
            self,
            Self::Solving
                | Self::FindingPath
                | Self::ScoringCells
                | Self::ScoringList
                | Self::Rating
                | Self::RatingList
                | Self::WalkingGreedily
                | Self::FindingHint
                | Self::CountingSteps
        )
    }
}
