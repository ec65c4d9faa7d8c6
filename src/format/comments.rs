//! The comments of a Gridwalk file. The RON library reads past them, so they are found here, and
//! written back around its output.

use std::sync::Arc;

use crate::puzzle::Comments;

/// The brackets around a puzzle: the file's and the list's.
const PUZZLE_DEPTH: usize = 2;

/// Each puzzle's comments, from a `text` that has been read as a file of `count` puzzles.
///
/// A comment belongs to the puzzle that it is in, that ends on its line, or else that follows it.
/// One outside the list of puzzles belongs to the file.
pub(super) fn of_each_puzzle(text: &str, count: usize) -> Vec<Comments> {
    let mut of_file = Vec::new();
    let mut of_puzzle = vec![Vec::new(); count];
    let mut depth = 0;
    let mut finished = 0;
    let mut last_end = None;
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let mut length = 1;
        match byte {
            b'"' => length = string_length(text, at),
            b'(' | b'[' => depth += 1,
            b')' | b']' => {
                depth -= 1;
                // An attribute such as `#![enable(…)]` never nests this deep.
                if depth == PUZZLE_DEPTH {
                    finished += 1;
                    last_end = Some(at);
                }
            }
            b'\n' => last_end = None,
            b'/' => {
                length = comment_length(&text[at..]);
                let comment = text[at..at + length].trim_end();
                if depth < PUZZLE_DEPTH {
                    of_file.push(comment);
                } else {
                    let follows_puzzle = depth == PUZZLE_DEPTH && last_end.is_some();
                    of_puzzle[(finished - usize::from(follows_puzzle)).min(count - 1)].push(comment);
                }
            }
            _ => {}
        }
        at += length;
    }
    let file = joined(&of_file);
    of_puzzle.iter().map(|own| Comments { file: Arc::clone(&file), puzzle: joined(own) }).collect()
}

fn joined(comments: &[&str]) -> Arc<str> {
    if comments.is_empty() { Arc::default() } else { comments.join("\n").replace("\r\n", "\n").into() }
}

/// The length of the string whose opening quote is at `at`, raw or not.
fn string_length(text: &str, at: usize) -> usize {
    let before_hashes = text[..at].trim_end_matches('#');
    let rest = &text[at + 1..];
    if before_hashes.ends_with('r') {
        let closing = format!("\"{}", &text[before_hashes.len()..at]);
        return 1 + rest.find(&closing).map_or(rest.len(), |end| end + closing.len());
    }
    let mut from = 0;
    while let Some(found) = rest.as_bytes().get(from..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if rest.as_bytes()[from + found] == b'"' {
            return from + found + 2;
        }
        from += found + 2;
    }
    1 + rest.len()
}

/// The length of the comment that `text` begins with. Block comments nest.
fn comment_length(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return at + 2,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    text.len()
}

/// `ron`, as the pretty printer lays a file out, with the file's comments at the top and each
/// puzzle's above it.
pub(super) fn restore<'a>(ron: String, comments: impl Iterator<Item = &'a Comments> + Clone) -> String {
    // Strings escape their line ends, so this can only be the line that opens a puzzle.
    const PUZZLE_OPENING: &str = "\n        (\n";
    if comments.clone().all(|comments| *comments == Comments::default()) {
        return ron;
    }
    let mut text = String::with_capacity(ron.len());
    let mut headers: Vec<&Arc<str>> = Vec::new();
    for Comments { file, .. } in comments.clone() {
        if !file.is_empty() && !headers.iter().any(|&known| Arc::ptr_eq(known, file) || known == file) {
            headers.push(file);
            text += file;
            text.push('\n');
        }
    }
    let mut parts = ron.split(PUZZLE_OPENING);
    text += parts.next().unwrap_or_default();
    for (part, Comments { puzzle, .. }) in parts.zip(comments) {
        let mut rest = &**puzzle;
        // A comment at a time, as the later lines of a block keep their own indentation.
        while !rest.is_empty() {
            let (comment, after) = rest.split_at(comment_length(rest));
            text += "\n        ";
            text += comment;
            rest = after.trim_start();
        }
        text += PUZZLE_OPENING;
        text += part;
    }
    text
}
