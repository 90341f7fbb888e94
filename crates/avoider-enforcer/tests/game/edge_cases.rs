//! Details of the rules that no winner depends on, and the rules in their second form.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Game, Outcome, Status};

use crate::{A, E};

#[test]
fn play_goes_on_after_the_winner_is_settled() {
    let game: AvoiderEnforcer = "cells: a b\na".parse().unwrap();
    let [a, b] = ["a", "b"].map(|name| game.cell_named(name).unwrap());
    let position = game.apply(&game.start(), a);
    assert_eq!((position.settled(), game.status(&position)), (Some(E), Status::Turn(E)));
    assert_eq!(game.status(&game.apply(&position, b)), Status::Over(Outcome::Win(E)));
}

#[test]
fn claiming_remembers_the_owners_and_judges_the_avoiders_cells() {
    let game: AvoiderEnforcer = "cells: a b\na".parse().unwrap();
    let (claiming, [a, b]) = (game.claiming(), ["a", "b"].map(|n| game.cell_named(n).unwrap()));
    for (hers, his, winner) in [(a, b, E), (b, a, A)] {
        let claims = claiming.apply(&claiming.start(), hers);
        assert_eq!([claims.owner(hers), claims.owner(his)], [Some(A), None]);
        assert_eq!(claiming.legal_moves(&claims), [his]);
        let end = claiming.apply(&claims, his);
        assert_eq!(claiming.status(&end), Status::Over(Outcome::Win(winner)));
    }
}
