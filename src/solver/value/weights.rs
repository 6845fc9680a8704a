//! Weights under which the sum of a cycle has the sign of its top priority: positive for Even.

use super::energy::Limb;
use crate::kernel::by_descending_priority;
use crate::{Game, Player, Vertex};

/// A bound on the weights of one limb, summed over all vertices. A turn moves a potential by the
/// sum of one simple path, and there are fewer than 2^14 turns, so no limb overflows.
const HEAVIEST_LIMB: u128 = 1 << 46;

pub(super) struct Weights {
    of_vertex: Vec<Limb>,
    pub limb_count: u32,
}

impl Weights {
    pub fn new(game: &Game) -> Self {
        let favoured = |vertex: &Vertex| game.priority(*vertex).favours();
        let mut of_vertex = vec![Limb::ZERO; game.vertex_count()];
        // For each player, the sum of its weights in the present limb.
        let (mut place, mut totals) = (0, [0u128; 2]);
        for members in
            by_descending_priority(game, 0).chunk_by(|a, b| favoured(a) == favoured(b)).rev()
        {
            let (player, count) = (favoured(&members[0]), members.len() as u128);
            let mut weight = 1 + totals[player.opponent().index()];
            if totals[0] + totals[1] + weight * count > HEAVIEST_LIMB {
                (place, totals, weight) = (place + 1, [0; 2], 1);
            }
            totals[player.index()] += weight * count;
            let amount = if player == Player::Even { weight as i64 } else { -(weight as i64) };
            members.iter().for_each(|vertex| of_vertex[vertex.index()] = Limb { place, amount });
        }
        Self { of_vertex, limb_count: place + 1 }
    }

    #[inline]
    pub fn of(&self, vertex: Vertex) -> Limb {
        self.of_vertex[vertex.index()]
    }
}
