use std::collections::BTreeSet;

use fastrand::Rng;
use linecall::dominoes::*;

use super::{tile, tiles};

/// The oracle: every real train that one more tile makes of these, either way round on either side.
fn extended(trains: &BTreeSet<Vec<Laid>>, tile: Tile) -> BTreeSet<Vec<Laid>> {
    let [a, b] = tile.numbers();
    let mut longer = BTreeSet::new();
    for train in trains.iter().filter(|train| !train.contains(&[a, b]) && !train.contains(&[b, a]))
    {
        for laid in [[a, b], [b, a]] {
            if train.first().is_none_or(|first| first[0] == laid[1]) {
                longer.insert([&[laid], &train[..]].concat());
            }
            if train.last().is_some_and(|last| last[1] == laid[0]) {
                longer.insert([&train[..], &[laid]].concat());
            }
        }
    }
    longer
}

/// Checks a game in which every move but perhaps the last is valid, given the trains of the valid ones.
fn check(set: Set, game: &[Tile], trains: &BTreeSet<Vec<Laid>>) {
    let valid = trains.first().unwrap().len();
    let fault =
        game.get(valid).map(|bad| match game[..valid].iter().position(|tile| tile == bad) {
            Some(earlier) => PlayError::Duplicate { earlier },
            None => PlayError::NoMatch,
        });
    let ends =
        trains.iter().map(|train| Tile::new(train[0][0], train[valid - 1][1]).unwrap().numbers());
    let verdict = judge(set, game).unwrap();
    assert_eq!((verdict.last_valid, verdict.fault), (valid - 1, fault), "{game:?}");
    assert_eq!(verdict.ends, Vec::from_iter(BTreeSet::from_iter(ends)), "{game:?}");
    assert!(trains.contains(&verdict.train), "{game:?}");
    assert_eq!(count_valid(game), valid, "{game:?}");
}

#[test]
fn every_game_of_a_double_three_set_agrees_with_the_oracle() {
    fn visit(set: Set, game: &mut Vec<Tile>, trains: &BTreeSet<Vec<Laid>>) {
        for tile in set.tiles() {
            game.push(tile);
            let longer = extended(trains, tile);
            check(set, game, if longer.is_empty() { trains } else { &longer });
            if !longer.is_empty() {
                visit(set, game, &longer);
            }
            game.pop();
        }
    }
    visit(Set::new(3).unwrap(), &mut Vec::new(), &BTreeSet::from([vec![]]));
}

#[test]
fn long_games_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(7);
    for highest in [6, 9, 12, 15, 18].repeat(8) {
        let set = Set::new(highest).unwrap();
        let (mut game, mut trains, mut train) =
            (Vec::new(), BTreeSet::from([vec![]]), Train::new(set));
        loop {
            let fitting: Vec<_> =
                set.tiles().filter(|&tile| !extended(&trains, tile).is_empty()).collect();
            assert_eq!(train.fitting_tiles().collect::<Vec<_>>(), fitting);
            let Some(next) = rng.choice(fitting) else { break };
            train.play(next).unwrap();
            game.push(next);
            // One train for each pair of ends keeps the oracle from growing exponentially.
            let mut ends = BTreeSet::new();
            trains = extended(&trains, next);
            trains.retain(|real| ends.insert((real[0][0], real[real.len() - 1][1])));
        }
        game.extend([game[rng.usize(..game.len())], game[0]]);
        assert_eq!(count_valid(&game), game.len() - 2);
        let verdict = judge(set, &game).unwrap();
        game.truncate(verdict.last_valid + 1);
        game.sort();
        assert_eq!(super::tiles_of_train(&verdict.train), game);
    }
}

#[test]
fn naming_an_end_settles_it() {
    let mut train = Train::new(Set::DOUBLE_SIX);
    assert_eq!(
        (train.open_ends(), train.play_on(tile("12"), 3)),
        (vec![], Err(PlayError::NoMatch))
    );
    train.play_on(tile("12"), 2).unwrap();
    train.play(tile("23")).unwrap();
    for (named, left_open) in [(1, 3), (3, 1)] {
        let mut train = train.clone();
        train.play_on(tile("13"), named).unwrap();
        assert_eq!(train.open_ends(), [[left_open, left_open]]);
    }
    let before = train.clone();
    assert_eq!(train.play_on(tile("14"), 3), Err(PlayError::NoMatch));
    assert_eq!(train.play_on(tile("14"), 4), Err(PlayError::NoMatch));
    assert_eq!(train.play(tile("17")).map_err(PlayError::code), Err("outside_set"));
    assert_eq!(train.play(tile("21")).map_err(PlayError::code), Err("duplicate"));
    assert_eq!(train.play(tile("55")).map_err(PlayError::code), Err("no_match"));
    assert_eq!(train, before);
}

#[test]
fn tiles_and_sets_keep_to_their_range() {
    assert_eq!(judge(Set::DOUBLE_SIX, &[]), Err(JudgeError::NoTiles));
    assert_eq!(judge(Set::DOUBLE_SIX, &tiles("11 22 07")), Err(JudgeError::OutsideSet(2)));
    assert_eq!(Tile::new(19, 0), Err(TileError(19)));
    assert_eq!(Tile::new(18, 3).unwrap().to_string(), "3-18");
    assert_eq!([3, 5, 4].map(|number| tile("35").other(number)), [Some(5), Some(3), None]);
    assert_eq!(
        (Set::DOUBLE_NINE.to_string(), Set::DOUBLE_NINE.tiles().count()),
        ("double-9".into(), 55)
    );
}

#[test]
fn a_tile_prints_its_numbers() {
    let tile = Tile::new(12, 3).unwrap();
    assert_eq!(format!("{tile} {tile:?}"), "3-12 3-12");
}
