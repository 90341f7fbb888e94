//! The names of a reduced board's parts.

use qbf::{Lit, Var};

/// The gadget that an empty node of a reduced Atropos board belongs to. Clauses count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gadget {
    /// The only node that the hero can colour first.
    Start,
    /// A path between two other gadgets.
    Path(Wire),
    /// The switch at which a variable is set.
    Switch(Var),
    /// The check that remembers whether a literal was made true.
    Check(Lit),
    /// The merge at which the two branches of a variable meet again.
    Merge(Var),
    /// The switch of the adversary's multi-switch that offers this clause.
    ClauseSwitch(usize),
    /// The switch of the hero's multi-switch for a clause that offers one of its literals.
    LiteralSwitch(usize, Lit),
    /// The merge of a literal's multi-merge at which the path from a clause joins.
    MultiMerge(usize, Lit),
    /// The crossover of the paths of a clause and a literal, with the paths inside it.
    Crossover(usize, Lit),
    /// A check that is never passed. It ends an empty clause, or a formula without clauses.
    DeadEnd,
    /// The node that stays empty because of Sperner's lemma. Play never comes near it.
    Hole,
}

/// What it means to be on a path of a reduced Atropos board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wire {
    /// Play is on its way to the next variable, or to the choice of a clause.
    Trunk,
    /// This literal has just been made true.
    Assignment(Lit),
    /// The adversary has challenged this clause, counted from 0.
    Clause(usize),
    /// The hero has named this literal, and play is on its way to the literal's check.
    Query(Lit),
}
