//! The exact scores of all the positions of a board's first moves.

use std::borrow::Cow;

use super::geometry::Geometry;
use super::node::{Node, win_leaving};
use crate::connect::{Board, Game, Player, Rules, RunLength, Shape};

/// The first bytes of a book. Its rows, columns, X and plies follow, a byte each.
const MAGIC: &[u8] = b"linecall book 1\n";
const HEADER_BYTES: usize = MAGIC.len() + 4;

/// Why there is no book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The solver cannot search a board so large.
    #[error("a book needs a board whose columns × (rows + 1) is at most 128")]
    TooLarge,
    /// There would be more than [`Book::MOST_POSITIONS`].
    #[error("a book of so many moves has too many positions")]
    TooDeep,
    /// The bytes do not start as a book does.
    #[error("this is not a book that linecall made")]
    NotABook,
    /// The book is cut short, or was changed.
    #[error("this book is damaged")]
    Damaged,
}

/// An opening book: a header, an entry for each position in the order of their keys, and a checksum.
/// An entry is a key and a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book(Cow<'static, [u8]>);

impl Book {
    /// The most positions that a book can be made of.
    pub const MOST_POSITIONS: usize = 20_000_000;

    /// The book for 7×6 and X = 4, to eight moves. It is part of the program, and is not loaded.
    pub const STANDARD: Book = Book(Cow::Borrowed(include_bytes!("7x6.book")));

    /// Checks the bytes of a book that [`Openings::book`] made.
    ///
    /// # Errors
    ///
    /// If they are something else, or are damaged.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookError> {
        let (body, sum) = bytes
            .split_last_chunk()
            .filter(|(body, _)| body.starts_with(MAGIC))
            .ok_or(BookError::NotABook)?;
        let is_whole = body.len() >= HEADER_BYTES && checksum(body) == *sum;
        let book = Book(bytes.into());
        let is_sound = is_whole
            && book
                .format()
                .is_some_and(|format| book.entries().len().is_multiple_of(format.key_bytes() + 1));
        is_sound.then_some(book).ok_or(BookError::Damaged)
    }

    /// The book as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether it is a book of this size and X. It is of no use for any other.
    pub fn is_for(&self, shape: Shape, x: RunLength) -> bool {
        self.format().is_some_and(|format| Some(format.geometry) == Geometry::new(shape, x))
    }

    fn entries(&self) -> &[u8] {
        &self.0[HEADER_BYTES..self.0.len() - 8]
    }

    fn format(&self) -> Option<BookFormat> {
        let [rows, columns, x, plies] = self.0.get(MAGIC.len()..)?.first_chunk()?.map(usize::from);
        BookFormat::new(Shape::new(rows, columns).ok()?, RunLength::new(x).ok()?, plies).ok()
    }

    pub(super) fn score(&self, geometry: &Geometry, node: &Node<u128>) -> Option<i32> {
        let format = self.format().filter(|format| {
            format.geometry == *geometry && node.pieces.count_ones() <= format.plies
        })?;
        let (key, width) = (format.key(node).to_be_bytes(), format.key_bytes());
        let (key, entry) =
            (&key[16 - width..], |index: usize| &self.entries()[index * (width + 1)..][..=width]);
        let (mut start, mut end) = (0, self.entries().len() / (width + 1));
        while start < end {
            let middle = start.midpoint(end);
            match entry(middle)[..width].cmp(key) {
                std::cmp::Ordering::Less => start = middle + 1,
                std::cmp::Ordering::Greater => end = middle,
                std::cmp::Ordering::Equal => {
                    return Some(entry(middle)[width].cast_signed().into());
                }
            }
        }
        None
    }
}

/// FNV-1a, which is enough to show that a file was cut or changed by accident.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    bytes
        .iter()
        .fold(0xCBF2_9CE4_8422_2325u64, |sum, &byte| {
            (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })
        .to_be_bytes()
}

#[derive(Clone, Copy, Debug)]
struct BookFormat {
    geometry: Geometry,
    plies: u32,
}

impl BookFormat {
    fn new(shape: Shape, x: RunLength, plies: usize) -> Result<BookFormat, BookError> {
        let geometry = Geometry::new(shape, x).ok_or(BookError::TooLarge)?;
        let format = BookFormat { geometry, plies: plies.min(shape.cells()) as u32 };
        (format.key_bytes() <= 16).then_some(format).ok_or(BookError::TooDeep)
    }

    /// For each number of moves, the boards that have fair counts of pieces, up to mirror images.
    /// That is more than the positions of play, and takes no time or memory to count.
    fn boards(self) -> impl Iterator<Item = f64> {
        let (rows, plies) = (self.geometry.rows as usize, self.plies as usize);
        let mut heights = vec![0.0; plies + 1];
        heights[0] = 1.0;
        for _ in 0..self.geometry.columns {
            let sum = |pieces: usize| heights[pieces.saturating_sub(rows)..=pieces].iter().sum();
            heights = (0..=plies).map(sum).collect();
        }
        let colourings = |pieces: usize| -> f64 {
            (0..pieces / 2).map(|taken| (pieces - taken) as f64 / (taken + 1) as f64).product()
        };
        heights.into_iter().enumerate().map(move |(pieces, ways)| ways * colourings(pieces) / 2.0)
    }

    fn key_bytes(self) -> usize {
        (2 * self.plies + self.geometry.columns).div_ceil(8) as usize
    }

    /// A key that a position shares with its mirror image. A column is two bits for each piece, a 1
    /// and then its owner, and ends with a 0.
    fn key(self, node: &Node<u128>) -> u128 {
        let height = self.geometry.rows + 1;
        let add_column = |key: u128, column: u32| {
            let cells = (column * height..).take_while(|bit| node.pieces >> bit & 1 == 1);
            cells.fold(key, |key, bit| key << 2 | 2 | node.own >> bit & 1) << 1
        };
        let columns = 0..self.geometry.columns;
        columns.clone().fold(0, add_column).min(columns.rev().fold(0, add_column))
    }
}

/// The positions of a book that is being made: every unfinished one up to some number of moves,
/// but for mirror images.
#[derive(Clone, Debug)]
pub struct Openings {
    format: BookFormat,
    rules: Rules,
    /// For each number of moves, the key of each position, the pieces of its mover and all its pieces.
    plies: Vec<Vec<(u128, u128, u128)>>,
}

impl Openings {
    /// Lists the positions.
    ///
    /// # Errors
    ///
    /// If the board is too large, or they are too many.
    pub fn new(shape: Shape, x: RunLength, plies: usize) -> Result<Openings, BookError> {
        let format = BookFormat::new(shape, x, plies)?;
        // Until duplicates are removed, the list has an entry for every column of every position.
        let listed = |(ply, boards): (u32, f64)| {
            boards * if ply < format.plies { shape.columns() as f64 } else { 1.0 }
        };
        if (0..).zip(format.boards()).map(listed).any(|most| most > Book::MOST_POSITIONS as f64) {
            return Err(BookError::TooDeep);
        }
        let mut openings =
            Openings { format, rules: Rules::new(shape, x), plies: vec![vec![(0, 0, 0)]] };
        for ply in 0..format.plies as usize {
            let mut next = Vec::new();
            for &(_, own, pieces) in &openings.plies[ply] {
                let children =
                    openings.children(own, pieces).flatten().filter(|child| child.empty > 0);
                next.extend(children.map(|child| (format.key(&child), child.own, child.pieces)));
            }
            next.sort_unstable();
            next.dedup_by_key(|position| position.0);
            if next.is_empty() {
                break;
            }
            openings.plies.push(next);
        }
        Ok(openings)
    }

    /// The bytes that the book starts with, which tell it from one of another size, X or depth.
    pub fn header(&self) -> Vec<u8> {
        let Geometry { rows, columns, x, .. } = self.format.geometry;
        [MAGIC, &[rows, columns, x, self.format.plies].map(|number| number as u8)].concat()
    }

    /// The position after each move; `None` for a move that wins.
    fn children(&self, own: u128, pieces: u128) -> impl Iterator<Item = Option<Node<u128>>> {
        let geometry = &self.format.geometry;
        let wins = Node::new(geometry, own, pieces).own_wins;
        let cells = (0..geometry.columns as usize)
            .map(move |column| geometry.playable(pieces) & geometry.column::<u128>(column));
        cells.filter(|&cell| cell != 0).map(move |cell| {
            (cell & wins == 0).then(|| Node::new(geometry, own ^ pieces, pieces | cell))
        })
    }

    /// How many positions have the most moves. They must be solved, and the other scores follow.
    pub fn deepest(&self) -> usize {
        self.plies[self.plies.len() - 1].len()
    }

    /// One of those positions. Neighbours are alike, so they are solved soonest in this order.
    pub fn game(&self, index: usize) -> Option<Game> {
        let &(_, own, pieces) = self.plies.last()?.get(index)?;
        let (shape, mover) = (self.rules.shape, Player::First.after(self.plies.len() - 1));
        let mut board = Board::empty(shape);
        for bit in (0..u128::BITS as usize).filter(|bit| pieces >> bit & 1 == 1) {
            board
                .drop_piece(
                    bit / (shape.rows() + 1),
                    if own >> bit & 1 == 1 { mover } else { mover.opponent() },
                )
                .ok()?;
        }
        Game::from_board(board, self.rules.x, mover)
    }

    /// The book, given the score of each of the deepest positions; `None` if they are not as many.
    pub fn book(&self, deepest_scores: &[i8]) -> Option<Book> {
        let (format, deepest) = (
            self.format,
            self.plies.last().filter(|deepest| deepest.len() == deepest_scores.len())?,
        );
        let mut scored: Vec<_> =
            deepest.iter().map(|position| position.0).zip(deepest_scores.iter().copied()).collect();
        let mut deeper = 0..scored.len();
        for positions in self.plies.iter().rev().skip(1) {
            for &(key, own, pieces) in positions {
                let empty = format.geometry.cells() - pieces.count_ones() as i32;
                let score = |child: Option<Node<u128>>| match child {
                    None => win_leaving(empty - 1) as i8,
                    // A full board is in no list, and is a draw.
                    Some(child) => {
                        let deeper = &scored[deeper.clone()];
                        deeper
                            .binary_search_by_key(&format.key(&child), |entry| entry.0)
                            .map_or(0, |index| -deeper[index].1)
                    }
                };
                let best = self.children(own, pieces).map(score).max()?;
                scored.push((key, best));
            }
            deeper = deeper.end..scored.len();
        }
        scored.sort_unstable();
        let mut bytes = self.header();
        for (key, score) in scored {
            bytes.extend_from_slice(&key.to_be_bytes()[16 - format.key_bytes()..]);
            bytes.push(score.cast_unsigned());
        }
        bytes.extend(checksum(&bytes));
        Some(Book(bytes.into()))
    }
}
