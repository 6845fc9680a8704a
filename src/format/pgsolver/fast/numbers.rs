//! The second step: the values of the numbers, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask8x64, u8x64, u16x32, u32x16, u64x8};

use super::grammar::BLOCK;
use super::outline::{Outline, positions};
use super::{LANES, padded, with_room};
use crate::game::bits::ones;

/// The last eight bytes of a number, or all of it and what stands before.
type Word = [u8; WORD];
const WORD: usize = 8;
/// A number and what ends it take at least two bytes.
const MOST_IN_BLOCK: usize = BLOCK / 2;

/// The lists go on past `count`, with stale entries.
#[derive(Default)]
pub(super) struct Numbers {
    words: Vec<Word>,
    pub values: Vec<u32>,
    /// Not zero for the numbers that are the id of their record.
    pub id_flags: Vec<u8>,
    pub count: usize,
}

impl Numbers {
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, text: &[u8], outline: &Outline) {
        self.count = outline.number_ends.iter().map(|ends| ends.count_ones() as usize).sum();
        let words = with_room(&mut self.words, self.count + MOST_IN_BLOCK);
        let id_flags = with_room(&mut self.id_flags, self.count + BLOCK);
        // Narrower instruction sets take longer to shuffle a whole block than to load each word.
        match S::u8s::LEN == BLOCK {
            true => gather_by_shuffles(simd, text, outline, words, id_flags),
            false => gather_by_loads(text, outline, words, id_flags),
        }
        id_flags[self.count..].fill(0);
        let values = with_room(&mut self.values, self.count.next_multiple_of(LANES));
        for (words, values) in words.as_chunks::<LANES>().0.iter().zip(values.as_chunks_mut().0) {
            let (low, high) = words.as_flattened().split_at(BLOCK);
            let fours = in_fours(simd, low).relaxed_narrow(in_fours(simd, high));
            *values = join_pairs(simd, fours, 10_000).bitcast::<u32x16<S>>().to_array();
        }
        if outline.has_nine_digits {
            add_ninth_digits(text, outline, values);
        }
    }
}

#[inline(always)]
fn gather_by_shuffles<S: Simd>(
    simd: S,
    text: &[u8],
    outline: &Outline,
    words: &mut [Word],
    id_flags: &mut [u8],
) {
    let indices = u8x64::from_fn(simd, |lane| lane as u8);
    let (word_of_lane, byte_of_lane) = (indices >> WORD.ilog2(), indices & (WORD as u8 - 1));
    let (mut earlier, mut count) = (u8x64::splat(simd, b' '), 0);
    for (block, (&ends, &id_ends)) in outline.number_ends.iter().zip(&outline.id_ends).enumerate() {
        let bytes = u8x64::from_slice(simd, padded::<BLOCK>(text, block, &mut None));
        let is_end = mask8x64::from_bitmask(simd, ends);
        let is_id: u8x64<S> = mask8x64::from_bitmask(simd, id_ends).to_vector().bitcast();
        is_id.compress(is_end).store_slice(&mut id_flags[count..count + BLOCK]);
        // Where each word starts, in the earlier block and this one together.
        let starts = (indices + (BLOCK - WORD) as u8).compress(is_end);
        let slots = words[count..count + MOST_IN_BLOCK].as_flattened_mut();
        for (first, slots) in (0..).step_by(BLOCK / WORD).zip(slots.as_chunks_mut::<BLOCK>().0) {
            // Few blocks have more than sixteen numbers.
            if first == LANES as u8 && ends.count_ones() as usize <= LANES {
                break;
            }
            let sources = starts.swizzle_dyn(word_of_lane + first) + byte_of_lane;
            earlier.concat_swizzle_dyn(bytes, sources).store_slice(slots);
        }
        (earlier, count) = (bytes, count + ends.count_ones() as usize);
    }
}

#[inline(always)]
fn gather_by_loads(text: &[u8], outline: &Outline, words: &mut [Word], id_flags: &mut [u8]) {
    let (mut both, mut count) = ([b' '; WORD + BLOCK], 0);
    for (block, (&ends, &id_ends)) in outline.number_ends.iter().zip(&outline.id_ends).enumerate() {
        let start = block * BLOCK;
        let bytes = text.get(start.wrapping_sub(WORD)..).and_then(<[u8]>::first_chunk);
        let bytes = bytes.unwrap_or_else(|| {
            let known = &text[start.saturating_sub(WORD)..text.len().min(start + BLOCK)];
            both[WORD.saturating_sub(start)..][..known.len()].copy_from_slice(known);
            &both
        });
        let slots = count..count + ends.count_ones() as usize;
        count = slots.end;
        let slots = words[slots.clone()].iter_mut().zip(&mut id_flags[slots]);
        for (end, (word, id_flag)) in ones(ends).zip(slots) {
            word.copy_from_slice(&bytes[end..end + WORD]);
            *id_flag = (id_ends >> end & 1) as u8;
        }
    }
}

/// For each of eight words, the values of the first four and the last four digits of its number.
#[inline(always)]
fn in_fours<S: Simd>(simd: S, words: &[u8]) -> i32x16<S> {
    let digits = u8x64::from_slice(simd, words) - b'0';
    // A byte that is no digit hides all bytes before it.
    let mut hidden: u64x8<S> = digits.simd_gt(9).to_vector().bitcast();
    for bits in [8, 16, 32] {
        hidden |= hidden >> bits;
    }
    let digits: u16x32<S> = (digits.bitcast::<u64x8<S>>() & !hidden).bitcast();
    let pairs = (digits * (10 << 8 | 1)) >> 8;
    join_pairs(simd, pairs.bitcast(), 100)
}

/// Takes each two neighbours as the digits of a number in `base`.
#[inline(always)]
fn join_pairs<S: Simd>(simd: S, digits: i16x32<S>, base: i16) -> i32x16<S> {
    digits.pairwise_dot_product(i16x32::from_fn(simd, |lane| [base, 1][lane % 2]))
}

#[inline(never)]
fn add_ninth_digits(text: &[u8], outline: &Outline, values: &mut [u32]) {
    for (end, value) in positions(&outline.number_ends).zip(values) {
        if let Some(digits) = text[..end].last_chunk::<{ WORD + 1 }>()
            && digits.iter().all(u8::is_ascii_digit)
        {
            *value += u32::from(digits[0] - b'0') * 100_000_000;
        }
    }
}
