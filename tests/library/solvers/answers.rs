//! The answers are right, and change as they should when the game does.

use std::num::NonZeroUsize;

use parena::Player::{Even, Odd};
use parena::{Flaw, Game, Player, Preprocessing, Threads};

use super::{Listing, brute_force, build, limited, rows, settings, winners};
use crate::support::{game, random_game};

/// Verified, and so the only possible ones.
fn winners_of(game: &Game) -> Vec<Player> {
    winners(&settings().next().unwrap().solve(game))
}

#[test]
fn every_game_of_two_vertices_matches_brute_force() {
    let row = |code: u32| {
        let successors = [vec![0], vec![1], vec![0, 1]][code as usize % 3].clone();
        (code / 6, Player::BOTH[code as usize / 3 % 2], successors)
    };
    for code in 0..24 * 24 {
        let game = build([row(code / 24), row(code % 24)]);
        let expected = brute_force::winners(&game);
        settings().for_each(|setting| setting.assert_winners(&game, &expected));
    }
}

#[test]
fn tiny_games_match_brute_force() {
    for game in (0..600).map(|seed| random_game(seed, 7)) {
        let expected = brute_force::winners(&game);
        settings().for_each(|setting| setting.assert_winners(&game, &expected));
    }
}

#[test]
fn random_games_verify_with_moves_only_where_the_owner_wins() {
    for game in (1000..1250).map(|seed| random_game(seed, 20)) {
        for setting in settings() {
            let solution = setting.solve(&game);
            for vertex in game.vertices() {
                let owner_wins = solution.winner(vertex) == game.owner(vertex);
                let has_move = solution.move_from(vertex).is_some();
                assert_eq!(has_move, owner_wins, "{setting}, {vertex:?} of\n{}", Listing(&game));
            }
        }
    }
}

/// Sets of vertices are stored in words, so some games must span several.
fn wide_game(seed: u64) -> Game {
    let rows = rows(&random_game(seed, 200)).into_iter();
    build(rows.map(|(priority, owner, successors)| (priority % 4, owner, successors)))
}

#[test]
fn larger_games_with_few_priorities_verify() {
    for game in (2000..2012).map(wide_game) {
        let expected = winners_of(&game);
        settings().for_each(|setting| setting.assert_winners(&game, &expected));
    }
}

#[test]
fn two_threads_give_verified_answers() {
    let threads = Threads::new(NonZeroUsize::new(2).unwrap());
    let small = (3000..3012).map(|seed| random_game(seed, 14));
    for game in small.chain((3100..3103).map(wide_game)) {
        let expected = winners_of(&game);
        for setting in settings() {
            let solution = setting.solve_in(&game, &mut limited().with_threads(&threads));
            assert_eq!(winners(&solution), expected, "{setting}");
        }
    }
    // Small games start no thread, so the parallel algorithms also get a large one.
    let game = side_by_side(&wide_game(3100), 110_000);
    let expected = winners_of(&game);
    for setting in settings().filter(|it| it.0.parallel && it.1 == Preprocessing::Off) {
        let threads = Threads::new(NonZeroUsize::new(2).unwrap());
        let unstarted = format!("{threads:?}");
        let solution = setting.solve_in(&game, &mut limited().with_threads(&threads));
        assert!(winners(&solution) == expected, "{setting}");
        assert_ne!(format!("{threads:?}"), unstarted, "{setting} started no thread");
    }
}

/// Copies of `game`, with at least `vertices` in all.
fn side_by_side(game: &Game, vertices: usize) -> Game {
    let firsts = (0..vertices).step_by(game.vertex_count());
    build(firsts.flat_map(|first| {
        rows(game).into_iter().map(move |(priority, owner, successors)| {
            (priority, owner, successors.into_iter().map(|target| first + target).collect())
        })
    }))
}

#[test]
fn renumbering_the_vertices_renumbers_the_winners() {
    for seed in 4000..4080 {
        let game = random_game(seed, 14);
        let (count, rows, before) = (game.vertex_count(), rows(&game), winners_of(&game));
        // 17 is a prime above the count, so multiplying by it permutes.
        let old: Vec<usize> = (0..count).map(|new| (17 * new + seed as usize) % count).collect();
        let new = |vertex: &usize| old.iter().position(|old| old == vertex).unwrap();
        let renumbered = build(old.iter().map(|&old| {
            let (priority, owner, successors) = &rows[old];
            (*priority, *owner, successors.iter().rev().map(new).collect())
        }));
        let expected: Vec<_> = old.iter().map(|&old| before[old]).collect();
        settings().for_each(|setting| setting.assert_winners(&renumbered, &expected));
    }
}

#[test]
fn swapping_the_players_swaps_the_winners() {
    for game in (5000..5080).map(|seed| random_game(seed, 14)) {
        let rows = rows(&game).into_iter();
        let dual = build(rows.map(|(priority, owner, to)| (priority + 1, owner.opponent(), to)));
        let expected: Vec<_> = winners_of(&game).into_iter().map(Player::opponent).collect();
        settings().for_each(|setting| setting.assert_winners(&dual, &expected));
    }
}

#[test]
fn huge_and_sparse_priorities_change_no_winner() {
    for game in (6000..6040).map(|seed| random_game(seed, 10)) {
        let top = game.vertices().map(|vertex| game.priority(vertex).0).max().unwrap();
        // An odd factor and an even offset keep order and parity, and the top meets the limit.
        let spread = |priority: u32| priority * 100_000_001;
        let offset = (Game::MAX_PRIORITY.0 - spread(top)) & !1;
        let expected = winners_of(&game);
        for offset in [0, offset] {
            let rows = rows(&game).into_iter();
            let huge = build(rows.map(|(low, owner, to)| (spread(low) + offset, owner, to)));
            settings().for_each(|setting| setting.assert_winners(&huge, &expected));
        }
    }
}

#[test]
fn the_player_who_is_stuck_loses() {
    let fork = game(&[(2, Even, &[]), (1, Odd, &[]), (1, Even, &[0, 1]), (2, Odd, &[0, 1])]);
    settings().for_each(|setting| setting.assert_winners(&fork, &[Odd, Even, Even, Odd]));
    for seed in 7000..7060 {
        let mut rows = rows(&random_game(seed, 7));
        rows.iter_mut().step_by(3).for_each(|(_, _, successors)| successors.clear());
        let stuck = build(rows);
        let expected = brute_force::winners(&stuck);
        settings().for_each(|setting| setting.assert_winners(&stuck, &expected));
    }
}

#[test]
fn corrupted_solutions_are_rejected() {
    for game in (8000..8030).map(|seed| random_game(seed, 10)) {
        for solution in settings().map(|setting| setting.solve(&game)) {
            for vertex in game.vertices() {
                let verdict = |winner, move_to| {
                    let mut corrupted = solution.clone();
                    corrupted.set(vertex, winner, move_to);
                    parena::verify(&game, &corrupted)
                };
                let (winner, successors) = (solution.winner(vertex), game.successors(vertex));
                for &target in successors {
                    assert!(verdict(winner.opponent(), Some(target)).is_err());
                }
                if winner != game.owner(vertex) {
                    continue;
                }
                assert!(matches!(verdict(winner, None), Err(Flaw::MissingMove { .. })));
                for target in game.vertices() {
                    let is_legal = successors.contains(&target);
                    if !is_legal || solution.winner(target) != winner {
                        assert!(verdict(winner, Some(target)).is_err());
                    }
                }
            }
        }
    }
}
