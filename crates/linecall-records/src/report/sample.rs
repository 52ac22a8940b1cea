//! A sample in each of its forms.

use std::io::{self, Write};

use super::csv::CsvRow;
use super::json::JsonLine;
use crate::model::form::Form;
use crate::model::place::Place;
use crate::model::task::Task;
use crate::verbs::connect_sample::SampledPosition;

/// Writes the positions of a sample in one of the forms of [`Task::ConnectSample`].
///
/// # Errors
///
/// If `out` cannot be written, or this build lacks the form.
pub fn write_sample<'a>(
    mut positions: impl Iterator<Item = &'a SampledPosition> + Clone,
    form: Form,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let task = Task::ConnectSample;
    let place = Place { source: "".into(), record: 0, line: None, id: None, source_line: None };
    match form {
        Form::Jsonl => positions
            .try_for_each(|it| writeln!(out, "{}", JsonLine::of_ruling(task, it).at(&place))),
        Form::Csv => {
            writeln!(out, "{}", CsvRow::header(task))?;
            positions.try_for_each(|it| writeln!(out, "{}", CsvRow::of_ruling(task, it).at(&place)))
        }
        #[cfg(feature = "arrow")]
        Form::Parquet => {
            let mut file = super::parquet::ParquetWriter::new(task, out)?;
            positions
                .try_for_each(|it| file.add(&place, Ok(&super::table::TableRow::of_ruling(it))))?;
            file.finish().map(drop)
        }
        #[cfg(feature = "files")]
        Form::Npz => super::npz::write(positions, out),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}
