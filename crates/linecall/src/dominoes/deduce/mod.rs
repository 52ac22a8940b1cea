//! What a seat can know of the tiles that it has not seen.

pub(super) mod deals;
pub(super) mod knowledge;
