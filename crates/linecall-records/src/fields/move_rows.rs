//! A table with one move a row. The rows of a game are put together as the fields of one record.

use std::borrow::Cow;

use linecall::dominoes::Deed;

use super::seating::{check_name, names_in};
use super::sheet::Sheet;
use crate::limits::{MAX_ROWS_OF_A_GAME, MAX_VALUES};
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::remedy::Change;
use crate::schema::binding::{Binding, Fields, Row, Series};
use crate::schema::columns::MoveRows;
use crate::schema::settings::or_leave;

use crate::model::problem::{Code, Problem, Result};

use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{cell_key, composed};
use crate::model::words::quote;
use crate::notation::entries::{self, Entry};
use crate::syntax::value::Value;

/// The most rows that one game may have, in a table of so many columns.
pub(crate) fn most_rows(width: usize) -> usize {
    MAX_ROWS_OF_A_GAME.min(MAX_VALUES / width.max(1))
}

pub(crate) fn too_many_rows(width: usize) -> Problem {
    Problem::limit(most_rows(width), "rows for one game")
}

impl MoveRows {
    /// Gives `read` the fields of the game that these rows make. There is at least one row.
    pub(super) fn with_game(
        self,
        rows: &[Fields<'_>],
        request: &Request,
        read: impl FnOnce(&Fields<'_>),
    ) -> Result<()> {
        check_order(rows)?;
        let mut binding = rows[0].binding.clone();
        if request.options.map.field(Role::Id).is_none() {
            binding.leave(Role::Id);
        }
        binding.field(Role::Game).into_iter().for_each(|game| binding.bind(Role::Id, game));
        let mut members = (0..rows[0].width())
            .map(|field| shared(rows, field, &binding))
            .collect::<Result<Vec<_>>>()?;

        // A log may end with a row for the last position, which has no move.
        let played = rows.iter().rposition(|row| row.at(self.played).present().is_some());
        let rows = &rows[..played.map_or(0, |last| last + 1)];
        let moves = rows.iter().map(|row| row.at(self.played));
        let game = binding.of(Row::Members(&members));
        let in_series = |role, moves: Vec<_>, members: &mut Vec<_>| {
            let fields = (members.len()..members.len() + moves.len()).collect();
            members.extend(moves);
            Some(Series { role, fields })
        };
        let (made, series) = match request.game() {
            Game::Connect => {
                (self.turns(rows, &game)?, in_series(Role::Moves, moves.collect(), &mut members))
            }
            Game::Dominoes if binding.has(Role::Player) => {
                let made = self.play(rows, &game, request)?;
                // The column of scores belongs to the moves, so it must not also be read as the hand's.
                if let Some(field) = binding.field(Role::Score) {
                    members[field] = Value::given("score", &Datum::Null);
                }
                (made, None)
            }
            Game::Dominoes => {
                let tiles = moves.filter(|tile| !tile.text().eq_ignore_ascii_case("pass"));
                (Vec::new(), in_series(Role::Tiles, tiles.collect(), &mut members))
            }
        };
        binding.series = series;
        let made: Vec<_> = made
            .iter()
            .map(|(role, datum)| (Some(*role), Value::given(role.name(), datum)))
            .collect();
        binding.of(Row::Members(&members)).with(&made, read);
        Ok(())
    }

    /// The rows of a hand or a match of dominoes, as the fields that a record would have.
    fn play(
        self,
        rows: &[Fields<'_>],
        game: &Fields<'_>,
        request: &Request,
    ) -> Result<Vec<(Role, Datum)>> {
        let (mut sheet, mut round) = (Sheet::default(), None);
        let names = game.get(Role::Players).and_then(names_in).unwrap_or_default();
        for row in rows {
            if let Some(own) = row.get(Role::Round).map(Value::text)
                && round.replace(own.clone()).is_some_and(|last| last != own)
            {
                sheet.next_round();
            }
            let (played, player) = (row.at(self.played), row.entry(Role::Player));
            let mut entry =
                entries::entry(&played.text()).map_err(|problem| played.blame(problem))?;
            if let Entry::Moves(steps, _) = &mut entry
                && let Some(step) = steps.last_mut()
            {
                if let (Deed::Play(_, on), Some(own)) = (&mut step.deed, row.get(Role::On)) {
                    step.end = entries::named_end(&own.text());
                    let place = step.end.is_none().then(|| entries::end(&own.text()));
                    *on = place.transpose().map_err(|problem| own.blame(problem))?;
                }
                step.score = row.read(Role::Score, Value::points)?.or(step.score);
            }
            let nobody =
                || played.blame(Code::MissingField.because("this row does not say who moved"));
            let player = player.and_then(Value::present).ok_or_else(nobody)?;
            check_name(Value::cell(player.name, &player.text()), &names)
                .map_err(|problem| player.blame(problem))?;
            sheet.add(&player.text(), entry).map_err(|problem| played.blame(problem))?;
        }
        let players =
            sheet.numbered_players(self.has_seat_0).filter(|_| game.get(Role::Players).is_none());
        // A winner is numbered as the players are.
        let winner =
            game.get(Role::Winner).map(|winner| (Role::Winner, Datum::Text(winner.text().into())));
        let is_match = game.binding.has(Role::Round)
            || game.get(Role::Target).is_some()
            || request.options.tiles.target.is_some();
        Ok(sheet
            .fields(is_match)
            .into_iter()
            .chain(players.map(|players| (Role::Players, players)))
            .chain(winner)
            .collect())
    }

    /// Turns the column of players into a record's own fields.
    fn turns(self, rows: &[Fields<'_>], game: &Fields<'_>) -> Result<Vec<(Role, Datum)>> {
        if !game.binding.has(Role::Player) || rows.is_empty() {
            return Ok(Vec::new());
        }
        let number = |value: Value<'_>| match (&*cell_key(&value.text()), self.has_seat_0) {
            ("0", true) | ("1", false) | ("x" | "first", _) => Some(1),
            ("1", true) | ("2" | "-1", false) | ("o" | "second", _) => Some(2),
            _ => None,
        };
        let given =
            [Role::Player1, Role::Player2].map(|role| Some(composed(game.get(role)?.text())));
        let mut names: Vec<Cow<'_, str>> = given.iter().flatten().cloned().collect();
        let (was_named, are_numbers) =
            (!names.is_empty(), rows[0].get(Role::Player).and_then(number).is_some());
        let mut movers = Vec::new();
        for player in rows.iter().filter_map(|row| row.entry(Role::Player)) {
            let name = composed(player.text());
            if !are_numbers && !was_named && names.len() < 2 && !names.contains(&name) {
                names.extend(player.present().map(|_| name.clone()));
            }
            let by_name =
                || names.iter().position(|known| *known == name).map(|index| index as i64 + 1);
            let mover = if are_numbers { number(player) } else { by_name() };

            movers.push(mover.ok_or_else(|| {
                let known = match &names[..] {
                    [one, two] if !are_numbers => format!("{} or {}", quote(one), quote(two)),
                    _ => "one of the game's two players".into(),
                };
                or_leave(Role::Player)(player.is_not(&known))
            })?);
        }
        let mut turns = Vec::from_iter(
            game.get(Role::First).is_none().then(|| (Role::First, Datum::Integer(movers[0]))),
        );
        turns.push((Role::Movers, Datum::Integers(movers)));
        if !was_named && names.len() == 2 {
            turns.push((
                Role::Players,
                Datum::List(names.into_iter().map(|name| Datum::Text(name.into())).collect()),
            ));
        }
        if let Some(winner) =
            game.get(Role::Winner).filter(|winner| self.has_seat_0 && winner.integer().is_ok())
        {
            let seat = number(winner)
                .ok_or_else(|| winner.is_not("0 or 1, as the players are numbered, or `draw`"))?;
            turns.push((Role::Winner, Datum::Integer(seat)));
        }
        Ok(turns)
    }
}

/// What the rows of a game say of the whole game in one column. Most rows may leave it blank, and
/// a winner may be 0 until the game is won.
fn shared<'a>(rows: &[Fields<'a>], field: usize, binding: &Binding) -> Result<Value<'a>> {
    let mut values = rows.iter().rev().filter_map(|row| row.at(field).present());
    let Some(last) = values.next() else { return Ok(rows[0].at(field)) };
    let Some(role) =
        binding.role_of(field).filter(|role| !role.is_of_one_move() && *role != Role::Score)
    else {
        return Ok(last);
    };
    let is_not_yet = |value: &Value<'_>| {
        matches!(role, Role::Winner | Role::Forfeit) && value.flag() == Ok(false)
    };
    values.find(|value| value.text() != last.text() && !is_not_yet(value)).map_or(
        Ok(last),
        |other| {
            let cause = format!("the rows of this game differ in {}", quote(last.name));
            let of_moves =
                (role == Role::Points).then(|| vec![Change::map(Role::Score, last.name)]);
            Err(other
                .blame(or_leave(role)(Code::BadField.because(cause).suggesting_each(of_moves))))
        },
    )
}

/// Moves are numbered from 0 or 1, each by itself or in pairs. Rows that are shuffled or lost
/// would otherwise make another game.
fn check_order(rows: &[Fields<'_>]) -> Result<()> {
    let out_of_order = |ply: Value<'_>| -> Problem {
        let cause = format!(
            "{} {} is out of step with the game's other rows",
            quote(ply.name),
            quote(&ply.text())
        );
        let problem = Code::Ambiguous.because(cause).with_hint("sort the rows by game and by move");
        ply.blame(problem.suggesting([Change::map(Role::Ply, "")]))
    };
    let (mut last, mut round) = (0, None);
    for (row, ply) in rows.iter().filter_map(|row| Some((row, row.get(Role::Ply)?))) {
        // Each hand of a match may count anew.
        if std::mem::replace(&mut round, row.get(Role::Round).map(Value::text)) != round
            && ply.integer().is_ok_and(|first| first < 2)
        {
            last = 0;
        }
        last = ply
            .integer()
            .ok()
            .filter(|number| (last..=last + 1).contains(number))
            .ok_or_else(|| out_of_order(ply))?;
    }
    Ok(())
}
