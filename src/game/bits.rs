//! Flags as the bits of a word, the first lowest.

/// One bit for each of up to 64 flags, whose number is a multiple of eight.
#[inline(always)]
pub(crate) fn pack<const N: usize>(flags: &[bool; N]) -> u64 {
    // The product gathers the lowest bit of each of eight bytes in its highest byte.
    let gather = |flags: &[bool; 8]| {
        u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

/// The positions of the bits that are set, ascending.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
