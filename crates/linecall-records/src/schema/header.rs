//! Finds the line of a table that names its columns.

use super::series::stem;
use crate::limits::MAX_TITLES;
use crate::model::game::Game;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::{trim, unquoted, whole_number};
use crate::notation::symbols;
use crate::syntax::csv::{self, SPACES, Splitter};
use crate::syntax::head::{Head, Line};
use crate::syntax::text::{has_word, is_comment, is_empty_row, is_run_of_data};
use crate::thresholds::{FEWEST_NAMES, LEAST_RUN, LONGEST_COUNT, MOST_WORDS};

pub(crate) struct Header<'h, 'a> {
    pub(crate) titles: &'h [Line<'a>],
    pub(crate) line: Line<'a>,
    pub(crate) separator: u8,
    /// The columns' names, without any empty ones at the end.
    pub(crate) names: Vec<String>,
}

fn names(line: &str, separator: u8) -> Vec<String> {
    let mut names: Vec<_> = Splitter::new(separator)
        .fields(line)
        .iter()
        .map(|name| unquoted(name).to_owned())
        .collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    names
}

/// Whether a column's name says that its table holds records: by a role, or by the user's map.
fn names_records(name: &str, request: &Request) -> bool {
    let is_mapped = |(_, field): (Role, &str)| {
        field.split("..").any(|field| {
            field.to_lowercase() == name.to_lowercase()
                && !field.is_empty()
                && whole_number(field).is_none()
        })
    };
    Role::named(name, request.game()).is_some_and(|role| role.is_subject() || role == Role::Winner)
        || is_of_one_move(name, request)
        || request.options.map.named().any(is_mapped)
}

fn is_of_one_move(name: &str, request: &Request) -> bool {
    matches!(Role::any_named(name, request.game()), Some(Role::Move | Role::Tile))
}

/// Whether a line is nothing but the name of the one column under it, which has this role.
pub(crate) fn is_lone_name(line: &str, role: Role, request: &Request) -> bool {
    let name = unquoted(trim(line).trim_end_matches([',', ';']));
    name.eq_ignore_ascii_case(request.options.map.field(role).unwrap_or(role.name()))
}

fn are_different(names: &[String]) -> bool {
    let mut sorted: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

/// The header that is known by a name in it, or by having a name for each cell of a board.
fn declared(line: &str, request: &Request) -> Option<(u8, Vec<String>)> {
    let separator = csv::separator(line).unwrap_or(SPACES);
    (separator != SPACES || line.contains(char::is_alphabetic)).then_some(())?;
    let names = names(line, separator);
    let role_named = if names.iter().any(|name| is_of_one_move(name, request)) {
        Role::any_named
    } else {
        Role::named
    };
    let has_role =
        |name: &String| names_records(name, request) || role_named(name, request.game()).is_some();
    let is_cell = |name: &&String| name.len() < LONGEST_COUNT && whole_number(name).is_some();
    let roles = names.iter().filter(|name| has_role(name)).count();
    // In a line split by spaces alone, one role is not enough: `Best moves` is a title.
    let is_no_title = separator != SPACES
        || names.len() <= MOST_WORDS && (roles > 1 || request.options.map.named().count() > 0);
    let is_named = names.len() > 1
        && names.iter().any(|name| names_records(name, request))
        && names.iter().filter(is_cell).count() < LEAST_RUN
        && is_no_title;
    let cells = request.options.boards.shape.cells();
    let is_wide = || {
        request.game() == Game::Connect
            && separator != SPACES
            && names.len() >= cells.max(FEWEST_NAMES)
            && are_different(&names)
    };
    // pandas numbers the columns that have no names, after a blank for its index.
    let is_counted = |(name, place): (&String, usize)| name.parse() == Ok(place);
    let is_of_pandas = matches!(&names[..], [index, others @ ..] if index.is_empty() && others.iter().zip(0..).all(is_counted));
    (is_named || is_of_pandas || is_wide()).then_some((separator, names))
}

/// The header that is known only by being words above a row of as many fields.
fn undeclared(line: &str, next: &str) -> Option<(u8, Vec<String>)> {
    let separator = csv::separator(line)?;
    let names = names(line, separator);
    let is_name = |name: &String| {
        name.len() < 2 && !name.contains(char::is_numeric)
            || name.contains(char::is_alphabetic) && !name.starts_with(char::is_numeric)
    };
    let is_word = |name: &String| {
        (name.chars().count() > 1 || stem(name).is_some())
            && !symbols::is_known(name)
            && !name.chars().all(|c| "xoXO.+ ".contains(c))
    };
    let row = Splitter::new(separator).fields(next);
    let is_as_wide =
        row.get(names.len()..).is_some_and(|more| more.iter().all(|field| is_empty_row(field)))
            || names.iter().all(|name| stem(name).is_some())
            || names.len() > MOST_WORDS && row.len() > MOST_WORDS;
    // Prose has a space after its commas, even where the rows have none.
    let spaced = format!("{} ", char::from(separator));
    let is_prose = line.contains(&spaced)
        && !next.contains(&spaced)
        && names.iter().any(|name| name.contains(' '));
    let is_header = names.len() > 1
        && names.iter().all(is_name)
        && names.iter().any(is_word)
        && are_different(&names);
    (is_header && is_as_wide && !is_prose && !line.contains(['[', '{']))
        .then_some((separator, names))
}

pub(crate) fn find<'h, 'a>(head: &'h Head<'a>, request: &Request) -> Option<Header<'h, 'a>> {
    let prose = head.lines.iter().take(MAX_TITLES).take_while(|line| has_word(line.text)).count();
    let header = |index: usize, line: Line<'a>, (separator, names)| {
        let titles = &head.lines[..index];
        (!is_run_of_data(titles.iter().map(|title| title.text))).then_some(Header {
            titles,
            line,
            separator,
            names,
        })
    };
    let lines = || head.lines.iter().copied().take(prose + 1).enumerate();
    let by_name =
        lines().find_map(|(index, line)| header(index, line, declared(line.text, request)?));
    // NumPy's `savetxt` writes its header as a comment.
    let in_comment = || {
        let first = head.lines.first()?;
        let line = head
            .all_lines()
            .nth(first.index.checked_sub(1)?)
            .filter(|line| is_comment(line.text))?;
        let (separator, names) = declared(trim(line.text).strip_prefix('#')?, request)?;
        let has_subject = names
            .iter()
            .any(|name| Role::named(name, request.game()).is_some_and(Role::is_subject));
        let fits = Splitter::new(separator).fields(first.text).len() == names.len()
            && (has_subject || names.len() >= FEWEST_NAMES);
        header(0, line, (separator, names)).filter(|_| fits)
    };
    let by_shape = || {
        let next = |index: usize| head.lines.get(index + 1).map(|line| line.text);
        lines()
            .filter_map(|(index, line)| header(index, line, undeclared(line.text, next(index)?)?))
            .next()
    };
    by_name.or_else(in_comment).or_else(by_shape)
}
