//! A hand of any domino game, and a match. Moves come and go as a record writes them.

use linecall::dominoes::{self, Deed, Ending, Joined, Layout, On, Step, Tile};
use linecall_records::reports::{AwardReport, OwnHand, OwnMove};
use linecall_records::{Picture, Task};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::datum::{Index, datum_of};
use crate::errors::{bad_setting, illegal, unreadable};
use crate::options::options;
use crate::play::{Pair, Train, covered, pairs, tile, to_json};
use crate::results::as_lists;

fn step(written: &Bound<'_, PyAny>) -> PyResult<Step> {
    datum_of(written)?.to_step().map_err(unreadable)
}

fn written<'py>(py: Python<'py>, steps: &[Step]) -> PyResult<Bound<'py, PyAny>> {
    as_lists(pythonize::pythonize(py, &OwnMove::all(steps))?)
}

/// Each tile in the order of play, with the index of the one that it touches.
fn laid(layout: &Layout) -> Vec<(Pair, Option<usize>)> {
    let numbers = |joined: &Joined| match (joined.numbers, joined.touches) {
        ([left, right], None) => (left.min(right), left.max(right)),
        (numbers, _) => numbers.into(),
    };
    layout.tiles().iter().map(|joined| (numbers(joined), joined.touches)).collect()
}

/// Each open end, as its tile and its number.
fn ends(layout: &Layout) -> Vec<(Pair, u8)> {
    layout.ends().iter().map(|end| (end.tile.numbers().into(), end.number)).collect()
}

/// A move as Python's `Hand` has it: a seat, `tile`, `draw` or `pass`, the tile, and the number covered.
type LineMove = (usize, &'static str, Option<Pair>, Option<u8>);

fn line_move(Step { seat, deed, .. }: Step) -> LineMove {
    let (kind, tile, on) = match deed {
        Deed::Play(tile, on) => ("tile", Some(tile), on.and_then(|on| on.covered_by(tile))),
        Deed::Draw(tile) => ("draw", tile, None),
        Deed::Pass => ("pass", None, None),
    };
    (seat, kind, tile.map(|tile| tile.numbers().into()), on)
}

/// The engine of Python's `Round` and `Hand`. The methods that end in `_in_line` are for `Hand`.
#[pyclass(module = "linecall._native")]
pub(crate) struct Round(dominoes::Round);

impl Round {
    fn make(&mut self, next: Step) -> PyResult<Step> {
        self.0.apply(next).map_err(|why| illegal(why.code(), why, Some(self.0.moves().len())))
    }
}

#[pymethods]
impl Round {
    #[new]
    fn new(
        hands: Vec<Vec<Bound<'_, PyAny>>>,
        settings: &Bound<'_, PyDict>,
        is_line: bool,
    ) -> PyResult<Round> {
        let rules = options(Task::DominoesAudit, settings)?.tiles.rules();
        let hands: Vec<Vec<Tile>> =
            hands.iter().map(|hand| hand.iter().map(tile).collect()).collect::<PyResult<_>>()?;
        if is_line && rules.fives.is_some() {
            return Err(bad_setting(
                "rules: a Hand is a single line; for the Fives games, use Round",
            ));
        }
        dominoes::Round::deal(rules, &hands)
            .map(Round)
            .map_err(|why| illegal("bad_deal", why, None))
    }

    fn apply<'py>(&mut self, next: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        written(next.py(), &[self.make(step(next)?)?])?.get_item(0)
    }

    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.undo().map(|last| written(py, &[last])?.get_item(0)).transpose()
    }

    fn copy(&self) -> Round {
        Round(self.0.clone())
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        written(py, &self.0.legal_moves())
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        written(py, self.0.moves())
    }

    /// Returns the move as it was given, with its tile as a pair.
    fn apply_in_line(
        &mut self,
        seat: Index,
        kind: &str,
        written: &Bound<'_, PyAny>,
        on: Option<Index>,
    ) -> PyResult<LineMove> {
        let deed = match kind {
            "tile" => Deed::Play(tile(written)?, covered(on).map(On::Number)),
            "draw" => Deed::Draw(Some(tile(written)?)),
            _ => Deed::Pass,
        };
        let next = Step::new(seat.0, deed);
        self.make(next).map(|_| line_move(next))
    }

    fn undo_in_line(&mut self) -> bool {
        self.0.undo().is_some()
    }

    fn legal_moves_in_line(&self) -> Vec<LineMove> {
        self.0.legal_moves().into_iter().map(line_move).collect()
    }

    /// The two open numbers, the lower first. A lone double is one end that shows its number twice.
    fn open_ends_in_line(&self) -> Vec<Pair> {
        let numbers = || self.0.layout().ends().iter().map(|end| end.number);
        numbers().min().zip(numbers().max()).into_iter().collect()
    }

    fn train(&self) -> Train {
        Train(self.0.layout().to_train())
    }

    fn turn(&self) -> Option<usize> {
        self.0.turn()
    }

    /// The ending, the winner and the points.
    fn result(&self) -> Option<(&'static str, Option<usize>, u32)> {
        self.0
            .result()
            .map(|result| (Ending::Finished(result).name(), result.winner, result.points))
    }

    fn scored(&self) -> Vec<u32> {
        self.0.scored().into()
    }

    fn awards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &AwardReport::all(&self.0.awards()))?)
    }

    /// Whether the lead lies with its higher number at the left.
    fn is_lead_reversed(&self) -> bool {
        self.0.moves().first().is_some_and(|lead| lead.is_reversed)
    }

    fn count(&self) -> u32 {
        self.0.layout().count()
    }

    fn held(&self) -> Vec<Vec<Pair>> {
        (0..self.0.dealt().len()).map(|seat| pairs(self.0.held(seat).iter().copied())).collect()
    }

    fn boneyard(&self) -> Vec<Pair> {
        pairs(self.0.boneyard().iter().copied())
    }

    fn layout(&self) -> Vec<(Pair, Option<usize>)> {
        laid(self.0.layout())
    }

    fn open_ends(&self) -> Vec<(Pair, u8)> {
        ends(self.0.layout())
    }

    fn picture(&self) -> String {
        to_json(&Picture::of_layout(self.0.layout()))
    }
}

#[pyclass(module = "linecall._native")]
pub(crate) struct Match(dominoes::Match);

#[pymethods]
impl Match {
    #[new]
    fn new(players: Index, seed: u64, settings: &Bound<'_, PyDict>) -> PyResult<Match> {
        let tiles = options(Task::DominoesAudit, settings)?.tiles;
        let target = tiles.target.ok_or_else(|| bad_setting("a match needs a target"))?;
        let game = dominoes::Match::new(tiles.rules(), players.0, target, tiles.next_lead(), seed);
        game.map(Match).map_err(|why| illegal("bad_deal", why, None))
    }

    fn apply<'py>(&mut self, next: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let made = self
            .0
            .apply(step(next)?)
            .map_err(|why| illegal(why.code(), why, Some(self.0.round().moves().len())))?;
        written(next.py(), &[made])?.get_item(0)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        written(py, &self.0.legal_moves())
    }

    fn view<'py>(&self, py: Python<'py>, seat: Index) -> PyResult<Bound<'py, PyDict>> {
        let (view, fields) = (self.0.view(seat.0), PyDict::new(py));
        if seat.0 >= view.tiles_held.len() {
            return Err(bad_setting("there is no such seat"));
        }
        fields.set_item("seat", seat.0)?;
        fields.set_item("round", view.round)?;
        fields.set_item("turn", view.turn)?;
        fields.set_item("held", pairs(view.held))?;
        fields.set_item("tiles_held", view.tiles_held)?;
        fields.set_item("boneyard", view.boneyard)?;
        fields.set_item("layout", laid(&view.layout))?;
        fields.set_item("open_ends", ends(&view.layout))?;
        fields.set_item("moves", written(py, &view.moves)?)?;
        fields.set_item("legal_moves", written(py, &view.legal_moves)?)?;
        fields.set_item("totals", view.totals)?;
        Ok(fields)
    }

    fn turn(&self) -> Option<usize> {
        self.0.turn()
    }

    fn winner(&self) -> Option<usize> {
        self.0.winner()
    }

    fn totals(&self) -> Vec<u32> {
        self.0.totals().into()
    }

    fn record<'py>(
        &self,
        py: Python<'py>,
        players: Option<Vec<String>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        as_lists(pythonize::pythonize(py, &OwnHand::of_match(self.0.record(), players))?)
    }

    fn picture(&self) -> String {
        to_json(&Picture::of_layout(self.0.round().layout()))
    }
}
