//! The first stage: from a formula to placed gadgets and paths.
//!
//! The trunk runs east through the variables and then south-west, as the adversary's multi-switch.
//! Each clause leaves it as a row heading west, which is the hero's multi-switch. Each literal is a
//! column heading north-east, a multi-merge that ends at the literal's check. A crossover works only
//! once, so nothing crosses the trunk: the negative literals go round the start.

use atropos::Atropos;
use qbf::{Lit, Qbf};

use super::{
    Gadget, Wire,
    grid::{Grid, Row},
    lattice::{E, NE, NW, Point, SE, SW, W},
    plan::{Choice, JointId, Pen, Plan, Port},
};

pub(super) fn lay_out(formula: &Qbf, grid: &Grid) -> Plan {
    let mut plan = Plan::default();
    let mut trunk = plan.start(grid.start());
    let mut checks = Vec::new();
    for (&(quantifier, var), column) in formula.prefix().iter().zip(grid.halves().0.iter().rev()) {
        let pen = trunk.run_to(Point::new(column.x - 3, 0));
        let (pair, onward) = plan.variable(pen, var, quantifier.player());
        checks.push(pair);
        trunk = onward;
    }

    let mut columns: Vec<Option<Pen>> = grid.columns.iter().map(|_| None).collect();
    let rows = plan.clause_switches(trunk.run_to(Point::new(-1, 0)), &grid.rows);
    for (row, pen) in grid.rows.iter().zip(rows.into_iter().rev()) {
        plan.row(pen, row, grid, &mut columns);
    }

    let negative = columns.split_off(checks.len());
    for (pen, [check, _]) in columns.into_iter().rev().zip(&checks) {
        pen.into_iter().for_each(|pen| plan.query_from_south(pen, *check));
    }
    let used = negative.into_iter().zip(&checks).filter_map(|(pen, pair)| Some((pen?, pair[1])));
    for (rank, (pen, check)) in used.enumerate() {
        plan.query_from_north(pen, Grid::lane(rank), check);
    }
    plan
}

impl Plan {
    /// The adversary's multi-switch. Returns a pen for each row, from north to south.
    pub(super) fn clause_switches(&mut self, trunk: Pen, rows: &[Row]) -> Vec<Pen> {
        let Some((last, others)) = rows.split_first() else {
            self.dead_end(trunk, E, Atropos::HERO);
            return Vec::new();
        };
        let down_to = |pen: Pen, row: &Row| {
            let goal = Point::new(pen.at().x + 1, row.y);
            pen.go([SE]).run_to(goal)
        };
        let (mut trunk, mut pens) = (trunk, Vec::new());
        for row in others.iter().rev() {
            let (choice, gadget) =
                (Choice::By(Atropos::ADVERSARY), Gadget::ClauseSwitch(row.clause));
            let [branch, onward] = self.switch(down_to(trunk, row), choice, gadget);
            pens.push(branch.carrying(Wire::Clause(row.clause)));
            trunk = onward;
        }
        pens.push(down_to(trunk, last).carrying(Wire::Clause(last.clause)));
        pens
    }

    /// One clause. `columns` holds the pen of each column that a row further south has started.
    fn row(&mut self, mut pen: Pen, row: &Row, grid: &Grid, columns: &mut [Option<Pen>]) {
        let Some(&last) = row.columns.last() else {
            return self.dead_end(pen, W, Atropos::ADVERSARY);
        };
        let cell = |index: usize| {
            let column = &grid.columns[index];
            Cell { centre: Point::new(column.x, row.y), clause: row.clause, lit: column.lit }
        };
        for (index, slot) in columns[..last].iter_mut().enumerate() {
            let is_member = row.columns.binary_search(&index).is_ok();
            let [onward, column] = match (slot.take(), is_member) {
                (None, false) => continue,
                (None, true) => self.literal_switch(pen, cell(index), 2),
                (Some(column), false) => self.cross(pen, column, cell(index)),
                (Some(column), true) => self.cross_and_join(pen, column, cell(index)),
            };
            (pen, *slot) = (onward, Some(column));
        }
        columns[last] = Some(self.end_row(pen, columns[last].take(), cell(last)));
    }

    /// A switch of the hero's, `distance` before a cell's centre. Like the functions below, it
    /// returns the row's pen and then the literal's.
    pub(super) fn literal_switch(&mut self, row: Pen, cell: Cell, distance: i64) -> [Pen; 2] {
        let row = row.run_to(cell.centre + E * distance);
        let gadget = Gadget::LiteralSwitch(cell.clause, cell.lit);
        let [branch, onward] = self.switch(row, Choice::By(Atropos::HERO), gadget);
        [onward.go([SW, W, NW]), branch.carrying(Wire::Query(cell.lit)).go([NW, NW])]
    }

    fn cross(&mut self, row: Pen, column: Pen, cell: Cell) -> [Pen; 2] {
        let [row, column] = self.crossover([row, column], cell.centre, cell.crossover());
        [row.go([W, SW]), column.go([NE, E])]
    }

    /// The branch leaves the row before the crossover and joins the column after it, so that no
    /// play meets one crossover twice.
    fn cross_and_join(&mut self, row: Pen, column: Pen, cell: Cell) -> [Pen; 2] {
        let [row, branch] = self.literal_switch(row, cell, 7);
        let [row, column] = self.crossover([row, column], cell.centre, cell.crossover());
        let (column, branch) = (column.go([NE; 4]).go([E]), branch.go([W]).go([NW; 4]));
        [row.go([W, SW]), self.merge(column, branch, cell.merge())]
    }

    /// The last literal of a clause needs no switch: the row turns into its column.
    pub(super) fn end_row(&mut self, row: Pen, column: Option<Pen>, cell: Cell) -> Pen {
        let row = row.run_to(cell.centre + E * 2).carrying(Wire::Query(cell.lit)).go([NW, NW]);
        match column {
            Some(column) => {
                self.merge(column.run_to(cell.centre).go([NW, NE, E]), row, cell.merge())
            }
            None => row,
        }
    }

    fn query_from_south(&mut self, column: Pen, check: JointId) {
        let goal = self.joints[check].at + SW + SE;
        self.connect(column.run_to(goal).go([NW, NE]), check, Port::B);
    }

    fn query_from_north(&mut self, column: Pen, lane: i64, check: JointId) {
        let (corner, goal) = (Point::new(column.at().x, lane), self.joints[check].at + NW);
        let pen = column.run_to(corner).run_to(Point::new(goal.x - 1, lane)).go([SE]);
        self.connect(pen.run_to(goal).go([SE]), check, Port::B);
    }
}

/// Where the lines of a row and a column meet.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub centre: Point,
    pub clause: usize,
    pub lit: Lit,
}

impl Cell {
    pub(super) fn crossover(self) -> Gadget {
        Gadget::Crossover(self.clause, self.lit)
    }

    fn merge(self) -> Gadget {
        Gadget::MultiMerge(self.clause, self.lit)
    }
}
