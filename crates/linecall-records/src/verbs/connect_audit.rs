//! Whether a game is legal, and its result true.

use linecall::connect::{Audit, Ending, Fault, Outcome, Player, Rules};

use super::audited_game::AuditedGame;
use super::connect_replay::replay;
use super::ruling::Counted;
use super::ruling::{FaultReport, Report, Ruling, explanation, report};
use super::verb::{FORMS_OF_AN_AUDIT, Rule, Verb};
use crate::model::picture::{BoardPicture, Picture};
use crate::model::record::ForfeitCause;
use crate::model::replay::Replay;
use crate::model::request::Subject;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::tournament::Played;

pub(super) const VERB: Verb = Verb {
    about: Some("Replay each game: is it legal, and is its recorded result true?"),
    examples: &[
        "--moves 4455667",
        "episodes/ --to summary",
        "games.csv --map moves=history --map winner=result",
        "--columns 9 --rows 5 --base 0 games.txt --to jsonl",
    ],
    forms: FORMS_OF_AN_AUDIT,
    verdicts: &["line", "draw", "forfeit", "unfinished"],
    first_fields: 6,
    counts_clean_games: true,
    ..Verb::new(
        "connect audit",
        Subject::Games,
        GameAudit::SCHEMA,
        Rule::Boards(|record, context| context.deliver(&AuditedGame::new(record))),
    )
};

report! {
    /// The report of `connect audit`.
    GameAudit {
        /// How the legal moves end: `line`, `draw`, `forfeit` or `unfinished`.
        ending: &'static str,
        /// Who won by them.
        winner: Option<u8>,
        /// How many moves were legal; `None` for a board with no moves.
        moves: Option<usize>,
        /// The illegal move, then a wrong board, then a wrong result.
        faults: Vec<FaultReport>,
        /// The names of players 1 and 2.
        players: Option<[String; 2]>,
        /// The faults in words.
        explanation: Option<String>,
        /// Which of `moves`, `board` and `result` the record had, and were checked.
        checked: Vec<&'static str>,
        /// `illegal_move`, `timeout` or `error`, for a forfeit whose cause is known.
        forfeit_cause: Option<&'static str>,
        /// Whether the platform gave the game no result, so that no standings count it.
        void: bool,
        /// How many of the moves were an opening that the players did not choose.
        given_moves: Option<usize>,
        /// The same number for games with the same rules and moves.
        game_key: Option<u64>,
        /// Likewise for the given moves.
        opening_key: Option<u64>,
    }
}

impl AuditedGame<'_> {
    pub(super) fn audit_report(&self) -> GameAudit {
        let Audit { ending, winner, moves, faults, .. } = &self.audit;
        let keys = self.record.keys();
        GameAudit {
            ending: ending.name(),
            winner: winner.map(Player::number),
            moves: *moves,
            faults: self.faults().collect(),
            players: self.record.players.as_deref().cloned(),
            explanation: (!faults.is_empty()).then(|| explanation(&self.account())).flatten(),
            checked: self.checked(false),
            forfeit_cause: self.forfeit_cause().map(ForfeitCause::name),
            void: self.record.is_void,
            given_moves: self.record.given_moves,
            game_key: keys.game,
            opening_key: keys.opening,
        }
    }
}

/// The index of an ending among the verb's verdicts.
#[inline]
fn verdict(ending: Ending) -> usize {
    let endings = [Ending::Line, Ending::Draw, Ending::Forfeit];
    endings.iter().position(|&known| known == ending).unwrap_or(endings.len())
}

/// Counts legal games that claim nothing, from the code that the batch kernel gave each, and its length.
#[inline]
pub(crate) fn count_clean_games(
    rules: Rules,
    games: impl ExactSizeIterator<Item = (u8, usize)>,
    summary: &mut Summary,
) {
    let (all, [mut starter, mut other, mut draws]) = (games.len() as u64, [0; 3]);
    for (code, length) in games {
        starter += u64::from(code == Outcome::First.code());
        other += u64::from(code == Outcome::Second.code());
        draws += u64::from((code == Outcome::Neither.code()) & (length == rules.shape.cells()));
    }
    summary.add_records(Status::Clean, all);
    summary.add_verdict(verdict(Ending::Line), starter + other);
    summary.add_verdict(verdict(Ending::Draw), draws);
    summary.add_verdict(verdict(Ending::Unfinished), all - starter - other - draws);
    summary.add_wins(Some(rules.first), starter);
    summary.add_wins(Some(rules.first.opponent()), other);
}

impl Counted for AuditedGame<'_> {
    #[inline]
    fn count(&self, summary: &mut Summary) {
        let Audit { ending, winner, .. } = self.audit;
        summary.add_verdict(verdict(ending), 1);
        summary.add_wins(winner, 1);
        summary.add_checked_result(self.record.game.claim.is_some());
        summary.add_faults(self.audit.faults.iter().map(|fault| fault.code()));
    }

    fn count_players(&self, summary: &mut Summary) {
        let Audit { ending, winner, .. } = self.audit;
        let Some(names) = self.record.players.as_ref().filter(|_| !self.record.is_void) else {
            return;
        };
        let points = |player| {
            let of_draw = (ending == Ending::Draw).then_some(0.5);
            winner.map(|winner| f32::from(winner == player)).or(of_draw)
        };
        let players = [(&*names[0], points(Player::First)), (&*names[1], points(Player::Second))];
        summary.shares.list(&players, self.record.keys());
        for (name, player) in names.iter().zip([Player::First, Player::Second]) {
            let has_lost = winner == Some(player.opponent());
            let counts = [
                winner == Some(player),
                ending == Ending::Draw,
                has_lost,
                has_lost && ending == Ending::Forfeit,
            ];
            summary.add_standing(name, counts.map(u64::from));
        }
    }

    fn played(&self) -> Option<Played> {
        let keys = self.record.keys();
        Some(Played {
            given_moves: self.record.given_moves,
            game_key: keys.game,
            opening_key: keys.opening,
            players: self.record.players.as_deref().map(|names| names.to_vec()),
            ending: self.audit.ending.name().into(),
            winner: self.audit.winner.map(|player| player.number().into()),
            forfeit_cause: self.forfeit_cause().map(|cause| cause.name().into()),
            void: self.record.is_void,
            ..Played::default()
        })
    }

    fn replay(&self) -> Option<Replay> {
        replay(self)
    }
}

impl Ruling for AuditedGame<'_> {
    fn status(&self) -> Status {
        Status::faulty_if(!self.audit.faults.is_empty())
    }

    fn report(&self) -> Box<dyn Report> {
        Box::new(self.audit_report())
    }

    fn account(&self) -> Vec<String> {
        [self.ending()]
            .into_iter()
            .chain(self.audit.faults.iter().map(|&fault| self.explain(fault)))
            .collect()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(self.owned())
    }

    fn picture(&self) -> Picture {
        let game = &self.record.game;
        let (grid, refused, wrong) = match (self.audit.moves, self.audit.faults.first()) {
            (_, Some(&Fault::WrongBoard { after })) => {
                let (truth, differing) = self.difference(after);
                (truth, None, differing)
            }
            (Some(legal), _) => (self.board_after(legal), self.column(legal), Vec::new()),
            (None, _) => {
                (game.board.clone().unwrap_or_else(|| self.board_after(0)), None, Vec::new())
            }
        };
        let symbols = self.record.shown_symbols();
        Picture::Board(
            BoardPicture::new(&grid, game.rules.x, symbols, refused, &wrong)
                .with_moves(game, &grid),
        )
    }
}
