//! A hand of dominoes with its audit, and the words and the picture for what that found.

use linecall::dominoes::{
    Deed, Doubt, Fault, Finish, Laid, MAX_READINGS, MoveError, On, RoundAudit, RoundRecord, Step,
    Tile,
};

use crate::model::arrangement::LayoutPicture;
use crate::model::picture::{Picture, TrainPicture};
use crate::model::spelling::is_digits;
use crate::model::words::{capitalised, count, joined, listed, printable};

pub(super) const WINS: [&str; 2] = ["wins", "win"];

#[derive(Clone, Copy)]
pub(super) struct AuditedHand<'a> {
    pub(super) record: &'a RoundRecord,
    pub(super) audit: &'a RoundAudit,
    pub(super) names: Option<&'a [String]>,
}

impl<'a> AuditedHand<'a> {
    pub(super) fn sides(&self) -> std::ops::Range<usize> {
        0..self.audit.scores.len()
    }

    fn name(&self, seat: usize) -> Option<String> {
        self.names?
            .get(seat)
            .filter(|name| **name != seat.to_string())
            .map(|name| printable(name).into_owned())
    }

    pub(super) fn seat(&self, seat: usize) -> String {
        match self.name(seat) {
            Some(name) if is_digits(&name) => format!("player {name}"),
            name => name.unwrap_or(format!("seat {seat}")),
        }
    }

    pub(super) fn side(&self, side: usize) -> String {
        match self.record.rules.teams {
            false => self.seat(side),
            true if side < 2 && self.name(side).is_some() => {
                format!("{} & {}", self.seat(side), self.seat(side + 2))
            }
            true => format!("team {side}"),
        }
    }

    /// A side and a verb that agrees with it, as in `Ann & Cy win` and `team 0 wins`.
    pub(super) fn side_does(&self, side: usize, [one, several]: [&str; 2]) -> String {
        let name = self.side(side);
        format!("{name} {}", if name.contains(" & ") { several } else { one })
    }

    /// The deal, as it is written or as the remaining tiles show it.
    pub(super) fn deal(&self) -> Option<&'a [Vec<Tile>]> {
        self.record.hands.as_deref().or(self.audit.deal.as_deref())
    }

    /// A seat's tiles before a move, if the deal is known.
    pub(super) fn held(&self, seat: usize, index: usize) -> Option<Vec<Tile>> {
        let mut held = self.deal()?.get(seat)?.clone();
        for step in self.record.moves[..index].iter().filter(|step| step.seat == seat) {
            match step.deed {
                Deed::Draw(tile) => held.extend(tile),
                _ => held.retain(|&tile| Some(tile) != step.tile()),
            }
        }
        Some(held)
    }

    /// Who stands for a side in the standings: its players by name, or else the side itself.
    pub(super) fn members(&self, side: usize) -> Vec<String> {
        let seats =
            (0..self.record.players.min(4)).filter(|&seat| self.record.rules.side_of(seat) == side);
        seats
            .map(|seat| self.name(seat))
            .collect::<Option<_>>()
            .unwrap_or_else(|| vec![self.side(side)])
    }

    pub(super) fn ending_name(&self) -> &'static str {
        match (self.audit.doubt, self.audit.finish) {
            _ if self.is_taken_at_its_word() => "unchecked",
            (Some(_), _) => "ambiguous",
            (_, Some(Finish::Out(_))) => "out",
            (_, Some(Finish::Blocked)) => "blocked",
            (None, None) => "unfinished",
        }
    }

    /// Bonuses for passes do not end a hand.
    pub(super) fn is_taken_at_its_word(&self) -> bool {
        self.record.is_only_a_result()
            && (self.audit.winner.is_some() || self.audit.scores.contains(&None))
            && self.is_dealt_well()
    }

    pub(super) fn is_dealt_well(&self) -> bool {
        !matches!(self.audit.faults.first(), Some(Fault::BadDeal(_)))
    }

    /// The index of the illegal move, if there is one.
    pub(super) fn refused(&self) -> Option<usize> {
        self.audit
            .faults
            .iter()
            .find(|fault| matches!(fault, Fault::IllegalMove { .. }))?
            .move_index()
    }

    /// What could not be checked, as a report names it.
    pub(super) fn unchecked(&self) -> Vec<&'static str> {
        let (record, has_no_deal) = (self.record, self.deal().is_none());
        if record.is_only_a_result() {
            let remaining = (!record.remaining.is_empty()).then_some("remaining");
            return ["hands", "moves", "winner", "points"].into_iter().chain(remaining).collect();
        }
        let (claim, has_lines) = (record.claim, !record.lines.is_empty());
        let is_left = |is_claimed: bool, is_known: bool| {
            is_claimed && !is_known && !self.audit.is_claim_checked
        };
        let parts = [
            ("hands", has_no_deal),
            ("draws", has_no_deal && record.rules.drawing),
            ("moves", matches!(self.audit.doubt, Some(Doubt::PastLimit(_)))),
            ("winner", is_left(claim.winner.is_some() || has_lines, self.audit.winner.is_some())),
            ("points", is_left(claim.points.is_some() || has_lines, self.audit.points.is_some())),
        ];
        parts.into_iter().filter(|part| part.1).map(|part| part.0).collect()
    }

    pub(super) fn ending(&self) -> String {
        let score = match (self.audit.winner, self.audit.points) {
            (Some(Some(side)), Some(points)) => {
                format!(
                    "{} {}{}",
                    self.side_does(side, WINS),
                    count(points as usize, "point"),
                    self.parts(side, false).replacen(':', ",", 1)
                )
            }
            (Some(Some(side)), None) => self.side_does(side, WINS),
            (Some(None), _) => "it is a tie".into(),
            (None, _) => "the table does not show who wins".into(),
        };
        capitalised(match (self.audit.doubt, self.audit.finish) {
            _ if self.is_taken_at_its_word() => {
                format!("the hand has no moves, and is taken at its word: {score}.")
            }
            (Some(Doubt::PastLimit(index)), _) => format!(
                "the hand is ambiguous: by move {}, its unnamed ends have more than {MAX_READINGS} readings.",
                index + 1
            ),
            (Some(_), _) if self.audit.lacks_draws => {
                "the hand is ambiguous: it depends on draws or ends that are left out.".into()
            }
            (Some(_), _) if self.record.rules.fives.is_some() => {
                "the scores are ambiguous: they depend on ends that are not named.".into()
            }
            (Some(_), _) => {
                "the ending is ambiguous: it depends on which end the last tile went on.".into()
            }
            (_, Some(Finish::Out(seat))) => format!("{} went out: {score}.", self.seat(seat)),
            (_, Some(Finish::Blocked)) => format!("the hand is blocked: {score}."),
            (None, None) if self.audit.lacks_draws && self.audit.scores.contains(&None) => {
                "the hand may be over or not, since its draws are left out.".into()
            }
            (None, None) => "the hand is unfinished.".into(),
        })
    }

    /// Each side's number, where any is known.
    pub(super) fn by_side(&self, heading: &str, numbers: &[Option<u32>]) -> Option<String> {
        let parts = self.sides().zip(numbers).map(|(side, number)| {
            number.map_or(format!("{} unknown", self.side(side)), |number| {
                format!("{} {number}", self.side(side))
            })
        });
        numbers.iter().any(Option::is_some).then(|| format!("{heading}: {}.", joined(parts, ", ")))
    }

    pub(super) fn did(&self, Step { seat, deed, end, .. }: Step, names_end: bool) -> String {
        let did = match deed {
            Deed::Play(tile, _) if let Some(end) = end.filter(|_| names_end) => {
                format!("played {tile} at the {}", end.name())
            }
            Deed::Play(tile, Some(On::Number(number))) if names_end => {
                format!("played {tile} on {number}")
            }
            Deed::Play(tile, Some(On::Tile(touched))) if names_end => {
                format!("played {tile} on {touched}")
            }
            Deed::Play(tile, _) => format!("played {tile}"),
            Deed::Pass => "passed".into(),
            Deed::Draw(Some(tile)) => format!("drew {tile}"),
            Deed::Draw(None) => "drew".into(),
        };
        format!("{} {did}", self.seat(seat))
    }

    fn open_numbers(&self) -> Vec<u8> {
        let mut numbers: Vec<_> = self.audit.layout.ends().iter().map(|end| end.number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// A tile that a seat could have played before a move.
    fn playable(&self, seat: usize, index: usize) -> Option<Tile> {
        let fits = |tile: &Tile| self.open_numbers().iter().any(|&end| tile.other(end).is_some());
        self.held(seat, index)?.into_iter().find(fits)
    }

    fn explain_move(&self, index: usize, why: MoveError) -> String {
        let (step, open) = (self.record.moves[index], self.open_numbers());
        let held = |tile: Tile| match open.iter().find(|&&end| tile.other(end).is_some()) {
            Some(end) => format!("held {tile}, and {end} was open"),
            None => format!("held {tile}, and could open"),
        };
        let proof = self.audit.proof.and_then(|later| {
            if let Deed::Play(tile, _) = self.record.moves[later].deed {
                Some((later, tile))
            } else {
                None
            }
        });
        let but = match (why, step.deed) {
            (MoveError::PassWithPlay(tile) | MoveError::DrawWithPlay(tile), _) => held(tile),
            (MoveError::OutOfTurn(skipped), _) => {
                match proof.map(|proof| proof.1).or_else(|| self.playable(skipped, index)) {
                    Some(tile) => format!("{} came first, {}", self.seat(skipped), held(tile)),
                    None => format!("{} came first, and had to draw", self.seat(skipped)),
                }
            }
            (MoveError::WrongOpener { seat, tile }, _) if proof.is_some() => {
                format!("{} held {tile}, which ranks higher", self.seat(seat))
            }
            (MoveError::NoMatch, Deed::Play(_, None)) if let Some(end) = step.end => {
                match self.audit.layout.number_at(end) {
                    Some(number) => format!("{number} was open there"),
                    None => "that end was closed".into(),
                }
            }
            (MoveError::WrongOpener { seat, tile }, _) => {
                format!("{} had to open with {tile}", self.seat(seat))
            }
            (MoveError::NoMatch, Deed::Play(tile, Some(On::Number(number))))
                if tile.other(number).is_none() =>
            {
                format!("that tile has no {number}")
            }
            (MoveError::NoMatch, Deed::Play(_, Some(On::Tile(touched)))) => {
                format!("{touched} had no open end that it matches")
            }
            (MoveError::NoMatch, _) if open.len() == 1 => format!("only {} was open", open[0]),
            (MoveError::NoMatch, _) => format!("{} were open", listed(&open, "and")),
            (MoveError::NotInHand, _) => "did not hold it".into(),
            (MoveError::PassWithDraw, _) => "had to draw".into(),
            (MoveError::HandOver, _)
                if self.deal().is_none() && matches!(self.audit.finish, Some(Finish::Out(_))) =>
            {
                format!(
                    "the hand was over, if {} were dealt to each",
                    self.record.rules.tiles_each(self.record.players)
                )
            }
            (MoveError::HandOver, _) => "the hand was over".into(),
            _ => why.to_string(),
        };
        let shown = proof.map_or(String::new(), |(later, tile)| {
            format!(" That shows at move {}, where {tile} is laid.", later + 1)
        });
        format!(
            "{} at move {} but {but}.{shown}",
            self.did(step, why == MoveError::NoMatch),
            index + 1
        )
    }

    /// A sentence that starts in lower case.
    pub(super) fn explain(&self, fault: &Fault) -> String {
        match *fault {
            Fault::BadDeal(why) => format!("the deal is wrong: {why}."),
            Fault::IllegalMove { index, why } => self.explain_move(index, why),
            Fault::WrongScore { index, scored } => {
                let (step, count) =
                    (self.record.moves[index], self.audit.counts.get(index).copied().flatten());
                let count = count
                    .filter(|&count| count != scored)
                    .map_or(String::new(), |count| format!(": the count was {count}"));
                format!(
                    "{} at move {} and claimed {}, but scored {scored}{count}.",
                    self.did(step, true),
                    index + 1,
                    step.score.unwrap_or(0)
                )
            }
            Fault::WrongRemaining { seat } => self.explain_remaining(seat),
            Fault::WrongSum => self.explain_sum(),
            Fault::WrongLeader { seat } => format!("{} had to lead.", self.seat(seat)),
            Fault::UnfinishedRound => {
                "the moves stop before the end, and another hand follows.".into()
            }
            _ => self.explain_claim(),
        }
    }

    pub(super) fn refused_tile(&self) -> Option<[u8; 2]> {
        if let Deed::Play(tile, _) = self.record.moves[self.refused()?].deed {
            Some(tile.numbers())
        } else {
            None
        }
    }

    /// The layout of a game in a single line, from left to right.
    pub(super) fn line(&self) -> Vec<Laid> {
        match self.record.moves.iter().any(|step| step.end.is_some()) {
            true => self.audit.layout.line(),
            false => self.audit.layout.to_train().layout().collect(),
        }
    }

    pub(super) fn picture(&self) -> Picture {
        if self.record.rules.fives.is_some() {
            return Picture::Layout(LayoutPicture::new(&self.audit.layout, self.refused_tile()));
        }
        Picture::Train(TrainPicture {
            train: self.line(),
            ends: self.audit.layout.to_train().open_ends(),
            refused: self.refused_tile(),
        })
    }
}
