//! Where each command stands in the menus.

use std::sync::LazyLock;

use strum::VariantArray;

use super::command::Command;
use super::tools::Tool;
use crate::editor::modes::Mode;
use crate::editor::settings::{Appearance, Panel};
use crate::puzzle::{Axis, Edge};
use crate::scene::Overlay;

pub struct Menu {
    pub title: &'static str,
    pub items: Vec<MenuItem>,
}

pub enum MenuItem {
    Command(Command),
    Separator,
    Submenu(Menu),
    RecentFiles,
    Examples,
}

impl Menu {
    /// Its commands and those of its submenus, in order.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        for item in &self.items {
            match item {
                MenuItem::Command(command) => commands.push(*command),
                MenuItem::Submenu(menu) => commands.extend(menu.commands()),
                MenuItem::Separator | MenuItem::RecentFiles | MenuItem::Examples => {}
            }
        }
        commands
    }
}

impl Command {
    /// Every command, in the order of the menus.
    pub fn all() -> Vec<Self> {
        menus().iter().flat_map(Menu::commands).collect()
    }
}

pub fn menus() -> &'static [Menu] {
    static MENUS: LazyLock<Vec<Menu>> = LazyLock::new(build);
    &MENUS
}

fn submenu(title: &'static str, commands: impl IntoIterator<Item = Command>) -> MenuItem {
    MenuItem::Submenu(Menu { title, items: commands.into_iter().map(MenuItem::Command).collect() })
}

#[rustfmt::skip]
fn build() -> Vec<Menu> {
    use {Axis::*, Command::*, Edge::*, MenuItem::{Command as C, Examples, RecentFiles, Separator}};
    let menu = |title, items| Menu { title, items };
    vec![
        menu("File", vec![
            C(New), C(Open), RecentFiles, Examples, Separator,
            C(Save), C(SaveAs), C(SaveChosen), C(Export), C(ExportReplay), C(TypePaths), Separator,
            C(Quit),
        ]),
        menu("Edit", vec![
            C(Undo), C(Redo), Separator,
            C(Cut), C(Copy), C(Paste), C(CopyPuzzles), C(CopyJudgeInput), C(CopyImage), Separator,
            C(SelectAll), C(EditCell), C(EmptyCells), C(FillAtRandom), C(Raise), C(Lower), Separator,
            submenu("Tool", Tool::VARIANTS.iter().copied().map(Use)),
        ]),
        menu("Puzzle", vec![
            C(NewPuzzle), C(Generate), C(Duplicate), C(Rename), C(DeletePuzzle), Separator,
            C(MoveUp), C(MoveDown), C(SortByDifficulty), C(PreviousPuzzle), C(NextPuzzle), Separator,
            C(TestProgram), C(TestAgain), C(ForgetVerdicts),
        ]),
        menu("Board", vec![
            C(StartHere), C(StartAnywhere), Separator,
            C(Resize),
            submenu("Rows", [Insert(Rows, First), Insert(Rows, Last), Delete(Rows)]),
            submenu("Columns", [Insert(Columns, First), Insert(Columns, Last), Delete(Columns)]), Separator,
            C(RotateRight), C(RotateLeft), C(Flip(Columns)), C(Flip(Rows)), C(Transpose), Separator,
            C(MakeUnique), C(Build), C(ClearRoute),
        ]),
        menu("Path", vec![
            C(Solve), C(Cancel), C(SolveAsIEdit), Separator,
            C(PreviousPath), C(NextPath), C(Walk), Separator,
            C(Hint), C(StepBack), C(StartOver), C(ShowTarget),
        ]),
        menu("View", vec![
            C(Enter(Mode::Edit)), C(Enter(Mode::Play)), C(Enter(Mode::Explain)), Separator,
            C(Present), C(PresentCode), C(Toggle(Panel::List)), C(Toggle(Panel::Side)), Separator,
            submenu("Overlays", Overlay::VARIANTS.iter().copied().map(Show)),
            C(ZoomIn), C(ZoomOut), C(Fit), C(GoTo), Separator,
            submenu("Theme", [Appearance::System, Appearance::Light, Appearance::Dark].map(Look)),
            C(LargerInterface), C(SmallerInterface),
        ]),
        menu("Help", vec![C(Help), C(FocusMenus), C(SwitchFocus), Separator, C(About)]),
    ]
}
