//! Canonical values of positions, and of their sums.

use game_values::{Calculator, Value};
use solver_engine::{Player, Stats};

use crate::{Error, ListedGame, Part, Position, Result, Search, SumMove, Valuation, game::Analyse};

/// Positions and values side by side: a move is made in any one of them, and a player who can move in
/// none loses. The positions may be of different games. The default is empty.
///
/// # Examples
///
/// ```
/// use pspace::{Search, Sum};
///
/// let sum = Sum::default()
///     .plus(pspace::read("paintbucket", "BWB")?)
///     .plus(pspace::read("flag-coloring", "RGBR")?)
///     .plus_value("v2".parse()?);
/// let found = sum.value(&Search::default())?;
/// assert_eq!((found.value.as_str(), found.outcome), ("v*", "first"));
/// assert_eq!(found.winning_moves[0].as_ref().map(|mv| mv.part), Some(2));
/// # Ok::<(), pspace::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sum {
    terms: Vec<Term>,
    max_length: Option<usize>,
}

#[derive(Clone, Debug)]
enum Term {
    Position(Position),
    Value(Value),
}

impl Position {
    /// Its canonical value, whoever is to move. [`Sum`] adds several, and sets the cap on texts.
    ///
    /// # Errors
    ///
    /// As for [`Sum::value`].
    pub fn value(&self, search: &Search) -> Result<Valuation> {
        Sum::default().plus(self.clone()).value(search)
    }
}

/// How to find the values of a game, or the error for one that has none.
pub(crate) fn analyser<G: ListedGame>() -> Result<Analyse<G>> {
    let message = "values are only for paintbucket and flag-coloring, in normal play";
    G::ANALYSE.ok_or_else(|| Error::Usage(message.into()))
}

impl Sum {
    /// Adds a position as the next part.
    pub fn plus(mut self, position: Position) -> Self {
        self.terms.push(Term::Position(position));
        self
    }

    /// Adds a value as the next part. A move in it is spelled as the value that it leaves.
    pub fn plus_value(mut self, value: Value) -> Self {
        self.terms.push(Term::Value(value));
        self
    }

    /// Caps the characters of each text of a value. The default is [`Value::DEFAULT_LENGTH`].
    pub fn max_length(self, characters: usize) -> Self {
        Self { max_length: Some(characters), ..self }
    }

    /// Finds the value, and who wins by which move, all within one budget.
    ///
    /// # Errors
    ///
    /// If a game has no values; [`Error::Unsolved`] if time, nodes or memory run out. A failure after
    /// the value and the moves are found is in [`Valuation::error`].
    pub fn value(&self, search: &Search) -> Result<Valuation> {
        self.positions().try_for_each(|position| position.erased.check_has_values())?;
        let mut spent = Stats::default();
        match self.value_within(search, &mut spent) {
            Ok(found) => {
                Ok(Valuation { seconds: spent.elapsed.as_secs_f64(), nodes: spent.nodes, ..found })
            }
            Err(error) => Err(error.unsolved(spent)),
        }
    }

    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.terms.iter().filter_map(|term| match term {
            Term::Position(position) => Some(position),
            Term::Value(_) => None,
        })
    }

    fn value_within(&self, search: &Search, spent: &mut Stats) -> Result<Valuation> {
        let max_length = self.max_length.unwrap_or(Value::DEFAULT_LENGTH);
        let (mut values, mut moves, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for term in &self.terms {
            let (game, value, own_moves) = match term {
                Term::Value(value) => (None, value.clone(), None),
                Term::Position(position) => {
                    let analysis = position.erased.analyse(&search.after(*spent), spent)?;
                    (Some(position.game()), analysis.value, Some(analysis.moves))
                }
            };
            parts.push(Part { game, value: value.text(max_length) });
            values.push(value);
            moves.push(own_moves);
        }
        let form = calculate(search, spent, |calculator| calculator.sum(&values))?;

        let mut winning_moves = [None, None];
        for (player, slot) in Player::BOTH.into_iter().zip(&mut winning_moves) {
            if form.wins_moving_first(player) {
                let found = calculate(search, spent, |it| it.winning_move(&values, player))?;
                *slot = found.map(|(part, option)| {
                    let after =
                        || values[part].option(player, option).unwrap_or_default().text(max_length);
                    let mv =
                        moves[part].as_ref().map(|moves| moves[player.index()][option].clone());
                    SumMove { part, mv: mv.unwrap_or_else(after) }
                });
            }
        }
        // The players of an impartial game are named only by who starts.
        let mut names = self.positions().map(|position| position.erased.players());
        let players = names.find(|names| names[0] != "first").unwrap_or(["left", "right"]);
        let mut found = Valuation::new(form, max_length, players, winning_moves, parts);
        let mut add_extras = || {
            let form = &found.form;
            (found.mean, found.temperature) = (Some(form.mean()?), Some(form.temperature()?));
            let weight = calculate(search, spent, |calculator| calculator.atomic_weight(form))?;
            found.atomic_weight = weight.map(|weight| weight.text(max_length));
            Ok(())
        };
        const UNFINISHED: &str = "the value is found, but not all that follows from it";
        found.error = add_extras().err().map(|error: Error| error.context(UNFINISHED));
        Ok(found)
    }
}

/// Makes one call of a calculator with what is left of the budget, and adds its work to `spent`.
pub(crate) fn calculate<T>(
    search: &Search,
    spent: &mut Stats,
    call: impl FnOnce(&mut Calculator) -> Result<T, game_values::Error>,
) -> Result<T> {
    let mut calculator = search.after(*spent).calculator();
    let result = call(&mut calculator);
    *spent += calculator.stats();
    Ok(result?)
}
