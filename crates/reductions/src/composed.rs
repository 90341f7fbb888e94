//! One reduction after another.

#[cfg(feature = "picture")]
use solver_engine::{
    Error, Notation,
    picture::{Draw, Picture},
};
use solver_engine::{Game, Player, Strategy};

use crate::{Advice, Fallback, Meaning, MoveOf, Reduction, StateOf, replay::mirror};

/// The reduction `A` and then the reduction `B`, from [`Reduction::then`]. `A`'s target, which is
/// `B`'s source, is the *middle game*.
#[derive(Clone, Debug)]
pub struct Composed<A, B> {
    pub(crate) first: A,
    pub(crate) second: B,
}

impl<A, B> Composed<A, B> {
    /// The reduction from the source to the middle game.
    pub fn first(&self) -> &A {
        &self.first
    }

    /// The reduction from the middle game to the target.
    pub fn second(&self) -> &B {
        &self.second
    }
}

/// The [trace](Reduction::Trace) of a [`Composed`]: those of both parts, and the position of the
/// middle game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ComposedTrace<A, M, B> {
    first: A,
    middle: M,
    second: B,
}

impl<A: Reduction, B: Reduction<Source = A::Target>> Reduction for Composed<A, B> {
    type Source = A::Source;
    type Target = B::Target;
    type Trace = ComposedTrace<A::Trace, StateOf<A::Target>, B::Trace>;

    fn source(&self) -> &A::Source {
        self.first.source()
    }

    fn target(&self) -> &B::Target {
        self.second.target()
    }

    fn target_player(&self, player: Player) -> Player {
        self.second.target_player(self.first.target_player(player))
    }

    fn start(&self) -> Self::Trace {
        let middle = self.first.target().start();
        ComposedTrace { first: self.first.start(), middle, second: self.second.start() }
    }

    fn follow(
        &self,
        trace: &mut Self::Trace,
        state: &StateOf<B::Target>,
        mv: MoveOf<B::Target>,
    ) -> Meaning<MoveOf<A::Source>> {
        let before = trace.middle.clone();
        let meaning = self.second.follow(&mut trace.second, state, mv);
        match mirror(self.first.target(), &mut trace.middle, meaning) {
            Meaning::Source(middle) => self.first.follow(&mut trace.first, &before, middle),
            Meaning::Departure => Meaning::Departure,
            Meaning::Nothing => Meaning::Nothing,
        }
    }

    fn advise(&self, trace: &Self::Trace, state: &StateOf<B::Target>) -> Advice<MoveOf<B::Target>> {
        let advice = self.second.advise(&trace.second, state);
        let Advice::Consult { otherwise } = advice else { return advice };
        if self.first.target().ending(&trace.middle).is_some() {
            return Advice::Play(otherwise);
        }
        let lift = |middle| self.second.lift(&trace.second, state, middle);
        let lifted = match self.first.advise(&trace.first, &trace.middle) {
            Advice::Forced(middle) => lift(middle).map(Advice::Forced),
            Advice::Play(middle) => lift(middle).map(Advice::Play),
            // Part-way through another move of the middle game, `middle` has no lift.
            Advice::Consult { otherwise: middle } => {
                Some(Advice::Consult { otherwise: lift(middle).unwrap_or(otherwise) })
            }
            Advice::Search => None,
        };
        lifted.unwrap_or(Advice::Search)
    }

    fn lift(
        &self,
        trace: &Self::Trace,
        state: &StateOf<B::Target>,
        mv: MoveOf<A::Source>,
    ) -> Option<MoveOf<B::Target>> {
        self.second.lift(&trace.second, state, self.first.lift(&trace.first, &trace.middle, mv)?)
    }

    fn describe(
        &self,
        trace: &Self::Trace,
        state: &StateOf<B::Target>,
        mv: MoveOf<B::Target>,
    ) -> Option<String> {
        let meaning = self.second.follow(&mut trace.second.clone(), state, mv);
        match mirror(self.first.target(), &mut trace.middle.clone(), meaning) {
            Meaning::Source(middle) => self.first.describe(&trace.first, &trace.middle, middle),
            _ => self.second.describe(&trace.second, state, mv),
        }
    }

    fn labels(&self) -> Vec<(MoveOf<B::Target>, String)> {
        let inherited = self.first.labels().into_iter().flat_map(|(middle, label)| {
            self.second.counterparts(middle).into_iter().map(move |mv| (mv, label.clone()))
        });
        inherited.chain(self.second.labels()).collect()
    }

    fn counterparts(&self, mv: MoveOf<A::Source>) -> Vec<MoveOf<B::Target>> {
        let middle = self.first.counterparts(mv).into_iter();
        middle.flat_map(|middle| self.second.counterparts(middle)).collect()
    }

    #[cfg(feature = "picture")]
    fn draw_with(
        &self,
        state: &StateOf<B::Target>,
        marked: &[MoveOf<B::Target>],
        labels: &[(MoveOf<B::Target>, String)],
    ) -> Result<Picture, Error>
    where
        B::Target: Draw + Notation,
    {
        self.second.draw_with(state, marked, labels)
    }

    /// Transfers in two steps, so that where `A` does not say what to play, the search is in the
    /// middle game and not in the larger target.
    fn transfer<S: Strategy<A::Source>>(
        &self,
        strategy: S,
        fallback: impl Into<Fallback>,
    ) -> impl Strategy<B::Target> {
        let fallback: Fallback = fallback.into();
        self.second.transfer(self.first.transfer(strategy, fallback.clone()), fallback)
    }
}
