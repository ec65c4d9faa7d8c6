//! Numbers as spreadsheets and data tools write them.

use crate::format::text::GROUP_SPACE;

/// The digits of a number that is written in groups of three, such as 1,000 or 12 500.
pub(in crate::format) fn ungrouped(field: &str) -> Option<String> {
    let mark =
        field.chars().find(|c| !c.is_ascii_digit()).filter(|mark| [',', '.', '\'', ' ', GROUP_SPACE].contains(mark))?;
    let (first, rest) = field.split_once(mark)?;
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let fits = (1..=3).contains(&first.len()) && !first.starts_with('0') && field.len() <= "2,147,483,647".len();
    (fits && rest.split(mark).all(is_group)).then(|| field.replace(mark, ""))
}

/// Whether every comma and no-break space in `text` could part thousands instead of cells. In a CSV
/// file that takes a group such as 000, which nobody writes as a cell.
pub(super) fn may_be_grouped(text: &str, is_csv: bool) -> bool {
    let mut marked = text.split_ascii_whitespace().filter(|token| token.contains([',', GROUP_SPACE])).peekable();
    let is_telling = !is_csv || text.contains(GROUP_SPACE) || text.contains(",0");
    marked.peek().is_some() && marked.all(|token| ungrouped(token).is_some()) && is_telling
}

/// A whole number written as 3., 3.0 or 1.4E+01. Not 3.000, which might be three thousand, nor
/// 1.2E+08, which has lost digits.
pub(super) fn written_as_float(field: &str) -> Option<String> {
    let whole = field.parse().ok().filter(|number: &f64| number.fract() == 0.0)?.to_string();
    let is_exact = match field.split_once(['e', 'E']) {
        Some((mantissa, _)) => mantissa.bytes().filter(u8::is_ascii_digit).count() >= whole.len(),
        None => [".", ".0", ".00"].iter().any(|ending| field.ends_with(ending)),
    };
    is_exact.then_some(whole)
}
