//! Dominoes: the last valid move, and the longest train.

use fastrand::Rng;
use gametools::{BonePile, DominoHand};
use linecall::dominoes::*;

use crate::{entrant, race};

/// The usual solution: keep every possible pair of ends in a `Vec`, made anew for each tile.
fn count_valid_by_end_pairs(tiles: &[Tile]) -> usize {
    let mut seen = [[false; 10]; 10];
    let mut ends: Vec<[u8; 2]> = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let [a, b] = tile.numbers();
        let mut next = if index == 0 { vec![[a, b]] } else { Vec::new() };
        for &[left, right] in &ends {
            next.extend(tile.other(left).map(|open| [open.min(right), open.max(right)]));
            next.extend(tile.other(right).map(|open| [open.min(left), open.max(left)]));
        }
        next.sort_unstable();
        next.dedup();
        if next.is_empty() || std::mem::replace(&mut seen[usize::from(a)][usize::from(b)], true) {
            return index;
        }
        ends = next;
    }
    tiles.len()
}

/// Random legal double-nine games, played until no tile fits.
pub fn last_valid() {
    let mut rng = Rng::with_seed(2);
    let mut play = || {
        let (mut train, mut game) = (Train::new(Set::DOUBLE_NINE), Vec::new());
        while let Some(tile) = rng.choice(train.fitting_tiles().collect::<Vec<_>>()) {
            train.play(tile).unwrap();
            game.push(tile);
        }
        game
    };
    let games: Vec<_> = (0..20_000).map(|_| play()).collect();
    let tiles: usize = games.iter().map(Vec::len).sum();
    let total = |count: fn(&[Tile]) -> usize| games.iter().map(|game| count(game)).sum::<usize>();
    let ours = entrant("last valid", || assert_eq!(total(count_valid), tiles));
    let peer = entrant("last valid peer", || assert_eq!(total(count_valid_by_end_pairs), tiles));
    race(tiles, 25, [ours, peer]);
}

/// Hands of random legal moves for two or for two teams, with every end named or with none.
fn hands(rules: Rules, names_ends: bool) -> Vec<RoundRecord> {
    let mut rng = Rng::with_seed(4);
    let mut play = || {
        let mut tiles: Vec<_> = rules.set.tiles().collect();
        rng.shuffle(&mut tiles);
        let deal: Vec<_> = tiles.chunks(7).take(if rules.teams { 4 } else { 2 }).collect();
        let mut round = Round::deal(rules, &deal).unwrap();
        while let Some(step) = rng.choice(round.legal_moves()) {
            round.apply(step).unwrap();
        }
        let written = |step: &Step| match step.deed {
            Deed::Play(tile, _) if !names_ends => Step::new(step.seat, Deed::Play(tile, None)),
            _ => *step,
        };
        let moves = round.moves().iter().map(written).collect();
        RoundRecord::new(rules, 2, moves).dealt(round.dealt().into())
    };
    (0..2000).map(|_| play()).collect()
}

pub fn audits() {
    let kinds = [
        ("draw", Rules::from(Preset::Draw), true),
        ("partnership", Preset::Partnership.into(), true),
        ("dominican", Preset::Dominican.into(), true),
        ("puerto-rican", Preset::PuertoRican.into(), true),
        ("all-fives", Fives::AllFives.into(), true),
        ("five-up", Fives::FiveUp.into(), true),
        ("five-up unnamed", Fives::FiveUp.into(), false),
    ];
    let entrants = kinds.map(|(name, rules, names_ends)| {
        let hands = hands(rules, names_ends);
        entrant(name, move || assert!(hands.iter().all(|hand| audit_round(hand).faults.is_empty())))
    });
    race(2000, 5, entrants);
}

/// The peer only deals at random, so it is dealt the whole set and plays the rest away.
fn peer_hand(tiles: &[Tile]) -> DominoHand {
    let mut hand = DominoHand::new_with_draw("", 91, &mut BonePile::new(12)).unwrap();
    for domino in BonePile::new(12).draw_tiles(91).unwrap() {
        if !tiles.contains(&Tile::new(domino.left(), domino.right()).unwrap()) {
            let mut train = gametools::Train::new("", true, domino.left());
            hand.play_line(&[domino.id()], &mut train).unwrap();
        }
    }
    hand
}

/// Hands of 25 double-twelve tiles, each from a given number, since the peer needs one.
pub fn longest_trains() {
    let mut rng = Rng::with_seed(3);
    let set = Set::new(12).unwrap();
    let hands: Vec<Vec<Tile>> = (0..20).map(|_| rng.choose_multiple(set.tiles(), 25)).collect();
    let mut wanted = Wanted::default();
    wanted.start = Some(12);
    let peers: Vec<_> = hands.iter().map(|hand| peer_hand(hand)).collect();
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let search = || ours = hands.iter().map(|hand| longest(hand, wanted, DEFAULT_BUDGET)).collect();
    let peer = || theirs = peers.iter().map(|hand| hand.find_longest_from(12).len()).collect();
    race(hands.len(), 1, [entrant("longest", search), entrant("longest peer", peer)]);
    assert!(
        ours.iter().zip(theirs).all(|(found, length)| found.proven && found.train.len() == length)
    );
}
