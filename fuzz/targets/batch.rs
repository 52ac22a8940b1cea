//! Every back end equals the oracle.
#![no_main]

use linecall::connect::{Backend, Batch, Encoding, RunLength, Shape};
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
    let batch = Batch::new(Shape::new(rows, columns).unwrap(), RunLength::new(x).unwrap());
    for backend in Backend::available() {
        let mut codes = vec![9; expected.len()];
        batch
            .with_gravity(gravity)
            .with_encoding(encoding)
            .with_backend(backend)
            .judge(&cells, &mut codes)
            .unwrap();
        assert_eq!(codes, expected, "{}", backend.name());
    }
});
