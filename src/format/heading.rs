//! The words around a sample that is copied from a judge's page.

use super::text;

const OUTPUT_WORDS: [&str; 8] = ["output", "answer", "输出", "輸出", "출력", "出力", "вывод", "выход"];
const INPUT_WORDS: [&str; 9] = ["input", "sample", "example", "输入", "輸入", "입력", "入力", "ввод", "вход"];

fn mentions(line: &str, words: &[&str]) -> bool {
    line.len() < 200 && words.iter().any(|word| line.to_lowercase().contains(word))
}

pub(super) fn announces_output(line: &str) -> bool {
    mentions(line, &OUTPUT_WORDS)
}

pub(super) fn announces_input(line: &str) -> bool {
    mentions(line, &INPUT_WORDS) && !announces_output(line)
}

/// The score on a line of a judge's output, such as `6` or `#1 6`.
pub(super) fn answer(line: &str) -> Option<u64> {
    let score = if line.starts_with('#') { line.split_once(' ')?.1 } else { line };
    score.trim().parse().ok()
}

/// Tells the user that the text from `offset` was skipped as `what`.
pub(super) fn skipped(text: &str, offset: usize, what: &str) -> String {
    format!("skipped {what} on line {}", text::place(text, offset).0)
}
