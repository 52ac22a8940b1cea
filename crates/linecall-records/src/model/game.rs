//! The two games.

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// Connect X.
    Connect,
    /// Dominoes.
    Dominoes,
}

pub(crate) const CONNECT: &[Game] = &[Game::Connect];
pub(crate) const DOMINOES: &[Game] = &[Game::Dominoes];
pub(crate) const BOTH_GAMES: &[Game] = &[Game::Connect, Game::Dominoes];
