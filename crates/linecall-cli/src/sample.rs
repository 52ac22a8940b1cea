//! `linecall connect sample`: draws the positions, and then writes them.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::AtomicBool;

use linecall_records::{EarlierOutput, Sample, Status, write_sample};

use crate::destination::{Draft, Fate, Out, has_mark};
use crate::job::Job;
use crate::{messages, progress};

/// Tells an earlier sample from games that look the same.
const MARK: u64 = 0;

pub(crate) fn write(job: Job) -> io::Result<Status> {
    let mut sample = match Sample::new(job.options.clone()) {
        Ok(sample) => sample,
        Err(problem) => {
            messages::problem(None, &problem);
            return Ok(Status::Undecided);
        }
    };
    let fate = |file: File| match (has_mark(&file, MARK), EarlierOutput::of(file)) {
        (true, _) | (_, Some(EarlierOutput::Report)) => Fate::Replaced,
        _ => Fate::Spared,
    };
    let (out, mut draft) = match &job.output {
        Some(destination) => destination.open(fate)?,
        None => (Box::new(io::stdout()) as Out, None),
    };
    let progress = progress::bar(0, sample.progress().1);
    while sample.advance(&AtomicBool::new(false)) {
        progress.set_position(sample.progress().0 as u64);
    }
    progress.finish_and_clear();
    sample.notes().iter().for_each(|note| messages::note("sample", note));
    if sample.progress().0 == 0 {
        messages::failure("there is no position to write");
        return Ok(Status::Undecided);
    }
    let mut out = BufWriter::new(out);
    write_sample(sample.positions(), job.form, &mut out)?;
    out.flush()?;
    draft.iter_mut().for_each(|draft| draft.mark = Some(MARK));
    draft.map(Draft::keep).transpose()?;
    Ok(Status::Clean)
}
