//! What a call of the command asks for.

use std::path::PathBuf;

use linecall_arena::Entry;
use linecall_records::{Form, Input, Options};

use crate::destination::Destination;

pub(crate) struct Job {
    pub(crate) inputs: Vec<Input>,
    pub(crate) players: Vec<Entry>,
    pub(crate) options: Options,
    pub(crate) form: Form,
    /// `None` is standard output.
    pub(crate) output: Option<Destination>,
    /// The files and folders among the inputs.
    pub(crate) paths: Vec<PathBuf>,
    /// Whether the one record was given as an argument, so that its place need not be shown.
    pub(crate) is_in_place: bool,
    /// Whether the user asked for the output on standard output, and did not just leave it there.
    pub(crate) is_for_a_pipe: bool,
    /// Whether SVG numbers the pieces.
    pub(crate) is_numbered: bool,
    /// Whether to say how the inputs would be read, and rule on nothing.
    pub(crate) is_to_explain: bool,
}
