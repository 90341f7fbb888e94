//! The computer's side of a session. It hears and answers moves as text, which erases their types.

use reductions::{Fallback, Replay};
use solver_engine::{Game, Notation, Strategy};

use crate::{ListedGame, ListedReduction, Result, Search};

/// Follows one game, and can choose a move for either player.
pub(crate) trait Opponent {
    fn choose(&mut self) -> Result<String>;

    /// Hears of a move, by either player.
    fn observe(&mut self, mv: &str) -> Result<()>;

    /// Forgets the moves, but not what the search has learnt.
    fn restart(&mut self);

    /// What a move would mean in the source game of a reduction.
    fn describe(&self, _mv: &str) -> Option<String> {
        None
    }

    /// The next move, if the proof says that it needs no decision.
    fn forced(&self) -> Option<String> {
        None
    }

    /// The move that makes this move of the source game.
    fn lift(&self, _source_move: &str) -> Option<String> {
        None
    }
}

/// Owns the game or reduction that an [`Opponent`] borrows.
pub(crate) trait Host: Send + Sync {
    fn opponent(&self, search: &Search) -> Result<Box<dyn Opponent + '_>>;
}

/// An opponent who searches each position.
pub(crate) fn searching<'g, G: ListedGame>(
    game: &'g G,
    start: &G::State,
    search: &Search,
) -> Result<Box<dyn Opponent + 'g>> {
    let strategy = search.solver(game, &search.new_table()?);
    Ok(Box::new(Follower { game, start: start.clone(), state: start.clone(), strategy }))
}

/// An opponent who solves the source game, and carries that strategy across as the proof says.
pub(crate) fn by_proof<'r, R: ListedReduction>(
    reduction: &'r R,
    search: &Search,
) -> Result<Box<dyn Opponent + 'r>> {
    // All the searches share one table, so that together they keep to the memory.
    let table = search.new_table()?;
    let fallback = Fallback::new(search.budget.clone()).table(&table).threads(search.threads);
    let strategy = reduction.transfer(search.solver(reduction.source(), &table), fallback);
    let game = reduction.target();
    let follower = Follower { game, start: game.start(), state: game.start(), strategy };
    Ok(Box::new(Narrator { follower, reduction, replay: Replay::new(reduction) }))
}

struct Follower<'g, G: Game, S> {
    game: &'g G,
    start: G::State,
    state: G::State,
    strategy: S,
}

impl<G: Notation, S: Strategy<G>> Opponent for Follower<'_, G, S> {
    fn choose(&mut self) -> Result<String> {
        Ok(self.game.write_move(&self.state, self.strategy.choose(&self.state)?))
    }

    fn observe(&mut self, mv: &str) -> Result<()> {
        let mv = self.game.read_move(&self.state, mv)?;
        self.strategy.observe(&self.state, mv);
        self.state = self.game.apply(&self.state, mv);
        Ok(())
    }

    fn restart(&mut self) {
        self.strategy.restart();
        self.state = self.start.clone();
    }
}

/// A follower of a reduction's target, who also knows what each move means.
struct Narrator<'r, R: ListedReduction, S> {
    follower: Follower<'r, R::Target, S>,
    reduction: &'r R,
    replay: Replay<'r, R>,
}

impl<R: ListedReduction, S: Strategy<R::Target>> Opponent for Narrator<'_, R, S> {
    fn choose(&mut self) -> Result<String> {
        self.follower.choose()
    }

    fn observe(&mut self, mv: &str) -> Result<()> {
        self.replay.play(self.reduction.target().read_move(self.replay.target(), mv)?)?;
        self.follower.observe(mv)
    }

    fn restart(&mut self) {
        self.follower.restart();
        self.replay = Replay::new(self.reduction);
    }

    fn describe(&self, mv: &str) -> Option<String> {
        self.replay.describe(self.reduction.target().read_move(self.replay.target(), mv).ok()?)
    }

    fn forced(&self) -> Option<String> {
        Some(self.reduction.target().write_move(self.replay.target(), self.replay.forced()?))
    }

    fn lift(&self, source_move: &str) -> Option<String> {
        let mv = self.reduction.source().read_move(self.replay.source(), source_move).ok()?;
        Some(self.reduction.target().write_move(self.replay.target(), self.replay.lift(mv)?))
    }
}
