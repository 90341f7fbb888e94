//! What a failed check returns.

use std::fmt;

use solver_engine::{Game, Notation, Status};

use crate::{MoveOf, Reduction, Replay};

/// An instance on which a statement fails. `Display` tells the fault, the instance and the play.
///
/// # Examples
///
/// A lemma of your own, in the form of those in [`lemmas`](crate::lemmas):
///
/// ```
/// # #[cfg(feature = "avoider-enforcer-to-paintbucket")] {
/// use avoider_enforcer::AvoiderEnforcer;
/// use reductions::Counterexample;
///
/// fn no_set_is_empty(game: &AvoiderEnforcer) -> Option<Counterexample> {
///     let index = game.sets().position(|set| set.is_empty())?;
///     Some(Counterexample::new(game, format!("set {} is empty", index + 1)))
/// }
///
/// let found = no_set_is_empty(&"cells: a\na\n{}".parse()?).unwrap();
/// assert!(found.to_string().starts_with("set 2 is empty, in\n"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    instance: String,
    fault: String,
    play: Vec<String>,
}

impl Counterexample {
    /// Says that `fault` goes wrong in `game`.
    pub fn new(game: &impl Notation, fault: impl fmt::Display) -> Self {
        Self { instance: game.write_start(), fault: fault.to_string(), play: Vec::new() }
    }

    /// Adds the moves of `reduction`'s target that lead to the fault, up to the first illegal one.
    #[must_use]
    pub fn after<R>(mut self, reduction: &R, moves: &[MoveOf<R::Target>]) -> Self
    where
        R: Reduction<Target: Notation>,
    {
        let (target, mut replay, mut skipped) = (reduction.target(), Replay::new(reduction), 0);
        for (number, &mv) in (1..).zip(moves) {
            let (before, Ok(_)) = (replay.clone(), replay.play(mv)) else { break };
            let Status::Turn(mover) = target.status(before.target()) else { break };
            let meaning = before.describe(mv).map(|words| format!(": {words}"));
            if number < moves.len() && meaning.is_none() && before.forced() == Some(mv) {
                skipped += 1;
                continue;
            }
            self.play.extend((skipped > 0).then(|| format!("({skipped} forced)")));
            skipped = 0;
            let (name, text) = (target.player_name(mover), target.write_move(before.target(), mv));
            self.play.push(format!("{number}. {name} plays {text}{}", meaning.unwrap_or_default()));
        }
        self
    }

    /// The instance, as its game's [`Notation::write_start`] writes it.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// What goes wrong, in words.
    pub fn fault(&self) -> &str {
        &self.fault
    }

    /// The play that leads to the fault: a line for each move, or for a run of forced ones. It is
    /// empty if the fault is at the start.
    pub fn play(&self) -> &[String] {
        &self.play
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, in\n{}", self.fault, self.instance.trim_end())?;
        if !self.play.is_empty() {
            writeln!(f, "with this play of the target:\n  {}", self.play.join("\n  "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Counterexample {}
