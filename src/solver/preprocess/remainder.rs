//! What is left of a game after some dominions and the standard steps, in components.

use super::{Solve, components_of, controlled_cycles, loops, solve_by_component};
use crate::kernel::Components;
use crate::{Arena, Context, Game, PartialSolution, Player, Stopped, Vertex};

pub(crate) struct Remainder<'g> {
    arena: Arena<'g>,
    components: Components,
    /// Whether the standard steps have removed a vertex or a self-loop.
    pub is_simplified: bool,
}

impl<'g> Remainder<'g> {
    /// Removes `decided` from `game`, with all that follows from it or from the standard steps.
    pub fn new(
        game: &'g Game,
        decided: &PartialSolution,
        context: &mut Context,
    ) -> Result<Self, Stopped> {
        let mut arena = Arena::new(game, context);
        let has_loops = loops::decide(&mut arena, context)?;
        for vertex in decided.decided().iter() {
            if arena.is_free(vertex) {
                arena.claim(vertex, decided.padded().winner(vertex));
                decided.move_from(vertex).inspect(|&target| arena.set_move(vertex, target));
            }
        }
        for player in Player::BOTH {
            arena.attract(player, context)?;
        }
        let free_before = arena.free_count();
        controlled_cycles::decide(&mut arena, context)?;
        let is_simplified = has_loops || arena.free_count() < free_before;
        let components = components_of(&arena, arena.free_vertices().iter(), context)?;
        Ok(Self { arena, components, is_simplified })
    }

    pub fn largest_component(&self) -> usize {
        self.components.iter().map(<[_]>::len).max().unwrap_or(0)
    }

    pub fn has_decided(&self, goal: Option<Vertex>) -> bool {
        goal.is_some_and(|goal| !self.arena.is_free(goal))
    }

    /// Solves one component after another, until the `goal` or else every vertex is decided.
    pub fn solve(
        mut self,
        goal: Option<Vertex>,
        algorithm: Solve<'_>,
        context: &mut Context,
    ) -> Result<PartialSolution, Stopped> {
        solve_by_component(&mut self.arena, &self.components, goal, algorithm, context)?;
        Ok(self.arena.into_partial_solution())
    }
}
