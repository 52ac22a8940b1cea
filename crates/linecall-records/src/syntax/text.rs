//! What the text formats share: comments, blank rows and prose.

use std::borrow::Cow;

use crate::model::spelling::{is_dash, is_space, trim};
use crate::thresholds::{HEAD_BYTES, LEAST_RUN, SAMPLE};

/// Text for finding a record. One with a byte that is no UTF-8 is refused when it is read.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub(crate) fn is_fence(line: &str) -> bool {
    let line = trim(line);
    let language = || line.trim_start_matches(['`', '~']).trim_end_matches([',', ';']);
    (line.starts_with("```") || line.starts_with("~~~"))
        && !language().contains([',', ';', '\t', '`', '~'])
        && !language().starts_with(|c: char| c.is_ascii_digit())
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
    !line.starts_with(|c: char| c.is_ascii_digit() || c == '{')
        && (is_empty_row(line) || is_comment(line) || is_fence(line))
}

/// A line without a `#` comment at its end.
pub(crate) fn uncommented(line: &str) -> &str {
    line.find('#').filter(|&at| starts_comment(&line[at..])).map_or(line, |at| &line[..at])
}

/// The same for a line that may be a table's row, in which `#2` between separators is a field.
pub(crate) fn uncommented_row(line: &str) -> &str {
    let (kept, comment) = line.split_at(uncommented(line).len());
    let separator =
        kept.trim_end_matches([' ', '"']).chars().next_back().filter(|c| ",;\t".contains(*c));
    if separator.is_some_and(|separator| comment.contains(separator)) || trim(kept).is_empty() {
        line
    } else {
        kept
    }
}

/// Whether a line has a word in it: three different letters together. A row of a board may have
/// words for cells, but then it repeats them.
pub(crate) fn has_word(line: &str) -> bool {
    if line.len() > HEAD_BYTES || line.bytes().all(|byte| byte < b'A') {
        return false;
    }
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_word = |word: &str| {
        !word.is_ascii()
            || distinct(word.chars().map(|c| c.to_ascii_lowercase()), LEAST_RUN) == LEAST_RUN
    };
    let is_damaged = line.match_indices('#').any(|(at, _)| starts_with_error(&line[at..]));
    // A board has three symbols.
    let may_be_row = || words().count() > 3 && distinct(words(), 4) <= 3;
    words().any(is_word) && !is_damaged && !may_be_row()
}

/// Its runs of digits.
pub(crate) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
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

/// Whether some of these lines are so like one another, with a number in each, that they are
/// data and no title: three of one pattern, or two that differ only in their several numbers.
pub(crate) fn is_run_of_data<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let pattern = |line: &str, keeps_words: bool| {
        let class = |c: char| match c {
            _ if c.is_numeric() => '0',
            _ if c.is_alphabetic() && !keeps_words => 'a',
            _ => c,
        };
        let mut marks: Vec<_> = line.chars().map(class).collect();
        marks.dedup();
        marks.retain(|&mark| !is_space(mark));
        marks.dedup_by(|mark, previous| *mark == 'a' && *previous == 'a');
        marks
    };
    let lines: Vec<_> = lines.take(SAMPLE).collect();
    let repeats = |keeps_words: bool, least_numbers: usize, least_lines: usize| {
        let mut patterns: Vec<_> = lines.iter().map(|line| pattern(line, keeps_words)).collect();
        patterns.retain(|marks| marks.iter().filter(|&&mark| mark == '0').count() >= least_numbers);
        patterns.sort_unstable();
        patterns.chunk_by(PartialEq::eq).any(|alike| alike.len() >= least_lines)
    };
    lines.len() > 1 && (repeats(false, 1, LEAST_RUN) || repeats(true, 2, 2))
}

/// Whether the first number of each line is one more than that of the line before, as in an index.
pub(crate) fn counts_lines<'a>(lines: impl Iterator<Item = &'a str>, least_lines: usize) -> bool {
    let number = |line: &str| {
        let line = trim(line);
        let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
        let is_apart = rest.starts_with(|c| is_space(c) || ",;.):".contains(c));
        digits.parse::<u32>().ok().filter(|_| is_apart).map(u64::from)
    };
    let numbers: Option<Vec<_>> = lines.map(number).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() >= least_lines && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
    })
}

/// Whether a line has fields of which one holds a whole list, as `7,4 4 5` does. The other fields
/// are then labels, and no part of that list. Pairs, as in `4 4, 5 5, 6`, are one list.
pub(crate) fn has_list_among_fields(line: &str, items: impl Fn(&str) -> usize) -> bool {
    let mut lengths = line.split([',', ';', '\t']).map(items).filter(|&length| length > 0);
    let Some(first) = lengths.next() else { return false };
    let rest: Vec<_> = lengths.collect();
    let Some((&last, middle)) = rest.split_last() else { return false };
    last > first
        || middle.iter().any(|&length| length != first)
        || first > 2 && middle.is_empty() && last < first
}

/// The label of a line, such as `Game 1` or `moves` before a colon or an equals sign, and the rest.
pub(crate) fn split_label(line: &str) -> (Option<&str>, &str) {
    let is_label = |label: &str| {
        let mut words = label.split_whitespace();
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && !word.contains(is_dash);
        words.next().is_some_and(is_name)
            && words.clone().count() <= 2
            && words.filter(|word| !is_name(word)).count() <= 1
    };
    let mark = memchr::memchr2(b'=', b':', line.as_bytes());
    match mark.map(|mark| (&line[..mark], &line[mark + 1..])) {
        // In `oops 6:6`, the colon joins two numbers.
        Some((label, rest))
            if is_label(label)
                && !(label.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric)) =>
        {
            (Some(trim(label)), rest)
        }
        _ => (None, line),
    }
}

/// Three words with a 1 in every so many bytes, from one of the first.
const fn ones(step: usize, first: usize) -> [u64; 3] {
    let (mut words, mut byte) = ([0; 3], first);
    while byte < 24 {
        words[byte / 8] |= 1 << (byte % 8 * 8);
        byte += step;
    }
    words
}

/// Whether some bytes are single digits with this between them, which makes `STEP` bytes for each.
#[inline(always)]
pub(crate) fn is_spaced_digits<const STEP: usize>(bytes: &[u8], between: &[u8]) -> bool {
    let [digits, firsts, seconds] = const { [ones(STEP, 0), ones(STEP, 1), ones(STEP, 2)] };
    let marks = [between[0], if STEP == 3 { between[1] } else { 0 }].map(u64::from);
    let zero =
        |at: usize| digits[at] * u64::from(b'0') + firsts[at] * marks[0] + seconds[at] * marks[1];
    let zeros = [zero(0), zero(1), zero(2)];
    // Eight bytes at a time. Set against zeros and marks, a mark leaves 0, and a digit leaves less than 16
    // even with 6 added.
    let fits = |part: &[u8; 24]| {
        let misfits = |index: usize| {
            let digits = const { ones(STEP, 0) }[index];
            let left = u64::from_le_bytes(part.as_chunks().0[index]) ^ zeros[index];
            (left | left.wrapping_add(digits * 6)) & !(digits * 0x0F)
        };
        misfits(0) | misfits(1) | misfits(2) == 0
    };
    // The last whole items overlap those before them, so that there is no slow tail.
    let Some((&last, items)) = bytes.split_last().filter(|(_, items)| items.len() % STEP == 0)
    else {
        return false;
    };
    last.is_ascii_digit()
        && match items.last_chunk::<24>() {
            Some(end) => fits(end) && items.as_chunks::<24>().0.iter().all(fits),
            None => {
                let mut padded = [0; 24];
                for (word, zero) in padded.as_chunks_mut().0.iter_mut().zip(zeros) {
                    *word = zero.to_le_bytes();
                }
                padded[..items.len()].copy_from_slice(items);
                fits(&padded)
            }
        }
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

#[cfg(test)]
mod tests {
    use super::is_spaced_digits;

    #[test]
    fn any_wrong_byte_spoils_spaced_digits() {
        for count in 1..28 {
            let (tight, loose) = (vec!["7"; count].join(","), vec!["7"; count].join(", "));
            for (text, is_loose) in [(tight, false), (loose, true)] {
                for (at, byte) in
                    (0..text.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte)))
                {
                    let mut bytes = text.clone().into_bytes();
                    let was = std::mem::replace(&mut bytes[at], byte);
                    let found = if is_loose {
                        is_spaced_digits::<3>(&bytes, b", ")
                    } else {
                        is_spaced_digits::<2>(&bytes, b",")
                    };
                    assert_eq!(
                        found,
                        byte == was || was == b'7' && byte.is_ascii_digit(),
                        "{bytes:?}"
                    );
                }
            }
        }
    }
}
