//! Going on in another game, with the same table, threads and budget.

use super::{
    Goal, History, Interrupt, Question, Search, StateTables, negamax, null_window::NullWindow,
    outcome_by,
};
use crate::{
    Game, Guide, Outcome, Player, Status,
    bounds::{Bounds, threshold_seen_by},
};

impl Search<'_> {
    /// Solves a position of another game with the same table, threads and budget. Its guide must
    /// name a [`KeySpace`](crate::KeySpace).
    ///
    /// Each hand-over takes call stack, so hand over to simpler games, not at every ply. Write
    /// a [key](Guide::key) for that game, or its results are forgotten after each hand-over.
    ///
    /// For a score, a distance or misère play, `guide` too must say that it
    /// [keeps scores](Guide::keeping_scores) or [the tree](Guide::keeping_tree). If it does not, the
    /// hand-over is ignored.
    ///
    /// # Errors
    ///
    /// An [`Interrupt`] when the search must stop, for a budget or because another thread is done.
    #[inline]
    pub fn solve<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
    ) -> Result<Outcome, Interrupt> {
        const { assert!(H::KEYS.is_named(), "a guide that is handed over to must set `KEYS`") };
        // A guide may call this in a loop, on positions that need no node.
        self.hand_overs = self.hand_overs.wrapping_add(1);
        if self.hand_overs == 0 {
            self.context.tracker.spend(0)?;
        }
        let (states, mut history) = Default::default();
        let question = self.handed_question;
        if question.is_none() && !self.is_misere {
            return self.outcome(game, guide, (&states, &mut history), state);
        }
        let is_score = question.is_some_and(|question| question.goal == Goal::Score);
        let kept = if is_score { guide.keeping_scores() } else { guide.keeping_tree() };
        // Unless `handed_answer` is set, the caller ignores the outcome and plays its own moves.
        let (Some(guide), Status::Turn(mover)) = (&kept, game.status(state)) else {
            return Ok(Outcome::Draw);
        };
        let bounds = match question {
            None => Bounds::of(self.outcome(game, guide, (&states, &mut history), state)?),
            Some(question) => {
                let question = Question {
                    threshold: threshold_seen_by(question.threshold, mover),
                    ..question
                };
                self.test::<G, H, true>(game, guide, (&states, &mut history), state, question)?
                    .bounds
            }
        };
        self.handed_answer = Some(bounds.seen_by(mover));
        Ok(bounds.outcome().unwrap_or(Outcome::Draw))
    }

    #[inline]
    pub(crate) fn outcome<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        (states, history): (&StateTables<G::State>, &mut History<G::Move>),
        state: &G::State,
    ) -> Result<Outcome, Interrupt> {
        let test = |threshold| {
            let question = Question { goal: Goal::Outcome, threshold, ply: 0 };
            let test = NullWindow::<G, H, false>::new(self, game, guide, states, question);
            negamax::run(self, test, history, state)
        };
        Ok(outcome_by(game, state, test)?.0)
    }

    /// Runs a hand-over with the endings of the games that it reaches reversed. An outcome that no
    /// search gave is a lemma of normal play, and is dropped.
    #[inline(always)]
    pub(crate) fn reversed(
        &mut self,
        hand_over: impl FnOnce(&mut Self) -> Result<Option<Outcome>, Interrupt>,
    ) -> Result<Option<Outcome>, Interrupt> {
        self.is_misere ^= true;
        let outcome = hand_over(self);
        self.is_misere ^= true;
        Ok(outcome?.filter(|_| self.handed_answer.is_some()))
    }
}

impl<G: Game, H: Guide<G>, const VALUED: bool> NullWindow<'_, G, H, VALUED> {
    /// The mover's value, if the guide solves the position as one of another game.
    #[inline(always)]
    pub(super) fn hand_over(
        &self,
        search: &mut Search<'_>,
        state: &G::State,
        mover: Player,
        ply: i32,
    ) -> Result<Option<Bounds>, Interrupt> {
        // An outcome cannot carry a value, so the question and its answer go through `search`.
        let (threshold, ply) = (self.target(mover), self.question.ply + ply);
        search.handed_question = VALUED.then_some(Question { threshold, ply, ..self.question });
        search.handed_answer = None;
        let Some(outcome) = self.guide.hand_over(self.game, state, search)? else {
            return Ok(None);
        };
        let is_sound = search.handed_answer.is_some() || !self.is_misere;
        let bounds = is_sound.then(|| Bounds::of(outcome).seen_by(mover));
        Ok(if VALUED { search.handed_answer } else { bounds })
    }
}
