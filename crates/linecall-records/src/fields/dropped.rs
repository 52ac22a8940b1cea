//! Says which fields of a record `convert` does not write.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::advice::some_of;
use super::binding::Fields;
use super::hands::{KEYS_OF_A_HAND, KEYS_OF_A_MOVE, other_members};
use crate::model::game::Game;
use crate::model::note::Topic;
use crate::model::record::Sink;
use crate::model::roles::Role;
use crate::syntax::value::Value;

pub(super) fn note_dropped(names: &[&str], sink: &mut dyn Sink) {
    let mut digest = DefaultHasher::new();
    names.hash(&mut digest);
    sink.note(Topic::Dropped(digest.finish()), &|| {
        (!names.is_empty()).then(|| format!("convert does not carry over {}", some_of(names)))
    });
}

/// The fields with no role, and in dominoes the keys with none in the first hand and the first move.
pub(super) fn note_spare(fields: &Fields<'_>, game: Game, sink: &mut dyn Sink) {
    let mut names: Vec<_> = fields.spare().map(|value| value.name).collect();
    if game == Game::Dominoes {
        let first = |list: Option<_>| Value::at_path(list?, "0")?.object().ok();
        let hand = first(fields.get(Role::Rounds));
        let moves = hand.as_ref().and_then(|hand| hand.get("moves").ok()?);
        let step = first(moves.or(fields.get(Role::Moves)));
        for (object, known) in [(hand, KEYS_OF_A_HAND), (step, KEYS_OF_A_MOVE)] {
            let others = object.iter().flat_map(|object| other_members(object, known));
            names.extend(others.map(|member| member.name));
        }
    }
    note_dropped(&names, sink);
}

/// An episode is read as a whole, and not field by field.
pub(super) fn note_episode(sink: &mut dyn Sink) {
    sink.note(Topic::Dropped(0), &|| {
        let kept =
            "its id, size, players, moves and result, and its first wrong board or else its last";
        Some(format!("of an episode, convert carries over only {kept}"))
    });
}
