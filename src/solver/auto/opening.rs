//! The first few passes, in which most games end.

use std::ops::ControlFlow;

use super::members::{FIXPOINT, PROMOTION, ZIELONKA};
use super::sample::Sample;
use super::seat::Seat;
use super::{pass, thinning};
use crate::{Context, Game, Solution, Stopped};

/// Up to this size a game fits the cache, and predecessor lists are cheap.
const CACHED_VERTICES: usize = 100_000;
/// The most priorities with which fixpoint iteration is tried, and promotion opens.
const FEW_PRIORITIES: u32 = 4;
const SOME_PRIORITIES: u32 = 32;
/// In a tiny game, fixpoint iteration does this much sooner than another algorithm is set up.
const LEAST_FIXPOINT_WORK: u64 = 2_000;
/// What fixpoint iteration gets in a larger game, where it has more to save.
const FIXPOINT_PASSES: u64 = 6;
/// Shorter rows are transposed about as soon as it reads them, so a try has little to win.
const MIDDLING_ROW: usize = 5;
/// It reads rows of this length much sooner than they are transposed, so then it gets so many.
const LONG_ROW: usize = 10;
const LONG_ROW_PASSES: u64 = 4;
/// If a vertex has edges to this part of all, few priorities matter, however many there are.
const DENSE_PART: usize = 8;
/// Zielonka's algorithm shows no progress before its end, so it gets as long as the search for
/// components would take.
const ZIELONKA_PASSES: u64 = 12;
/// An opener goes on for as long as each such turn decides such a part of the game.
const TURN_PASSES: u64 = 3;
const DECIDED_PART: usize = 10;

/// Solves `game`, or returns the member that came closest.
pub(super) fn play<'g>(
    game: &'g Game,
    context: &mut Context,
) -> Result<ControlFlow<Solution, Seat<'g>>, Stopped> {
    if let Some(solution) = thinning::solve(game, context)? {
        return Ok(ControlFlow::Break(solution));
    }
    let (sample, pass) = (Sample::of(game), pass(game));
    let is_cached = game.vertex_count() <= CACHED_VERTICES;
    let degree = game.edge_count() / game.vertex_count();
    let is_dense = degree >= LONG_ROW.max(game.vertex_count() / DENSE_PART);
    let is_worth_a_try = !is_cached || degree >= MIDDLING_ROW || pass <= LEAST_FIXPOINT_WORK;
    if is_worth_a_try && (sample.priorities <= FEW_PRIORITIES || is_dense) {
        let budget = match is_cached {
            false => pass * FIXPOINT_PASSES,
            true if degree >= LONG_ROW => pass * LONG_ROW_PASSES,
            true => pass * 3 / 2,
        };
        let budget = budget.max(LEAST_FIXPOINT_WORK);
        if let Some(solution) = Seat::new(&FIXPOINT, game).take_turn(budget, context)? {
            return Ok(ControlFlow::Break(solution));
        }
    }
    if sample.has_short_cycles {
        // The standard preprocessing, which comes next, will decide most of such a game.
        return Ok(ControlFlow::Continue(Seat::new(&ZIELONKA, game)));
    }
    let (member, mut passes) = match is_cached && sample.priorities <= SOME_PRIORITIES {
        true => (&PROMOTION, TURN_PASSES),
        false => (&ZIELONKA, ZIELONKA_PASSES),
    };
    let mut opener = Seat::new(member, game);
    loop {
        let decided = opener.decided_count();
        if let Some(solution) = opener.take_turn(passes * pass, context)? {
            return Ok(ControlFlow::Break(solution));
        }
        if opener.decided_count() <= decided + game.vertex_count() / DECIDED_PART {
            return Ok(ControlFlow::Continue(opener));
        }
        passes = TURN_PASSES;
    }
}
