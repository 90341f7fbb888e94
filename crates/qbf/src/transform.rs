//! Formulas made from formulas.

use crate::{Error, HashMap, Lit, Qbf, Quantifier, Var, builder::Draft};

impl Qbf {
    /// The formula that is left when the literals of `assignment` are true.
    ///
    /// # Errors
    ///
    /// If the assignment gives a variable both values.
    pub fn substitute(&self, assignment: &[Lit]) -> Result<Self, Error> {
        let mut values = HashMap::default();
        for &lit in assignment {
            if values.insert(lit.var(), lit) == Some(!lit) {
                return Err(Error::BothValues(lit.var()));
            }
        }
        let mut draft = Draft::binding(self, |place| !values.contains_key(&self.prefix[place].1))?;
        for clause in self.clauses() {
            if !clause.iter().any(|lit| values.get(&lit.var()) == Some(lit)) {
                draft.clause(clause.iter().copied().filter(|l| !values.contains_key(&l.var())))?;
            }
        }
        draft.finish()
    }

    /// A formula that is true exactly when this one is false. Its quantifiers are swapped, and for
    /// each clause it has a new innermost variable that says that the clause is falsified.
    ///
    /// # Errors
    ///
    /// If the new formula would be too large.
    pub fn negation(&self) -> Result<Self, Error> {
        let mut draft = Draft::default();
        draft.names = self.names.clone();
        draft.auxiliary = self.auxiliary + self.clauses.len();
        for &(quantifier, var) in &self.prefix {
            draft.bind(quantifier.dual(), var)?;
        }
        let unused = (1..).map(Var).filter(|var| !self.places.contains_key(var));
        let witnesses: Vec<_> = unused.take(self.clauses.len()).collect();
        for (clause, &falsified) in self.clauses().zip(&witnesses) {
            draft.bind(Quantifier::Exists, falsified)?;
            clause.iter().try_for_each(|&lit| draft.clause([!falsified, !lit]))?;
        }
        draft.clause(witnesses.into_iter().map(Lit::from))?;
        draft.finish()
    }
}
