//! Turns the failures of other libraries' parsers into problems. Some of them panic on a damaged file.

use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::model::problem::{Code, Problem, Result};
use crate::model::words::printable;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn read_failure(error: &io::Error) -> Problem {
    if error.kind() == io::ErrorKind::UnexpectedEof {
        return cut_short("archive");
    }
    Code::Io.because(format!("cannot read on: {}", printable(&error.to_string())))
}

pub(crate) fn cut_short(what: &str) -> Problem {
    Code::CutShort.because(format!("the {what} ends too soon")).with_hint("fetch or copy it again")
}

/// Runs a parser of a file of this kind.
pub(crate) fn guarded<T, E: Display>(
    what: &str,
    parse: impl FnOnce() -> std::result::Result<T, E>,
) -> Result<T> {
    // A panic that becomes a problem is not printed as well. Any other goes to the program's own hook.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                hook(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_GUARDED.set(was_guarded);
    let cause = match outcome {
        Ok(Ok(parsed)) => return Ok(parsed),
        Ok(Err(error)) => error.to_string().chars().take(200).collect::<String>(),
        Err(_) => "its parts contradict one another".into(),
    };
    Err(Code::Corrupt.because(format!("cannot read this {what}: {}", printable(&cause))))
}
