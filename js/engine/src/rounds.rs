//! A hand of dominoes and a match, move by move. Moves come and go as a record writes them.

use linecall::dominoes::{self, Ending, Layout, Step, Tile};
use linecall_records::reports::{AwardReport, OwnHand, OwnMove};
use linecall_records::{Datum, Picture, Task, svg};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};
use crate::options::{Given, expected};
use crate::{list, object, to_json};

fn items(list: Option<Datum>) -> Option<Vec<Datum>> {
    match list? {
        Datum::List(items) => Some(items),
        Datum::Integers(items) => Some(items.into_iter().map(Datum::Integer).collect()),
        _ => None,
    }
}

fn pairs(tiles: &[Tile]) -> Vec<[u8; 2]> {
    tiles.iter().map(|tile| tile.numbers()).collect()
}

fn written(step: Step) -> String {
    to_json(&OwnMove::all(&[step])[0])
}

/// What every seat sees of the tiles that were played.
fn table(layout: &Layout) -> String {
    let tiles = layout
        .tiles()
        .iter()
        .map(|it| object(&[("tile", to_json(&it.numbers)), ("touches", to_json(&it.touches))]));
    let ends = layout.ends().iter().map(|it| {
        object(&[("tile", to_json(&it.tile.numbers())), ("number", to_json(&it.number))])
    });
    object(&[("tiles", list(tiles)), ("ends", list(ends)), ("count", to_json(&layout.count()))])
}

#[wasm_bindgen]
pub struct Round(dominoes::Round);

#[wasm_bindgen]
impl Round {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Round> {
        let (mut given, no_deal) =
            (Given::new(options)?, || expected("hands", "a list of tiles for each seat"));
        let tiles = |hand| {
            items(Some(hand)).ok_or_else(no_deal)?.iter().map(|tile| Ok(tile.to_tile()?)).collect()
        };
        let hands = items(given.take("hands")).ok_or_else(no_deal)?.into_iter().map(tiles);
        let hands: Vec<Vec<Tile>> = hands.collect::<Result<_>>()?;
        let rules = given.into_options(Task::DominoesAudit)?.tiles.rules();
        dominoes::Round::deal(rules, &hands).map(Round).map_err(|why| Failure::new("bad_deal", why))
    }

    pub fn apply(&mut self, next: &str) -> Result<String> {
        let made = self.0.apply(Datum::from_json(next)?.to_step()?);
        made.map(written).map_err(|why| Failure::new(why.code(), why))
    }

    pub fn undo(&mut self) -> String {
        self.0.undo().map_or("null".into(), written)
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        to_json(&OwnMove::all(&self.0.legal_moves()))
    }

    pub fn moves(&self) -> String {
        to_json(&OwnMove::all(self.0.moves()))
    }

    pub fn turn(&self) -> Option<usize> {
        self.0.turn()
    }

    pub fn result(&self) -> String {
        let Some(result) = self.0.result() else { return "null".into() };
        object(&[
            ("ending", to_json(Ending::Finished(result).name())),
            ("winner", to_json(&result.winner)),
            ("points", to_json(&result.points)),
        ])
    }

    pub fn awards(&self) -> String {
        to_json(&AwardReport::all(&self.0.awards()))
    }

    pub fn scored(&self) -> Vec<u32> {
        self.0.scored().into()
    }

    pub fn held(&self) -> String {
        to_json(&Vec::from_iter((0..self.0.dealt().len()).map(|seat| pairs(self.0.held(seat)))))
    }

    pub fn boneyard(&self) -> String {
        to_json(&pairs(self.0.boneyard()))
    }

    pub fn layout(&self) -> String {
        table(self.0.layout())
    }

    pub fn svg(&self) -> String {
        svg(&Picture::of_layout(self.0.layout()), &[])
    }
}

#[wasm_bindgen]
pub struct Match {
    game: dominoes::Match,
    names: Option<Vec<String>>,
}

#[wasm_bindgen]
impl Match {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Match> {
        let (mut given, no_players) =
            (Given::new(options)?, || expected("players", "their number, or their names"));
        let name = |name| if let Datum::Text(name) = name { Some(name) } else { None };
        let (seats, names) = match given.take("players") {
            Some(Datum::Integer(seats)) => {
                (usize::try_from(seats).map_err(|_| no_players())?, None)
            }
            names => {
                let names = items(names).and_then(|names| names.into_iter().map(name).collect());
                let names: Vec<_> = names.ok_or_else(no_players)?;
                (names.len(), Some(names))
            }
        };
        let seed = match given.take("seed") {
            // A larger number has lost digits, so it must come as a BigInt's text.
            Some(Datum::Integer(seed)) => u64::try_from(seed).ok().filter(|&seed| seed < 1 << 53),
            Some(Datum::Text(digits)) => digits.parse().ok(),
            _ => None,
        };
        let seed =
            seed.ok_or_else(|| expected("seed", "a whole number from 0, or a BigInt below 2⁶⁴"))?;
        let tiles = given.into_options(Task::DominoesAudit)?.tiles;
        let target =
            tiles.target.ok_or_else(|| Failure::new("missing_field", "a match needs a target"))?;
        let game = dominoes::Match::new(tiles.rules(), seats, target, tiles.next_lead(), seed);
        Ok(Match { game: game.map_err(|why| Failure::new("bad_deal", why))?, names })
    }

    pub fn apply(&mut self, next: &str) -> Result<String> {
        let made = self.game.apply(Datum::from_json(next)?.to_step()?);
        made.map(written).map_err(|why| Failure::new(why.code(), why))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        to_json(&OwnMove::all(&self.game.legal_moves()))
    }

    pub fn view(&self, seat: &str) -> Result<String> {
        let view = seat.parse().ok().map(|seat| (seat, self.game.view(seat)));
        let view = view.filter(|(seat, view)| *seat < view.tiles_held.len());
        let (seat, view) =
            view.ok_or_else(|| Failure::new("bad_field", "there is no such seat"))?;
        Ok(object(&[
            ("seat", to_json(&seat)),
            ("round", to_json(&view.round)),
            ("turn", to_json(&view.turn)),
            ("held", to_json(&pairs(&view.held))),
            ("tiles_held", to_json(&view.tiles_held)),
            ("boneyard", to_json(&view.boneyard)),
            ("layout", table(&view.layout)),
            ("moves", to_json(&OwnMove::all(&view.moves))),
            ("legal_moves", to_json(&OwnMove::all(&view.legal_moves))),
            ("totals", to_json(&view.totals)),
        ]))
    }

    pub fn turn(&self) -> Option<usize> {
        self.game.turn()
    }

    pub fn winner(&self) -> Option<usize> {
        self.game.winner()
    }

    pub fn totals(&self) -> Vec<u32> {
        self.game.totals().into()
    }

    pub fn record(&self) -> String {
        to_json(&OwnHand::of_match(self.game.record(), self.names.clone()))
    }

    pub fn svg(&self) -> String {
        svg(&Picture::of_layout(self.game.round().layout()), &[])
    }
}
