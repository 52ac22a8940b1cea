//! `linecall connect play` and `linecall connect grade`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use indicatif::ProgressBar;
use linecall_arena::{Entry, Event, Output, examinee, play};
use linecall_records::{Sample, Status, standings_table};

use crate::job::Job;
use crate::{forms, messages, progress};

fn failed(cause: &str) -> Status {
    messages::failure(cause);
    Status::Undecided
}

pub(crate) fn run_tournament(job: Job) -> io::Result<Status> {
    let Job { players, options, output, is_for_a_pipe, .. } = job;
    let output = output.filter(|_| !is_for_a_pipe);
    let output =
        output.map(|it| Output { path: it.path, is_forced: it.is_forced, force_word: "--force" });
    let bar = std::sync::OnceLock::<ProgressBar>::new();
    let tell = |event: Event<'_>| {
        match event {
            Event::Note(about, note) => messages::note(about, note),
            Event::Start(done, all) => drop(bar.set(progress::bar(done, all, "games"))),
            Event::Game(game) => {
                bar.get().inspect(|bar| bar.inc(1));
                let line = is_for_a_pipe.then(|| io::stdout().write_all(game.line().as_bytes()));
                line.transpose().map_err(|error| format!("cannot write the output: {error}"))?;
            }
            Event::Earlier(_) | Event::Replaced => {}
        }
        Ok(())
    };
    let outcome = play(players, &options, output, &AtomicBool::new(false), &tell);
    bar.get().inspect(|bar| bar.finish_and_clear());
    match outcome.map(|tournament| standings_table(&tournament)) {
        Ok(table) if is_for_a_pipe => messages::say(&table),
        Ok(table) => io::stdout().write_all(table.as_bytes())?,
        Err(cause) => return Ok(failed(&cause)),
    }
    Ok(Status::Clean)
}

/// Gives the job its player, and its own sample if it has no input.
fn prepare(job: &mut Job, player: Entry) -> Result<(), String> {
    let stop = AtomicBool::new(false);
    let (examinee, failure) = examinee(player, &job.options, &stop)?;
    failure.iter().for_each(|[name, failure]| messages::note(name, failure));
    if job.inputs.is_empty() {
        let mut sample = Sample::new(job.options.clone()).map_err(|problem| problem.to_string())?;
        while sample.advance(&stop) {}
        sample.notes().iter().for_each(|note| messages::note("sample", note));
        job.inputs.push(sample.input());
    }
    job.options.play.examinee = Some(examinee);
    Ok(())
}

pub(crate) fn grade(mut job: Job) -> io::Result<Status> {
    match job.players.pop().map(|player| prepare(&mut job, player)) {
        Some(Err(cause)) => Ok(failed(&cause)),
        _ => forms::write(job),
    }
}
