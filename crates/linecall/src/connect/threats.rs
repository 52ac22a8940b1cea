//! The columns in which a player would make a line, kept up to date move by move.

use std::collections::BTreeSet;

use super::{Board, Game, Player, Position};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// How many pieces of a player follow a cell in one direction, up to `most`, and the cell after them.
fn run(
    board: &Board,
    from: Position,
    (down, across): (isize, isize),
    player: Player,
    most: usize,
) -> (usize, Position) {
    let step = |at: Position| Position {
        row: at.row.wrapping_add_signed(down),
        column: at.column.wrapping_add_signed(across),
    };
    let (mut length, mut next) = (0, step(from));
    while length < most && board.get(next) == Some(player) {
        (length, next) = (length + 1, step(next));
    }
    (length, next)
}

/// Whether a piece of this player in this column would make a line, whoever's turn it is.
pub(super) fn wins_in(game: &Game, column: usize, player: Player) -> bool {
    let (board, x) = (game.board(), game.rules().x.get());
    let Some(row) = (board.shape().rows() - board.height(column)).checked_sub(1) else {
        return false;
    };
    let beside = |direction| run(board, Position { row, column }, direction, player, x).0;
    DIRECTIONS
        .iter()
        .any(|&(down, across)| beside((down, across)) + beside((-down, -across)) + 1 >= x)
}

impl Game {
    /// The legal columns in which a piece of this player would make a line, whoever's turn it is.
    pub fn winning_columns(&self, player: Player) -> impl Iterator<Item = usize> + '_ {
        self.legal_columns().filter(move |&column| wins_in(self, column, player))
    }

    /// The columns that a look at the next two moves leaves: those that win; else those that block a
    /// win; else those that do not open one; else all. The most central come first, and of two such
    /// the left one. A best move is always among them.
    pub fn sensible_columns(&self) -> Vec<usize> {
        let Some(mover) = self.to_move() else { return Vec::new() };
        let (all, mut after) = (self.columns_from_centre(), self.clone());
        let winning = |player| {
            all.iter().copied().filter(|&column| wins_in(self, column, player)).collect::<Vec<_>>()
        };
        let is_safe = |&column: &usize| {
            let opens_win = after.play(column).is_ok() && wins_in(&after, column, mover.opponent());
            after.undo();
            !opens_win
        };
        let safe = all.iter().copied().filter(is_safe).collect();
        [winning(mover), winning(mover.opponent()), safe]
            .into_iter()
            .find(|some| !some.is_empty())
            .unwrap_or(all)
    }

    /// The legal columns: the most central first, and of two such the left one.
    pub(super) fn columns_from_centre(&self) -> Vec<usize> {
        let mut columns: Vec<_> = self.legal_columns().collect();
        columns.sort_by_key(|column| (2 * column + 1).abs_diff(self.rules().shape.columns()));
        columns
    }
}

/// The winning columns of players 1 and 2. A move costs about X steps, whatever the board's size.
#[derive(Clone, Default)]
pub(super) struct Threats([BTreeSet<usize>; 2]);

impl Threats {
    pub(super) fn new(game: &Game) -> Threats {
        let columns = 0..game.rules().shape.columns();
        Threats([Player::First, Player::Second].map(|player| {
            columns.clone().filter(|&column| wins_in(game, column, player)).collect()
        }))
    }

    pub(super) fn of(&self, player: Player) -> &BTreeSet<usize> {
        &self.0[usize::from(player.number() - 1)]
    }

    /// Takes account of a piece that has just landed. It opens the cell above it, and can make a
    /// winning cell only at the end of a run that it is in.
    pub(super) fn update(&mut self, game: &Game, at: Position, mover: Player) {
        let (board, x) = (game.board(), game.rules().x.get());
        let ends = DIRECTIONS.iter().flat_map(|&(down, across)| [(down, across), (-down, -across)]);
        let ends = ends.map(|direction| (run(board, at, direction, mover, x).1.column, mover));
        for (column, player) in ends.chain([(at.column, mover), (at.column, mover.opponent())]) {
            let columns = &mut self.0[usize::from(player.number() - 1)];
            if column < board.shape().columns() && wins_in(game, column, player) {
                columns.insert(column);
            } else {
                columns.remove(&column);
            }
        }
    }
}
