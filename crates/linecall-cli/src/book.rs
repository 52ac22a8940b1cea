//! `linecall connect book`: solves every position of a board's first moves, and can be resumed.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI8, AtomicUsize};
use std::time::{Duration, Instant};

use linecall::connect::{Book, Openings, Rules, Solver};
use linecall_records::{fan_out, printable};

use crate::destination::{Destination, Draft, Fate, Out};
use crate::{messages, progress};

/// The book so far is saved after so long, and from then on as often as takes a fiftieth of the time.
const FIRST_SAVE: Duration = Duration::from_secs(1);

/// A busy machine may make one save slow, which must not put the next off for long.
const LONGEST_UNSAVED: Duration = Duration::from_secs(300);

pub(crate) struct BookJob {
    pub(crate) rules: Rules,
    pub(crate) plies: usize,
    pub(crate) output: Destination,
    pub(crate) solver: Solver,
    pub(crate) threads: usize,
}

/// An error is a sentence for the user.
pub(crate) fn make(job: &BookJob) -> Result<(), String> {
    let openings = Openings::new(job.rules.shape, job.rules.x, job.plies)
        .map_err(|error| error.to_string())?;
    let (path, mut scores) = (&job.output.path, vec![Openings::UNKNOWN; openings.deepest()]);
    let fate = |file| {
        if take_scores(file, &openings, &mut scores) { Fate::Replaced } else { Fate::Spared }
    };
    let output = job.output.open(fate).map_err(|error| match is_a_book(path) {
        true if !fs::metadata(path).is_ok_and(|facts| facts.permissions().readonly()) => {
            let cause = "it is a book of another size, X or depth; to replace it, use --force";
            failure(path, &io::Error::other(cause))
        }
        _ => error.to_string(),
    })?;
    let mut partial = Destination { path: path.clone(), is_forced: true };
    partial.path.as_mut_os_string().push(".partial");
    if File::open(&partial.path).is_ok_and(|file| !take_scores(file, &openings, &mut scores)) {
        let cause = "this is not the progress of the same book; remove it to start again";
        return Err(failure(&partial.path, &io::Error::other(cause)));
    }

    let scores = solve_the_rest(job, &openings, scores, &partial)?;
    let book = Some(scores)
        .filter(|scores| !scores.contains(&Openings::UNKNOWN))
        .and_then(|scores| openings.book(&scores))
        .ok_or("there is no memory for the solver's table")?;
    write(&book, output).map_err(|error| failure(path, &error))?;
    // A quick run has saved none.
    let _ = fs::remove_file(&partial.path);
    messages::note(
        &path.to_string_lossy(),
        &format!("wrote a book of {} bytes; use it with connect solve --book", book.bytes().len()),
    );
    Ok(())
}

fn failure(path: &Path, error: &io::Error) -> String {
    format!("{}: {error}", printable(&path.to_string_lossy()))
}

fn write(book: &Book, (mut out, draft): (Out, Option<Draft>)) -> io::Result<()> {
    out.write_all(book.bytes())?;
    out.flush()?;
    draft.map_or(Ok(()), Draft::keep)
}

fn is_a_book(path: &Path) -> bool {
    let is_small = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() < 1 << 30);
    is_small && fs::read(path).is_ok_and(|bytes| Book::from_bytes(bytes).is_ok())
}

/// Adds the scores that a file has, and says whether it is this book, whole or in part.
fn take_scores(mut file: File, openings: &Openings, scores: &mut [i8]) -> bool {
    let mut bytes = vec![0; b"linecall book".len()];
    let is_read = file.read_exact(&mut bytes).is_ok()
        && openings.header().starts_with(&bytes)
        && file.read_to_end(&mut bytes).is_ok();
    let book = Book::from_bytes(bytes).ok().filter(|_| is_read);
    let Some(known) = book.and_then(|book| openings.scores_in(book)) else { return false };
    for (score, known) in scores.iter_mut().zip(known) {
        if known != Openings::UNKNOWN {
            *score = known;
        }
    }
    true
}

fn solve_the_rest(
    job: &BookJob,
    openings: &Openings,
    scores: Vec<i8>,
    partial: &Destination,
) -> Result<Vec<i8>, String> {
    let known = scores.iter().filter(|&&score| score != Openings::UNKNOWN).count();
    let progress = progress::bar(known, scores.len(), "positions");
    let scores: Vec<_> = scores.into_iter().map(AtomicI8::new).collect();
    let so_far = || scores.iter().map(|score| score.load(Relaxed)).collect::<Vec<_>>();
    let next_save = Mutex::new(Instant::now() + FIRST_SAVE);
    let save_if_due = || -> Result<(), String> {
        let start = Instant::now();
        let Some(mut due) = next_save.try_lock().ok().filter(|due| **due <= start) else {
            return Ok(());
        };
        if let Some(book) = openings.book(&so_far()) {
            let output = partial.open(|_| Fate::Replaced).map_err(|error| error.to_string())?;
            write(&book, output).map_err(|error| failure(&partial.path, &error))?;
        }
        *due = Instant::now() + (50 * start.elapsed()).clamp(FIRST_SAVE, LONGEST_UNSAVED);
        Ok(())
    };
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = || {
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < scores.len());
        let is_open = |&index: &usize| scores[index].load(Relaxed) == Openings::UNKNOWN;
        for index in std::iter::from_fn(take).filter(is_open) {
            let score = openings.game(index).and_then(|game| job.solver.score(&game, u64::MAX));
            let Some(score) = score.filter(|_| !has_failed.load(Relaxed)) else { break };
            scores[index].store(score as i8, Relaxed);
            progress.inc(1);
            save_if_due().inspect_err(|_| has_failed.store(true, Relaxed))?;
        }
        Ok(())
    };
    let outcome: Result<(), String> = fan_out(job.threads, work).into_iter().collect();
    progress.finish_and_clear();
    outcome.map(|()| so_far())
}
