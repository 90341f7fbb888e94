//! Kalah, for exact scores and extra turns: `cargo run --release --example kalah 4 4` gives the margin
//! with four pits a side and four seeds in each.

use std::ops::RangeInclusive;

use solver_engine::{Game, Guide, MoveList, Outcome, Player, Solver, Status};

const MAX_PITS: usize = 6;

pub(crate) struct Kalah {
    pub pits: usize,
    pub seeds: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The first player's pits and store, then the second's, in the order of sowing.
    holes: [u8; 2 * MAX_PITS + 2],
    mover: Player,
}

impl Kalah {
    fn first_pit(&self, player: Player) -> usize {
        player.index() * (self.pits + 1)
    }

    fn store(&self, player: Player) -> usize {
        self.first_pit(player) + self.pits
    }

    fn seeds_in_pits(&self, board: &Board, player: Player) -> i32 {
        board.holes[self.first_pit(player)..self.store(player)].iter().map(|&n| i32::from(n)).sum()
    }

    /// The first player's lead in the stores.
    fn lead(&self, board: &Board) -> i32 {
        let [first, second] = Player::BOTH.map(|player| i32::from(board.holes[self.store(player)]));
        first - second
    }
}

impl Game for Kalah {
    type State = Board;
    /// The hole to empty.
    type Move = u8;

    fn start(&self) -> Board {
        let mut holes = [0; 2 * MAX_PITS + 2];
        for player in Player::BOTH {
            holes[self.first_pit(player)..self.store(player)].fill(self.seeds);
        }
        Board { holes, mover: Player::First }
    }

    fn status(&self, board: &Board) -> Status {
        if Player::BOTH.iter().all(|&player| self.seeds_in_pits(board, player) > 0) {
            Status::Turn(board.mover)
        } else {
            Status::Over(Outcome::from_sign(self.score(board)))
        }
    }

    fn moves(&self, board: &Board, out: &mut MoveList<u8>) {
        let pits = self.first_pit(board.mover)..self.store(board.mover);
        out.extend(pits.filter(|&pit| board.holes[pit] > 0).map(|pit| pit as u8));
    }

    fn apply(&self, &Board { mut holes, mover }: &Board, pit: u8) -> Board {
        let (mut hole, store) = (usize::from(pit), self.store(mover));
        let mut seeds = std::mem::take(&mut holes[hole]);
        while seeds > 0 {
            hole = if hole == 2 * self.pits + 1 { 0 } else { hole + 1 };
            if hole != self.store(mover.opponent()) {
                (holes[hole], seeds) = (holes[hole] + 1, seeds - 1);
            }
        }
        // A last seed in an empty pit of one's own takes the seeds opposite.
        if (self.first_pit(mover)..store).contains(&hole) && holes[hole] == 1 {
            let opposite = 2 * self.pits - hole;
            if holes[opposite] > 0 {
                holes[store] += holes[opposite] + 1;
                (holes[hole], holes[opposite]) = (0, 0);
            }
        }
        // A last seed in one's store gives another turn.
        Board { holes, mover: if hole == store { mover } else { mover.opponent() } }
    }

    /// At the end, the seeds left in a player's pits are theirs.
    fn score(&self, board: &Board) -> i32 {
        let [first, second] = Player::BOTH.map(|player| self.seeds_in_pits(board, player));
        self.lead(board) + first - second
    }
}

/// Seeds never leave a store, so only those in the pits can still change the margin.
pub(crate) struct SeedsLeft;

impl Guide<Kalah> for SeedsLeft {
    fn score_bounds(&self, game: &Kalah, board: &Board, _: i32) -> RangeInclusive<i32> {
        let left: i32 = Player::BOTH.iter().map(|&player| game.seeds_in_pits(board, player)).sum();
        game.lead(board) - left..=game.lead(board) + left
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let number =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |n| n.parse::<u8>());
    let game = Kalah { pits: number(1, 4)?.into(), seeds: number(2, 4)? };
    if !(1..=MAX_PITS).contains(&game.pits) || !(1..=20).contains(&game.seeds) {
        return Err("expected 1 to 6 pits and 1 to 20 seeds".into());
    }
    let solution = Solver::with_guide(&game, SeedsLeft).solve_score(&game.start())?;
    let (score, nodes) = (solution.score, solution.stats.nodes);
    println!("The first player's margin is {score}, after {nodes} nodes.");
    if let Some(pit) = solution.best_move {
        println!("A best first move empties pit {}.", pit + 1);
    }
    Ok(())
}

#[test]
fn the_bounds_hold_and_the_scores_agree_with_minimax() {
    for (pits, seeds) in [(1, 3), (2, 4), (3, 2), (4, 1)] {
        let game = Kalah { pits, seeds };
        assert_eq!(solver_engine::check_guide(&game, SeedsLeft), Ok(None));
        let truth = solver_engine::Oracle::new(&game).score(&game.start());
        assert_eq!(Solver::with_guide(&game, SeedsLeft).score(&game.start()), truth);
    }
}
