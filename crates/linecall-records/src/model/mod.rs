//! What every other module shares: records, settings, places, problems and totals.

pub(crate) mod arrangement;
pub(crate) mod column;
pub(crate) mod datum;
pub(crate) mod form;
pub(crate) mod game;
pub(crate) mod game_options;
pub(crate) mod layout;
pub(crate) mod note;
pub(crate) mod options;
pub(crate) mod picture;
pub(crate) mod place;
pub(crate) mod problem;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod request;
pub(crate) mod review_budget;
pub(crate) mod roles;
pub(crate) mod setting;
pub(crate) mod spelling;
pub(crate) mod status;
pub(crate) mod summary;
pub(crate) mod symbols;
pub(crate) mod task;
pub(crate) mod tournament;
pub(crate) mod vocabulary;
pub(crate) mod words;
