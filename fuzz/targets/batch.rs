//! Every back end equals the oracle.
#![no_main]

use linecall::connect::{Backend, Batch, Encoding, Game, Rules, RunLength, Shape};
use linecall_fuzz::expected_code;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[rows, columns, x, flags, ref bytes @ ..] = data else { return };
    let [rows, columns, x] = [rows, columns, x].map(|byte| usize::from(byte % 13 + 1));
    let (gravity, encoding) =
        (flags & 1 == 0, if flags & 2 == 0 { Encoding::ZeroOneTwo } else { Encoding::Signed });
    // Most bytes become cells, so that most boards are worth judging.
    let cell = |&byte: &u8| {
        if byte < 240 {
            [0, 1, encoding.second()][usize::from(byte % 3)]
        } else {
            byte.wrapping_add(8)
        }
    };
    let cells: Vec<_> =
        bytes[..bytes.len() - bytes.len() % (rows * columns)].iter().map(cell).collect();
    let expected = cells.chunks(rows * columns).map(|board| {
        let role = |cell: &u8| {
            [0, 1, encoding.second()].iter().position(|known| known == cell).map(|role| role as u8)
        };
        board
            .iter()
            .map(role)
            .collect::<Option<Vec<_>>>()
            .map_or(0, |board| expected_code(&board, columns, x, gravity))
    });
    let expected: Vec<_> = expected.collect();
    let (shape, run) = (Shape::new(rows, columns).unwrap(), RunLength::new(x).unwrap());
    let batch = Batch::new(shape, run);
    // The same bytes as games, each of which has its length before it.
    let column = |&byte: &u8| if byte < 250 { b'1' + byte % columns as u8 } else { byte };
    let moves: Vec<_> = bytes.iter().map(column).collect();
    let next = |start: usize| {
        Some(start + 1..(start + 1 + usize::from(bytes.get(start)? % 70)).min(bytes.len()))
    };
    let games: Vec<_> = std::iter::successors(next(0), |game| next(game.end)).collect();
    let result = |game: &std::ops::Range<usize>| {
        let mut played = Game::new(Rules::new(shape, run));
        let is_legal =
            moves[game.clone()].iter().all(|&digit| played.play((digit - b'1').into()).is_ok());
        if is_legal { expected_code(played.board().cells(), columns, x, true) } else { 0 }
    };
    let results: Vec<_> = games.iter().map(result).collect();
    for backend in Backend::available() {
        let mut codes = vec![9; expected.len()];
        batch
            .with_gravity(gravity)
            .with_encoding(encoding)
            .with_backend(backend)
            .judge(&cells, &mut codes)
            .unwrap();
        assert_eq!(codes, expected, "{}", backend.name());
        assert_eq!(batch.with_backend(backend).judge_games(&moves, &games, b'1'), results);
    }
});
