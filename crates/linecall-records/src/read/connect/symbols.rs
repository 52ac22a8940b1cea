//! Works out which symbol is the empty cell and which is each player.

use std::borrow::Cow;

use crate::options::Symbols;
use crate::problem::{Problem, Result};
use crate::read::text::{cell_key, cell_spelling};
use crate::show::words::symbol_name;

const NAME_THEM: &str = "name the symbols with --symbols EMPTY,ONE,TWO";

/// One of the different symbols of a board.
pub(super) struct Symbol<'a> {
    /// Its first cell.
    pub(super) cell: &'a str,
    pub(super) key: Cow<'a, str>,
    pub(super) count: usize,
    /// Whether it would obey gravity as the empty cell. Asked only where that decides.
    pub(super) could_be_empty: bool,
}

/// What a symbol is known to mean.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// 0 for the empty cell, or a player's number.
    Role(u8),
    /// One player or the other.
    Piece,
    Unknown,
    /// A sign of damage, never a symbol.
    Stray,
}

fn meaning(key: &str) -> Meaning {
    match key {
        "" | "+" | "." | "0" | "-" | "_" | "·" | "null" | "none" => Meaning::Role(0),
        "1" | "x" => Meaning::Role(1),
        "2" | "o" | "-1" => Meaning::Role(2),
        "r" | "red" | "🔴" | "🟥" => Meaning::Piece,
        _ if is_yellow(key) => Meaning::Piece,
        "?" | "…" | "..." | "nan" | "inf" | "infinity" | "\u{FFFD}" => Meaning::Stray,
        _ if key.contains(|c: char| c.is_numeric() || c.is_control() || c.is_whitespace()) => {
            Meaning::Stray
        }
        _ if key.len() > 1 && key.contains(|c: char| c.is_ascii_punctuation()) => Meaning::Stray,
        _ => Meaning::Unknown,
    }
}

fn is_yellow(key: &str) -> bool {
    matches!(key, "y" | "yellow" | "🟡" | "🟨")
}

/// Whether every symbol has a fixed role, so that gravity need not be asked.
pub(super) fn are_standard(symbols: &[Symbol<'_>]) -> bool {
    symbols.iter().all(|symbol| matches!(meaning(&symbol.key), Meaning::Role(_)))
}

fn unknown(symbol: &Symbol<'_>, why: &str) -> Problem {
    let name = symbol_name(&cell_spelling(symbol.cell));
    Problem::new("bad_symbol", format!("{name} {why}")).at(symbol.cell)
}

/// The role of each symbol, by the given ones.
pub(super) fn given_roles(symbols: &[Symbol<'_>], given: &Symbols) -> Result<Vec<u8>> {
    let role =
        |symbol: &Symbol<'_>| match given.0.iter().position(|name| cell_key(name) == symbol.key) {
            Some(role) => Ok(role as u8),
            None => {
                Err(unknown(symbol, "is none of the symbols given").with_hint("check --symbols"))
            }
        };
    symbols.iter().map(role).collect()
}

/// The role of each symbol, by its fixed meaning, then by gravity, then by a fixed order.
pub(super) fn inferred_roles(symbols: &[Symbol<'_>], gravity: bool) -> Result<Vec<u8>> {
    let has = |key| symbols.iter().any(|symbol| symbol.key == key);
    let mut meanings: Vec<_> = symbols.iter().map(|symbol| meaning(&symbol.key)).collect();
    let is_numeric = has("1") || has("2") || has("-1");
    let mut by_frequency: Vec<_> = (0..symbols.len()).collect();
    by_frequency.sort_by_key(|&index| {
        (!matches!(meanings[index], Meaning::Role(_)), usize::MAX - symbols[index].count)
    });
    for (rank, &index) in by_frequency.iter().enumerate() {
        let is_taken = by_frequency[..rank].iter().any(|&other| meanings[other] == meanings[index]);
        let is_misfit = match meanings[index] {
            Meaning::Role(_) => is_taken,
            Meaning::Stray => true,
            // Digits go with digits: beside them, another symbol can only be the empty cell.
            Meaning::Piece => is_numeric,
            Meaning::Unknown => is_numeric && (meanings.contains(&Meaning::Role(0)) || is_taken),
        };
        if is_misfit || rank >= 3 {
            return Err(unknown(&symbols[index], "is not an empty cell or a piece on this board")
                .with_hint(NAME_THEM));
        }
    }
    if !meanings.contains(&Meaning::Role(0))
        && let Some(empty) = empty_by_gravity(symbols, &meanings, gravity, is_numeric)?
    {
        meanings[empty] = Meaning::Role(0);
    }
    let mut pieces: Vec<_> =
        (0..symbols.len()).filter(|&index| !matches!(meanings[index], Meaning::Role(_))).collect();
    pieces.sort_by_key(|&index| (is_yellow(&symbols[index].key), &symbols[index].key));
    for index in pieces {
        let roles = if is_yellow(&symbols[index].key) { [2, 1] } else { [1, 2] };
        let free = roles.map(Meaning::Role).into_iter().find(|role| !meanings.contains(role));
        meanings[index] = free.ok_or_else(|| {
            unknown(&symbols[index], "is a third kind of piece").with_hint(NAME_THEM)
        })?;
    }
    Ok(meanings
        .into_iter()
        .map(|meaning| if let Meaning::Role(role) = meaning { role } else { 0 })
        .collect())
}

/// Which of the unknown symbols is the empty cell; none if the board is full.
fn empty_by_gravity(
    symbols: &[Symbol<'_>],
    meanings: &[Meaning],
    gravity: bool,
    is_numeric: bool,
) -> Result<Option<usize>> {
    let unknowns: Vec<_> =
        (0..symbols.len()).filter(|&index| meanings[index] == Meaning::Unknown).collect();
    let obeying: Vec<_> = unknowns
        .iter()
        .copied()
        .filter(|&index| !gravity || symbols[index].could_be_empty)
        .collect();
    let could_be_full = symbols.len() < 3 && !is_numeric;
    let is_fair_if_full = matches!(symbols, [one, two] if one.count.abs_diff(two.count) <= 1);
    match (&unknowns[..], &obeying[..]) {
        ([], _) => Ok(None),
        (_, []) if could_be_full => Ok(None),
        // The gravity check will say where it floats.
        (_, []) => Ok(unknowns.iter().copied().max_by_key(|&index| symbols[index].count)),
        (_, &[only]) if !(could_be_full && is_fair_if_full) => Ok(Some(only)),
        (_, &[first, ..]) => {
            let cause = format!(
                "{} may be the empty cell or a piece",
                symbol_name(&cell_spelling(symbols[first].cell))
            );
            Err(Problem::new("ambiguous", cause).at(symbols[first].cell).with_hint(NAME_THEM))
        }
    }
}

/// The symbols as read. One that the board does not show gets its usual spelling.
pub(super) fn spell(symbols: &[Symbol<'_>], roles: &[u8]) -> Symbols {
    let has = |key| symbols.iter().any(|symbol| symbol.key == key);
    let usual = match () {
        () if has("x") || has("o") => [".", "x", "o"],
        () if has("r") || has("y") => [".", "R", "Y"],
        () if has("0") || has("-1") => ["0", "1", "2"],
        () => ["+", "1", "2"],
    };
    let mut names = usual.map(Cow::Borrowed);
    for (symbol, &role) in symbols.iter().zip(roles) {
        let (name, spelling) = (&mut names[usize::from(role)], cell_spelling(symbol.cell));
        if *name != spelling {
            *name = if spelling.is_empty() { " ".into() } else { spelling.into_owned().into() };
        }
    }
    Symbols(names)
}
