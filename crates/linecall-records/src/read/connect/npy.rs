//! NumPy's `.npy` files: one board or many, of any plain numeric type.

use std::borrow::Cow;
use std::io::Cursor;

use linecall::connect::{Encoding, Shape};
use npyz::{DType, Endianness, NpyHeader, TypeChar};

use super::{BoardRecord, cells};
use crate::input::stream::Stream;
use crate::limits::{MAX_NPY_HEADER_BYTES, MAX_RECORD_BYTES};
use crate::options::{BoardOptions, Order};
use crate::problem::{Problem, Result};
use crate::read::Layout;
use crate::read::frame::Framing;
use crate::read::plan::Plan;
use crate::read::text::whole_number;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// Stands for any value that is no small whole number.
const NO_CELL: u8 = 0x80;

/// What the header says of each board.
pub(crate) struct Array {
    shape: Shape,
    kind: TypeChar,
    item_size: usize,
    is_big_endian: bool,
}

fn bad(cause: impl Into<String>) -> Problem {
    Problem::new("bad_npy", cause)
}

pub(in crate::read) fn plan(stream: &mut Stream, options: &BoardOptions) -> Result<Plan> {
    let header = read_header(stream)?;
    let unreadable = || bad("the array's type is not a plain integer or float");
    let DType::Plain(item) = header.dtype() else { return Err(unreadable()) };
    let (kind, item_size) = (item.type_char(), item.size_field() as usize);
    if !matches!(
        (kind, item_size),
        (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Float, 2 | 4 | 8)
    ) {
        return Err(unreadable());
    }
    let (flat, mut notes) = (options.shape.cells() as u64, Vec::new());
    let side = |length: u64| usize::try_from(length).unwrap_or(usize::MAX);
    let sized = |lines, width| {
        let (rows, columns) =
            if options.order.column_major { (width, lines) } else { (lines, width) };
        Shape::new(side(rows), side(columns)).map_err(Problem::from)
    };
    let (boards, shape) = match *header.shape() {
        [cells] if cells == flat => (1, options.shape),
        [boards, cells] if cells == flat => {
            let (rows, columns) = (options.shape.rows(), options.shape.columns());
            notes.push(format!(
                "read each row as a board of {rows} rows and {columns} columns, {}",
                options.order.describe()
            ));
            (boards, options.shape)
        }
        [lines, width] => {
            let hint = "if each row is a board, give its size with --rows and --columns";
            notes.push(format!("read the array as one board; {hint}"));
            (1, sized(lines, width).map_err(|problem| problem.with_hint(hint))?)
        }
        [boards, lines, width] | [boards, 1, lines, width] | [boards, lines, width, 1] => {
            (boards, sized(lines, width)?)
        }
        ref other => {
            let cause = format!("an array of shape {other:?} is not boards");
            return Err(bad(cause).with_hint("save (boards, rows, columns), or give a flat board's size with --rows and --columns"));
        }
    };
    let bytes = shape.cells() * item_size;
    if header.order() == npyz::Order::Fortran {
        reorder(stream, header.shape(), item_size, boards.saturating_mul(bytes as u64))?;
    }
    let array =
        Array { shape, kind, item_size, is_big_endian: item.endianness() == Endianness::Big };
    Ok(Plan {
        layout: Layout::Npy(array),
        framing: Framing::Fixed { bytes, records: boards },
        preamble: 0,
        notes,
    })
}

/// The parser trusts the header's length, brackets and numbers, so those are checked first.
fn read_header(stream: &mut Stream) -> Result<NpyHeader> {
    let (start, length) = match *stream.buffered().strip_prefix(MAGIC).unwrap_or_default() {
        [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(bad("this does not start as an .npy file does")),
    };
    if length > MAX_NPY_HEADER_BYTES {
        return Err(Problem::limit(MAX_NPY_HEADER_BYTES, "bytes in an .npy header"));
    }
    let text = stream.buffered().get(start..start + length);
    let text = text.ok_or_else(|| Problem::new("cut_short", "the file ends inside its header"))?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err(bad("the array's type is not a plain number"));
    }
    let shape = text.rsplit(|&byte| byte == b'(').next().unwrap_or_default();
    let mut lengths = shape
        .split(|byte| !byte.is_ascii_alphanumeric())
        .filter(|word| word.first().is_some_and(u8::is_ascii_digit));
    let fits = lengths.try_fold(1u64, |all, digits| {
        all.checked_mul(str::from_utf8(digits).ok()?.parse::<u64>().ok()?.max(1))
    });
    fits.ok_or_else(|| bad("the header promises more than any file holds"))?;
    NpyHeader::from_reader(&stream.take_bytes(start + length)[..])
        .map_err(|_| bad("the header is damaged"))
}

/// Puts a Fortran-order array in C order. Each board is spread over the file, so all is held at once.
fn reorder(stream: &mut Stream, lengths: &[u64], item_size: usize, bytes: u64) -> Result<()> {
    if bytes > MAX_RECORD_BYTES as u64 {
        let hint = "save numpy.ascontiguousarray(boards), which streams";
        return Err(Problem::limit(MAX_RECORD_BYTES >> 20, "MiB for an array in Fortran order")
            .with_hint(hint));
    }
    stream.fill(bytes as usize + 1);
    let (written, extra) = stream
        .buffered()
        .split_at_checked(bytes as usize)
        .ok_or_else(|| Problem::new("cut_short", "the header promises more than the file holds"))?;
    let mut ordered = Vec::with_capacity(written.len());
    for index in 0..written.len() / item_size {
        let (mut rest, mut place) = (index, 0);
        for &length in lengths.iter().rev() {
            (rest, place) =
                (rest / length as usize, place * length as usize + rest % length as usize);
        }
        ordered.extend_from_slice(&written[place * item_size..][..item_size]);
    }
    ordered.extend(extra.first());
    *stream = Stream::new(Box::new(Cursor::new(ordered)));
    Ok(())
}

impl Array {
    fn value(&self, item: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            item.iter().fold(0, append)
        } else {
            item.iter().rfold(0, append)
        };
        let unused = 64 - 8 * self.item_size as u32;
        match (self.kind, self.item_size) {
            (TypeChar::Float, 8) => f64::from_bits(bits),
            (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
            // Widened to a single with the exponent unchanged, a half is 2^112 times too small.
            (TypeChar::Float, _) => {
                f64::from(f32::from_bits(((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) as u32))
                    * 2f64.powi(112)
            }
            (TypeChar::Int, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

/// The boards of one chunk.
pub(crate) struct Stack<'a> {
    array: &'a Array,
    bytes: &'a [u8],
    options: &'a BoardOptions,
}

impl<'a> Stack<'a> {
    pub(in crate::read) fn new(
        array: &'a Array,
        bytes: &'a [u8],
        options: &'a BoardOptions,
    ) -> Stack<'a> {
        Stack { array, bytes, options }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.array.shape
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len() / (self.array.shape.cells() * self.array.item_size)
    }

    /// All the cells as bytes in reading order, with no copy if the file has them so.
    ///
    /// A board that these bytes make invalid may still have a reading, or else an error to
    /// report: [`Stack::record`] has the last word.
    pub(crate) fn cells(&self) -> (Cow<'a, [u8]>, Encoding) {
        let Array { shape, item_size, kind, .. } = *self.array;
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
            cells = self
                .bytes
                .chunks_exact(item_size)
                .map(|item| byte(self.array.value(item)))
                .collect();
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
        let is_signed = kind != TypeChar::Uint && first_of_second == Some(u8::MAX);
        (cells, if is_signed { Encoding::Signed } else { Encoding::ZeroOneTwo })
    }

    /// One board, read as any other format's would be.
    pub(crate) fn record(&self, index: usize) -> Result<BoardRecord> {
        let size = self.array.shape.cells() * self.array.item_size;
        let spell = |item| match self.array.value(item) {
            0.0 => Cow::Borrowed("0"),
            1.0 => "1".into(),
            2.0 => "2".into(),
            -1.0 => "-1".into(),
            other => other.to_string().into(),
        };
        let spellings: Vec<_> =
            self.bytes[index * size..][..size].chunks(self.array.item_size).map(spell).collect();
        let cells: Vec<&str> = spellings.iter().map(AsRef::as_ref).collect();
        let options = BoardOptions { shape: self.array.shape, ..self.options.clone() };
        Ok(BoardRecord::new(&options).with_board(cells::from_flat(&cells, &options)?))
    }
}
