//! A Connect X record as a JSON object.

use linecall::connect::{Player, RunLength, Shape, Starter};

use super::moves::{self, MoveStyle};
use super::{BoardRecord, grid, kaggle, table};
use crate::options::{BoardOptions, Symbols};
use crate::problem::{Problem, Result};
use crate::read::json::{Object, Value};

pub(in crate::read) fn read(text: &str, flags: &BoardOptions) -> Result<BoardRecord> {
    let object = Object::parse(text)?;
    let (board, moves) = (object.get("board")?, object.get("moves")?);
    if board.is_none() && moves.is_none() {
        return kaggle::read(&object, flags)?.ok_or_else(|| object.lacks("board and no moves"));
    }
    let options = own_options(&object, flags)?;
    let mut record = BoardRecord::new(&options);
    if let Some(board) = board {
        if !board.is_array() && !board.is_string() {
            return Err(board.is_not("an array or a string"));
        }
        record = record.with_board(grid::read_string(&board.string(), &options)?);
        let shape = record.game.rules.shape;
        for (key, found) in [("rows", shape.rows()), ("columns", shape.columns())] {
            if let Some(stated) = object.get(key)?.filter(|stated| stated.count() != Ok(found)) {
                return Err(stated.is_not(&format!("{found}, as the board has")));
            }
        }
    }
    match moves {
        Some(moves) if moves.is_array() => {
            record.base = options.base.unwrap_or(0);
            record.game.moves =
                Some(moves.each(|item| moves::column(&item.string(), record.base))?);
        }
        Some(moves) if moves.is_string() || moves.integer().is_ok() => {
            record.read_moves(&moves.string(), MoveStyle::default(), &options)?;
        }
        Some(moves) => return Err(moves.is_not("an array or a string")),
        None => {}
    }
    let winner = object.get("winner")?.map(Value::string).unwrap_or_default();
    let is_forfeit = object.read("forfeit", Value::flag)?.unwrap_or(false);
    record.game.claim = table::claim(&winner, is_forfeit, record.symbols.as_ref())?;
    record.players = object.read("players", players)?;
    Ok(record)
}

pub(super) fn players(names: Value<'_>) -> Result<Box<[String; 2]>> {
    let found = names.each(|name| Ok(name.string().into_owned()))?;
    found.try_into().map_err(|_| names.is_not("two names"))
}

/// Takes the size and X from an object, by whichever names it has for them.
pub(super) fn take_size(object: &Object<'_>, options: &mut BoardOptions) -> Result<()> {
    let rows = object.read("rows", Value::count)?.unwrap_or(options.shape.rows());
    let columns = object.read("columns", Value::count)?.unwrap_or(options.shape.columns());
    options.shape = Shape::new(rows, columns)?;
    if let Some(x) = object.get("x")?.or(object.get("inarow")?).or(object.get("x_in_row")?) {
        options.x = RunLength::new(x.count()?).map_err(|error| Problem::from(error).at(x.text))?;
    }
    Ok(())
}

pub(in crate::read) fn own_options(
    object: &Object<'_>,
    flags: &BoardOptions,
) -> Result<BoardOptions> {
    let mut options = flags.clone();
    take_size(object, &mut options)?;
    options.starter = object.read("first", starter)?.unwrap_or(options.starter);
    options.base = object.read("base", base)?.or(options.base);
    options.symbols = object.read("symbols", symbols)?.or(options.symbols);
    let order = &mut options.order;
    for (key, flag) in [
        ("bottom_first", &mut order.bottom_first),
        ("column_major", &mut order.column_major),
        ("gravity", &mut options.gravity),
    ] {
        *flag = object.read(key, Value::flag)?.unwrap_or(*flag);
    }
    Ok(options)
}

fn starter(value: Value<'_>) -> Result<Starter> {
    match value.integer() {
        Ok(1) => Ok(Starter::Known(Player::First)),
        Ok(2) => Ok(Starter::Known(Player::Second)),
        _ if value.string() == "either" => Ok(Starter::Either),
        _ => Err(value.is_not("1, 2 or \"either\"")),
    }
}

fn base(value: Value<'_>) -> Result<u8> {
    match value.integer() {
        Ok(base @ (0 | 1)) => Ok(base as u8),
        _ => Err(value.is_not("0 or 1")),
    }
}

fn symbols(value: Value<'_>) -> Result<Symbols> {
    let symbols = if value.is_array() {
        Symbols::new(&value.each(|symbol| Ok(symbol.string()))?)
    } else {
        value.string().parse()
    };
    symbols.map_err(|_| value.is_not("three different symbols"))
}
