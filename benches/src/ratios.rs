//! Each game beside its C++ baseline, on one thread.
//!
//! The seeded instances of one shape count as one row, by their geometric mean.

use avoider_enforcer::AvoiderEnforcer;
use paintbucket_core::Paintbucket;
use pspace_benches::{Result, games};

use crate::{
    baseline::Baseline,
    run::{compare, solve},
};

/// The size of the baselines' tables.
const MIB: usize = 256;
const SEEDS: u64 = 6;

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn over_seeds(ratio: impl Fn(u64) -> Result<f64>) -> Result<f64> {
    Ok(geometric_mean(&(0..SEEDS).map(ratio).collect::<Result<Vec<_>>>()?))
}

/// One game with a shortcut would carry a mean.
fn print_median(game: &str, mut ratios: Vec<f64>) {
    ratios.sort_by(f64::total_cmp);
    let middle = &ratios[(ratios.len() - 1) / 2..=ratios.len() / 2];
    println!("{game}: {:.2}x (median)\n", geometric_mean(middle));
}

pub(crate) fn paintbucket(
    checkerboards: &[(usize, usize)],
    noisy: &[(usize, usize, f64)],
) -> Result<()> {
    let baseline = Baseline::build("paintbucket")?;
    let ratio = |name: String, game: Paintbucket| {
        let theirs = baseline.solve("black", &game.board().to_string())?;
        compare(&name, &solve(&game, 1, MIB)?, &theirs)
    };
    let mut ratios = Vec::new();
    for &(rows, columns) in checkerboards {
        let game = games::checkerboard(rows, columns);
        ratios.push(ratio(format!("checkerboard {rows}x{columns}"), game)?);
    }
    for &(rows, columns, noise) in noisy {
        ratios.push(over_seeds(|seed| {
            let game = games::noisy(rows, columns, noise, seed);
            ratio(format!("noisy {rows}x{columns}, seed {seed}"), game)
        })?);
    }
    print_median("Paintbucket", ratios);
    Ok(())
}

pub(crate) fn atropos() -> Result<()> {
    let (baseline, mut ratios) = (Baseline::build("atropos")?, Vec::new());
    for (size, reach) in [(7, "1"), (8, "1"), (6, "2"), (6, "inf")] {
        let game = games::empty_atropos(size, reach);
        let rows: String = game.to_string().lines().filter(|line| !line.contains(':')).collect();
        let theirs = baseline.solve(if reach == "inf" { "0" } else { reach }, &rows)?;
        let name = format!("Atropos {size}, k = {reach}");
        ratios.push(compare(&name, &solve(&game, 1, MIB)?, &theirs)?);
    }
    print_median("Atropos", ratios);
    Ok(())
}

pub(crate) fn avoider_enforcer() -> Result<()> {
    let baseline = Baseline::build("avoider-enforcer")?;
    let ratio = |name: &str, game: AvoiderEnforcer| {
        let theirs = baseline.solve("avoider", &game.to_string())?;
        compare(name, &solve(&game, 1, MIB)?, &theirs)
    };
    let random =
        |seed| ratio(&format!("48 sets of 22 cells, seed {seed}"), games::hypergraph(22, 48, seed));
    let ratios = [
        ratio("triangles of K8", games::triangles(8))?,
        ratio("4-term progressions to 24", AvoiderEnforcer::progressions(24, 4)?)?,
        ratio("Reverse Hex 5x5", AvoiderEnforcer::reverse_hex(5, 5)?)?,
        over_seeds(random)?,
    ];
    print_median("Avoider-enforcer", ratios.into());
    Ok(())
}
