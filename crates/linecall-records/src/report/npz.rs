//! A sample as NumPy's arrays.

use std::io::{self, BufWriter, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::verbs::connect_sample::SampledPosition;

/// Writes `rows`, `columns`, `x` and `moves`, which is padded with −1; and if the positions have
/// labels, `board`, `to_move` and `scores`, which is NaN for a full column.
pub(super) fn write<'a>(
    positions: impl Iterator<Item = &'a SampledPosition> + Clone,
    out: impl Write,
) -> io::Result<()> {
    let mut archive = ZipWriter::new_stream(out);
    let mut add = |name: &str,
                   kind: &str,
                   shape: &[usize],
                   bytes: &dyn Fn(&SampledPosition) -> Vec<u8>| {
        let shape: String = [positions.clone().count()]
            .iter()
            .chain(shape)
            .map(|side| format!("{side},"))
            .collect();
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape})}}");
        archive.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
        let mut array = BufWriter::new(&mut archive);
        // The header is padded to 118 bytes, so that the values start at byte 128.
        array.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(array, "{header:117}")?;
        positions.clone().try_for_each(|position| array.write_all(&bytes(position)))?;
        array.flush()
    };
    let Some(first) = positions.clone().next() else { return Ok(()) };
    let (rules, longest) =
        (first.game.rules(), positions.clone().map(|it| it.game.moves().len()).max());
    let (rows, columns, longest) =
        (rules.shape.rows(), rules.shape.columns(), longest.unwrap_or(0));
    for (name, number) in [("rows", rows), ("columns", columns), ("x", rules.x.get())] {
        add(name, "<i8", &[], &|_| (number as i64).to_le_bytes().into())?;
    }
    add("moves", "<i2", &[longest], &|position| {
        let moves = position.game.moves().iter().map(|&column| column as i16);
        moves.chain(std::iter::repeat(-1)).take(longest).flat_map(i16::to_le_bytes).collect()
    })?;
    if first.scores.is_some() {
        add("board", "|i1", &[rows, columns], &|position| position.game.board().cells().into())?;
        add("to_move", "|i1", &[], &|position| {
            position.game.to_move().iter().map(|it| it.number()).collect()
        })?;
        add("scores", "<f4", &[columns], &|position| {
            let scores = position.scores.iter().flatten();
            scores
                .flat_map(|score| score.map_or(f32::NAN, |score| score as f32).to_le_bytes())
                .collect()
        })?;
    }
    archive.finish()?.into_inner().flush()
}
