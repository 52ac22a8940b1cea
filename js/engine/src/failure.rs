//! Errors, as the fields of a `LinecallError`.

use std::fmt::Display;

use linecall_records::Problem;
use wasm_bindgen::JsValue;

use crate::to_json;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub struct Failure {
    code: &'static str,
    message: String,
    /// The legal moves as JSON, where `dominoes solve` gives them although there is no value.
    legal: Option<String>,
}

impl Failure {
    pub(crate) fn new(code: &'static str, why: impl Display) -> Failure {
        Failure { code, message: why.to_string(), legal: None }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure { legal: problem.legal().map(Into::into), ..Failure::new(problem.code(), problem) }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { code, message, legal }: Failure) -> JsValue {
        to_json(&(code, message, legal)).into()
    }
}
