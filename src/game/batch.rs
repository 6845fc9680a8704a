//! The edges of many short rows, laid end to end.
//!
//! A loop over each row in turn ends after an unpredictable number of edges, and each wrong guess
//! costs more than the row. Rows are copied here in pieces of one length, so neither filling a
//! batch nor reading it has such a branch, and the cache misses of many rows overlap.

use super::bits::{ones, pack};
use super::{Rows, Vertex, prefetch};

/// The most edges that are copied at a time.
const WIDEST_PIECE: usize = 8;
/// Two lists of this length leave most of the first cache to the game.
const ROOM: usize = 512 - WIDEST_PIECE;
/// Fewer rows than this are read sooner where they are.
const FEWEST_ROWS: usize = 6;
/// With fewer edges than this, a game stays in the cache without help.
const FEWEST_TO_PREFETCH: usize = 1 << 18;
/// How many rows or edges ahead of its use a value is asked for.
const AHEAD: usize = 24;
const WORD: usize = u64::BITS as usize;

/// Room for edges, each as the vertex whose row it is from and the neighbour in that row.
#[derive(Debug)]
pub(crate) struct EdgeBatch {
    vertices: [Vertex; ROOM + WIDEST_PIECE],
    neighbours: [Vertex; ROOM + WIDEST_PIECE + AHEAD],
}

/// The edges of one or more rows.
pub(crate) struct Edges<'a> {
    pub row_count: usize,
    first: Vertex,
    neighbours: &'a [Vertex],
    /// Where the edges are, unless they are one row in its own place.
    batch: Option<&'a EdgeBatch>,
}

impl EdgeBatch {
    pub fn new() -> Box<Self> {
        Box::new(Self { vertices: [Vertex(0); _], neighbours: [Vertex(0); _] })
    }

    /// The edges of the first of `vertices`, and of as many after it as it pays to take.
    #[inline(always)]
    pub fn take<'a>(&'a mut self, rows: Rows<'a>, vertices: &[Vertex]) -> Edges<'a> {
        let first = vertices[0];
        if vertices.len() >= FEWEST_ROWS
            && let (row_count @ 1.., len) = self.fill(rows, vertices)
        {
            let neighbours = &self.neighbours[..len];
            return Edges { row_count, first, neighbours, batch: Some(self) };
        }
        Edges { row_count: 1, first, neighbours: rows.of(first), batch: None }
    }

    /// Visits the edges of all `vertices` as [`Edges::visit`] does, and returns the work done.
    #[inline(always)]
    pub fn visit_all(
        &mut self,
        rows: Rows<'_>,
        mut vertices: &[Vertex],
        announce: impl Fn(Vertex) + Copy,
        mut visit: impl FnMut(Vertex, Vertex),
    ) -> u64 {
        let mut work = 0;
        while !vertices.is_empty() {
            let edges = self.take(rows, vertices);
            vertices = &vertices[edges.row_count..];
            work += edges.visit(announce, &mut visit);
        }
        work
    }

    /// Copies rows for as long as they fit, and returns the numbers of rows and of edges.
    fn fill(&mut self, rows: Rows<'_>, vertices: &[Vertex]) -> (usize, usize) {
        let edge_count = rows.neighbours.len();
        match (edge_count < 2 * rows.vertex_count(), edge_count < FEWEST_TO_PREFETCH) {
            (true, true) => self.fill_in_pieces::<4, false>(rows, vertices),
            (true, false) => self.fill_in_pieces::<4, true>(rows, vertices),
            (false, true) => self.fill_in_pieces::<WIDEST_PIECE, false>(rows, vertices),
            (false, false) => self.fill_in_pieces::<WIDEST_PIECE, true>(rows, vertices),
        }
    }

    /// What a piece copies past the end of its row is overwritten by the next row.
    #[inline(never)]
    fn fill_in_pieces<const PIECE: usize, const PREFETCHES: bool>(
        &mut self,
        rows: Rows<'_>,
        vertices: &[Vertex],
    ) -> (usize, usize) {
        let mut len = 0;
        for (taken, &vertex) in vertices.iter().enumerate() {
            if PREFETCHES && let Some(upcoming) = vertices[taken..].first_chunk::<{ 2 * AHEAD }>() {
                prefetch(rows.starts, upcoming[2 * AHEAD - 1].index());
                prefetch(rows.neighbours, rows.starts[upcoming[AHEAD].index()] as usize);
            }
            let start = rows.starts[vertex.index()] as usize;
            let degree = (rows.starts[vertex.index() + 1] as usize).wrapping_sub(start);
            let Some(piece) = rows.neighbours.get(start..start + PIECE).filter(|_| len < ROOM)
            else {
                return (taken, len);
            };
            self.put::<PIECE>(len, vertex, piece);
            if degree > PIECE {
                let row = rows.neighbours.get(start..start + degree.next_multiple_of(PIECE));
                let Some(row) = row.filter(|_| len + degree <= ROOM) else { return (taken, len) };
                for (index, piece) in row.chunks_exact(PIECE).enumerate().skip(1) {
                    self.put::<PIECE>(len + index * PIECE, vertex, piece);
                }
            }
            len += degree;
        }
        (vertices.len(), len)
    }

    #[inline(always)]
    fn put<const PIECE: usize>(&mut self, at: usize, vertex: Vertex, piece: &[Vertex]) {
        self.neighbours[at..at + PIECE].copy_from_slice(piece);
        self.vertices[at..at + PIECE].fill(vertex);
    }
}

impl Edges<'_> {
    /// Calls `visit` with each vertex and each of its neighbours, and returns the work done. Most
    /// neighbours are passed to `announce` some edges before, so that it can prefetch.
    #[inline(always)]
    pub fn visit(self, announce: impl Fn(Vertex), mut visit: impl FnMut(Vertex, Vertex)) -> u64 {
        match self.batch {
            None => self.neighbours.iter().for_each(|&neighbour| visit(self.first, neighbour)),
            Some(batch) => {
                let edges = batch.vertices.iter().zip(self.neighbours);
                for ((&vertex, &neighbour), &later) in edges.zip(&batch.neighbours[AHEAD..]) {
                    announce(later);
                    visit(vertex, neighbour);
                }
            }
        }
        (self.row_count + self.neighbours.len()) as u64
    }

    /// The same, but `keep` is called for the edges that pass the `test`, some edges later.
    ///
    /// A loop that did both would write to places that depend on the tests before, and processors
    /// then hold each test back until those are known.
    #[inline(always)]
    pub fn sift(
        self,
        announce: impl Fn(Vertex),
        mut test: impl FnMut(Vertex, Vertex) -> bool,
        mut keep: impl FnMut(Vertex, Vertex),
    ) -> u64 {
        let work = (self.row_count + self.neighbours.len()) as u64;
        let Some(batch) = self.batch else {
            for &neighbour in self.neighbours {
                if test(self.first, neighbour) {
                    keep(self.first, neighbour);
                }
            }
            return work;
        };
        let (mut passed, mut start) = ([false; ROOM + WIDEST_PIECE], 0);
        let edges = batch.vertices.iter().zip(self.neighbours).zip(&batch.neighbours[AHEAD..]);
        for (((&vertex, &neighbour), &later), passed) in edges.zip(&mut passed) {
            announce(later);
            *passed = test(vertex, neighbour);
        }
        for flags in passed[..self.neighbours.len().next_multiple_of(WORD)].as_chunks().0 {
            for edge in ones(pack::<WORD>(flags)).map(|bit| start + bit) {
                keep(batch.vertices[edge], batch.neighbours[edge]);
            }
            start += WORD;
        }
        work
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate;

    #[test]
    fn every_edge_is_visited_once_and_in_order() {
        // Rows that are empty, longer than a piece, and longer than the room.
        for words in ["random 3000 --min-degree 1 --max-degree 20", "clique 1100", "ladder 2"] {
            let game = generate::game(words).unwrap();
            let vertices: Vec<Vertex> = game.vertices().rev().chain(game.vertices()).collect();
            for rows in [game.successor_rows(), game.predecessor_rows(&crate::Threads::one())] {
                let edges_of =
                    |&vertex: &Vertex| rows.of(vertex).iter().map(move |&it| (vertex, it));
                let mut visited = Vec::new();
                let visit = |vertex, neighbour| visited.push((vertex, neighbour));
                let work = EdgeBatch::new().visit_all(rows, &vertices, |_| (), visit);
                assert!(visited.iter().copied().eq(vertices.iter().flat_map(edges_of)), "{words}");
                assert_eq!(work as usize, vertices.len() + visited.len());
            }
        }
    }
}
