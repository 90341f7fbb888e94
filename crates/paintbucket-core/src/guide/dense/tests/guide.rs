//! Lemmas, pruning and previews against minimax, at every position and in every width.

use fastrand::Rng;
use solver_engine::{
    Effort, Game, Guide, Key, KeySpace, MoveList, Outcome, Player, Previews, Status, check_guide,
};

use crate::guide::dense::{
    Dense, DenseGame, InnerGuide, Packed, packed::Wide, weights::FOR_GRAPHS,
};

/// [`DenseGame`] with a start. Positions are widened to `width`, so that small ones test wide words.
struct Widened {
    start: Dense<u64, 64>,
    width: u32,
}

impl Widened {
    fn pack(&self, dense: &Dense<u64, 64>) -> Packed {
        match self.width {
            64 => Packed::from_wide(Wide::U64(Box::new(*dense))),
            32 => Packed::from_wide(Wide::U32(Box::new(dense.narrow()))),
            _ => Packed::new(dense),
        }
    }
}

impl Game for Widened {
    type State = Packed;
    type Move = u8;

    fn start(&self) -> Packed {
        self.pack(&self.start)
    }

    fn status(&self, packed: &Packed) -> Status {
        DenseGame.status(packed)
    }

    fn moves(&self, packed: &Packed, out: &mut MoveList<u8>) {
        DenseGame.moves(packed, out);
    }

    fn apply(&self, packed: &Packed, vertex: u8) -> Packed {
        match &packed.wide {
            Some(Wide::U32(dense)) if self.width == 32 => {
                Packed::from_wide(Wide::U32(Box::new(dense.play(vertex))))
            }
            Some(Wide::U64(dense)) if self.width == 64 => self.pack(&dense.play(vertex)),
            _ => DenseGame.apply(packed, vertex),
        }
    }
}

struct Delegate(InnerGuide);

impl Guide<Widened> for Delegate {
    const KEYS: KeySpace = KeySpace::named("widened");

    fn key(&self, _: &Widened, packed: &Packed, key: &mut Key) {
        self.0.key(&DenseGame, packed, key);
    }

    fn preview(&self, _: &Widened, packed: &Packed, out: &mut Previews<'_, u8>) {
        self.0.preview(&DenseGame, packed, out);
    }

    fn decide(&self, _: &Widened, packed: &Packed) -> Option<Outcome> {
        self.0.decide(&DenseGame, packed)
    }

    fn moves(&self, _: &Widened, packed: &Packed, out: &mut MoveList<u8>) {
        self.0.moves(&DenseGame, packed, out);
    }

    fn effort(&self, _: &Widened, _: &Packed) -> Effort {
        Effort::Heavy
    }
}

/// A random tree, with each other edge added by a chance of `density`.
fn connected(counts: [usize; 2], density: f64, rng: &mut Rng) -> Dense<u64, 64> {
    let mut rows = [[0; 64]; 2];
    for own in 0..counts[0] {
        let parent = rng.usize(..counts[1].min(own.max(1)));
        rows[0][own] |= 1 << parent;
    }
    for theirs in 1..counts[1] {
        rows[0][rng.usize(..counts[0].min(theirs + 1))] |= 1 << theirs;
    }
    for own in 0..counts[0] {
        for theirs in 0..counts[1] {
            rows[0][own] |= u64::from(rng.f64() < density) << theirs;
            rows[1][theirs] |= (rows[0][own] >> theirs & 1) << own;
        }
    }
    Dense::new(rows, counts, Player::First)
}

fn check(start: Dense<u64, 64>, width: u32, leaf_lemma: bool) {
    let guide = Delegate(InnerGuide { leaf_lemma, ..InnerGuide::new(FOR_GRAPHS) });
    assert_eq!(check_guide(&Widened { start, width }, guide), Ok(None));
}

#[test]
fn the_guide_is_right_on_sparse_graphs_in_every_width() {
    let mut rng = Rng::with_seed(1);
    for case in 0..240 {
        let start = connected([rng.usize(1..=8), rng.usize(1..=8)], 0.3 * rng.f64(), &mut rng);
        check(start, [16, 32, 64][case % 3], case % 4 != 0);
    }
}

#[test]
fn the_guide_is_right_on_graphs_that_need_wide_words() {
    let mut rng = Rng::with_seed(2);
    for counts in [[17, 17], [16, 32], [32, 20], [33, 18], [17, 40], [64, 64]] {
        let density = 1.0 - 8.0 / (counts[0] + counts[1]) as f64;
        check(connected(counts, density, &mut rng), 16, true);
    }
}
