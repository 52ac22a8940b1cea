//! A digest that is stored in files, so that it must be the same in every release.

/// FNV-1a.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> u64 {
    let mix = |digest: u64, &byte: &u8| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.as_ref().iter().fold(0xCBF2_9CE4_8422_2325, mix)
}
