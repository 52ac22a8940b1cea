//! Checks a recorded game against the rules and against itself.

use super::{Board, Game, GameResult, Grid, MoveError, Outcome, Player, Replay, Rules, replay};

/// What a record says of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// This player made the first line.
    Win(Player),
    /// The board filled with no line.
    Draw,
    /// A player lost by an illegal last move or by not moving. The winner may be named.
    Forfeit(Option<Player>),
    /// Nobody won: the game was drawn, or stopped before its end.
    NoWinner,
    /// A result that no game can have, such as two winners.
    Impossible,
    /// This player won because the other failed, whoever's turn it was.
    ForfeitAtAnyTime(Player),
    /// One player or the other made a line, as when both have the winner's name.
    EitherWon,
}

/// A board that was recorded during a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// How many moves had been made.
    pub moves: usize,
    /// The pieces.
    pub grid: Grid,
}

/// A game as someone wrote it down. Nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// The size, X and starter.
    pub rules: Rules,
    /// The columns played, from 0, legal or not.
    pub moves: Option<Vec<i64>>,
    /// Boards recorded during the game, in the order of play.
    pub snapshots: Vec<Snapshot>,
    /// The board at the end.
    pub board: Option<Grid>,
    /// The recorded result.
    pub claim: Option<Claim>,
    /// The board before the first move, if it is not empty. The rules' starter moves next.
    pub start: Option<Board>,
    /// Who made each move, as far as the record says.
    pub movers: Vec<Player>,
    /// The row in which each piece landed, from 1 at the bottom, as far as the record says.
    pub heights: Vec<usize>,
}

impl GameRecord {
    /// A record with nothing in it yet.
    pub fn new(rules: Rules) -> GameRecord {
        GameRecord { rules, ..GameRecord::default() }
    }

    /// The board after the first `count` moves, even past a line.
    ///
    /// A move that has no place on the board is returned by its index.
    pub fn board_after(&self, count: usize) -> Result<Board, (usize, MoveError)> {
        let mut board = self.first_board();
        for (index, column) in self.columns().take(count).enumerate() {
            board.drop_piece(column, self.rules.first.after(index)).map_err(|why| (index, why))?;
        }
        Ok(board)
    }

    fn first_board(&self) -> Board {
        self.start.clone().unwrap_or_else(|| Board::empty(self.rules.shape))
    }

    fn columns(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let moves = self.moves.as_deref().unwrap_or_default();
        // A negative column becomes one far past the board.
        moves.iter().map(|&column| usize::try_from(column.cast_unsigned()).unwrap_or(usize::MAX))
    }
}

/// How the legal moves of a game end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// With X in a row.
    Line,
    /// With a full board and no line.
    Draw,
    /// With a forfeit that the record claims, in a game still open.
    Forfeit,
    /// Before the end.
    Unfinished,
}

impl Ending {
    /// `line`, `draw`, `forfeit` or `unfinished`.
    pub const fn name(self) -> &'static str {
        match self {
            Ending::Line => "line",
            Ending::Draw => "draw",
            Ending::Forfeit => "forfeit",
            Ending::Unfinished => "unfinished",
        }
    }
}

/// Something wrong with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The first move that the rules refuse.
    IllegalMove {
        /// Which move.
        index: usize,
        /// Why.
        why: MoveError,
    },
    /// A recorded board is not what the moves give.
    WrongBoard {
        /// The first move after which a snapshot or a height differs; `None` for the final or the starting board.
        after: Option<usize>,
    },
    /// The recorded result is not the true one.
    WrongResult,
}

impl Fault {
    /// The name of the fault in reports.
    pub const fn code(self) -> &'static str {
        match self {
            Fault::IllegalMove { why, .. } => why.code(),
            Fault::WrongBoard { .. } => "wrong_board",
            Fault::WrongResult => "wrong_result",
        }
    }

    /// The move at fault, if one is.
    pub const fn move_index(self) -> Option<usize> {
        match self {
            Fault::IllegalMove { index, .. } => Some(index),
            Fault::WrongBoard { after } => after,
            Fault::WrongResult => None,
        }
    }
}

/// The ruling on a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How the legal moves end.
    pub ending: Ending,
    /// Who won by them. Nobody did on a board where both have a line.
    pub winner: Option<Player>,
    /// How many moves were legal; `None` for a board with no moves.
    pub moves: Option<usize>,
    /// At most one of each kind, in the order of [`Fault`].
    pub faults: Vec<Fault>,
}

/// Replays a record up to its first illegal move, and compares its boards and its result with that.
///
/// A record with a board and no moves is audited by the board's lines.
pub fn audit(record: &GameRecord) -> Audit {
    match (&record.moves, &record.board) {
        (None, Some(board)) => audit_board(record, board),
        _ => audit_moves(record),
    }
}

fn audit_board(record: &GameRecord, board: &Grid) -> Audit {
    let (ending, winner) = match (board.outcome(record.rules.x), record.claim) {
        (Outcome::Neither, _) if board.is_full() => (Ending::Draw, None),
        (Outcome::Neither, Some(Claim::Forfeit(named))) => {
            let pieces = board.count(Player::First) + board.count(Player::Second);
            (Ending::Forfeit, named.or(Some(record.rules.first.after(pieces).opponent())))
        }
        (Outcome::Neither, Some(Claim::ForfeitAtAnyTime(player))) => {
            (Ending::Forfeit, Some(player))
        }
        (Outcome::Neither, _) => (Ending::Unfinished, None),
        (outcome, _) => (Ending::Line, outcome.winner()),
    };
    let faults = wrong_result(record, ending, winner).into_iter().collect();
    Audit { ending, winner, moves: None, faults }
}

fn audit_moves(record: &GameRecord) -> Audit {
    let Replay { legal, result, refused } = if record.start.is_none() && record.movers.is_empty() {
        replay(record.rules, record.columns())
    } else {
        replay_with_turns(record)
    };
    let only_last_is_illegal = record.columns().len() - legal <= 1;
    let (ending, winner) = match (result, record.claim) {
        (Some(GameResult::Win(player)), _) => (Ending::Line, Some(player)),
        (Some(GameResult::Draw), _) => (Ending::Draw, None),
        (None, Some(Claim::Forfeit(_))) if only_last_is_illegal => {
            (Ending::Forfeit, Some(record.rules.first.after(legal).opponent()))
        }
        (None, Some(Claim::ForfeitAtAnyTime(player))) if refused.is_none() => {
            (Ending::Forfeit, Some(player))
        }
        (None, _) => (Ending::Unfinished, None),
    };
    let illegal = refused
        .filter(|_| ending != Ending::Forfeit)
        .map(|why| Fault::IllegalMove { index: legal, why });
    let has_boards =
        !record.snapshots.is_empty() || record.board.is_some() || !record.heights.is_empty();
    let wrong_board = if has_boards { first_wrong_board(record, legal) } else { None };
    let faults = match [illegal, wrong_board, wrong_result(record, ending, winner)] {
        // Most games are clean, and collecting nothing is slower than this.
        [None, None, None] => Vec::new(),
        faults => faults.into_iter().flatten().collect(),
    };
    Audit { ending, winner, moves: Some(legal), faults }
}

/// Replays from the record's own first board, and checks who made each move.
#[inline(never)]
fn replay_with_turns(record: &GameRecord) -> Replay {
    let Rules { x, first, .. } = record.rules;
    let Some(mut game) = Game::from_board(record.first_board(), x, first) else {
        let refused = record.columns().next().map(|_| MoveError::GameOver);
        return Replay { legal: 0, result: None, refused };
    };
    let refused = record.columns().enumerate().find_map(|(index, column)| {
        match (record.movers.get(index), game.to_move()) {
            (Some(&mover), Some(to_move)) if mover != to_move => Some(MoveError::OutOfTurn),
            _ => game.play(column).err(),
        }
    });
    Replay { legal: game.moves().len(), result: game.result(), refused }
}

// Kept out of the hot path, since most records have no board.
#[inline(never)]
fn first_wrong_board(record: &GameRecord, legal: usize) -> Option<Fault> {
    let (mut board, mut snapshots) = (record.first_board(), record.snapshots.iter().peekable());
    let mut columns = record.columns();
    for moves_made in 0..=legal {
        let after = moves_made.checked_sub(1);
        if let Some((index, column)) = after.and_then(|index| Some((index, columns.next()?))) {
            board.drop_piece(column, record.rules.first.after(index)).ok()?;
            if record.heights.get(index).is_some_and(|&height| height != board.height(column)) {
                return Some(Fault::WrongBoard { after });
            }
        }
        while let Some(snapshot) = snapshots.next_if(|snapshot| snapshot.moves <= moves_made) {
            if *board != snapshot.grid {
                return Some(Fault::WrongBoard { after: snapshot.moves.checked_sub(1) });
            }
        }
    }
    record.board.as_ref().filter(|grid| **grid != *board).map(|_| Fault::WrongBoard { after: None })
}

fn wrong_result(record: &GameRecord, ending: Ending, winner: Option<Player>) -> Option<Fault> {
    let is_true = match record.claim? {
        Claim::Win(player) => ending == Ending::Line && winner == Some(player),
        Claim::Draw => ending == Ending::Draw,
        Claim::Forfeit(named) => ending == Ending::Forfeit && (named.is_none() || named == winner),
        Claim::NoWinner => matches!(ending, Ending::Draw | Ending::Unfinished),
        Claim::Impossible => false,
        Claim::ForfeitAtAnyTime(player) => ending == Ending::Forfeit && winner == Some(player),
        Claim::EitherWon => ending == Ending::Line && winner.is_some(),
    };
    (!is_true).then_some(Fault::WrongResult)
}
