//! The settings of a run, which no record can give for itself: one row each.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::formats;
use crate::model::game::Game;
use crate::model::layout::Layout;
use crate::model::options::Options;
use crate::model::platform::real;
use crate::model::problem::Result;
use crate::model::setting::{Given, Row, Takes};
use crate::model::spelling::{cell_key, is_digits};
use crate::model::status::Status;
use crate::syntax::text::distinct;

pub(crate) type Flag = Row<Options>;

/// The heading of `--help` for the flags of a search.
pub const SEARCH: Option<&str> = Some("Search");

const MOST_THREADS: u64 = 1024;
const ONLY: [&str; 2] = ["clean", "faulty"];

/// Every verb takes these.
pub(super) const COMMON: &[Flag] = &[
    Flag::new(
        "only",
        Takes::Choice("WHICH", |_| ONLY.into()),
        "Write only these records; the totals and the exit code still cover all",
        |options, which| {
            options.only = Some(which.choice(&ONLY, &[Status::Clean, Status::Faulty])?);
            Ok(())
        },
    ),
    Flag::new(
        "pad",
        Takes::Text("VALUE"),
        "This value, at the end of a list of moves or tiles, is padding; it may be nan",
        |options, pad| {
            options.boards.pad = Some(pad.text().parse().map_err(|why| pad.refuse(why))?);
            Ok(())
        },
    ),
    Flag::new(
        "map",
        Takes::Pairs("ROLE=NAME"),
        "Read a role, such as moves or winner, from this column, key or dotted path; with no NAME, leave it",
        |options, map| {
            let pairs = map
                .pairs()
                .ok_or_else(|| map.refuse("expected a dict of roles and the names of fields"))?;
            pairs.iter().try_for_each(|(role, field)| options.map_role(role, field))
        },
    ),
    Flag::new(
        "threads",
        Takes::Number("N"),
        "How many threads to use; the output is the same [default: all cores]",
        |options, threads| {
            at_least(1, threads).map(|count| options.threads = count.min(MOST_THREADS) as usize)
        },
    ),
    Flag::new(
        "format",
        Takes::Choice("FORMAT", |game| formats::named(game).0),
        "The format of the input [default: detected]",
        |options, name| {
            let (names, formats) = formats::named(options.task.game());
            name.choice(&names, &formats).map(|format| options.format = Some(format))
        },
    )
    .with_flag("from"),
    #[cfg(not(feature = "slim"))]
    Flag::new(
        "encoding",
        Takes::Text("LABEL"),
        "The encoding of text, such as utf-16le or windows-1252 [default: detected]",
        |options, label| {
            let known = encoding_rs::Encoding::for_label_no_replacement(label.text().as_bytes());
            options.encoding = Some(known.ok_or_else(|| label.is_not("the label of an encoding"))?);
            Ok(())
        },
    ),
];

const OF_CONNECT: &[Flag] = &[
    #[cfg(not(feature = "slim"))]
    Flag::new(
        "layout",
        Takes::Choice("NAME", |_| Layout::NAMES.into()),
        "How an array holds a board [default: cells]",
        |options, name| {
            let layout = name.choice(Layout::NAMES, Layout::ALL);
            layout.map(|layout| options.boards.layout = Some(layout))
        },
    ),
    Flag::new(
        "winners",
        Takes::Text("ONE,TWO[,DRAW]"),
        "How a record's winner is written, as in red,yellow or 0,1 [default: 1,2,0]",
        |options, given| winners(given).map(|words| options.boards.winners = Some(words.into())),
    ),
];

fn winners(value: &dyn Given) -> Result<Vec<String>> {
    let text = value.text();
    let words = value.list().unwrap_or_else(|| Ok(text.split(',').map(Into::into).collect()))?;
    let keys = Vec::from_iter(words.iter().map(|word| cell_key(word).into_owned()));
    let are_distinct = distinct(keys.iter().filter(|key| !key.is_empty()), 3) == keys.len();
    let keys = Some(keys).filter(|keys| are_distinct && keys.len() > 1);
    keys.ok_or_else(|| value.is_not("two or three different words"))
}

/// Every verb of a game takes these too.
pub(super) fn of_game(game: Game) -> &'static [Flag] {
    if game == Game::Connect { OF_CONNECT } else { &[] }
}

/// The row of a verb that searches.
pub(super) const fn budget(takes: Takes, help: &'static str) -> Flag {
    Flag::new("budget", takes, help, |options, steps| {
        at_least(0, steps).map(|steps| options.budget = Some(steps))
    })
    .under(SEARCH)
}

/// The row of a verb that uses the solver.
pub(super) const SECONDS: Flag = Flag::new(
    "seconds",
    Takes::Number("S"),
    "The longest time to search for each record, in place of the default budget",
    |options, time| seconds(time).map(|time| options.solve.time = Some(time)),
)
.under(SEARCH);

/// The row of a verb that uses the solver for dominoes.
pub(super) const MEMORY: Flag = Flag::new(
    "memory",
    Takes::Number("MIB"),
    "The most memory for the solver's tables [default: 200]",
    |options, size| {
        at_least(1, size).map(|size| {
            options.solve.memory =
                Some(usize::try_from(size.saturating_mul(1 << 20)).unwrap_or(usize::MAX))
        })
    },
)
.under(SEARCH);

/// The row of a verb that asks about one seat of a hand of dominoes.
pub(super) const fn seat(help: &'static str) -> Flag {
    Flag::new("seat", Takes::Text("N|NAME"), help, |options, seat| {
        options.solve.seat = Some(seat.text().into());
        Ok(())
    })
}

/// The row of a verb that draws lots.
pub(super) const fn seed(help: &'static str) -> Flag {
    Flag::new("seed", Takes::Number("S"), help, |options, given| {
        let seed = given.text().parse();
        options.seed = seed.map_err(|_| given.is_not("a whole number from 0, below 2⁶⁴"))?;
        Ok(())
    })
}

pub(super) fn seconds(value: &dyn Given) -> Result<Duration> {
    let time = real(&value.text()).and_then(|time| Duration::try_from_secs_f64(time).ok());
    time.ok_or_else(|| value.is_not("a number of seconds from 0"))
}

/// A number of things, which has a limit.
pub(super) fn within(range: RangeInclusive<usize>, value: &dyn Given) -> Result<usize> {
    let expected = format!("a number from {} to {}", range.start(), range.end());
    value.count().ok().filter(|count| range.contains(count)).ok_or_else(|| value.is_not(&expected))
}

/// A count, which saturates if it is huge.
pub(super) fn at_least(least: u64, value: &dyn Given) -> Result<u64> {
    let text = value.text();
    let count = match value.count() {
        Ok(count) => Some(count as u64),
        Err(_) => {
            (is_digits(&text) || text == "inf" || real(&text) > Some(1e15)).then_some(u64::MAX)
        }
    };
    count
        .filter(|&count| count >= least)
        .ok_or_else(|| value.is_not(&format!("a number from {least}")))
}
