//! What a picture shows, apart from how a terminal or an SVG file draws it.

use std::ops::Range;

use linecall::connect::{Board, Game, GameRecord, Grid, Line, Position, RunLength};
use linecall::dominoes::{Laid, Layout, Train};
use serde::{Deserialize, Serialize};

use super::arrangement::LayoutPicture;
use super::symbols::Symbols;
use super::words::{joined, printable};

/// A larger board is shown only round its evidence.
const MAX_SHOWN: usize = 24;

/// The evidence for a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "pictures are made one at a time, and not stored")]
pub enum Picture {
    /// For Connect X.
    Board(BoardPicture),
    /// For dominoes.
    Train(TrainPicture),
    /// For the Fives games.
    Layout(LayoutPicture),
}

impl Picture {
    /// A board with its lines of `x` marked.
    pub fn of_board(grid: &Grid, x: RunLength) -> Picture {
        Picture::Board(BoardPicture::new(grid, x, &Symbols::default(), None, &[]))
    }

    /// The board of a game, with the order of its moves.
    pub fn of_game(game: &Game) -> Picture {
        let picture =
            BoardPicture::new(game.board(), game.rules().x, &Symbols::default(), None, &[]);
        Picture::Board(picture.numbered(landings(game.board(), game.moves().iter().copied())))
    }

    /// A layout with the ends that count.
    pub fn of_layout(layout: &Layout) -> Picture {
        Picture::Layout(LayoutPicture::new(layout, None))
    }

    /// A train with its open ends.
    pub fn of_train(train: &Train) -> Picture {
        Picture::Train(TrainPicture {
            train: train.layout().collect(),
            ends: train.open_ends(),
            refused: None,
        })
    }
}

/// A board, or a part of a large one. Cells are `[row, column]` on the whole board, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardPicture {
    /// The rows and the columns of the whole board.
    pub size: [usize; 2],
    /// The top left cell that is shown.
    pub corner: [usize; 2],
    /// The rows that are shown: 0 for an empty cell, or a player's number.
    pub rows: Vec<Vec<u8>>,
    /// The symbols of players 1 and 2, safe to print.
    pub pieces: [String; 2],
    /// The cells of each line, as far as they are shown.
    pub lines: Vec<Vec<[usize; 2]>>,
    /// The column of a move that was refused.
    pub refused: Option<usize>,
    /// The cells that a recorded board has wrong.
    pub wrong: Vec<[usize; 2]>,
    /// Moves that are yet to be made, in order: the cell of each, if it is shown, and its player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub play: Vec<(Option<[usize; 2]>, u8)>,
    /// The score of each column of the whole board, or nothing if they are not known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Option<i32>>,
    /// Each piece that is shown and that a move put there, with the number of that move from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<([usize; 2], usize)>,
    /// The piece of the last move, if it is known and shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<[usize; 2]>,
    /// Whether that move was a mistake.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_mistake: bool,
    /// A column that would have been better.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<usize>,
}

impl BoardPicture {
    pub(crate) fn new(
        grid: &Grid,
        x: RunLength,
        symbols: &Symbols,
        refused: Option<i64>,
        wrong: &[Position],
    ) -> BoardPicture {
        BoardPicture::around(wrong.first().copied(), grid, x, symbols, refused, wrong)
    }

    /// The board after so many moves of a record, the last of which was a mistake.
    pub(crate) fn of_mistake(
        game: &GameRecord,
        moves: usize,
        symbols: &Symbols,
        better: Option<usize>,
    ) -> BoardPicture {
        let board = game.board_after(moves).unwrap_or_else(|_| Board::empty(game.rules.shape));
        let cells = landings(
            &board,
            game.moves.iter().flat_map(|all| &all[..moves]).map(|&column| column as usize),
        );
        let picture =
            BoardPicture::around(cells.last().copied(), &board, game.rules.x, symbols, None, &[]);
        BoardPicture { is_mistake: true, better, ..picture.numbered(cells) }
    }

    /// Numbers the pieces of `grid`, which some of the record's first moves gave if it has any.
    pub(crate) fn with_moves(self, game: &GameRecord, grid: &Grid) -> BoardPicture {
        let pieces = |grid: &Grid| grid.cells().iter().filter(|&&cell| cell != 0).count();
        let made = pieces(grid).saturating_sub(game.start.as_deref().map_or(0, pieces));
        let columns = game.moves.as_ref().and_then(|moves| moves.get(..made)).unwrap_or_default();
        match Board::new(grid.clone()) {
            Ok(board) => {
                self.numbered(landings(&board, columns.iter().map(|&column| column as usize)))
            }
            Err(_) => self,
        }
    }

    fn numbered(self, cells: Vec<Position>) -> BoardPicture {
        let numbers = cells
            .iter()
            .zip(1..)
            .filter_map(|(&at, number)| Some((self.shown(at)?, number)))
            .collect();
        BoardPicture { numbers, last: cells.last().and_then(|&at| self.shown(at)), ..self }
    }

    fn shown(&self, at: Position) -> Option<[usize; 2]> {
        let [top, left] = self.corner;
        ((top..top + self.rows.len()).contains(&at.row)
            && (left..left + self.width()).contains(&at.column))
        .then_some([at.row, at.column])
    }

    /// A position, with these moves from it.
    pub(crate) fn of_play(game: &Game, symbols: &Symbols, columns: &[usize]) -> BoardPicture {
        let mut later = game.clone();
        let play = |&column| Some((later.to_move()?.number(), later.play(column).ok()?));
        let play: Vec<_> = columns.iter().map_while(play).collect();
        let mut picture = BoardPicture::around(
            play.first().map(|first| first.1),
            game.board(),
            game.rules().x,
            symbols,
            None,
            &[],
        );
        picture.play = play.into_iter().map(|(player, at)| (picture.shown(at), player)).collect();
        picture
    }

    /// Of a large board it shows the part round `focus`, or else round a line or a piece.
    fn around(
        focus: Option<Position>,
        grid: &Grid,
        x: RunLength,
        symbols: &Symbols,
        refused: Option<i64>,
        wrong: &[Position],
    ) -> BoardPicture {
        let (height, width) = (grid.shape().rows(), grid.shape().columns());
        let lines = grid.judge(x).lines;
        let refused = refused
            .and_then(|column| usize::try_from(column).ok())
            .filter(|&column| column < width);
        let middle = |line: &Line| line.cells().nth(line.length / 2);
        let top_of = |column| {
            (0..height).map(|row| Position { row, column }).find(|&at| grid.get(at).is_some())
        };
        let focus = focus
            .or_else(|| lines.first().and_then(middle))
            .or_else(|| refused.into_iter().chain(0..width).find_map(top_of))
            .unwrap_or(Position { row: height, column: 0 });
        let (mut rows, columns) = (window(focus.row, height), window(focus.column, width));
        if height > MAX_SHOWN {
            let is_bare = |row: usize| {
                row < focus.row
                    && columns.clone().all(|column| grid.get(Position { row, column }).is_none())
            };
            rows.start += rows.clone().skip(1).take_while(|&row| is_bare(row)).count();
        }
        let shown = |at: Position| {
            (rows.contains(&at.row) && columns.contains(&at.column)).then_some([at.row, at.column])
        };
        let shown_lines =
            lines.iter().map(|line| line.cells().filter_map(shown).collect::<Vec<_>>());
        BoardPicture {
            size: [height, width],
            corner: [rows.start, columns.start],
            rows: rows
                .clone()
                .map(|row| grid.cells()[row * width..][columns.clone()].to_vec())
                .collect(),
            pieces: [1, 2].map(|role| printable(&symbols.0[role]).chars().take(12).collect()),
            lines: shown_lines.filter(|cells| !cells.is_empty()).collect(),
            refused: refused.filter(|column| columns.contains(column)),
            wrong: wrong.iter().copied().filter_map(shown).collect(),
            play: Vec::new(),
            scores: Vec::new(),
            numbers: Vec::new(),
            last: None,
            is_mistake: false,
            better: None,
        }
    }

    /// How many columns are shown.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The score of a column as it is written under the board, if scores are known.
    pub fn score_label(&self, column: usize) -> Option<String> {
        Some(self.scores.get(column)?.map_or("·".into(), |score| {
            if score > 0 { format!("+{score}") } else { score.to_string() }
        }))
    }

    /// Says that only a part is shown, if that is so.
    pub fn remark(&self) -> Option<String> {
        let [rows, columns] = self.size;
        ([self.rows.len(), self.width()] != self.size)
            .then(|| format!("Part of a board of {rows} rows and {columns} columns."))
    }
}

/// The cells in which the last moves to a board landed, given their columns.
fn landings(board: &Board, columns: impl DoubleEndedIterator<Item = usize>) -> Vec<Position> {
    let mut rows: Vec<_> = (0..board.shape().columns())
        .map(|column| board.shape().rows() - board.height(column))
        .collect();
    let lift = |column: usize| {
        let row = rows.get_mut(column)?;
        Some(Position { row: std::mem::replace(row, *row + 1), column })
    };
    let mut cells: Vec<_> = columns.rev().map_while(lift).collect();
    cells.reverse();
    cells
}

fn window(focus: usize, length: usize) -> Range<usize> {
    let end = (focus + MAX_SHOWN / 2).max(MAX_SHOWN).min(length);
    end.saturating_sub(MAX_SHOWN)..end
}

/// A train, and perhaps a tile that could not join it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrainPicture {
    /// The tiles, from left to right.
    pub train: Vec<Laid>,
    /// Every possible pair of open ends.
    pub ends: Vec<[u8; 2]>,
    /// The tile that was refused.
    pub refused: Option<Laid>,
}

impl TrainPicture {
    /// Names the open ends, if there are any.
    pub fn remark(&self) -> Option<String> {
        let pairs = self.ends.iter().map(|[left, right]| format!("{left} and {right}"));
        (!self.ends.is_empty()).then(|| format!("Open ends: {}.", joined(pairs, ", or ")))
    }
}
