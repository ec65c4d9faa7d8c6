//! Bytes to text, and places in it.

use std::borrow::Cow;

use super::error::{Fault, ReadError};

/// Stands for a no-break space that may part thousands. It is white space to all but a table.
pub(super) const GROUP_SPACE: char = '\x0B';

/// UTF-8, or what a byte-order mark names, and whether any bytes were malformed.
pub(super) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged)
}

/// The ASCII character that a full-width form or an odd space stands for; any other as it is.
/// Characters such as ², ½ and ① have values of their own, and stay.
pub(crate) fn plain_form(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => ' ',
        _ => character,
    }
}

/// Turns what web pages and input methods leave in text into its plain form: full-width
/// characters, odd spaces, line separators, minus signs and invisible marks.
pub(super) fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() {
        return text;
    }
    let plain = |c: char| match c {
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '−' | '–' => Some('-'),
        '“' | '”' | '‘' | '’' => Some('"'),
        _ => Some(plain_form(c)),
    };
    let mut tidied = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.is_ascii() {
            tidied.push_str(line);
            continue;
        }
        for (at, character) in line.char_indices() {
            let digits_after = || line[at + character.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
            let parts_thousands = matches!(character, '\u{A0}' | '\u{2009}' | '\u{202F}')
                && tidied.ends_with(|c: char| c.is_ascii_digit())
                && digits_after() == 3;
            tidied.extend(if parts_thousands { Some(GROUP_SPACE) } else { plain(character) });
        }
    }
    tidied.into()
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The lines of `text` that are not blank, trimmed.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (line, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len()));
        rest = after;
        (!line.is_empty()).then(|| line.trim_end())
    })
}

/// Every line of `text`, whatever ends it.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The whole number that `text` is, apart from white space.
pub(super) fn lone_number(text: &str) -> Option<u64> {
    text.trim().parse().ok()
}

/// Where `part` begins, if it is a slice of `text`.
pub(super) fn offset_of(part: &str, text: &str) -> Option<usize> {
    text.substr_range(part).map(|range| range.start)
}

/// The line and column of `offset`, from 1.
pub(super) fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_ends = before.bytes().filter(|&byte| is_line_end(byte)).count() - before.matches("\r\n").count();
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    (line_ends + 1, before[line_start..].chars().count() + 1)
}

/// The error to show for `fault` in `text`.
pub(super) fn explain(fault: Fault, text: &str) -> ReadError {
    if text.contains('\0') {
        return ReadError::new("this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8 text or CSV");
    }
    let place = fault.offset.map(|offset| place(text, offset));
    let line = place.and_then(|(line, _)| all_lines(text).nth(line - 1)).unwrap_or(text);
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return ReadError { place, ..ReadError::new("this is not UTF-8 text; save the file as UTF-8 and try again") };
    }
    ReadError { place, message: fault.message, doubt: fault.doubt }
}
