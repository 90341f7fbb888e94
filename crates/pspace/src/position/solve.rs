//! Solving a position whose type is known: at once, or in tasks.

use std::{any::Any, io::Write};

use census::Split;
use qbf::Qbf;
use solver_engine::{Guide, Solver, certificate::Proof};

use crate::{
    CertificateSize, Error, JournalTotals, ListedGame, MoveWinner, Result, Search, Searcher,
    Solution, SolveOptions,
};

/// A certificate or a journal is of the game's start, so with those `state` must be the start.
/// The certificate goes to `out`, if there is one.
pub(super) fn solve<G: ListedGame>(
    game: &G,
    state: &G::State,
    options: &SolveOptions,
    search: &Search,
    out: Option<&mut dyn Write>,
) -> Result<Solution> {
    let message = "--nimber applies only to flag-coloring, in normal play";
    Error::unless(!options.nimber || G::COLUMN == "nimber", message)?;
    let message = "certificates in AIGER (.aag, .aig) are only for qbf, in normal play";
    Error::unless(!options.functions || (game as &dyn Any).is::<Qbf>(), message)?;
    if let Some(journal) = &options.journal {
        Error::unless(!options.asks_for_more(), "a journal gives only the winner and a move")?;
        Error::unless(
            !search.is_shared(),
            "--share keeps results on its server, and takes no --journal",
        )?;
        let split = Split::new(search.solver(game, &search.new_table()?));
        let split = options.task_nodes.into_iter().fold(split, Split::task_nodes);
        let mut split = split.journal(journal).map_err(|e| Error::of_run(e, Some(journal)))?;
        let found = split.solve(&search.budget);
        let found = found.map_err(|e| Error::of_run(e, Some(journal)).unsolved(split.stats()))?;
        let census::Totals { tasks, nodes, elapsed, .. } = split.totals();
        let journal = Some(JournalTotals { tasks, nodes, seconds: elapsed.as_secs_f64() });
        let solution = Solution::new(game, state, found.outcome, found.best_move);
        return Ok(Solution { journal, work: split.stats().into(), ..solution });
    }

    let mut searcher = Searcher::new(game, search);
    (searcher.is_shortest, searcher.wants_nimber) = (options.shortest, options.nimber);
    searcher.wants_functions = options.functions;
    if search.is_shared() {
        // A server that cannot be used is an error, however small the position.
        searcher.solver()?;
    }
    let solution = game.solve(state, &mut searcher);
    let mut solution = solution.map_err(|error| error.unsolved(searcher.stats()))?;
    // The winner is known, so nothing that fails from here on may lose it.
    let add_extras = || {
        // A game with a solver of its own has not looked for the length.
        if options.shortest && solution.plies.is_none() && solution.error.is_none() {
            solution.plies = match game.guide().plies_left(game, state) {
                None => searcher.solver()?.shortest(state)?.plies,
                fixed => fixed,
            };
        }
        if options.all_moves {
            solution.moves = Some(all_moves(game, state, &mut searcher)?);
        }
        if options.line {
            solution.line = Some(best_line(game, state, &mut searcher)?);
        }
        if options.certificate {
            const UNFINISHED: &str = "the position is solved, but its certificate is not finished";
            let proof = certify(searcher.solver()?, options.rules_only, out, &mut solution);
            proof.map_err(|error| error.context(UNFINISHED))?;
        }
        Ok(())
    };
    let error = add_extras().err().or(solution.error);
    Ok(Solution { error, work: searcher.stats().into(), ..solution })
}

fn certify<G: ListedGame>(
    solver: &mut Solver<'_, G, G::Guide>,
    rules_only: bool,
    out: Option<&mut dyn Write>,
    solution: &mut Solution,
) -> Result<()> {
    let (positions, bytes) = if let Some(out) = out {
        let proof = if rules_only { Proof::RulesOnly } else { Proof::Outcome };
        let written = solver.write_certificate(proof, out)?;
        (written.positions, written.bytes)
    } else {
        let make = if rules_only { Solver::certificate_from_rules } else { Solver::certificate };
        let proof = solution.certificate.insert(make(solver)?);
        (proof.positions(), proof.as_str().len() as u64)
    };
    solution.certificate_size = Some(CertificateSize { positions, bytes });
    Ok(())
}

pub(super) fn all_moves<G: ListedGame>(
    game: &G,
    state: &G::State,
    searcher: &mut Searcher<'_, G>,
) -> Result<Vec<MoveWinner>> {
    let name =
        |(mv, end)| MoveWinner { mv: game.write_move(state, mv), winner: game.outcome_name(end) };
    Ok(searcher.solver()?.all_moves(state)?.into_iter().map(name).collect())
}

pub(super) fn best_line<G: ListedGame>(
    game: &G,
    state: &G::State,
    searcher: &mut Searcher<'_, G>,
) -> Result<Vec<String>> {
    let (mut now, mut line) = (state.clone(), Vec::new());
    let find = if searcher.is_shortest { Solver::shortest_line } else { Solver::best_line };
    for mv in find(searcher.solver()?, state)? {
        line.push(game.write_move(&now, mv));
        now = game.apply(&now, mv);
    }
    Ok(line)
}
