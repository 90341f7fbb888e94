//! Won positions, with the size of the proof after each move.

use std::marker::PhantomData;

use fastrand::Rng;
use paintbucket_core::{Colour, Grid, Paintbucket};
use solver_engine::{Budget, Error, Game, MoveList, Outcome, Player, Solver, Status, Table};

use crate::dense::{Dense, DenseGame, Knowledge, features::FEATURES};

type Position = Dense<u64, 64>;
const GAME: DenseGame<u64, 64> = DenseGame(PhantomData);

/// The benchmarks' shapes are left out, so that they judge the networks fairly.
const SHAPES: [(usize, usize); 12] = [
    (3, 17),
    (4, 12),
    (4, 17),
    (5, 10),
    (5, 13),
    (6, 8),
    (6, 11),
    (7, 8),
    (7, 10),
    (7, 12),
    (8, 11),
    (9, 11),
];
/// A move whose proof is this many times the smallest so far is not measured further.
const PATIENCE: u64 = 3;
const MOST_SAMPLES_OF_A_SIZE: usize = 4000;

pub(crate) struct Sample {
    pub size: u32,
    pub fits_16: bool,
    /// Positions with large proofs matter more.
    pub weight: f32,
    /// Each move's features and merit: 1 for the smallest proof, down to 0 for a loss.
    pub moves: Vec<([f32; FEATURES], f32)>,
}

fn board(rng: &mut Rng) -> Option<Position> {
    let (rows, columns) = SHAPES[rng.usize(..SHAPES.len())];
    let grid = Grid::noisy(rows, columns, 0.12 * rng.f64().powi(2), rng.u64(..)).ok()?;
    let graph = Paintbucket::new(grid).board().to_graph().contracted();
    let mover = Colour::black_if(rng.bool());
    let side =
        |colour| Vec::from_iter(graph.vertices().filter(|&v| graph.colour(v) == Some(colour)));
    let sides = [side(mover), side(mover.opposite())];
    let mut rows = [[0; 64]; 2];
    for (side, vertices) in sides.iter().enumerate() {
        for (index, &vertex) in vertices.iter().enumerate() {
            let bit = |other| sides[1 - side].binary_search(&other).map_or(0, |place| 1 << place);
            rows[side][index] = graph.neighbours(vertex).map(bit).sum();
        }
    }
    Some(Dense::new(rows, sides.map(|side| side.len()), Player::First))
}

fn size(position: &Position) -> u32 {
    position.counts().iter().sum()
}

fn ordered_moves(position: &Position, knowledge: &Knowledge) -> Vec<u8> {
    let mut moves = MoveList::new();
    knowledge.order(position, &mut moves);
    moves.into_vec()
}

/// Plays until at most `wanted` vertices are left and it is the prover's turn. The prover makes the
/// networks' best moves, and the other player any, as in a proof.
fn descend(wanted: u32, knowledge: &Knowledge, rng: &mut Rng) -> Option<(Position, Player)> {
    let (mut position, prover) = (board(rng)?, Player::BOTH[rng.usize(..2)]);
    loop {
        let is_prover = GAME.status(&position) == Status::Turn(prover);
        if is_prover && size(&position) <= wanted {
            return (size(&position) + 2 > wanted).then_some((position, prover));
        }
        let moves = ordered_moves(&position, knowledge);
        let rank = moves.len() as f64
            * if is_prover { 0.3 * rng.f64().powi(4) } else { rng.f64().powi(2) };
        position = position.play(*moves.get(rank as usize)?);
    }
}

/// The nodes that it takes to prove a win for `prover`, if there is one within `limit`.
fn proof_size(
    (position, prover): (&Position, Player),
    limit: u64,
    knowledge: &Knowledge,
    spent: &mut u64,
) -> Result<Option<u64>, Error> {
    let table = Table::with_entries(limit.min(1 << (size(position) / 3 + 4)) as usize)?;
    let budget = Budget::new().max_nodes(limit);
    let mut solver = Solver::with_guide(&GAME, knowledge.clone()).table(&table).budget(budget);
    let is_won = solver.outcome(position) == Ok(Outcome::Win(prover));
    *spent += solver.stats().nodes;
    Ok(is_won.then_some(solver.stats().nodes))
}

/// Samples of `size` vertices or one fewer, for about `nodes` nodes of search.
pub(crate) fn draw(
    size: u32,
    nodes: u64,
    knowledge: &Knowledge,
    rng: &mut Rng,
) -> Result<Vec<Sample>, Error> {
    let (mut samples, mut spent) = (Vec::new(), 0);
    while spent < nodes && samples.len() < MOST_SAMPLES_OF_A_SIZE {
        let Some((position, prover)) = descend(size, knowledge, rng) else { continue };
        let Some(mut best) = proof_size((&position, prover), nodes / 50, knowledge, &mut spent)?
        else {
            continue;
        };
        let mut proofs = Vec::new();
        for mv in ordered_moves(&position, knowledge) {
            let proof =
                proof_size((&position.play(mv), prover), PATIENCE * best, knowledge, &mut spent)?;
            best = best.min(proof.unwrap_or(best));
            proofs.push((usize::from(mv), proof));
        }
        let features = position.describe_moves(true).features;
        let merit = |proof: u64| ((best + 1) as f32 / (proof + 1) as f32).powi(2);
        let describe = |&(lane, proof): &(usize, Option<u64>)| {
            (features.map(|feature| f32::from(feature[lane])), proof.map_or(0.0, merit))
        };
        if proofs.iter().any(|(_, proof)| proof.is_some()) && best > 1 {
            let fits_16 = position.counts().iter().all(|&count| count <= 16);
            let moves = proofs.iter().map(describe).collect();
            samples.push(Sample { size, fits_16, weight: (best as f32).sqrt(), moves });
        }
    }
    // The sizes with few samples get some of their share back.
    let total: f32 = samples.iter().map(|sample| sample.weight).sum();
    let scale = (MOST_SAMPLES_OF_A_SIZE as f32 * samples.len() as f32)
        .sqrt()
        .min(3.0 * samples.len() as f32)
        / total;
    samples.iter_mut().for_each(|sample| sample.weight *= scale);
    Ok(samples)
}
