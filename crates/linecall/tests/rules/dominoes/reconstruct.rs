use fastrand::Rng;
use linecall::dominoes::*;

use super::{tile, tiles, tiles_of_train};

fn wanted(ring: bool, start: Option<u8>, allow_repeats: bool) -> Wanted {
    let mut wanted = Wanted::default();
    (wanted.ring, wanted.start, wanted.allow_repeats) = (ring, start, allow_repeats);
    wanted
}

/// The oracle: the length of the longest train from `here`, ending on `end` if one is given.
fn brute_force(tiles: &mut Vec<Tile>, here: u8, end: Option<u8>) -> Option<usize> {
    let mut best = end.is_none_or(|end| end == here).then_some(0);
    for index in 0..tiles.len() {
        let [a, b] = tiles[index].numbers();
        if (a == here || b == here) && !tiles[..index].contains(&tiles[index]) {
            let tile = tiles.remove(index);
            best = best.max(brute_force(tiles, a + b - here, end).map(|length| length + 1));
            tiles.insert(index, tile);
        }
    }
    best
}

fn check_train(train: &[Laid], hand: &[Tile], wanted: Wanted) {
    let mut unused = hand.to_vec();
    for tile in tiles_of_train(train) {
        unused.remove(unused.iter().position(|&held| held == tile).unwrap());
    }
    if let (Some(first), Some(last)) = (train.first(), train.last()) {
        assert!(wanted.start.is_none_or(|start| start == first[0]));
        assert!(!wanted.ring || first[0] == last[1]);
    }
}

#[test]
fn random_hands_agree_with_brute_force() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..4000 {
        let highest = rng.u8(2..=12);
        let wanted = wanted(rng.u8(..3) == 0, rng.bool().then(|| rng.u8(..=highest)), rng.bool());
        let size = rng.usize(..=usize::from(highest) + 6);
        let hand: Vec<_> =
            (0..size).map(|_| Tile::new(rng.u8(..=highest), rng.u8(..=highest)).unwrap()).collect();
        let mut usable = hand.clone();
        if !wanted.allow_repeats {
            usable.sort();
            usable.dedup();
        }
        let starts = (0..=highest).filter(|&start| wanted.start.is_none_or(|only| only == start));
        let lengths = starts.filter_map(|start| {
            brute_force(&mut usable.clone(), start, wanted.ring.then_some(start))
        });
        let expected = lengths.max().unwrap();

        let found = longest(&hand, wanted, DEFAULT_BUDGET);
        assert_eq!((found.train.len(), found.proven), (expected, true), "{hand:?} {wanted:?}");
        check_train(&found.train, &usable, wanted);
        let whole = arrange(&hand, wanted).inspect(|train| check_train(train, &hand, wanted));
        assert_eq!(
            whole.ok().map(|train| train.len()),
            (expected == size).then_some(size),
            "{hand:?}"
        );
    }
}

/// The figures are those of OEIS A031940.
#[test]
fn whole_sets_give_the_published_lengths() {
    for (highest, expected) in [(6, 28), (9, 51), (12, 91), (15, 129), (18, 190)] {
        let set: Vec<_> = Set::new(highest).unwrap().tiles().collect();
        let found = longest(&set, Wanted::default(), DEFAULT_BUDGET);
        assert_eq!((found.train.len(), found.proven), (expected, true));
        check_train(&found.train, &set, Wanted::default());
    }
}

#[test]
fn large_hands_are_proven_well_within_the_budget() {
    let mut rng = Rng::with_seed(11);
    let mut set: Vec<_> = Set::new(18).unwrap().tiles().collect();
    for size in (10..190).step_by(3) {
        rng.shuffle(&mut set);
        let wanted = wanted(size % 4 == 0, (size % 2 == 0).then_some(18), false);
        let found = longest(&set[..size], wanted, DEFAULT_BUDGET / 40);
        assert!(found.proven, "{:?}", &set[..size]);
        check_train(&found.train, &set[..size], wanted);
    }
}

#[test]
fn a_spent_budget_gives_the_best_so_far() {
    let hand = tiles("01 12 02 34 45 35 33");
    let found = longest(&hand, Wanted::default(), 0);
    assert_eq!((found.train.len(), found.proven), (4, false));
    let found = longest(&hand, wanted(false, Some(200), false), 0);
    assert_eq!((found.train.len(), found.proven), (0, true));
}

#[test]
fn each_no_has_its_reason() {
    let any = Wanted::default();
    for (hand, wanted, expected, code) in [
        ("12 23 21", any, NoTrain::Repeated(tile("12")), "repeated_tile"),
        ("12 44 23", any, NoTrain::Disconnected(vec![vec![1, 2, 3], vec![4]]), "disconnected"),
        ("01 02 03", any, NoTrain::OddNumbers(vec![0, 1, 2, 3]), "odd_numbers"),
        ("01 02", wanted(true, None, false), NoTrain::OddNumbers(vec![1, 2]), "odd_numbers"),
        ("01 02", wanted(false, Some(200), false), NoTrain::WrongStart(vec![1, 2]), "wrong_start"),
    ] {
        assert_eq!((expected.code(), arrange(&tiles(hand), wanted)), (code, Err(expected)));
    }
}

#[test]
fn a_train_may_start_with_the_highest_number() {
    let found = longest(&[Tile::new(0, 18).unwrap()], wanted(false, Some(18), false), 1);
    assert_eq!(found.train, [[18, 0]]);
}
