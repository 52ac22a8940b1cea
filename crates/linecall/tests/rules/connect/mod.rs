mod allocation;
mod audit;
mod batch;
mod game;
mod judge;
mod minimax;
mod oracle;
mod reconstruct;
mod review;
mod solve;

use fastrand::Rng;
use linecall::connect::{Board, Game, Grid, Rules, RunLength, Shape};

fn rules(rows: usize, columns: usize, x: usize) -> Rules {
    Rules::new(Shape::new(rows, columns).unwrap(), RunLength::new(x).unwrap())
}

fn board(rows: &str) -> Board {
    Board::new(Grid::parse(&rows.split('/').collect::<Vec<_>>()).unwrap()).unwrap()
}

/// Cells that obey gravity, leaning to one player by chance so that long lines occur.
fn random_cells(rng: &mut Rng, shape: Shape) -> Vec<u8> {
    let lean = [0.05, 0.3, 0.5, 0.7, 0.95][rng.usize(..5)];
    let least = rng.usize(..=shape.rows());
    let mut cells = vec![0; shape.cells()];
    for column in 0..shape.columns() {
        for row in shape.rows() - rng.usize(least..=shape.rows())..shape.rows() {
            cells[row * shape.columns() + column] = if rng.f64() < lean { 1 } else { 2 };
        }
    }
    cells
}

fn random_game(rng: &mut Rng, rules: Rules) -> Game {
    let mut game = Game::new(rules);
    while let Some(column) = rng.choice(game.legal_columns().collect::<Vec<_>>()) {
        game.play(column).unwrap();
    }
    game
}
