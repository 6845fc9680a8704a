//! Dropping repeated edges, at little cost for the rows that have none.

use crate::Vertex;
use crate::game::Adjacency;

/// In a row of at most this length, comparing all pairs is faster than using a table.
const SHORT_ROW: usize = 8;
const MARKS: usize = 1 << 14;

#[derive(Default)]
pub(in crate::format) struct RepeatFilter {
    /// For the low bits of an id, the stamp of the last row that had such a successor.
    marks: Vec<u8>,
    stamp: u8,
    /// The ids whose mark was set already. Only they can be repeats.
    suspects: Vec<Vertex>,
}

impl RepeatFilter {
    /// Keeps the first of equal neighbours among those pushed since the last row ended.
    pub fn drop_from_open_row(&mut self, adjacency: &mut Adjacency) {
        let start = adjacency.starts.last().map_or(0, |&start| start as usize);
        let kept = self.keep_first(&mut adjacency.neighbours[start..]);
        adjacency.neighbours.truncate(start + kept);
    }

    /// Does the same for each row that is longer than `longest_clean`, and closes the gaps.
    pub fn drop_from_rows(&mut self, starts: &mut [u32], edges: &mut [Vertex], longest_clean: u32) {
        let (mut start, mut dropped) = (starts[0], 0);
        for end in &mut starts[1..] {
            let row = start as usize..*end as usize;
            let is_clean = *end - start <= longest_clean;
            let kept = if is_clean { row.len() } else { self.keep_first(&mut edges[row.clone()]) };
            if dropped > 0 {
                edges.copy_within(row.start..row.start + kept, row.start - dropped);
            }
            dropped += row.len() - kept;
            (start, *end) = (*end, *end - dropped as u32);
        }
    }

    /// Moves the first of equal vertices to the front of `row`, in their order, and counts them.
    fn keep_first(&mut self, row: &mut [Vertex]) -> usize {
        if row.len() <= SHORT_ROW {
            retain(row, |kept, vertex| kept.iter().all(|&other| other != vertex))
        } else if row.is_sorted_by(|left, right| left < right) || !self.find_suspects(row) {
            row.len()
        } else {
            self.suspects.sort_unstable();
            self.suspects.dedup();
            self.drop_suspects(row)
        }
    }

    fn find_suspects(&mut self, row: &[Vertex]) -> bool {
        self.suspects.clear();
        let stamp = self.next_stamp();
        let marks = &mut self.marks[..MARKS];
        for &vertex in row {
            if std::mem::replace(&mut marks[vertex.index() % MARKS], stamp) == stamp {
                self.suspects.push(vertex);
            }
        }
        !self.suspects.is_empty()
    }

    fn drop_suspects(&mut self, row: &mut [Vertex]) -> usize {
        let stamp = self.next_stamp();
        for suspect in &self.suspects {
            self.marks[suspect.index() % MARKS] = stamp;
        }
        let mut is_seen = vec![false; self.suspects.len()];
        retain(row, |_, vertex| {
            self.marks[vertex.index() % MARKS] != stamp
                || !self
                    .suspects
                    .binary_search(&vertex)
                    .is_ok_and(|index| std::mem::replace(&mut is_seen[index], true))
        })
    }

    /// A stamp that no mark has.
    fn next_stamp(&mut self) -> u8 {
        if self.stamp == u8::MAX || self.marks.is_empty() {
            self.marks.clear();
            self.marks.resize(MARKS, 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.stamp
    }
}

/// Moves to the front what `is_new` accepts after those kept so far, and counts them.
fn retain(row: &mut [Vertex], mut is_new: impl FnMut(&[Vertex], Vertex) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..row.len() {
        let vertex = row[index];
        if is_new(&row[..kept], vertex) {
            row[kept] = vertex;
            kept += 1;
        }
    }
    kept
}
