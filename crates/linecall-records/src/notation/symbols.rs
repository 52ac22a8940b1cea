//! Works out which symbol is the empty cell and which is each player.

use std::borrow::Cow;

use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, SymbolsFrom};
use crate::model::remedy::Change;
use crate::model::spelling::{cell_key, cell_spelling};
use crate::model::symbols::Symbols;
use crate::model::words::symbol_name;
use crate::thresholds::LOPSIDED;

/// One of the different symbols of a board.
#[derive(Clone)]
pub(super) struct Symbol<'a> {
    /// Its first cell.
    pub(super) cell: &'a str,
    pub(super) key: Cow<'a, str>,
    pub(super) count: usize,
    /// Whether it would obey gravity as the empty cell. Asked only where that decides.
    pub(super) could_be_empty: bool,
}

impl<'a> Symbol<'a> {
    pub(super) fn new(cell: &'a str) -> Symbol<'a> {
        Symbol { cell, key: cell_key(cell), count: 0, could_be_empty: true }
    }
}

/// The role of each symbol of a board: 0 for the empty cell, or a player's number.
pub(super) type Roles = [u8; 3];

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

#[inline]
fn meaning(key: &str) -> Meaning {
    match key {
        "" | "+" | "." | "0" | "-" | "_" | "·" | "null" | "none" => Meaning::Role(0),
        "1" | "x" => Meaning::Role(1),
        "2" | "o" | "-1" => Meaning::Role(2),
        "r" | "red" | "🔴" | "🟥" => Meaning::Piece,
        _ if is_yellow(key) => Meaning::Piece,
        "?" | "…" | "..." | "nan" | "na" | "inf" | "infinity" | "\u{FFFD}" => Meaning::Stray,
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

/// Whether a word always stands for an empty cell or a piece.
pub(crate) fn is_known(cell: &str) -> bool {
    matches!(meaning(&cell_key(cell)), Meaning::Role(_) | Meaning::Piece)
        || cell.eq_ignore_ascii_case("empty")
}

/// Whether a symbol says by itself which player's it is, as `x` does and `red` does not.
pub(crate) fn names_a_player(cell: &str) -> bool {
    matches!(meaning(&cell_key(cell)), Meaning::Role(1 | 2))
}

/// The roles, if every symbol has a fixed one of its own, so that nothing need be worked out.
#[inline]
pub(super) fn fixed_roles(symbols: &[Symbol<'_>]) -> Option<Roles> {
    let (mut roles, mut taken) = ([0; 3], [false; 3]);
    for (index, symbol) in symbols.iter().enumerate() {
        let Meaning::Role(role) = meaning(&symbol.key) else { return None };
        if std::mem::replace(&mut taken[usize::from(role)], true) {
            return None;
        }
        roles[index] = role;
    }
    Some(roles)
}

fn unknown(symbol: &Symbol<'_>, why: &str) -> Problem {
    let name = symbol_name(&cell_spelling(symbol.cell));
    Code::BadSymbol.because(format!("{name} {why}")).at(symbol.cell)
}

/// The role of each symbol, by the given ones.
pub(super) fn given_roles(symbols: &[Symbol<'_>], given: &Symbols) -> Result<Roles> {
    let mut roles = [0; 3];
    for (index, symbol) in symbols.iter().enumerate() {
        let role = given.0.iter().position(|name| cell_key(name) == symbol.key);
        // Only three different symbols can each be one of those given.
        roles[index.min(2)] =
            role.ok_or_else(|| unknown(symbol, "is none of the symbols given"))? as u8;
    }
    Ok(roles)
}

/// The roles that the rest of the source gives these symbols or, if it has others, their own.
pub(super) fn inferred_roles(
    symbols: &[Symbol<'_>],
    gravity: bool,
    usual: Option<&[Option<String>; 3]>,
) -> Result<(Roles, Symbols, SymbolsFrom)> {
    let usual = usual.into_iter().flat_map(|usual| (0..).zip(usual));
    let (mut all, mut meanings) = (symbols.to_vec(), meanings_of(symbols));
    let mut from = SymbolsFrom::Evidence;
    for (role, cell) in usual.filter_map(|(role, cell)| Some((role, cell.as_deref()?))) {
        let symbol = Symbol::new(cell);
        let index = all.iter().position(|known| known.key == symbol.key).unwrap_or_else(|| {
            meanings.push(Meaning::Unknown);
            all.push(symbol);
            all.len() - 1
        });
        (meanings[index], from) = (Meaning::Role(role), SymbolsFrom::ThisBoard);
    }
    match infer(&all, meanings, gravity) {
        Ok(roles) => Ok((roles, spell(&all, roles), SymbolsFrom::Evidence)),
        Err(_) => infer(symbols, meanings_of(symbols), gravity)
            .map(|roles| (roles, spell(symbols, roles), from)),
    }
}

/// The ways to name the symbols of these cells in which the players have about as many pieces.
pub(super) fn namings(cells: &[&str]) -> Vec<Vec<Change>> {
    let mut keys: Vec<_> = cells.iter().map(|&cell| (cell_key(cell), cell)).collect();
    keys.sort_by_cached_key(|(key, _)| (key != "x", key.clone()));
    let runs = keys.chunk_by(|one, other| one.0 == other.0);
    let mut symbols: Vec<_> =
        runs.map(|run| (cell_spelling(run[0].1), run.len())).take(4).collect();
    // A board of two symbols may be full.
    symbols.extend((symbols.len() == 2).then(|| (".".into(), 0)));
    let naming = |empty: usize| {
        let mut named = symbols.clone();
        named[..=empty].rotate_right(1);
        let [(empty, _), (one, ones), (two, twos)] = &named[..] else { return None };
        (ones.abs_diff(*twos) <= 1)
            .then(|| vec![Change::set("symbols", format!("{empty},{one},{two}"))])
    };
    let is_damaged =
        keys.iter().any(|(key, _)| meaning(key) == Meaning::Stray && key.len() > 1 || key == "?");
    (0..symbols.len()).filter(|_| !is_damaged).filter_map(naming).collect()
}

fn meanings_of(symbols: &[Symbol<'_>]) -> Vec<Meaning> {
    symbols.iter().map(|symbol| meaning(&symbol.key)).collect()
}

/// The symbols that most of these boards have for the empty cell and for each player.
pub(crate) fn usual_symbols(boards: &[BoardRecord]) -> [Option<String>; 3] {
    let shown = |board: &'_ BoardRecord| {
        let (grid, symbols) = (board.game.board.as_ref()?, board.symbols.as_ref()?);
        let shown = [0, 1, 2].map(|role| {
            grid.cells().contains(&role).then(|| symbols.0[usize::from(role)].to_string())
        });
        (board.symbols_from != SymbolsFrom::Rule).then_some(shown)
    };
    let boards: Vec<_> = boards.iter().filter_map(shown).collect();
    let commonest = |roles: std::ops::Range<usize>| {
        let all: Vec<_> = boards
            .iter()
            .flat_map(|board| board[roles.clone()].iter().flatten())
            .map(|it| (&**it, cell_key(it)))
            .collect();
        let mut ranked = all.clone();
        ranked.sort_by_cached_key(|(_, key)| {
            (
                usize::MAX - all.iter().filter(|it| it.1 == *key).count(),
                all.iter().position(|it| it.1 == *key),
            )
        });
        ranked.dedup_by(|one, other| one.1 == other.1);
        ranked.into_iter().map(|(symbol, _)| symbol)
    };
    let empty = commonest(0..1).next();
    let pieces: Vec<_> = commonest(1..3).filter(|&piece| Some(piece) != empty).take(2).collect();
    let shows_both = |board: &[Option<String>; 3]| {
        pieces.iter().all(|piece| board.iter().flatten().any(|it| it == piece))
    };
    let [one, two] = players_among(&pieces, boards.iter().any(shows_both));
    [empty.map(Into::into), one, two]
}

/// Which of a source's two commonest pieces is each player's. Two that no board shows together
/// belong together only if they are of one kind.
fn players_among(pieces: &[&str], are_seen_together: bool) -> [Option<String>; 2] {
    let mut symbols: Vec<_> = [""].iter().chain(pieces).map(|cell| Symbol::new(cell)).collect();
    if matches!(meanings_of(&symbols)[..], [_, one, other] if one != other && !are_seen_together) {
        symbols.pop();
    }
    let roles = infer(&symbols, meanings_of(&symbols), true).unwrap_or_default();
    [1, 2].map(|player| Some(symbols[roles.iter().position(|&role| role == player)?].cell.into()))
}

/// The role of each symbol, by its known meaning, then by gravity, then by a fixed order.
fn infer(symbols: &[Symbol<'_>], mut meanings: Vec<Meaning>, gravity: bool) -> Result<Roles> {
    let has = |key| symbols.iter().any(|symbol| symbol.key == key);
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
            return Err(unknown(&symbols[index], "is not an empty cell or a piece on this board"));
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
        meanings[index] =
            free.ok_or_else(|| unknown(&symbols[index], "is a third kind of piece"))?;
    }
    Ok([0, 1, 2]
        .map(|index| if let Some(&Meaning::Role(role)) = meanings.get(index) { role } else { 0 }))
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
    // A symbol that is this common is the empty cell, on a board that is upside down.
    let is_lopsided = matches!(symbols, [one, two] if one.count.max(two.count) > LOPSIDED * one.count.min(two.count));
    match (&unknowns[..], &obeying[..]) {
        ([], _) => Ok(None),
        (_, []) if could_be_full && !is_lopsided => Ok(None),
        // The gravity check will say where it floats.
        (_, []) => Ok(unknowns.iter().copied().max_by_key(|&index| symbols[index].count)),
        (_, &[only]) if !(could_be_full && is_fair_if_full) => Ok(Some(only)),
        (_, &[first, ..]) => {
            let cause = format!(
                "{} may be the empty cell or a piece",
                symbol_name(&cell_spelling(symbols[first].cell))
            );
            Err(Code::Ambiguous.because(cause).at(symbols[first].cell))
        }
    }
}

/// The symbols as read. One that the board does not show gets its usual spelling.
#[inline]
pub(super) fn spell(symbols: &[Symbol<'_>], roles: Roles) -> Symbols {
    let has = |key| symbols.iter().any(|symbol| symbol.key == key);
    let usual = match () {
        () if has("x") || has("o") => [".", "x", "o"],
        () if has("r") || has("y") => [".", "R", "Y"],
        () if has("0") || has("-1") => ["0", "1", "2"],
        () => ["+", "1", "2"],
    };
    let mut names = usual.map(Cow::Borrowed);
    for (symbol, role) in symbols.iter().zip(roles) {
        let name = &mut names[usize::from(role)];
        if name != symbol.cell {
            *name = match &*cell_spelling(symbol.cell) {
                "" => " ".into(),
                "-1" => "-1".into(),
                same if name == same => continue,
                other => other.to_owned().into(),
            };
        }
    }
    Symbols(names)
}
