//! The one place where a game's types are erased. Moves and players cross it as text.

use std::{
    any::Any,
    fmt::Display,
    io::{BufRead, Write},
    ops::Deref,
    sync::Arc,
};

use game_values::Analysis;
use solver_engine::{Stats, certificate::Claim, picture::Picture};

use super::solve;
use crate::{
    Error, ListedGame, MoveWinner, Result, Search, Searcher, Solution, SolveOptions, Verification,
    game, opponent, opponent::Host, opponent::Opponent, sum::analyser,
};

/// [`Position`](crate::Position) documents these methods.
pub(crate) trait AnyPosition: Host {
    fn game(&self) -> &'static str;
    fn players(&self) -> [&'static str; 2];
    fn to_move(&self) -> Option<&'static str>;
    fn winner(&self) -> Option<&'static str>;
    fn moves(&self) -> Vec<String>;
    /// The move's usual spelling, and the position after it.
    fn play(&self, mv: &str) -> Result<(String, Arc<dyn AnyPosition>)>;
    fn diagram(&self) -> String;
    fn draw(&self, marked: &[String]) -> Result<Picture>;
    fn draw_line(&self, line: &[String]) -> Result<Picture>;
    fn dot(&self, marked: &[String]) -> Result<String>;
    fn solve(
        &self,
        options: &SolveOptions,
        search: &Search,
        out: Option<&mut dyn Write>,
    ) -> Result<Solution>;
    fn all_moves(&self, search: &Search) -> Result<Vec<MoveWinner>>;
    fn best_line(&self, search: &Search) -> Result<Vec<String>>;
    fn check_has_values(&self) -> Result<()>;
    /// Adds its work to `spent`, even if it fails.
    fn analyse(&self, search: &Search, spent: &mut Stats) -> Result<Analysis<String>>;

    /// This position as the start of an instance. The methods below look only at the instance.
    fn into_start(self: Arc<Self>) -> Result<Arc<dyn AnyPosition>>;
    fn instance(&self) -> &dyn Any;
    fn text(&self) -> &dyn Display;
    fn write_start(&self) -> String;
    fn verify(&self, certificate: &mut dyn BufRead) -> Result<Verification>;
}

/// An instance, which a reduction may own: a large one is then not copied.
type Shared<G> = Arc<dyn Deref<Target = G> + Send + Sync>;

struct Typed<G: ListedGame> {
    game: Shared<G>,
    state: G::State,
}

pub(super) fn start_of<G: ListedGame>(game: Shared<G>) -> Arc<dyn AnyPosition> {
    Arc::new(Typed { state: game.start(), game })
}

impl<G: ListedGame> Typed<G> {
    fn read_moves(&self, moves: &[String]) -> Result<Vec<G::Move>> {
        game::read_moves::<G>(&self.game, &self.state, moves)
    }
}

impl<G: ListedGame> Host for Typed<G> {
    fn opponent(&self, search: &Search) -> Result<Box<dyn Opponent + '_>> {
        opponent::searching::<G>(&self.game, &self.state, search)
    }
}

impl<G: ListedGame> AnyPosition for Typed<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        G::PLAYERS
    }

    fn to_move(&self) -> Option<&'static str> {
        let mover = self.game.status(&self.state).mover().filter(|_| self.winner().is_none());
        mover.map(|mover| self.game.player_name(mover))
    }

    fn winner(&self) -> Option<&'static str> {
        self.game.ending(&self.state).map(|outcome| self.game.outcome_name(outcome))
    }

    fn moves(&self) -> Vec<String> {
        let moves = self.game.legal_moves(&self.state).into_iter();
        moves.map(|mv| self.game.write_move(&self.state, mv)).collect()
    }

    fn play(&self, mv: &str) -> Result<(String, Arc<dyn AnyPosition>)> {
        let mv = self.game.read_move(&self.state, mv)?;
        let next = Self { game: Arc::clone(&self.game), state: self.game.apply(&self.state, mv) };
        Ok((self.game.write_move(&self.state, mv), Arc::new(next)))
    }

    fn diagram(&self) -> String {
        self.game.diagram(&self.state)
    }

    fn draw(&self, marked: &[String]) -> Result<Picture> {
        Ok(self.game.draw(&self.state, &self.read_moves(marked)?)?)
    }

    fn draw_line(&self, line: &[String]) -> Result<Picture> {
        let (mut state, mut moves) = (self.state.clone(), Vec::new());
        for mv in line {
            let mv = self.game.read_move(&state, mv)?;
            state = self.game.apply(&state, mv);
            moves.push(mv);
        }
        Ok(self.game.draw_line(&self.state, &moves)?)
    }

    fn dot(&self, marked: &[String]) -> Result<String> {
        self.game.dot(&self.state, &self.read_moves(marked)?)
    }

    fn solve(
        &self,
        options: &SolveOptions,
        search: &Search,
        out: Option<&mut dyn Write>,
    ) -> Result<Solution> {
        solve::solve::<G>(&self.game, &self.state, options, search, out)
    }

    fn all_moves(&self, search: &Search) -> Result<Vec<MoveWinner>> {
        solve::all_moves::<G>(&self.game, &self.state, &mut Searcher::new(&self.game, search))
    }

    fn best_line(&self, search: &Search) -> Result<Vec<String>> {
        solve::best_line::<G>(&self.game, &self.state, &mut Searcher::new(&self.game, search))
    }

    fn check_has_values(&self) -> Result<()> {
        analyser::<G>().map(drop)
    }

    fn analyse(&self, search: &Search, spent: &mut Stats) -> Result<Analysis<String>> {
        let mut searcher = Searcher::<G>::new(&self.game, search);
        let analysis = analyser::<G>()?(&self.game, &self.state, &mut searcher);
        *spent += searcher.stats();
        Ok(analysis?.map(|mv| self.game.write_move(&self.state, mv)))
    }

    fn into_start(self: Arc<Self>) -> Result<Arc<dyn AnyPosition>> {
        if self.state == self.game.start() {
            return Ok(self);
        }
        Ok(start_of(Arc::new(Box::new(self.game.starting_at(&self.state)?))))
    }

    fn instance(&self) -> &dyn Any {
        &**self.game
    }

    fn text(&self) -> &dyn Display {
        &**self.game
    }

    fn write_start(&self) -> String {
        self.game.write_start()
    }

    fn verify(&self, certificate: &mut dyn BufRead) -> Result<Verification> {
        let verified = solver_engine::verify_stream::<G>(&self.game, certificate)?;
        let Claim::Outcome(outcome) = verified.claim else {
            return Err(Error::Usage("the certificate proves a score, not a winner".into()));
        };
        Ok(Verification::proof(self.game.outcome_name(outcome), verified.lemmas))
    }
}
