//! One game against the computer.

mod view;

use std::{fmt, sync::Arc};

use solver_engine::Error::GameOver;

use crate::{Outlook, Position, Reduced, Result, Search, opponent::Host, opponent::Opponent};
pub use view::SpotMove;

type BoxedOpponent<'a> = Box<dyn Opponent + 'a>;

self_cell::self_cell! {
    /// A solver borrows its game. Holding both spares a session a lifetime, which bindings to other
    /// languages could not express.
    struct Hosted {
        owner: Arc<dyn Host>,
        #[covariant]
        dependent: BoxedOpponent,
    }
}

/// A game in play, in which the computer can move for either side. It reads and prints nothing: the
/// caller decides who moves by [`Session::play`] and who by [`Session::reply`].
///
/// # Examples
///
/// ```
/// use pspace::{Search, Session};
///
/// let formula = pspace::read("qbf", "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0")?;
/// let mut session = Session::of_reduction(&formula.reduce("paintbucket")?, &Search::default())?;
/// let mut story = Vec::new();
/// while session.position().winner().is_none() {
///     story.extend(session.reply()?.meaning);
/// }
/// assert!(story.iter().any(|line| line.starts_with("x2 is set to")));
/// assert_eq!(session.position().winner(), Some("black"));
/// # Ok::<(), pspace::Error>(())
/// ```
pub struct Session {
    opponent: Hosted,
    start: Position,
    position: Position,
    moves: Vec<String>,
    /// The number of moves before each call of `play`.
    decisions: Vec<usize>,
}

/// A move in a [`Session`]. It displays as the move, then its meaning after a colon, and then a
/// remark if it is unproved.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// In a reduction: what it means in the source game, such as "x2 is set to false".
    pub meaning: Option<String>,
    /// For a move that the computer found by search: what that showed.
    pub outlook: Option<Outlook>,
}

impl Session {
    /// A game from `position`. The computer searches, with the budget for each move.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory for the transposition table.
    pub fn new(position: &Position, search: &Search) -> Result<Self> {
        Self::hosted_by(position.erased.clone(), position, search)
    }

    /// A game on the target of a reduction. The computer solves the source game, and plays the
    /// strategy that the proof carries across.
    ///
    /// # Errors
    ///
    /// As for [`Session::new`].
    pub fn of_reduction(reduced: &Reduced, search: &Search) -> Result<Self> {
        Self::hosted_by(reduced.erased.clone(), reduced.target(), search)
    }

    fn hosted_by(host: Arc<dyn Host>, start: &Position, search: &Search) -> Result<Self> {
        let opponent = Hosted::try_new(host, |host| host.opponent(search))?;
        let (start, position) = (start.clone(), start.clone());
        Ok(Self { opponent, start, position, moves: Vec::new(), decisions: Vec::new() })
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The legal moves. Their meanings are worked out as they are taken.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Step> {
        self.position.moves().into_iter().map(|mv| self.step(mv))
    }

    /// Makes a person's move. In a reduction it may also be a move of the source game.
    ///
    /// # Errors
    ///
    /// If the move is not legal. Nothing changes then.
    pub fn play(&mut self, mv: &str) -> Result<Step> {
        let step = self.make(mv).or_else(|illegal| {
            self.opponent.borrow_dependent().lift(mv).map_or(Err(illegal), |mv| self.make(&mv))
        })?;
        self.decisions.push(self.moves.len() - 1);
        Ok(step)
    }

    /// The move that the computer would make.
    ///
    /// # Errors
    ///
    /// If the game is over. When the budget runs out, the move is [unproved](Outlook::Unproved).
    pub fn hint(&mut self) -> Result<Step> {
        let mut step = self.choose()?;
        if step.outlook.is_none() && self.opponent.with_dependent_mut(|_, it| it.is_lost()) {
            step.outlook = Some(Outlook::Lost);
        }
        Ok(step)
    }

    fn choose(&mut self) -> Result<Step> {
        self.position.to_move().ok_or(GameOver)?;
        let (mv, outlook) = self.opponent.with_dependent_mut(|_, opponent| opponent.choose())?;
        Ok(Step { outlook, ..self.step(mv) })
    }

    /// Makes the computer's move.
    ///
    /// # Errors
    ///
    /// As for [`Session::hint`].
    pub fn reply(&mut self) -> Result<Step> {
        self.choose().and_then(|step| self.make(&step.mv).map(|_| step))
    }

    /// Makes the moves that need no decision, such as steps along a wire, up to the next that does.
    /// Only a reduction has them.
    ///
    /// # Errors
    ///
    /// If the reduction advises a move that is not legal.
    pub fn skip_forced(&mut self) -> Result<Vec<Step>> {
        let next = || self.opponent.borrow_dependent().forced().map(|mv| self.make(&mv));
        std::iter::from_fn(next).collect()
    }

    /// Takes back the last move of [`Session::play`], and all that followed; false if there is none.
    ///
    /// # Errors
    ///
    /// If the game does not read back its own moves.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(length) = self.decisions.pop() else { return Ok(false) };
        let moves = self.rewind();
        moves[..length].iter().try_fold(true, |_, mv| self.make(mv).map(|_| true))
    }

    /// Goes back to the start, and gives the moves that were made.
    fn rewind(&mut self) -> Vec<String> {
        self.opponent.with_dependent_mut(|_, opponent| opponent.restart());
        self.position = self.start.clone();
        std::mem::take(&mut self.moves)
    }

    fn step(&self, mv: String) -> Step {
        Step { meaning: self.opponent.borrow_dependent().describe(&mv), mv, outlook: None }
    }

    fn make(&mut self, mv: &str) -> Result<Step> {
        let (mv, next) = self.position.play_and_spell(mv)?;
        let step = self.step(mv);
        self.opponent.with_dependent_mut(|_, opponent| opponent.observe(&step.mv))?;
        self.position = next;
        self.moves.push(step.mv.clone());
        Ok(step)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("start", &self.start).field("moves", &self.moves).finish()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mv)?;
        self.meaning.iter().try_for_each(|meaning| write!(f, ": {meaning}"))?;
        let is_unproved = self.outlook == Some(Outlook::Unproved);
        f.write_str(if is_unproved { " (unproved: the budget ran out)" } else { "" })
    }
}
