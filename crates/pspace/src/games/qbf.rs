//! Quantified Boolean formulas. The winner and its functions come from the SAT-based solver, and
//! all else from the search of the formula game.

use census::{Failure, Trial};
use qbf::{CheckError, Functions, Qbf, QbfSolver, Quantifier, RandomQbf, Reading};
use solver_engine::{Budget, Game, Notation, Outcome};

use crate::{
    Arguments, Error, Format, Generator, ListedGame, Position, Result, Search, Searcher, Solution,
    Source, generator::written,
};

/// Of a longer assignment, the report for people shows only the beginning.
const MAX_SHOWN: usize = 100;
/// The engine can search with no table, but the SAT solver must keep some clauses.
const MIN_SAT_MIB: usize = 16;

impl ListedGame for Qbf {
    const NAME: &str = "qbf";
    const PLAYERS: [&str; 2] = ["exists", "forall"];
    /// No extension is needed, since the first statement tells the formats apart.
    const FORMATS: &[Format] =
        &[Format::new("qdimacs", &[]), Format::new("qcir", &[]), Format::new("infix", &[])];

    fn read(source: &mut Source<'_>) -> Result<Self> {
        let read = match source.format {
            Some("qdimacs") => Reading::from_qdimacs,
            Some("qcir") => Reading::from_qcir,
            Some("infix") => Reading::from_infix,
            _ => str::parse,
        };
        let reading = read(&source.text())?;
        source.warnings.extend(reading.warnings.iter().map(ToString::to_string));
        Ok(reading.formula)
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Self::starting_at(self, state).map_err(Error::instance)
    }

    fn generators() -> Vec<Generator> {
        let outermost = "The first quantifier [default: the one that makes the last existential] \
            [possible values: exists, forall]";
        let blocks = "The number of quantifier blocks [default: one for each variable]";
        let about = "A random quantified Boolean formula, in QDIMACS";
        let mut random = Generator::new("qbf", about, generate)
            .required::<usize>("variables", "The number of variables")
            .required::<usize>("clauses", "The number of clauses")
            .optional::<usize>("blocks", None, blocks)
            .value_name("N")
            .optional::<String>("outermost", None, outermost)
            .value_name("QUANTIFIER")
            .optional::<usize>("width", "3", "The literals in a clause")
            .value_name("N")
            .optional::<usize>("existentials", "2", "The fewest existential literals in a clause")
            .value_name("N")
            .optional::<u64>("seed", "0", "The same seed gives the same formula");
        random.example = Some("30 60 --blocks 4 --seed 7");
        vec![random]
    }

    fn solve(&self, state: &Self::State, searcher: &mut Searcher<'_, Self>) -> Result<Solution> {
        let rest =
            (*state != self.start()).then(|| ListedGame::starting_at(self, state)).transpose()?;
        let formula = rest.as_ref().unwrap_or(self);
        let solver = sat_solver(formula, searcher.search).threads(searcher.search.threads);
        let mut solver = solver.budget(searcher.budget());
        let verdict = solver.solve();
        let left = searcher.budget().after(solver.stats());
        let mut solver = solver.budget(left);
        let functions = (searcher.wants_functions && verdict.is_ok()).then(|| solver.functions());
        searcher.spend(solver.stats());
        let verdict = verdict?;

        let first = verdict.assignment.iter().flatten().next().copied();
        let mut solution =
            Solution::new(formula, &formula.start(), Outcome::Win(verdict.winner()), first);
        solution.notes.push(format!("The formula is {}", verdict.is_true));
        let lits = verdict.assignment.as_deref();
        let words = lits.map(|lits| Vec::from_iter(lits.iter().map(|&lit| formula.spell(lit))));
        if let Some(words) = &words {
            let (shown, rest) = words.split_at(words.len().min(MAX_SHOWN));
            let more = if rest.is_empty() { "" } else { " … (--json and --qdimacs give all)" };
            solution.notes.push(format!("Winning assignment: {}{more}", shown.join(" ")));
        }
        solution.details.insert("assignment".into(), words.into());
        solution.qdimacs = Some(formula.write_answer(Some(&verdict)));
        match functions.transpose() {
            Ok(functions) => solution.functions = functions,
            Err(error) => {
                let context = "the formula is solved, but its functions are not finished";
                solution.error = Some(Error::from(error).context(context));
            }
        }
        if let Some(gates) = solution.functions.as_ref().map(Functions::gates) {
            let kind = if verdict.is_true { "Skolem" } else { "Herbrand" };
            solution.notes.push(format!("{kind} functions: {gates} gates"));
            solution.details.insert("gates".into(), gates.into());
        }
        Ok(solution)
    }

    fn moves_at_spot(&self, state: &Self::State, spot: &str) -> Vec<(Self::Move, String)> {
        let here =
            self.legal_moves(state).into_iter().filter(|l| self.spell(l.var().into()) == spot);
        here.map(|lit| (lit, lit.is_positive().to_string())).collect()
    }

    fn record(&self, trial: &mut Trial<'_>, search: &Search) -> Result<(), Failure> {
        let mut solver = sat_solver(self, search).budget(trial.budget());
        let verdict = solver.solve();
        trial.spend(solver.stats());
        trial.record(self.player_name(verdict?.winner()));
        Ok(())
    }
}

impl Position {
    /// Checks a formula's Skolem or Herbrand functions, in either form of AIGER, and gives the winner
    /// that they prove. This takes a SAT solver, within `budget`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongFunctions`] if they are no proof for this position, or if the budget runs out
    /// an error that [says so](Error::is_budget).
    pub fn verify_functions(&self, aiger: &[u8], budget: &Budget) -> Result<&'static str> {
        let start = self.as_start()?;
        let other_game = || Error::WrongFunctions("AIGER proves only qbf, in normal play".into());
        let formula = start.instance::<Qbf>().ok_or_else(other_game)?;
        let functions = Functions::read(aiger).map_err(|e| Error::WrongFunctions(e.into()))?;
        match functions.check(formula, budget) {
            Ok(winner) => Ok(formula.player_name(winner)),
            Err(CheckError::Unfinished(error)) => Err(error.into()),
            Err(error) => Err(Error::WrongFunctions(error.into())),
        }
    }
}

/// The memory of learnt clauses is limited only if the user has set a limit.
fn sat_solver<'f>(formula: &'f Qbf, search: &Search) -> QbfSolver<'f> {
    let limit = search.mib.map(|mib| mib.max(MIN_SAT_MIB));
    limit.into_iter().fold(QbfSolver::new(formula), QbfSolver::memory)
}

fn generate(arguments: &Arguments) -> Result<String> {
    let variables = arguments.get("variables")?;
    let mut shape = RandomQbf::new(variables, arguments.get("clauses")?)
        .width(arguments.get("width")?)
        .existentials(arguments.get("existentials")?)
        .blocks(arguments.get("blocks").unwrap_or(variables));
    if let Ok(name) = arguments.get::<String>("outermost") {
        let player =
            crate::game::player(Qbf::PLAYERS, &name).map_err(|e| e.context("--outermost"))?;
        shape = shape.outermost([Quantifier::Exists, Quantifier::Forall][player.index()]);
    }
    written(shape.generate(arguments.get("seed")?))
}
