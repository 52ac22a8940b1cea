//! What the fields with no role seem to hold, so that a note or a refusal can name the flag.

use linecall::connect::Player;

use super::binding::Fields;
use crate::model::note::Topic;
use crate::model::options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Sink};
use crate::model::request::Request;
use crate::model::roles::{Game, Role};
use crate::model::spelling::{is_digits, is_space};
use crate::model::words::{listed, printable, quote};
use crate::notation::{boards, claim, tiles};
use crate::syntax::json::unescaped;
use crate::syntax::value::{Kind, Value};

/// How many objects deep a field is looked for.
const DEPTH: usize = 3;

/// The fields with no role, and those inside them, each with its dotted path.
fn spare_with_paths<'a>(fields: &Fields<'a>) -> Vec<(String, Value<'a>)> {
    let mut found: Vec<_> =
        fields.spare().take(256).map(|value| (unescaped(value.name).into_owned(), value)).collect();
    let mut next = 0;
    while let Some((path, value)) = found.get(next).cloned() {
        if value.kind() == Kind::Object
            && path.matches('.').count() < DEPTH - 1
            && found.len() < 512
        {
            let members = value.object().into_iter().flat_map(|object| object.members).take(64);
            found.extend(
                members.map(|member| (format!("{path}.{}", unescaped(member.name)), member)),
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
            (_, None) => names_a_result(path) || path.to_lowercase().contains("score"),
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
            (None, None) => "a hand's claim is a `result` with a `winner` and `points`".into(),
        };
        Some(format!("{} looks like a result, and was not checked; {mend}", quote(path)))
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
            // These are words of their own, for one move or one turn.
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
