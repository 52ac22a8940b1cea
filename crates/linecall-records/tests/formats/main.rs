//! Every format, read from bytes and compared with what the bytes were written to mean.

mod accounting;
mod claims;
mod club_sheets;
mod collections;
mod containers;
mod disguises;
mod drawings;
mod games;
mod hands;
mod json;
mod kaggle;
mod layouts;
mod limits;
mod move_rows;
mod npy;
mod pgn;
mod published;
mod reading;
mod resaved;
mod score_sheets;
mod tables;
mod tailor;
mod tiles;
