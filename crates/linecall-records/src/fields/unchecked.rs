//! Notes on fields that look like claims, and were not checked.

use super::advice::spare_with_paths;
use super::binding::Fields;
use crate::model::note::Topic;
use crate::model::record::{BoardRecord, Sink};
use crate::model::roles::Role;
use crate::model::words::quote;
use crate::notation::claim;
use crate::syntax::value::{Kind, Value};

/// Where a domino record has its claims.
pub(super) const CLAIMS_OF_PLAY: &str =
    "a claim is a `result` with a `winner`, and with a hand's `points` or a match's `totals`";

fn names_points(name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    lower.contains("score")
        || name.contains("Points")
        || words.clone().any(|word| ["points", "pts"].contains(&word))
        || words.next_back().is_some_and(|word| ["total", "totals"].contains(&word))
}

/// Says that one of these unread fields of a domino record looks like a claim of points.
pub(super) fn note_unchecked_points<'a>(
    unread: impl Iterator<Item = Value<'a>>,
    mend: &str,
    sink: &mut dyn Sink,
) {
    let has_numbers = |value: &Value<'_>| {
        matches!(value.typed().kind(), Kind::List | Kind::Object) || value.integer().is_ok()
    };
    if let Some(value) =
        unread.take(256).find(|value| names_points(value.name) && has_numbers(value))
    {
        sink.note(Topic::Left(Role::Points), &|| {
            Some(format!("{} looks like points, and was not checked; {mend}", quote(value.name)))
        });
    }
}

fn names_a_result(path: &str) -> bool {
    const STEMS: [&str; 6] = ["result", "outcome", "winn", "victor", "ergebnis", "ganador"];
    const WORDS: [&str; 7] = ["win", "wins", "won", "loser", "verdict", "reward", "rewards"];
    let name = path.rsplit('.').next().unwrap_or(path).to_lowercase();
    STEMS.iter().any(|stem| name.contains(stem))
        || name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
}

/// Says that a record which claims no result has a field that looks like one.
pub(super) fn note_unchecked_result(
    fields: &Fields<'_>,
    record: Option<&BoardRecord>,
    sink: &mut dyn Sink,
) {
    sink.note(Topic::Left(Role::Winner), &|| {
        let would_be_read = |(path, value): &(String, Value<'_>)| {
            let is_about_loser = path.to_lowercase().contains("loser");
            !is_about_loser
                && record.map_or(value.count().is_ok(), |record| {
                    claim::winner_of(*value, record).is_ok()
                })
        };
        let is_like_result = |(path, value): &(String, Value<'_>)| match (value.kind(), record) {
            (Kind::Null | Kind::Object, _) => false,
            (_, None) if path.to_lowercase().contains("block") => false,
            (_, None) => names_a_result(path) || names_points(path),
            (Kind::Text, Some(_)) if claim::by_points(&value.text()).is_some() => true,
            (_, Some(_)) => names_a_result(path),
        };
        let score = fields.get(Role::Score).map(|score| (score.name.to_owned(), score));
        let found: Vec<_> =
            spare_with_paths(fields).into_iter().chain(score).filter(is_like_result).collect();
        let readable = found
            .iter()
            .find(|found| would_be_read(found) && (record.is_some() || names_a_result(&found.0)));
        let (path, value) = readable.or(found.first())?;
        let mend = match (readable, record) {
            (Some(_), _) => format!("to check it, use {}", Role::Winner.flag(path)),
            (None, Some(_)) => format!(
                "{} names no winner as 1, 2, 0, 1-0, 0-1 or a player's name would",
                quote(&value.text())
            ),
            (None, None) => CLAIMS_OF_PLAY.into(),
        };
        Some(format!("{} looks like a result, and was not checked; {mend}", quote(path)))
    });
}

/// Says that one of these unread fields of a match's hand looks like its result.
pub(super) fn note_unchecked_winner<'a>(
    mut unread: impl Iterator<Item = Value<'a>>,
    sink: &mut dyn Sink,
) {
    if let Some(value) = unread.find(|value| {
        value.kind() != Kind::Null && names_a_result(value.name) && !value.is_named("block_winner")
    }) {
        sink.note(Topic::Left(Role::Winner), &|| {
            Some(format!(
                "{} looks like a result, and was not checked; {CLAIMS_OF_PLAY}",
                quote(value.name)
            ))
        });
    }
}

/// Says that a field beside the winner has a result such as `1-0`, which may be another.
pub(super) fn note_second_result(fields: &Fields<'_>, sink: &mut dyn Sink) {
    sink.note(Topic::Left(Role::Result), &|| {
        let is_result = |value: &Value<'_>| {
            names_a_result(value.name) && claim::by_points(&value.text()).is_some()
        };
        let name = fields.spare().take(256).find(is_result)?.name;
        let flag = Role::Winner.flag(name);
        Some(format!(
            "{} is a second result, and was not checked; to check it instead, use {flag}",
            quote(name)
        ))
    });
}

/// Says that a record which claims no score has a field that looks like one.
pub(super) fn note_unchecked_score(fields: &Fields<'_>, sink: &mut dyn Sink) {
    sink.note(Topic::Left(Role::Score), &|| {
        let is_like_score = |(path, value): &(String, Value<'_>)| {
            ["score", "value", "eval"].iter().any(|word| path.to_lowercase().contains(word))
                && value.integer().is_ok()
        };
        let (path, _) = spare_with_paths(fields).into_iter().find(is_like_score)?;
        Some(format!(
            "{} looks like a score, and was not checked; to check it, use {}",
            quote(&path),
            Role::Score.flag(&path)
        ))
    });
}
