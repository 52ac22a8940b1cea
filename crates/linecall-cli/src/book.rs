//! `linecall connect book`: solves every position of a board's first moves, and can be resumed.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use linecall::connect::{Openings, Rules, Solver};
use linecall_records::{fan_out, printable};

use crate::destination::{Destination, Draft, Fate};
use crate::messages;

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
    let (header, path) = (openings.header(), &job.output.path);
    let fate = |mut file: File| {
        let mut start = vec![0; header.len()];
        let is_this_book = file.read_exact(&mut start).is_ok() && start == header;
        if is_this_book { Fate::Replaced } else { Fate::Spared }
    };
    let (mut out, draft) = job.output.open(fate).map_err(|error| error.to_string())?;
    let mut progress_path = path.clone();
    progress_path.as_mut_os_string().push(".partial");
    let failure =
        |path: &Path, error: io::Error| format!("{}: {error}", printable(&path.to_string_lossy()));

    let (log, scores) = resume(&progress_path, job, openings.deepest())
        .map_err(|error| failure(&progress_path, error))?;
    let scores = solve_the_rest(job, &openings, log, scores)
        .map_err(|error| failure(&progress_path, error))?;
    let book = scores
        .and_then(|scores| openings.book(&scores))
        .ok_or("there is no memory for the solver's table")?;
    out.write_all(book.bytes())
        .and_then(|()| out.flush())
        .and_then(|()| draft.map_or(Ok(()), Draft::keep))
        .and_then(|()| fs::remove_file(&progress_path))
        .map_err(|error| failure(path, error))?;
    messages::note(
        &path.to_string_lossy(),
        &format!("wrote a book of {} bytes; use it with connect solve --book", book.bytes().len()),
    );
    Ok(())
}

/// Opens the file of progress, and reads the scores in it. After its heading, each line is the
/// index of a position and its score.
fn resume(path: &Path, job: &BookJob, positions: usize) -> io::Result<(File, Vec<Option<i8>>)> {
    let (shape, x) = (job.rules.shape, job.rules.x.get());
    let heading = format!(
        "linecall book: {} rows, {} columns, x {x}, {} plies\n",
        shape.rows(),
        shape.columns(),
        job.plies
    );
    let mut log = File::options().read(true).append(true).create(true).open(path)?;
    let mut text = io::read_to_string(&log)?;
    if text.is_empty() {
        log.write_all(heading.as_bytes())?;
        text.clone_from(&heading);
    }
    // A run that was killed may have left half a line.
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    let foreign =
        || io::Error::other("this is not the progress of the same book; remove it to start again");
    let mut scores = vec![None; positions];
    for line in whole.strip_prefix(&heading).ok_or_else(foreign)?.lines() {
        let (index, score) = line
            .split_once(' ')
            .and_then(|(index, score)| Some((index.parse::<usize>().ok()?, score.parse().ok()?)))
            .ok_or_else(foreign)?;
        *scores.get_mut(index).ok_or_else(foreign)? = Some(score);
    }
    log.set_len(whole.len() as u64)?;
    Ok((log, scores))
}

/// All the scores; `None` if the solver could not run.
fn solve_the_rest(
    job: &BookJob,
    openings: &Openings,
    log: File,
    scores: Vec<Option<i8>>,
) -> io::Result<Option<Vec<i8>>> {
    let open: Vec<_> = (0..scores.len()).filter(|&index| scores[index].is_none()).collect();
    // It draws only on a terminal.
    let progress =
        ProgressBar::new(scores.len() as u64).with_position((scores.len() - open.len()) as u64);
    if let Ok(style) =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} positions, {eta} to go")
    {
        progress.set_style(style);
    }
    let (open, solved) = (Mutex::new(open.into_iter()), Mutex::new((log, scores)));
    let next = || open.lock().ok()?.next();
    let work = || {
        for index in std::iter::from_fn(next) {
            let score = openings.game(index).and_then(|game| job.solver.score(&game, u64::MAX));
            let (Some(score), Ok(mut solved)) = (score, solved.lock()) else { break };
            solved.0.write_all(format!("{index} {score}\n").as_bytes())?;
            solved.1[index] = i8::try_from(score).ok();
            progress.inc(1);
        }
        io::Result::Ok(())
    };
    let outcome: io::Result<()> = fan_out(job.threads, work).into_iter().collect();
    progress.finish_and_clear();
    outcome.map(|()| solved.into_inner().ok().and_then(|(_, scores)| scores.into_iter().collect()))
}
