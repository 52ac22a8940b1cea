//! Hive's partitions: a folder such as `winner=2` holds a column that its files then lack.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::binding::{Binding, Row};
use super::settings;
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::words::quote;
use crate::syntax::value::Value;

const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// The part of a source's name in which folders are partitions. A part of a data set is often named
/// by a pattern, so its whole path counts. For other tables, folders above the input that was named
/// do not, and no other file is written in partitions.
fn partitioned(source: &str, above_input: usize) -> &str {
    let file = source.rsplit(std::path::is_separator).next().unwrap_or_default().to_lowercase();
    let is_any = |kinds: &[&str]| file.split('.').skip(1).any(|part| kinds.contains(&part));
    if file.starts_with("part-") || is_any(&["parquet", "pq", "arrow", "feather", "ipc"]) {
        source
    } else if is_any(&["csv", "tsv", "json", "jsonl", "ndjson"]) {
        source.get(above_input..).unwrap_or_default()
    } else {
        ""
    }
}

/// Says which roles a source's folders gave, since that is easy to overlook.
pub(crate) fn notes(request: &Request) -> Vec<Note> {
    let note = |(key, _): &(String, Datum)| {
        let role = role(key, request).filter(|&role| request.options.map.field(role).is_none())?;
        let note = format!("took {} from the name of its folder", role.name());
        Some(Topic::Taken(role).say(note))
    };
    request.partition.iter().filter_map(note).collect()
}

/// The keys and values in the folders of a source's name. Of two with one key, the inner wins.
fn columns(source: &str) -> Vec<(String, Datum)> {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let mut columns: Vec<(String, Datum)> = Vec::new();
    for folder in source.rsplit(std::path::is_separator).skip(1) {
        // A writer escapes any `=` in a value.
        if let [key, value] = folder.split('=').collect::<Vec<_>>()[..]
            && columns.iter().all(|known| known.0 != decoded(key))
        {
            let value = if value == NULL { Datum::Null } else { Datum::Text(decoded(value)) };
            columns.push((decoded(key), value));
        }
    }
    columns
}

/// The role that a partition's key has, by the user's map or by its name.
fn role(key: &str, request: &Request) -> Option<Role> {
    let map = &request.options.map;
    let mapped = map.named().find(|(_, field)| field.eq_ignore_ascii_case(key));
    let named = || Role::any_named(key, request.game()).filter(|&role| map.field(role).is_none());
    mapped.map(|(role, _)| role).or_else(named)
}

/// The roles that a source's folders give.
pub(crate) fn roles(request: &Request) -> impl Iterator<Item = Role> {
    request.partition.iter().filter_map(|(key, _)| role(key, request))
}

/// The request for a source of this name. A setting in its folders holds even for records that
/// have no fields.
pub(crate) fn for_source(
    source: &str,
    above_input: usize,
    mut request: Request,
) -> Result<Request> {
    request.partition = columns(partitioned(source, above_input));
    let members: Vec<_> =
        request.partition.iter().map(|(key, value)| Value::given(key, value)).collect();
    let (map, subject) = (&request.options.map, request.subject);
    let binding = Binding::new(members.iter().map(|member| member.name), map, request.game())?;
    let fields = binding.of(Row::Members(&members));
    let in_folder = |problem: Problem| problem.about("in the name of its folder");
    let is_used = |role| settings::is_used(role, subject);
    match request.game() {
        Game::Connect => {
            let own = settings::for_boards(&fields, &request.options.boards);
            request.options.boards = own.map(Cow::into_owned).map_err(in_folder)?;
        }
        Game::Dominoes => {
            let own = settings::for_tiles(&fields, &request.options.tiles, is_used);
            request.options.tiles = own.map(Cow::into_owned).map_err(in_folder)?;
        }
    }
    Ok(request)
}

/// Refuses a source whose folders give a role that its reader cannot take.
pub(crate) fn refuse_roles(
    request: &Request,
    is_refused: impl Fn(Role) -> bool,
    why: &str,
) -> Result<()> {
    let given = request.partition.iter().filter_map(|(key, _)| Some((key, role(key, request)?)));
    given.into_iter().find(|&(_, role)| is_refused(role)).map_or(Ok(()), |(key, role)| {
        let problem = Code::BadField.because(format!("its folder gives {}, but {why}", quote(key)));
        Err(settings::or_leave(role)(problem))
    })
}

/// The fields that a record's folders give it, each with its role if the record lacks that.
pub(crate) fn fields<'a>(
    binding: &Binding,
    request: &'a Request,
) -> Vec<(Option<Role>, Value<'a>)> {
    let field = |(key, value): &'a (String, Datum)| {
        // A folder such as `game=7` gives the record its id.
        let role = role(key, request).map(|role| if role == Role::Game { Role::Id } else { role });
        (
            role.filter(|&role| !binding.has(role) && !role.is_of_one_move()),
            Value::given(key, value),
        )
    };
    request.partition.iter().map(field).collect()
}

/// Whether records need [`fields`], which is slow.
pub(crate) fn has_columns(request: &Request) -> bool {
    let writes_records = request.is_for_convert;
    roles(request).any(|role| !role.is_setting()) || writes_records && !request.partition.is_empty()
}
