//! The gadgets that are made of several joints and have a fixed shape.

use atropos::Atropos;
use qbf::Var;
use solver_engine::Player;

use super::{
    Gadget, Wire,
    lattice::{E, NE, NW, Point, SE, SW, W},
    plan::{Choice, JointId, Kind, Pen, Plan, Port},
};

/// The moves from colouring a crossover's check to colouring the guard that lets play out.
pub(super) const MOVES_ACROSS: usize = 6;

impl Plan {
    /// A switch, two checks and a merge, entered and left heading east. The true branch is the
    /// southern one. Returns the checks of the true and the false literal.
    pub(super) fn variable(&mut self, pen: Pen, var: Var, chooser: Player) -> ([JointId; 2], Pen) {
        let [south, north] = self.switch(pen, Choice::By(chooser), Gadget::Switch(var));
        let mut branch = |pen: Pen, value, out, axis, back| {
            let lit = var.lit(value);
            let pen = pen.carrying(Wire::Assignment(lit)).go([out, out]);
            let (check, pen) = self.check(pen, axis, Some(Atropos::ADVERSARY), Gadget::Check(lit));
            (check, pen.go([E, back, back]))
        };
        let (if_true, south) = branch(south, true, SE, SW, NE);
        let (if_false, north) = branch(north, false, NE, NW, SE);
        let pen = self.merge(south, north, Gadget::Merge(var));
        ([if_true, if_false], pen.carrying(Wire::Trunk))
    }

    /// Crosses a path heading west with one heading north-east, whose lines meet at `centre`. They
    /// come out at `centre + W + NW` and `centre + NE + NW`.
    ///
    /// Each passes a check of its own, and then both go through one merge to the fork. The fork's
    /// exits lead to two guards, and each guard may query one of the checks. The paths from the fork
    /// to the guards are even (in fact empty), so the guard's choice falls to the other player. The
    /// queries are odd, so the one who chose at the fork colours *b*, and loses just if the guard
    /// watches the check that play came through.
    pub(super) fn crossover(
        &mut self,
        [row, column]: [Pen; 2],
        centre: Point,
        gadget: Gadget,
    ) -> [Pen; 2] {
        let (row, column) = (row.run_to(centre + E * 4), column.run_to(centre + SW * 4));
        let (row_wire, column_wire) = (row.wire(), column.wire());
        let (row_check, row) = self.check(row, NW, None, gadget);
        let (column_check, column) = self.check(column, NW, None, gadget);
        let merged = self.merge(column.go([E, NE, NE, NE]), row.go([SW, W, W, W]), gadget);
        let [west, north] = self.switch(merged.go([NW]), Choice::Fork, gadget);
        let mut guard = |pen, watches, serves, back| {
            let [query, out] = self.switch(pen, Choice::Guard { watches, serves }, gadget);
            self.connect(query.go([back, back, back, SE]), watches, Port::B);
            out
        };
        [
            guard(west.go([W]), column_check, row_check, SW).carrying(row_wire).go([NW]),
            guard(north.go([NE]), row_check, column_check, E).carrying(column_wire).go([NW]),
        ]
    }

    /// Ends a path at a check that is never passed, so that `winner` wins. If a path just stopped, the
    /// next move could be anywhere on the board.
    pub(super) fn dead_end(&mut self, pen: Pen, heading: Point, winner: Player) {
        let pen = pen.go([heading; 5]).go([heading.turned()]);
        let kind = Kind::Check { axis: -heading.turned(), querier: Some(winner) };
        let check = self.add(kind, pen.at(), Gadget::DeadEnd);
        self.connect(pen, check, Port::B);
    }
}
