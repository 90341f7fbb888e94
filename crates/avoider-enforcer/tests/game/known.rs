//! Winners from the literature and from a separate solver.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Game, Outcome, Player, Solver};

use crate::{A, E, winner};

/// The winner and the reference solver's nodes: avoider first, then enforcer first.
type Known = [(Player, u64); 2];

fn table() -> Vec<(&'static str, AvoiderEnforcer, Known)> {
    let fano = (0..7).map(|shift| [0, 1, 3].map(|point| (point + shift) % 7 + 1));
    [
        ("triangles of K4", AvoiderEnforcer::triangles(4), [(A, 1), (A, 7)]),
        ("triangles of K5", AvoiderEnforcer::triangles(5), [(E, 88), (E, 44)]),
        ("triangles of K6", AvoiderEnforcer::triangles(6), [(E, 1_308), (E, 1_778)]),
        ("triangles of K7", AvoiderEnforcer::triangles(7), [(E, 11_663), (E, 30_308)]),
        ("triangles of K8", AvoiderEnforcer::triangles(8), [(E, 665_872), (E, 55_730)]),
        ("lines of 3x3", AvoiderEnforcer::lines(3, 2), [(E, 78), (A, 10)]),
        ("lines of 4x4", AvoiderEnforcer::lines(4, 2), [(A, 1), (A, 261)]),
        ("lines of 5x5", AvoiderEnforcer::lines(5, 2), [(A, 1), (A, 1)]),
        ("lines of 3x3x3", AvoiderEnforcer::lines(3, 3), [(E, 117_380), (E, 590_902)]),
        ("Fano plane", AvoiderEnforcer::numbered(7, fano), [(E, 26), (A, 1)]),
        ("Rex 3x3", AvoiderEnforcer::reverse_hex(3, 3), [(E, 35), (A, 1)]),
        ("Rex 4x4", AvoiderEnforcer::reverse_hex(4, 4), [(A, 180), (E, 1_035)]),
        ("Rex 5x5", AvoiderEnforcer::reverse_hex(5, 5), [(E, 397_522), (A, 27_226)]),
        ("3 terms in 1..7", AvoiderEnforcer::progressions(7, 3), [(E, 16), (A, 5)]),
        ("3 terms in 1..8", AvoiderEnforcer::progressions(8, 3), [(E, 56), (E, 17)]),
        ("3 terms in 1..16", AvoiderEnforcer::progressions(16, 3), [(E, 1_662), (E, 549)]),
        ("4 terms in 1..15", AvoiderEnforcer::progressions(15, 4), [(E, 11_852), (A, 1_340)]),
        ("4 terms in 1..16", AvoiderEnforcer::progressions(16, 4), [(E, 46_779), (E, 11_852)]),
        ("4 terms in 1..20", AvoiderEnforcer::progressions(20, 4), [(E, 508_894), (E, 116_728)]),
    ]
    .map(|(name, game, known)| (name, game.unwrap(), known))
    .into()
}

#[test]
fn standard_games_take_fewer_nodes_than_the_reference() {
    let (mut ours, mut theirs) = (0, 0);
    for (name, game, known) in table() {
        print!("{name:18} {:3} cells {:3} sets", game.cells().len(), game.sets().len());
        for (first, (winner, nodes)) in Player::BOTH.into_iter().zip(known) {
            let solution = Solver::new(&game.clone().with_first(first)).solve().unwrap();
            assert_eq!(solution.outcome, Outcome::Win(winner), "{name}, {first:?}");
            print!(" {:8} nodes", solution.stats.nodes);
            (ours, theirs) = (ours + solution.stats.nodes, theirs + nodes);
        }
        println!();
    }
    println!("{ours} nodes in all, against {theirs}");
    assert!(ours <= theirs);
}

#[test]
fn the_generators_give_the_known_sizes() {
    let sizes = table().into_iter().map(|(_, game, _)| (game.cells().len(), game.sets().len()));
    #[rustfmt::skip]
    let known = [
        (6, 4), (10, 10), (15, 20), (21, 35), (28, 56), (9, 8), (16, 10), (25, 12), (27, 49), (7, 7),
        (9, 11), (16, 54), (25, 365), (7, 9), (8, 12), (16, 56), (15, 30), (16, 35), (20, 57),
    ];
    assert_eq!(Vec::from_iter(sizes), known);
}

#[test]
fn the_chains_of_the_small_hex_board() {
    let game = AvoiderEnforcer::reverse_hex(3, 3).unwrap();
    let digits = |set: &[avoider_enforcer::Cell]| set.iter().fold(0, |n, c| n * 10 + c.index() + 1);
    let mut chains: Vec<_> = game.sets().map(digits).collect();
    chains.sort();
    assert_eq!(chains, [147, 247, 257, 258, 357, 358, 368, 369, 1458, 2569, 14569]);
}

/// Lagarias and Sleator. Size 5 is in the table.
#[test]
fn the_first_player_wins_reverse_hex_exactly_on_even_boards() {
    for size in 1..=4 {
        for first in Player::BOTH {
            let game = AvoiderEnforcer::reverse_hex(size, size).unwrap().with_first(first);
            assert_eq!(winner(&game) == first, size % 2 == 0);
        }
    }
}

/// Evans: on an even board the acute corner wins.
#[test]
fn the_openings_of_reverse_hex() {
    let losing = |size| {
        let game = AvoiderEnforcer::reverse_hex(size, size).unwrap();
        let moves = Solver::new(&game).all_moves(&game.start()).unwrap();
        let losing = moves.into_iter().filter(|&(_, outcome)| outcome == Outcome::Win(E));
        losing.map(|(cell, _)| game.name(cell).to_owned()).collect::<Vec<_>>()
    };
    assert!(!losing(2).contains(&"a1".to_owned()));
    assert_eq!(losing(4), ["c2", "b3"]);
}

#[test]
fn the_sides_that_are_further_apart_win_reverse_hex() {
    for (short, long) in [(2, 3), (2, 4), (3, 4), (3, 5), (4, 5)] {
        for first in Player::BOTH {
            assert_eq!(
                winner(&AvoiderEnforcer::reverse_hex(long, short).unwrap().with_first(first)),
                A
            );
            assert_eq!(
                winner(&AvoiderEnforcer::reverse_hex(short, long).unwrap().with_first(first)),
                E
            );
        }
    }
}

#[test]
fn progressions_pass_from_the_avoider_to_the_enforcer() {
    for (terms, counts, last_loses) in [(3, 3..=16, 5..=7), (4, 10..=20, 11..=15)] {
        for count in counts {
            for first in Player::BOTH {
                let game = AvoiderEnforcer::progressions(count, terms).unwrap().with_first(first);
                let expected = match count {
                    _ if last_loses.contains(&count) => game.last_player().opponent(),
                    _ if count < *last_loses.start() => A,
                    _ => E,
                };
                assert_eq!(winner(&game), expected, "{terms} terms in 1..{count}");
            }
        }
    }
}

#[test]
fn two_disjoint_pairs_are_avoided() {
    let game = AvoiderEnforcer::numbered(4, [[1, 2], [3, 4]]).unwrap();
    assert_eq!(Player::BOTH.map(|first| winner(&game.clone().with_first(first))), [A, A]);
}

fn edges_of(vertices: usize) -> Vec<(usize, usize)> {
    (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))).collect()
}

#[test]
fn a_spanning_tree_of_k4_or_k5_is_enforced() {
    for vertices in [4, 5] {
        let edges = edges_of(vertices);
        let members = |mask: u32| (1..=edges.len()).filter(move |edge| mask >> (edge - 1) & 1 == 1);
        let spans = |&mask: &u32| {
            let grow = |reached: u32, edge: usize| {
                let ends = 1 << edges[edge - 1].0 | 1 << edges[edge - 1].1;
                if reached & ends == 0 { reached } else { reached | ends }
            };
            (0..vertices).fold(1, |reached, _| members(mask).fold(reached, grow)) + 1
                == 1 << vertices
        };
        let trees =
            (0..1_u32 << edges.len()).filter(|mask| mask.count_ones() as usize == vertices - 1);
        let game =
            AvoiderEnforcer::numbered(edges.len(), trees.filter(spans).map(members)).unwrap();
        assert_eq!(game.sets().len(), vertices.pow(vertices as u32 - 2));
        assert_eq!(Player::BOTH.map(|first| winner(&game.clone().with_first(first))), [E, E]);
    }
}

/// If the avoider is last she wins exactly on matchings. Otherwise she loses exactly on graphs with
/// two disjoint paths of 3 vertices, a 4-cycle, or a triangle with a pendant edge at each corner.
#[test]
fn sets_of_two_cells_follow_their_classification() {
    let edges = edges_of(6);
    let mut orders = vec![vec![]];
    for vertex in 0..6 {
        let insert = |order: Vec<usize>| {
            (0..=vertex).map(move |at| [&order[..at], &[vertex], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(insert).collect();
    }
    let copies = |patterns: &[&[(usize, usize)]]| -> Vec<u32> {
        let bit = |a: usize, b: usize| {
            1 << edges.iter().position(|&e| e == (a.min(b), a.max(b))).unwrap()
        };
        let placed = |pattern: &[(usize, usize)], order: &[usize]| {
            pattern.iter().map(|&(a, b)| bit(order[a], order[b])).sum()
        };
        patterns.iter().flat_map(|p| orders.iter().map(|order| placed(p, order))).collect()
    };
    let if_she_is_last = copies(&[&[(0, 1), (1, 2)]]);
    let if_he_is_last = copies(&[
        &[(0, 1), (1, 2), (3, 4), (4, 5)],
        &[(0, 1), (1, 2), (2, 3), (3, 0)],
        &[(0, 1), (1, 2), (2, 0), (0, 3), (1, 4), (2, 5)],
    ]);
    // Any graph with more than 7 edges holds a 4-cycle.
    for graph in (0..1_u32 << 15).filter(|graph| graph.count_ones() <= 8) {
        let sets =
            (0..15).filter(|e| graph >> e & 1 == 1).map(|e| [edges[e].0 + 1, edges[e].1 + 1]);
        let game = AvoiderEnforcer::numbered(6, sets).unwrap();
        for (first, fatal) in [(E, &if_she_is_last), (A, &if_he_is_last)] {
            let is_enforced = fatal.iter().any(|copy| copy & !graph == 0);
            assert_eq!(winner(&game.clone().with_first(first)) == E, is_enforced, "{game}");
        }
    }
}
