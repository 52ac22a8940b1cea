//! All that a reader is told about the job.

use super::datum::Datum;
use super::game::Game;
use super::options::Options;

use super::roles::Role;
use super::vocabulary::Group;

/// What a verb rules on, which decides between readings that are otherwise as good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Any boards, with or without gravity.
    Grids,
    /// Boards under gravity.
    Positions,
    /// Connect X games, with their claims.
    Games,
    /// Connect X games or boards, with their claims and their scores.
    Values,
    /// Tiles in the order played.
    Tiles,
    /// Tiles in no order.
    LooseTiles,
    /// Whole hands of dominoes, with their claims.
    Hands,
}

impl Subject {
    pub(crate) fn game(self) -> Game {
        match self {
            Subject::Grids | Subject::Positions | Subject::Games | Subject::Values => Game::Connect,
            Subject::Tiles | Subject::LooseTiles | Subject::Hands => Game::Dominoes,
        }
    }

    /// Whether its verbs have flags and keywords for these settings.
    pub(crate) fn takes(self, group: Group) -> bool {
        match group {
            Group::Boards => self.game() == Game::Connect,
            Group::Gravity => self == Subject::Grids,
            Group::Set => self.game() == Game::Dominoes,
            Group::Preset | Group::HandRules | Group::MatchRules => self == Subject::Hands,
            Group::Train => self == Subject::LooseTiles,
        }
    }

    pub(crate) fn has_claims(self) -> bool {
        matches!(self, Subject::Games | Subject::Values | Subject::Hands)
    }

    /// What a record with no fields is, unless it may be either a game or a board.
    pub(crate) fn in_place(self) -> Option<InPlace> {
        match self {
            Subject::Grids | Subject::Positions => Some(InPlace::Board),
            Subject::Games => Some(InPlace::Moves),
            Subject::Values => None,
            Subject::Tiles | Subject::LooseTiles | Subject::Hands => Some(InPlace::Tiles),
        }
    }

    /// Whether what could be a game or a board is more likely meant as a game.
    pub(crate) fn favours_games(self) -> bool {
        matches!(self, Subject::Games | Subject::Values)
    }
}

/// What a record given in place is, so that detection need not guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InPlace {
    /// A Connect X board, in any notation.
    Board,
    /// Connect X moves, in any notation.
    Moves,
    /// Tiles, in any notation.
    Tiles,
}

#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) options: Options,
    pub(crate) subject: Subject,
    /// Whether the records are to be written out again, so that no field may go unnoticed.
    pub(crate) is_for_convert: bool,
    /// Whether a hand of dominoes is to be searched, so that its boneyard and a part of its deal are of use.
    pub(crate) is_for_search: bool,
    pub(crate) in_place: Option<InPlace>,
    /// Whether only a sample is read, to see what comes of it.
    pub(crate) is_trial: bool,
    /// The fields with a name like a role's that a trial found harmless, each with a value that it had.
    pub(crate) cleared: Vec<(String, String)>,
    /// The name of the format that a trial of the whole source found, so that no other is asked again.
    pub(crate) detected: Option<String>,
    /// Whether the source is a sheet of a workbook, which does not show where its blank cells end.
    pub(crate) is_sheet: bool,
    /// Whether objects are Arrow's structs, which give every row's keys in the order of the first.
    pub(crate) has_structs: bool,
    /// The fields that the names of the source's folders give each of its records.
    pub(crate) partition: Vec<(String, Datum)>,
}

impl Request {
    pub(crate) fn new(options: Options, subject: Subject, is_for_convert: bool) -> Request {
        let (in_place, is_trial, cleared, is_sheet, has_structs, partition) = Default::default();
        Request {
            options,
            subject,
            is_for_convert,
            is_for_search: false,
            in_place,
            is_trial,
            cleared,
            detected: None,
            is_sheet,
            has_structs,
            partition,
        }
    }

    pub(crate) fn game(&self) -> Game {
        self.subject.game()
    }

    /// Whether a position's score is read, to be checked or to be kept.
    pub(crate) fn reads_scores(&self) -> bool {
        (self.subject == Subject::Values || self.is_for_convert && self.game() == Game::Connect)
            && !self.options.map.is_off(Role::Score)
    }
}
