//! Numbered fields, such as `c1` to `c42` or `move_1` to `move_9`, with a cell, move or tile in each.

use super::binding::{Binding, Series};
use crate::model::game::Game;
use crate::model::problem::{Code, Problem};
use crate::model::remedy::Change;
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::words::quote;
use crate::notation::cells;

/// What the names of a series share: `pos_01` gives `pos_`.
pub(crate) fn stem(name: &str) -> Option<String> {
    let stem = name.replace(|c: char| c.is_ascii_digit(), "").to_lowercase();
    name.contains(|c: char| c.is_ascii_digit()).then_some(stem)
}

/// The series that a record's names show: as many cells as a board has, or else moves or tiles.
pub(crate) fn find(
    names: &[&str],
    binding: &Binding,
    cells: usize,
    request: &Request,
) -> Option<Series> {
    let spare = binding.spare(names.len());
    let numbered = numbered(names, &spare, cells);
    let are_cells =
        numbered.is_empty() && spare.len() == cells && cells > 2 && !binding.has_subject();
    let fields = if are_cells { spare } else { numbered };
    let word = names[*fields.first()?].trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let are_moves = ["m", "mv", "move", "moves", "ply", "turn", "action", "step"].contains(&&*word);
    let role = match request.game() {
        Game::Connect if fields.len() == cells && !are_moves => Role::Board,
        _ if binding.has_subject() => return None,
        Game::Connect if are_moves => Role::Moves,
        Game::Dominoes if are_moves || ["t", "tile", "d", "domino"].contains(&&*word) => {
            Role::Tiles
        }
        _ => return None,
    };
    request.options.map.field(role).is_none().then_some(Series { role, fields })
}

/// Why numbered fields are no series, if there are some that may be meant as one.
pub(crate) fn refusal(names: &[&str], binding: &Binding, request: &Request) -> Option<Problem> {
    let fields = numbered(names, &binding.spare(names.len()), 0);
    let range = format!("{}..{}", names[*fields.first()?], names[*fields.last()?]);
    let (problem, role) = match request.game() {
        _ if fields.len() <= 2 => return None,
        Game::Connect => {
            let options = &request.options.boards;
            (cells::wrong_count("the names number", fields.len(), "cell", options), Role::Moves)
        }
        Game::Dominoes => (
            Code::Ambiguous
                .because(format!("the numbered fields {} are not named as tiles", quote(&range))),
            Role::Tiles,
        ),
    };
    Some(problem.suggesting([Change::map(role, range)]))
}

/// A series of these fields whose names differ only in their numbers, first to last: one that is
/// `wanted` long, or else the longest. Squares such as `a1` and `g6` are a series too.
pub(crate) fn numbered(names: &[&str], among: &[usize], wanted: usize) -> Vec<usize> {
    let mut stems: Vec<_> =
        among.iter().filter_map(|&field| Some((stem(names[field])?, field))).collect();
    let squares: Vec<_> = stems.iter().filter(|(stem, _)| stem.len() == 1).cloned().collect();
    stems.sort_unstable();
    let all = stems.chunk_by(|one, other| one.0 == other.0).chain([&squares[..]]);
    let best = all
        .filter(|series| series.len() > 1)
        .max_by_key(|series| (series.len() == wanted, series.len()));
    let mut fields: Vec<_> = best.into_iter().flatten().map(|pair| pair.1).collect();
    // A name as its text and numbers, so that `c2` comes before `c10`.
    let natural = |&field: &usize| {
        let numbers = names[field]
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<u64>().ok());
        (names[field].replace(|c: char| c.is_ascii_digit(), ""), numbers.collect::<Vec<_>>())
    };
    let keys: Vec<_> = fields.iter().map(natural).collect();
    // Names with one number each give the order, however a program has sorted them.
    let have_one_number = keys.iter().all(|key| key.1.len() == 1 && key.0 == keys[0].0);
    if have_one_number || keys.is_sorted_by(|one, other| one > other) {
        fields.sort_by_cached_key(natural);
    }
    fields
}
