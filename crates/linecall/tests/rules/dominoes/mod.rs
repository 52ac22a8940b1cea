mod abridged;
mod audit;
mod clubs;
mod deduce;
mod fair_match;
mod fives;
mod hand;
mod judge;
mod matches;
mod minimax;
mod naive;
mod no_deal;
mod reconstruct;
mod review;
mod solve;

use linecall::dominoes::{Action, Laid, Move, Tile};

/// Tiles from their digits, as in `"66 64"`.
fn tiles(text: &str) -> Vec<Tile> {
    text.split_whitespace().map(tile).collect()
}

fn tile(digits: &str) -> Tile {
    Tile::from_digits(digits.parse().unwrap()).unwrap()
}

/// Hands from text such as `"66 12 / 64 03"`.
fn hands(text: &str) -> Vec<Vec<Tile>> {
    text.split('/').map(tiles).collect()
}

/// Moves from text: `0:64` plays, `0:64@6` names the end, `1:-` passes and `1:+55` draws.
fn moves(text: &str) -> Vec<Move> {
    let parse = |word: &str| {
        let (seat, rest) = word.split_once(':').unwrap();
        let action = match (rest.strip_prefix('+'), rest.split_once('@')) {
            _ if rest == "-" => Action::Pass,
            (Some(drawn), _) => Action::Draw(tile(drawn)),
            (_, Some((played, on))) => Action::Play { tile: tile(played), on: on.parse().ok() },
            _ => Action::Play { tile: tile(rest), on: None },
        };
        Move { seat: seat.parse().unwrap(), action }
    };
    text.split_whitespace().map(parse).collect()
}

/// The tiles of a train whose neighbours match, in ascending order.
fn tiles_of_train(train: &[Laid]) -> Vec<Tile> {
    assert!(train.windows(2).all(|pair| pair[0][1] == pair[1][0]), "{train:?}");
    let mut tiles: Vec<_> = train.iter().map(|&[a, b]| Tile::new(a, b).unwrap()).collect();
    tiles.sort();
    tiles
}
