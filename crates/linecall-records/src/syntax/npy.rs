//! The header and the items of NumPy's `.npy` files.

use crate::limits::MAX_NPY_HEADER_BYTES;
use crate::model::datum::Datum;
use crate::model::problem::{Code, Problem, Result};
use crate::model::spelling::is_digits;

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

/// The kind of an item, which NumPy writes as one letter.
#[derive(Clone, Copy, PartialEq)]
enum TypeChar {
    Int,
    Uint,
    Float,
    Bool,
    UnicodeStr,
    ByteStr,
}

fn bad(cause: &str) -> Problem {
    Code::BadNpy.because(cause)
}

impl Array {
    pub(crate) fn from_header(bytes: &[u8]) -> Result<Array> {
        let (header, header_bytes) = header_text(bytes)?;
        if header.matches(['(', '[', '{']).count() > 2 {
            return Err(bad("the array's type is not a plain number"));
        }
        let (item, is_fortran, lengths) =
            header_fields(header).ok_or_else(|| bad("the header is damaged"))?;
        let lengths: Option<Vec<u64>> =
            lengths.into_iter().map(|digits| digits.parse().ok()).collect();
        let fits = |lengths: &Vec<u64>| {
            lengths.iter().try_fold(1u64, |all, &length| all.checked_mul(length.max(1))).is_some()
        };
        let lengths = lengths
            .filter(fits)
            .ok_or_else(|| bad("the header promises more than any file holds"))?;
        let unreadable = || {
            bad("the array's type is no plain number, boolean or string").with_hint(
                "pad games to one length, since the pickle of a ragged array is never loaded",
            )
        };
        let [order @ (b'<' | b'>' | b'|'), letter @ ..=127, ..] = *item.as_bytes() else {
            return Err(unreadable());
        };
        let (kind, item_size) = match (letter, item[2..].parse::<usize>().unwrap_or(0)) {
            (b'i', size @ (1 | 2 | 4 | 8)) => (TypeChar::Int, size),
            (b'u', size @ (1 | 2 | 4 | 8)) => (TypeChar::Uint, size),
            (b'f', size @ (2 | 4 | 8)) => (TypeChar::Float, size),
            (b'b', 1) => (TypeChar::Bool, 1),
            (b'U', letters @ 1..) => (TypeChar::UnicodeStr, letters.saturating_mul(4)),
            (b'S' | b'a', size @ 1..) => (TypeChar::ByteStr, size),
            _ => return Err(unreadable()),
        };
        if order == b'|' && item_size > 1 && kind != TypeChar::ByteStr {
            return Err(bad("the header gives no order of bytes"));
        }
        Ok(Array {
            lengths,
            item_size,
            is_fortran,
            header_bytes,
            kind,
            is_big_endian: order == b'>',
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
            (TypeChar::Float, _) => half::f16::from_bits(bits as u16).into(),
            (TypeChar::Int, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

/// The header, and where the items start.
fn header_text(bytes: &[u8]) -> Result<(&str, usize)> {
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
    Ok((str::from_utf8(text).map_err(|_| bad("the header is damaged"))?, start + length))
}

/// The type, whether the order is Fortran's, and the digits of each length. The header is a Python
/// dict with just these three keys, in any order.
fn header_fields(header: &str) -> Option<(&str, bool, Vec<&str>)> {
    fn quoted(text: &str) -> Option<(&str, &str)> {
        let mark = text.chars().next().filter(|mark| ['\'', '"'].contains(mark))?;
        text[1..].split_once(mark)
    }
    let (mut item, mut is_fortran, mut lengths) = (None, None, None);
    let mut rest = header.trim().strip_prefix('{')?.strip_suffix('}')?.trim_start();
    while !rest.is_empty() {
        let (key, after) = quoted(rest)?;
        let value = after.trim_start().strip_prefix(':')?.trim_start();
        let (is_repeated, after) = match key {
            "descr" => quoted(value).map(|(text, after)| (item.replace(text).is_some(), after))?,
            "fortran_order" => {
                let after = value.strip_prefix("True").or(value.strip_prefix("False"))?;
                (is_fortran.replace(value.starts_with('T')).is_some(), after)
            }
            "shape" => {
                let (inside, after) = value.strip_prefix(['(', '['])?.split_once([')', ']'])?;
                // Python 2 wrote an L after a long integer.
                let parts = inside
                    .trim()
                    .split_terminator(',')
                    .map(|part| part.trim().trim_end_matches('L'));
                (lengths.replace(parts.collect::<Vec<_>>()).is_some(), after)
            }
            _ => return None,
        };
        let after = Some(after.trim_start()).filter(|_| !is_repeated)?;
        rest = if after.is_empty() { after } else { after.strip_prefix(',')?.trim_start() };
    }
    Some((
        item?,
        is_fortran?,
        lengths.filter(|lengths| lengths.iter().all(|digits| is_digits(digits)))?,
    ))
}
