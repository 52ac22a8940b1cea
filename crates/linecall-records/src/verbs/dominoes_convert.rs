//! A domino record in linecall's own form.

use linecall::dominoes::{Action, Claim, Move, Preset, Tile};
use serde::Serialize;

use super::converted::Converted;
use super::dominoes_audit::{self, AuditedHand};
use super::dominoes_judge::JudgedTiles;
use super::ruling::{Report, Ruling, report};
use super::verb::{Rule, Verb};
use crate::model::column::typed_struct;
use crate::model::record::TileRecord;

pub(super) const VERB: Verb = Verb {
    name: "dominoes convert",
    rule: Rule::Tiles(|record, context| {
        let ruling: Box<dyn Ruling> = match record.hand {
            Some(_) => Box::new(AuditedHand::new(record)?),
            None => Box::new(JudgedTiles::new(record)?),
        };
        context.deliver(&Converted { ruling, record: OwnHand::new(record) })
    }),
    fields: OwnHand::FIELDS,
    columns: OwnHand::columns,
    first_fields: OwnHand::FIELDS.len(),
    ..dominoes_audit::VERB
};

report! {
    /// What `dominoes convert` writes: a hand with all its rules, or else just tiles.
    OwnHand {
        /// The highest number of the set.
        set: u8,
        /// The tiles in the order played, if the record is no hand.
        tiles: Option<Vec<[u8; 2]>>,
        /// The preset that the settings change.
        rules: Option<&'static str>,
        /// The tiles dealt to each seat, if that is not the usual number.
        hand_size: Option<usize>,
        /// How many tiles cannot be drawn.
        reserve: Option<usize>,
        /// What the winners score.
        points: Option<&'static str>,
        /// Who wins a blocked hand.
        block_winner: Option<&'static str>,
        /// Who opens.
        opener: Option<&'static str>,
        /// The deal.
        hands: Option<Vec<Vec<[u8; 2]>>>,
        /// The moves, legal or not.
        moves: Option<Vec<OwnMove>>,
        /// The claimed result.
        result: Option<OwnResult>,
    }
}

/// A move, which has one of `tile`, `draw` and `pass`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OwnMove {
    /// The seat.
    pub player: usize,
    /// The tile laid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<[u8; 2]>,
    /// The number that it covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<u8>,
    /// The tile drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw: Option<[u8; 2]>,
    /// True for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<bool>,
}

typed_struct!(OwnMove { "player": player, "tile": tile, "on": on, "draw": draw, "pass": pass });

/// What a record says of its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OwnResult {
    /// The winning side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
    /// What it scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    /// Whether a tie is claimed.
    pub tie: bool,
}

typed_struct!(OwnResult { "winner": winner, "points": points, "tie": tie });

impl OwnHand {
    fn new(record: &TileRecord) -> OwnHand {
        let pairs = |tiles: &Vec<Tile>| tiles.iter().map(|tile| tile.numbers()).collect();
        let (hand, rules) = (record.hand.as_deref(), record.hand.as_ref().map(|hand| hand.rules));
        let own_move = |&Move { seat: player, action }: &Move| match action {
            Action::Play { tile, on } => {
                OwnMove { player, tile: Some(tile.numbers()), on, ..OwnMove::default() }
            }
            Action::Draw(tile) => {
                OwnMove { player, draw: Some(tile.numbers()), ..OwnMove::default() }
            }
            Action::Pass => OwnMove { player, pass: Some(true), ..OwnMove::default() },
        };
        let preset = rules.map(|rules| match (rules.teams, rules.drawing) {
            (true, _) if rules.set.highest() == 9 => Preset::Cuban,
            (true, _) => Preset::Partnership,
            (false, true) => Preset::Draw,
            (false, false) => Preset::Block,
        });
        let claim = hand.map(|hand| hand.claim).filter(|claim| *claim != Claim::default());
        OwnHand {
            set: record.set.highest(),
            tiles: hand.is_none().then(|| pairs(&record.tiles)),
            rules: preset.map(Preset::name),
            hand_size: rules.and_then(|rules| rules.hand_size),
            reserve: rules.map(|rules| rules.reserve),
            points: rules.map(|rules| rules.points.name()),
            block_winner: rules.map(|rules| rules.block_winner.name()),
            opener: rules.map(|rules| rules.opener.name()),
            hands: hand.map(|hand| hand.hands.iter().map(pairs).collect()),
            moves: hand.map(|hand| hand.moves.iter().map(own_move).collect()),
            result: claim.map(|claim| OwnResult {
                winner: claim.winner.flatten(),
                points: claim.points,
                tie: claim.winner == Some(None),
            }),
        }
    }
}
