//! What the verbs that look into a hand of dominoes share: the hand, its seats, and its moves as they report them.

use linecall::dominoes::{DealCount, Deed, History, NoValue, On, Step};
use serde::{Serialize, Serializer};

use super::audited_hand::AuditedHand;
use super::audited_play::AuditedPlay;
use crate::model::column::{Column, Typed, typed_struct};
use crate::model::options::Options;
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::name_key;
use crate::model::words::{listed, quote};

/// A move: a tile and the number that it covers, a pass or a draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MoveReport {
    /// In a line of play, its seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
    /// The tile that is laid, with its lower number first.
    pub tile: Option<[u8; 2]>,
    /// The number that it covers; none for a lead.
    pub on: Option<u8>,
    /// In a game of Fives, the tile that it touches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touches: Option<[u8; 2]>,
    /// True for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<bool>,
    /// True for a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw: Option<bool>,
    /// Among options, the value of the position after it, with what it scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
}

typed_struct!(MoveReport { "player": player, "tile": tile, "on": on, "touches": touches, "pass": pass, "draw": draw, "value": value });

/// A number of deals. In JSON it is whole unless it is 2¹²⁸ or more, and in a typed table it is a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealsReport(pub DealCount);

impl Serialize for DealsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0.exact {
            Some(exact) => match u64::try_from(exact) {
                Ok(small) => serializer.serialize_u64(small),
                Err(_) => serializer.serialize_u128(exact),
            },
            None => serializer.serialize_f64(self.0.rounded),
        }
    }
}

impl Typed for DealsReport {
    fn column() -> Column {
        f64::column()
    }

    fn append_to(&self, column: &mut Column) {
        self.0.rounded.append_to(column);
    }
}

impl AuditedHand<'_> {
    pub(super) fn move_report(&self, step: Step) -> MoveReport {
        let (on, touches) = match step.deed {
            Deed::Play(tile, Some(on @ On::Tile(touched))) => {
                (on.covered_by(tile), self.record.rules.fives.map(|_| touched.numbers()))
            }
            _ => (None, None),
        };
        let (pass, draw) = (
            (step.deed == Deed::Pass).then_some(true),
            matches!(step.deed, Deed::Draw(_)).then_some(true),
        );
        MoveReport {
            player: None,
            tile: step.tile().map(|tile| tile.numbers()),
            on,
            touches,
            pass,
            draw,
            value: None,
        }
    }

    /// As in `3-5 on 5`.
    pub(super) fn move_in_words(&self, step: Step) -> String {
        match self.move_report(step) {
            MoveReport { tile: Some([a, b]), touches: Some([c, d]), .. } => {
                format!("{a}-{b} on {c}-{d}")
            }
            MoveReport { tile: Some([a, b]), on: Some(on), .. } => format!("{a}-{b} on {on}"),
            MoveReport { tile: Some([a, b]), .. } => format!("{a}-{b}"),
            MoveReport { pass, .. } => if pass.is_some() { "a pass" } else { "a draw" }.into(),
        }
    }

    /// The seat that the options ask about. A name goes before a number.
    pub(super) fn asked_seat(&self, options: &Options) -> Result<Option<usize>> {
        let (Some(asked), seats) = (&options.solve.seat, 0..self.record.players) else {
            return Ok(None);
        };
        let named = self
            .names
            .and_then(|names| names.iter().position(|name| name_key(name) == name_key(asked)));
        named.or(asked.parse().ok()).filter(|seat| seats.contains(seat)).map(Some).ok_or_else(
            || {
                let known = Vec::from_iter(seats.take(4).map(|seat| self.seat(seat)));
                Code::BadField.because(format!(
                    "no seat is {}; this hand has {}",
                    quote(asked),
                    listed(&known, "and")
                ))
            },
        )
    }

    pub(super) fn no_value(&self, why: NoValue) -> Problem {
        match why {
            NoValue::UnknownHand(seat) => Code::NoPosition.because(format!(
                "a value needs every hand, and that of {} is not known",
                self.seat(seat)
            )),
            NoValue::FalseHand(seat) => Code::NoPosition.because(format!(
                "the moves do not fit the hand that is given for {}",
                self.seat(seat)
            )),
            NoValue::UnknownOrder => Code::NoPosition
                .because(why.to_string())
                .with_hint("list its tiles under `boneyard`, in the order in which they are drawn"),
            NoValue::UnnamedEnd(_) => Code::Ambiguous
                .because(why.to_string())
                .with_hint("say what it went on, as in `3-5 on 5`"),
            _ => Code::NoPosition.because(why.to_string()),
        }
    }
}

/// The last hand of a record.
#[derive(Clone)]
pub(super) struct HandInPlay<'a> {
    pub(super) audited: AuditedPlay<'a>,
    index: usize,
    pub(super) history: History,
}

impl<'a> HandInPlay<'a> {
    pub(super) fn new(audited: AuditedPlay<'a>) -> Result<HandInPlay<'a>> {
        let (index, hand) = audited
            .hands()
            .enumerate()
            .last()
            .ok_or_else(|| Code::NoPosition.because("this match has no hand"))?;
        if hand.record.is_only_a_result() {
            let which = if index > 0 { "the last hand of this match" } else { "this hand" };
            return Err(Code::NoPosition.because(format!("{which} has a result, and no moves")));
        }
        if let Some(last) = audited.winning_move(index).filter(|_| hand.audit.finish.is_none()) {
            let cause =
                format!("the match is over: move {} of its last hand reached the target", last + 1);
            return Err(Code::NoPosition.because(cause));
        }
        let history = audited.history(index).map_err(|why| hand.no_value(why))?;
        Ok(HandInPlay { audited, index, history })
    }

    pub(super) fn hand(&self) -> AuditedHand<'_> {
        self.audited.hand(self.index).expect("it was found among the hands")
    }

    /// Which hand of a match it is.
    pub(super) fn round(&self) -> Option<usize> {
        self.audited.of_match().map(|_| self.index)
    }

    pub(super) fn owned(&self) -> HandInPlay<'static> {
        HandInPlay {
            audited: self.audited.owned(),
            index: self.index,
            history: self.history.clone(),
        }
    }
}
