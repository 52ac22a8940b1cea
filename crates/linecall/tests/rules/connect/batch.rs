use std::io::Write;

use fastrand::Rng;
use linecall::connect::*;

use super::{oracle, random_cells, rules};

/// Enough for whole blocks of the kernel that are read in place, and every tail after them.
const BOARDS: usize = 85;

fn check_every_tail(rng: &mut Rng, Rules { shape, x, .. }: Rules) {
    let (gravity, signed) = (rng.u8(..4) != 0, rng.bool());
    let (mut bytes, mut expected) = (Vec::new(), Vec::new());
    for index in 0..BOARDS {
        let mut cells = if index == 0 { vec![1; shape.cells()] } else { random_cells(rng, shape) };
        if index % 3 == 1 {
            cells[rng.usize(..shape.cells())] = [0, 0, 1, 2, 3, 0x81, 0xFF][rng.usize(..7)];
        }
        let is_invalid = cells.iter().any(|&cell| cell > 2)
            || gravity && oracle::floats(&cells, shape.columns());
        expected.push(if is_invalid { 0 } else { oracle::code(&cells, shape.columns(), x.get()) });
        bytes.extend(cells.into_iter().map(|cell| match cell {
            2 if signed => 0xFF,
            0xFF if signed => 2,
            _ => cell,
        }));
    }
    let encoding = if signed { Encoding::Signed } else { Encoding::ZeroOneTwo };
    for backend in Backend::available() {
        let batch = Batch::new(shape, x)
            .with_gravity(gravity)
            .with_encoding(encoding)
            .with_backend(backend);
        for boards in 0..=BOARDS {
            let mut codes = vec![9; boards];
            batch.judge(&bytes[..boards * shape.cells()], &mut codes).unwrap();
            assert_eq!(codes, expected[..boards], "{batch:?}");
        }
    }
}

#[test]
fn every_back_end_agrees_with_the_oracle_on_every_shape_and_tail() {
    let mut rng = Rng::with_seed(3);
    for rows in 1..=10 {
        for columns in 1..=10 {
            for x in [rng.usize(1..=4), rng.usize(4..=11)] {
                check_every_tail(&mut rng, rules(rows, columns, x));
            }
        }
    }
    for (a, b) in
        [(1, 64), (1, 65), (1, 128), (2, 64), (2, 63), (8, 16), (11, 11), (3, 43), (12, 12)]
    {
        for x in [2, 3, b] {
            check_every_tail(&mut rng, rules(a, b, x));
            check_every_tail(&mut rng, rules(b, a, x));
        }
    }
    for _ in 0..8 {
        check_every_tail(&mut rng, Rules::default());
    }
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    // Straight to standard error, which the test harness does not hide.
    writeln!(std::io::stderr(), "batch back ends tested: {}", names.join(", ")).unwrap();
}

#[test]
fn the_back_ends_are_those_that_the_processor_has() {
    let expected = [
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512bw").then_some("avx512"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        Some("portable"),
    ];
    let expected: Vec<_> = expected.into_iter().flatten().collect();
    assert_eq!(Backend::available().map(Backend::name).collect::<Vec<_>>(), expected);
    assert_eq!(Backend::best().name(), expected[0]);
}

#[test]
fn lengths_must_match() {
    let error = Batch::new(Shape::STANDARD, RunLength::FOUR).judge(&[0; 43], &mut [0]).unwrap_err();
    assert_eq!(error.to_string(), "43 cells are not 1 boards of 42");
}
