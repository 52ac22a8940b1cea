//! The rules against naive oracles and published figures. One binary, so that it links once.

mod connect;
mod dominoes;
mod statement;
