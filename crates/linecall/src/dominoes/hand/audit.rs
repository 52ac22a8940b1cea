//! A recorded hand in a single line, and its audit, which is [`audit_round`]'s.

use super::play::{Action, Hand, Move};
use crate::dominoes::{Claim, Ending, Fault, MoveError, RoundRecord, Rules, Tile, audit_round};

/// A hand as someone wrote it down. Nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandRecord {
    /// The rules that it was played under.
    pub rules: Rules,
    /// The tiles dealt to each seat.
    pub hands: Vec<Vec<Tile>>,
    /// The moves. A seat that is skipped has passed.
    pub moves: Vec<Move>,
    /// The recorded result.
    pub claim: Claim,
}

impl HandRecord {
    /// A record that claims no result.
    pub fn new(rules: Rules, hands: Vec<Vec<Tile>>, moves: Vec<Move>) -> HandRecord {
        HandRecord { rules, hands, moves, claim: Claim::default() }
    }
}

impl From<&HandRecord> for RoundRecord {
    fn from(record: &HandRecord) -> RoundRecord {
        let moves = record.moves.iter().map(|&next| next.into()).collect();
        RoundRecord {
            claim: record.claim,
            ..RoundRecord::new(record.rules, 0, moves).dealt(record.hands.clone())
        }
    }
}

/// The ruling on a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How the legal moves end.
    pub ending: Ending,
    /// At most one of each kind, in the order of [`Fault`].
    pub faults: Vec<Fault>,
    /// The table after the legal moves, in one of the best readings; `None` after a bad deal.
    pub table: Option<Hand>,
}

/// Replays a record under every reading of its unnamed ends, and reports the best one.
///
/// A reading is better if it stays legal for longer, then if the claim is true of it, then if it
/// has a result to compare the claim with.
pub fn audit(record: &HandRecord) -> Audit {
    let mut hand = match Hand::deal(record.rules, &record.hands) {
        Ok(hand) => hand,
        Err(why) => {
            return Audit {
                ending: Ending::Unfinished,
                faults: vec![Fault::BadDeal(why)],
                table: None,
            };
        }
    };
    let audit = audit_round(&record.into());
    let (mut laid, refused) =
        (audit.layout.tiles().iter(), audit.faults.first().and_then(Fault::move_index));
    for mut next in record.moves.iter().copied().take(refused.map_or(usize::MAX, |index| index + 1))
    {
        if let Move { action: Action::Play { on, .. }, .. } = &mut next {
            *on = laid.next().map(|joined| joined.numbers[0]).or(*on);
        }
        while let Err(MoveError::OutOfTurn(skipped)) = hand.apply(next)
            && hand.pass(skipped).is_ok()
        {}
    }
    let ending = if audit.doubt.is_some() {
        Ending::Ambiguous
    } else {
        hand.result().map_or(Ending::Unfinished, Ending::Finished)
    };
    Audit { ending, faults: audit.faults, table: Some(hand) }
}
