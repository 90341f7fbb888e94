//! A formula as an even game, in which the tokens can be taken only level by level.

use std::ops::Range;

use qbf::{Lit, Qbf};
use solver_engine::Player;

use super::{EvenGame, EvenGamePosition};
use crate::{Advice, Error, Meaning, Reduction};

/// What a token stands for. Clauses count from 0.
#[derive(Clone, Copy, Debug)]
enum Role {
    Literal(Lit),
    Pass,
    Challenge(usize),
    Answer(usize),
}

/// An [`EvenGame`] that the first player wins exactly when a formula is true.
///
/// Its tokens lie in *levels*, and only those of the next level can be taken. A variable's level is
/// `x3` and `~x3`, and the literal taken is true. A level `pass2` lets the same player go again. In
/// the last level the second player challenges a clause, with `c1`, and the first can answer `ok1`
/// exactly if that clause is satisfied.
#[derive(Clone, Debug)]
pub struct QbfToEvenGame {
    source: Qbf,
    pub(crate) target: EvenGame,
    levels: Vec<Range<usize>>,
    roles: Vec<Role>,
    /// For each place in the prefix, the token of the positive literal. The negative one is next.
    positives: Vec<usize>,
}

impl QbfToEvenGame {
    /// Reduces any formula.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the game's Flag Coloring board could be past a limit.
    pub fn new(formula: &Qbf) -> Result<Self, Error> {
        let (n, m) = (formula.prefix().len(), formula.clauses().len());
        let literals: usize = formula.clauses().map(<[Lit]>::len).sum();
        let players = formula.prefix().iter().map(|(quantifier, _)| quantifier.player());
        let turns = [Qbf::FORALL].into_iter().chain(players).chain([Qbf::FORALL]);
        let p = turns.clone().zip(turns.skip(1)).filter(|(last, next)| last == next).count();
        let members = 6 * n + 3 * p + 8 * m + 4 * literals;
        super::board::check_size(2 * n + p + 2 * m, 3 * n + 2 * p + 5 * m + 1, members)?;

        let (source, target) = (formula.clone(), EvenGame::default());
        let mut built = Self { source, target, levels: vec![], roles: vec![], positives: vec![] };
        for &(quantifier, var) in formula.prefix() {
            let [yes, no] = [true, false].map(|value| Role::Literal(var.lit(value)));
            let level = built.add_level(quantifier.player(), [yes, no]);
            built.positives.push(level.start);
        }
        let challenges = built.add_level(Qbf::FORALL, (0..m).map(Role::Challenge));
        (0..m).for_each(|clause| built.add_token(Role::Answer(clause)));

        let game = &mut built.target;
        for token in 0..challenges.start {
            game.add_set(format!("own_{}", game.tokens[token]), [token]);
        }
        for (index, level) in built.levels.iter().enumerate() {
            let next = built.levels.get(index + 1).unwrap_or(level);
            game.add_set(format!("link{}", index + 1), level.start..next.end);
        }
        for ((number, clause), c) in (1..).zip(formula.clauses()).zip(challenges) {
            let (tokens, ok) = (built.tokens_of(clause), c + m);
            built.target.add_set(format!("gate{number}"), [c, ok]);
            for (kind, more) in [&[][..], &[c], &[ok], &[c, ok]].into_iter().enumerate() {
                built.target.add_set(format!("s{number}_{kind}"), [&tokens, more].concat());
            }
        }
        Ok(built)
    }

    /// Adds a level for `player`, after a pass if it would fall to the other one.
    fn add_level(&mut self, player: Player, roles: impl IntoIterator<Item = Role>) -> Range<usize> {
        if Player::BOTH[self.levels.len() % 2] != player {
            self.add_token(Role::Pass);
            self.levels.push(self.roles.len() - 1..self.roles.len());
        }
        let start = self.roles.len();
        roles.into_iter().for_each(|role| self.add_token(role));
        self.levels.push(start..self.roles.len());
        start..self.roles.len()
    }

    fn add_token(&mut self, role: Role) {
        self.roles.push(role);
        self.target.add_token(match role {
            Role::Literal(lit) if lit.is_positive() => format!("x{}", lit.var()),
            Role::Literal(lit) => format!("~x{}", lit.var()),
            Role::Pass => format!("pass{}", self.levels.len() + 1),
            Role::Challenge(clause) => format!("c{}", clause + 1),
            Role::Answer(clause) => format!("ok{}", clause + 1),
        });
    }

    /// The tokens of each level, in the order of play. The last level has a token for each clause.
    /// The tokens that answer them come after it, in the same order, and lie in no level.
    pub fn levels(&self) -> &[Range<usize>] {
        &self.levels
    }

    /// The token whose taking makes `lit` true; `None` if the formula lacks its variable.
    pub fn token_of(&self, lit: Lit) -> Option<usize> {
        Some(self.positives[self.source.place(lit.var())?] + usize::from(!lit.is_positive()))
    }

    fn tokens_of(&self, clause: &[Lit]) -> Vec<usize> {
        clause.iter().filter_map(|&lit| self.token_of(lit)).collect()
    }

    /// The names of the tokens and sets that test a clause, counted from 0.
    pub fn gadget_of(&self, clause: usize) -> Vec<String> {
        let number = clause + 1;
        let tests = (0..4).map(|kind| format!("s{number}_{kind}"));
        ["c", "ok", "gate"].map(|stem| format!("{stem}{number}")).into_iter().chain(tests).collect()
    }

    /// A clause as in `x1 ∨ ¬x2`, cut short if it is long.
    fn clause_text(&self, clause: &[Lit]) -> String {
        const MAX_SHOWN: usize = 8;
        let spell = |&lit: &Lit| self.source.label(lit);
        let mut shown = Vec::from_iter(clause.iter().take(MAX_SHOWN).map(spell));
        shown.extend((clause.len() > MAX_SHOWN).then(|| "…".to_owned()));
        format!("({})", shown.join(" ∨ "))
    }
}

impl Reduction for QbfToEvenGame {
    type Source = Qbf;
    type Target = EvenGame;
    /// The tokens that are taken say it all.
    type Trace = ();

    fn source(&self) -> &Qbf {
        &self.source
    }

    fn target(&self) -> &EvenGame {
        &self.target
    }

    fn start(&self) {}

    fn follow(&self, (): &mut (), _: &EvenGamePosition, token: usize) -> Meaning<Lit> {
        match self.roles[token] {
            Role::Literal(lit) => Meaning::Source(lit),
            _ => Meaning::Nothing,
        }
    }

    fn advise(&self, (): &(), position: &EvenGamePosition) -> Advice<usize> {
        let Some(level) = self.levels.get(position.taken().count()) else {
            let challenge = position.taken().last().unwrap_or_default();
            return Advice::Play(challenge + self.source.clauses().len());
        };
        match self.roles[level.start] {
            Role::Literal(_) => Advice::Consult { otherwise: level.start },
            Role::Pass => Advice::Forced(level.start),
            Role::Challenge(_) | Role::Answer(_) => {
                let is_false =
                    |clause| !self.tokens_of(clause).iter().any(|&t| position.is_taken[t]);
                Advice::Play(level.start + self.source.clauses().position(is_false).unwrap_or(0))
            }
        }
    }

    fn lift(&self, (): &(), _: &EvenGamePosition, lit: Lit) -> Option<usize> {
        self.token_of(lit)
    }

    fn describe(&self, (): &(), _: &EvenGamePosition, token: usize) -> Option<String> {
        let clause = |index: usize| {
            let text = self.clause_text(self.source.clauses().nth(index)?);
            Some(format!("clause {} {text}", index + 1))
        };
        Some(match self.roles[token] {
            Role::Literal(lit) => {
                format!("{} is set to {}", self.source.label(lit.var().into()), lit.is_positive())
            }
            Role::Pass => return None,
            Role::Challenge(index) => format!("{} is challenged", clause(index)?),
            Role::Answer(index) => format!("{} is satisfied", clause(index)?),
        })
    }

    fn labels(&self) -> Vec<(usize, String)> {
        let mut labels = Vec::new();
        for (&(quantifier, var), &token) in self.source.prefix().iter().zip(&self.positives) {
            let (symbol, name) = (quantifier.symbol(), self.source.label(var.into()));
            let text = format!("{symbol} sets {name} to true, or to false");
            labels.extend([(token, text.clone()), (token + 1, text)]);
        }
        let passes = (0..self.roles.len()).filter(|&token| matches!(self.roles[token], Role::Pass));
        labels.extend(passes.map(|token| (token, "passes the turn".to_owned())));
        let challenges = self.levels.last().cloned().unwrap_or_default();
        for (clause, token) in self.source.clauses().zip(challenges.clone()) {
            let text = format!("∀ challenges {}; ∃ answers if it holds", self.clause_text(clause));
            labels.extend([(token, text.clone()), (token + challenges.len(), text)]);
        }
        labels
    }

    fn counterparts(&self, lit: Lit) -> Vec<usize> {
        self.token_of(lit).into_iter().collect()
    }
}
