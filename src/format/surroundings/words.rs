//! The words around a sample that is copied from a page.

use super::Section;

const OUTPUT_WORDS: [&str; 8] = ["output", "answer", "输出", "輸出", "출력", "出力", "вывод", "выход"];
const INPUT_WORDS: [&str; 9] = ["input", "sample", "example", "输入", "輸入", "입력", "入力", "ввод", "вход"];
const MONTHS: [&str; 14] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "月", "월"];

fn mentions(line: &str, words: &[&str]) -> bool {
    let line = line[..line.floor_char_boundary(200)].to_lowercase();
    words.iter().any(|word| line.contains(word))
}

/// The section that a line of prose begins, if any.
pub(super) fn announced(prose: &str) -> Option<Section> {
    if mentions(prose, &OUTPUT_WORDS) {
        Some(Section::Output)
    } else {
        mentions(prose, &INPUT_WORDS).then_some(Section::Input)
    }
}

/// Whether the text before a list, such as `matrix =`, calls it a board.
pub(super) fn names_a_board(label: &str) -> bool {
    mentions(label, &["matrix", "grid", "board"])
}

/// Whether `word` is a heading, though it would do as a row of letters.
pub(super) fn is_heading(word: &str) -> bool {
    OUTPUT_WORDS.iter().chain(&INPUT_WORDS).any(|heading| heading.eq_ignore_ascii_case(word))
}

/// Whether `line` is like `#1 6`.
pub(super) fn is_numbered_answer(line: &str) -> bool {
    let numbers = line.trim().strip_prefix('#').and_then(|rest| rest.split_once(' '));
    numbers.is_some_and(|(case, score)| case.parse::<u32>().is_ok() && score.split(' ').next().is_some_and(is_digits))
}

/// Whether `line` holds a year, and a month by name or as in 2027-01-02, 2.1.2027 or 2027. 1. 2.
pub(super) fn is_date(line: &str) -> bool {
    let is_year = |number: &str| number.len() == 4 && (number.starts_with("19") || number.starts_with("20"));
    let is_numeric_date = |date: &str| date.trim_end_matches('.').split(['-', '.', '/']).map(is_digits).eq([true; 3]);
    line.len() < 60
        && line.split(|c: char| !c.is_ascii_digit()).any(is_year)
        && (mentions(line, &MONTHS) || line.replace(". ", ".").split([' ', 'T']).any(is_numeric_date))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
