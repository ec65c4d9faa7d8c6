//! The one table behind the menus, the toolbar, the shortcuts and the help sheet.

use super::tools::Tool;
use crate::editor::modes::Mode;
use crate::editor::settings::{Appearance, Panel};
use crate::puzzle::{Axis, Edge};
use crate::scene::Overlay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    SaveChosen,
    Export,
    ExportReplay,
    TypePaths,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    CopyJudgeInput,
    CopyImage,
    CopyPuzzles,
    SelectAll,
    EditCell,
    EmptyCells,
    FillAtRandom,
    Raise,
    Lower,
    Use(Tool),
    NewPuzzle,
    Generate,
    TestProgram,
    TestAgain,
    ForgetVerdicts,
    Duplicate,
    Rename,
    DeletePuzzle,
    MoveUp,
    MoveDown,
    SortByDifficulty,
    PreviousPuzzle,
    NextPuzzle,
    StartHere,
    StartAnywhere,
    Resize,
    Insert(Axis, Edge),
    Delete(Axis),
    RotateRight,
    RotateLeft,
    Flip(Axis),
    Transpose,
    MakeUnique,
    Build,
    ClearRoute,
    Solve,
    Cancel,
    SolveAsIEdit,
    PreviousPath,
    NextPath,
    Walk,
    Enter(Mode),
    Hint,
    StepBack,
    StartOver,
    ShowTarget,
    Show(Overlay),
    Present,
    PresentCode,
    Toggle(Panel),
    ZoomIn,
    ZoomOut,
    Fit,
    GoTo,
    Look(Appearance),
    LargerInterface,
    SmallerInterface,
    Help,
    About,
    FocusMenus,
    SwitchFocus,
}

/// A key with its modifiers. `command` is Ctrl, or Cmd on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    pub command: bool,
    pub shift: bool,
    pub alt: bool,
    pub key: &'static str,
}

impl Shortcut {
    pub fn is_function_key(self) -> bool {
        self.key.starts_with('F') && self.key.len() > 1
    }
}

impl Command {
    /// Its label, its shortcuts and its tooltip.
    #[rustfmt::skip]
    fn row(self) -> (&'static str, &'static str, &'static str) {
        use {Axis::*, Command::*, Edge::*};
        match self {
            New => ("New", "Ctrl+N", "Start a new file"),
            Open => ("Open…", "Ctrl+O", "Open a Gridwalk file, judge text or a table"),
            Save => ("Save", "Ctrl+S", "Save all puzzles"),
            SaveAs => ("Save As…", "Ctrl+Shift+S", "Save all puzzles under another name"),
            Export => ("Export…", "Ctrl+E", "Write judge input, a test set, a table, a picture, a booklet or a web page"),
            SaveChosen => ("Save chosen puzzles…", "", "Save this puzzle alone, or those chosen in the list with Ctrl or Shift"),
            ExportReplay => ("Export replay…", "Ctrl+Shift+E", "Write these steps as an animated GIF, or as a PDF with a step a page"),
            TypePaths => ("Type file paths", "", "Name files in a box of the editor's own, without the system's file dialog"),
            Quit => ("Quit", "Ctrl+Q", "Close Gridwalk"),
            Undo => ("Undo", "Ctrl+Z", "Take back the last change"),
            Redo => ("Redo", "Ctrl+Shift+Z Ctrl+Y", "Make the undone change again"),
            Cut => ("Cut", "Ctrl+X", "Copy the selected cells and empty them"),
            Copy => ("Copy", "Ctrl+C Ctrl+Insert", "Copy the selected cells, ready for a spreadsheet"),
            Paste => ("Paste", "Ctrl+V Shift+Insert", "Paste cells at the cursor, or judge text as new puzzles"),
            CopyJudgeInput => ("Copy as judge input", "Ctrl+J", "Copy this puzzle as a judge would give it"),
            CopyImage => ("Copy image", "Ctrl+I", "Copy a picture of what the board shows"),
            CopyPuzzles => ("Copy chosen puzzles", "Ctrl+Shift+C", "Copy this puzzle, or those chosen in the list, as RON to paste into another window"),
            SelectAll => ("Select all", "Ctrl+A", "Select every cell"),
            EditCell => ("Edit cell", "F2 Ctrl+T", "Go on typing in the cursor's cell"),
            EmptyCells => ("Empty cells", "", "Empty the selected cells (Delete)"),
            FillAtRandom => ("Fill at random", "Ctrl+R", "Put random values in the selected cells; holes stay, unless all are empty"),
            Raise => ("Raise numbers", "Alt+Up", "Add 1 to each selected number"),
            Lower => ("Lower numbers", "Alt+Down", "Take 1 from each selected number"),
            Use(tool) => (tool.row().label, tool.row().shortcut, tool.row().tooltip),
            NewPuzzle => ("New puzzle…", "Ctrl+Shift+N", "Add an empty board to this file"),
            Generate => ("Generate…", "Ctrl+Shift+G", "Add seeded puzzles or test data"),
            TestProgram => ("Test my program…", "Ctrl+Shift+P", "Run your own solution, and find a small board that it gets wrong"),
            TestAgain => ("Run again", "Ctrl+Shift+Enter", "Test the same program again, after you have mended it"),
            ForgetVerdicts => ("Close the verdicts", "", "Take your program's verdicts out of the list and the panel"),
            Duplicate => ("Duplicate", "Ctrl+D", "Add a copy of this puzzle"),
            Rename => ("Rename…", "Shift+F2 Ctrl+Shift+T", "Change this puzzle's title"),
            DeletePuzzle => ("Delete puzzle", "Ctrl+Shift+D", "Remove this puzzle from the file, or those chosen in the list"),
            MoveUp => ("Move up", "Ctrl+Shift+PageUp", "Move this puzzle up the list"),
            MoveDown => ("Move down", "Ctrl+Shift+PageDown", "Move this puzzle down the list"),
            SortByDifficulty => ("Sort by difficulty", "", "Put the easiest puzzles first"),
            PreviousPuzzle => ("Previous puzzle", "Ctrl+PageUp", "Go to the puzzle above"),
            NextPuzzle => ("Next puzzle", "Ctrl+PageDown", "Go to the puzzle below"),
            StartHere => ("Start at the cursor", "Ctrl+B", "Make paths begin on the cursor's cell"),
            StartAnywhere => ("Start anywhere", "Ctrl+Shift+B", "Let paths begin on whichever cell is best"),
            Resize => ("Resize…", "Ctrl+Shift+R", "Grow or shrink the board at any edge"),
            Insert(Rows, First) => ("Insert rows above", "", "Insert as many empty rows as are selected"),
            Insert(Rows, Last) => ("Insert rows below", "", "Insert as many empty rows as are selected"),
            Insert(Columns, First) => ("Insert columns left", "", "Insert as many empty columns as are selected"),
            Insert(Columns, Last) => ("Insert columns right", "", "Insert as many empty columns as are selected"),
            Delete(Rows) => ("Delete rows", "", "Remove the selected rows"),
            Delete(Columns) => ("Delete columns", "", "Remove the selected columns"),
            RotateRight => ("Rotate right", "", "Turn the board a quarter clockwise"),
            RotateLeft => ("Rotate left", "", "Turn the board a quarter anticlockwise"),
            Flip(Rows) => ("Flip top to bottom", "", "Reverse the order of the rows"),
            Flip(Columns) => ("Flip left to right", "", "Reverse the order of the columns"),
            Transpose => ("Transpose", "", "Swap rows with columns"),
            MakeUnique => ("Make unique", "Ctrl+U", "Change a few other cells, so that this path is the only best one"),
            Build => ("Build around it…", "Ctrl+Shift+U", "Fill the board so that the route, or a word of your choice, is the only best path"),
            ClearRoute => ("Clear route", "", "Remove what the Route tool has drawn (Escape)"),
            Solve => ("Solve", "F5 Ctrl+Enter", "Find the best path now"),
            Cancel => ("Cancel", "Shift+F5 Ctrl+Period", "Stop solving, or else whatever is running"),
            SolveAsIEdit => ("Solve as I edit", "", "Solve after every change"),
            PreviousPath => ("Previous best path", "Shift+F3 Ctrl+OpenBracket", "Show the best path before this one"),
            NextPath => ("Next best path", "F3 Ctrl+CloseBracket", "Show the best path after this one"),
            Walk => ("Walk the path", "F4 Ctrl+L", "Follow the path step by step, or pause"),
            Enter(Mode::Edit) => ("Edit", "F7 Ctrl+7", "Change the board and see its best path"),
            Enter(Mode::Play) => ("Play", "F8 Ctrl+8", "Find the best path yourself"),
            Enter(Mode::Explain) => ("Explain", "F9 Ctrl+9", "Watch a textbook algorithm search this board"),
            Hint => ("Hint", "Ctrl+K", "Say whether the best score can still be reached, and how"),
            StepBack => ("Step back", "", "Take back your last move (Backspace)"),
            StartOver => ("Start over", "", "Take back all your moves"),
            ShowTarget => ("Show the target", "", "Show the best score, but not its path"),
            Show(overlay) => (overlay.words().0, "", overlay.words().1),
            Present => ("Present", "F11 Ctrl+P", "Fill the screen with the board. Page Down and Page Up step, and Escape ends it"),
            PresentCode => ("Present with the code", "", "Show the algorithm's code while presenting"),
            Toggle(Panel::List) => ("Puzzle list", "Ctrl+Shift+L", "Show or hide the puzzles and their notes"),
            Toggle(Panel::Side) => ("Side panel", "Ctrl+Shift+K", "Show or hide the panel on the right"),
            ZoomIn => ("Zoom in", "Ctrl+Equals Ctrl+Plus", "Make the cells larger"),
            ZoomOut => ("Zoom out", "Ctrl+Minus", "Make the cells smaller"),
            Fit => ("Fit the board", "Ctrl+0", "Show the whole board"),
            GoTo => ("Go to cell…", "Ctrl+G", "Move the cursor to a row and column"),
            Look(Appearance::System) => ("Follow the system", "", "Be light or dark as the desktop is"),
            Look(Appearance::Light) => ("Light", "", "Dark text on a light ground"),
            Look(Appearance::Dark) => ("Dark", "", "Light text on a dark ground"),
            LargerInterface => ("Larger interface", "Ctrl+Shift+F12 Ctrl+Shift+Period", "Scale up the whole window's text and controls"),
            SmallerInterface => ("Smaller interface", "Ctrl+Shift+F11 Ctrl+Shift+Comma", "Scale down the whole window's text and controls"),
            Help => ("Rules and shortcuts", "F1 Ctrl+Slash", "Show the help sheet"),
            About => ("About Gridwalk", "", "Show the version and the credits"),
            FocusMenus => ("Go to the menus", "F10 Ctrl+Shift+M", "Move the keyboard to the menu bar"),
            SwitchFocus => ("Go to the next panel", "F6 Ctrl+F", "Move the keyboard on: board, side panel, puzzle list, toolbar"),
        }
    }

    pub fn label(self) -> &'static str {
        self.row().0
    }

    pub fn tooltip(self) -> &'static str {
        self.row().2
    }

    /// The first is the one that menus show.
    pub fn shortcuts(self) -> impl Iterator<Item = Shortcut> {
        self.row().1.split_whitespace().map(|keys| Shortcut {
            command: keys.contains("Ctrl+"),
            shift: keys.contains("Shift+"),
            alt: keys.contains("Alt+"),
            key: keys.rsplit('+').next().unwrap_or(keys),
        })
    }
}
