//! `--explain`: how each source would be read.

use std::io::{self, Write};

use linecall_records::{Change, Explanation, Form, Status, explain, listed, printable, text};
use serde_json::json;

use crate::job::Job;

/// It goes to standard output, so that a command's own `--output` is left as it is.
pub(crate) fn write(job: Job) -> io::Result<Status> {
    let (mut out, mut status, word) = (io::stdout().lock(), Status::Clean, job.options.wording);
    for (index, explanation) in explain(job.inputs, job.options).enumerate() {
        let Explanation { source, changes, unused, others, mut reasons, picture } = explanation;
        if changes.is_none() {
            status = Status::Undecided;
        }
        if job.form == Form::Jsonl {
            let flags =
                |changes: &Vec<Change>| Vec::from_iter(changes.iter().flat_map(Change::arguments));
            let (own, others) =
                (changes.as_ref().map(flags), Vec::from_iter(others.iter().map(flags)));
            let [source, own, unused, others] =
                [json!(source), json!(own), json!(unused), json!(others)];
            writeln!(
                out,
                r#"{{"source":{source},"flags":{own},"unused":{unused},"others":{others}}}"#
            )?;
            continue;
        }
        let unused: Vec<_> = unused.iter().map(|name| format!("`{}`", printable(name))).collect();
        reasons.extend(
            (!unused.is_empty()).then(|| format!("it does not use {}", listed(&unused, "and"))),
        );
        let verdict = match changes.as_deref() {
            None => "is refused".into(),
            Some([]) => "is read with no flag".into(),
            Some(changes) => format!("is read as with {}", word(changes)),
        };
        writeln!(out, "{}{} {verdict}", if index > 0 { "\n" } else { "" }, printable(&source))?;
        reasons.iter().try_for_each(|reason| writeln!(out, "  - {reason}"))?;
        picture
            .map(|picture| write!(out, "Its first record:\n{}", text(&picture, &[], false)))
            .transpose()?;
    }
    Ok(status)
}
