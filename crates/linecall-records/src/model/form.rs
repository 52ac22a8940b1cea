//! The forms of output.

/// A form in which rulings are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Sentences and pictures.
    Text,
    /// A JSON object for each record.
    Jsonl,
    /// A row for each record.
    Csv,
    /// A typed row for each record.
    Parquet,
    /// The totals alone.
    Summary,
    /// An integer for each record.
    Code,
    /// A picture of one record.
    Svg,
    /// A page of games to step through.
    Html,
    /// NumPy's arrays, one for each field.
    Npz,
}
