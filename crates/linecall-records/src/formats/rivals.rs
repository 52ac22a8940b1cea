//! Other readings of lines that have no names for their fields.

use crate::model::game::Game;
use crate::model::remedy::{Change, Ground, Rival};
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::trim;
use crate::notation::cells::sizes_of;
use crate::notation::drawing::{self, MAX_FIELDS};
use crate::syntax::csv::{SPACES, Splitter, separator};
use crate::syntax::head::Head;
use crate::syntax::text::numbers;
use crate::thresholds::{LONGEST_COUNT, LONGEST_ROW_OF_DIGITS, MOST_LABELS};

/// A record may stand beside labels or go on over the lines, and its size or X may be another.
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
        let roles = [role, Role::Board].into_iter().filter(|role| role.is_in(request.game()));
        rivals.extend(roles.map(|role| Ground::Habit.of([Change::map(role, place)])));
    }
    rivals.extend(
        is_wrapped(head, request.subject)
            .then(|| Ground::Values.of([Change::set("format", "one-game")])),
    );
    rivals.extend(x_in_title(head).map(|x| Ground::Guess.of([Change::set("x", x)])));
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

/// Whether the lines are as those of one long record: all as long, but for the last. Openings are
/// often all of one length, and some lists of them make a game by chance.
fn is_wrapped(head: &Head<'_>, subject: Subject) -> bool {
    let lengths = Vec::from_iter(head.lines.iter().map(|it| it.text.split_whitespace().count()));
    let [first, middle @ .., last] = &lengths[..] else { return false };
    let ends =
        subject == Subject::Games && last < first || subject == Subject::Tiles && last <= first;
    head.is_whole && ends && middle.iter().all(|length| length == first)
}

/// The number in a first line such as `Connect 5`.
fn x_in_title(head: &Head<'_>) -> Option<usize> {
    let title = head.lines.first()?.text.to_lowercase();
    let after = title.split_once("connect")?.1.trim_start_matches([' ', '-']);
    numbers(after).next().filter(|x| after.starts_with(x))?.parse().ok()
}
