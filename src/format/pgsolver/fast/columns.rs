//! The third step: parting the heads of the records from their successors, and dropping repeats.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u8x16, u32x16};

use super::numbers::Numbers;
use super::{LANES, with_room};
use crate::format::draft::{Head, RepeatFilter};

const HEAD: usize = size_of::<Head>() / size_of::<u32>();
/// Rows up to this length are checked for repeats together, and longer ones one by one.
const LONGEST_SHORT: u32 = 24;
/// Sets the keys of different rows far apart. It is the golden ratio's part of 32 bits.
const ROW_STEP: u32 = 0x9e37_79b9;

/// The lists go on past their ends, with stale entries.
#[derive(Default)]
pub(super) struct Columns {
    heads: Vec<u32>,
    successors: Vec<u32>,
    /// Where each record's successors start, and where the last one's end.
    starts: Vec<u32>,
    /// Each successor plus a number that depends on its row. Two that are equal and near each other
    /// are nearly always a repeated edge.
    keys: Vec<u32>,
    record_count: usize,
}

impl Columns {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, numbers: &Numbers) {
        let room = numbers.count + 2 * LANES + LONGEST_SHORT as usize;
        let Self { heads, successors, starts, keys, .. } = self;
        let [heads, successors, starts, keys] =
            [heads, successors, starts, keys].map(|list| with_room(list, room));
        let values = numbers.values[..numbers.count.next_multiple_of(LANES)].as_chunks::<LANES>().0;
        let up_to_lane = u32x16::from_fn(simd, |lane| (2 << lane) - 1);
        let mut indices = u32x16::from_fn(simd, |lane| lane as u32);
        let (mut records, mut in_heads, mut edges, mut head_bits) = (0, 0, 0, 0);
        for (values, id_flags) in values.iter().zip(numbers.id_flags.as_chunks::<LANES>().0) {
            let values = u32x16::from_slice(simd, values);
            let ids = u8x16::from_slice(simd, id_flags).simd_ne(0).to_bitmask();
            // Ids lie further apart than a head is long, so the product has no carries.
            head_bits = head_bits >> LANES | (ids * ((1 << HEAD) - 1));
            let is_head = mask32x16::from_bitmask(simd, head_bits);
            let rows = (up_to_lane & ids as u32).count_ones() + records as u32;

            values.compress(is_head).store_slice(&mut heads[in_heads..][..LANES]);
            values.compress(!is_head).store_slice(&mut successors[edges..][..LANES]);
            (values + rows * ROW_STEP).compress(!is_head).store_slice(&mut keys[edges..][..LANES]);
            let is_id = mask32x16::from_bitmask(simd, ids);
            indices.compress(is_id).store_slice(&mut starts[records..][..LANES]);
            let head_count = (head_bits as u16).count_ones() as usize;
            (in_heads, edges) = (in_heads + head_count, edges + LANES - head_count);
            records += ids.count_ones() as usize;
            indices += LANES as u32;
        }
        starts[records] = numbers.count as u32;
        for (record, start) in starts[..=records].iter_mut().enumerate() {
            *start -= (HEAD * record) as u32;
        }
        self.record_count = records;
    }

    #[inline(always)]
    pub fn drop_repeats<S: Simd>(&mut self, simd: S, repeats: &mut RepeatFilter) {
        let starts = &mut self.starts[..=self.record_count];
        let (mut longest, mut longest_short) = (0, 0);
        for (start, end) in starts.iter().zip(&starts[1..]) {
            let degree = end - start;
            longest = longest.max(degree);
            longest_short = longest_short.max(degree * u32::from(degree <= LONGEST_SHORT));
        }
        let edges = starts[self.record_count] as usize;
        let has_repeat = has_equal_neighbours(simd, &mut self.keys, edges, longest_short as usize);
        let longest_clean = if has_repeat { 1 } else { LONGEST_SHORT };
        if longest > longest_clean {
            let successors = bytemuck::cast_slice_mut(&mut self.successors);
            repeats.drop_from_rows(starts, successors, longest_clean);
        }
    }

    /// The heads, where each one's successors end, and the successors.
    #[inline(always)]
    pub fn parts(&self) -> (&[Head], &[u32], &[u32]) {
        let heads = bytemuck::cast_slice(&self.heads[..HEAD * self.record_count]);
        let edges = self.starts[self.record_count] as usize;
        (heads, &self.starts[1..=self.record_count], &self.successors[..edges])
    }
}

/// Whether two of the first `count` keys are equal and less than `distance` apart.
#[inline(always)]
fn has_equal_neighbours<S: Simd>(simd: S, keys: &mut [u32], count: usize, distance: usize) -> bool {
    // The comparisons run past the end, where they must find nothing.
    keys[count..][..LANES + distance].iter_mut().zip(0..).for_each(|(key, filler)| *key = filler);
    let mut least = u32x16::splat(simd, u32::MAX);
    let earlier = keys[..count.next_multiple_of(LANES)].as_chunks::<LANES>().0;
    for apart in 1..distance {
        for (earlier, later) in earlier.iter().zip(keys[apart..].as_chunks::<LANES>().0) {
            least = least.min(u32x16::from_slice(simd, earlier) ^ u32x16::from_slice(simd, later));
        }
    }
    least.reduce_min() == 0
}
