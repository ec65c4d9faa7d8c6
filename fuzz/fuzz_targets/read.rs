//! Any bytes are read or refused without a panic, and what is read can be saved and opened again.

#![no_main]

use gridwalk::format::{self, Format, Hints, PROBLEMS};
use gridwalk::import;
use gridwalk::solve::Monitor;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the hints, so that ordinary files serve as a corpus.
    let pick = bytes.len();
    let answers = [None, None, Some(true), Some(false)];
    let hints = Hints {
        format: [None, None, None, Some(Format::Csv), Some(Format::Tsv)][pick % 5],
        problem: PROBLEMS.get(pick % 19).copied(),
        labels: answers[pick % 4],
        thousands: answers[pick / 4 % 4],
    };
    let monitor = Monitor::default();
    if let Ok(import) = import::read(bytes, hints, &monitor) {
        let saved = format::write(&Vec::from_iter(&import.puzzles), Format::Ron).expect("it was within the limits");
        let opened = format::read(saved.text.as_bytes(), Some(Format::Ron)).expect("it was just written");
        assert!(opened.puzzles.iter().map(|puzzle| &puzzle.board).eq(import.puzzles.iter().map(|puzzle| &puzzle.board)));
    }
    let _ = import::readings_of_paste(&String::from_utf8_lossy(bytes), &monitor);
});
