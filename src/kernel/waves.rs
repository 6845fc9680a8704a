//! Attracting a wide frontier on several threads.
//!
//! A *wave* has two steps. First the edges into a part of the frontier are dealt into buckets by
//! their source. Then each bucket is applied by one thread, which owns that range of vertices, so
//! nothing is atomic. Both steps are cut into more tasks than there are threads, so that a thread
//! that shares its core does fewer. The outcome of a wave does not depend on the number of threads.

use super::state::VertexState;
use super::{Arena, Context, Stopped};
use crate::game::{EdgeBatch, Rows, prefetch};
use crate::{Player, Threads, Vertex};

/// The states of a smaller game stay in one core's cache, where dealing edges only costs time.
const FEWEST_VERTICES: usize = 500_000;
/// In a smaller game two threads barely make up for the dealing, and lose if another program has one
/// of their cores.
const FEWEST_FOR_TWO_THREADS: usize = 8_000_000;
/// A narrower frontier is attracted sooner than the threads wake up.
const NARROWEST: usize = 1 << 13;
/// The edges of a wider one would leave the cache between the two steps.
const MOST_EDGES: usize = 1 << 20;
/// A wave holds its edges twice, in 16 bytes. With one for so many vertices, that is little memory.
const VERTICES_PER_EDGE: usize = 12;
const BUCKETS: usize = 64;
const TASKS_PER_THREAD: usize = 4;
/// How many edges ahead a source's data is asked for.
const AHEAD: usize = 24;

#[derive(Clone, Copy)]
struct Edge {
    source: Vertex,
    target: Vertex,
}

/// One task of the first step.
struct Dealer {
    batch: Box<EdgeBatch>,
    buckets: [Vec<Edge>; BUCKETS],
}

/// Whether a game of this size is attracted sooner in waves.
#[inline]
pub(super) fn are_worthwhile(vertex_count: usize, threads: &Threads) -> bool {
    vertex_count >= FEWEST_VERTICES
        && match threads.count() {
            1 => false,
            2 => vertex_count >= FEWEST_FOR_TWO_THREADS,
            _ => true,
        }
}

impl Arena<'_> {
    /// Does what [`attract`](Self::attract) says, in waves wherever the frontier is wide.
    #[inline(never)]
    pub(super) fn attract_in_waves(
        &mut self,
        player: Player,
        context: &mut Context,
    ) -> Result<(), Stopped> {
        let mut dealers = Vec::new();
        let mut followers = [const { Vec::new() }; BUCKETS];
        loop {
            self.attract_until_wide(player, |_| true, NARROWEST, context)?;
            let stack = &self.stacks[player.index()];
            if stack.propagated == stack.height || self.free_count() == 0 {
                return Ok(());
            }
            // Otherwise a few buckets would get all edges, and one thread would not wait for memory.
            if dealers.is_empty() && !self.game().successor_rows().is_scattered() {
                return self.attract_among(player, |_| true, context);
            }
            dealers.resize_with(TASKS_PER_THREAD * context.threads().count(), Dealer::new);
            self.wave(player, &mut dealers, &mut followers, context.threads());
        }
    }

    fn wave(
        &mut self,
        player: Player,
        dealers: &mut [Dealer],
        followers: &mut [Vec<Edge>; BUCKETS],
        threads: &Threads,
    ) {
        let (stack, rows) = (&mut self.stacks[player.index()], self.predecessors);
        let most_edges = MOST_EDGES.min(self.states.len() / VERTICES_PER_EDGE);
        let widest =
            (most_edges / rows.neighbours.len().div_ceil(rows.vertex_count())).max(BUCKETS);
        let frontier =
            &stack.vertices[stack.propagated..stack.height.min(stack.propagated + widest)];
        let shift = self.states.len().div_ceil(BUCKETS).next_power_of_two().ilog2();

        let parts: Vec<_> = frontier.chunks(frontier.len().div_ceil(dealers.len())).collect();
        let dealers = &mut dealers[..parts.len()];
        let tasks = dealers.iter_mut().zip(parts).collect();
        let work = threads.map(tasks, |(dealer, part)| dealer.deal(rows, part, shift));
        self.work += work.into_iter().sum::<u64>();
        stack.propagated += frontier.len();

        let ranges = self.states.chunks_mut(1 << shift).zip(self.moves.chunks_mut(1 << shift));
        let tasks = ranges.zip(followers.iter_mut()).enumerate().collect();
        threads.map(tasks, |(bucket, ((states, moves), followers))| {
            followers.clear();
            dealers.iter().for_each(|dealer| followers.extend_from_slice(&dealer.buckets[bucket]));
            follow(player, followers, bucket << shift, states, moves);
        });
        for edges in followers {
            let slots = &mut stack.vertices[stack.height..];
            slots.iter_mut().zip(&*edges).for_each(|(slot, edge)| *slot = edge.source);
            stack.height += edges.len();
        }
    }
}

impl Dealer {
    fn new() -> Self {
        Self { batch: EdgeBatch::new(), buckets: [const { Vec::new() }; _] }
    }

    /// Deals the edges into `targets`, and returns the work done.
    fn deal(&mut self, predecessors: Rows<'_>, targets: &[Vertex], shift: u32) -> u64 {
        self.buckets.iter_mut().for_each(Vec::clear);
        let deal = |target, source: Vertex| {
            self.buckets[source.index() >> shift].push(Edge { source, target });
        };
        self.batch.visit_all(predecessors, targets, |_| (), deal)
    }
}

/// Applies `edges` to the range of vertices from `first` on, and keeps those whose source follows.
fn follow(
    player: Player,
    edges: &mut Vec<Edge>,
    first: usize,
    states: &mut [VertexState],
    moves: &mut [Vertex],
) {
    let (slots, mut kept) = (edges.as_mut_slice(), 0);
    for position in 0..slots.len() {
        slots.get(position + AHEAD).inspect(|later| prefetch(states, later.source.index() - first));
        let state = &mut states[slots[position].source.index() - first];
        *state = state.with_one_escape_less();
        let follows = state.must_follow(player);
        *state = state.claimed_if(follows, player);
        slots[kept] = slots[position];
        kept += usize::from(follows);
    }
    edges.truncate(kept);
    for (position, edge) in edges.iter().enumerate() {
        edges.get(position + AHEAD).inspect(|later| prefetch(moves, later.source.index() - first));
        moves[edge.source.index() - first] = edge.target;
    }
}
