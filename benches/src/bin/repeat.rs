//! Usage: repeat BACKEND ROWS COLUMNS X TIMES
//!
//! Judges the same boards so many times, for an emulator to count the instructions. The boards are
//! empty, since the kernel takes no branch on what a valid one holds.

use linecall::connect::{Backend, Batch, RunLength, Shape};

const BOARDS: usize = 2048;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let number = |index: usize| arguments[index].parse::<usize>();
    let backend = Backend::available().find(|backend| backend.name() == arguments[1]);
    let shape = Shape::new(number(2)?, number(3)?)?;
    let batch = Batch::new(shape, RunLength::new(number(4)?)?);
    let batch = batch.with_backend(backend.ok_or("this processor has no such back end")?);
    let (cells, mut codes) = (vec![0; BOARDS * shape.cells()], [0; BOARDS]);
    for _ in 0..number(5)? {
        batch.judge(&cells, &mut codes)?;
    }
    assert_eq!(codes, [4; BOARDS]);
    println!("{BOARDS}");
    Ok(())
}
