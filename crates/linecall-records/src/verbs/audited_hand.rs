//! A hand of dominoes with its audit, and the words and the picture for what that found.

use linecall::dominoes::{
    Deed, Doubt, Fault, Finish, MAX_READINGS, MoveError, On, RoundAudit, RoundRecord, Setting,
    Step, Tile, Train,
};

use crate::model::arrangement::LayoutPicture;
use crate::model::picture::{Picture, TrainPicture};
use crate::model::words::{capitalised, count, joined, listed, printable};

#[derive(Clone, Copy)]
pub(super) struct AuditedHand<'a> {
    pub(super) record: &'a RoundRecord,
    pub(super) audit: &'a RoundAudit,
    pub(super) names: Option<&'a [String]>,
}

impl AuditedHand<'_> {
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
        self.name(seat)
            .filter(|name| !name.starts_with("seat "))
            .map_or(format!("seat {seat}"), |name| format!("seat {seat} ({name})"))
    }

    pub(super) fn side(&self, side: usize) -> String {
        match (
            self.record.rules.teams,
            self.name(side).zip(self.name(side.saturating_add(2))).filter(|_| side < 2),
        ) {
            (false, _) => self.seat(side),
            (true, None) => format!("team {side}"),
            (true, Some((one, other))) => format!("team {side} ({one} and {other})"),
        }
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
            (Some(_), _) => "ambiguous",
            (_, Some(Finish::Out(_))) => "out",
            (_, Some(Finish::Blocked)) => "blocked",
            (None, None) => "unfinished",
        }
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

    pub(super) fn right_under(&self) -> &[Setting] {
        if let Some(Fault::WrongResult { right_under }) = self.audit.faults.last() {
            right_under
        } else {
            &[]
        }
    }

    /// What could not be checked, as a report names it.
    pub(super) fn unchecked(&self) -> Vec<&'static str> {
        let (record, has_no_deal) = (self.record, self.record.hands.is_none());
        let is_left = |is_claimed: bool, is_known: bool| {
            is_claimed && !is_known && !self.audit.is_claim_checked
        };
        let parts = [
            ("hands", has_no_deal),
            ("draws", has_no_deal && record.rules.drawing),
            ("moves", matches!(self.audit.doubt, Some(Doubt::PastLimit(_)))),
            ("winner", is_left(record.claim.winner.is_some(), self.audit.winner.is_some())),
            ("points", is_left(record.claim.points.is_some(), self.audit.points.is_some())),
        ];
        parts.into_iter().filter(|part| part.1).map(|part| part.0).collect()
    }

    pub(super) fn ending(&self) -> String {
        let score = match (self.audit.winner, self.audit.points) {
            (Some(Some(side)), Some(points)) => {
                format!("{} wins {}", self.side(side), count(points as usize, "point"))
            }
            (Some(Some(side)), None) => format!("{} wins", self.side(side)),
            (Some(None), _) => "it is a tie".into(),
            (None, _) => "the table does not show who wins".into(),
        };
        capitalised(match (self.audit.doubt, self.audit.finish) {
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
            format!(
                "{} {}",
                self.side(side),
                number.map_or("unknown".into(), |number| format!("has {number}"))
            )
        });
        numbers.iter().any(Option::is_some).then(|| format!("{heading}: {}.", joined(parts, ", ")))
    }

    pub(super) fn did(&self, Step { seat, deed, .. }: Step, names_end: bool) -> String {
        let did = match deed {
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
        let own = || {
            self.record.moves[..index].iter().filter(|step| step.seat == seat).map(|step| step.deed)
        };
        let drawn = own().filter_map(|deed| if let Deed::Draw(tile) = deed { tile } else { None });
        let mut tiles = self.record.hands.as_ref()?.get(seat)?.iter().copied().chain(drawn);
        tiles.find(|&tile| {
            !own().any(|deed| matches!(deed, Deed::Play(laid, _) if laid == tile))
                && self.open_numbers().iter().any(|&end| tile.other(end).is_some())
        })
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
                if self.record.hands.is_none()
                    && matches!(self.audit.finish, Some(Finish::Out(_))) =>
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

    fn explain_claim(&self) -> String {
        let claim = self.record.claim;
        let winner = claim.winner.map(|winner| {
            winner.map_or("a tie".into(), |side| format!("a win for {}", self.side(side)))
        });
        let points = claim.points.map(|points| format!("a score of {points}"));
        let mend = match self.right_under() {
            [] => String::new(),
            settings => format!(", which would be right with --{}", joined(settings, " --")),
        };
        format!("the record claims {}{mend}.", joined(winner.into_iter().chain(points), " and "))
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

    /// The layout of a game in a single line.
    pub(super) fn train(&self) -> Train {
        let mut train = Train::new(self.record.rules.set);
        for [inner, outer] in self.audit.layout.tiles().iter().map(|joined| joined.numbers) {
            // The layout has taken each of them.
            let _ = Tile::new(inner, outer).map(|tile| train.play_on(tile, inner));
        }
        train
    }

    pub(super) fn picture(&self) -> Picture {
        if self.record.rules.fives.is_some() {
            return Picture::Layout(LayoutPicture::new(&self.audit.layout, self.refused_tile()));
        }
        let train = self.train();
        Picture::Train(TrainPicture {
            train: train.layout().collect(),
            ends: train.open_ends(),
            refused: self.refused_tile(),
        })
    }
}
