//! The forms that both front ends give a finding: words, JSON and pictures.

pub(crate) mod json;
pub(crate) mod picture;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod words;
