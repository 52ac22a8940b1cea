use std::collections::HashSet;

use fastrand::Rng;
use linecall::connect::*;

use super::{oracle, random_game, rules};

/// For each ply: how many different positions there are, and how many have a line.
fn count_positions(rules: Rules, plies: usize) -> Vec<(usize, usize)> {
    fn visit(game: &mut Game, seen: &mut HashSet<u128>, counts: &mut [(usize, usize)]) {
        let key = game.board().cells().iter().fold(0, |key, &cell| key * 3 + u128::from(cell));
        if let Some((here, deeper)) = counts.split_first_mut().filter(|_| seen.insert(key)) {
            here.0 += 1;
            here.1 += usize::from(matches!(game.result(), Some(GameResult::Win(_))));
            for column in game.legal_columns().filter(|_| !deeper.is_empty()).collect::<Vec<_>>() {
                game.play(column).unwrap();
                visit(game, seen, deeper);
                assert_eq!(game.undo(), Some(column));
            }
        }
    }
    let mut counts = vec![(0, 0); plies + 1];
    visit(&mut Game::new(rules), &mut HashSet::new(), &mut counts);
    counts
}

/// The figures are those of OEIS A212693 and John Tromp's table.
#[test]
fn play_gives_the_published_counts() {
    let (totals, lines): (Vec<_>, Vec<_>) =
        count_positions(Rules::default(), 8).into_iter().unzip();
    assert_eq!(totals, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]);
    assert_eq!(lines, [0, 0, 0, 0, 0, 0, 0, 728, 1892]);
    assert_eq!(count_positions(rules(4, 4, 4), 16).iter().map(|ply| ply.0).sum::<usize>(), 161_029);
}

#[test]
fn a_refused_move_changes_nothing() {
    let rules = rules(1, 3, 2).starting_with(Player::Second);
    let mut game = Game::new(rules);
    assert_eq!((game.undo(), game.rules(), game.to_move()), (None, rules, Some(Player::Second)));
    assert_eq!(game.play(1), Ok(Position { row: 0, column: 1 }));
    let before = game.clone();
    assert_eq!(game.play(1), Err(MoveError::ColumnFull));
    assert_eq!(game.play(3), Err(MoveError::NoSuchColumn));
    assert_eq!(game, before);
    game.play(0).unwrap();
    game.play(2).unwrap();
    assert_eq!((game.result(), game.to_move()), (Some(GameResult::Win(Player::Second)), None));
    assert_eq!(game.play(9), Err(MoveError::GameOver));
    assert_eq!(game.moves(), [1, 0, 2]);
}

#[test]
fn replay_agrees_with_the_oracle_on_clean_and_spoilt_games() {
    let mut rng = Rng::with_seed(2);
    for rows in (1..=9).chain([14, 15, 16]) {
        for columns in (1..=9).chain([14, 15, 16]).filter(|columns| rows * columns < 90) {
            for x in [1, 2, 3, 4, 4, 5, 6, 8, 15, 16] {
                let first = if rng.bool() { Player::First } else { Player::Second };
                let rules = rules(rows, columns, x).starting_with(first);
                let mut moves = random_game(&mut rng, rules).moves().to_vec();
                match rng.u8(..6) {
                    0 => moves.truncate(rng.usize(..moves.len())),
                    1 => moves.extend((0..rng.u8(1..4)).map(|_| rng.usize(..columns))),
                    2 => moves.insert(rng.usize(..moves.len()), rng.usize(..columns + 2)),
                    3 => moves = vec![rng.usize(..=columns); rng.usize(1..rows + 3)],
                    _ => {}
                }
                let (legal, winner, fault) =
                    oracle::replay((rows, columns, x), first.number(), &moves);
                let draw = (legal == rows * columns).then_some(GameResult::Draw);
                let result = Player::from_number(winner).map(GameResult::Win).or(draw);
                let found = replay(rules, moves.iter().copied());
                let found = (found.legal, found.result, found.refused.map(MoveError::code));
                assert_eq!(found, (legal, result, fault), "{rules:?} {moves:?}");
            }
        }
    }
}

#[test]
fn a_board_that_fills_a_word_still_has_an_edge() {
    assert_eq!(replay(rules(7, 8, 4), [8].into_iter()).refused, Some(MoveError::NoSuchColumn));
}

/// John Tromp's counts of the positions of 7×6 after each of the first moves.
#[test]
fn keys_tell_apart_as_many_positions_as_there_are() {
    let mut games = vec![Game::new(Rules::default())];
    for count in [7, 49, 238, 1120, 4263, 16_422] {
        let mut keys = HashSet::new();
        let children = games.iter().flat_map(|game| {
            game.legal_columns().map(|column| {
                let mut child = game.clone();
                child.play(column).unwrap();
                child
            })
        });
        games = children.filter(|child| keys.insert(child.key())).collect();
        assert_eq!(games.len(), count);
    }
    let second = Game::new(Rules::default().starting_with(Player::Second));
    assert_ne!(second.key(), Game::new(Rules::default()).key());
}

#[test]
fn mirrors_and_winning_columns_agree_with_playing_the_moves() {
    let rng = &mut Rng::with_seed(16);
    for rules in [rules(6, 7, 4), rules(3, 4, 3), rules(13, 12, 4)].into_iter().cycle().take(30) {
        let (mut game, mut mirror) = (Game::new(rules), Game::new(rules));
        for &column in random_game(rng, rules).moves() {
            for player in [Player::First, Player::Second] {
                let wins = |&column: &usize| {
                    let mut board = game.board().clone();
                    board.drop_piece(column, player).is_ok()
                        && board.outcome(rules.x) != Outcome::Neither
                };
                assert!(game.winning_columns(player).eq((0..rules.shape.columns()).filter(wins)));
            }
            game.play(column).unwrap();
            mirror.play(rules.shape.columns() - 1 - column).unwrap();
            assert_eq!((game.mirror_key(), game.key()), (mirror.key(), mirror.mirror_key()));
        }
    }
}
