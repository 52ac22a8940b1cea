//! An exact solver for any X, on boards of up to 128 bits.

mod book;
mod engine;
mod favourite;
mod geometry;
mod history;
mod inquiry;
mod kind;
mod memory;
mod moves;
mod node;
mod processor;
mod search;
mod shallow;
mod solver;
mod table;
mod team;
mod window;
mod word;
mod zugzwang;

pub use book::{Book, BookError, Openings};
pub use engine::Code;
pub use inquiry::{Inquiry, Solution};
pub use solver::Solver;
