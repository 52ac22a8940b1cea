//! A domino record in linecall's own form.

use linecall::dominoes::{
    Call, Claim, Deed, End, FivesUnit, MatchRecord, On, Preset, Remaining, RoundRecord, ScoreLine,
    Step, Tile,
};
use serde::Serialize;

use super::audited_play::AuditedPlay;
use super::converted::Converted;
use super::dominoes_audit;
use super::dominoes_judge::JudgedTiles;
use super::ruling::{Report, Ruling, report};
use super::verb::{FORMS_OF_RECORDS, Rule, Verb};
use crate::model::column::{Column, Typed, typed_struct};
use crate::model::record::{Hands, Play, TileRecord};

pub(super) const VERB: Verb = Verb {
    name: "dominoes convert",
    about: Some("Write each record in linecall's own form"),
    examples: &["hands.jsonl --only clean --output clean.parquet"],
    forms: FORMS_OF_RECORDS,
    rule: Rule::Tiles(|record, context| {
        let ruling: Box<dyn Ruling> = match record.hand {
            Some(_) => Box::new(AuditedPlay::new(record)?),
            None => Box::new(JudgedTiles::new(record)?),
        };
        context.deliver(&Converted { ruling, record: OwnHand::new(record) })
    }),
    report: OwnHand::SCHEMA,
    first_fields: 17,
    record_starts: &[&["set", "tiles"], &["set", "rules", "teams", "hand_size", "reserve"]],
    ..dominoes_audit::VERB
};

report! {
    /// What `dominoes convert` writes: a hand or a match with all its rules, or else just tiles.
    OwnHand {
        /// The highest number of the set.
        set: u8,
        /// The tiles in the order played, if the record has nothing else.
        tiles: Option<Vec<[u8; 2]>>,
        /// The preset that the settings change.
        rules: Option<&'static str>,
        /// Whether four play as two teams.
        teams: Option<bool>,
        /// The tiles dealt to each seat.
        hand_size: Option<usize>,
        /// How many tiles cannot be drawn.
        reserve: Option<usize>,
        /// What the winners score.
        points: Option<&'static str>,
        /// Who wins a blocked hand.
        block_winner: Option<&'static str>,
        /// Who opens.
        opener: Option<&'static str>,
        /// The bonus for a last tile that fits both ends.
        capicua: Option<u32>,
        /// The total that wins a match.
        target: Option<u32>,
        /// Who leads each later hand of a match.
        next_lead: Option<&'static str>,
        /// The names of the seats. With no deal and no names, they are the seats' numbers.
        players: Option<Vec<String>>,
        /// A hand's deal.
        hands: Option<Vec<Vec<[u8; 2]>>>,
        /// Its moves, legal or not.
        moves: Option<Vec<OwnMove>>,
        /// The hands of a match.
        rounds: Option<Vec<OwnRound>>,
        /// The claimed result.
        result: Option<OwnResult>,
        /// What each seat of a hand was left with.
        remaining: Option<Vec<Option<OwnRemaining>>>,
        /// Which last tiles earn the capicúa. This and the settings below are left out where they are the default.
        capicua_kind: Option<&'static str>,
        /// The bonus for going out with 0-0.
        chuchazo: Option<u32>,
        /// The bonus for a tile on which all the others pass.
        all_pass: Option<u32>,
        /// The bonus for a lead on which the next seat passes.
        opening_pass: Option<u32>,
        /// The bonuses for winning the first hands of a match.
        hand_bonuses: Option<Vec<u32>>,
        /// Who wins a block with equal pips.
        block_tie: Option<&'static str>,
        /// 5 if a five scores one point.
        fives_unit: Option<u32>,
        /// The order in which a hand's boneyard is drawn.
        boneyard: Option<Vec<[u8; 2]>>,
    }
}

/// Declares a part of a record, which leaves out of JSON each field that it lacks.
macro_rules! part {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $key:literal $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        pub struct $name { $($(#[$field_doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)* }

        typed_struct!($name { $($key: $field),* });
    };
}

part! {
    /// A move, which has one of `tile`, `draw` and `pass`.
    OwnMove {
        /// The seat.
        "player" player: usize,
        /// The tile laid.
        "tile" tile: [u8; 2],
        /// The number that it covers, or the tile that it touches.
        "on" on: NumberOrTile,
        /// The tile drawn, or true.
        "draw" draw: NumberOrTile,
        /// True for a pass.
        "pass" pass: bool,
        /// What it scores.
        "score" score: i64,
        /// `left` or `right`.
        "end" end: &'static str,
    }
}

part! {
    /// A hand of a match.
    OwnRound {
        /// The deal.
        "hands" hands: Vec<Vec<[u8; 2]>>,
        /// The moves.
        "moves" moves: Vec<OwnMove>,
        /// The claimed result.
        "result" result: OwnResult,
        /// What each seat was left with.
        "remaining" remaining: Vec<Option<OwnRemaining>>,
        /// The order in which the boneyard is drawn.
        "boneyard" boneyard: Vec<[u8; 2]>,
    }
}

part! {
    /// What a record says of its result.
    OwnResult {
        /// The winning side.
        "winner" winner: usize,
        /// What it scored at the end of a hand.
        "points" points: i64,
        /// Whether a hand is said to be tied.
        "tie" tie: bool,
        /// What each side has at the end of a match.
        "totals" totals: Vec<i64>,
        /// What was called out at the last tile.
        "call" call: &'static str,
        /// The scores that were written down for a hand.
        "lines" lines: Vec<OwnLine>,
        /// What each side has after this hand of a match.
        "totals_after" totals_after: Vec<i64>,
    }
}

part! {
    /// A score as it was written down.
    OwnLine {
        /// Whose it is.
        "side" side: usize,
        /// The numbers that are added.
        "parts" parts: Vec<i64>,
        /// What they are said to make.
        "points" points: i64,
        /// True for a bonus for passes.
        "passes" passes: bool,
    }
}

/// What a seat was left with. In a typed table it is text, such as `[[3, 3]]` or `11 pips`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum OwnRemaining {
    /// Its tiles.
    Tiles(Vec<[u8; 2]>),
    /// Their pips.
    Pips(u32),
}

impl Typed for OwnRemaining {
    fn column() -> Column {
        String::column()
    }

    fn append_to(&self, column: &mut Column) {
        match self {
            OwnRemaining::Tiles(tiles) => format!("{tiles:?}").append_to(column),
            OwnRemaining::Pips(pips) => format!("{pips} pips").append_to(column),
        }
    }
}

/// A value that is of several types in JSON, and so is text in a typed table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum NumberOrTile {
    /// A number of a tile.
    Number(u8),
    /// A tile, as in `5-5`.
    Tile(String),
    /// True, for a tile that was not seen.
    Unseen(bool),
}

impl Typed for NumberOrTile {
    fn column() -> Column {
        String::column()
    }

    fn append_to(&self, column: &mut Column) {
        match self {
            NumberOrTile::Number(number) => number.to_string().append_to(column),
            NumberOrTile::Tile(tile) => tile.append_to(column),
            NumberOrTile::Unseen(flag) => flag.to_string().append_to(column),
        }
    }
}

impl OwnMove {
    /// Each tile has its lower number first, but a lead lies as it does if a move says left or right.
    pub fn all(steps: &[Step]) -> Vec<OwnMove> {
        let mut moves: Vec<_> = steps.iter().map(|&step| OwnMove::of(step)).collect();
        if steps.first().is_some_and(|lead| lead.is_reversed)
            && steps.iter().any(|step| step.end.is_some())
        {
            moves[0].tile.iter_mut().for_each(|tile| tile.reverse());
        }
        moves
    }

    fn of(step: Step) -> OwnMove {
        let (own, tile) = (
            OwnMove {
                player: Some(step.seat),
                score: step.score,
                end: step.end.map(End::name),
                ..OwnMove::default()
            },
            |tile: Tile| NumberOrTile::Tile(tile.to_string()),
        );
        let end = |on| match on {
            On::Number(number) => NumberOrTile::Number(number),
            On::Tile(touched) => tile(touched),
        };
        match step.deed {
            Deed::Play(played, on) => {
                OwnMove { tile: Some(played.numbers()), on: on.map(end), ..own }
            }
            Deed::Draw(drawn) => {
                OwnMove { draw: Some(drawn.map_or(NumberOrTile::Unseen(true), tile)), ..own }
            }
            Deed::Pass => OwnMove { pass: Some(true), ..own },
        }
    }
}

/// A value, unless it is the default.
fn some<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}

fn pairs(tiles: &[Tile]) -> Vec<[u8; 2]> {
    tiles.iter().map(|tile| tile.numbers()).collect()
}

impl OwnRound {
    fn new(hand: &RoundRecord) -> OwnRound {
        let Claim { winner, points } = hand.claim;
        let line = |line: &ScoreLine| OwnLine {
            side: Some(line.side),
            parts: some(line.parts.clone()),
            points: Some(line.points),
            passes: some(line.is_for_passes),
        };
        let remaining = |held: &Remaining| match held {
            Remaining::Unknown => None,
            Remaining::Tiles(tiles) => Some(OwnRemaining::Tiles(pairs(tiles))),
            Remaining::Pips(pips) => Some(OwnRemaining::Pips(*pips)),
        };
        OwnRound {
            hands: hand
                .hands
                .as_ref()
                .map(|hands| hands.iter().map(|tiles| pairs(tiles)).collect()),
            moves: Some(OwnMove::all(&hand.moves)),
            boneyard: some(pairs(&hand.boneyard)),
            remaining: some(hand.remaining.iter().map(remaining).collect()),
            result: (hand.has_claim() || hand.totals.is_some()).then_some(OwnResult {
                call: hand.call.map(|call| Call::NAMES[call as usize]),
                lines: some(hand.lines.iter().map(line).collect()),
                totals_after: hand.totals.clone(),
                winner: winner.flatten(),
                points,
                tie: Some(winner == Some(None)),
                totals: None,
            }),
        }
    }
}

impl OwnHand {
    /// A match, with its players' names if it has them.
    pub fn of_match(record: MatchRecord, players: Option<Vec<String>>) -> OwnHand {
        OwnHand::new(&TileRecord::of_play(
            Play { players, hands: Hands::Match(record) },
            Default::default(),
        ))
    }

    fn new(record: &TileRecord) -> OwnHand {
        let play = record.hand.as_deref();
        let first = play.and_then(|play| play.hands.all().first());
        let rules = first.map(|hand| hand.rules);
        let (hand, of_match) = match play.map(|play| &play.hands) {
            Some(Hands::One(hand)) => (OwnRound::new(hand), None),
            Some(Hands::Match(hands)) => (OwnRound::default(), Some(hands)),
            None => Default::default(),
        };
        let preset = rules.map(|rules| match (rules.fives, rules.drawing, rules.teams) {
            (Some(fives), ..) => fives.name(),
            (None, true, _) => Preset::Draw.name(),
            (None, false, true) if rules.set.highest() == 9 => Preset::Cuban.name(),
            (None, false, true) => Preset::Partnership.name(),
            (None, false, false) => Preset::Block.name(),
        });
        let numbers = || {
            first
                .filter(|hand| hand.hands.is_none())
                .map(|hand| (0..hand.players.min(8)).map(|seat| seat.to_string()).collect())
        };
        let claimed = of_match.map(|hands| OwnResult {
            winner: hands.winner,
            totals: hands.totals.clone(),
            ..OwnResult::default()
        });
        OwnHand {
            set: record.set.highest(),
            tiles: play.is_none().then(|| pairs(&record.tiles)),
            rules: preset,
            teams: rules.map(|rules| rules.teams),
            hand_size: first.map(|hand| hand.rules.tiles_each(hand.players)),
            reserve: rules.map(|rules| rules.reserve),
            points: rules.map(|rules| rules.points.name()),
            block_winner: rules.map(|rules| rules.block_winner.name()),
            opener: rules.map(|rules| rules.opener.name()),
            capicua: rules.map(|rules| rules.capicua),
            target: of_match.and_then(|hands| hands.target),
            next_lead: of_match.map(|hands| hands.next_lead.name()),
            players: play.and_then(|play| play.players.clone()).or_else(numbers),
            hands: hand.hands,
            moves: hand.moves,
            remaining: hand.remaining,
            boneyard: hand.boneyard,
            capicua_kind: rules.and_then(|rules| some(rules.capicua_kind)).map(|kind| kind.name()),
            chuchazo: rules.and_then(|rules| some(rules.chuchazo)),
            all_pass: rules.and_then(|rules| some(rules.all_pass)),
            opening_pass: rules.and_then(|rules| some(rules.opening_pass)),
            hand_bonuses: rules.and_then(|rules| {
                Some(
                    rules.hand_bonuses
                        [..=rules.hand_bonuses.iter().rposition(|&bonus| bonus > 0)?]
                        .into(),
                )
            }),
            block_tie: rules.and_then(|rules| some(rules.block_tie)).map(|who| who.name()),
            fives_unit: rules.filter(|rules| rules.fives_unit == FivesUnit::Five).map(|_| 5),
            rounds: of_match.map(|hands| hands.rounds.iter().map(OwnRound::new).collect()),
            result: hand.result.or(claimed.filter(|claimed| *claimed != OwnResult::default())),
        }
    }
}
