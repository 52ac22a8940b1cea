//! The header and the items of NumPy's `.npy` files.

use npyz::{DType, Endianness, NpyHeader, TypeChar};

use crate::limits::MAX_NPY_HEADER_BYTES;
use crate::model::datum::Datum;
use crate::model::problem::{Code, Problem, Result};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// What a header says of its array.
#[derive(Clone)]
pub(crate) struct Array {
    pub(crate) lengths: Vec<u64>,
    pub(crate) item_size: usize,
    pub(crate) is_fortran: bool,
    pub(crate) header_bytes: usize,
    kind: TypeChar,
    is_big_endian: bool,
}

fn bad(cause: &str) -> Problem {
    Code::BadNpy.because(cause)
}

impl Array {
    pub(crate) fn from_header(bytes: &[u8]) -> Result<Array> {
        let (header, header_bytes) = checked_header(bytes)?;
        let unreadable = || {
            bad("the array's type is no plain number, boolean or string").with_hint(
                "pad games to one length, since the pickle of a ragged array is never loaded",
            )
        };
        let DType::Plain(item) = header.dtype() else { return Err(unreadable()) };
        let (kind, size) =
            (item.type_char(), usize::try_from(item.size_field()).unwrap_or(usize::MAX));
        let item_size = size.saturating_mul(if kind == TypeChar::UnicodeStr { 4 } else { 1 });
        if !matches!(
            (kind, item_size),
            (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8)
                | (TypeChar::Float, 2 | 4 | 8)
                | (TypeChar::Bool, 1)
                | (TypeChar::UnicodeStr | TypeChar::ByteStr, 1..)
        ) {
            return Err(unreadable());
        }
        Ok(Array {
            lengths: header.shape().to_vec(),
            item_size,
            is_fortran: header.order() == npyz::Order::Fortran,
            header_bytes,
            kind,
            is_big_endian: item.endianness() == Endianness::Big,
        })
    }

    pub(crate) fn is_signed(&self) -> bool {
        matches!(self.kind, TypeChar::Int | TypeChar::Float)
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, TypeChar::UnicodeStr | TypeChar::ByteStr)
    }

    /// Some items in C order, as lists of these lengths.
    pub(crate) fn datum(&self, items: &[u8], lengths: &[u64]) -> Datum {
        let [length, inner @ ..] = lengths else { return self.scalar(items) };
        let parts = items.chunks((items.len() / (*length).max(1) as usize).max(1));
        let whole =
            |item| if let Datum::Integer(number) = self.scalar(item) { Some(number) } else { None };
        let integers = inner.is_empty().then(|| parts.clone().map(whole).collect()).flatten();
        integers.map_or_else(
            || Datum::List(parts.map(|part| self.datum(part, inner)).collect()),
            Datum::Integers,
        )
    }

    fn scalar(&self, item: &[u8]) -> Datum {
        let text = |text: &str| Datum::Text(text.trim_end_matches('\0').into());
        let letter =
            |bytes| char::from_u32(self.bits(bytes) as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        match (self.kind, self.item_size) {
            (TypeChar::UnicodeStr, _) => text(&item.chunks(4).map(letter).collect::<String>()),
            (TypeChar::ByteStr, _) => text(&String::from_utf8_lossy(item)),
            (TypeChar::Float, _) => Datum::of_real(self.value(item), self.item_size),
            (TypeChar::Int, 8) => Datum::Integer(self.bits(item) as i64),
            (TypeChar::Uint, 8) => Datum::of_unsigned(self.bits(item)),
            _ => Datum::Integer(self.value(item) as i64),
        }
    }

    fn bits(&self, item: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }

    /// An item that is no text.
    pub(crate) fn value(&self, item: &[u8]) -> f64 {
        let bits = self.bits(item);
        let unused = 64 - 8 * self.item_size as u32;
        match (self.kind, self.item_size) {
            (TypeChar::Float, 8) => f64::from_bits(bits),
            (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
            (TypeChar::Float, _) if bits & 0x7C00 == 0x7C00 => f64::NAN,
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

/// The parser trusts the header's length, brackets and numbers, so those are checked first.
fn checked_header(bytes: &[u8]) -> Result<(NpyHeader, usize)> {
    let (start, length) = match *bytes.strip_prefix(MAGIC).unwrap_or_default() {
        [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(bad("this does not start as an .npy file does")),
    };
    if length > MAX_NPY_HEADER_BYTES {
        return Err(Problem::limit(MAX_NPY_HEADER_BYTES, "bytes in an .npy header"));
    }
    let text = bytes.get(start..start + length);
    let text = text.ok_or_else(|| Code::CutShort.because("the file ends inside its header"))?;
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
    let header = NpyHeader::from_reader(&bytes[..start + length]);
    Ok((header.map_err(|_| bad("the header is damaged"))?, start + length))
}
