//! Won positions, with the size of the proof after each move.

use std::{marker::PhantomData, sync::Mutex};

use fastrand::Rng;
use paintbucket_core::{Colour, Grid};
use solver_engine::{
    Budget, Effort, Error, Game, Guide, Interrupt, Key, MoveList, Outcome, Player, Previews,
    Search, Solver, Status, Table,
};

use crate::dense::{Dense, DenseGame, Knowledge, features::FEATURES};

pub(crate) type Position = Dense<u64, 64>;
pub(crate) const GAME: DenseGame<u64, 64> = DenseGame(PhantomData);

/// The benchmarks' shapes are left out, so that they judge the networks fairly.
const HELD_OUT: [(usize, usize); 5] = [(8, 8), (8, 9), (4, 14), (9, 9), (9, 10)];
/// A move whose proof is this many times the smallest so far is not measured further.
const PATIENCE: u64 = 2;
const MOST_SAMPLES_OF_A_SIZE: usize = 6000;

pub(crate) struct Sample {
    pub size: u32,
    /// Positions with large proofs matter more.
    pub weight: f32,
    /// Each move's features and merit: 1 for the smallest proof, down to 0 for a loss.
    pub moves: Vec<([f32; FEATURES], f32)>,
}

/// A noisy checkerboard of at least `pixels` pixels; often of just that many, so that the networks
/// see openings too.
fn board(pixels: u32, rng: &mut Rng) -> Option<Position> {
    let pixels = f64::from(pixels) + 44.0 * rng.f64().powi(2);
    let rows = rng.usize(3..=pixels.sqrt() as usize).max(rng.usize(3..=pixels.sqrt() as usize));
    let columns = (pixels / rows as f64).round() as usize;
    if HELD_OUT.contains(&(rows, columns)) {
        return None;
    }
    let grid = Grid::noisy(rows, columns, 0.12 * rng.f64().powi(2), rng.u64(..)).ok()?;
    Some(start(&grid, Colour::black_if(rng.bool())))
}

pub(crate) fn start(grid: &Grid, mover: Colour) -> Position {
    let graph = grid.to_graph().contracted();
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
    Dense::new(rows, sides.map(|side| side.len()), Player::First)
}

pub(crate) fn size(position: &Position) -> u32 {
    position.counts().iter().sum()
}

fn ordered_moves(position: &Position, knowledge: &Knowledge) -> Vec<u8> {
    let mut moves = MoveList::new();
    knowledge.order(position, &mut moves);
    moves.into_vec()
}

/// A position of at most `most` vertices, after play in which both sides keep near the networks'
/// best moves, so that it is seldom one-sided.
pub(crate) fn opening(most: u32, knowledge: &Knowledge, rng: &mut Rng) -> Position {
    loop {
        let mut position = board(most, rng);
        while let Some(large) = position.filter(|position| size(position) > most) {
            let moves = ordered_moves(&large, knowledge);
            let rank = 0.7 * moves.len() as f64 * rng.f64().powi(2);
            position = moves.get(rank as usize).map(|&mv| large.play(mv));
        }
        if let Some(position) = position {
            return position;
        }
    }
}

/// The tuned search, noting the positions whose moves it orders.
struct Recorder<'a>(&'a Knowledge, &'a Mutex<Vec<Position>>);

impl Guide<DenseGame<u64, 64>> for Recorder<'_> {
    fn key(&self, game: &DenseGame<u64, 64>, position: &Position, key: &mut Key) {
        self.0.key(game, position, key);
    }

    fn decide(&self, game: &DenseGame<u64, 64>, position: &Position) -> Option<Outcome> {
        self.0.decide(game, position)
    }

    fn moves(&self, game: &DenseGame<u64, 64>, position: &Position, out: &mut MoveList<u8>) {
        self.1.lock().iter_mut().for_each(|seen| seen.push(*position));
        self.0.moves(game, position, out);
    }

    fn preview(&self, game: &DenseGame<u64, 64>, position: &Position, out: &mut Previews<'_, u8>) {
        self.0.preview(game, position, out);
    }

    fn effort(&self, _: &DenseGame<u64, 64>, _: &Position) -> Effort {
        Effort::Heavy
    }

    /// Only the top of the search is noted, which is all that is needed and far quicker.
    fn hand_over(
        &self,
        _: &DenseGame<u64, 64>,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let top = self.1.lock().ok().and_then(|seen| seen.first().map(size));
        let is_deep = top.is_some_and(|top| size(position) + 14 < top);
        is_deep.then(|| self.0.solve(position, search)).transpose()
    }
}

/// A few positions of about `wanted` vertices that a search meets below a larger one. These are
/// much harder than the positions of random play.
fn encounters(
    wanted: u32,
    knowledge: &Knowledge,
    rng: &mut Rng,
    spent: &mut u64,
) -> Result<Vec<Position>, Error> {
    let (root, seen) = (
        opening(if wanted > 38 { wanted + 1 } else { (wanted + 12).min(46) }, knowledge, rng),
        Mutex::default(),
    );
    if wanted > 38 {
        return Ok(Vec::from_iter((size(&root) + 3 > wanted).then_some(root)));
    }
    let mut solver = Solver::with_guide(&GAME, Recorder(knowledge, &seen))
        .table(&Table::with_entries(1 << (size(&root) / 3 + 3))?);
    solver.outcome(&root)?;
    *spent += solver.stats().nodes;
    let mut seen = seen.into_inner().unwrap_or_default();
    seen.retain(|position| size(position) / 2 == wanted / 2);
    rng.shuffle(&mut seen);
    seen.truncate(24);
    Ok(seen)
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

/// A sample, if the player to move wins.
fn label(
    position: &Position,
    limit: u64,
    knowledge: &Knowledge,
    spent: &mut u64,
) -> Result<Option<Sample>, Error> {
    let Status::Turn(prover) = GAME.status(position) else { return Ok(None) };
    let Some(mut best) = proof_size((position, prover), limit, knowledge, spent)? else {
        return Ok(None);
    };
    let mut proofs = Vec::new();
    for mv in ordered_moves(position, knowledge) {
        let proof = proof_size((&position.play(mv), prover), PATIENCE * best, knowledge, spent)?;
        best = best.min(proof.unwrap_or(best));
        proofs.push((usize::from(mv), proof));
    }
    let features = position.describe_moves(true).features;
    let merit = |proof: u64| ((best + 1) as f32 / (proof + 1) as f32).powf(1.5);
    let describe = |&(lane, proof): &(usize, Option<u64>)| {
        (features.map(|feature| f32::from(feature[lane])), proof.map_or(0.0, merit))
    };
    let moves = proofs.iter().map(describe).collect();
    let is_useful = best > 1 && proofs.iter().any(|(_, proof)| proof.is_some());
    Ok(is_useful.then(|| Sample { size: size(position), weight: (best as f32).sqrt(), moves }))
}

/// Samples of about `size` vertices, for about `nodes` nodes of search.
pub(crate) fn draw(
    size: u32,
    nodes: u64,
    knowledge: &Knowledge,
    rng: &mut Rng,
) -> Result<Vec<Sample>, Error> {
    let (mut samples, mut spent) = (Vec::new(), 0);
    while spent < nodes && samples.len() < MOST_SAMPLES_OF_A_SIZE {
        for position in encounters(size, knowledge, rng, &mut spent)? {
            samples.extend(label(&position, nodes / 100, knowledge, &mut spent)?);
        }
    }
    // The sizes with few samples get some of their share back.
    let boost = (MOST_SAMPLES_OF_A_SIZE as f32 / samples.len() as f32).sqrt().min(3.0);
    let mean = samples.iter().map(|sample| sample.weight).sum::<f32>() / samples.len() as f32;
    samples.iter_mut().for_each(|sample| sample.weight *= boost / mean);
    Ok(samples)
}
