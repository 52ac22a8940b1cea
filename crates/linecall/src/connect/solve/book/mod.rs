//! The exact scores of the positions of a board's first moves.

mod keyed;
mod openings;
mod ranked;
mod ranking;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use openings::Openings;

use self::ranked::Layout;
use super::geometry::Geometry;
use super::node::Node;
use crate::connect::{RunLength, Shape};

/// The first bytes of a book of each format. Its rows, columns, X and plies follow, a byte each.
const MAGIC: [&[u8; 16]; 2] = [b"linecall book 1\n", b"linecall book 2\n"];
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 8;

/// A static, so that the program holds it once however many crates name [`Book::STANDARD`].
static STANDARD_BYTES: [u8; include_bytes!("7x6.book").len()] = *include_bytes!("7x6.book");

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

/// An opening book: a header, the scores, and a checksum. It may lack some of its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book(Cow<'static, [u8]>);

impl Book {
    /// The most positions with one number of moves that a book can be made of.
    pub const MOST_POSITIONS: usize = 20_000_000;

    /// The book for 7×6 and X = 4. It is part of the program, and is not loaded.
    pub const STANDARD: Book = Book(Cow::Borrowed(&STANDARD_BYTES));

    /// Checks the bytes of a book that [`Openings::book`] made, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If they are something else, or are damaged.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookError> {
        let (body, sum) = bytes
            .split_last_chunk()
            .filter(|(body, _)| MAGIC.iter().any(|magic| body.starts_with(*magic)))
            .ok_or(BookError::NotABook)?;
        let is_whole = body.len() >= HEADER_BYTES && checksum(body) == *sum;
        let book = Book(bytes.into());
        (is_whole && book.index().is_some()).then_some(book).ok_or(BookError::Damaged)
    }

    /// The book as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether it is a book of this size and X. It is of no use for any other.
    pub fn is_for(&self, shape: Shape, x: RunLength) -> bool {
        self.scope().is_some_and(|scope| Some(scope.geometry) == Geometry::new(shape, x))
    }

    fn new(scope: Scope, body: &[u8]) -> Book {
        let mut bytes = [&scope.header(), body].concat();
        bytes.extend(checksum(&bytes));
        Book(bytes.into())
    }

    fn body(&self) -> &[u8] {
        &self.0[HEADER_BYTES..self.0.len() - CHECKSUM_BYTES]
    }

    fn scope(&self) -> Option<Scope> {
        let [rows, columns, x, plies] = self.0[..HEADER_BYTES].last_chunk()?.map(usize::from);
        Scope::new(Shape::new(rows, columns).ok()?, RunLength::new(x).ok()?, plies).ok()
    }

    /// `None` if the body is not as long as the header says.
    fn index(&self) -> Option<Index> {
        let (scope, bytes) = (self.scope()?, self.body().len());
        if self.0.starts_with(MAGIC[0]) {
            keyed::fits(scope, bytes).then_some(Index::Keyed(scope))
        } else {
            scope.layout().filter(|layout| layout.bytes() == bytes).map(Index::Ranked)
        }
    }
}

/// FNV-1a, which is enough to show that a file was cut or changed by accident.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    bytes
        .iter()
        .fold(0xCBF2_9CE4_8422_2325u64, |sum, &byte| {
            (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })
        .to_be_bytes()
}

/// The board of a book, and the most moves that it knows.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Scope {
    geometry: Geometry,
    plies: usize,
}

impl Scope {
    fn new(shape: Shape, x: RunLength, plies: usize) -> Result<Scope, BookError> {
        let geometry = Geometry::new(shape, x).ok_or(BookError::TooLarge)?;
        Ok(Scope { geometry, plies: plies.min(shape.cells()) })
    }

    /// A book of format 1 has only the positions of play, so it may be deeper than this allows.
    fn layout(self) -> Option<Layout> {
        self.boards().all(|boards| boards <= Book::MOST_POSITIONS as f64).then(|| Layout::new(self))
    }

    fn header(self) -> Vec<u8> {
        let Geometry { rows, columns, x, .. } = self.geometry;
        [&MAGIC[1][..], &[rows, columns, x, self.plies as u32].map(|number| number as u8)].concat()
    }

    /// For each number of moves, about how many boards have fair counts of pieces, up to mirror
    /// images. Floats count them without overflow.
    fn boards(self) -> impl Iterator<Item = f64> {
        let (rows, plies) = (self.geometry.rows as usize, self.plies);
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
}

/// How a position is found in a book.
enum Index {
    Keyed(Scope),
    Ranked(Layout),
}

/// A book that is read. Its index is made by the first look-up.
pub(super) struct OpenBook {
    book: Book,
    index: OnceLock<Option<Index>>,
}

impl OpenBook {
    pub(super) fn new(book: Book) -> OpenBook {
        OpenBook { book, index: OnceLock::new() }
    }

    pub(super) fn score(&self, geometry: &Geometry, node: &Node<u128>) -> Option<i32> {
        let pieces = node.pieces.count_ones() as usize;
        let covers = |scope: Scope| {
            scope.geometry == *geometry
                && pieces <= scope.plies
                && node.own.count_ones() as usize == pieces / 2
        };
        match self.index.get_or_init(|| self.book.index()).as_ref()? {
            &Index::Keyed(scope) if covers(scope) => keyed::score(scope, self.book.body(), node),
            Index::Ranked(layout) if covers(layout.scope) => layout.score(self.book.body(), node),
            _ => None,
        }
    }
}
