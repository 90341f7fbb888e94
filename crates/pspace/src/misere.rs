//! Misère play of any listed game.

use solver_engine::Misere;

use crate::{Family, Format, ListedGame, Member, Members, ReadOptions, Result, Source};

/// The game that [`ReadOptions::misere`] gives. A game's own solver and details are for normal play,
/// so it has the engine's winner and nothing else.
pub(crate) type Reversed<G> = Misere<Box<G>>;

fn reversed<G>(game: G) -> Reversed<G> {
    Misere(Box::new(game))
}

impl<G: ListedGame> ListedGame for Reversed<G> {
    const NAME: &str = G::NAME;
    const PLAYERS: [&str; 2] = G::PLAYERS;
    const FORMATS: &[Format] = G::FORMATS;
    const TAKES_K: bool = G::TAKES_K;
    const WITH_FIRST: Option<fn(Self, solver_engine::Player) -> Self> = match G::WITH_FIRST {
        None => None,
        Some(_) => Some(|game, first| match G::WITH_FIRST {
            Some(with_first) => reversed(with_first(*game.0, first)),
            None => game,
        }),
    };

    fn read(source: &mut Source<'_>) -> Result<Self> {
        G::read(source).map(reversed)
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        self.0.starting_at(state).map(reversed)
    }

    fn members(family: &Family, options: &ReadOptions) -> Result<Option<Members<Self>>> {
        let member = |member: Result<Member<G>>| -> Result<Member<Self>> {
            let (name, build) = member?;
            Ok((name, Box::new(move || build().map(reversed))))
        };
        Ok(G::members(family, options)?
            .map(|members| -> Members<Self> { Box::new(members.map(member)) }))
    }

    fn moves_at_spot(&self, state: &Self::State, spot: &str) -> Vec<(Self::Move, String)> {
        self.0.moves_at_spot(state, spot)
    }

    fn dot(&self, state: &Self::State, marked: &[Self::Move]) -> Result<String> {
        self.0.dot(state, marked)
    }
}
