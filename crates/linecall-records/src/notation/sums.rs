//! A score as a scorekeeper writes it: `30`, `16 + 25 = 41`, `32 + 25 capicúa` or `25 pase corrido`.

use linecall::dominoes::{Call, Preset, Rules};

use super::sheet_words::Word;
use crate::limits::MAX_PARTS;
use crate::model::spelling::{is_digits, is_space, trim};

/// What is said beside a move or a score.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Remark {
    Call(Call),
    /// A bonus for passes, by the name of its setting.
    Passes(&'static str),
}

impl Remark {
    /// Some text without a remark at its end, and that remark.
    pub(crate) fn cut_from(text: &str) -> Option<(&str, Remark)> {
        const ALL: [(Word, Remark); 6] = [
            (Word::Out, Remark::Call(Call::Out)),
            (Word::Blocked, Remark::Call(Call::Blocked)),
            (Word::Capicua, Remark::Call(Call::Capicua)),
            (Word::Chuchazo, Remark::Call(Call::Chuchazo)),
            (Word::AllPass, Remark::Passes("all_pass")),
            (Word::OpeningPass, Remark::Passes("opening_pass")),
        ];
        let is_worded = !text.ends_with(|c: char| c.is_ascii_digit());
        let (rest, remark) = ALL
            .iter()
            .filter(|_| is_worded)
            .find_map(|&(word, remark)| Some((word.cut_from(text)?, remark)))?;
        Some((rest.trim_end_matches(|c| is_space(c) || c == '(' || c == ','), remark))
    }
}

pub(crate) struct Sum {
    /// Empty if it is one number.
    pub(crate) parts: Vec<i64>,
    pub(crate) points: i64,
    pub(crate) call: Option<Call>,
    pub(crate) is_for_passes: bool,
}

impl Sum {
    /// Whether it may be just the bonus for the last tile of the hand before it.
    pub(crate) fn may_be_a_bonus(&self) -> bool {
        let is_usual =
            Preset::ALL.iter().any(|&preset| Rules::from(preset).capicua == self.points as u32);
        matches!(self.call, Some(Call::Capicua | Call::Chuchazo))
            && self.parts.is_empty()
            && is_usual
    }
}

/// A whole number with nothing else in it. A spreadsheet may have given it a `.0`.
pub(crate) fn plain_number(text: &str) -> Option<i64> {
    let digits = trim(text).strip_suffix(".0").unwrap_or(trim(text));
    digits.parse::<i32>().ok().filter(|_| is_digits(digits)).map(Into::into)
}

fn term(text: &str) -> Option<(i64, Option<Remark>)> {
    let text = trim(text).trim_end_matches('.');
    let (text, remark) =
        Remark::cut_from(text).map_or((text, None), |(rest, remark)| (rest, Some(remark)));
    Some((plain_number(Word::Points.cut_from(text).unwrap_or(text))?, remark))
}

pub(crate) fn sum(text: &str) -> Option<Sum> {
    let text = trim(text).strip_prefix('+').unwrap_or(text).replace(['(', ')'], " ");
    let text = text.as_str();
    let (added, stated) =
        text.split_once('=').map_or((text, None), |(added, sum)| (added, Some(sum)));
    let terms: Vec<_> =
        added.splitn(MAX_PARTS, '+').chain(stated).map(term).collect::<Option<_>>()?;
    let parts = Vec::from_iter(
        terms[..terms.len() - usize::from(stated.is_some())].iter().map(|term| term.0),
    );
    let call = |term: &(i64, Option<Remark>)| {
        if let Some(Remark::Call(call)) = term.1 { Some(call) } else { None }
    };
    // `+25 = 55` adds to a running total.
    (stated.is_none() || parts.len() > 1).then_some(())?;
    Some(Sum {
        points: if stated.is_some() { terms.last()?.0 } else { parts.iter().sum() },
        call: terms.iter().rev().find_map(call),
        is_for_passes: terms[..parts.len()]
            .iter()
            .all(|term| matches!(term.1, Some(Remark::Passes(_)))),
        parts: if terms.len() > 1 { parts } else { Vec::new() },
    })
}
