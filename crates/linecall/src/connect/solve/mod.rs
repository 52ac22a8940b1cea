//! An exact solver for any X, on boards of up to 128 bits.

mod book;
mod engine;
mod geometry;
mod memory;
mod node;
mod processor;
mod search;
mod shallow;
mod solver;
mod table;
mod team;
mod window;
mod zugzwang;

pub use book::{Book, BookError, Openings};
pub use engine::Code;
pub use solver::{Inquiry, Solution, Solver};
