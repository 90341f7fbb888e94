//! What a person is shown of a session.

use std::collections::HashSet;

use crate::{FormulaPart, Picture, Reduced, Result, Search, Session, Step};

/// Of a longer line, a picture has this many frames at each end.
const FRAMES_AT_EACH_END: usize = 12;

/// A legal move that is made at a spot of a picture.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SpotMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// What tells it from the other moves there, such as the name of a [swatch](Picture::swatches).
    pub word: String,
}

impl Session {
    /// The position now, with some legal moves marked. In a reduction it is the proof's figure.
    ///
    /// # Errors
    ///
    /// If a move is not legal, or the position is too large to draw.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = pspace::read("paintbucket", "BWW\nWBB")?;
    /// let session = pspace::Session::new(&board, &Default::default())?;
    /// let clicked = session.draw(&[])?.spots()[2].name.clone();
    /// assert_eq!((&*clicked, &*session.moves_at(&clicked)[0].mv), ("0,2", "0,1"));
    /// # Ok::<(), pspace::Error>(())
    /// ```
    pub fn draw(&self, marked: &[String]) -> Result<Picture> {
        self.opponent.borrow_dependent().draw(marked)
    }

    /// The legal moves that are made at one of the picture's [spots](Picture::spots).
    pub fn moves_at(&self, spot: &str) -> Vec<SpotMove> {
        let goes_on = self.position.to_move().is_some();
        if goes_on { self.opponent.borrow_dependent().moves_at(spot) } else { Vec::new() }
    }

    /// In a reduction: one move for each thing that the proof means the mover to choose from.
    pub fn choices(&self) -> Vec<Step> {
        let steps = self.opponent.borrow_dependent().intended().into_iter().map(|mv| self.step(mv));
        let mut seen = HashSet::new();
        steps.filter(|step| step.meaning.is_some() && seen.insert(step.meaning.clone())).collect()
    }

    /// In a reduction from a formula: its variables and clauses, with their values so far.
    pub fn parts(&self) -> Vec<FormulaPart> {
        self.opponent.borrow_dependent().parts()
    }

    /// The position for a terminal. In a reduction it is only the part that is in play.
    ///
    /// # Errors
    ///
    /// If the game does not read back its own moves.
    pub fn diagram(&self) -> Result<String> {
        let moves = Vec::from_iter(self.choices().into_iter().map(|step| step.mv));
        Ok(self.opponent.borrow_dependent().diagram(&moves)?.trim_end().to_owned())
    }

    /// The moves that win for the player to move.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn winning_moves(&mut self) -> Result<Vec<String>> {
        self.opponent.with_dependent_mut(|_, opponent| opponent.winning_moves())
    }
}

impl Reduced {
    /// A play of the proof's strategy against itself, as a strip of the moves that have a meaning.
    ///
    /// # Errors
    ///
    /// If the budget is too small to solve the source, or the target is too large to draw.
    pub fn draw_line(&self, search: &Search) -> Result<Picture> {
        // A session would guess where the budget runs out, and this fails instead.
        self.source().best_line(search)?;
        let (mut session, mut line) = (Session::of_reduction(self, search)?, Vec::new());
        // A board too large to draw is refused before a whole game is played on it.
        session.draw(&[])?;
        while let Some(mover) = session.position.to_move() {
            line.push((mover, session.reply()?));
        }
        let mut shown = Vec::from_iter((0..line.len()).filter(|&i| line[i].1.meaning.is_some()));
        if shown.len() > 2 * FRAMES_AT_EACH_END {
            shown.drain(FRAMES_AT_EACH_END..shown.len() - FRAMES_AT_EACH_END);
        }
        session.rewind();
        let mut frames = Vec::new();
        for (ply, (mover, step)) in line.iter().enumerate() {
            if shown.contains(&ply) {
                let frame = session.draw(std::slice::from_ref(&step.mv))?;
                frames.push((frame, format!("{}. {mover} {step}", ply + 1)));
            }
            session.make(&step.mv)?;
        }
        let ending = match session.position.winner().unwrap_or_default() {
            "draw" => "draw".to_owned(),
            winner => format!("{winner} wins"),
        };
        frames.push((session.draw(&[])?, ending));
        Ok(Picture::strip(&frames))
    }
}
