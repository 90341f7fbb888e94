//! The computer's side of a session. It hears and answers moves as text, which erases their types.

use std::time::Duration;

use reductions::{Fallback, Meaning, MoveOf, Replay};
use solver_engine::{Budget, Game, Guided, Notation, Outcome, Solver, Strategy, picture::Picture};

use crate::{FormulaPart, ListedGame, ListedReduction, Result, Search, SpotMove, game};

/// What a search of a reduction's target gets beside the proof's strategy: for a hint, and for some
/// move once the strategy has spent the budget.
fn last_resort() -> Budget {
    Budget::new().max_nodes(20_000).timeout(Duration::from_millis(300))
}

/// What the computer knew of a position when it chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outlook {
    /// The move wins.
    Won,
    /// The move draws, and none wins.
    Drawn,
    /// Every move loses, and this one resists longest as far as was seen.
    Lost,
    /// The budget ran out, and the move is only the one that looked best.
    Unproved,
}

/// Follows one game, and can choose a move for either player.
pub(crate) trait Opponent {
    /// A move, with what is known of it unless a proof's strategy gave it.
    fn choose(&mut self) -> Result<(String, Option<Outlook>)>;

    /// Whether a short search shows that the player to move loses, where `choose` does not say.
    fn is_lost(&mut self) -> bool {
        false
    }

    /// Hears of a move, by either player.
    fn observe(&mut self, mv: &str) -> Result<()>;

    /// Forgets the moves, but not what the search has learnt.
    fn restart(&mut self);

    /// The position, with some legal moves marked.
    fn draw(&self, marked: &[String]) -> Result<Picture>;

    /// The legal moves at a spot of that picture.
    fn moves_at(&self, spot: &str) -> Vec<SpotMove>;

    /// The position for a terminal; in a reduction, only the part around some legal moves.
    fn diagram(&self, near: &[String]) -> Result<String>;

    /// The moves that win for the player to move.
    fn winning_moves(&mut self) -> Result<Vec<String>>;

    /// The legal moves that keep to the play that a reduction intends.
    fn intended(&self) -> Vec<String> {
        Vec::new()
    }

    /// The parts of a reduction's source.
    fn parts(&self) -> Vec<FormulaPart> {
        Vec::new()
    }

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
    let solver = search.solver(game, &search.new_table()?);
    Ok(Box::new(Follower { game, start: start.clone(), state: start.clone(), solver }))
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
    let solver = search.solver(game, &table).budget(last_resort());
    let follower = Follower { game, start: game.start(), state: game.start(), solver };
    let (replay, budget) = (Replay::new(reduction), search.budget.clone());
    Ok(Box::new(Narrator { follower, strategy, reduction, replay, played: Vec::new(), budget }))
}

struct Follower<'g, G: Guided> {
    game: &'g G,
    start: G::State,
    state: G::State,
    solver: Solver<'g, G, G::Guide>,
}

impl<G: ListedGame> Follower<'_, G> {
    fn read_moves(&self, moves: &[String]) -> Result<Vec<G::Move>> {
        game::read_moves::<G>(self.game, &self.state, moves)
    }
}

impl<G: ListedGame> Opponent for Follower<'_, G> {
    fn choose(&mut self) -> Result<(String, Option<Outlook>)> {
        let choice = self.solver.choose_move(&self.state)?;
        let outlook = match choice.outcome() {
            None => Outlook::Unproved,
            Some(Outcome::Draw) => Outlook::Drawn,
            Some(won) if won.winner() == self.game.status(&self.state).mover() => Outlook::Won,
            Some(_) => Outlook::Lost,
        };
        Ok((self.game.write_move(&self.state, choice.mv()), Some(outlook)))
    }

    fn observe(&mut self, mv: &str) -> Result<()> {
        self.state = self.game.apply(&self.state, self.game.read_move(&self.state, mv)?);
        Ok(())
    }

    fn restart(&mut self) {
        self.state = self.start.clone();
    }

    fn draw(&self, marked: &[String]) -> Result<Picture> {
        Ok(self.game.draw(&self.state, &self.read_moves(marked)?)?)
    }

    fn moves_at(&self, spot: &str) -> Vec<SpotMove> {
        let spell = |(mv, word)| SpotMove { mv: self.game.write_move(&self.state, mv), word };
        self.game.moves_at_spot(&self.state, spot).into_iter().map(spell).collect()
    }

    fn diagram(&self, _: &[String]) -> Result<String> {
        Ok(self.game.diagram(&self.state))
    }

    fn winning_moves(&mut self) -> Result<Vec<String>> {
        let win = self.game.status(&self.state).mover().map(Outcome::Win);
        let moves = self.solver.all_moves(&self.state)?.into_iter();
        let winning = moves.filter(|&(_, outcome)| Some(outcome) == win);
        Ok(winning.map(|(mv, _)| self.game.write_move(&self.state, mv)).collect())
    }
}

/// A follower of a reduction's target, who has the proof's strategy and knows what each move means.
struct Narrator<'r, R: ListedReduction, S> {
    follower: Follower<'r, R::Target>,
    strategy: S,
    reduction: &'r R,
    replay: Replay<'r, R>,
    /// The moves of the source game so far.
    played: Vec<MoveOf<R::Source>>,
    budget: Budget,
}

impl<R: ListedReduction, S: Strategy<R::Target>> Opponent for Narrator<'_, R, S> {
    fn choose(&mut self) -> Result<(String, Option<Outlook>)> {
        let Follower { game, state, .. } = &self.follower;
        match self.strategy.choose(state) {
            Err(error) if error.is_budget() => self.follower.choose(),
            chosen => Ok((game.write_move(state, chosen?), None)),
        }
    }

    fn is_lost(&mut self) -> bool {
        let Follower { game, state, solver, .. } = &mut self.follower;
        let loss = game.status(state).mover().map(|mover| Outcome::Win(mover.opponent()));
        solver.outcome(state).is_ok_and(|outcome| Some(outcome) == loss)
    }

    fn observe(&mut self, text: &str) -> Result<()> {
        let mv = self.reduction.target().read_move(self.replay.target(), text)?;
        self.strategy.observe(&self.follower.state, mv);
        if let Meaning::Source(made) = self.replay.play(mv)? {
            self.played.push(made);
        }
        self.follower.observe(text)
    }

    fn restart(&mut self) {
        self.follower.restart();
        self.strategy.restart();
        self.replay = Replay::new(self.reduction);
        self.played.clear();
    }

    fn draw(&self, marked: &[String]) -> Result<Picture> {
        let (marked, labels) = (self.follower.read_moves(marked)?, self.reduction.labels());
        Ok(self.reduction.draw_with(&self.follower.state, &marked, &labels)?)
    }

    fn moves_at(&self, spot: &str) -> Vec<SpotMove> {
        self.follower.moves_at(spot)
    }

    fn diagram(&self, near: &[String]) -> Result<String> {
        let Follower { game, state, .. } = &self.follower;
        Ok(game.diagram_near(state, &self.follower.read_moves(near)?))
    }

    /// The proof names one winning move, so all of them take a search of the target.
    fn winning_moves(&mut self) -> Result<Vec<String>> {
        self.follower.solver.set_budget(self.budget.clone());
        let moves = self.follower.winning_moves();
        self.follower.solver.set_budget(last_resort());
        moves
    }

    fn intended(&self) -> Vec<String> {
        let Follower { game, state, .. } = &self.follower;
        let mut moves = game.legal_moves(state);
        moves.retain(|&mv| self.replay.meaning(mv).is_ok_and(|it| it != Meaning::Departure));
        moves.into_iter().map(|mv| game.write_move(state, mv)).collect()
    }

    fn parts(&self) -> Vec<FormulaPart> {
        self.reduction.parts(&self.played)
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
