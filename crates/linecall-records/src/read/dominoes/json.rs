//! A domino record as a JSON object.

use std::str::FromStr;

use linecall::dominoes::{Action, Claim, HandRecord, Move, Set, Setting, Tile, UnknownName};

use super::{TileRecord, tiles};
use crate::limits::{MAX_NUMBER, MAX_TILES};
use crate::options::{Task, TileOptions};
use crate::problem::{Problem, Result};
use crate::read::json::{Object, Value};

pub(in crate::read) fn read(text: &str, flags: &TileOptions, task: Task) -> Result<TileRecord> {
    let object = Object::parse(text)?;
    let options = own_options(&object, flags, task)?;
    let is_audit = task == Task::DominoesAudit;
    let (loose, hands) = (object.get("tiles")?, object.get("hands")?);
    let Some(hands) = hands.filter(|_| is_audit || loose.is_none()) else {
        let set = options.loose_set();
        let tiles = tile_list(loose.ok_or_else(|| object.lacks("tiles and no hands"))?, set)?;
        return Ok(TileRecord { set, tiles, wanted: options.wanted, hand: None });
    };
    let mut rules = options.rules();
    if !is_audit {
        rules.set = options.loose_set();
    }
    let hands = at_most(hands)?
        .into_iter()
        .map(|hand| tile_list(hand, rules.set))
        .collect::<Result<_>>()?;
    let moves =
        at_most(object.require("moves")?)?.into_iter().map(|next| read_move(next, rules.set));
    let mut hand = HandRecord::new(rules, hands, moves.collect::<Result<_>>()?);
    hand.claim = object.read("result", claim)?.unwrap_or_default();
    Ok(TileRecord::of_hand(hand, options.wanted))
}

fn at_most(list: Value<'_>) -> Result<Vec<Value<'_>>> {
    Some(list.items()?).filter(|items| items.len() <= MAX_TILES).ok_or_else(tiles::too_many)
}

fn tile_list(list: Value<'_>, set: Set) -> Result<Vec<Tile>> {
    if list.is_string() {
        return tiles::read(&list.string(), set);
    }
    at_most(list)?.into_iter().map(|item| tile(item, set)).collect()
}

pub(super) fn tile(value: Value<'_>, set: Set) -> Result<Tile> {
    let expected = || value.is_not("a tile such as 64, \"6-4\" or [6, 4]");
    if value.is_array() {
        tiles::in_set(
            value.each(Value::integer)?.try_into().map_err(|_| expected())?,
            value.text,
            set,
        )
    } else if value.is_string() {
        <[Tile; 1]>::try_from(tiles::read(&value.string(), set)?)
            .map(|[tile]| tile)
            .map_err(|_| expected())
    } else {
        tiles::from_digits(value.text, set)
    }
}

fn number(value: Value<'_>) -> Result<u8> {
    let number = value.count()?.try_into().ok().filter(|&number| number <= MAX_NUMBER);
    number.ok_or_else(|| value.is_not(&format!("a number from 0 to the limit of {MAX_NUMBER}")))
}

fn read_move(value: Value<'_>, set: Set) -> Result<Move> {
    let object = value.object()?;
    let is_pass = object.read("pass", Value::flag)?.unwrap_or(false);
    let action = match (object.get("tile")?, object.get("draw")?, is_pass) {
        (Some(played), None, false) => {
            Action::Play { tile: tile(played, set)?, on: object.read("on", number)? }
        }
        (None, Some(drawn), false) => Action::Draw(tile(drawn, set)?),
        (None, None, true) => Action::Pass,
        _ => return Err(value.is_not("just one of tile, pass and draw")),
    };
    Ok(Move { seat: object.require("player")?.count()?, action })
}

fn claim(result: Value<'_>) -> Result<Claim> {
    let result = result.object()?;
    let winner = result
        .entry("winner")?
        .map(|winner| (!winner.is_null()).then(|| winner.count()).transpose());
    Ok(Claim { winner: winner.transpose()?, points: result.read("points", Value::integer)? })
}

fn named<T: FromStr<Err = UnknownName>>(value: Value<'_>) -> Result<T> {
    value
        .string()
        .parse()
        .map_err(|error: UnknownName| Problem::new("bad_field", error.to_string()).at(value.text))
}

/// Settings stand beside the other keys, or in `rules` as an object with a `preset`.
pub(in crate::read) fn own_options(
    object: &Object<'_>,
    flags: &TileOptions,
    task: Task,
) -> Result<TileOptions> {
    let mut options = flags.clone();
    match object.get("rules")? {
        Some(rules) if rules.is_object() => {
            let rules = rules.object()?;
            options.preset = rules.read("preset", named)?.unwrap_or(options.preset);
            take_settings(&rules, &mut options.settings)?;
        }
        Some(preset) => options.preset = named(preset)?,
        None => {}
    }
    take_settings(object, &mut options.settings)?;
    if matches!(task, Task::DominoesReconstruct | Task::DominoesLongest) {
        let wanted = &mut options.wanted;
        wanted.ring = object.read("ring", Value::flag)?.unwrap_or(wanted.ring);
        wanted.allow_repeats =
            object.read("allow_repeats", Value::flag)?.unwrap_or(wanted.allow_repeats);
        wanted.start = object.read("start", number)?.or(wanted.start);
    }
    Ok(options)
}

fn take_settings(object: &Object<'_>, settings: &mut Vec<Setting>) -> Result<()> {
    let set = |value| Set::new(number(value)?).map_err(|_| Value::is_not(value, "a set"));
    // A number under `points` or `opener` is a score or a seat, and no setting.
    let word = |key| {
        Ok::<_, Problem>(
            object.get(key)?.filter(|value| value.is_string() && value.integer().is_err()),
        )
    };
    let found = [
        object.read("set", set)?.map(Setting::Set),
        object.read("hand_size", Value::count)?.map(Setting::HandSize),
        object.read("reserve", Value::count)?.map(Setting::Reserve),
        word("points")?.map(named).transpose()?.map(Setting::Points),
        word("opener")?.map(named).transpose()?.map(Setting::Opener),
        object.read("block_winner", named)?.map(Setting::BlockWinner),
    ];
    settings.extend(found.into_iter().flatten());
    Ok(())
}
