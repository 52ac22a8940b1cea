//! How a board's cells are written: their symbols and their order.

use std::borrow::Cow;
use std::str::FromStr;

use linecall::connect::{Player, Shape};

use super::remedy::Change;
use super::spelling::cell_key;
use super::words::printable;

/// The symbols of an empty cell and of players 1 and 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(pub(crate) [Cow<'static, str>; 3]);

impl Symbols {
    pub(crate) const STATEMENT: Symbols =
        Symbols([Cow::Borrowed("+"), Cow::Borrowed("1"), Cow::Borrowed("2")]);

    /// Three symbols that differ in more than case.
    ///
    /// # Errors
    ///
    /// If there are not three, or two are the same.
    pub fn new(symbols: &[impl AsRef<str>]) -> Result<Symbols, String> {
        let keys: Vec<_> = symbols.iter().map(|symbol| cell_key(symbol.as_ref())).collect();
        match &keys[..] {
            [empty, one, two] if empty != one && empty != two && one != two => {
                Ok(Symbols([0, 1, 2].map(|role| symbols[role].as_ref().to_owned().into())))
            }
            _ => Err("expected three different symbols, as in .,R,Y or 0,1,-1".into()),
        }
    }

    pub(crate) fn of(&self, player: Player) -> &str {
        &self.0[usize::from(player.number())]
    }

    /// A player by number and, if the board shows it otherwise, by symbol.
    pub(crate) fn player_name(&self, player: Player) -> String {
        match self.of(player) {
            symbol if symbol.parse() == Ok(player.number()) => player.to_string(),
            symbol => format!("{player} ({})", printable(symbol)),
        }
    }
}

impl Default for Symbols {
    fn default() -> Symbols {
        Symbols::STATEMENT
    }
}

/// Reads `EMPTY,ONE,TWO`.
impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Symbols, String> {
        Symbols::new(&text.splitn(4, ',').collect::<Vec<_>>())
    }
}

/// The order in which cells are written. The default is row by row from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The bottom row, or the foot of each column, comes first.
    pub bottom_first: bool,
    /// Cells come column by column; each line of a grid is a column.
    pub column_major: bool,
}

impl Order {
    /// That of the UCI data set.
    pub(crate) const UCI: Order = Order { bottom_first: true, column_major: true };

    /// The changes that give it, from the default.
    pub(crate) fn changes(self) -> Vec<Change> {
        let switches = [("column_major", self.column_major), ("bottom_first", self.bottom_first)];
        switches
            .iter()
            .filter(|switch| switch.1)
            .map(|switch| Change::Switch(switch.0, true))
            .collect()
    }

    /// Where a cell stands as written, by its index in reading order.
    pub(crate) fn written_index(self, shape: Shape, index: usize) -> usize {
        let (row, column) = (index / shape.columns(), index % shape.columns());
        let row = if self.bottom_first { shape.rows() - 1 - row } else { row };
        if self.column_major { column * shape.rows() + row } else { row * shape.columns() + column }
    }

    pub(crate) fn describe(self) -> &'static str {
        match (self.column_major, self.bottom_first) {
            (false, false) => "row by row from the top",
            (false, true) => "row by row from the bottom",
            (true, false) => "column by column from the top",
            (true, true) => "column by column from the bottom",
        }
    }
}
