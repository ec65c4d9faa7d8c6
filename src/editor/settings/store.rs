//! The settings file. It is a map of texts, from which eframe also restores the window.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use super::preferences::Preferences;
use crate::storage;

const FILE_NAME: &str = "app.ron";
const PREFERENCES_KEY: &str = "preferences";
const WINDOW_KEY: &str = "window";

type Entries = BTreeMap<String, String>;

fn read_entries(folder: &Path) -> Entries {
    let bytes = storage::read(&folder.join(FILE_NAME)).unwrap_or_default();
    ron::de::from_bytes(&bytes).unwrap_or_default()
}

fn preferences_in(entries: &Entries) -> Preferences {
    entries.get(PREFERENCES_KEY).map(|text| Preferences::parse(text)).unwrap_or_default()
}

pub(super) fn read(folder: &Path) -> Preferences {
    preferences_in(&read_entries(folder))
}

/// Makes `change` to the preferences as they are on disk now, and returns them. So it keeps what
/// other windows have stored meanwhile.
pub(super) fn update(
    folder: &Path,
    window: Option<String>,
    change: impl FnOnce(&mut Preferences),
) -> anyhow::Result<Preferences> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("app.lock"))?;
    // Not every file system has locks.
    let _ = lock.lock();
    let mut entries = read_entries(folder);
    let mut preferences = preferences_in(&entries);
    change(&mut preferences);
    entries.insert(PREFERENCES_KEY.into(), ron::to_string(&preferences)?);
    if let Some(window) = window {
        entries.insert(WINDOW_KEY.into(), window);
    }
    let text = ron::ser::to_string_pretty(&entries, ron::ser::PrettyConfig::new())?;
    storage::write(&folder.join(FILE_NAME), text.as_bytes())?;
    Ok(preferences)
}
