//! NumPy's `.npy` files: one board or many, of any plain numeric type.

use std::borrow::Cow;

use linecall::connect::{Encoding, Shape};

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::limits::MAX_RECORD_BYTES;
use crate::model::note::Topic;
use crate::model::options::BoardOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, Sink, Stack};
use crate::model::request::Request;
use crate::model::spelling::whole_number;
use crate::model::symbols::Order;
use crate::notation::cells;
use crate::syntax::frames::{Chunk, Framing};
use crate::syntax::head::Head;
use crate::syntax::npy::Array;
pub(super) use crate::syntax::npy::MAGIC;

/// Stands for any value that is no small whole number.
const NO_CELL: u8 = 0x80;

struct Boards {
    array: Array,
    shape: Shape,
    count: u64,
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_found = head.bytes.starts_with(MAGIC) || request.options.format.is_some();
    is_found.then(|| Evidence::Declared.of(plan(head.bytes, &request.options.boards)))
}

fn plan(bytes: &[u8], options: &BoardOptions) -> Result<Plan> {
    let array = Array::from_header(bytes)?;
    let (flat, mut notes) = (options.shape.cells() as u64, Vec::new());
    let side = |length: u64| usize::try_from(length).unwrap_or(usize::MAX);
    let sized = |lines, width| {
        let (rows, columns) =
            if options.order.column_major { (width, lines) } else { (lines, width) };
        Shape::new(side(rows), side(columns)).map_err(Problem::from)
    };
    let (count, shape) = match array.lengths[..] {
        [cells] if cells == flat => (1, options.shape),
        [boards, cells] if cells == flat => {
            let (rows, columns) = (options.shape.rows(), options.shape.columns());
            let order = options.order.describe();
            notes.push(Topic::Reading.say(format!(
                "read each row as a board of {rows} rows and {columns} columns, {order}"
            )));
            (boards, options.shape)
        }
        [lines, width] => {
            let hint = options.size_hint("if each row is a board, give its");
            let shape =
                sized(lines, width).map_err(|problem| problem.with_any_hint(hint.clone()))?;
            let topic = if shape == options.shape { Topic::Reading } else { Topic::Rival };
            notes.push(
                topic.say(
                    ["read the array as one board".into()]
                        .into_iter()
                        .chain(hint)
                        .collect::<Vec<_>>()
                        .join("; "),
                ),
            );
            (1, shape)
        }
        [boards, lines, width] | [boards, 1, lines, width] | [boards, lines, width, 1] => {
            (boards, sized(lines, width)?)
        }
        ref other => {
            let cause = format!("an array of shape {other:?} is not boards");
            let hint = options.size_hint("save (boards, rows, columns), or give a flat board's");
            return Err(Code::BadNpy.because(cause).with_any_hint(hint));
        }
    };
    let (preamble, boards) = ((0, array.header_bytes), Boards { array, shape, count });
    if boards.array.is_fortran && boards.bytes() > MAX_RECORD_BYTES as u64 {
        let hint = "save numpy.ascontiguousarray(boards), which streams";
        return Err(Problem::limit(MAX_RECORD_BYTES >> 20, "MiB for an array in Fortran order")
            .with_hint(hint));
    }
    Ok(Plan { preamble, notes, ..Plan::new(boards, &[]) })
}

impl Boards {
    fn board_bytes(&self) -> usize {
        self.shape.cells() * self.array.item_size
    }

    fn bytes(&self) -> u64 {
        self.count.saturating_mul(self.board_bytes() as u64)
    }
}

impl Reader for Boards {
    /// In Fortran order each board is spread over the file, so all of it is held at once.
    fn framing(&self) -> Framing {
        if self.array.is_fortran && self.count > 0 {
            return Framing::Fixed { bytes: self.bytes() as usize, records: 1 };
        }
        Framing::Fixed { bytes: self.board_bytes(), records: self.count }
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let reordered = self.array.is_fortran.then(|| self.array.in_c_order(&chunk.bytes));
        sink.stack(&Part {
            boards: self,
            bytes: reordered.as_ref().unwrap_or(&chunk.bytes),
            options: &request.options.boards,
        });
    }
}

/// The boards of one chunk.
struct Part<'a> {
    boards: &'a Boards,
    bytes: &'a [u8],
    options: &'a BoardOptions,
}

impl Stack for Part<'_> {
    fn shape(&self) -> Shape {
        self.boards.shape
    }

    fn boards(&self) -> usize {
        self.bytes.len() / self.boards.board_bytes()
    }

    /// There is no copy if the file has the cells as bytes in reading order.
    fn cells(&self) -> (Cow<'_, [u8]>, Encoding) {
        let (array, shape, item_size) =
            (&self.boards.array, self.shape(), self.boards.array.item_size);
        let mut cells = Cow::Borrowed(self.bytes);
        let given = self
            .options
            .symbols
            .as_ref()
            .map(|symbols| symbols.0.each_ref().map(|name| whole_number(name)));
        if item_size > 1 || given.is_some() {
            let byte = |value: f64| match given {
                Some(given) => given
                    .iter()
                    .position(|name| name.map(|n| n as f64) == Some(value))
                    .map_or(NO_CELL, |role| role as u8),
                None if f64::from(value as i8) == value => value as i8 as u8,
                None => NO_CELL,
            };
            cells =
                self.bytes.chunks_exact(item_size).map(|item| byte(array.value(item))).collect();
        }
        if self.options.order != Order::default() {
            let places: Vec<_> = (0..shape.cells())
                .map(|index| self.options.order.written_index(shape, index))
                .collect();
            cells = cells
                .chunks(shape.cells())
                .flat_map(|board| places.iter().map(|&place| board[place]))
                .collect();
        }
        let first_of_second = memchr::memchr2(2, u8::MAX, &cells).map(|index| cells[index]);
        let is_signed = array.is_signed() && first_of_second == Some(u8::MAX);
        (cells, if is_signed { Encoding::Signed } else { Encoding::ZeroOneTwo })
    }

    fn record(&self, index: usize) -> Result<BoardRecord> {
        let (array, size) = (&self.boards.array, self.boards.board_bytes());
        let spell = |item| match array.value(item) {
            0.0 => Cow::Borrowed("0"),
            1.0 => "1".into(),
            2.0 => "2".into(),
            -1.0 => "-1".into(),
            other => other.to_string().into(),
        };
        let spellings: Vec<_> =
            self.bytes[index * size..][..size].chunks(array.item_size).map(spell).collect();
        let cells: Vec<&str> = spellings.iter().map(AsRef::as_ref).collect();
        let options = BoardOptions { shape: self.shape(), ..self.options.clone() };
        Ok(BoardRecord::of_board(cells::from_flat(&cells, &options)?, &options))
    }
}
