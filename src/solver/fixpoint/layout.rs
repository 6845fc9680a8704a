//! The vertices in a row by ascending priority, so that a set of low vertices is a few words.

use std::ops::Range;

use crate::game::bits::ones;
use crate::kernel::by_descending_priority;
use crate::{Game, Player, Vertex};

/// Sets of positions are slices of words with this many bits.
pub(super) const WORD: usize = u64::BITS as usize;

/// A run of positions whose priorities all favour one player, up to one that favours the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub player: Player,
    pub start: usize,
    pub end: usize,
}

impl Block {
    /// The words that hold the block.
    #[inline]
    pub fn words(self) -> Range<usize> {
        self.start / WORD..self.end.div_ceil(WORD)
    }

    /// The block's part of one of its [`words`](Self::words).
    #[inline]
    pub fn mask(self, word: usize) -> u64 {
        (u64::MAX << self.start.saturating_sub(word * WORD)) & bits_below(self.end, word)
    }
}

/// The bits of `word` that stand for positions below `end`. There must be one.
#[inline]
pub(super) fn bits_below(end: usize, word: usize) -> u64 {
    u64::MAX >> ((word + 1) * WORD).saturating_sub(end)
}

/// The positions that `bits` stand for in `word`, ascending.
#[inline]
pub(super) fn positions(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    ones(bits).map(move |bit| word * WORD + bit)
}

/// The same, descending.
#[inline]
pub(super) fn positions_downward(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    positions(0, bits.reverse_bits()).map(move |from_top| (word + 1) * WORD - 1 - from_top)
}

#[derive(Debug)]
pub(super) struct Layout {
    /// The vertex at each position. Among equal priorities the last vertex comes first: tools
    /// number vertices as they explore, and winners spread against the edges.
    pub vertices: Vec<Vertex>,
    /// The positions whose priority is odd.
    pub odd: Vec<u64>,
    /// The positions whose parity differs from the one before.
    changes: Vec<u64>,
}

impl Layout {
    pub fn new(game: &Game) -> Self {
        let mut vertices = by_descending_priority(game, 0);
        vertices.reverse();
        let priorities = game.priorities();
        let parity = |vertex: &Vertex| u64::from(priorities[vertex.index()].0 % 2);
        let odd_among = |chunk: &[Vertex]| {
            let (first, last) = (chunk[0], chunk[chunk.len() - 1]);
            if priorities[first.index()] == priorities[last.index()] {
                return parity(&first) * bits_below(chunk.len(), 0);
            }
            chunk.iter().rev().fold(0, |bits, vertex| bits << 1 | parity(vertex))
        };
        let odd: Vec<u64> = vertices.chunks(WORD).map(odd_among).collect();
        let mut previous = 0;
        let changes_in =
            |&bits: &u64| bits ^ (bits << 1 | std::mem::replace(&mut previous, bits >> (WORD - 1)));
        let changes = odd.iter().map(changes_in).collect();
        Self { vertices, odd, changes }
    }

    /// The player whom the priority at `position` favours.
    #[inline]
    pub fn favours(&self, position: usize) -> Player {
        Player::from_is_odd(self.odd[position / WORD] >> (position % WORD) & 1 == 1)
    }

    /// The rest of the block that `start` is in. It costs a look at each of its words.
    #[inline]
    pub fn block_from(&self, start: usize) -> Block {
        let end = first_from(&self.changes, start + 1).unwrap_or(self.vertices.len());
        Block { player: self.favours(start), start, end }
    }
}

/// The lowest member of `set` that is at least `position`.
#[inline]
pub(super) fn first_from(set: &[u64], position: usize) -> Option<usize> {
    let mut word = position / WORD;
    let mut bits = set.get(word)? & (u64::MAX << (position % WORD));
    while bits == 0 {
        word += 1;
        bits = *set.get(word)?;
    }
    Some(word * WORD + bits.trailing_zeros() as usize)
}
