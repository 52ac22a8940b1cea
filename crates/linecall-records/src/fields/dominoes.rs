//! A domino record, from its fields.

use super::{hands, spare};
use crate::model::problem::Result;
use crate::model::record::{Sink, TileRecord};
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::notation::padding::unpadded;
use crate::notation::sums::plain_number;
use crate::notation::tiles::{
    has_joined_digits, items_of, may_be_a_label, may_be_halves, tile_of, tiles_of,
};
use crate::schema::binding::Fields;
use crate::schema::settings;
use crate::syntax::value::{Kind, Value};

/// `None` if it has no tiles, no moves and no hands.
pub(super) fn read(
    fields: &Fields<'_>,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Option<TileRecord>> {
    // Beside a winner, a number of points is part of the result and no setting.
    let points = fields
        .get(Role::Points)
        .filter(|points| fields.entry(Role::Winner).is_some() && points.integer().is_ok());
    let is_wanted = |role| {
        settings::is_used(role, request.subject) && (role != Role::Points || points.is_none())
    };
    let options = settings::for_tiles(fields, &request.options.tiles, is_wanted)?;
    let is_audit = request.subject == Subject::Hands;
    let list = fields.entry(Role::Tiles).filter(|list| list.is_cell() || list.present().is_some());
    let moves = fields.entry(Role::Moves);
    let has_play = fields.get(Role::Hands).is_some()
        || hands::rounds(fields).is_some()
        || is_audit
            && list.is_none()
            && fields.get(Role::Result).is_some_and(|result| result.typed().kind() == Kind::Object)
            && moves.is_none_or(|moves| {
                moves.present().is_none() || moves.items().is_ok_and(|moves| moves.is_empty())
            })
            && spare::collections(fields, request.game()).is_empty()
        || moves.is_some_and(|moves| moves.opening_of_item() == Some(b'{'));
    if has_play && (is_audit || list.and_then(Value::present).is_none()) {
        return Ok(Some(TileRecord::of_play(
            hands::read(fields, points, &options, request, sink)?,
            options.wanted,
        )));
    }
    let set = options.loose_set();
    let pad = request.options.boards.pad;
    let each_tile = |tiles: &[Value<'_>]| {
        tiles.iter().map(|&tile| tile_of(tile.typed(), set)).collect::<Result<_>>()
    };
    let tiles = match (fields.series(Role::Tiles).or(fields.series(Role::Moves)), list.or(moves)) {
        (Some(series), _)
            if series.len() > 1 && series.iter().all(|&at| fields.at(at).text().len() == 1) =>
        {
            return Err(fields.at(series[0]).blame(may_be_halves()));
        }
        (Some(series), _) => match unpadded(&fields.played(series), pad) {
            [marked @ .., last]
                if !marked.is_empty()
                    && marked.iter().all(|tile| has_joined_digits(&tile.text()))
                    && plain_number(last.text().trim_matches(['(', ')'])).is_some() =>
            {
                return Err(last.blame(may_be_a_label(last.text().trim_matches(['(', ')']))));
            }
            tiles => each_tile(tiles)?,
        },
        (None, Some(list)) if pad.is_some() && list.kind() == Kind::List => {
            each_tile(unpadded(&items_of(list)?, pad))?
        }
        (None, Some(list)) => tiles_of(list, set)?,
        (None, None) => return Ok(None),
    };
    Ok(Some(TileRecord { set, tiles, wanted: options.wanted, hand: None }))
}
