//! The first moves of a tournament's games.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use linecall_records::limits::MAX_OPENINGS;
use linecall_records::reports::SampledGame;
use linecall_records::{
    Call, Datum, Detail, Input, OpeningSource, Options, Referee, Sample, Task, count, printable,
};

use crate::seat::STOPPED;

/// Shorter openings are too few, and too like one another.
const LEAST_PLIES: usize = 4;

pub(crate) type Opening = Vec<usize>;

/// At least one, with remarks on how they differ from what was asked for.
pub(crate) fn openings(
    options: &Options,
    stop: &AtomicBool,
) -> Result<(Vec<Opening>, Vec<String>), String> {
    let wanted = match &options.play.openings {
        OpeningSource::Read(path) => return read(path, options),
        OpeningSource::Drawn(0) => return Ok((vec![Vec::new()], Vec::new())),
        &OpeningSource::Drawn(wanted) => wanted,
    };
    let (mut found, mut notes) = draw(options, wanted, true, stop)?;
    if found.is_empty() {
        found = draw(options, wanted, false, stop)?.0;
        notes.push("found none that best play draws, so each favours one side".into());
    }
    if found.is_empty() {
        return Err("this board has no opening of four moves; use 0 openings".into());
    }
    let fewer = format!("found only {}, and not {wanted}", count(found.len(), "opening"));
    notes.extend((found.len() < wanted).then_some(fewer));
    Ok((found, notes))
}

fn for_task(task: Task, options: &Options) -> Options {
    let mut own = Options::new(task);
    (own.boards, own.solve) = (options.boards.clone(), options.solve.clone());
    (own.seed, own.threads) = (options.seed, options.threads);
    own
}

/// The shortest that `sample` gives, which leave at least half of the board to the players.
fn draw(
    options: &Options,
    wanted: usize,
    is_balanced: bool,
    stop: &AtomicBool,
) -> Result<(Vec<Opening>, Vec<String>), String> {
    let (mut found, mut notes) = (Vec::new(), Vec::new());
    for plies in LEAST_PLIES..=options.boards.shape.cells() / 2 {
        let mut own = for_task(Task::ConnectSample, options);
        let settings =
            [("count", wanted - found.len()), ("plies", plies), ("balanced", is_balanced.into())];
        let set = |(name, value): (_, usize)| own.set(name, name, &Datum::Integer(value as i64));
        let sample = settings.into_iter().try_for_each(set).and_then(|()| Sample::new(own));
        let mut sample = sample.map_err(|problem| problem.to_string())?;
        while sample.advance(stop) {
            (!stop.load(Relaxed)).then_some(()).ok_or(STOPPED)?;
        }
        found.extend(sample.games().map(Vec::from));
        notes.extend(sample.doubts());
        if found.len() == wanted {
            break;
        }
    }
    Ok((found, notes))
}

fn read(path: &str, options: &Options) -> Result<(Vec<Opening>, Vec<String>), String> {
    let detail = Detail::each(|ruling| {
        (ruling.report() as Box<dyn Any>).downcast::<SampledGame>().ok().map(|game| game.moves)
    });
    let options = for_task(Task::ConnectOpenings, options);
    let mut referee = Referee::new(vec![Input::path(path)], options, detail);
    let (mut found, mut notes) = (Vec::new(), Vec::new());
    for call in std::iter::from_fn(|| referee.next_calls()).flatten() {
        match call {
            Call::Verdict(..) if found.len() == MAX_OPENINGS => {
                return Err(format!("{}: the limit is {MAX_OPENINGS} openings", printable(path)));
            }
            Call::Verdict(_, moves) => found.push(moves),
            Call::Unreadable(place, problem) => {
                let line = place.line.map(|line| format!(":{line}")).unwrap_or_default();
                // Its hints are flags of the verbs that read records, which `play` lacks.
                return Err(format!("{}{line}: {}", printable(&place.source), problem.cause()));
            }
            Call::Note(_, note) => notes.push(note.text().into()),
            Call::Codes(_) => {}
        }
    }
    Ok((found, notes))
}
