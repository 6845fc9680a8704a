//! Cycles on which one player makes every move and has the top priority.

use crate::kernel::Components;
use crate::{Arena, Context, Player, Priority, Stopped, Vertex, VertexSet};

/// Finding every such cycle can take a search for each priority, which is the algorithm's job.
const SEARCHES: usize = 3;

/// Claims the cycles that a few searches find, with their attractors.
pub(super) fn decide(arena: &mut Arena<'_>, context: &mut Context) -> Result<(), Stopped> {
    let game = arena.game();
    let mut components = Components::new(game.vertex_count());
    for player in Player::BOTH {
        let mut candidates = arena.free_vertices_of(player);
        let unfavourable = VertexSet::of_items(game.priorities(), |it| it.favours() != player);
        for _ in 0..SEARCHES {
            let is_candidate = |vertex| candidates.contains(vertex);
            // A cycle that the player wins has a priority in its favour.
            let mut roots = candidates.clone();
            roots.remove_all(&unfavourable);
            let work =
                components.search(roots.iter(), |vertex| game.successors(vertex), is_candidate);
            context.spend(work as u64)?;
            candidates = VertexSet::empty(game.vertex_count());
            for component in components.iter().filter(|component| component.len() > 1) {
                let priorities = component.iter().map(|&vertex| game.priority(vertex));
                let Some(best) = priorities.clone().filter(|p| p.favours() == player).max() else {
                    continue;
                };
                let allowed = component.iter().filter(|&&vertex| game.priority(vertex) <= best);
                allowed.for_each(|&vertex| candidates.set(vertex, true));
                if priorities.max() == Some(best) {
                    claim_component(arena, component, best, &mut candidates);
                }
            }
        }
        arena.attract(player, context)?;
    }
    Ok(())
}

/// Claims `component`, with moves that stay inside it and keep returning to priority `top`.
fn claim_component(
    arena: &mut Arena<'_>,
    component: &[Vertex],
    top: Priority,
    candidates: &mut VertexSet,
) {
    let (game, player) = (arena.game(), top.favours());
    let Some(&head) = component.iter().find(|&&vertex| game.priority(vertex) == top) else {
        return;
    };
    // Searching backwards cannot stray into another component: the ones that lead here come later
    // in the order, so they are not among the candidates yet.
    let mut next = arena.height(player);
    arena.claim(head, player);
    while let Some(&target) = arena.claimed(player).get(next) {
        next += 1;
        arena.tally(game.predecessors(target).len());
        for &source in game.predecessors(target) {
            if source != target && candidates.contains(source) {
                candidates.set(source, false);
                arena.set_move(source, target);
                if source != head {
                    arena.claim(source, player);
                }
            }
        }
    }
}
