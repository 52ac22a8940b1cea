//! What the compiler knows of a board, for each copy of the search.

use super::geometry::Geometry;
use super::word::Word;

pub(super) trait BoardKind {
    type Word: Word;
    /// X, if the columns are worked on side by side. A line then has room in every direction.
    const X: Option<u32>;
    /// Whether its keys have narrow entries in the table.
    const NARROW: bool;
    /// Whether its keys leave out the colours of pieces that lie in no open line, which takes two words.
    const FORGETS: bool = false;
    /// The geometry, if there is just one.
    const FIXED: Option<&'static Geometry> = None;
}
