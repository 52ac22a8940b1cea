//! The boards of a NumPy array, which go to the batch kernel as they are stored.

use std::borrow::Cow;
use std::sync::Arc;

use linecall::connect::{Encoding, Shape};

use super::reading::ReadJob;
use crate::model::game_options::BoardOptions;
use crate::model::problem::Result;
use crate::model::record::{BoardRecord, Stack};
use crate::model::spelling::whole_number;
use crate::model::symbols::Order;
use crate::notation::axes::BoardAxes;
use crate::notation::cells;
use crate::notation::planes::{NO_CELL, Planes, byte_of};
use crate::syntax::npy::Array;
use crate::syntax::npy_blocks::Blocks;

pub(super) struct Boards {
    array: Array,
    shape: Shape,
    planes: Option<Planes>,
}

impl Boards {
    pub(super) fn read_jobs(
        mut blocks: Blocks,
        axes: BoardAxes,
    ) -> impl Iterator<Item = Result<ReadJob>> {
        let (shape, planes) = (axes.shape(), axes.planes);
        let boards = Arc::new(Boards { array: blocks.array.clone(), shape, planes });
        std::iter::from_fn(move || blocks.take_entries(blocks.usual_entries())).map(move |bytes| {
            let (bytes, boards) = (bytes?, boards.clone());
            Ok(ReadJob::new(bytes.len(), move |request, sink| {
                sink.stack(&Part {
                    boards: &boards,
                    bytes: &bytes,
                    options: &request.options.boards,
                });
            }))
        })
    }

    fn board_bytes(&self) -> usize {
        self.planes.map_or(self.shape.cells(), Planes::values) * self.array.item_size
    }

    /// The values of planes, a byte each.
    fn bits(&self, items: &[u8]) -> Vec<u8> {
        let values = items.chunks_exact(self.array.item_size);
        values.map(|item| byte_of(self.array.value(item))).collect()
    }
}

/// The boards of one job.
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
        if let Some(planes) = self.boards.planes {
            let cells = planes.cells(&self.boards.bits(self.bytes), self.options.order);
            return (cells.into(), Encoding::ZeroOneTwo);
        }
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
                None => byte_of(value),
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
        if let Some(planes) = self.boards.planes {
            let board = planes
                .board(&self.boards.bits(&self.bytes[index * size..][..size]), self.options)?;
            return Ok(BoardRecord::of_board(board, self.options));
        }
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
