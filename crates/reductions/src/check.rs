//! The checks that apply to every reduction.

use std::{collections::HashSet, hash::Hash};

use solver_engine::{Budget, Guided, Notation, Player};

use crate::{
    Counterexample, Error, Reduction,
    checker::{Checker, Coverage, Plays, Stop},
};

/// Checks everything that a [`Reduction`] claims about one instance, and says how much that was.
///
/// In *intended play*, both players make any source moves and otherwise follow the proof's advice:
///
/// - The two games have the same winner at every position that is not part-way through a source move.
/// - Every legal source move has a [`lift`](Reduction::lift), which is legal, is played by the right
///   player, and comes to [mean](Reduction::follow) that move.
/// - All [advice](Reduction::advise) is legal, and so is every source move that `follow` reports.
///
/// Then the source's winner plays the carried strategy, with every winning choice of source moves,
/// against every legal reply. It has to win each such play. Where the advice is to search, the
/// position has to be won. In a drawn game both players' strategies have to hold the draw.
///
/// This visits every position of those plays, so it suits small instances; for larger ones there is
/// [`check_reduction_within`]. `budget` is for the whole call, and each position counts as a node. The
/// words of `describe` are not checked.
///
/// # Errors
///
/// The outer error says that there is no verdict: `budget` ran out, or there are more positions than
/// [`Oracle::MAX_POSITIONS`](solver_engine::Oracle::MAX_POSITIONS). The inner one is a fault of the
/// reduction.
///
/// # Examples
///
/// ```
/// # #[cfg(feature = "avoider-enforcer-to-paintbucket")] {
/// use reductions::{Gk, check_reduction};
/// use solver_engine::Budget;
///
/// let game = "cells: a b\na\nb".parse()?;
/// let coverage = check_reduction(&Gk::new(&game)?, &Budget::new())??;
/// assert_eq!((coverage.source_moves, coverage.left_to_search), (4, 0));
///
/// let counterexample = check_reduction(&Gk::as_printed(&game, 4)?, &Budget::new())?.unwrap_err();
/// assert_eq!(counterexample.fault(), "the source's result is enforcer, but the target's is black");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_reduction<R>(
    reduction: &R,
    budget: &Budget,
) -> Result<Result<Coverage, Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation, Trace: Eq + Hash>,
{
    check(reduction, None, budget)
}

/// [`check_reduction`] for a target with too many defences to try them all. In each play, the
/// opponent makes at most `deviations` moves that are neither advised nor lifts of source moves.
///
/// With 1, every possible first departure is punished to the end of the game. The [`Coverage`] counts
/// the defences that were skipped.
///
/// # Errors
///
/// As for [`check_reduction`].
pub fn check_reduction_within<R>(
    reduction: &R,
    deviations: usize,
    budget: &Budget,
) -> Result<Result<Coverage, Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation, Trace: Eq + Hash>,
{
    check(reduction, Some(deviations), budget)
}

fn check<R>(
    reduction: &R,
    deviations: Option<usize>,
    budget: &Budget,
) -> Result<Result<Coverage, Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation, Trace: Eq + Hash>,
{
    run(reduction, budget, |checker| {
        let outcome = checker.compare_starts()?;
        let provers = Player::BOTH.into_iter().filter(|&player| outcome.score(player) >= 0);
        let carried = provers.map(|player| Plays::Carried { player, outcome, deviations });
        for plays in [Plays::Intended].into_iter().chain(carried) {
            let mut seen = HashSet::new();
            checker.walk(plays, |play| play.is_new_in(&mut seen))?;
        }
        Ok(())
    })
}

/// The reduction keeps the winner, by each game's own solver. This is the part of
/// [`check_reduction`] that a large instance can afford.
///
/// # Errors
///
/// If `budget`, which is for both searches together, runs out.
pub fn same_winner<R>(reduction: &R, budget: &Budget) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    Ok(run(reduction, budget, |checker| checker.compare_starts().map(drop))?.err())
}

/// The two games have the same winner after each source move of intended play, however many target
/// moves it takes. This is the first half of [`check_reduction`], and visits every play of the source.
///
/// # Errors
///
/// If `budget`, which is for the whole call, runs out.
pub fn same_winner_throughout<R>(
    reduction: &R,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    Ok(run(reduction, budget, |checker| checker.walk(Plays::Intended, |_| Ok(true)))?.err())
}

fn run<'r, R>(
    reduction: &'r R,
    budget: &Budget,
    job: impl FnOnce(&mut Checker<'r, R>) -> Result<(), Stop>,
) -> Result<Result<Coverage, Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    let mut checker = Checker::new(reduction, budget);
    match job(&mut checker) {
        Ok(()) => Ok(Ok(checker.coverage)),
        Err(Stop::Fault(fault)) => {
            Ok(Err(Counterexample::new(reduction.source(), fault).after(reduction, &checker.line)))
        }
        Err(Stop::Search(error)) => Err(error.into()),
    }
}
