//! The sparse search, on boards so small that the guide would not choose it.

use proptest::prelude::*;
use solver_engine::{Game, Guide, Interrupt, Outcome, Search, Solver, Status, check_guide};

use super::{Neighbourhoods, Shuffle, Sparse};
use crate::{Atropos, Position, arbitrary};

/// Hands everything to the sparse game, which at a free move adds up the values of regions.
struct AlwaysSparse;

impl Guide<Atropos> for AlwaysSparse {
    fn hand_over(
        &self,
        game: &Atropos,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let Status::Turn(mover) = game.status(position) else { return Ok(None) };
        let sparse = Sparse { game, near: &Neighbourhoods::new(game), shuffle: Shuffle::default() };
        search.solve(&sparse, &sparse, &sparse.state(position, mover)).map(Some)
    }
}

proptest! {
    #[test]
    fn the_sparse_search_is_right_at_every_position(game in arbitrary::game(3..=9, 6)) {
        prop_assert_eq!(check_guide(&game, AlwaysSparse)?, None);
    }

    #[test]
    fn large_regions_add_up_too(game in arbitrary::game(7..=9, 11)) {
        let outcomes = Solver::with_guide(&game, AlwaysSparse).all_moves(&game.start())?;
        prop_assert_eq!(outcomes, Solver::new(&game).all_moves(&game.start())?);
    }

    #[test]
    fn forced_lines_and_pages_keep_the_winner(game in arbitrary::game(3..=9, 10)) {
        let near = &Neighbourhoods::new(&game);
        let sparse = Sparse { game: &game, near, shuffle: Shuffle::default() };
        prop_assert_eq!(Solver::plain(&sparse).solve()?.outcome, Solver::plain(&game).solve()?.outcome);
    }
}
