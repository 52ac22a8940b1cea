//! Finds the columns of a table that has one move a row.

use super::advice;
use super::binding::Binding;
use super::move_rows::{MoveRows, NAMES_OF_SCORES};
use super::partition;
use super::sample::Sample;
use crate::model::game::Game;
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Result};
use crate::model::roles::Role;
use crate::model::spelling::{cell_key, whole_number};
use crate::model::words::quote;
use crate::notation::entries::{Entry, entry, is_draw_word, is_play_word};
use crate::notation::squares::is_square;
use crate::syntax::value::Value;

const NAMES_OF_MOVES: [&str; 8] =
    ["move", "column", "col", "action", "drop", "square", "tile", "domino"];
const NAMES_OF_GAMES: [&str; 6] = ["game", "match", "episode", "hand", "round", "partie"];
const NAMES_OF_PLIES: [&str; 6] =
    ["ply", "move_number", "move_no", "move_num", "move_index", "step"];

impl Sample<'_, '_> {
    /// Gives the columns of single moves their roles, if the table is of that kind.
    pub(super) fn find_move_rows(
        &self,
        binding: &mut Binding,
        notes: &mut Vec<Note>,
    ) -> Option<Result<MoveRows>> {
        let map = &self.request.options.map;
        let named = |role: Role, names: &[&str]| {
            let is_named = |field: &usize| names.contains(&&*self.names[*field].to_lowercase());
            let by_name = || binding.spare(self.names.len()).into_iter().find(is_named);
            binding.field(role).or_else(|| by_name().filter(|_| map.field(role).is_none()))
        };
        let roles =
            [Role::Tile, Role::Move].into_iter().filter(|role| role.is_in(self.request.game()));
        let (role, played) =
            roles.into_iter().find_map(|role| Some((role, named(role, &[role.name()])?)))?;
        if map.field(role).is_none() && !self.holds_single_moves(played) {
            return None;
        }
        let (game, player) = (named(Role::Game, &["game"]), named(Role::Player, &["player"]));
        let of_dominoes = |role: Role| {
            (role, named(role, &[role.name()]).filter(|_| role.is_in(self.request.game())))
        };
        let (on, round) = (of_dominoes(Role::On), of_dominoes(Role::Round));
        let round = (
            round.0,
            round.1.filter(|_| {
                game.is_some()
                    || self.request.options.tiles.target.is_some()
                    || binding.has(Role::Target)
            }),
        );
        let ply = named(Role::Ply, &NAMES_OF_PLIES);
        for (role, field) in [
            (role, Some(played)),
            (Role::Game, game),
            (Role::Player, player),
            (Role::Ply, ply),
            on,
            round,
        ] {
            field.into_iter().for_each(|field| binding.bind(role, field));
        }
        let parts_games = |role: Role| role != Role::Game && role.is_of_one_move();
        let why = "that parts the rows of a game, whose order is then lost";
        if let Err(problem) = partition::refuse_roles(self.request, parts_games, why) {
            return Some(Err(problem));
        }
        if let Some(name) = self.column_of_draws(binding) {
            let problem = Code::Ambiguous
                .because(format!("{} marks some tiles as drawn, which is not read", quote(name)));
            return Some(Err(problem.with_hint(
                "write a draw in the column of tiles, as `draws 5-0`, and take that column out",
            )));
        }
        let reading = match (game, self.likely_games(binding).filter(|_| !map.is_off(Role::Game))) {
            (Some(game), _) => {
                format!("and adjacent rows with the same {} as one game", quote(&self.names[game]))
            }
            (None, None) => "and all the rows as one game".into(),
            (None, Some(name)) => {
                let cause =
                    format!("each row is one move, and {} may tell the games apart", quote(name));
                let hint = format!(
                    "use {} if it does, or {} if all rows are one game",
                    Role::Game.flag(name),
                    Role::Game.flag("")
                );
                return Some(Err(Code::Ambiguous.because(cause).with_hint(hint)));
            }
        };
        notes.push(Topic::Reading.say(format!("read each row as one move, {reading}")));
        notes.extend(self.columns_left(binding));
        let has_seat_0 = player
            .is_some_and(|player| self.values(player).any(|seat| cell_key(&seat.text()) == "0"));
        Some(Ok(MoveRows { played, has_seat_0 }))
    }

    /// The flags that would read the table as one move a row, if it seems to be that.
    pub(super) fn move_rows_hint(&self, binding: &Binding) -> Option<String> {
        let is_of_moves = |field: &usize| {
            NAMES_OF_MOVES.contains(&&*self.names[*field].to_lowercase())
                && self.holds_single_moves(*field)
        };
        let played = &self.names[binding.spare(self.names.len()).into_iter().find(is_of_moves)?];
        let role = if self.request.game() == Game::Connect { Role::Move } else { Role::Tile };
        let game =
            self.likely_games(binding).map_or(String::new(), |name| Role::Game.flag(name) + " ");
        Some(format!("if each row is one move, use {game}{}", role.flag(played)))
    }

    fn holds_single_moves(&self, field: usize) -> bool {
        let is_one = |value: &Value<'_>| match (self.request.game(), value.text()) {
            (Game::Connect, text) => {
                let is_near = |column: i64| {
                    column <= self.request.options.boards.shape.columns().max(9) as i64
                };
                text.len() == 1 || is_square(&text) || whole_number(&text).is_some_and(is_near)
            }
            (Game::Dominoes, text) => matches!(entry(&text), Ok(Entry::Moves(..))),
        };
        2 * self.values(field).filter(is_one).count() > self.values(field).count()
    }

    /// Notes on the columns that may number, credit or score each move, and are not read.
    fn columns_left(&self, binding: &Binding) -> impl Iterator<Item = Note> {
        let mut fields = binding.spare(self.names.len());
        // As a setting, `points` is a word.
        fields.extend(binding.field(Role::Points));
        fields.into_iter().filter_map(move |field| {
            let most = self.values(field).filter_map(|value| value.integer().ok()).max();
            let (role, meaning) = match &*self.names[field].to_lowercase() {
                "turn" if most > Some(2) || binding.has(Role::Player) => {
                    (Role::Ply, "numbers the moves")
                }
                "turn" | "seat" | "mover" => (Role::Player, "says who moved"),
                name if NAMES_OF_SCORES.contains(&name)
                    && self.request.game() == Game::Dominoes =>
                {
                    (Role::Score, "is what each move scored")
                }
                _ => return None,
            };
            let is_open = !binding.has(role) && self.request.options.map.field(role).is_none();
            let name = &self.names[field];
            (is_open && (role == Role::Player || most.is_some())).then(|| {
                Topic::Left(role).say(format!(
                    "left {}; if it {meaning}, use {}",
                    quote(name),
                    role.flag(name)
                ))
            })
        })
    }

    /// A column with no role that says of each tile whether it was played or drawn.
    fn column_of_draws(&self, binding: &Binding) -> Option<&str> {
        if self.request.game() != Game::Dominoes {
            return None;
        }
        let has =
            |field, is_word: fn(&str) -> bool| self.values(field).any(|cell| is_word(&cell.text()));
        let is_of_draws = |&field: &usize| has(field, is_draw_word) && has(field, is_play_word);
        binding
            .spare(self.names.len())
            .into_iter()
            .find(is_of_draws)
            .map(|field| &*self.names[field])
    }

    /// A column that is named as games are, or else one of ids whose values come in runs.
    fn likely_games(&self, binding: &Binding) -> Option<&str> {
        let mut fields = binding.spare(self.names.len());
        fields.extend(binding.field(Role::Id));
        let has_runs = |field| {
            self.values(field)
                .zip(self.values(field).skip(1))
                .any(|(one, next)| one.text() == next.text())
        };
        let is_named = |field: &&usize| {
            NAMES_OF_GAMES.iter().any(|word| self.names[**field].to_lowercase().contains(word))
        };
        let is_id = |field: &&usize| advice::is_an_id(&self.names[**field]) && has_runs(**field);
        fields
            .iter()
            .find(is_named)
            .or_else(|| fields.iter().find(is_id))
            .map(|&field| &*self.names[field])
    }
}
