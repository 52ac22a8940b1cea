//! Collects the entries of a score sheet or of a table's rows, as the fields of a hand or a match.

use linecall::dominoes::{Deed, On, Tile};

use crate::limits::MAX_TILES;
use crate::model::datum::Datum;
use crate::model::problem::Result;
use crate::model::roles::Role;
use crate::notation::entries::Entry;
use crate::notation::tiles::too_many;

#[derive(Default)]
pub(crate) struct Round {
    hands: Vec<(String, Datum)>,
    moves: Vec<Datum>,
    /// `winner` and `points`.
    pub(crate) result: Vec<(String, Datum)>,
}

#[derive(Default)]
pub(crate) struct Sheet {
    earlier: Vec<Round>,
    pub(crate) round: Round,
    names: Vec<String>,
    entries: usize,
}

fn tile(tile: Tile) -> Datum {
    Datum::Text(tile.to_string())
}

impl Sheet {
    pub(crate) fn add(&mut self, name: &str, entry: Entry) -> Result<()> {
        if self.names.len() < 8 && !self.names.iter().any(|known| known == name) {
            self.names.push(name.into());
        }
        match entry {
            Entry::Holds(tiles) => self
                .round
                .hands
                .push((name.into(), Datum::List(tiles.into_iter().map(tile).collect()))),
            Entry::Moves(deeds, score) => self.round.moves.extend(deeds.into_iter().map(|deed| {
                let (kind, what, on) = match deed {
                    Deed::Play(played, on) => ("tile", tile(played), on),
                    Deed::Draw(drawn) => ("draw", drawn.map_or(Datum::Flag(true), tile), None),
                    Deed::Pass => ("pass", Datum::Flag(true), None),
                };
                let on = on.map_or(Datum::Null, |on| match on {
                    On::Number(number) => Datum::Integer(number.into()),
                    On::Tile(touched) => tile(touched),
                });
                let fields = [
                    ("player", Datum::Text(name.into())),
                    (kind, what),
                    ("on", on),
                    ("score", score.map_or(Datum::Null, Datum::Integer)),
                ];
                Datum::Fields(fields.map(|(key, value)| (key.into(), value)).into())
            })),
        }
        self.entries += 1;
        if self.entries > MAX_TILES { Err(too_many()) } else { Ok(()) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries == 0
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
        Some(Datum::List(
            (first..=*numbers.iter().max()?.max(&(first + 1)))
                .map(|number| Datum::Text(number.to_string()))
                .collect(),
        ))
    }

    pub(crate) fn fields(mut self, is_match: bool) -> Vec<(Role, Datum)> {
        let fields = |round: Round| {
            let some = |role, fields: Vec<_>| {
                (!fields.is_empty()).then_some((role, Datum::Fields(fields)))
            };
            [
                some(Role::Hands, round.hands),
                Some((Role::Moves, Datum::List(round.moves))),
                some(Role::Result, round.result),
            ]
            .into_iter()
            .flatten()
        };
        if !is_match && self.earlier.is_empty() {
            return fields(self.round).collect();
        }
        self.next_round();
        let round = |round| {
            Datum::Fields(fields(round).map(|(role, value)| (role.name().into(), value)).collect())
        };
        vec![(Role::Rounds, Datum::List(self.earlier.into_iter().map(round).collect()))]
    }
}
