//! The one place where a reduction's types are erased.

use std::{fmt, ops::Deref, sync::Arc};

use solver_engine::{Game, Notation, picture::Picture};

use crate::{
    Error, FormulaPart, ListedGame, ListedReduction, Position, ReduceOptions, Result, Search,
    game::read_moves, opponent, opponent::Host, opponent::Opponent,
};

/// A reduction from one game to another, as a [`Catalog`](crate::Catalog) lists it.
#[derive(Clone, Copy, Debug)]
pub struct Reducer {
    /// The name of the game that it reduces.
    pub from: &'static str,
    /// The name of the game that it builds.
    pub to: &'static str,
    reduce: fn(&Position, &ReduceOptions) -> Result<Reduced>,
}

impl Reducer {
    pub(crate) fn of<R: ListedReduction>() -> Self {
        Self { from: R::Source::NAME, to: R::Target::NAME, reduce: reduce::<R> }
    }

    /// Builds a position that has the same winner as `position`.
    ///
    /// # Errors
    ///
    /// If the position is of another game, an option does not apply, or the result would be too
    /// large.
    pub fn reduce(&self, position: &Position, options: &ReduceOptions) -> Result<Reduced> {
        (self.reduce)(position, options)
    }
}

fn reduce<R: ListedReduction>(position: &Position, options: &ReduceOptions) -> Result<Reduced> {
    options.check(R::OPTIONS)?;
    let start = position.as_start()?;
    let wrong = || match start.game() {
        name if name == R::Source::NAME => {
            Error::Usage("the reductions are for normal play, not --misere".into())
        }
        name => Error::Usage(format!("expected {}, found {name}", R::Source::NAME)),
    };
    let reduction = Arc::new(R::build(start.instance().ok_or_else(wrong)?, options)?);
    let target = Position::shared(Target(Arc::clone(&reduction)));
    Ok(Reduced { source: start, target, erased: reduction })
}

/// A position that stands for one of another game, with the correspondence between them.
///
/// # Examples
///
/// ```
/// let formula = pspace::read("qbf", "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0")?;
/// let reduced = formula.reduce("atropos")?;
/// assert_eq!(reduced.target().solve(&Default::default())?.winner, "hero");
/// assert!(reduced.draw()?.to_svg().contains("check ¬x2"));
/// # Ok::<(), pspace::Error>(())
/// ```
#[derive(Clone)]
pub struct Reduced {
    pub(crate) erased: Arc<dyn AnyReduction>,
    source: Position,
    target: Position,
}

impl Reduced {
    /// The position that was reduced.
    pub fn source(&self) -> &Position {
        &self.source
    }

    /// The source for a terminal: a formula on one line, or else the source's diagram.
    pub fn statement(&self) -> String {
        FormulaPart::join(&self.erased.parts()).unwrap_or_else(|| self.source.to_string())
    }

    /// The position that was built.
    pub fn target(&self) -> &Position {
        &self.target
    }

    /// What was built, in a line or two.
    pub fn summary(&self) -> String {
        self.erased.summary()
    }

    /// What parts of the target stand for: a move that is made at each, and its label.
    pub fn labels(&self) -> Vec<(String, String)> {
        self.erased.spelled_labels()
    }

    /// Says so if the options leave the winner open to doubt.
    pub fn warning(&self) -> Option<String> {
        self.erased.warning()
    }

    /// The target, with its parts labelled as in the proof.
    ///
    /// # Errors
    ///
    /// If it is too large to draw.
    pub fn draw(&self) -> Result<Picture> {
        self.draw_marked(&[])
    }

    /// The same picture, with some legal moves marked.
    ///
    /// # Errors
    ///
    /// If a move is not legal, or the target is too large to draw.
    pub fn draw_marked(&self, marked: &[String]) -> Result<Picture> {
        self.erased.picture(marked)
    }
}

impl fmt::Debug for Reduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reduced").field(&self.summary()).finish()
    }
}

pub(crate) trait AnyReduction: Host {
    fn spelled_labels(&self) -> Vec<(String, String)>;
    fn summary(&self) -> String;
    fn warning(&self) -> Option<String>;
    fn picture(&self, marked: &[String]) -> Result<Picture>;
    fn parts(&self) -> Vec<FormulaPart>;
}

impl<R: ListedReduction> AnyReduction for R {
    fn spelled_labels(&self) -> Vec<(String, String)> {
        let (target, start) = (self.target(), self.target().start());
        self.labels()
            .into_iter()
            .map(|(mv, label)| (target.write_move(&start, mv), label))
            .collect()
    }

    fn summary(&self) -> String {
        ListedReduction::summary(self)
    }

    fn warning(&self) -> Option<String> {
        ListedReduction::warning(self)
    }

    fn picture(&self, marked: &[String]) -> Result<Picture> {
        let start = self.target().start();
        let marked = read_moves(self.target(), &start, marked)?;
        Ok(self.draw_with(&start, &marked, &self.labels())?)
    }

    fn parts(&self) -> Vec<FormulaPart> {
        ListedReduction::parts(self, &[])
    }
}

impl<R: ListedReduction> Host for R {
    fn opponent(&self, search: &Search) -> Result<Box<dyn Opponent + '_>> {
        opponent::by_proof(self, search)
    }
}

/// Lends a reduction's target to a position.
struct Target<R>(Arc<R>);

impl<R: ListedReduction> Deref for Target<R> {
    type Target = R::Target;

    fn deref(&self) -> &R::Target {
        self.0.target()
    }
}
