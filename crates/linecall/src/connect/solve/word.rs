//! Sets of cells, in one machine word or two.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of cells.
pub(super) trait Word:
    Copy
    + Eq
    + Send
    + Sync
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;

    /// The low bits of these.
    fn of(bits: u128) -> Self;
    fn count(self) -> u32;
    /// The sum, without what is carried out of the word.
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        !(!self).plus(other)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & !self.plus(!Self::NONE)
    }

    /// The place of its lowest cell; 0 if it has none.
    #[inline(always)]
    fn index(self) -> usize {
        self.into().trailing_zeros() as usize % 128
    }

    /// Whether it has two cells or more.
    #[inline(always)]
    fn has_several(self) -> bool {
        self & self.plus(!Self::NONE) != Self::NONE
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const NONE: Self = 0;

            #[inline(always)]
            fn of(bits: u128) -> Self {
                bits as $word
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}
words!(u64, u128);

/// As `u128`, but the compiler can keep each half in a vector. A shift must be by 1 to 63.
#[derive(Clone, Copy, Eq)]
pub(super) struct Halves {
    low: u64,
    high: u64,
}

impl PartialEq for Halves {
    /// With no branch.
    #[inline(always)]
    fn eq(&self, other: &Halves) -> bool {
        self.low ^ other.low | self.high ^ other.high == 0
    }
}

impl From<Halves> for u128 {
    #[inline(always)]
    fn from(cells: Halves) -> u128 {
        u128::from(cells.high) << 64 | u128::from(cells.low)
    }
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Halves {
            type Output = Halves;

            #[inline(always)]
            fn $method(self, other: Halves) -> Halves {
                Halves { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}
bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Halves {
    type Output = Halves;

    #[inline(always)]
    fn not(self) -> Halves {
        Halves { low: !self.low, high: !self.high }
    }
}

impl Shl<u32> for Halves {
    type Output = Halves;

    #[inline(always)]
    fn shl(self, by: u32) -> Halves {
        debug_assert!((1..64).contains(&by));
        Halves { low: self.low << by, high: self.high << by | self.low >> (64 - by) }
    }
}

impl Shr<u32> for Halves {
    type Output = Halves;

    #[inline(always)]
    fn shr(self, by: u32) -> Halves {
        debug_assert!((1..64).contains(&by));
        Halves { low: self.low >> by | self.high << (64 - by), high: self.high >> by }
    }
}

impl Word for Halves {
    const BITS: u32 = 128;
    const NONE: Halves = Halves { low: 0, high: 0 };

    #[inline(always)]
    fn of(bits: u128) -> Halves {
        Halves { low: bits as u64, high: (bits >> 64) as u64 }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.low.count_ones() + self.high.count_ones()
    }

    #[inline(always)]
    fn plus(self, other: Halves) -> Halves {
        let low = self.low.wrapping_add(other.low);
        let carry = (self.low & other.low | (self.low | other.low) & !low) >> 63;
        Halves { low, high: self.high.wrapping_add(other.high).wrapping_add(carry) }
    }
}
