//! Solving a dense game by a few edges of each vertex.
//!
//! Take edges away from some vertices, and solve the rest. If the owners of all those vertices still
//! win them, no player has lost an edge in its opponent's region, so both strategies hold in the
//! whole game. Otherwise the vertices that were lost get their edges back.

use super::members::ZIELONKA;
use super::pass;
use super::seat::Seat;
use crate::game::{Adjacency, Written};
use crate::{Context, Game, Solution, Stopped, Vertex, VertexSet};

/// How many edges a thinned vertex keeps.
const KEPT: usize = 16;
/// A thinned game has at most this part of the edges, or it saves too little.
const MOST_PART: usize = 4;
const ROUNDS: usize = 4;

/// Solves `game`, if thinning can do that with about one pass of work.
pub(super) fn solve(game: &Game, context: &mut Context) -> Result<Option<Solution>, Stopped> {
    let (count, limit) = (game.vertex_count(), context.work() + pass(game));
    let most_edges = game.edge_count() / MOST_PART;
    if count > most_edges / KEPT {
        return Ok(None);
    }
    let (mut whole, mut edge_count) = (VertexSet::empty(count), KEPT * count);
    for _ in 0..ROUNDS {
        if edge_count > most_edges || context.work() >= limit {
            break;
        }
        let budget = limit - context.work();
        let thin = thinned(game, &whole, edge_count);
        context.counted_as("thinning", |context| context.spend(pass(&thin)))?;
        let Some(solution) = Seat::new(&ZIELONKA, &thin).take_turn(budget, context)? else { break };
        let lacks = |vertex| game.successors(vertex).len() - thin.successors(vertex).len();
        let is_lost = |vertex| solution.winner(vertex) != game.owner(vertex);
        let in_doubt: Vec<Vertex> =
            game.vertices().filter(|&it| is_lost(it) && lacks(it) > 0).collect();
        if in_doubt.is_empty() {
            return Ok(Some(solution));
        }
        edge_count += in_doubt.iter().map(|&vertex| lacks(vertex)).sum::<usize>();
        in_doubt.iter().for_each(|&vertex| whole.set(vertex, true));
    }
    Ok(None)
}

/// The game in which only the vertices that stay `whole` have many successors.
fn thinned(game: &Game, whole: &VertexSet, most_edges: usize) -> Game {
    let mut successors = Adjacency::with_capacity(game.vertex_count(), most_edges);
    for (vertex, row) in game.successor_rows().iter() {
        // Rows are often sorted, so the edges are taken from all over, and not alike in each row.
        let step = if whole.contains(vertex) { 1 } else { row.len().div_ceil(KEPT) };
        successors.neighbours.extend(row[vertex.index() % step..].iter().step_by(step));
        successors.end_row();
    }
    let (priorities, owners) = (game.priorities().to_vec(), game.owned_by_odd().clone());
    Game::from_parts(successors, priorities, owners, Written::default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GameBuilder, Player, Priority, generate, verify};

    #[test]
    fn dense_random_games_are_solved_without_reading_most_edges() {
        for seed in 0..10 {
            let words = format!("random 600 --min-degree 1 --max-degree 599 --seed {seed}");
            let (game, context) = (generate::game(&words).unwrap(), &mut Context::new());
            assert_eq!(verify(&game, &solve(&game, context).unwrap().unwrap()), Ok(()), "{words}");
            assert!(context.work() < pass(&game) / 2, "{words}");
        }
    }

    #[test]
    fn a_vertex_whose_one_good_edge_was_taken_gets_it_back() {
        let all = || (0..300).map(Vertex::new);
        for good in 1..25 {
            // Odd stays among its own vertices, and Even can only flee to its loop.
            let mut builder = GameBuilder::new();
            for vertex in all() {
                match vertex.index() {
                    0 => builder.add_vertex(Priority(1), Player::Even, all().skip(1)),
                    it if it == good => builder.add_vertex(Priority(2), Player::Even, [vertex]),
                    _ => builder.add_vertex(Priority(1), Player::Odd, all().skip(25)),
                };
            }
            let game = builder.build().unwrap();
            let solution = solve(&game, &mut Context::new()).unwrap().unwrap();
            assert_eq!(solution.move_from(Vertex::new(0)), Some(Vertex::new(good)));
            assert_eq!(verify(&game, &solution), Ok(()));
        }
    }
}
