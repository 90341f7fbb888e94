//! A toy game and a toy reduction, with all that they need to be listed.

use std::fmt;

use paintbucket_core::{Fill, FlagColoring, FlagPosition, Grid};
use pspace::{Error, Generator, ListedGame, ListedReduction, ReduceOptions, Result, Source};
use reductions::{Advice, Meaning, Reduction};
use solver_engine::{
    Game, Guided, MoveList, Notation, Plain, Player, Status,
    picture::{Draw, Font, Picture},
};

/// A heap of counters. Take one or two; whoever takes the last wins.
#[derive(Clone)]
pub struct Heap(usize);

impl Game for Heap {
    type State = (usize, Player);
    type Move = usize;

    fn start(&self) -> Self::State {
        (self.0, Player::First)
    }

    fn status(&self, &(_, mover): &Self::State) -> Status {
        Status::Turn(mover)
    }

    fn moves(&self, &(left, _): &Self::State, out: &mut MoveList<usize>) {
        out.extend(1..=left.min(2));
    }

    fn apply(&self, &(left, mover): &Self::State, take: usize) -> Self::State {
        (left - take, mover.opponent())
    }
}

impl Guided for Heap {
    type Guide = Plain;

    fn guide(&self) -> Plain {
        Plain
    }
}

impl Notation for Heap {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, _: &Self::State, take: usize) -> String {
        format!("take{take}")
    }
}

impl Draw for Heap {
    fn draw(
        &self,
        (left, _): &Self::State,
        marked: &[usize],
    ) -> Result<Picture, solver_engine::Error> {
        let mut picture = Picture::new(200.0, 40.0);
        picture.text((100.0, 20.0), &format!("{left} left, take {marked:?}"), Font::size(14.0));
        Ok(picture)
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

impl ListedGame for Heap {
    const NAME: &str = "heap";

    fn read(source: &mut Source<'_>) -> Result<Self> {
        source.text().trim().parse().map(Self).map_err(Error::instance)
    }

    fn starting_at(&self, &(left, _): &Self::State) -> Result<Self> {
        Ok(Self(left))
    }

    fn generators() -> Vec<Generator> {
        let heap =
            Generator::new("heap", "A heap", |given| Ok(Self(given.get("size")?).to_string()));
        vec![heap.required::<usize>("size", "The number of counters")]
    }
}

/// A heap of n is a row of n + 1 stripes: flipping one at an end removes one, and any other two.
pub struct HeapToStripes(Heap, FlagColoring);

impl HeapToStripes {
    fn taken_by(&self, state: &FlagPosition, mv: Fill) -> usize {
        let counters = |state| self.1.legal_moves(state).len().saturating_sub(1);
        counters(state) - counters(&self.1.apply(state, mv))
    }
}

impl Reduction for HeapToStripes {
    type Source = Heap;
    type Target = FlagColoring;
    type Trace = ();

    fn source(&self) -> &Heap {
        &self.0
    }

    fn target(&self) -> &FlagColoring {
        &self.1
    }

    fn start(&self) {}

    fn follow(&self, (): &mut (), state: &FlagPosition, mv: Fill) -> Meaning<usize> {
        Meaning::Source(self.taken_by(state, mv))
    }

    fn advise(&self, (): &(), state: &FlagPosition) -> Advice<Fill> {
        Advice::Consult { otherwise: self.1.legal_moves(state)[0] }
    }

    fn lift(&self, (): &(), state: &FlagPosition, take: usize) -> Option<Fill> {
        self.1.legal_moves(state).into_iter().find(|&mv| self.taken_by(state, mv) == take)
    }

    fn describe(&self, (): &(), state: &FlagPosition, mv: Fill) -> Option<String> {
        Some(format!("{} taken", self.taken_by(state, mv)))
    }
}

impl ListedReduction for HeapToStripes {
    fn build(heap: &Heap, _: &ReduceOptions) -> Result<Self> {
        let stripes = Grid::checkerboard(1, heap.0 + 1).map_err(Error::instance)?;
        Ok(Self(heap.clone(), FlagColoring::new(stripes)))
    }

    fn summary(&self) -> String {
        format!("{} stripes.", self.0.0 + 1)
    }
}
