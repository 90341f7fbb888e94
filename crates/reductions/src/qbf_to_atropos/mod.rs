//! QBF to Atropos-k, after the paper *Atropos-k is PSPACE-complete*.
//!
//! The stages are `grid` and `layout` (placed gadgets and paths), `parity`, `paint` and `self_check`.
//! The paper covers k ≥ 2. For k = 1 only the painting differs.

mod adjacent;
mod adjacent_patches;
mod compound;
mod gadget;
mod grid;
mod lattice;
mod layout;
mod nodes;
mod paint;
mod parity;
#[cfg(feature = "picture")]
mod picture;
mod plan;
mod play;
mod self_check;
mod spaced;
#[cfg(test)]
mod tests;

use atropos::{Move, Node, Position, Reach};
use qbf::{Lit, Qbf};

use crate::{Error, Replay};
pub use gadget::{Gadget, Wire};
use grid::Grid;
use lattice::Frame;
use paint::{HOLE, Painting};
pub use play::QbfToAtroposTrace;

/// An Atropos-k board on which the hero, who starts, wins exactly when a formula is true.
///
/// The players set the variables by their choice of paths. Then the adversary challenges a clause,
/// the hero names one of its literals, and play goes back to see whether that literal's path was
/// taken. The proof covers every play, so a transferred strategy never searches the board.
///
/// # Examples
///
/// ```
/// use atropos::{Atropos, Reach};
/// use qbf::Qbf;
/// use reductions::{QbfToAtropos, Reduction};
/// use solver_engine::{Outcome, Solver};
///
/// let formula = Qbf::builder().forall([1]).exists([2]).clause([1, 2]).clause([-1, -2]).build()?;
/// let reduction = QbfToAtropos::new(&formula, Reach::new(2)?)?;
/// let solution = Solver::new(reduction.target()).solve()?;
/// assert_eq!(solution.outcome, Outcome::Win(Atropos::HERO));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct QbfToAtropos {
    source: Qbf,
    painting: Painting,
}

impl QbfToAtropos {
    /// Reduces any formula, for any finite reach k. With *n* variables and *m* clauses the board has
    /// at most k(28*n* + 14*m* + 40) rows, and for k = 1 as many as for k = 3. One that would be too
    /// large is refused before it is painted.
    ///
    /// # Errors
    ///
    /// [`Error::ReachNotCovered`] for k = ∞, and [`Error::TooLarge`] for too many rows or empty nodes.
    pub fn new(formula: &Qbf, reach: Reach) -> Result<Self, Error> {
        let grid = Grid::new(formula);
        let (north_west, south_east) = grid.corners();
        let frame = Frame::around(north_west, south_east, reach)?;
        let mut plan = layout::lay_out(formula, &grid);
        parity::set_parities(&mut plan);
        let painting = Painting::new(plan, frame)?;
        self_check::self_check(&painting).map_err(|flaw| Error::SelfCheck(flaw.to_string()))?;
        Ok(Self { source: formula.clone(), painting })
    }

    /// The gadget that a node belongs to; `None` unless the node is empty at the start.
    pub fn gadget_at(&self, node: Node) -> Option<Gadget> {
        let gadget = self.painting.place(node).map(|place| self.painting.gadget(place));
        gadget.or((node == HOLE).then_some(Gadget::Hole))
    }

    /// The play that makes `assignment`, up to the next choice after it. The literals have to follow
    /// the order of the prefix, and may stop before its end.
    ///
    /// # Errors
    ///
    /// [`solver_engine::Error::IllegalMove`] if a literal is out of order.
    pub fn path_of(&self, assignment: &[Lit]) -> Result<Vec<Move>, Error> {
        let (mut replay, mut moves) = (Replay::new(self), Vec::new());
        let mut lits = assignment.iter();
        loop {
            let mv = match replay.forced() {
                Some(mv) => mv,
                None => match lits.next() {
                    Some(&lit) => (replay.lift(lit))
                        .ok_or_else(|| solver_engine::Error::IllegalMove(lit.to_string()))?,
                    None => return Ok(moves),
                },
            };
            replay.play(mv)?;
            moves.push(mv);
        }
    }

    /// The literals that the play up to `position` has made true, in the order of the prefix.
    pub fn assignment(&self, position: &Position) -> Vec<Lit> {
        let made_true = |mv: Move| match self.gadget_at(mv.node())? {
            Gadget::Path(Wire::Assignment(lit)) => Some(lit),
            _ => None,
        };
        let mut lits: Vec<_> = position.history().filter_map(made_true).collect();
        lits.dedup();
        lits.reverse();
        lits
    }

    /// A literal in the formula's own words, such as `¬x2`.
    fn name(&self, lit: Lit) -> String {
        self.source.label(lit)
    }

    fn clause_name(&self, clause: usize) -> String {
        let lits = self.source.clauses().nth(clause).unwrap_or_default();
        let names: Vec<_> = lits.iter().map(|&lit| self.name(lit)).collect();
        format!("({})", names.join(" ∨ "))
    }
}
