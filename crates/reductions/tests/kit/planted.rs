//! Any reduction, with one of its answers changed.

use reductions::{Advice, Meaning, MoveOf, Reduction, StateOf};
use solver_engine::Player;

type Source<R> = MoveOf<<R as Reduction>::Source>;
type Target<R> = MoveOf<<R as Reduction>::Target>;
type Advised<R> = Advice<Target<R>>;
type State<R> = StateOf<<R as Reduction>::Target>;

/// Each function gets the right answer, and returns the planted one.
pub(crate) enum Fault<R: Reduction> {
    Follow(fn(Meaning<Source<R>>) -> Meaning<Source<R>>),
    Advise(fn(&R, &State<R>, Advised<R>) -> Advised<R>),
    Lift(fn(Target<R>) -> Option<Target<R>>),
}

pub(crate) struct Planted<R: Reduction>(pub R, pub Fault<R>);

impl<R: Reduction> Reduction for Planted<R> {
    type Source = R::Source;
    type Target = R::Target;
    type Trace = R::Trace;

    fn source(&self) -> &R::Source {
        self.0.source()
    }

    fn target(&self) -> &R::Target {
        self.0.target()
    }

    fn target_player(&self, player: Player) -> Player {
        self.0.target_player(player)
    }

    fn start(&self) -> R::Trace {
        self.0.start()
    }

    fn follow(&self, trace: &mut R::Trace, state: &State<R>, mv: Target<R>) -> Meaning<Source<R>> {
        let meaning = self.0.follow(trace, state, mv);
        if let Fault::Follow(change) = self.1 { change(meaning) } else { meaning }
    }

    fn advise(&self, trace: &R::Trace, state: &State<R>) -> Advised<R> {
        let advice = self.0.advise(trace, state);
        if let Fault::Advise(change) = self.1 { change(&self.0, state, advice) } else { advice }
    }

    fn lift(&self, trace: &R::Trace, state: &State<R>, mv: Source<R>) -> Option<Target<R>> {
        let lifted = self.0.lift(trace, state, mv);
        if let Fault::Lift(change) = self.1 { lifted.and_then(change) } else { lifted }
    }

    fn describe(&self, trace: &R::Trace, state: &State<R>, mv: Target<R>) -> Option<String> {
        self.0.describe(trace, state, mv)
    }
}
