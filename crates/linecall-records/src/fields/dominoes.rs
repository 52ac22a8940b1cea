//! A domino record, from its fields.

use linecall::dominoes::{Action, Claim, HandRecord, Move, Set};

use super::binding::Fields;
use super::settings::{self, HAND_RULES};
use crate::model::note::Topic;
use crate::model::problem::{Code, Result};
use crate::model::record::{Sink, TileRecord};
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::words::{listed, quote};
use crate::notation::padding::unpadded;
use crate::notation::tiles::{items_of, tile_of, tiles_of};
use crate::syntax::value::{Kind, Object, Value};

/// `None` if it has no tiles and no hands.
pub(super) fn read(
    fields: &Fields<'_>,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Option<TileRecord>> {
    let record = read_with_own_set(fields, request, sink);
    let has_own_set =
        || fields.get(Role::Set).or_else(|| fields.get(Role::Rules)?.at_path("set")).is_some();
    record.map_err(|problem| if has_own_set() { problem.without_hint_of("--set") } else { problem })
}

fn read_with_own_set(
    fields: &Fields<'_>,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Option<TileRecord>> {
    let is_audit = request.subject == Subject::Hands;
    // Beside a winner, a number of points is part of the result and no setting.
    let points = fields
        .get(Role::Points)
        .filter(|points| fields.entry(Role::Winner).is_some() && points.integer().is_ok());
    let is_wanted = |role| {
        settings::is_used(role, request.subject) && (role != Role::Points || points.is_none())
    };
    let options =
        settings::for_tiles(fields, &request.options.tiles, is_wanted, Some(&request.options.map))?;
    if let Some(rules) = fields.get(Role::Rules).and_then(|rules| rules.object().ok()) {
        note_other_keys(
            &rules,
            &[&["preset"], &HAND_RULES.map(Role::name)[..]].concat(),
            Topic::UnknownName,
            sink,
        );
    }
    let list = fields.entry(Role::Tiles).filter(|list| list.is_cell() || list.present().is_some());
    let Some(hands) = fields.get(Role::Hands).filter(|_| is_audit || list.is_none()) else {
        let set = options.loose_set();
        let moves = || {
            fields
                .entry(Role::Moves)
                .filter(|moves| moves.is_cell() || moves.at_path("0.player").is_none())
        };
        let each_tile = |tiles: &[Value<'_>]| {
            unpadded(tiles, options.pad)
                .iter()
                .map(|&tile| tile_of(tile.typed(), set))
                .collect::<Result<_>>()
        };
        let tiles = match (
            fields.series(Role::Tiles).or(fields.series(Role::Moves)),
            list.or_else(moves),
        ) {
            (Some(series), _) => each_tile(&fields.played(series))?,
            (None, Some(list)) if options.pad.is_some() && list.kind() == Kind::List => {
                each_tile(&items_of(list)?)?
            }
            (None, Some(list)) => tiles_of(list, set)?,
            (None, None) => return Ok(None),
        };
        return Ok(Some(TileRecord { set, tiles, wanted: options.wanted, hand: None }));
    };
    let mut rules = options.rules();
    if !is_audit {
        rules.set = options.loose_set();
    }
    let hands = items_of(hands)?
        .into_iter()
        .map(|hand| tiles_of(hand, rules.set))
        .collect::<Result<_>>()?;
    let moves = fields
        .get(Role::Moves)
        .ok_or_else(|| Code::MissingField.because("this hand has no moves"))?;
    let moves = items_of(moves)?.into_iter().map(|next| read_move(next, rules.set));
    let mut hand = HandRecord::new(rules, hands, moves.collect::<Result<_>>()?);
    if is_audit {
        hand.claim = claim(fields, points, request, sink)?;
    }
    Ok(Some(TileRecord::of_hand(hand, options.wanted)))
}

fn read_move(value: Value<'_>, set: Set) -> Result<Move> {
    let object = value.object()?;
    let is_pass = object.read("pass", Value::flag)?.unwrap_or(false);
    let action = match (object.get("tile")?, object.get("draw")?, is_pass) {
        (Some(played), None, false) => {
            Action::Play { tile: tile_of(played, set)?, on: object.read("on", settings::number)? }
        }
        (None, Some(drawn), false) => Action::Draw(tile_of(drawn, set)?),
        (None, None, true) => Action::Pass,
        _ => return Err(value.is_not("just one of tile, pass and draw")),
    };
    Ok(Move { seat: object.require("player")?.count()?, action })
}

/// The claim in `result`, and else in a `winner` and `points` beside the moves.
fn claim(
    fields: &Fields<'_>,
    points: Option<Value<'_>>,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Claim> {
    let map = &request.options.map;
    let side = |winner: Value<'_>| winner.present().map(Value::count).transpose();
    let mut claim = Claim::default();
    if let Some(result) =
        fields.read(Role::Result, Value::object).map_err(settings::or_leave(Role::Result, map))?
    {
        // Python's `NaN` is a gap in a table, and no tie.
        let winner =
            result.entry("winner")?.filter(|winner| !winner.text().eq_ignore_ascii_case("nan"));
        // A typed table has a null for every key that is absent, so there only `tie` can tell.
        let winner = match result.read("tie", Value::flag)? {
            Some(true) if winner.and_then(Value::present).is_none() => Some(None),
            Some(true) => return Err(result.whole.is_not("a winner or a tie")),
            Some(false) => winner.and_then(Value::present).map(side).transpose()?,
            None => winner.filter(|_| map.field(Role::Winner).is_none()).map(side).transpose()?,
        };
        claim.winner = winner.filter(|_| map.field(Role::Winner).is_none());
        claim.points = result.read("points", Value::integer)?;
        let key = map.field(Role::Winner).and_then(|path| path.strip_prefix("result."));
        note_other_keys(
            &result,
            &[key.unwrap_or("winner"), "points", "tie"],
            Topic::Left(Role::Result),
            sink,
        );
    }
    if let Some(winner) = fields.get(Role::Winner).filter(|_| claim.winner.is_none()) {
        match side(winner) {
            Ok(side) => claim.winner = Some(side),
            Err(problem) if map.field(Role::Winner).is_some() => return Err(problem),
            Err(problem) => {
                sink.note(Topic::Left(Role::Winner), &|| Some(format!("left {}", problem.cause())))
            }
        }
    }
    claim.points = claim.points.or(points.map(Value::integer).transpose()?);
    Ok(claim)
}

/// Says that an object has a key that means nothing in it, since that is most likely misspelt.
fn note_other_keys(object: &Object<'_>, known: &[&str], topic: Topic, sink: &mut dyn Sink) {
    let is_other = |member: &&Value<'_>| {
        member.kind() != Kind::Null && !known.iter().any(|name| member.is_named(name))
    };
    if object.members.iter().any(|member| is_other(&member)) {
        sink.note(topic, &|| {
            let others: Vec<_> = object
                .members
                .iter()
                .filter(is_other)
                .take(8)
                .map(|member| quote(member.name))
                .collect();
            Some(format!(
                "left {} in {}, where only {} are read",
                listed(&others, "and"),
                quote(object.whole.name),
                listed(known, "and")
            ))
        });
    }
}
