//! Opponents for transferred strategies.

use reductions::{Advice, Meaning, MoveOf, Reduction, Replay, StateOf};
use solver_engine::{Budget, Error, Game, Guided, Player, Solver, Strategy, play_out};

/// Plays a random intended move, or, one time in `patience`, any move at all.
struct Mischief<'r, R: Reduction> {
    reduction: &'r R,
    replay: Replay<'r, R>,
    patience: u32,
    rng: fastrand::Rng,
    departures: usize,
}

impl<R: Reduction> Strategy<R::Target> for Mischief<'_, R> {
    fn choose(&mut self, state: &StateOf<R::Target>) -> Result<MoveOf<R::Target>, Error> {
        let intended = match self.replay.advice() {
            _ if self.rng.u32(..self.patience) == 0 => None,
            Some(Advice::Forced(mv) | Advice::Play(mv)) => Some(mv),
            _ => (self.rng.choice(self.reduction.source().legal_moves(self.replay.source())))
                .and_then(|mv| self.replay.lift(mv)),
        };
        let any = || self.rng.choice(self.reduction.target().legal_moves(state));
        intended.or_else(any).ok_or(Error::GameOver)
    }

    fn observe(&mut self, _: &StateOf<R::Target>, mv: MoveOf<R::Target>) {
        self.departures += usize::from(self.replay.play(mv).unwrap() == Meaning::Departure);
    }

    fn restart(&mut self) {
        self.replay = Replay::new(self.reduction);
    }
}

/// How a series of games went for the transferred strategy.
#[derive(Debug)]
pub(crate) struct Series {
    pub won: usize,
    pub departures: usize,
}

/// The source's solver, transferred with `budget`, plays `games` games for `side`.
pub(crate) fn series<R: Reduction<Source: Guided>>(
    reduction: &R,
    side: Player,
    budget: Budget,
    games: usize,
    patience: u32,
) -> Series {
    let mut transferred = reduction.transfer(Solver::new(reduction.source()), budget);
    let (replay, rng) = (Replay::new(reduction), fastrand::Rng::with_seed(1));
    let mut opponent = Mischief { reduction, replay, patience, rng, departures: 0 };
    let mut won = 0;
    for _ in 0..games {
        let mut players: [&mut dyn Strategy<R::Target>; 2] = [&mut transferred, &mut opponent];
        players.rotate_left(side.index());
        let outcome = play_out(reduction.target(), players).unwrap().outcome;
        won += usize::from(outcome.winner() == Some(side));
    }
    Series { won, departures: opponent.departures }
}

pub(crate) fn winner<G: Guided>(game: &G) -> Player {
    Solver::new(game).outcome(&game.start()).unwrap().winner().unwrap()
}

/// With this, any search fails.
pub(crate) fn no_search() -> Budget {
    Budget::new().max_nodes(0)
}
