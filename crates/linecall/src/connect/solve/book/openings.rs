//! Lists the positions that a book needs solved, and makes the book from their scores.

use super::ranked::Layout;
use super::{Book, BookError, OpenBook, Scope};
use crate::connect::solve::node::{Node, win_leaving};
use crate::connect::{Board, Game, Player, Rules, RunLength, Shape};

/// In a memo of scores, a position that has not been come to.
const UNSEEN: i8 = i8::MAX;

/// The positions of a book that is being made: every unfinished one up to some number of moves,
/// but for mirror images.
#[derive(Clone, Debug)]
pub struct Openings {
    layout: Layout,
    rules: Rules,
    /// The positions with the most moves, each as the sum of its mover's pieces and all its pieces.
    deepest: Vec<u128>,
}

impl Openings {
    /// Stands for the score of a position that has not been solved.
    pub const UNKNOWN: i8 = i8::MIN;

    /// Lists the positions.
    ///
    /// # Errors
    ///
    /// If the board is too large, or they are too many.
    pub fn new(shape: Shape, x: RunLength, plies: usize) -> Result<Openings, BookError> {
        let layout = Scope::new(shape, x, plies)?.layout().ok_or(BookError::TooDeep)?;
        let mut deepest = Vec::new();
        let list = |node: &Node<u128>| {
            deepest.push(node.own + node.pieces);
            Openings::UNKNOWN
        };
        Walk::run(&layout, list, |_, _| {});
        Ok(Openings { layout, rules: Rules::new(shape, x), deepest })
    }

    /// The bytes that the book starts with, which tell it from one of another size, X or depth.
    pub fn header(&self) -> Vec<u8> {
        self.layout.scope.header()
    }

    /// How many positions have the most moves. They must be solved, and the other scores follow.
    pub fn deepest(&self) -> usize {
        self.deepest.len()
    }

    /// One of those positions. They stand depth first, from the centre: neighbours then share their
    /// first moves, and so are solved soonest in this order.
    pub fn game(&self, index: usize) -> Option<Game> {
        let (own, pieces) = self.pieces_of(*self.deepest.get(index)?);
        let (shape, mover) = (self.rules.shape, Player::First.after(self.layout.scope.plies));
        let mut board = Board::empty(shape);
        for bit in (0..u128::BITS as usize).filter(|bit| pieces >> bit & 1 == 1) {
            let owner = if own >> bit & 1 == 1 { mover } else { mover.opponent() };
            board.drop_piece(bit / (shape.rows() + 1), owner).ok()?;
        }
        Game::from_board(board, self.rules.x, mover)
    }

    /// The mover's pieces and all the pieces, from their sum. One more than a column of the sum is
    /// the mover's pieces there, and a bit above the top piece.
    fn pieces_of(&self, sum: u128) -> (u128, u128) {
        let geometry = &self.layout.scope.geometry;
        let (marked, height) = (sum + geometry.bottom::<u128>(), geometry.rows + 1);
        let pieces = (0..geometry.columns).fold(0, |pieces, column| {
            let cells = marked >> (column * height) & u128::MAX >> (u128::BITS - height);
            pieces | ((1 << cells.ilog2()) - 1) << (column * height)
        });
        (marked & pieces, pieces)
    }

    /// What a book knows of the deepest positions, so that a long run can go on from it. `None` if it
    /// is of another size, X or depth.
    pub fn scores_in(&self, book: Book) -> Option<Vec<i8>> {
        book.scope().filter(|&scope| scope == self.layout.scope)?;
        let (book, geometry) = (OpenBook::new(book), &self.layout.scope.geometry);
        let score = |&sum: &u128| {
            let (own, pieces) = self.pieces_of(sum);
            let score = book.score(geometry, &Node::new(geometry, own, pieces));
            score.map_or(Openings::UNKNOWN, |score| score as i8)
        };
        Some(self.deepest.iter().map(score).collect())
    }

    /// The book, given the score of each of the deepest positions; `None` if they are not as many.
    /// It does not know an earlier position that leads to one which is [`Openings::UNKNOWN`].
    pub fn book(&self, deepest_scores: &[i8]) -> Option<Book> {
        (deepest_scores.len() == self.deepest.len()).then_some(())?;
        let (layout, mut scores) = (&self.layout, deepest_scores.iter().copied());
        let geometry = &layout.scope.geometry;
        let mut body = vec![0; layout.bytes()];
        let store = |node: &Node<u128>, score: i8| {
            if score != Openings::UNKNOWN && node.plain_score(geometry).is_none() {
                layout.store(&mut body, node, score.into());
            }
        };
        Walk::run(layout, |_| scores.next().unwrap_or(Openings::UNKNOWN), store);
        Some(Book::new(layout.scope, &body))
    }
}

/// Minimax over all the positions of a book, each once and always in the same order.
struct Walk<'a, L, S> {
    layout: &'a Layout,
    /// For each number of moves, the scores by rank.
    memo: Vec<Vec<i8>>,
    /// Gives the score of one of the deepest positions.
    leaf: L,
    /// Sees each position with its score.
    scored: S,
}

impl<L: FnMut(&Node<u128>) -> i8, S: FnMut(&Node<u128>, i8)> Walk<'_, L, S> {
    fn run(layout: &Layout, leaf: L, scored: S) {
        let memo = (0..=layout.scope.plies).map(|ply| vec![UNSEEN; layout.ranking.count(ply)]);
        Walk { layout, memo: memo.collect(), leaf, scored }.score(0, 0, 0);
    }

    fn score(&mut self, own: u128, pieces: u128, ply: usize) -> i8 {
        let (geometry, rank) = (&self.layout.scope.geometry, self.layout.ranking.rank(own, pieces));
        if self.memo[ply][rank] != UNSEEN {
            return self.memo[ply][rank];
        }
        let node = Node::new(geometry, own, pieces);
        let score = if node.empty == 0 {
            0
        } else if ply == self.layout.scope.plies {
            (self.leaf)(&node)
        } else {
            let (mut best, mut is_known) = (i8::MIN, true);
            for cell in geometry.by_centre(geometry.playable(pieces)) {
                let score = if cell & node.own_wins == 0 {
                    self.score(own ^ pieces, pieces | cell, ply + 1).checked_neg()
                } else {
                    Some(win_leaving(node.empty - 1) as i8)
                };
                (best, is_known) = (best.max(score.unwrap_or(best)), is_known && score.is_some());
            }
            if is_known { best } else { Openings::UNKNOWN }
        };
        let score = node.plain_score(geometry).map_or(score, |plain| plain as i8);
        (self.scored)(&node, score);
        self.memo[ply][rank] = score;
        score
    }
}
