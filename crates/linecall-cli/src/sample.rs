//! `linecall connect sample`: draws the positions, and then writes them.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use linecall_records::{EarlierOutput, Form, Sample, Status, Task, write_sample};

use crate::destination::{Destination, Draft, Fate, Out, has_mark};
use crate::job::Job;
use crate::{messages, progress};

/// Tells an earlier sample from games that look the same.
const MARK: u64 = 0;

/// Where a sample goes. It is opened first, so that a refusal comes before the work.
pub struct SampleFile {
    out: Out,
    draft: Option<Draft>,
    form: Form,
}

impl SampleFile {
    /// A file in the form of its extension, as the command would write it.
    ///
    /// # Errors
    ///
    /// If it has no such extension, or cannot be made, or would replace something else.
    pub fn create(path: &Path, is_forced: bool) -> io::Result<SampleFile> {
        let form = crate::forms::by_extension(Task::ConnectSample, path);
        let form =
            form.ok_or(io::Error::other("output must end in .jsonl, .csv, .parquet or .npz"))?;
        SampleFile::open(Some(&Destination { path: path.into(), is_forced }), form)
    }

    fn open(destination: Option<&Destination>, form: Form) -> io::Result<SampleFile> {
        let fate = |file: File| match (has_mark(&file, MARK), EarlierOutput::of(file)) {
            (true, _) | (_, Some(EarlierOutput::Report)) => Fate::Replaced,
            _ => Fate::Spared,
        };
        let (out, draft) = match destination {
            Some(destination) => destination.open(fate)?,
            None => (Box::new(io::stdout()) as Out, None),
        };
        Ok(SampleFile { out, draft, form })
    }

    /// Writes the sample, and only then gives the file its name.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn keep(mut self, sample: &Sample) -> io::Result<()> {
        let mut out = BufWriter::new(self.out);
        write_sample(sample.positions(), self.form, &mut out)?;
        out.flush()?;
        self.draft.iter_mut().for_each(|draft| draft.mark = Some(MARK));
        self.draft.map_or(Ok(()), Draft::keep)
    }
}

pub(crate) fn write(job: Job) -> io::Result<Status> {
    let mut sample = match Sample::new(job.options.clone()) {
        Ok(sample) => sample,
        Err(problem) => {
            messages::problem(None, &problem);
            return Ok(Status::Undecided);
        }
    };
    let file = SampleFile::open(job.output.as_ref(), job.form)?;
    let progress = progress::bar(0, sample.progress().1, "positions");
    while sample.advance(&AtomicBool::new(false)) {
        progress.set_position(sample.progress().0 as u64);
    }
    progress.finish_and_clear();
    sample.notes().iter().for_each(|note| messages::note("sample", note));
    if sample.progress().0 == 0 {
        messages::failure("there is no position to write");
        return Ok(Status::Undecided);
    }
    file.keep(&sample).map(|()| Status::Clean)
}
