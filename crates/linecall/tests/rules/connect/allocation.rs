//! What is documented to allocate nothing.

use allocation_counter::measure;
use fastrand::Rng;
use linecall::connect::*;

use super::{random_cells, random_game, rules};

#[test]
fn a_clean_replay_on_a_small_board() {
    let mut rng = Rng::with_seed(12);
    for (rows, columns, x) in [(6, 7, 4), (6, 9, 5), (8, 7, 4), (2, 2, 3), (14, 4, 7), (1, 15, 14)]
    {
        let rules = rules(rows, columns, x);
        for _ in 0..200 {
            let game = random_game(&mut rng, rules);
            let allocations = measure(|| {
                assert_eq!(replay(rules, game.moves().iter().copied()).result, game.result());
            });
            assert_eq!(allocations.count_total, 0, "{rules:?} {:?}", game.moves());
        }
    }
}

#[test]
fn a_batch_of_any_shape() {
    let mut rng = Rng::with_seed(13);
    for Rules { shape, x, .. } in [Rules::default(), rules(10, 10, 5), rules(40, 30, 5)] {
        let cells: Vec<_> = (0..100).flat_map(|_| random_cells(&mut rng, shape)).collect();
        for backend in Backend::available() {
            let (batch, mut codes) = (Batch::new(shape, x).with_backend(backend), [0; 100]);
            assert_eq!(batch.backend().name(), backend.name());
            assert_eq!(measure(|| batch.judge(&cells, &mut codes).unwrap()).count_total, 0);
        }
    }
}
