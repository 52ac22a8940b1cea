//! What the fields with no role seem to hold, so that a note or a refusal can name the flag.

use linecall::connect::Player;

use super::binding::Fields;
use crate::model::game::Game;
use crate::model::game_options::BoardOptions;
use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Sink};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{is_digits, is_space, json_unescaped};
use crate::model::words::{listed, printable, quote};
use crate::notation::{boards, tiles};
use crate::syntax::value::{Kind, Object, Value};

/// How many objects deep a field is looked for.
const DEPTH: usize = 3;

/// The fields with no role, and those inside them, each with its dotted path.
pub(super) fn spare_with_paths<'a>(fields: &Fields<'a>) -> Vec<(String, Value<'a>)> {
    let mut found: Vec<_> = fields
        .spare()
        .take(256)
        .map(|value| (json_unescaped(value.name).into_owned(), value))
        .collect();
    let mut next = 0;
    while let Some((path, value)) = found.get(next).cloned() {
        if value.kind() == Kind::Object
            && path.matches('.').count() < DEPTH - 1
            && found.len() < 512
        {
            let members = value.object().into_iter().flat_map(|object| object.members).take(64);
            found.extend(
                members.map(|member| (format!("{path}.{}", json_unescaped(member.name)), member)),
            );
        }
        next += 1;
    }
    found
}

/// How many moves a value has, if it reads as a game that keeps to the board, from 0 or from 1.
pub(crate) fn length_as_game(value: Value<'_>, options: &BoardOptions) -> Option<usize> {
    let mut record = BoardRecord::new(options);
    record.read_moves_of(value.present()?, options).ok()?;
    let (moves, columns) = (record.game.moves?, options.shape.columns() as i64);
    let fits = |first: i64| moves.iter().all(|column| (first..first + columns).contains(column));
    (fits(0) || record.assumed_base.is_some_and(|base| fits(1 - 2 * i64::from(base))))
        .then_some(moves.len())
}

/// The role that a value could have, and how many cells, moves or tiles it would then hold.
pub(crate) fn subject_in(value: Value<'_>, request: &Request) -> Option<(usize, Role)> {
    let options = BoardOptions { gravity: false, ..request.options.boards.clone() };
    let found = match request.game() {
        Game::Dominoes => {
            Some((tiles::tiles_of(value, tiles::largest_set()).ok()?.len(), Role::Tiles))
        }
        Game::Connect => {
            let board = boards::board_of(value, &options)
                .ok()
                .map(|board| board.grid.shape())
                .filter(|shape| shape.rows() > 1);
            board
                .map(|shape| (shape.cells(), Role::Board))
                .or_else(|| Some((length_as_game(value, &options)?, Role::Moves)))
        }
    };
    found.filter(|&(length, _)| length > 1)
}

/// The flag that gives a record the subject that it lacks, and the value that seems to be that.
pub(crate) fn likely_subject<'a>(
    fields: &Fields<'a>,
    request: &Request,
) -> Option<(String, Value<'a>)> {
    let is_wanted = |role| (role == Role::Moves) == request.subject.favours_games();
    let candidates = spare_with_paths(fields).into_iter().filter_map(|(path, value)| {
        let (length, role) = subject_in(value, request)
            .filter(|found| request.options.map.field(found.1).is_none())?;
        let merit = (!is_an_id(&path), is_wanted(role) && length > 4, length);
        Some((
            merit,
            format!("if {} holds the {}, use {}", quote(&path), role.name(), role.flag(&path)),
            value,
        ))
    });
    candidates.max_by_key(|candidate| candidate.0).map(|(_, hint, value)| (hint, value))
}

/// Whether a name says that its field only tells records apart.
pub(crate) fn is_an_id(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word =
        name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    last_word.ends_with("id") && last_word != "grid"
        || [
            "",
            "index",
            "no",
            "nr",
            "num",
            "number",
            "seed",
            "round",
            "time",
            "timestamp",
            "date",
            "unnamed",
        ]
        .contains(&last_word)
}

/// The hint for a record with no subject, where no field seems to be it.
pub(crate) fn name_the_subject(names: &[&str], request: &Request) -> Option<String> {
    let roles: &[_] =
        if request.game() == Game::Connect { &[Role::Moves, Role::Board] } else { &[Role::Tiles] };
    let open = roles.iter().filter(|&&role| request.options.map.field(role).is_none());
    let flags: Vec<_> = open.map(|role| role.flag("NAME")).collect();
    (flags.len() == roles.len() && !names.is_empty())
        .then(|| format!("if one of {} holds them, use {}", some_of(names), listed(&flags, "or")))
}

/// The problem with an object that is a whole table, as `to_json` of pandas writes by default and
/// in its layouts `split`, `index` and `table`.
pub(super) fn whole_frame(object: &Object<'_>) -> Option<Problem> {
    let has = |path| object.whole.at_path(path).is_some();
    let is_by_row = |value: Value<'_>| {
        value.object().is_ok_and(|rows| {
            !rows.members.is_empty() && rows.members.iter().all(|row| is_digits(row.name))
        })
    };
    let are_objects = || object.members.iter().all(|member| member.kind() == Kind::Object);
    let is_frame = has("data.0") && (has("columns.0") || has("schema.fields"))
        || !object.members.is_empty()
            && are_objects()
            && (is_by_row(object.whole) || object.members.iter().copied().all(is_by_row));
    is_frame.then(|| {
        let problem = Code::NotRecords.because("this object is a whole table, and no one record");
        problem.with_hint("in pandas, write it with to_json(orient='records', lines=True)")
    })
}

/// The hint for an object that is one move of a game.
pub(super) fn save_moves_as_table(object: &Object<'_>, request: &Request) -> Option<String> {
    let is_move = |member: &Value<'_>| {
        matches!(Role::any_named(member.name, request.game()), Some(Role::Move | Role::Tile))
    };
    let hint = "if each object is one move, save them as the rows of a CSV or Parquet table";
    object.members.iter().any(is_move).then(|| hint.into())
}

/// The hint for a winner who may be named in fields that were not read as the players.
pub(super) fn name_the_players(winner: Value<'_>, fields: &Fields<'_>) -> Option<String> {
    let has_name = |field: &Value<'_>| field.text() == winner.text();
    if [Role::Player1, Role::Player2]
        .iter()
        .filter_map(|&role| fields.get(role))
        .any(|name| has_name(&name))
    {
        return Some("name both players".into());
    }
    let flags = [Role::Player1, Role::Player2].map(|role| role.flag("NAME")).join(" ");
    let field = fields.spare().find(has_name)?;
    Some(format!("if {} holds one of the players, use {flags}", quote(field.name)))
}

pub(crate) fn some_of(names: &[&str]) -> String {
    let mut shown: Vec<_> = names.iter().take(8).map(|name| quote(name)).collect();
    shown.extend((names.len() > 8).then(|| format!("{} more", names.len() - 8)));
    listed(&shown, "and")
}

/// Whether a short number under `moves` counts the pieces of the record's board, and is no game.
/// If it counts the moves in another field, the record is refused.
#[inline]
pub(super) fn is_count_of_moves(
    moves: Value<'_>,
    fields: &Fields<'_>,
    record: &BoardRecord,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<bool> {
    if moves.kind() == Kind::List
        || fields.width() == 1
        || request.options.map.field(Role::Moves).is_some()
    {
        return Ok(false);
    }
    let text = moves.text();
    let digits = text.strip_suffix(".0").unwrap_or(&text);
    let count =
        (digits.len() <= 3 && is_digits(digits)).then(|| digits.parse::<usize>().ok()).flatten();
    let Some(count) = count.filter(|&count| count != digits.len()) else { return Ok(false) };
    if record
        .game
        .board
        .as_ref()
        .is_some_and(|board| board.count(Player::First) + board.count(Player::Second) == count)
    {
        sink.note(Topic::Taken(Role::Moves), &|| {
            Some(format!(
                "took {} for a count of the board's pieces, and not for a game",
                quote(moves.name)
            ))
        });
        return Ok(true);
    }
    let is_the_game = |(path, value): &(String, Value<'_>)| {
        !is_an_id(path)
            && count > 1
            && length_as_game(*value, &request.options.boards) == Some(count)
    };
    spare_with_paths(fields).into_iter().find(is_the_game).map_or(Ok(false), |(path, _)| {
        let cause = format!(
            "{} may be a game, or the number of the moves in {}",
            quote(&text),
            quote(&path)
        );
        let hint = format!(
            "use {} for the one, or {} for the other",
            Role::Moves.flag(moves.name),
            Role::Moves.flag(&path)
        );
        Err(moves.blame(Code::Ambiguous.because(cause).with_hint(hint)))
    })
}

/// Says that a field with no role holds a longer game than the short number under `moves`.
pub(super) fn note_likelier_game(fields: &Fields<'_>, request: &Request, sink: &mut dyn Sink) {
    let Some(moves) = fields.get(Role::Moves).filter(|moves| moves.kind() != Kind::List) else {
        return;
    };
    if moves.text().len() > 3
        || moves.integer().is_err()
        || request.options.map.field(Role::Moves).is_some()
    {
        return;
    }
    sink.note(Topic::Left(Role::Moves), &|| {
        let is_longer = |(path, value): &(String, Value<'_>)| {
            !is_an_id(path) && length_as_game(*value, &request.options.boards) > Some(4)
        };
        let (path, _) = spare_with_paths(fields).into_iter().find(is_longer)?;
        Some(format!(
            "read {} as the game; if it only counts the moves in {}, use {}",
            quote(moves.name),
            quote(&path),
            Role::Moves.flag(&path)
        ))
    });
}

/// Says that a field's name is nearly that of a role which the record lacks.
pub(super) fn note_misspelt_name(fields: &Fields<'_>, request: &Request, sink: &mut dyn Sink) {
    sink.note(Topic::UnknownName, &|| {
        let plain =
            |name: &str| name.to_lowercase().replace(|c| is_space(c) || c == '_' || c == '-', "");
        let is_open = |role: &&Role| {
            (role.is_setting() || **role == Role::Forfeit)
                && role.is_in(request.game())
                && role.name().len() > 4
                && !fields.binding.has(**role)
                && request.options.map.field(**role).is_none()
        };
        fields.spare().take(256).filter(|value| value.name.len() < 20).find_map(|value| {
            // These names are no misspellings: they mean one move or one turn.
            let name = Some(plain(value.name)).filter(|name| {
                !["column", "team", "point", "symbol", "ruler", "opened", "stars"]
                    .contains(&&**name)
            })?;
            let is_near = |role: &&Role| {
                !value.is_named(role.name())
                    && strsim::osa_distance(&name, &plain(role.name())) <= 1
            };
            let role = Role::ALL.iter().filter(is_open).find(is_near)?;
            Some(format!(
                "left {}; if it means {}, use {}",
                quote(value.name),
                role.name(),
                role.flag(value.name)
            ))
        })
    });
}

/// Says that `x` was taken as a setting, though `o` or `y` beside it suggests that it is none.
pub(super) fn note_doubtful_x(fields: &Fields<'_>, request: &Request, sink: &mut dyn Sink) {
    if fields.get(Role::X).is_some_and(|x| x.is_named("x"))
        && request.options.map.field(Role::X).is_none()
    {
        sink.note(Topic::Left(Role::X), &|| {
            let other = fields.spare().find(|value| value.is_named("o") || value.is_named("y"))?;
            Some(format!(
                "took `x` for the length of a line; if it goes with {}, use {}",
                quote(other.name),
                Role::X.flag("")
            ))
        });
    }
}

/// The problem with a name in the map that a record or a header does not have.
pub(crate) fn absent(role: Role, field: &str, names: &[&str]) -> Problem {
    let cause = format!("there is no field {} for the {}", quote(field), printable(role.name()));
    Code::MissingField
        .because(cause)
        .with_any_hint((!names.is_empty()).then(|| format!("the fields are {}", some_of(names))))
}
