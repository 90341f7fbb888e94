//! Three searches race, since each is many times faster than the others on some formulas.
//!
//! The *lazy* one is clausal abstraction with copies of the inner clauses for the universal moves
//! that it meets, which suits wide universal blocks of which few values matter. The *eager* one
//! starts from a formula whose innermost universal blocks are expanded outright, which suits narrow
//! ones. The third works on the circuit that the clauses were made from.

use std::{sync::atomic::Ordering::Relaxed, thread};

use solver_engine::Error;

use super::{
    abstraction::{Parts, Style},
    answer::Answer,
    clock::{Clock, Halt, Limits},
    preprocess::Preprocessor,
    projection::CircuitSearch,
};
use crate::{Qbf, Quantifier};

/// The ticks of a turn, about a hundredth of a second.
pub(super) const TURN: u64 = 1 << 20;
/// The eager search gets at most this many times the work of another.
const MAX_EAGER_SHARE: usize = 10;
/// Covered clauses cost more to find than the others, so they are sought only this often.
const COVERING_ROUNDS: usize = 2;
/// Larger formulas are not worth a second copy as a circuit.
const MAX_CIRCUIT_LITERALS: usize = 5_000_000;

/// Searches on until it has the answer or its turn is over.
pub(super) type Run<'a> = Box<dyn FnMut() -> Result<Answer, Halt> + Send + 'a>;

struct Contender<'a> {
    clock: &'a Clock<'a>,
    /// Its part of a thread's work.
    share: u64,
    run: Run<'a>,
}

/// Decides `formula`. If the winner is known and given as `certified`, the answer has that player's
/// whole strategy.
pub(super) fn solve(
    formula: &Qbf,
    certified: Option<Quantifier>,
    threads: usize,
    turn: u64,
    limits: &Limits,
) -> Result<Answer, Error> {
    let [simplifying, lazy, eager, circuit] = &[(); 4].map(|()| limits.clock());
    let mut preprocessor = Preprocessor::new(formula, certified, simplifying)?;
    preprocessor.simplify()?;
    for _ in 0..COVERING_ROUNDS {
        if preprocessor.has_alternation() {
            preprocessor.remove_covered()?;
            preprocessor.simplify()?;
        }
    }
    let may_expand = certified != Some(Quantifier::Forall);
    let style = if may_expand { Style::Lazy } else { Style::Plain };
    let has_alternation = preprocessor.has_alternation();
    let run = clausal(&preprocessor, style, certified, lazy)?;
    let mut contenders = vec![Contender { clock: lazy, share: 1, run }];

    // The others are set up in their first turn, which most formulas never reach.
    if has_alternation && formula.clauses.items().len() <= MAX_CIRCUIT_LITERALS {
        let run = deferred(move || {
            let mut search = CircuitSearch::new(formula, certified, circuit)?;
            Ok(Box::new(move || search.run()))
        });
        contenders.push(Contender { clock: circuit, share: 1, run });
    }
    if has_alternation && may_expand {
        preprocessor.clock = eager;
        let run = deferred(move || {
            preprocessor.expand()?;
            Ok(clausal(&preprocessor, Style::Eager, certified, eager)?)
        });
        // The deeper the prefix, the less the others can do about it.
        let share = formula.blocks().count().clamp(2, MAX_EAGER_SHARE) as u64;
        contenders.push(Contender { clock: eager, share, run });
    } else {
        drop(preprocessor);
    }
    race(contenders, threads, turn, limits)
}

/// Clausal abstraction on what `preprocessor` has left.
pub(super) fn clausal<'a>(
    preprocessor: &Preprocessor,
    style: Style,
    certified: Option<Quantifier>,
    clock: &'a Clock<'a>,
) -> Result<Run<'a>, Error> {
    let (problem, reconstruction) = preprocessor.outcome();
    let mut search = Parts::new(problem, style, certified, clock)?;
    Ok(Box::new(move || Ok(reconstruction.restore(search.run()?))))
}

/// A search that is first `prepared`, which may take several turns.
fn deferred<'a>(prepare: impl FnMut() -> Result<Run<'a>, Halt> + Send + 'a) -> Run<'a> {
    let (mut prepare, mut run) = (Some(prepare), None);
    Box::new(move || {
        if let Some(unfinished) = &mut prepare {
            run = Some(unfinished()?);
            prepare = None;
        }
        run.as_mut().map_or(Err(Halt::Paused), |run| run())
    })
}

/// Deals the contenders out to at most `threads` threads, of which this is one.
fn race(
    contenders: Vec<Contender>,
    threads: usize,
    turn: u64,
    limits: &Limits,
) -> Result<Answer, Error> {
    let (count, threads) = (contenders.len(), threads.clamp(1, contenders.len()));
    let mut teams = Vec::from_iter((0..threads).map(|_| Vec::new()));
    for (number, contender) in contenders.into_iter().enumerate() {
        teams[number.saturating_sub(count - threads)].push(contender);
    }
    let own = teams.remove(0);
    if teams.is_empty() {
        return take_turns(own, turn);
    }
    let finish = |team| (take_turns(team, turn), limits.is_over.swap(true, Relaxed));
    thread::scope(|scope| {
        let spawn = |team| thread::Builder::new().spawn_scoped(scope, move || finish(team));
        let others = teams.into_iter().map(spawn).collect::<Result<Vec<_>, _>>();
        let others = others.map_err(|error| {
            limits.is_over.store(true, Relaxed);
            Error::Thread(error.to_string())
        })?;
        let own = finish(own);
        let others = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        // An answer counts, or else the error of the thread that stopped the others.
        let rank = |(result, is_late): &(Result<_, _>, bool)| (result.is_err(), *is_late);
        others.fold(own, |best, other| std::cmp::min_by_key(best, other, rank)).0
    })
}

/// The contender that is furthest behind its share has the next turn.
fn take_turns(mut team: Vec<Contender>, turn: u64) -> Result<Answer, Error> {
    loop {
        team.sort_by_key(|contender| contender.clock.ticks() / contender.share);
        team[0].clock.begin_turn(turn);
        match (team[0].run)() {
            Err(Halt::Paused) => {}
            result => return result.map_err(Halt::into_error),
        }
    }
}
