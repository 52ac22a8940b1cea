//! Connect X: batches of boards, replays and reconstructions.

use std::hint::black_box;
use std::path::Path;

use fastrand::Rng;
use linecall::connect::*;

use crate::{entrant, race};

pub fn ten_by_ten() -> Rules {
    Rules::new(Shape::new(10, 10).unwrap(), RunLength::new(5).unwrap())
}

/// Games of uniformly random moves, played to their end.
pub fn random_games(rules: Rules, count: usize) -> Vec<Game> {
    let mut rng = Rng::with_seed(1);
    let mut play = || {
        let mut game = Game::new(rules);
        while game.result().is_none() {
            // A full column is refused, and another is drawn.
            let _ = game.play(rng.usize(..rules.shape.columns()));
        }
        game
    };
    (0..count).map(|_| play()).collect()
}

fn code(game: &Game) -> u8 {
    match game.result() {
        Some(GameResult::Win(player)) => player.number(),
        _ => 4,
    }
}

fn move_string(moves: &[usize]) -> String {
    moves.iter().map(|&column| char::from(b'1' + column as u8)).collect()
}

pub fn write_games(games: &[Game], folder: &Path) -> std::io::Result<()> {
    let lines: String = games.iter().map(|game| move_string(game.moves()) + "\n").collect();
    let cells: Vec<u8> = games.iter().flat_map(|game| game.board().cells()).copied().collect();
    std::fs::write(folder.join("moves.txt"), lines)?;
    std::fs::write(folder.join("boards.bin"), cells)?;
    std::fs::write(folder.join("codes.bin"), games.iter().map(code).collect::<Vec<_>>())
}

/// A gigabyte of final boards, beside a plain read of it with the widest vectors there are.
pub fn batch(name: &str, games: &[Game]) {
    let Rules { shape, x, .. } = games[0].rules();
    let copies = 1_000_000_000 / (games.len() * shape.cells());
    let once: Vec<u8> = games.iter().flat_map(|game| game.board().cells()).copied().collect();
    let cells = once.repeat(copies);
    let expected = games.iter().map(code).collect::<Vec<_>>().repeat(copies);
    let read = || {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || black_box(&cells).iter().fold(0, |all, cell| all | cell),
        )
    };
    let batch = |backend| Batch::new(black_box(shape), black_box(x)).with_backend(backend);
    let mut outputs: Vec<_> = Backend::available().map(|_| vec![0; expected.len()]).collect();
    let batches = Backend::available().zip(&mut outputs).map(|(backend, codes)| {
        let (batch, cells) = (batch(backend), &cells);
        entrant(&format!("batch {name} {}", backend.name()), move || {
            batch.judge(cells, codes).unwrap()
        })
    });
    race(
        expected.len(),
        9,
        batches.chain([entrant(&format!("read {name}"), || assert_eq!(read(), 3))]),
    );
    assert!(outputs.iter().all(|codes| *codes == expected));
}

/// The peer refuses a winning move, so both get each game without its last move.
pub fn replays(games: &[Game]) {
    let open = games.iter().map(|game| move_string(&game.moves()[..game.moves().len() - 1]));
    let strings: Vec<String> = open.collect();
    let expected: usize = strings.iter().map(String::len).sum();
    let rules = black_box(Rules::default());
    let ours = |moves: &String| {
        let found = replay(rules, moves.bytes().map(|digit| digit.wrapping_sub(b'1').into()));
        assert!(found.result.is_none());
        found.legal
    };
    let peer = |moves: &String| connect_four_ai::Position::from_moves(moves).unwrap().get_moves();
    let ours = entrant("replay", || assert_eq!(strings.iter().map(ours).sum::<usize>(), expected));
    let peer =
        entrant("replay peer", || assert_eq!(strings.iter().map(peer).sum::<usize>(), expected));
    race(strings.len(), 25, [ours, peer]);
}

pub fn reconstructions(games: &[Game]) {
    let starter = Starter::Known(Player::First);
    let is_reachable = |game: &Game| {
        let found = reconstruct(game.board(), RunLength::FOUR, starter, DEFAULT_BUDGET);
        matches!(found, Reconstruction::Reachable { moves, .. } if moves.len() == game.moves().len())
    };
    race(games.len(), 15, [entrant("reconstruct", || assert!(games.iter().all(is_reachable)))]);
}
