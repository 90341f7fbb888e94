//! Whole states stay within the table's size. This test has a process to itself, because it counts
//! every allocation.

use std::hash::{Hash, Hasher};

use solver_engine::{Budget, Error, Game, Key, MoveList, Player, Solver, Status, Table};

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// A hopelessly large tree, whose states each carry a copy of this ballast.
struct Endless<B>(B);

impl<B: Clone + Eq + Hash + Send + Sync> Game for Endless<B> {
    type State = (usize, u64, B);
    type Move = u8;

    fn start(&self) -> Self::State {
        (0, 0, self.0.clone())
    }
    fn status(&self, (ply, ..): &Self::State) -> Status {
        Status::Turn(Player::BOTH[ply % 2])
    }
    fn moves(&self, &(ply, ..): &Self::State, out: &mut MoveList<u8>) {
        out.extend((0..3).filter(|_| ply < 80));
    }
    fn apply(&self, (ply, name, ballast): &Self::State, mv: u8) -> Self::State {
        (ply + 1, Key::digest((name, mv)) as u64, ballast.clone())
    }
}

/// A board that its hash says nothing about.
#[derive(Clone, PartialEq, Eq)]
struct Hidden(Vec<u8>);

impl Hash for Hidden {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

fn peak_bytes(ballast: impl Clone + Eq + Hash + Send + Sync, nodes: u64) -> usize {
    let (game, table) = (Endless(ballast), Table::with_mib(2).unwrap());
    let before = MEMORY.current_usage();
    MEMORY.reset_peak_usage();
    let solver = Solver::plain(&game).table(&table);
    assert_eq!(solver.budget(Budget::new().max_nodes(nodes)).solve(), Err(Error::NodeLimit));
    MEMORY.peak_usage() - before
}

#[test]
fn small_large_and_hidden_states_fill_the_table_and_no_more() {
    for peak in [
        peak_bytes((), 500_000),
        peak_bytes(vec![0_u8; 1000], 50_000),
        peak_bytes(Hidden(vec![0; 1000]), 50_000),
    ] {
        assert!((1 << 19..3 << 20).contains(&peak), "{peak} bytes");
    }
}
