//! The walk through a reduction's plays, on which [`check_reduction`](crate::check_reduction) rests.

use std::{collections::HashSet, fmt, hash::Hash};

use solver_engine::{
    Budget, BudgetTracker, Error, Game, Guided, Notation, Oracle, Outcome, Player, Solver, Status,
    TooLarge,
};

use crate::{Advice, Meaning, MoveOf, Reduction, Replay, StateOf, transfer::SolverOf};

/// How much [`check_reduction`](crate::check_reduction) checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The source moves that were made in intended play, counted once for each position.
    pub source_moves: usize,
    /// The positions of intended play at which the two games' winners were compared.
    pub winners_compared: usize,
    /// The positions that the carried strategy reaches against the defences.
    pub carried_positions: usize,
    /// Those of them at which the advice is to search. With none, the strategy never searches.
    pub left_to_search: usize,
    /// The opponent's moves that [`check_reduction_within`](crate::check_reduction_within) did not
    /// try. With none, the strategy met every defence.
    pub skipped_defences: usize,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, compared) = (self.source_moves, self.winners_compared);
        write!(f, "{moves} source moves made, winners compared at {compared} positions; ")?;
        match self.skipped_defences {
            0 => write!(f, "every defence met")?,
            skipped => write!(f, "{skipped} defences skipped and the others met")?,
        }
        let (positions, searched) = (self.carried_positions, self.left_to_search);
        write!(f, " in {positions} positions, {searched} of them left to search")
    }
}

/// Which plays a walk visits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plays {
    /// Both players follow the proof, with any source moves.
    Intended,
    /// The counterpart of the source's `player` follows the proof, with source moves that keep the
    /// source's `outcome`. The opponent plays anything, but may be held to so many `deviations`.
    Carried { player: Player, outcome: Outcome, deviations: Option<usize> },
}

/// Why a walk ended early.
pub(crate) enum Stop {
    /// The reduction is wrong, at the end of [`Checker::line`].
    Fault(String),
    Search(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::Fault(fault())) }
}

/// A source move that has been chosen, and takes more target moves to make.
type Pending<R> = Option<MoveOf<<R as Reduction>::Source>>;

/// A position of a walk.
pub(crate) struct Play<'r, R: Reduction> {
    replay: Replay<'r, R>,
    pending: Pending<R>,
    /// How often the opponent has left intended play. It is counted only under a limit.
    deviations: usize,
}

/// A move to try, with the fields of the [`Play`] after it.
struct Step<R: Reduction> {
    mv: MoveOf<R::Target>,
    pending: Pending<R>,
    deviations: usize,
}

/// All that the rest of a play depends on. Moves have no hash, so the pending one is an index.
type PlayKey<R> = (
    StateOf<<R as Reduction>::Source>,
    StateOf<<R as Reduction>::Target>,
    <R as Reduction>::Trace,
    Option<usize>,
    usize,
);

impl<R: Reduction<Trace: Eq + Hash>> Play<'_, R> {
    pub(crate) fn is_new_in(&self, seen: &mut HashSet<PlayKey<R>>) -> Result<bool, Error> {
        let Replay { reduction, source, target, trace } = self.replay.clone();
        let index = |mv| reduction.source().legal_moves(&source).iter().position(|&m| m == mv);
        let pending = self.pending.and_then(index);
        TooLarge::check("positions to check", seen.len(), Oracle::<R::Target>::MAX_POSITIONS)?;
        Ok(seen.insert((source, target, trace, pending, self.deviations)))
    }
}

pub(crate) struct Checker<'r, R: Reduction<Source: Guided>> {
    reduction: &'r R,
    source_solver: SolverOf<'r, R::Source>,
    target_solver: SolverOf<'r, R::Target>,
    budget: Budget,
    tracker: BudgetTracker,
    /// The target moves that lead to the position being checked.
    pub line: Vec<MoveOf<R::Target>>,
    pub coverage: Coverage,
}

impl<'r, R: Reduction<Source: Guided + Notation, Target: Notation>> Checker<'r, R> {
    pub(crate) fn new(reduction: &'r R, budget: &Budget) -> Self {
        Self {
            reduction,
            source_solver: Solver::new(reduction.source()),
            target_solver: Solver::new(reduction.target()),
            budget: budget.clone(),
            tracker: budget.start(),
            line: Vec::new(),
            coverage: Coverage::default(),
        }
    }

    /// Returns the outcome of the source.
    pub(crate) fn compare_starts(&mut self) -> Result<Outcome, Stop> {
        self.compare(&self.reduction.source().start(), &self.reduction.target().start())
    }

    /// Checks the plays depth first, skipping each position that is not new.
    pub(crate) fn walk(
        &mut self,
        plays: Plays,
        mut is_new: impl FnMut(&Play<'r, R>) -> Result<bool, Error>,
    ) -> Result<(), Stop> {
        let start = Play { replay: Replay::new(self.reduction), pending: None, deviations: 0 };
        // A position, the length of the line before its last move, and that move.
        let mut open = vec![(start, 0, None)];
        while let Some((play, length, last)) = open.pop() {
            self.tracker.spend(1)?;
            self.line.truncate(length);
            self.line.extend(last);
            let is_advised = self.check_position(plays, &play)?;
            let steps = match is_advised {
                true => self.advised_steps(plays, &play)?,
                false => self.defences(plays, &play),
            };
            for step in steps.into_iter().rev() {
                let mv = step.mv;
                self.line.push(mv);
                let (next, is_source_move) = self.make(&play.replay, step, is_advised)?;
                self.line.pop();
                self.coverage.source_moves +=
                    usize::from(is_source_move && plays == Plays::Intended);
                if is_new(&next)? {
                    open.push((next, self.line.len(), Some(mv)));
                }
            }
        }
        Ok(())
    }

    /// Checks who wins from here. Returns whether the player to move follows the proof.
    fn check_position(&mut self, plays: Plays, play: &Play<'r, R>) -> Result<bool, Stop> {
        let (source, target) = (self.reduction.source(), self.reduction.target());
        let (replay, advice) = (&play.replay, play.replay.advice());
        let Plays::Carried { player, outcome, .. } = plays else {
            let state = match (play.pending, advice) {
                (None, _) => replay.source().clone(),
                // The target may end as soon as the first part of a source move decides it.
                (Some(mv), None) => source.apply(replay.source(), mv),
                (Some(mv), Some(Advice::Search)) => {
                    let mv = source.write_move(replay.source(), mv);
                    return Err(Stop::Fault(format!("the advice ends before {mv} has been made")));
                }
                (Some(_), Some(_)) => return Ok(true),
            };
            self.coverage.winners_compared += 1;
            return self.compare(&state, replay.target()).map(|_| true);
        };
        self.coverage.carried_positions += 1;
        let (claim, player) = (outcome.score(player), self.reduction.target_player(player));
        let is_own_turn = target.status(replay.target()) == Status::Turn(player);
        let is_searched = is_own_turn && advice == Some(Advice::Search);
        self.coverage.left_to_search += usize::from(is_searched);
        let end = match is_searched {
            true => Some(self.target_outcome(replay.target())?),
            false => target.ending(replay.target()),
        };
        if end.is_some_and(|end| end.score(player) < claim) {
            self.cut_line_after_the_mistake(player, claim)?;
            let (name, prize) = (target.player_name(player), ["draw", "win"][claim as usize]);
            let fault = format!("the carried strategy of {name} throws away its {prize}");
            return Err(Stop::Fault(fault));
        }
        Ok(is_own_turn)
    }

    /// The opponent's moves against the carried strategy.
    fn defences(&mut self, plays: Plays, play: &Play<'r, R>) -> Vec<Step<R>> {
        let &Play { ref replay, pending, deviations } = play;
        let legal = self.reduction.target().legal_moves(replay.target());
        let Plays::Carried { deviations: Some(limit), .. } = plays else {
            return legal.into_iter().map(|mv| Step { mv, pending, deviations }).collect();
        };
        let choices = self.reduction.source().legal_moves(replay.source());
        let mut intended = Vec::from_iter(choices.into_iter().filter_map(|mv| replay.lift(mv)));
        intended.extend(replay.advice().and_then(Advice::suggestion).or(legal.first().copied()));
        let steps = legal.iter().map(|&mv| Step {
            mv,
            pending,
            deviations: deviations + usize::from(!intended.contains(&mv)),
        });
        let steps = Vec::from_iter(steps.filter(|step| step.deviations <= limit));
        self.coverage.skipped_defences += legal.len() - steps.len();
        steps
    }

    /// The moves that the proof can give here.
    fn advised_steps(&mut self, plays: Plays, play: &Play<'r, R>) -> Result<Vec<Step<R>>, Stop> {
        let &Play { ref replay, pending, deviations } = play;
        let (source, target) = (self.reduction.source(), self.reduction.target());
        let (state, advice) = (replay.source(), replay.advice());
        let is_legal = |mv| target.play(replay.target(), mv).is_ok();
        let Some(mv) = advice.and_then(Advice::suggestion) else { return Ok(Vec::new()) };
        require(is_legal(mv), || format!("`advise` gives the illegal move {mv:?}"))?;
        let mover = source.status(state).mover().filter(|_| source.ending(state).is_none());
        let (Some(Advice::Consult { .. }), Some(mover)) = (advice, mover) else {
            return Ok(vec![Step { mv, pending, deviations }]);
        };
        let turn = Status::Turn(self.reduction.target_player(mover));
        require(target.status(replay.target()) == turn, || {
            format!("`advise` asks {} for a move on the opponent's turn", source.player_name(mover))
        })?;
        let choices = match (pending, plays) {
            (Some(choice), _) => vec![choice],
            (None, Plays::Intended) => source.legal_moves(state),
            (None, Plays::Carried { .. }) => self.best_source_moves(state, mover)?,
        };
        let lift = |choice| {
            let fault =
                |what| format!("`lift` gives {what} for {}", source.write_move(state, choice));
            let mv = replay.lift(choice).ok_or_else(|| Stop::Fault(fault("no move".to_owned())))?;
            require(is_legal(mv), || fault(format!("the illegal move {mv:?}")))?;
            Ok(Step { mv, pending: Some(choice), deviations })
        };
        choices.into_iter().map(lift).collect()
    }

    /// Makes a legal move of the target, and checks what `follow` says that it means. Also returns
    /// whether it made a source move.
    fn make(
        &self,
        before: &Replay<'r, R>,
        Step { mv, pending, deviations }: Step<R>,
        is_advised: bool,
    ) -> Result<(Play<'r, R>, bool), Stop> {
        let (source, state) = (self.reduction.source(), before.source());
        let mut replay = before.clone();
        let meaning = replay.play(mv)?;
        // `Replay` passes over an illegal source move, so ask what was really said.
        let said = self.reduction.follow(&mut before.trace.clone(), before.target(), mv);
        require(said == meaning || source.ending(state).is_some(), || {
            format!("`follow` gives {said:?}, but the source does not allow that move")
        })?;
        let spell = |mv| source.write_move(state, mv);
        let wrong_meaning = match (pending, meaning) {
            (Some(chosen), Meaning::Source(made)) if made != chosen => Some((chosen, spell(made))),
            (Some(chosen), Meaning::Departure) if is_advised => {
                Some((chosen, "a departure".into()))
            }
            _ => None,
        };
        if let Some((chosen, found)) = wrong_meaning {
            let fault = format!("`follow` takes the lift of {} for {found}", spell(chosen));
            return Err(Stop::Fault(fault));
        }
        let pending = pending.filter(|_| meaning == Meaning::Nothing);
        Ok((Play { replay, pending, deviations }, matches!(meaning, Meaning::Source(_))))
    }

    /// Returns the outcome of the source.
    fn compare(
        &mut self,
        source: &StateOf<R::Source>,
        target: &StateOf<R::Target>,
    ) -> Result<Outcome, Stop> {
        let (before, after) = (self.source_outcome(source)?, self.target_outcome(target)?);
        let expected = before.winner().map(|winner| self.reduction.target_player(winner));
        require(expected == after.winner(), || {
            let source = self.reduction.source().outcome_name(before);
            let target = self.reduction.target().outcome_name(after);
            format!("the source's result is {source}, but the target's is {target}")
        })?;
        Ok(before)
    }

    fn best_source_moves(
        &mut self,
        state: &StateOf<R::Source>,
        mover: Player,
    ) -> Result<Vec<MoveOf<R::Source>>, Error> {
        let source = self.reduction.source();
        let (best, mut moves) = (self.source_outcome(state)?.score(mover), Vec::new());
        for mv in source.legal_moves(state) {
            let score = self.source_outcome(&source.apply(state, mv))?.score(mover);
            moves.extend((score == best).then_some(mv));
        }
        Ok(moves)
    }

    /// Ends the line with the first move after which `player` can no longer score `claim`.
    fn cut_line_after_the_mistake(&mut self, player: Player, claim: i8) -> Result<(), Error> {
        let mut state = self.reduction.target().start();
        for mv in std::mem::take(&mut self.line) {
            self.line.push(mv);
            state = self.reduction.target().apply(&state, mv);
            if self.target_outcome(&state)?.score(player) < claim {
                break;
            }
        }
        Ok(())
    }

    fn source_outcome(&mut self, state: &StateOf<R::Source>) -> Result<Outcome, Error> {
        outcome_within(&mut self.source_solver, state, &self.budget, &self.tracker)
    }

    fn target_outcome(&mut self, state: &StateOf<R::Target>) -> Result<Outcome, Error> {
        outcome_within(&mut self.target_solver, state, &self.budget, &self.tracker)
    }
}

/// Solves a position with what `tracker` has left of `budget`, and charges the nodes to it.
pub(crate) fn outcome_within<G: Guided>(
    solver: &mut SolverOf<'_, G>,
    state: &G::State,
    budget: &Budget,
    tracker: &BudgetTracker,
) -> Result<Outcome, Error> {
    let before = solver.stats().nodes;
    solver.set_budget(budget.after(tracker.stats()));
    let outcome = solver.outcome(state)?;
    tracker.spend(solver.stats().nodes - before)?;
    Ok(outcome)
}
