//! What a hand or a match of dominoes says of its result.

use linecall::dominoes::{Call, Claim, MatchRecord, Remaining, RoundRecord, Rules, ScoreLine};

use super::seating::Seating;
use crate::limits::{MAX_PARTS, MAX_POINTS};
use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::Sink;
use crate::model::roles::{Role, RoleMap};
use crate::model::setting::Given;
use crate::model::words::{listed, quote, some_of};
use crate::notation::sheet_words::Word;
use crate::notation::sums::plain_number;
use crate::notation::tiles::{items_of, tiles_of};
use crate::schema::settings;
use crate::syntax::value::{Kind, Object, Value};

/// The fields of one hand.
pub(super) struct Written<'a> {
    pub(super) hands: Option<Value<'a>>,
    pub(super) moves: Vec<Object<'a>>,
    pub(super) result: Option<Value<'a>>,
    pub(super) winner: Option<Value<'a>>,
    pub(super) points: Option<Value<'a>>,
    pub(super) remaining: Option<Value<'a>>,
    pub(super) boneyard: Option<Value<'a>>,
}

impl<'a> Written<'a> {
    /// The sides that its result calls by name.
    pub(super) fn named_sides(&self) -> Vec<Value<'a>> {
        let inside = |key| self.result?.at_path(key);
        let lines = inside("lines").and_then(|lines| lines.items().ok()).unwrap_or_default();
        let sides = lines
            .into_iter()
            .filter_map(|line| line.at_path("side"))
            .chain(inside("winner"))
            .chain(self.winner);
        sides.filter(|side| side.kind() == Kind::Text && side.integer().is_err()).collect()
    }
}

pub(super) fn other_members<'a>(
    object: &Object<'a>,
    known: &[&str],
) -> impl Iterator<Item = Value<'a>> {
    object.members.iter().copied().filter(|member| !known.iter().any(|name| member.is_named(name)))
}

/// Refuses a `result` that says something, but nothing that is read. Other keys beside those that
/// are read get a note.
fn check_keys(result: &Object<'_>, known: &[&str], sink: &mut dyn Sink) -> Result<()> {
    let others = || other_members(result, known).filter(|member| member.present().is_some());
    let Some(first) = others().next() else { return Ok(()) };
    let names = some_of(&Vec::from_iter(others().map(|member| member.name)));
    let is_read = |member: &Value<'_>| {
        member.present().is_some() && known.iter().any(|name| member.is_named(name))
    };
    let (is_claim, known) = (result.members.iter().any(is_read), listed(known, "and"));
    if !is_claim && !matches!(result.entry("winner"), Ok(Some(_))) {
        let problem = Code::BadField.because(format!("this result has only {names}"));
        return Err(problem.at(first.name).with_hint(format!("the keys of a result are {known}")));
    }
    sink.note(Topic::Left(Role::Result), &|| {
        Some(format!("left {names} in a result, where only {known} are read"))
    });
    Ok(())
}

/// What each seat was left with: its tiles, or a number of pips.
pub(super) fn remaining(
    value: Value<'_>,
    seating: &Seating,
    rules: &Rules,
) -> Result<Vec<Remaining>> {
    let what = "the tiles or the pips that each player was left with";
    let seats = seating.places(value, None, what)?;
    let held = |held: Option<Value<'_>>| match held.and_then(Value::present) {
        None => Ok(Remaining::Unknown),
        Some(held)
            if held.kind() == Kind::Number || Word::Points.cut_from(&held.text()).is_some() =>
        {
            let pips =
                held.integer().ok().or_else(|| plain_number(Word::Points.cut_from(&held.text())?));
            let pips =
                pips.and_then(|pips| u32::try_from(pips).ok()).filter(|&pips| pips <= MAX_POINTS);
            pips.map(Remaining::Pips).ok_or_else(|| held.is_not("a number of pips"))
        }
        Some(held) if held.kind() == Kind::Text && (1..=2).contains(&held.text().len()) => {
            let problem =
                Code::Ambiguous.because(format!("{} may be a tile or pips", quote(&held.text())));
            Err(held.blame(problem.with_hint("write a tile as \"1-2\", and pips as a number")))
        }
        Some(held) => tiles_of(held.typed(), rules.set).map(Remaining::Tiles),
    };
    Some(seats)
        .filter(|seats| seats.len() == seating.seats)
        .ok_or_else(|| value.is_not(what))?
        .into_iter()
        .map(held)
        .collect()
}

fn totals(totals: Value<'_>, seating: &Seating, rules: &Rules) -> Result<Vec<i64>> {
    seating
        .in_order(totals, Some(rules), "a total for each side")?
        .into_iter()
        .map(Value::points)
        .collect()
}

fn score_line(line: Value<'_>, seating: &Seating, rules: &Rules) -> Result<ScoreLine> {
    let line = line.object()?;
    let parts = line.read("parts", |parts| parts.each(Value::points))?.unwrap_or_default();
    if parts.len() > MAX_PARTS {
        return Err(line.whole.blame(Problem::limit(MAX_PARTS, "parts of one score")));
    }
    Ok(ScoreLine {
        side: seating.side(line.require("side")?, rules)?,
        parts,
        points: line.require("points")?.points()?,
        is_for_passes: line.read("passes", Value::flag)?.unwrap_or(false),
    })
}

/// Gives a hand the claims in `result`, and else in a `winner` and `points` beside the moves.
pub(super) fn add_claims(
    record: &mut RoundRecord,
    hand: &Written<'_>,
    seating: &Seating,
    map: &RoleMap,
    sink: &mut dyn Sink,
) -> Result<()> {
    let rules = &record.rules;
    let side =
        |winner: Value<'_>| winner.present().map(|winner| seating.side(winner, rules)).transpose();
    let mut claim = Claim::default();
    if let Some(result) =
        hand.result.map(Value::object).transpose().map_err(settings::or_leave(Role::Result))?
    {
        claim.points = result.read("points", Value::points)?;
        // Python's `NaN` is a gap in a table, and no tie. Nor is a typed table's null beside points,
        // since such a table has a null for every key that is absent.
        let is_gap = |winner: &Value<'_>| {
            winner.text().eq_ignore_ascii_case("nan") || winner.is_gap() && claim.points.is_some()
        };
        let winner = result
            .entry("winner")?
            .filter(|winner| !is_gap(winner) && map.field(Role::Winner).is_none());
        claim.winner = match (result.read("tie", Value::flag)?, winner.and_then(Value::present)) {
            (Some(true), None) => map.field(Role::Winner).is_none().then_some(None),
            (Some(true), Some(_)) => return Err(result.whole.is_not("a winner or a tie")),
            (Some(false), named) => named.map(side).transpose()?,
            (None, _) => winner.map(side).transpose()?,
        };
        let key = map.field(Role::Winner).and_then(|path| path.strip_prefix("result."));
        let keys =
            [key.unwrap_or("winner"), "points", "tie", "won", "call", "lines", "totals_after"];
        check_keys(&result, &keys, sink)?;
        record.call =
            result.read("call", |call| (&call as &dyn Given).choice(Call::NAMES, Call::ALL))?;
        record.totals = result.read("totals_after", |given| totals(given, seating, rules))?;
        for line in result.read("lines", items_of)?.unwrap_or_default() {
            record.lines.push(score_line(line, seating, rules)?);
        }
        // Where passes score, what a side won may be with those bonuses or without them.
        match (result.read("won", Value::points)?, claim.winner.flatten()) {
            (Some(_), _) if claim.points.is_some() => {
                return Err(result.whole.is_not("just one of points and won"));
            }
            (Some(points), Some(side)) if rules.pays_passes() && record.lines.is_empty() => {
                record.lines.push(ScoreLine { side, points, ..ScoreLine::default() });
            }
            (won, _) => claim.points = claim.points.or(won),
        }
    }
    if let Some(winner) = hand.winner {
        let named = side(winner).map_err(settings::or_leave(Role::Winner))?;
        if *claim.winner.get_or_insert(named) != named {
            return Err(winner.is_not("the winner that the result has"));
        }
    }
    if let Some(points) = hand.points {
        let scored = points.points();
        // Under a result, a hand's `points` may be the rule of that name.
        if (claim.points.is_none() || scored.is_ok())
            && *claim.points.get_or_insert(scored.clone()?) != scored?
        {
            return Err(points.is_not("the points that the result has"));
        }
    }
    record.claim = claim;
    Ok(())
}

pub(super) fn claim_of_match<'a>(
    record: &mut MatchRecord,
    result: Option<Value<'a>>,
    mut winner: Option<Value<'a>>,
    seating: &Seating,
    rules: &Rules,
    sink: &mut dyn Sink,
) -> Result<()> {
    if let Some(result) = result.map(Value::object).transpose()? {
        check_keys(&result, &["winner", "totals"], sink)?;
        record.totals = result.read("totals", |given| totals(given, seating, rules))?;
        winner = result.get("winner")?.or(winner);
    }
    record.winner = winner.map(|winner| seating.side(winner, rules)).transpose()?;
    if let Some(winner) = winner.filter(|_| record.target.is_none()) {
        return Err(winner.blame(
            Code::MissingField
                .because("a match with a winner needs a target")
                .with_hint("give the total that wins it as `target`"),
        ));
    }
    Ok(())
}
