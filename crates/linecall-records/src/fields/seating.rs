//! Who sits where in a hand or a match of dominoes.

use std::borrow::Cow;

use linecall::dominoes::Rules;

use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::Sink;
use crate::model::roles::Role;
use crate::model::spelling::{composed, json_unescaped, name_key, trim};
use crate::model::words::{quote, some_of};
use crate::notation::sheet_words::{members, words_in};
use crate::schema::settings::or_leave;
use crate::syntax::value::{Kind, Value};
use crate::thresholds::{LONGEST_NAME, SHORTEST_MISSPELT};

const MOST_SEATS: usize = 4;

pub(super) struct Seating {
    pub(super) names: Option<Vec<String>>,
    pub(super) seats: usize,
    /// Whether the moves give their players by the numbers of their seats.
    has_numbered_movers: bool,
    /// Whether the names came in an order that is not the record's, so that no number gives a seat.
    is_order_lost: bool,
}

fn position(names: &[String], name: &str) -> Option<usize> {
    let loosely = || names.iter().position(|known| name_key(known) == name_key(name));
    names.iter().position(|known| known == name).or_else(loosely)
}

/// Whether two names differ only by stray marks, or by words after one of them.
fn may_be_one(one: &str, other: &str) -> bool {
    let words = |name: &str| -> Vec<String> {
        let words = name.split(|c: char| !c.is_alphanumeric() && c.is_ascii());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (one, other) = (words(one), words(other));
    !one.is_empty() && !other.is_empty() && one.iter().zip(&other).all(|(one, other)| one == other)
}

fn may_be_one_player(one: &str, other: &str) -> Problem {
    let problem =
        Code::Ambiguous.because(format!("{} and {} may be one player", quote(one), quote(other)));
    problem.with_hint("spell them alike, or list both in `players`")
}

/// Two names that are spelt nearly alike, and that skip no more turns if they are one player.
fn misspelt<'a>(
    names: &'a [String],
    movers: &[Vec<Cow<'_, str>>],
    skips: usize,
) -> Option<(&'a str, &'a str)> {
    let is_near = |one: &str, other: &str| {
        let [one, other] = [one, other].map(name_key);
        // `P1` and `P2` are two players, and so are `A` and `B`.
        let is_label = |name: &str| {
            name.ends_with(char::is_numeric)
                || words_in(name).last().is_some_and(|last| last.chars().count() == 1)
        };
        let is_short = one.len().max(other.len()) <= LONGEST_NAME;
        let slips = 1 + usize::from(one.len().min(other.len()) >= SHORTEST_MISSPELT);
        is_short
            && !(is_label(&one) && is_label(&other))
            && (strsim::osa_distance(&one, &other) <= slips
                || one.starts_with(&other)
                || other.starts_with(&one))
    };
    let pairs = (0..names.len())
        .flat_map(|later| (0..later).map(move |first| (&*names[first], &*names[later])));
    pairs.filter(|(one, other)| names.len() > 2 && is_near(one, other)).find(|&(one, other)| {
        let merged = |mover: &Cow<'_, str>| {
            Cow::Owned(if name_key(mover) == name_key(other) { one } else { mover }.to_owned())
        };
        let movers: Vec<_> = movers.iter().map(|hand| hand.iter().map(merged).collect()).collect();
        order_of_play(names.iter().filter(|name| *name != other).cloned().collect(), &movers, false)
            .1
            <= skips
    })
}

impl Seating {
    /// `hands` is the first deal, and `movers` the `player` of each move, hand by hand.
    pub(super) fn new(
        players: Option<Value<'_>>,
        hands: Option<Value<'_>>,
        movers: &[Vec<Value<'_>>],
        rules: &Rules,
        has_structs: bool,
        sink: &mut dyn Sink,
    ) -> Result<Seating> {
        let keyed = hands.and_then(|hands| hands.object().ok());
        let dealt = hands
            .filter(|_| keyed.is_none())
            .map(|hands| hands.items())
            .transpose()?
            .map(|hands| hands.len());
        let has_numbered_movers = movers.iter().flatten().all(|mover| mover.kind() == Kind::Number);
        let seating =
            |names, seats| Ok(Seating { names, seats, has_numbered_movers, is_order_lost: false });
        let listed = players.filter(|players| players.integer().is_err());
        let given = listed
            .and_then(names_in)
            .filter(|names| dealt.is_none_or(|dealt| dealt == names.len()));
        if let Some(players) = listed.filter(|_| given.is_none()) {
            let problem = players.is_not("a name for each seat");
            // With no deal, only these players say how many seats there are.
            if hands.is_none() {
                // To leave such players would leave their tiles unchecked too.
                return Err(match players.opening_of_item() {
                    Some(b'{') => {
                        problem.with_hint("list the names there, and the deal in `hands`")
                    }
                    _ => or_leave(Role::Players)(problem),
                });
            }
            sink.note(Topic::Left(Role::Players), &|| Some(format!("left {}", problem.cause())));
        }
        if let Some(seats) = given.as_ref().map(Vec::len).or(dealt) {
            return seating(given, seats);
        }
        let mut names: Vec<_> = keyed
            .iter()
            .flat_map(|hands| &hands.members)
            .map(|hand| composed(json_unescaped(hand.name)).into_owned())
            .collect();
        for mover in
            movers.iter().flatten().filter(|mover| keyed.is_none() && mover.integer().is_err())
        {
            if position(&names, &mover.text()).is_none() {
                let name = trim(&composed(mover.text())).to_owned();
                if let Some(known) = names.iter().find(|known| may_be_one(known, &name)) {
                    return Err(mover.blame(may_be_one_player(known, &name)));
                }
                names.push(name);
            }
            if names.len() > MOST_SEATS {
                return Err(mover.blame(
                    Code::BadField
                        .because(format!("there are more than four players: {}", some_of(&names))),
                ));
            }
        }
        let least = if rules.teams { MOST_SEATS } else { 2 };
        if names.is_empty() {
            let seats = || movers.iter().flatten().filter_map(|mover| mover.count().ok());
            let counted =
                seats().max().map_or(0, |last| last.saturating_add(1)).clamp(least, MOST_SEATS);
            let stated = players.and_then(|players| players.count().ok());
            if let Some(first) = movers.iter().flatten().next()
                && stated.is_none()
                && seats().min() == Some(1)
                && seats().count() > counted
            {
                let problem =
                    Code::Ambiguous.because("seat 0 never moves, so the seats may count from 1");
                return Err(first.blame(
                    problem.with_hint("count them from 0, or say in `players` how many there are"),
                ));
            }
            sink.note(Topic::Taken(Role::Players), &|| stated.is_none().then(|| format!("took a hand with no deal to have {counted} seats, counted from 0; `players` says how many, or who")));
            return seating(None, stated.unwrap_or(counted));
        }
        let was_written = names.clone();
        let moved: Vec<_> =
            movers.iter().map(|hand| hand.iter().map(|mover| mover.text()).collect()).collect();
        let (mut names, skips) = order_of_play(names, &moved, false);
        if let Some((one, other)) =
            misspelt(&was_written, &moved, skips).filter(|_| keyed.is_none())
        {
            return Err(may_be_one_player(one, other));
        }
        names.extend(
            (names.len()..if keyed.is_some() { 0 } else { least })
                .map(|seat| format!("seat {seat}")),
        );
        let is_plain = keyed.is_some() && names == was_written;
        sink.note(Topic::Taken(Role::Players), &|| {
            (!is_plain).then(|| {
                format!(
                    "took the players to be {}, in that order; `players` says who",
                    some_of(&names)
                )
            })
        });
        let is_struct = hands.is_some_and(|hands| has_structs && hands.kind() == Kind::Object);
        let is_numbered = |(seat, name): (usize, &String)| name.parse() == Ok(seat);
        let is_order_lost = is_struct && !names.iter().enumerate().all(is_numbered);
        Ok(Seating { seats: names.len(), names: Some(names), has_numbered_movers, is_order_lost })
    }

    fn by_name(&self, value: Value<'_>) -> Option<usize> {
        position(self.names.as_deref().filter(|_| value.kind() == Kind::Text)?, &value.text())
    }

    /// A seat of the team that a label such as `Ann & Cy` names.
    fn by_team(&self, value: Value<'_>, rules: &Rules) -> Option<usize> {
        let (names, label) = (self.names.as_deref()?, value.text());
        let [one, other] = members(&label).try_into().ok()?;
        let (one, other) = (position(names, one)?, position(names, other)?);
        (one != other && rules.side_of(one) == rules.side_of(other)).then_some(one)
    }

    fn by_number(&self, value: Value<'_>) -> Result<usize> {
        if self.is_order_lost && value.count().is_ok() {
            let cause =
                "a typed table keeps no order of the names in `hands`, so a number gives no seat";
            return Err(value
                .blame(Code::Ambiguous.because(cause).with_hint("list the names in `players`")));
        }
        value.count().map_err(|problem| match &self.names {
            Some(names) => value.is_not(&format!("one of {}", some_of(names))),
            None => problem.with_hints(
                (value.kind() == Kind::Text).then(|| "to use names, list them in `players`".into()),
            ),
        })
    }

    pub(super) fn seat(&self, value: Value<'_>) -> Result<usize> {
        self.by_name(value).map_or_else(|| self.by_number(value), Ok)
    }

    /// A side by its number, or by the name of a player on it.
    pub(super) fn side(&self, value: Value<'_>, rules: &Rules) -> Result<usize> {
        let named = self.names.as_deref().and_then(|names| position(names, &value.text()));
        // A number may be a seat or a player's name. It is a seat only if the moves also go by seats.
        if let (Some(seat), Ok(side)) = (named, value.count())
            && side != rules.side_of(seat)
            && side < rules.sides(self.seats)
            && (value.kind() == Kind::Number) != self.has_numbered_movers
        {
            let cause = format!("the winner {side} may be a side, counted from 0, or a name");
            let hint =
                "write it as the moves write their players: a number for a side, text for a name";
            return Err(value.blame(Code::Ambiguous.because(cause).with_hint(hint)));
        }
        if let Some(seat) = self.by_name(value).or_else(|| self.by_team(value, rules)) {
            return Ok(rules.side_of(seat));
        }
        let side = self.by_number(value)?;
        // A person who writes `1` may mean `Player 1`, who has seat 0.
        let is_meant = |(seat, name): &(usize, &String)| {
            let number = &name[name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            value.kind() == Kind::Text && *seat != side && number.parse() == Ok(side)
        };
        if let Some((_, name)) = self.names.iter().flatten().enumerate().find(is_meant) {
            let cause = format!("{side} may be a side, counted from 0, or {}", quote(name));
            return Err(value.blame(Code::Ambiguous.because(cause).with_hint("write the name")));
        }
        match rules.sides(self.seats) {
            sides if side < sides => Ok(side),
            sides => Err(value.is_not(&format!("one of the {sides} sides, counted from 0"))),
        }
    }

    /// The items of a list, or the members of an object by their names. With `sides`, there is one
    /// for each side of those rules, and else one for each seat.
    pub(super) fn places<'a>(
        &self,
        value: Value<'a>,
        sides: Option<&Rules>,
        what: &str,
    ) -> Result<Vec<Option<Value<'a>>>> {
        let Ok(object) = value.object() else { return value.each(|item| Ok(Some(item))) };
        let places = sides.map_or(self.seats, |rules| rules.sides(self.seats)).min(2 * MOST_SEATS);
        let mut items = vec![None; places];
        for member in object.members {
            let name: Cow<'_, str> = json_unescaped(member.name);
            let name = Value::cell(value.name, &name);
            let team = sides.and_then(|rules| self.by_team(name, rules));
            let place = team
                .map_or_else(|| self.seat(name), Ok)
                .map_err(|problem| problem.at(member.name))?;
            if places == 0 || place >= self.seats || items[place % places].replace(member).is_some()
            {
                return Err(value.is_not(what));
            }
        }
        Ok(items)
    }

    /// The same, where none may be left out.
    pub(super) fn in_order<'a>(
        &self,
        value: Value<'a>,
        sides: Option<&Rules>,
        what: &str,
    ) -> Result<Vec<Value<'a>>> {
        self.places(value, sides, what)?
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| value.is_not(what))
    }
}

/// Refuses a name that is not among the players, while its place in the text is still known.
pub(crate) fn check_name(name: Value<'_>, names: &[String]) -> Result<()> {
    if names.is_empty() || position(names, &name.text()).is_some() {
        return Ok(());
    }
    Seating {
        seats: names.len(),
        names: Some(names.into()),
        has_numbered_movers: false,
        is_order_lost: false,
    }
    .seat(name)
    .map(drop)
}

/// A list of names, or text with commas between them.
pub(crate) fn names_in(players: Value<'_>) -> Option<Vec<String>> {
    let name = |name: Value<'_>| {
        matches!(name.kind(), Kind::Text | Kind::Number).then(|| composed(name.text()).into_owned())
    };
    let names: Vec<_> = match players.items() {
        Ok(items) => items.into_iter().map(name).collect::<Option<_>>()?,
        Err(_) => name(players)?.split(',').map(|name| trim(name).into()).collect(),
    };
    (2..=2 * MOST_SEATS).contains(&names.len()).then_some(names)
}

/// The seating in which the fewest turns are skipped, and how many. A tie goes to the order as written.
pub(super) fn order_of_play(
    names: Vec<String>,
    movers: &[Vec<Cow<'_, str>>],
    keeps_partners: bool,
) -> (Vec<String>, usize) {
    let orders: &[&[usize]] = match names.len() {
        2 => &[&[0, 1]],
        4 if keeps_partners => &[&[0, 1, 2, 3], &[0, 3, 2, 1]],
        3 => &[&[0, 1, 2], &[0, 2, 1]],
        4 => &[
            &[0, 1, 2, 3],
            &[0, 1, 3, 2],
            &[0, 2, 1, 3],
            &[0, 2, 3, 1],
            &[0, 3, 1, 2],
            &[0, 3, 2, 1],
        ],
        _ => return (names, 0),
    };
    let turns: Vec<Vec<_>> = movers
        .iter()
        .map(|hand| hand.iter().filter_map(|mover| position(&names, mover)).collect())
        .collect();
    let skips = |order: &[usize]| {
        let seat = |name: usize| order.iter().position(|&seated| seated == name).unwrap_or(0);
        let pairs = turns.iter().flat_map(|hand| hand.windows(2));
        pairs
            .map(|pair| (seat(pair[1]) + order.len() - seat(pair[0]) - 1) % order.len())
            .sum::<usize>()
    };
    let best = orders.iter().min_by_key(|order| skips(order)).unwrap_or(&orders[0]);
    (best.iter().map(|&name| names[name].clone()).collect(), skips(best))
}
