//! Scores, distances and misère play, against plain minimax.

use proptest::prelude::*;
use solver_engine::{
    Game, Guide, Interrupt, Key, KeySpace, Misere, MisereGuide, MoveList, Oracle, Outcome, Player,
    Search, Solver, Status, Table,
};

use crate::{
    games::{Layers, Maze, cyclic_maze},
    sound_guides::{MazeGuide, Tiered},
};

/// Checks the score and the distance of `state`, and the moves that come with them.
fn check<G: Game>(
    solver: &mut Solver<'_, G, impl Guide<G>>,
    oracle: &mut Oracle<'_, G>,
    state: &G::State,
) {
    let game = solver.game();
    let after = |mv: Option<G::Move>| {
        assert_eq!(mv.is_none(), game.ending(state).is_some());
        mv.map(|mv| game.play(state, mv).unwrap())
    };
    let scored = solver.solve_score(state).unwrap();
    assert_eq!(Ok(scored.score), oracle.score(state));
    assert!(after(scored.best_move).is_none_or(|after| oracle.score(&after) == Ok(scored.score)));

    let shortest = solver.shortest(state).unwrap();
    assert_eq!(
        (Ok(shortest.outcome), Ok(shortest.plies)),
        (oracle.outcome(state), oracle.plies(state))
    );
    if let Some(after) = after(shortest.best_move) {
        assert_eq!(oracle.outcome(&after), Ok(shortest.outcome));
        assert_eq!(oracle.plies(&after), Ok(shortest.plies.map(|plies| plies - 1)));
    }
    if let Some(plies) = shortest.plies {
        let line = solver.shortest_line(state).unwrap();
        let end = line.iter().fold(state.clone(), |state, &mv| game.play(&state, mv).unwrap());
        assert_eq!((line.len(), game.ending(&end)), (plies as usize, Some(shortest.outcome)));
    }
}

fn check_everywhere(game: &Maze, guide: impl Guide<Maze>, table: &Table) {
    let misere = Misere(game);
    let mut reversed = Solver::with_guide(&misere, MisereGuide::new(&guide)).table(table);
    let mut normal = Solver::with_guide(game, guide).table(table);
    let (mut oracle, mut misere_oracle) = (Oracle::new(game), Oracle::new(&misere));
    for at in 0..game.0.len() {
        check(&mut normal, &mut oracle, &at);
        check(&mut reversed, &mut misere_oracle, &at);
    }
}

proptest! {
    #[test]
    fn scores_distances_and_misere_play_agree_with_minimax(
        game in cyclic_maze(),
        entries in prop_oneof![Just(0), Just(256), Just(1 << 16)],
    ) {
        let table = Table::with_entries(entries).unwrap();
        for guide in MazeGuide::all(&game) {
            check_everywhere(&game, guide, &table);
        }
    }

    #[test]
    fn the_best_move_wins_on_the_spot_if_any_does(game in cyclic_maze()) {
        let mut solvers = MazeGuide::all(&game).map(|guide| Solver::with_guide(&game, guide));
        for at in 0..game.0.len() {
            let won = game.status(&at).mover().map(Outcome::Win);
            if game.legal_moves(&at).iter().any(|to| game.ending(to) == won) {
                for solution in solvers.iter_mut().map(|solver| solver.solve_from(&at)) {
                    prop_assert_eq!(game.ending(&solution.unwrap().best_move.unwrap()), won);
                }
            }
        }
    }
}

#[test]
fn two_threads_and_a_full_table_give_the_same_values() {
    for seed in 0..4 {
        let game = Layers { depth: 16, width: 1500, seed };
        let misere = Misere(&game);
        let (mut oracle, mut misere_oracle) = (Oracle::new(&game), Oracle::new(&misere));
        let table = Table::with_entries([2048, 1 << 18][seed as usize % 2]).unwrap();
        let mut plain = Solver::plain(&game).table(&table).threads(2);
        check(&mut plain, &mut oracle, &game.start());
        assert!(plain.stats().nodes > 20_000, "too short a search for threads");
        let mut guided = Solver::with_guide(&game, Tiered(1)).table(&table).threads(2);
        check(&mut guided, &mut oracle, &game.start());
        let guide = MisereGuide::new::<Layers>(&Tiered(1));
        let mut reversed = Solver::with_guide(&misere, guide).table(&table).threads(2);
        check(&mut reversed, &mut misere_oracle, &game.start());
    }
}

/// Take one or two stones. The oracle's own answers are checked on this, whose theory is known.
struct Stones;

impl Game for Stones {
    type State = (u32, Player);
    type Move = u32;

    fn start(&self) -> Self::State {
        (0, Player::First)
    }
    fn status(&self, &(_, mover): &Self::State) -> Status {
        Status::Turn(mover)
    }
    fn moves(&self, &(stones, _): &Self::State, out: &mut MoveList<u32>) {
        out.extend(1..=stones.min(2));
    }
    fn apply(&self, &(stones, mover): &Self::State, take: u32) -> Self::State {
        (stones - take, mover.opponent())
    }
}

#[test]
fn a_subtraction_game_has_its_known_winners_and_lengths() {
    let (misere, winner) = (Misere(&Stones), |first_loses| Player::BOTH[usize::from(first_loses)]);
    for stones in (0..20).chain([3000]) {
        let state = (stones, Player::First);
        let (mut oracle, mut misere_oracle) = (Oracle::new(&Stones), Oracle::new(&misere));
        assert_eq!(oracle.outcome(&state), Ok(Outcome::Win(winner(stones % 3 == 0))));
        assert_eq!(oracle.plies(&state), Ok(Some(stones / 3 * 2 + u32::from(stones % 3 > 0))));
        assert_eq!(misere_oracle.outcome(&state), Ok(Outcome::Win(winner(stones % 3 == 1))));
        assert_eq!(
            Solver::plain(&Stones).shortest(&state).map(|it| it.plies),
            oracle.plies(&state)
        );
        assert_eq!(Solver::plain(&misere).outcome(&state), misere_oracle.outcome(&state));
    }
}

/// Hands every position to the same game, whose guide keeps only the winner.
struct Careless;
struct ByThrees;

impl Guide<Stones> for ByThrees {
    const KEYS: KeySpace = KeySpace::named("by threes");

    fn key(&self, _: &Stones, &(stones, _): &(u32, Player), key: &mut Key) {
        key.write_word((stones % 3 == 0).into());
    }
}

impl Guide<Stones> for Careless {
    fn hand_over(
        &self,
        game: &Stones,
        state: &(u32, Player),
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        search.solve(game, &ByThrees, state).map(Some)
    }
    fn keeping_tree(&self) -> Option<Self> {
        Some(Self)
    }
}

#[test]
fn a_hand_over_serves_other_questions_only_if_the_inner_guide_allows_it() {
    let misere = Misere(&Stones);
    for state in (0..22).map(|stones| (stones, Player::Second)) {
        let plies = Solver::with_guide(&Stones, Careless).shortest(&state).map(|it| it.plies);
        assert_eq!(plies, Oracle::new(&Stones).plies(&state));
        let outcome = Solver::with_guide(&misere, MisereGuide::new(&Careless)).outcome(&state);
        assert_eq!(outcome, Oracle::new(&misere).outcome(&state));
    }
}
