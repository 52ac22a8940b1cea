#![doc = include_str!("../README.md")]

mod budget;
pub mod connect;
pub mod dominoes;
mod statement;

pub use budget::Budget;
pub use statement::{ConnectX, ConnectXError, GameCheck, GameCheckError};
