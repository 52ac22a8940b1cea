//! Reads the first boards of a source once ahead, so that what is assumed holds for all of them.

use std::sync::Arc;

use crate::formats::reading::ReadJob;
use crate::model::place::Origin;
use crate::model::problem::Problem;
use crate::model::record::{Record, Sink, SymbolsFrom};
use crate::model::request::Request;
use crate::model::spelling::cell_key;
use crate::model::symbols::{BoardConventions, Order};
use crate::notation::symbols::players_among;

/// The fewest boards that can show a cell order. In fewer, floating pieces may just be damage.
const LEAST_FOR_AN_ORDER: usize = 3;

#[derive(Default)]
struct Survey {
    boards: usize,
    /// The symbols that each board with no fixed ones shows, by role.
    symbols: Vec<[Option<String>; 3]>,
    /// For each board that floats, an order in which it would not.
    orders: Vec<Order>,
}

impl Sink for Survey {
    fn record(&mut self, _: Origin<'_>, record: Record<'_>) {
        let Record::Board(record) = record else { return };
        let (Some(grid), Some(symbols)) = (&record.game.board, &record.symbols) else { return };
        self.boards += 1;
        if record.symbols_from != SymbolsFrom::Rule {
            self.symbols.push([0, 1, 2].map(|role| {
                grid.cells().contains(&role).then(|| symbols.0[usize::from(role)].to_string())
            }));
        }
    }

    fn problem(&mut self, _: Origin<'_>, problem: Problem) {
        self.orders.extend(problem.obeyed_order());
    }
}

/// The different items, the commonest first, and of equals the earliest.
fn by_frequency<T, K: PartialEq>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, K, usize)> = Vec::new();
    for item in items {
        let key = key(&item);
        match counts.iter().position(|known| known.1 == key) {
            Some(index) => counts[index].2 += 1,
            None if counts.len() < 64 => counts.push((item, key, 1)),
            None => {}
        }
    }
    counts.sort_by_key(|&(_, _, count)| usize::MAX - count);
    counts.into_iter().map(|(item, _, count)| (item, count)).collect()
}

pub(super) fn conventions(sample: ReadJob, request: &Request) -> Option<Arc<BoardConventions>> {
    let mut survey = Survey::default();
    sample.read(request, &mut survey);
    let commonest = |roles: std::ops::Range<usize>| {
        let symbols = survey.symbols.iter().flat_map(|board| board[roles.clone()].iter().flatten());
        by_frequency(symbols, |symbol| cell_key(symbol).into_owned())
            .into_iter()
            .map(|(symbol, _)| symbol.as_str())
    };
    let empty = commonest(0..1).next();
    let pieces: Vec<_> = commonest(1..3).filter(|&piece| Some(piece) != empty).take(2).collect();
    let shows_both = |board: &[Option<String>; 3]| {
        pieces.iter().all(|piece| board.iter().flatten().any(|symbol| symbol == piece))
    };
    let [one, two] = players_among(&pieces, survey.symbols.iter().any(shows_both));

    let likeliest = by_frequency(survey.orders.iter().copied(), |&order| order).into_iter().next();
    let rival_order = likeliest
        .filter(|&(_, floating)| floating >= LEAST_FOR_AN_ORDER && floating > survey.boards)
        .map(|(order, _)| order);
    let has_conventions = !survey.symbols.is_empty() || rival_order.is_some();
    has_conventions.then(|| {
        Arc::new(BoardConventions { symbols: [empty.map(Into::into), one, two], rival_order })
    })
}
