//! Which move threw a game away, and who was winning when it stopped.

use linecall::connect::{
    Blunder, Ending, GameResult, Mistake, MistakeKind, Player, Review, Solver, review,
};
use serde::Serialize;

use super::audited_game::AuditedGame;
use super::connect_audit;
use super::flags::{SECONDS, budget};
use super::position::replayed;
use super::ruling::Counted;
use super::ruling::{FaultReport, Report, Ruling, report};
use super::verb::{Context, Effort, Rule, Verb};
use crate::model::column::typed_struct;
use crate::model::grades::phase_starts;
use crate::model::picture::{BoardPicture, Picture};
use crate::model::record::BoardRecord;
use crate::model::replay::{Replay, Table, kind_in_words};
use crate::model::setting::Takes;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::tournament::{NamedMistake, Played};
use crate::model::words::{capitalised, count, listed};

pub(super) const VERB: Verb = Verb {
    name: "connect review",
    about: Some("Audit each game, and find the moves that threw its result away"),
    examples: &["--moves 4455667", "episodes/ --to summary", "episodes/ --output tournament.html"],
    flags: &[
        budget(
            Takes::Number("STEPS"),
            "The most steps to search for each game [default: 250000000; 300000 on a board too large to solve]",
        ),
        SECONDS,
    ],
    rule: Rule::Boards(|record, context| {
        let reviewed = ReviewedGame::new(record, context);
        context.deliver(&reviewed)
    }),
    report: GameReview::SCHEMA,
    effort: Effort::Solver,
    has_standings: true,
    counts_clean_games: false,
    ..connect_audit::VERB
};

report! {
    /// The report of `connect review`: an audit's, and then what is said of the legal moves.
    GameReview {
        /// As in an audit.
        ending: &'static str,
        /// As in an audit.
        winner: Option<u8>,
        /// As in an audit.
        moves: Option<usize>,
        /// As in an audit.
        faults: Vec<FaultReport>,
        /// As in an audit.
        players: Option<[String; 2]>,
        /// As in an audit.
        explanation: Option<String>,
        /// As in an audit.
        checked: Vec<&'static str>,
        /// As in an audit.
        forfeit_cause: Option<&'static str>,
        /// `first`, `second` or `draw` under best play, before the first move and after each.
        values: Vec<Option<&'static str>>,
        /// The moves that made that worse for their player.
        blunders: Vec<BlunderReport>,
        /// The moves at which the mover could have made a line, and did not.
        missed_wins: Vec<usize>,
        /// The moves that did not block the other player's one winning column.
        missed_blocks: Vec<usize>,
        /// The last value, in an unfinished or forfeited game.
        adjudication: Option<&'static str>,
        /// Who made the first move.
        first: u8,
        /// As in an audit.
        void: bool,
        /// As in an audit. No mistake is found in them.
        given_moves: Option<usize>,
        /// As in an audit.
        game_key: Option<u64>,
        /// As in an audit.
        opening_key: Option<u64>,
        /// The moves that are proved to be mistakes of a kind with a name.
        mistakes: Vec<MistakeReport>,
        /// The first move of the middle game, and of the end.
        phases: [usize; 2],
    }
}

/// A mistake of a kind with a name. It need not have changed the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MistakeReport {
    /// Which move, from 0.
    #[serde(rename = "move")]
    pub index: usize,
    /// Who made it.
    pub player: u8,
    /// As [`MistakeKind::name`].
    pub kind: &'static str,
    /// A column that avoids it.
    pub better: usize,
}

typed_struct!(MistakeReport { "move": index, "player": player, "kind": kind, "better": better });

/// A move that made the result under best play worse for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct BlunderReport {
    /// Which move, from 0.
    #[serde(rename = "move")]
    pub index: usize,
    /// Who made it.
    pub player: u8,
    /// The value before it.
    pub before: &'static str,
    /// The value after it.
    pub after: &'static str,
    /// The most central column that kept the value, and of two such the left one.
    pub better: Option<usize>,
}

typed_struct!(BlunderReport { "move": index, "player": player, "before": before, "after": after, "better": better });

fn value_name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Player::First) => "first",
        GameResult::Win(Player::Second) => "second",
        GameResult::Draw => "draw",
    }
}

struct ReviewedGame<'a> {
    audited: AuditedGame<'a>,
    review: Review,
}

impl<'a> ReviewedGame<'a> {
    fn new(record: &'a BoardRecord, context: &Context<'_>) -> ReviewedGame<'a> {
        let (audited, options, rules) =
            (AuditedGame::new(record), &context.options.solve, record.game.rules);
        let game = replayed(record, audited.audit.moves).ok();
        let own = Solver::new();
        let steps = options.review_budget.steps(rules);
        let inquiry = options.solver.as_deref().unwrap_or(&own).inquiry(context.budget(steps));
        let mut review = game.map(|game| review(&game, &inquiry)).unwrap_or_default();
        if !inquiry.has_steps() {
            options.review_budget.ran_out(rules);
        }
        let given = record.given_moves.unwrap_or(0);
        review.blunders.retain(|blunder| blunder.index >= given);
        review.missed_wins.retain(|&index| index >= given);
        review.missed_blocks.retain(|&index| index >= given);
        review.mistakes.retain(|mistake| mistake.index >= given);
        review.values.resize(review.values.len().max(1), None);
        ReviewedGame { audited, review }
    }

    fn mover(&self, index: usize) -> Player {
        self.audited.record.game.rules.first.after(index)
    }

    fn adjudication(&self) -> Option<GameResult> {
        let is_open = matches!(self.audited.audit.ending, Ending::Unfinished | Ending::Forfeit);
        self.review.values.last().copied().flatten().filter(|_| is_open)
    }

    /// The move after which the result stayed as it was: the last blunder or, where values are
    /// lacking after that, the last block that was missed.
    fn turning_point(&self) -> Option<usize> {
        let is_undecided = |&&index: &&usize| self.review.values[index].is_none();
        let missed = self.review.missed_blocks.iter().rfind(is_undecided).copied();
        self.review.blunders.last().map(|blunder| blunder.index).max(missed)
    }

    fn blunder_at(&self, index: usize) -> Option<&Blunder> {
        let blunders = &self.review.blunders;
        blunders
            .binary_search_by_key(&index, |blunder| blunder.index)
            .ok()
            .map(|found| &blunders[found])
    }

    fn mistake_at(&self, index: usize) -> Option<&Mistake> {
        let mistakes = &self.review.mistakes;
        mistakes.get(mistakes.binary_search_by_key(&index, |mistake| mistake.index).ok()?)
    }

    /// A column that keeps the result, or else one that avoids a mistake.
    fn better(&self, index: usize) -> Option<usize> {
        match self.blunder_at(index) {
            Some(blunder) => blunder.better,
            None => self.mistake_at(index).map(|mistake| mistake.better),
        }
    }

    fn phases(&self) -> [usize; 2] {
        let game = &self.audited.record.game;
        let pieces =
            game.start.iter().flat_map(|board| board.cells()).filter(|&&cell| cell > 0).count();
        phase_starts(game.rules.shape.cells()).map(|start| start.saturating_sub(pieces))
    }

    /// What was wrong with a move, as a sentence that lacks its start and its full stop.
    fn mistake(&self, index: usize) -> String {
        let (player, column) =
            (self.mover(index), self.audited.column(index).unwrap_or_default() + 1);
        let missed = self.mistake_at(index).map_or("", |mistake| match mistake.kind {
            MistakeKind::MissedWin => " and missed a win in one",
            MistakeKind::MissedBlock => " and missed a block",
            MistakeKind::UnderWinningCell => " under the other player's winning cell",
            MistakeKind::AllowedDoubleThreat => " and allowed a double threat",
            _ => " and hastened the loss",
        });
        let word = |result| match result {
            GameResult::Draw => "a draw",
            GameResult::Win(winner) => {
                if winner == player {
                    "a win"
                } else {
                    "a loss"
                }
            }
        };
        let effect = self.blunder_at(index).map_or(String::new(), |blunder| {
            format!(", which turned {} into {}", word(blunder.before), word(blunder.after))
        });
        let better = self
            .better(index)
            .map_or(String::new(), |column| format!("; column {} was better", column + 1));
        format!("{} played column {column}{missed}{effect}{better}", self.audited.name(player))
    }

    fn tally_of(&self, player: Player) -> Option<String> {
        let Review { blunders, mistakes, .. } = &self.review;
        let own =
            |kind| mistakes.iter().filter(|it| it.player == player && it.kind == kind).count();
        let blunders = (
            blunders.iter().filter(|blunder| blunder.player == player).count(),
            ["blunder", "blunders"],
        );
        let counts = [blunders]
            .into_iter()
            .chain(MistakeKind::ALL.map(|kind| (own(kind), kind_in_words(kind))));
        let parts = counts
            .filter(|found| found.0 > 0)
            .map(|(number, words)| format!("{number} {}", words[usize::from(number > 1)]));
        let parts = Vec::from_iter(parts);
        (!parts.is_empty()).then(|| {
            capitalised(format!("{} has {}.", self.audited.name(player), listed(&parts, "and")))
        })
    }
}

impl Counted for ReviewedGame<'_> {
    fn count(&self, summary: &mut Summary) {
        self.audited.count(summary);
        summary.decided[0] += self.review.values.iter().flatten().count() as u64;
        summary.decided[1] += self.review.values.len() as u64;
    }

    fn played(&self) -> Option<Played> {
        Some(Played {
            first: Some(self.mover(0).number().into()),
            values: self
                .review
                .values
                .iter()
                .map(|value| value.map(|value| value_name(value).into()))
                .collect(),
            missed_wins: self.review.missed_wins.clone(),
            missed_blocks: self.review.missed_blocks.clone(),
            mistakes: self
                .review
                .mistakes
                .iter()
                .map(|it| NamedMistake {
                    player: it.player.number().into(),
                    kind: it.kind.name().into(),
                })
                .collect(),
            phases: Some(self.phases()),
            ..self.audited.played()?
        })
    }

    fn replay(&self) -> Option<Replay> {
        let mut replay = self.audited.replay()?;
        let Table::Board(board) = &mut replay.table else { return None };
        let mark = |value: &Option<GameResult>| match value {
            Some(GameResult::Win(player)) => char::from(b'0' + player.number()),
            Some(GameResult::Draw) => '=',
            None => '?',
        };
        board.values = self.review.values.iter().map(mark).collect();
        let (Review { blunders, mistakes, .. }, seat) =
            (&self.review, |player: Player| usize::from(player.number() - 1));
        board.blunders = blunders.iter().map(|blunder| blunder.index + 1).collect();
        board.mistakes = mistakes.iter().map(|it| (it.index + 1, it.kind as usize)).collect();
        replay.marks.extend(blunders.iter().map(|it| ("blunder".into(), seat(it.player))));
        replay
            .marks
            .extend(mistakes.iter().map(|it| (kind_in_words(it.kind)[0].into(), seat(it.player))));
        for index in blunders.iter().map(|it| it.index).chain(mistakes.iter().map(|it| it.index)) {
            board.better.extend(self.better(index).map(|column| (index + 1, column)));
            board
                .remarks
                .entry(index + 1)
                .or_insert_with(|| capitalised(self.mistake(index) + "."));
        }
        let is_plain = replay.faults.is_empty() && self.audited.audit.ending != Ending::Forfeit;
        if let Some(index) = self.turning_point().filter(|_| is_plain) {
            replay.focus.step = index + 1;
        }
        Some(replay)
    }
}

impl Ruling for ReviewedGame<'_> {
    fn status(&self) -> Status {
        self.audited.status()
    }

    fn report(&self) -> Box<dyn Report> {
        let (audit, review) = (self.audited.audit_report(), &self.review);
        let blunder = |blunder: &Blunder| BlunderReport {
            index: blunder.index,
            player: blunder.player.number(),
            before: value_name(blunder.before),
            after: value_name(blunder.after),
            better: blunder.better,
        };
        Box::new(GameReview {
            ending: audit.ending,
            winner: audit.winner,
            moves: audit.moves,
            faults: audit.faults,
            players: audit.players,
            explanation: audit.explanation,
            checked: audit.checked,
            forfeit_cause: audit.forfeit_cause,
            values: review.values.iter().map(|value| value.map(value_name)).collect(),
            blunders: review.blunders.iter().map(blunder).collect(),
            missed_wins: review.missed_wins.clone(),
            missed_blocks: review.missed_blocks.clone(),
            adjudication: self.adjudication().map(value_name),
            first: self.mover(0).number(),
            void: audit.void,
            given_moves: audit.given_moves,
            game_key: audit.game_key,
            opening_key: audit.opening_key,
            mistakes: review
                .mistakes
                .iter()
                .map(|&Mistake { index, player, kind, better, .. }| MistakeReport {
                    index,
                    player: player.number(),
                    kind: kind.name(),
                    better,
                })
                .collect(),
            phases: self.phases(),
        })
    }

    fn account(&self) -> Vec<String> {
        let (values, mut sentences) = (&self.review.values, self.audited.account());
        sentences.extend(self.adjudication().map(|result| match result {
            GameResult::Win(player) => {
                format!("From there, {} wins with best play.", self.audited.name(player))
            }
            GameResult::Draw => "From there, best play draws.".into(),
        }));
        let decided = values.iter().flatten().count();
        let has_opening = self.audited.record.given_moves > Some(0);
        let which = if has_opening { "move after the opening" } else { "move" };
        sentences.extend(match self.turning_point() {
            Some(index) => {
                Some(format!("The game turned at move {}: {}.", index + 1, self.mistake(index)))
            }
            None => (decided == values.len() && decided > 1)
                .then(|| format!("No {which} changed the result of best play.")),
        });
        sentences.extend(
            [Player::First, Player::Second].into_iter().filter_map(|player| self.tally_of(player)),
        );
        sentences.extend((decided < values.len()).then(|| {
            format!("The solver decided {decided} of {}.", count(values.len(), "position"))
        }));
        sentences
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(ReviewedGame { audited: self.audited.owned(), review: self.review.clone() })
    }

    fn picture(&self) -> Picture {
        let Some(index) = self.turning_point().filter(|_| self.status() == Status::Clean) else {
            return self.audited.picture();
        };
        let record = &self.audited.record;
        let better = self.better(index);
        Picture::Board(BoardPicture::of_mistake(
            &record.game,
            index + 1,
            record.shown_symbols(),
            better,
        ))
    }
}
