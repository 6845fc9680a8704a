//! Finding the highest priorities of a subgame without renumbering the game.

use std::ops::Range;

use super::Arena;
use super::compact::compact;
use super::sorting::{by_descending_priority, sort_descending};
use crate::{Game, Player, Priority, Vertex};

/// Sorting one vertex costs about as much as skipping this many.
const NARROWING: usize = 16;

/// A stretch of a [`PriorityOrder`] that holds every vertex of some subgame. The first free vertex
/// under it has the subgame's top priority.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor(Range<usize>);

impl Cursor {
    /// Passes over the first vertex, even if it is free.
    #[inline]
    pub(crate) fn skip_one(&mut self) {
        self.0.start += 1;
    }
}

/// The vertices in descending priority, for finding the top of a subgame without a pass over it.
///
/// A [`Cursor`] only moves down. Keep a clone of it to return to a larger subgame.
#[derive(Debug)]
pub struct PriorityOrder<'g> {
    priorities: &'g [Priority],
    /// The whole game, then a stack of ever shorter lists for small subgames.
    vertices: Vec<Vertex>,
    /// The part of the first list that may hold free vertices.
    whole: Range<usize>,
}

impl<'g> PriorityOrder<'g> {
    /// Sorts the vertices of `game`.
    pub fn new(game: &'g Game) -> Self {
        Self {
            priorities: game.priorities(),
            // The spare room is for the lists that `narrow` appends.
            vertices: by_descending_priority(game, game.vertex_count() / (NARROWING - 1)),
            whole: 0..game.vertex_count(),
        }
    }

    /// The cursor that covers the whole game.
    pub fn all(&self) -> Cursor {
        Cursor(self.whole.clone())
    }

    /// Declares that the vertices that are not free never will be. All cursors become invalid.
    pub fn retain_free(&mut self, arena: &mut Arena<'_>) {
        let mut whole = self.all();
        if self.top(&mut whole, arena).is_some() && arena.free_count() < whole.0.len() / 2 {
            arena.tally(whole.0.len());
            self.vertices.truncate(whole.0.end);
            compact(&mut self.vertices, |vertex| arena.is_free(*vertex));
            whole = Cursor(0..self.vertices.len());
        }
        self.whole = whole.0;
    }

    /// The vertices under `cursor`, free or not.
    #[inline]
    pub fn under(&self, cursor: &Cursor) -> &[Vertex] {
        &self.vertices[cursor.0.clone()]
    }

    /// A cursor over just `subgame`. Cursors made after `after` become invalid.
    pub fn list(&mut self, after: &Cursor, subgame: impl Iterator<Item = Vertex>) -> Cursor {
        self.vertices.truncate(after.0.end);
        self.vertices.extend(subgame);
        sort_descending(&mut self.vertices[after.0.end..], self.priorities);
        Cursor(after.0.end..self.vertices.len())
    }

    /// The top priority of the subgame. Moves `cursor` up to a vertex that has it.
    #[inline]
    pub fn top(&self, cursor: &mut Cursor, arena: &mut Arena<'_>) -> Option<Priority> {
        if arena.free_count() == 0 {
            return None;
        }
        let listed = &self.vertices[cursor.0.clone()];
        let skipped = listed.iter().position(|&vertex| arena.is_free(vertex))?;
        arena.tally(skipped);
        cursor.0.start += skipped;
        Some(self.priorities[listed[skipped].index()])
    }

    /// Claims the free vertices of priority `top`, which `cursor` points at, for the player whom
    /// it favours.
    #[inline]
    pub fn claim_top(&self, top: Priority, cursor: &mut Cursor, arena: &mut Arena<'_>) {
        let listed = self.under(cursor);
        let is_top = |vertex: &Vertex| self.priorities[vertex.index()] == top;
        // Doubling finds the end of a short run at once, and of a long one without reading it.
        let mut reach = 1;
        while listed.get(reach).is_some_and(is_top) {
            reach *= 2;
        }
        let count = reach / 2 + listed[reach / 2..reach.min(listed.len())].partition_point(is_top);
        arena.claim_free(&listed[..count], top.favours());
        cursor.0.start += count;
    }

    /// Claims for `player` all free vertices under `cursor`.
    pub(crate) fn claim_rest(&self, player: Player, cursor: &Cursor, arena: &mut Arena<'_>) {
        arena.tally(cursor.0.len());
        arena.claim_free(self.under(cursor), player);
    }

    /// Points `cursor` to a list of just `subgame`, if sorting that is cheaper than skipping the
    /// other vertices. Cursors made after `cursor` become invalid.
    pub fn narrow(&mut self, cursor: &mut Cursor, subgame: &[Vertex]) {
        if (subgame.len() + 2) * NARROWING < cursor.0.len() {
            *cursor = self.list(cursor, subgame.iter().copied());
        }
    }
}
