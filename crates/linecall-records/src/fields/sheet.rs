//! Collects the entries of a score sheet, a pad or a table's rows, as the fields of a hand or a match.

use linecall::dominoes::{Call, Deed, On, Remaining, Step, Tile};

use super::seating::order_of_play;
use crate::limits::MAX_TILES;
use crate::model::datum::Datum;
use crate::model::problem::{Code, Result};
use crate::model::roles::Role;
use crate::notation::entries::Entry;
use crate::notation::sums::{Remark, Sum};
use crate::notation::tiles::too_many;

#[derive(Default)]
struct Round {
    hands: Vec<(String, Datum)>,
    moves: Vec<Datum>,
    movers: Vec<String>,
    remaining: Vec<(String, Datum)>,
    boneyard: Vec<Tile>,
    call: Option<Call>,
    lines: Vec<Datum>,
    /// The other keys of its result.
    result: Vec<(String, Datum)>,
}

#[derive(Default)]
pub(crate) struct Sheet {
    earlier: Vec<Round>,
    round: Round,
    names: Vec<String>,
    entries: usize,
}

pub(crate) fn text(text: impl ToString) -> Datum {
    Datum::Text(text.to_string())
}

fn object<const N: usize>(fields: [(&str, Datum); N]) -> Datum {
    Datum::Fields(
        fields
            .into_iter()
            .filter(|field| field.1 != Datum::Null)
            .map(|(key, value)| (key.into(), value))
            .collect(),
    )
}

fn tiles(tiles: Vec<Tile>) -> Datum {
    Datum::List(tiles.into_iter().map(text).collect())
}

fn written(name: &str, step: Step, bonus: Option<&str>) -> Datum {
    let (kind, what, on) = match step.deed {
        Deed::Play(tile, on) if step.is_reversed => {
            ("tile", text(format_args!("{}-{}", tile.numbers()[1], tile.numbers()[0])), on)
        }
        Deed::Play(tile, on) => ("tile", text(tile), on),
        Deed::Draw(drawn) => ("draw", drawn.map_or(Datum::Flag(true), text), None),
        Deed::Pass => ("pass", Datum::Flag(true), None),
    };
    let on = match (on, step.end) {
        (Some(On::Number(number)), _) => Datum::Integer(number.into()),
        (Some(On::Tile(touched)), _) => text(touched),
        (None, end) => end.map_or(Datum::Null, |end| text(end.name())),
    };
    let score = step.score.map(Datum::Integer).or(bonus.map(text)).unwrap_or(Datum::Null);
    object([("player", text(name)), (kind, what), ("on", on), ("score", score)])
}

impl Round {
    fn is_empty(&self) -> bool {
        self.hands.is_empty()
            && self.moves.is_empty()
            && self.remaining.is_empty()
            && self.lines.is_empty()
            && self.result.is_empty()
            && self.call.is_none()
    }

    fn fields(mut self) -> impl Iterator<Item = (Role, Datum)> {
        self.result.extend(self.call.map(|call| ("call".into(), text(Call::NAMES[call as usize]))));
        self.result
            .extend((!self.lines.is_empty()).then(|| ("lines".into(), Datum::List(self.lines))));
        let parts = [
            (Role::Hands, self.hands),
            (Role::Remaining, self.remaining),
            (Role::Result, self.result),
        ];
        let parts = parts
            .into_iter()
            .filter(|part| !part.1.is_empty())
            .map(|(role, fields)| (role, Datum::Fields(fields)));
        let boneyard = (!self.boneyard.is_empty()).then(|| (Role::Boneyard, tiles(self.boneyard)));
        parts.chain(boneyard).chain([(Role::Moves, Datum::List(self.moves))])
    }
}

impl Sheet {
    fn count(&mut self) -> Result<()> {
        self.entries += 1;
        if self.entries > MAX_TILES { Err(too_many()) } else { Ok(()) }
    }

    pub(crate) fn add(&mut self, name: &str, entry: Entry) -> Result<()> {
        if self.names.len() < 8 && !self.names.iter().any(|known| known == name) {
            self.names.push(name.into());
        }
        let (steps, remarks) = match entry {
            Entry::Holds(held) => {
                self.round.hands.push((name.into(), tiles(held)));
                return self.count();
            }
            Entry::Moves(steps, remarks) => (steps, remarks),
        };
        if self.round.call.is_some() && steps.iter().any(|step| step.deed != Deed::Pass) {
            let problem =
                Code::Ambiguous.because("this move follows the one that is said to end the hand");
            return Err(problem
                .at(name)
                .with_hint("put a heading such as `Hand 2` above a new hand"));
        }
        let mut bonus = None;
        for remark in remarks {
            match remark {
                Remark::Call(call) => self.call(call).map_err(|problem| problem.at(name))?,
                Remark::Passes(setting) => bonus = Some(setting),
            }
        }
        self.round.movers.push(name.into());
        self.round.moves.extend(steps.into_iter().map(|step| written(name, step, bonus)));
        self.count()
    }

    /// A capicúa or a chuchazo says that a seat went out, too.
    pub(crate) fn call(&mut self, call: Call) -> Result<()> {
        self.round.call = Some(match self.round.call {
            Some(other) if (other == Call::Blocked) != (call == Call::Blocked) => {
                return Err(
                    Code::BadField.because("this hand is said both to be blocked and not to be")
                );
            }
            Some(other) if call == Call::Out => other,
            _ => call,
        });
        Ok(())
    }

    pub(crate) fn add_remaining(&mut self, name: &str, remaining: Remaining) -> Result<()> {
        let held = match remaining {
            Remaining::Tiles(held) => tiles(held),
            Remaining::Pips(pips) => Datum::Integer(pips.into()),
            Remaining::Unknown => Datum::Null,
        };
        self.round.remaining.push((name.into(), held));
        self.count()
    }

    pub(crate) fn add_boneyard(&mut self, tiles: Vec<Tile>) {
        self.round.boneyard.extend(tiles);
    }

    pub(crate) fn add_score(&mut self, side: Datum, sum: Sum) -> Result<()> {
        sum.call.map_or(Ok(()), |call| self.call(call))?;
        let (parts, points) = (Datum::Integers(sum.parts), Datum::Integer(sum.points));
        self.round.lines.push(object([
            ("side", side),
            ("parts", parts),
            ("points", points),
            ("passes", Datum::Flag(sum.is_for_passes)),
        ]));
        self.count()
    }

    /// Gives the hand's result a key.
    pub(crate) fn claim(&mut self, key: &str, value: Datum) -> Result<()> {
        if let Some(known) = self.round.result.iter().find(|known| known.0 == key) {
            if known.1 == value && key == "winner" {
                return Ok(());
            }
            let what = match key {
                "won" => "score",
                "totals_after" => "totals",
                _ => key,
            };
            return Err(Code::BadField.because(format!("this hand has its {what} twice")));
        }
        self.round.result.push((key.into(), value));
        self.count()
    }

    /// Whether the last hand says who scored.
    pub(crate) fn has_scorer(&self) -> bool {
        !self.round.lines.is_empty() || self.round.result.len() > 1
    }

    /// Takes the winner out of the last result, if the hand has moves and nothing else is claimed.
    pub(crate) fn take_lone_winner(&mut self) -> Option<Datum> {
        let is_alone = self.round.result.len() == 1
            && self.round.lines.is_empty()
            && !self.round.moves.is_empty();
        self.round.result.pop_if(|claim| is_alone && claim.0 == "winner").map(|claim| claim.1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries == 0
    }

    fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.earlier.iter().chain([&self.round])
    }

    pub(crate) fn next_round(&mut self) {
        self.earlier.push(std::mem::take(&mut self.round));
    }

    /// Players who are numbered sit in that order, from 0 if `has_seat_0` or if one is 0.
    pub(crate) fn numbered_players(&self, has_seat_0: bool) -> Option<Datum> {
        let numbers: Vec<u8> = self
            .names
            .iter()
            .map(|name| name.parse().ok().filter(|&number| number <= 4))
            .collect::<Option<_>>()?;
        let first = u8::from(!has_seat_0 && !numbers.contains(&0));
        Some(Datum::List((first..=*numbers.iter().max()?.max(&(first + 1))).map(text).collect()))
    }

    /// The fields that seat the players of these sides. Which of them follows which is not told, so
    /// it is taken from the moves. With no moves, a side that has one name may be a team.
    pub(crate) fn seating(&self, sides: &[Vec<String>]) -> Vec<(Role, Datum)> {
        let has_teams = sides[0].len() > 1;
        let seats = (0..sides[0].len())
            .flat_map(|place| sides.iter().filter_map(move |side| side.get(place).cloned()));
        let movers: Vec<_> = self
            .rounds()
            .map(|round| round.movers.iter().map(|name| name.as_str().into()).collect())
            .collect();
        let players = order_of_play(seats.collect(), &movers, has_teams).0;
        let teams = (has_teams || movers.iter().all(Vec::is_empty))
            .then_some((Role::Teams, Datum::Flag(has_teams)));
        [(Role::Players, Datum::List(players.into_iter().map(Datum::Text).collect()))]
            .into_iter()
            .chain(teams)
            .collect()
    }

    pub(crate) fn fields(mut self, is_match: bool) -> Vec<(Role, Datum)> {
        if !is_match && self.earlier.is_empty() {
            return self.round.fields().collect();
        }
        // A heading may be typed before its hand is played.
        if self.earlier.is_empty() || !self.round.is_empty() {
            self.next_round();
        }
        let round = |round: Round| {
            Datum::Fields(round.fields().map(|(role, value)| (role.name().into(), value)).collect())
        };
        vec![(Role::Rounds, Datum::List(self.earlier.into_iter().map(round).collect()))]
    }
}
