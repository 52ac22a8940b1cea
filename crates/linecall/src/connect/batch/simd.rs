//! The few operations on many bytes at once that the kernels are written in.

/// The bytes in a vector.
pub(super) const WIDTH: usize = 32;

/// The bytes in half a vector.
pub(super) const HALF: usize = WIDTH / 2;

/// All that differs between back ends.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// Whether the processor is known to have vector instructions.
    const HAS_VECTORS: bool = true;

    fn load(self, bytes: &[u8; WIDTH]) -> Self::Vector;
    fn load_halves(self, low: &[u8; HALF], high: &[u8; HALF]) -> Self::Vector;
    fn bytes(self, vector: Self::Vector) -> [u8; WIDTH];
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn or(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn xor(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Moves each bit one place up. In this and in `halve`, a bit may cross into another byte.
    fn double(self, vector: Self::Vector) -> Self::Vector;
    fn halve(self, vector: Self::Vector) -> Self::Vector;
    /// The low halves are a square of bytes, and so are the high halves. Turns rows into columns.
    fn transpose(self, rows: [Self::Vector; HALF]) -> [Self::Vector; HALF];

    /// Hints that this address will be read. Nothing is read from it, so it may be anywhere.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}
}

/// Vectors that can interleave bytes, which is the quickest way to transpose them.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) trait Zip: Simd {
    /// In each half, takes bytes from the two in turn: their first eight, and then their last.
    fn zip(self, left: Self::Vector, right: Self::Vector) -> [Self::Vector; 2];

    /// Each shuffle moves one bit of a byte's row number into its column number.
    #[inline(always)]
    fn transpose_by_zipping(self, rows: [Self::Vector; HALF]) -> [Self::Vector; HALF] {
        self.shuffle(self.shuffle(self.shuffle(self.shuffle(rows))))
    }

    #[inline(always)]
    fn shuffle(self, rows: [Self::Vector; HALF]) -> [Self::Vector; HALF] {
        let mut shuffled = rows;
        for (index, two) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
            *two = self.zip(rows[index], rows[index + HALF / 2]);
        }
        shuffled
    }
}
