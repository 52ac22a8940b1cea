#![doc = include_str!("../README.md")]

pub mod connect;
pub mod dominoes;
mod statement;

pub use statement::{ConnectX, ConnectXError, GameCheck, GameCheckError};
