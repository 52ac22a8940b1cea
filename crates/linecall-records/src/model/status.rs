//! How a record fares.

/// How a record fares. Its number is the command's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It breaks no rule.
    Clean = 0,
    /// It has a fault.
    Faulty = 1,
    /// It could not be read or decided.
    Undecided = 2,
}

impl Status {
    pub(crate) fn faulty_if(has_fault: bool) -> Status {
        if has_fault { Status::Faulty } else { Status::Clean }
    }
}
