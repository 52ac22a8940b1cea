//! The audit of a hand in a single line, with its table as a [`Hand`].

use super::{Action, Audit, Ending, Fault, Hand, HandRecord, Move, MoveError, audit_round};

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
