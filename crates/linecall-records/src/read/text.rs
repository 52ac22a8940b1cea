//! What the text formats share: comments, titles, numbers and fields.

use std::borrow::Cow;

/// Text from bytes. What is not UTF-8 was most likely saved by Windows in its Western code page.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Spaces of any kind, and the marks that joined files and copied text leave unseen.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{FE58}' | '\u{FE63}' | '\u{FF0D}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '‘' | '’' | '“' | '”')
}

pub(crate) fn is_fence(line: &str) -> bool {
    let line = trim(line);
    line.starts_with("```") || line.starts_with("~~~")
}

/// A spreadsheet's error, such as `#N/A`, is a damaged value.
fn starts_with_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether a comment starts here, and not an error or a field that is just `#`.
pub(crate) fn starts_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let is_field = rest.starts_with([',', ';'])
        || rest
            .strip_prefix('\t')
            .is_some_and(|rest| rest.lines().take(1).any(|line| line.contains('\t')));
    !is_field && !starts_with_error(text)
}

/// Whether a line is a comment, or tells Excel the separator.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = trim(line);
    starts_comment(line) || line.starts_with("//") || line.starts_with("sep=") && line.len() <= 5
}

/// Whether a line is blank, or is a spreadsheet's empty row.
pub(crate) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| is_space(c) || matches!(c, ',' | ';' | '"'))
}

/// Whether a line holds no record in any format.
#[inline]
pub(crate) fn is_filler(line: &str) -> bool {
    !line.starts_with(|c: char| c.is_ascii_digit())
        && (is_empty_row(line) || is_comment(line) || is_fence(line))
}

/// A line without a `#` comment at its end.
pub(crate) fn uncommented(line: &str) -> &str {
    line.find('#').filter(|&at| starts_comment(&line[at..])).map_or(line, |at| &line[..at])
}

/// Whether a line has a word in it: three different letters together. A row of a board may have
/// words for cells, but then it repeats them.
pub(crate) fn has_word(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_word = |word: &str| {
        !word.is_ascii() || distinct(word.chars().map(|c| c.to_ascii_lowercase()), 3) == 3
    };
    let is_damaged = line.match_indices('#').any(|(at, _)| starts_with_error(&line[at..]));
    words().any(is_word) && !is_damaged && (words().count() < 4 || distinct(words(), 4) == 4)
}

/// How many different items there are, counting no further than `most`.
pub(crate) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> usize {
    let mut seen = Vec::new();
    for item in items {
        if seen.len() == most {
            break;
        }
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen.len()
}

pub(crate) fn unquoted(field: &str) -> &str {
    let field = trim(field);
    field.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)).map_or(field, trim)
}

/// A whole number, however it is spelt: `3`, `"3"`, `3.0`, `3,0`, `3e0`, `−3`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let plain = |c| match c {
            ',' => '.',
            '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
            _ if is_dash(c) => '-',
            _ => c,
        };
        let value: f64 = unquoted(text).chars().map(plain).collect::<String>().parse().ok()?;
        (value.fract() == 0.0).then_some(value as i64)
    })
}

/// A cell's symbol without its quotes and spaces, and with a number in its plainest spelling.
pub(crate) fn cell_spelling(cell: &str) -> Cow<'_, str> {
    let cell = unquoted(cell);
    // Digits alone, such as `00`, are more likely two cells run together than a number.
    let is_plain = cell.len() == 1 || cell.bytes().all(|byte| byte.is_ascii_digit());
    match (!is_plain).then(|| whole_number(cell)).flatten() {
        Some(number) => number.to_string().into(),
        None => cell.into(),
    }
}

/// What two spellings of one symbol have in common.
pub(crate) fn cell_key(cell: &str) -> Cow<'_, str> {
    let spelling = cell_spelling(cell);
    if spelling.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return spelling;
    }
    spelling.to_lowercase().replace(['\u{FE0E}', '\u{FE0F}'], "").into()
}

/// The separator of a spreadsheet's row. A comma comes last, since it may be a decimal point.
pub(crate) fn separator(line: &str) -> Option<char> {
    ['\t', ';', ','].into_iter().find(|&separator| fields(line, separator).nth(1).is_some())
}

/// The fields of a spreadsheet's row, as slices of it so that an error can point at one.
pub(crate) fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    })
}

/// How many more brackets a line opens than it closes.
pub(crate) fn bracket_balance(line: &str) -> isize {
    let step = |byte| match byte {
        b'[' | b'{' | b'(' => 1,
        b']' | b'}' | b')' => -1,
        _ => 0,
    };
    line.bytes().map(step).sum()
}
