//! Why a record or a file could not be read.

use std::fmt;
use std::ops::Range;

use linecall::connect::SetupError;

use crate::show::words::printable;

/// A piece of the line where a problem lies, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text before the offending part.
    pub before: String,
    /// The offending part.
    pub offending: String,
    /// The text after it.
    pub after: String,
}

/// Unreadable input: its place, its cause, and the flag that would mend it if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    code: &'static str,
    cause: String,
    hint: Option<String>,
    /// The addresses of the offending text, until `locate` turns them into a place.
    addresses: Option<Range<usize>>,
    line: Option<u64>,
    column: Option<usize>,
    excerpt: Option<Excerpt>,
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    /// The kind of problem, as a stable name.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What would mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line, from 1. A binary file has none.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The text at that place.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    pub(crate) fn new(code: &'static str, cause: impl Into<String>) -> Problem {
        Problem(Box::new(Details { code, cause: cause.into(), ..Details::default() }))
    }

    pub(crate) fn limit(most: usize, things: &str) -> Problem {
        Problem::new("limit", format!("this is past the limit of {most} {things}"))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Problem {
        self.0.hint = Some(hint.into());
        self
    }

    /// Points at a slice of the record's text, so that readers need not carry offsets.
    pub(crate) fn at(mut self, offending: &str) -> Problem {
        let start = offending.as_ptr().addr();
        self.0.addresses = Some(start..start + offending.len());
        self
    }

    pub(crate) fn on_line(mut self, line: u64) -> Problem {
        self.0.line = Some(line);
        self
    }

    /// Works out the place, given the record's text and the line that it starts on.
    pub(crate) fn locate(mut self, text: &str, first_line: u64) -> Problem {
        const CONTEXT: usize = 36;
        let parts = self.0.addresses.take().and_then(|addresses| {
            let (before, rest) =
                text.split_at_checked(addresses.start.checked_sub(text.as_ptr().addr())?)?;
            Some((before, rest.split_at_checked(addresses.len())?))
        });
        let Some((before, (offending, after))) = parts else { return self.on_line(first_line) };
        let line = first_line + before.matches('\n').count() as u64;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = if offending.contains('\n') { "" } else { after };
        let column = before.chars().count();
        let clip = |text: &str, skip: usize| {
            let line = text.lines().next().unwrap_or_default().trim_end_matches('\r');
            let kept: String = line.chars().skip(skip).take(CONTEXT).collect();
            printable(&kept.replace('\t', " ")).into_owned()
        };
        self.0.column = Some(column + 1);
        self.0.excerpt = Some(Excerpt {
            before: clip(before, column.saturating_sub(CONTEXT)),
            offending: clip(offending, 0),
            after: clip(after, 0),
        });
        self.on_line(line)
    }
}

/// Writes the cause, then the hint.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause())?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Problem {}

impl From<SetupError> for Problem {
    fn from(error: SetupError) -> Problem {
        match error {
            SetupError::Rows(1..) | SetupError::Columns(1..) => {
                Problem::new("limit", format!("this is past the limit on size: {error}"))
            }
            _ => Problem::new("bad_size", error.to_string()),
        }
    }
}
