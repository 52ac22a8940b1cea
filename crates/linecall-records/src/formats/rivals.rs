//! Other readings of lines that have no names for their fields.

use crate::model::game::Game;
use crate::model::remedy::{Change, Ground, Rival};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::trim;
use crate::notation::cells::sizes_of;
use crate::notation::drawing::{self, MAX_FIELDS};
use crate::syntax::csv::{SPACES, Splitter, separator};
use crate::syntax::head::Head;
use crate::thresholds::{LONGEST_COUNT, LONGEST_ROW_OF_DIGITS, MOST_LABELS};

/// The moves or tiles may stand beside labels, and each line may be a board of another size.
pub(crate) fn of_lines(head: &Head<'_>, request: &Request) -> Vec<Rival> {
    let Some(line) = head.lines.get(head.lines.len() / 2).map(|line| line.text) else {
        return Vec::new();
    };
    let role = if request.game() == Game::Connect { Role::Moves } else { Role::Tiles };
    let mut splitter = Splitter::new(separator(line).unwrap_or(SPACES));
    let fields = splitter.fields(line);
    let mut rivals = Vec::new();
    let longest = fields.iter().zip(1..).max_by_key(|(field, _)| trim(field).len());
    if let Some((_, place)) =
        longest.filter(|(it, _)| fields.len() > 1 && trim(it).len() > LONGEST_COUNT)
    {
        rivals.push(Ground::Habit.of([Change::map(role, place)]));
    }
    rivals.extend((fields.len() > 2).then(|| Ground::Habit.of([Change::map(role, "2..")])));
    let cells = drawing::bare(&[line], MAX_FIELDS).concat().len();
    if request.game() == Game::Connect
        && cells > LONGEST_ROW_OF_DIGITS
        && cells != request.options.boards.shape.columns()
    {
        let labels = if fields.len() > 1 { MOST_LABELS } else { 0 };
        // So wide a table is seldom one board, unless it is for a game with no gravity.
        let ground = if labels > 0 && request.options.boards.gravity {
            Ground::Guess
        } else {
            Ground::Habit
        };
        rivals
            .extend((cells - labels..=cells).rev().flat_map(sizes_of).map(|size| ground.of(size)));
    }
    rivals
}
