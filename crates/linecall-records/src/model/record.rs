//! Records as they were read, and the place where readers put them.

use std::borrow::Cow;
use std::ops::Range;

use linecall::connect::{Encoding, GameRecord, Grid, Player, Rules, Shape, Starter};
use linecall::dominoes::{Deed, MatchRecord, RoundRecord, Set, Tile, Wanted};

use super::game_options::BoardOptions;
use super::note::Topic;
use super::place::{Origin, SourceText};
use super::problem::{Code, Problem, Result};
use super::roles::Role;
use super::shares::{Keys, stable_key};
use super::symbols::Symbols;

/// How the symbols of a board came to be known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SymbolsFrom {
    /// They were given, or always mean the same.
    Rule,
    /// They were worked out, and agree with the rest of the source.
    Evidence,
    /// They were worked out for this board, since the rest of the source has others.
    ThisBoard,
}

pub(crate) struct ReadBoard {
    pub(crate) grid: Grid,
    pub(crate) symbols: Symbols,
    pub(crate) symbols_from: SymbolsFrom,
}

/// Why a player forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForfeitCause {
    /// It named no legal column.
    IllegalMove,
    /// It ran out of time.
    Timeout,
    /// Its program failed.
    Error,
}

impl ForfeitCause {
    pub(crate) const ALL: [ForfeitCause; 3] =
        [ForfeitCause::IllegalMove, ForfeitCause::Timeout, ForfeitCause::Error];

    /// As records and reports write it.
    pub fn name(self) -> &'static str {
        match self {
            ForfeitCause::IllegalMove => "illegal_move",
            ForfeitCause::Timeout => "timeout",
            ForfeitCause::Error => "error",
        }
    }
}

/// A Connect X board, a game, or both.
#[derive(Clone)]
pub(crate) struct BoardRecord {
    pub(crate) game: GameRecord,
    /// Who would have started from the empty board.
    pub(crate) starter: Starter,
    /// The symbols of the board, if there is one.
    pub(crate) symbols: Option<Symbols>,
    pub(crate) symbols_from: SymbolsFrom,
    pub(crate) players: Option<Box<[String; 2]>>,
    pub(crate) forfeit_cause: Option<ForfeitCause>,
    /// The last words of a program that forfeited.
    pub(crate) log: Option<Box<str>>,
    /// Whether the platform that ran the game gave it no result, so that it counts for nobody.
    pub(crate) is_void: bool,
    /// The score that it claims for its last position, if the verb checks one.
    pub(crate) score: Option<i64>,
    /// How many of its moves were an opening that the players did not choose.
    pub(crate) given_moves: Option<usize>,
    /// The number that the left column had in the moves, if that was assumed.
    pub(crate) assumed_base: Option<u8>,
}

impl BoardRecord {
    #[inline]
    pub(crate) fn new(options: &BoardOptions) -> BoardRecord {
        let first = match options.starter {
            Starter::Known(player) => player,
            Starter::Either => Player::First,
        };
        BoardRecord {
            game: GameRecord::new(Rules::new(options.shape, options.x).starting_with(first)),
            starter: options.starter,
            symbols: None,
            symbols_from: SymbolsFrom::Rule,
            players: None,
            forfeit_cause: None,
            log: None,
            is_void: false,
            score: None,
            given_moves: None,
            assumed_base: None,
        }
    }

    pub(crate) fn of_board(board: ReadBoard, options: &BoardOptions) -> BoardRecord {
        let mut record = BoardRecord::new(options);
        record.set_board(board);
        record
    }

    #[inline]
    pub(crate) fn set_board(&mut self, board: ReadBoard) {
        self.game.rules.shape = board.grid.shape();
        self.game.board = Some(board.grid);
        (self.symbols, self.symbols_from) = (Some(board.symbols), board.symbols_from);
    }

    /// Tells its play, and its opening if it was given one, from those of other games.
    pub(crate) fn keys(&self) -> Keys {
        let (game, rules) = (&self.game, self.game.rules);
        let key = |moves: usize| {
            let first = rules.first.number().into();
            let size = [rules.shape.rows(), rules.shape.columns(), rules.x.get(), first];
            let board = game.board.as_ref().filter(|_| game.moves.is_none());
            let cells = game.start.as_deref().or(board).map_or(&[][..], Grid::cells);
            let moves = game.moves.iter().flatten().take(moves).map(|&column| column as u64);
            let numbers = size.into_iter().map(|number| number as u64);
            stable_key(numbers.chain(cells.iter().map(|&cell| cell.into())).chain(moves))
        };
        Keys { game: Some(key(usize::MAX)), opening: self.given_moves.map(key) }
    }

    /// The symbols of its board or, without one, the problem statement's.
    pub(crate) fn shown_symbols(&self) -> &Symbols {
        static STATEMENT: Symbols = Symbols::STATEMENT;
        self.symbols.as_ref().unwrap_or(&STATEMENT)
    }
}

/// A hand or a match of dominoes, and the names of its seats.
#[derive(Clone)]
pub(crate) struct Play {
    pub(crate) players: Option<Vec<String>>,
    pub(crate) hands: Hands,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "it is boxed whole, and most are one hand")]
pub(crate) enum Hands {
    One(RoundRecord),
    Match(MatchRecord),
}

impl Hands {
    pub(crate) fn all(&self) -> &[RoundRecord] {
        match self {
            Hands::One(hand) => std::slice::from_ref(hand),
            Hands::Match(hands) => &hands.rounds,
        }
    }
}

/// Tiles in the order written, and the hand that they were played in if the record has one.
#[derive(Clone)]
pub(crate) struct TileRecord {
    pub(crate) set: Set,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) wanted: Wanted,
    pub(crate) hand: Option<Box<Play>>,
}

impl TileRecord {
    pub(crate) fn of_play(play: Play, wanted: Wanted) -> TileRecord {
        let first = play.hands.all().first();
        let moves = first.into_iter().flat_map(|hand| &hand.moves);
        let played = moves
            .filter_map(|next| if let Deed::Play(tile, _) = next.deed { Some(tile) } else { None });
        let (set, tiles) = (first.map_or(Set::DOUBLE_SIX, |hand| hand.rules.set), played.collect());
        TileRecord { set, tiles, wanted, hand: Some(Box::new(play)) }
    }

    /// The tiles, for a verb that needs at least one.
    pub(crate) fn some_tiles(&self) -> Result<&[Tile]> {
        if self.hand.as_ref().is_some_and(|play| play.hands.all().len() > 1) {
            return Err(Code::NoTiles
                .because("this is a match, with the tiles of several hands")
                .with_hint("use dominoes audit"));
        }
        Some(&self.tiles[..])
            .filter(|tiles| !tiles.is_empty())
            .ok_or_else(|| Code::NoTiles.because("this record has no tile"))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    Board(&'a BoardRecord),
    Tiles(&'a TileRecord),
}

/// Boards of one shape that are still plain bytes.
pub(crate) trait Stack {
    fn shape(&self) -> Shape;

    fn boards(&self) -> usize;

    /// All the cells in reading order. A board that these bytes make invalid may still have a
    /// reading, or else an error to report: [`Stack::record`] has the last word.
    fn cells(&self) -> (Cow<'_, [u8]>, Encoding);

    /// One board, read as any other format's would be.
    fn record(&self, index: usize) -> Result<BoardRecord>;
}

/// Lines that may each be a game with one digit for each move, and with nothing else.
pub(crate) struct DigitLines<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) lines: &'a [Range<usize>],
    /// The digit of the left column.
    pub(crate) left: u8,
    pub(crate) rules: Rules,
}

/// A sink that shows no clean game, and so need not have them one by one.
pub(crate) trait GameCounter {
    /// Takes many lines at once. Each that is no clean game is asked for from `read`, by its index.
    fn digit_lines(&mut self, lines: DigitLines<'_>, read: &mut dyn FnMut(usize, &mut dyn Sink));
}

/// Where readers put what they find. Each record of a source must come here once, read or refused.
pub(crate) trait Sink {
    fn record(&mut self, origin: Origin<'_>, record: Record<'_>);

    /// Takes the place of a record that cannot be read.
    fn problem(&mut self, origin: Origin<'_>, problem: Problem);

    /// Takes many records at once.
    fn stack(&mut self, stack: &dyn Stack) {
        (0..stack.boards()).for_each(|index| self.board_of(stack, index));
    }

    /// Takes one record of a stack.
    fn board_of(&mut self, stack: &dyn Stack, index: usize) {
        match stack.record(index) {
            Ok(record) => self.record(Origin::default(), Record::Board(&record)),
            Err(problem) => self.problem(Origin::default(), problem),
        }
    }

    /// A quicker way in for games, if clean ones are only counted.
    fn game_counter(&mut self) -> Option<&mut dyn GameCounter> {
        None
    }

    /// Says how something was read. `text` is not called once the topic has a note, and gives
    /// `None` if there turns out to be nothing to say.
    fn note(&mut self, _topic: Topic, _text: &dyn Fn() -> Option<String>) {}

    /// Tells a trial of one field of the next record: its dotted path, its role and its value.
    fn field(&mut self, _path: &str, _role: Option<Role>, _value: &str) {}

    /// Whether it would hear of more fields.
    fn wants_fields(&self) -> bool {
        false
    }

    /// Says that a record has the field which the user named for a role.
    fn found(&mut self, _role: Role) {}

    /// Counts lines that are in no record, and are no plain comments.
    fn skip(&mut self, _lines: usize) {}
}

/// Puts a problem in the place of a record, whose text is `source_text` if it has any.
pub(crate) fn refuse(
    problem: Problem,
    id: Option<&str>,
    source_text: Option<SourceText<'_>>,
    sink: &mut dyn Sink,
) {
    let origin = Origin { line: source_text.map(|source_text| source_text.line), id };
    sink.problem(origin, source_text.into_iter().fold(problem, Problem::locate));
}
