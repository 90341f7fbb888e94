//! A solver whose formula changes between calls.
//!
//! It is the search on circuits alone, since preprocessing would have to be undone for each new
//! clause. The clauses of a pushed frame are guarded by an outermost *selector*, which is assumed true
//! until the frame is popped. So all that was learnt outlives a pop and any assumptions, and what the
//! existential player has learnt outlives new clauses too.

use std::fmt;

use solver_engine::{Budget, Stats, TooLarge};

use super::{
    Verdict,
    clock::{Clock, Halt, Limits},
    gates::Detector,
    network::Edge,
    projection::{Search, owner},
};
use crate::{
    Error, HashMap, Lit, Qbf, Quantifier, Var,
    builder::Draft,
    matrix::{Code, Matrix},
};

/// The search starts afresh once it holds this many more literals of popped frames than of others.
const MAX_POPPED_LITERALS: usize = 10_000;

/// Solves a series of related formulas, and keeps what it has learnt from one to the next.
///
/// # Examples
///
/// ```
/// use qbf::{IncrementalSolver, Lit, Quantifier};
///
/// let mut solver = IncrementalSolver::new();
/// solver.bind(Quantifier::Exists, [1, 2])?;
/// solver.bind(Quantifier::Forall, [3])?;
/// solver.add_clause([1, 3])?;
///
/// let (not_1, not_2) = (Lit::new(-1)?, Lit::new(-2)?);
/// assert!(!solver.solve(&[not_1, not_2])?.is_true);
/// assert_eq!(solver.failed(), [not_1]);
///
/// solver.push();
/// solver.add_clause([-1, -3])?;
/// assert!(!solver.solve(&[])?.is_true);
/// solver.pop();
/// assert!(solver.solve(&[])?.is_true);
/// # Ok::<(), qbf::Error>(())
/// ```
#[derive(Default)]
pub struct IncrementalSolver {
    /// Each variable with its level, in the order in which they came.
    variables: Vec<(Var, usize)>,
    places: HashMap<Var, usize>,
    innermost: usize,
    clauses: Vec<Box<[Code]>>,
    literals: usize,
    /// How many clauses there were at each push.
    frames: Vec<usize>,
    loaded: Loaded,
    failed: Vec<Lit>,
    budget: Budget,
    stats: Stats,
}

/// The search, and how much of the formula it has.
#[derive(Default)]
struct Loaded {
    search: Search,
    nodes: Vec<Edge>,
    signals: Vec<Option<Edge>>,
    clauses: usize,
    selectors: Vec<Edge>,
    popped: Vec<Edge>,
    popped_literals: usize,
}

impl IncrementalSolver {
    /// A solver without variables, clauses or limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each call from now on, as for [`QbfSolver`](crate::QbfSolver::budget). The work of a
    /// call that runs out is kept too.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Adds variables at the inner end of the prefix. No [`pop`](Self::pop) takes them away.
    ///
    /// # Errors
    ///
    /// If a number is out of range, a variable is already in the formula, or there are too many.
    pub fn bind(
        &mut self,
        quantifier: Quantifier,
        vars: impl IntoIterator<Item: TryInto<Var, Error: Into<Error>>>,
    ) -> Result<(), Error> {
        let level = self.innermost + usize::from(owner(self.innermost) != quantifier);
        vars.into_iter().try_for_each(|var| self.insert(var.try_into().map_err(Into::into)?, level))
    }

    /// Adds variables to the block of `neighbour`.
    ///
    /// # Errors
    ///
    /// As for [`bind`](Self::bind), and if `neighbour` is not in the formula.
    pub fn bind_beside(
        &mut self,
        neighbour: Var,
        vars: impl IntoIterator<Item: TryInto<Var, Error: Into<Error>>>,
    ) -> Result<(), Error> {
        let (_, level) = self.variables[self.place(neighbour)?];
        vars.into_iter().try_for_each(|var| self.insert(var.try_into().map_err(Into::into)?, level))
    }

    fn insert(&mut self, var: Var, level: usize) -> Result<(), Error> {
        TooLarge::check("variables", self.variables.len() + 1, Qbf::MAX_VARIABLES)?;
        if self.places.contains_key(&var) {
            return Err(Error::BoundTwice(var));
        }
        self.places.insert(var, self.variables.len());
        self.variables.push((var, level));
        self.innermost = self.innermost.max(level);
        Ok(())
    }

    fn place(&self, var: Var) -> Result<usize, Error> {
        self.places.get(&var).copied().ok_or(Error::Unknown(var))
    }

    /// Adds a clause to the current frame. A variable that is not yet bound becomes existential and
    /// outermost.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or the formula would be too large.
    pub fn add_clause(
        &mut self,
        lits: impl IntoIterator<Item: TryInto<Lit, Error: Into<Error>>>,
    ) -> Result<(), Error> {
        let lits = lits.into_iter().map(|lit| lit.try_into().map_err(Into::into));
        let lits: Vec<Lit> = lits.collect::<Result<_, Error>>()?;
        TooLarge::check("clauses", self.clauses.len() + 1, Qbf::MAX_CLAUSES)?;
        TooLarge::check("literals", self.literals + lits.len(), Qbf::MAX_LITERALS)?;
        let mut clause = Vec::new();
        for lit in lits {
            if !self.places.contains_key(&lit.var()) {
                self.insert(lit.var(), 0)?;
            }
            clause.push(Code::new(self.place(lit.var())?, lit.is_positive()));
        }
        self.literals += clause.len();
        self.clauses.push(clause.into());
        Ok(())
    }

    /// Opens a frame: the clauses from now on last until the matching [`pop`](Self::pop).
    pub fn push(&mut self) {
        self.frames.push(self.clauses.len());
    }

    /// Removes the clauses of the latest frame. False if no frame is open.
    pub fn pop(&mut self) -> bool {
        let Some(start) = self.frames.pop() else { return false };
        let literals: usize = self.clauses.drain(start..).map(|clause| clause.len()).sum();
        self.literals -= literals;
        let loaded = &mut self.loaded;
        loaded.clauses = loaded.clauses.min(start);
        if loaded.selectors.len() > self.frames.len() {
            loaded.popped.extend(loaded.selectors.pop());
            loaded.popped_literals += literals + 1;
        }
        if loaded.popped_literals > self.literals + MAX_POPPED_LITERALS {
            *loaded = Loaded::default();
        }
        true
    }

    /// The formula as it is now.
    ///
    /// # Errors
    ///
    /// Never, since the limits have been checked on the way.
    pub fn formula(&self) -> Result<Qbf, Error> {
        let (mut draft, mut prefix) = (Draft::default(), self.variables.clone());
        prefix.sort_by_key(|&(_, level)| level);
        prefix.into_iter().try_for_each(|(var, level)| draft.bind(owner(level), var))?;
        let lit = |code: &Code| self.variables[code.place()].0.lit(code.value());
        self.clauses.iter().try_for_each(|clause| draft.clause(clause.iter().map(lit)))?;
        draft.finish()
    }

    /// Decides the formula in which the outermost player must make `assumptions` true.
    ///
    /// # Errors
    ///
    /// If an assumption is outside the outermost block or contradicts another, and
    /// [`Error::Unsolved`] if the budget runs out.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict, Error> {
        self.failed.clear();
        let top = self.variables.iter().map(|&(_, level)| level).min().unwrap_or(0);
        let (mut codes, mut values) = (Vec::new(), HashMap::default());
        for &lit in assumptions {
            let place = self.place(lit.var())?;
            match values.insert(place, lit) {
                _ if self.variables[place].1 != top => return Err(Error::NotOutermost(lit.var())),
                Some(other) if other != lit => return Err(Error::BothValues(lit.var())),
                Some(_) => {}
                None => codes.push(Code::new(place, lit.is_positive())),
            }
        }
        let limits = Limits::new(&self.budget, usize::MAX);
        let winner = self.search(top, &codes, &limits.clock());
        let stats = limits.tracker.stats();
        self.stats += stats;
        let winner = winner.map_err(Halt::into_error)?;

        let Loaded { search, nodes, .. } = &mut self.loaded;
        search.failed.sort_unstable();
        let is_failed = |code: &&Code| {
            search.failed.binary_search(&nodes[code.place()].signed(code.value())).is_ok()
        };
        self.failed.extend(codes.iter().filter(is_failed).map(|code| values[&code.place()]));
        let outermost = self.variables.iter().zip(&*nodes).filter(|(bound, _)| bound.1 == top);
        let lits = Vec::from_iter(outermost.map(|(&(var, _), &node)| var.lit(search.value(node))));
        let assignment = (winner == owner(top) && !lits.is_empty()).then_some(lits);
        Ok(Verdict { is_true: winner == Quantifier::Exists, assignment, stats })
    }

    /// If the outermost player lost the last call: assumptions of that call which are enough to make
    /// that player lose. They need not be the fewest.
    pub fn failed(&self) -> &[Lit] {
        &self.failed
    }

    fn search(&mut self, top: usize, codes: &[Code], clock: &Clock) -> Result<Quantifier, Halt> {
        clock.spend(0, 0)?;
        self.load(clock)?;
        let Loaded { search, nodes, selectors, popped, .. } = &mut self.loaded;
        let frames = popped.iter().map(|&selector| !selector).chain(selectors.iter().copied());
        let assumed = codes.iter().map(|code| nodes[code.place()].signed(code.value()));
        search.start(top, frames.chain(assumed).collect());
        search.run(clock)
    }

    /// Gives the search the variables, frames and clauses that are new.
    fn load(&mut self, clock: &Clock) -> Result<(), Halt> {
        let Loaded { search, nodes, signals, clauses: done, selectors, .. } = &mut self.loaded;
        let network = &mut search.network;
        for &(_, level) in &self.variables[nodes.len()..] {
            nodes.push(network.variable(level));
            // An outermost variable may be assumed, so it is never taken for a gate.
            signals.push(nodes.last().copied().filter(|_| level == 0));
        }
        selectors.resize_with(self.frames.len(), || network.variable(0));
        if *done == self.clauses.len() {
            return Ok(());
        }
        let permanent = self.frames.first().copied().unwrap_or(self.clauses.len()).max(*done);
        let new = self.clauses[*done..permanent].iter().map(|clause| clause.iter().copied());
        let matrix = Matrix::new(new, nodes.len());
        let mut constraints = Detector::new(&matrix, nodes, network, signals, false).run(clock)?;
        for (number, clause) in self.clauses.iter().enumerate().skip(permanent) {
            let selector = selectors[self.frames.partition_point(|&start| start <= number) - 1];
            let edges = clause.iter().map(|code| {
                signals[code.place()].get_or_insert(nodes[code.place()]).signed(code.value())
            });
            constraints.push(network.or(edges.chain([!selector])));
        }
        let constraint = network.and(constraints);
        search.constrain(constraint);
        *done = self.clauses.len();
        Ok(())
    }
}

/// Starts from a formula's prefix and clauses.
impl From<&Qbf> for IncrementalSolver {
    fn from(formula: &Qbf) -> Self {
        let mut solver = Self { literals: formula.clauses.items().len(), ..Self::default() };
        for &(quantifier, var) in &formula.prefix {
            solver.innermost += usize::from(owner(solver.innermost) != quantifier);
            solver.places.insert(var, solver.variables.len());
            solver.variables.push((var, solver.innermost));
        }
        let codes = |clause: &[Lit]| clause.iter().map(|&lit| formula.code(lit)).collect();
        solver.clauses.extend(formula.clauses().map(codes));
        solver
    }
}

impl fmt::Debug for IncrementalSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IncrementalSolver")
            .field("variables", &self.variables.len())
            .field("clauses", &self.clauses.len())
            .field("frames", &self.frames.len())
            .finish_non_exhaustive()
    }
}
