//! The search of positions of any size, with the simplifications that take about linear time.

use std::hash::{Hash, Hasher};

use game_core::Lists;
use solver_engine::{
    Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, Status,
};

use super::{
    dense::Dense,
    family::Family,
    potential::{AVOIDER, ENFORCER, is_light, other_end, weight},
};
use crate::{AvoiderEnforcer, Cell, Position, word::Word};

/// The rules on words compare every set with every other, so larger families stay sparse.
const MAX_DENSE_SETS: usize = 1 << 14;

/// A game in which every move is followed by [`Sparse::simplify`]. It is its own guide.
pub(super) struct Sparse<'g>(pub &'g AvoiderEnforcer);

impl Sparse<'_> {
    /// A position with the same winner, in which every free cell is in an open set.
    pub(super) fn simplify(&self, mut position: Position) -> Position {
        let mut last = other_end(position.mover, position.free.count_ones());
        self.share_inseparable_cells(&mut position);
        let winner = position.settled().or_else(|| self.settle(&mut position, &mut last));
        if let Some(winner) = winner {
            position.open.fill(false);
            position.completed = winner == ENFORCER;
        }
        for (cell, weight) in weights(self.0, &position).into_iter().enumerate() {
            position.free.set(cell, weight > 0);
        }
        position.mover = other_end(last, position.free.count_ones());
        position
    }

    /// Two cells that lie in exactly the same sets go one to each player, which closes those sets.
    fn share_inseparable_cells(&self, position: &mut Position) {
        let open = position.open.clone();
        let sets_of = |cell: Cell| {
            self.0.incidence[cell.index()].iter().map(|&set| set as usize).filter(|&set| open[set])
        };
        // Sorting by a hash of the sets is many times faster than comparing lists of them.
        let hash = |cell| {
            let mut key = Key::default();
            sets_of(cell).for_each(|set| key.write_usize(set));
            key.finish()
        };
        let mut cells = Vec::from_iter(position.free_cells().map(|cell| (hash(cell), cell)));
        cells.sort_unstable();
        for &[(a_hash, a), (b_hash, b)] in cells.array_windows() {
            if a_hash == b_hash && sets_of(a).eq(sets_of(b)) {
                sets_of(a).for_each(|set| position.open.set(set, false));
            }
        }
    }

    /// The winner by singletons, potential or a pairing. The enforcer's last move may be spent on a
    /// singleton, after which the avoider is last.
    fn settle(&self, position: &mut Position, last: &mut Player) -> Option<Player> {
        let mut sets = self.remainders(position);
        let singleton =
            |sets: &Lists<Cell>| sets.iter().find(|set| set.len() == 1).map(|set| set[0]);
        while let Some(cell) = singleton(&sets) {
            if std::mem::replace(last, AVOIDER) == AVOIDER {
                return Some(ENFORCER);
            }
            for &set in &self.0.incidence[cell.index()] {
                position.open.set(set as usize, false);
            }
            sets = self.remainders(position);
        }
        let potential = sets.iter().map(|set| weight(set.len())).sum();
        (is_light(potential, *last) || has_pairing(&sets, position.free.len())).then_some(AVOIDER)
    }

    /// What is left of the open sets.
    fn remainders(&self, position: &Position) -> Lists<Cell> {
        let mut sets = Lists::default();
        position.open_sets().for_each(|set| sets.push(self.0.rest_of(set, position)));
        sets
    }

    fn in_words<W: Word>(&self, position: &Position) -> Family<W> {
        let cells: Vec<Cell> = position.free_cells().collect();
        let bit = |cell| W::bit(cells.partition_point(|&other| other < cell));
        let mask =
            |set| self.0.rest_of(set, position).fold(W::zero(), |mask, cell| mask | bit(cell));
        Family::new(position.open_sets().map(mask), other_end(position.mover, cells.len()))
    }
}

/// Whether a greedy search finds disjoint pairs of cells with a pair inside every set.
fn has_pairing(sets: &Lists<Cell>, cells: usize) -> bool {
    let mut partner: Vec<Option<Cell>> = vec![None; cells];
    let mut smallest_first: Vec<&[Cell]> = sets.iter().collect();
    smallest_first.sort_by_key(|set| set.len());
    smallest_first.into_iter().all(|set| {
        let is_inside = |other| set.binary_search(&other).is_ok();
        if set.iter().any(|cell| partner[cell.index()].is_some_and(is_inside)) {
            return true;
        }
        let mut single = set.iter().copied().filter(|cell| partner[cell.index()].is_none());
        let (Some(a), Some(b)) = (single.next(), single.next()) else { return false };
        (partner[a.index()], partner[b.index()]) = (Some(b), Some(a));
        true
    })
}

/// The weight of every cell: 0 unless it is free and in an open set.
pub(super) fn weights(game: &AvoiderEnforcer, position: &Position) -> Vec<u64> {
    let mut weights = vec![0; position.free.len()];
    for set in position.open_sets() {
        let cells = game.rest_of(set, position);
        let share = weight(cells.clone().count());
        cells.for_each(|cell| weights[cell.index()] += share);
    }
    weights
}

/// Adds the free cells by weight, or just one that is in no set.
pub(super) fn lightest_first(
    game: &AvoiderEnforcer,
    position: &Position,
    out: &mut MoveList<Cell>,
) {
    let weights = weights(game, position);
    match position.free_cells().find(|cell| weights[cell.index()] == 0) {
        Some(dead) => out.push(dead),
        None => {
            out.extend(position.free_cells());
            out.sort_by_key(|cell| weights[cell.index()]);
        }
    }
}

impl Game for Sparse<'_> {
    type State = Position;
    type Move = Cell;

    fn start(&self) -> Position {
        self.simplify(self.0.start())
    }

    fn status(&self, position: &Position) -> Status {
        self.0.status(position)
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Cell>) {
        lightest_first(self.0, position, out);
    }

    fn apply(&self, position: &Position, cell: Cell) -> Position {
        self.simplify(self.0.apply(position, cell))
    }
}

impl Guide<Self> for Sparse<'_> {
    const KEYS: KeySpace = KeySpace::named("avoider-enforcer/sparse");

    fn key(&self, _: &Self, state: &Position, key: &mut Key) {
        state.hash(key);
    }

    fn moves(&self, game: &Self, state: &Position, out: &mut MoveList<Cell>) {
        Game::moves(game, state, out);
    }

    fn hand_over(
        &self,
        _: &Self,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        match position.free.count_ones() {
            _ if position.open.count_ones() > MAX_DENSE_SETS => Ok(None),
            ..=32 => Dense::<u32>::solve(self.in_words(position), search).map(Some),
            33..=64 => Dense::<u64>::solve(self.in_words(position), search).map(Some),
            65..=128 => Dense::<u128>::solve(self.in_words(position), search).map(Some),
            _ => Ok(None),
        }
    }
}
