//! Each game beside its C++ baseline, on one thread.
//!
//! No tuning saw the positions that the means are taken over. Where a game has a first player, that
//! alternates from one position to the next.

use atropos::Atropos;
use avoider_enforcer::AvoiderEnforcer;
use paintbucket_core::Paintbucket;
use pspace_benches::{Result, games};
use solver_engine::{Notation, Player};

use crate::{
    baseline::Baseline,
    run::{Run, compare, geometric_mean, solve},
};

/// The size of the baselines' tables.
const MIB: usize = 256;
/// A position that the baseline solves sooner than this measures only start-up, and is left out.
const MIN_SECONDS: f64 = 0.02;
const FIRST_SEED: u64 = 1000;

/// A game that has a baseline.
trait Compared: solver_engine::Guided + Notation {
    fn theirs(&self, baseline: &Baseline) -> Result<Run>;
}

impl Compared for Paintbucket {
    fn theirs(&self, baseline: &Baseline) -> Result<Run> {
        baseline.solve(self.player_name(self.first()), &self.board().to_string())
    }
}

impl Compared for Atropos {
    fn theirs(&self, baseline: &Baseline) -> Result<Run> {
        let rows: String = self.to_string().lines().filter(|line| !line.contains(':')).collect();
        baseline.solve(&self.reach().limit().unwrap_or(0).to_string(), &rows)
    }
}

impl Compared for AvoiderEnforcer {
    fn theirs(&self, baseline: &Baseline) -> Result<Run> {
        baseline.solve(self.player_name(self.first()), &self.to_string())
    }
}

/// Prints a row for each of the `games` and one for them all, and returns their ratios.
fn group<G: Compared>(
    baseline: &Baseline,
    title: &str,
    games: impl IntoIterator<Item = (String, G)>,
) -> Result<Vec<f64>> {
    let mut ratios = Vec::new();
    for (name, game) in games {
        let theirs = game.theirs(baseline)?;
        if theirs.seconds >= MIN_SECONDS {
            ratios.push(compare(&name, &solve(&game, 1, MIB)?, &theirs)?);
        }
    }
    summarise(title, &ratios);
    Ok(ratios)
}

/// The median shows whether a few positions carry the mean.
fn summarise(title: &str, ratios: &[f64]) {
    let mut sorted = ratios.to_vec();
    sorted.sort_by(f64::total_cmp);
    let (Some(least), Some(most)) = (sorted.first(), sorted.last()) else { return };
    let median = geometric_mean(&sorted[(sorted.len() - 1) / 2..=sorted.len() / 2]);
    let (mean, count) = (geometric_mean(ratios), ratios.len());
    println!("{title}: {mean:.1}x over {count} ({least:.1} to {most:.1}, median {median:.1})\n");
}

/// Each of the `shapes` so many `times`, with a seed of its own and a first player.
fn seeded<T: Copy, const N: usize>(
    shapes: [T; N],
    times: usize,
) -> impl Iterator<Item = (T, u64, Player)> {
    let all = shapes.into_iter().flat_map(move |shape| std::iter::repeat_n(shape, times));
    all.zip(FIRST_SEED..).map(|(shape, seed)| (shape, seed, Player::BOTH[seed as usize % 2]))
}

pub(crate) fn paintbucket() -> Result<()> {
    let baseline = Baseline::build("paintbucket")?;
    let checkerboards =
        seeded([(8, 8), (4, 14), (3, 19), (5, 12)], 1).map(|((rows, columns), _, first)| {
            (
                format!("checkerboard {rows}x{columns}"),
                games::checkerboard(rows, columns).with_first(first),
            )
        });
    let noisy = seeded([(9, 9, 0.1), (10, 10, 0.18), (5, 16, 0.12)], 2).map(
        |((rows, columns, noise), seed, first)| {
            (
                format!("noisy {rows}x{columns}"),
                games::noisy(rows, columns, noise, seed).with_first(first),
            )
        },
    );
    let graphs = seeded([(23, 12), (24, 24), (23, 40)], 2).map(|((a_side, extra), seed, first)| {
        let name = format!("{} vertices, {} edges", 2 * a_side, 2 * a_side - 1 + extra);
        (name, games::bipartite(a_side, extra, seed).with_first(first))
    });
    let ratios = [
        group(&baseline, "Checkerboards", checkerboards)?,
        group(&baseline, "Noisy grids", noisy)?,
        group(&baseline, "Random graphs", graphs)?,
    ];
    summarise("Paintbucket", &ratios.concat());
    Ok(())
}

pub(crate) fn atropos() -> Result<()> {
    let baseline = Baseline::build("atropos")?;
    let begun = |reach: &'static str, shapes: [(u32, usize, &'static str); 4]| {
        let games = seeded(shapes, 3).map(|((size, coloured, spread), seed, _)| {
            let game = games::begun_atropos(size, reach, (coloured, spread), seed);
            (format!("size {size}, {} empty", game.board().empty_nodes().len()), game)
        });
        // A random line may end early, and leave a board that is far too open.
        let most = shapes
            .iter()
            .map(|&(size, coloured, _)| (size * (size + 1) / 2) as usize - coloured)
            .max();
        let games = games.filter(|(_, game)| Some(game.board().empty_nodes().len()) <= most);
        group(&baseline, &format!("k = {reach}"), games)
    };
    let finite = [
        begun("1", [(7, 1, "1"), (8, 5, "1"), (8, 4, "inf"), (9, 11, "inf")])?,
        begun("2", [(6, 1, "1"), (7, 7, "1"), (7, 6, "inf"), (8, 14, "inf")])?,
    ];
    summarise("Atropos with finite reach", &finite.concat());
    begun("inf", [(6, 3, "1"), (7, 9, "1"), (7, 8, "inf"), (8, 16, "inf")]).map(drop)
}

pub(crate) fn avoider_enforcer() -> Result<()> {
    let shapes = [(22, 48, 4, 5), (23, 36, 4, 4), (25, 30, 3, 5), (21, 100, 5, 6), (22, 70, 4, 7)];
    let random = seeded(shapes, 4).map(|((cells, sets, smallest, largest), seed, first)| {
        let game = AvoiderEnforcer::random(cells, sets, smallest..=largest, seed)?;
        Ok((format!("{sets} sets of {cells} cells"), game.with_first(first)))
    });
    let random = random.collect::<Result<Vec<_>>>()?;
    group(&Baseline::build("avoider-enforcer")?, "Avoider-enforcer", random).map(drop)
}

/// Well-known positions, some of which tuning has seen.
pub(crate) fn standard() -> Result<()> {
    let board = [("checkerboard 8x9".into(), games::checkerboard(8, 9))];
    group(&Baseline::build("paintbucket")?, "Paintbucket", board)?;
    let empty = [(7, "1"), (8, "1"), (6, "2"), (6, "inf")]
        .map(|(size, k)| (format!("Atropos {size}, k = {k}"), games::empty_atropos(size, k)));
    group(&Baseline::build("atropos")?, "Atropos", empty)?;
    let families = [
        ("triangles of K8".into(), games::triangles(8)),
        ("4-term progressions to 24".into(), AvoiderEnforcer::progressions(24, 4)?),
        ("Reverse Hex 5x5".into(), AvoiderEnforcer::reverse_hex(5, 5)?),
    ];
    group(&Baseline::build("avoider-enforcer")?, "Avoider-enforcer", families).map(drop)
}
