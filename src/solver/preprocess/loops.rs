//! Self-loops: a player who wins by staying stays, and one who loses by it leaves if it can.

use crate::{Arena, Context, Player, Stopped};

/// Claims what the loops decide, and tells whether the game has any. Nothing may be claimed yet.
pub(super) fn decide(arena: &mut Arena<'_>, context: &mut Context) -> Result<bool, Stopped> {
    let game = arena.game();
    let mut has_loops = false;
    game.successor_rows().visit_edges(|vertex, target| {
        if vertex != target {
            return;
        }
        has_loops = true;
        let winner = game.priority(vertex).favours();
        if winner == game.owner(vertex) || game.successors(vertex).len() == 1 {
            arena.claim(vertex, winner);
            arena.set_move(vertex, vertex);
        } else {
            arena.disregard_loop(vertex);
        }
    });
    arena.tally(game.edge_count());
    for player in Player::BOTH {
        arena.attract(player, context)?;
    }
    Ok(has_loops)
}
