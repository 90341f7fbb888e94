//! Pictures of a game.

use game_core::{Error, Game, Misere, Notation, Status};

use crate::Picture;

/// A game that can be drawn.
pub trait Draw: Game {
    /// A position, with some of its legal moves marked.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the picture would have more than [`Picture::MAX_SHAPES`] shapes.
    fn draw(&self, state: &Self::State, marked: &[Self::Move]) -> Result<Picture, Error>;

    /// A line of play from `state` as a strip of frames, each with its move marked and named. Of a
    /// line of more than 24 moves it shows the beginning and the end.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if `line` breaks the rules, or as for [`Draw::draw`].
    fn draw_line(&self, state: &Self::State, line: &[Self::Move]) -> Result<Picture, Error>
    where
        Self: Notation,
    {
        const AT_EACH_END: usize = 12;
        let (mut state, mut frames) = (state.clone(), Vec::new());
        for (ply, &mv) in line.iter().enumerate() {
            let next = self.play(&state, mv)?;
            if let Status::Turn(mover) = self.status(&state)
                && (ply < AT_EACH_END || line.len() - ply <= AT_EACH_END)
            {
                let (name, text) = (self.player_name(mover), self.write_move(&state, mv));
                frames.push((self.draw(&state, &[mv])?, format!("{}. {name} {text}", ply + 1)));
            }
            state = next;
        }
        let ending = self.ending(&state).map(|outcome| match outcome.winner() {
            Some(winner) => format!("{} wins", self.player_name(winner)),
            None => "draw".to_owned(),
        });
        frames.push((self.draw(&state, &[])?, ending.unwrap_or_default()));
        Ok(Picture::strip(&frames))
    }
}

impl<G: Draw, P: std::ops::Deref<Target = G> + Sync> Draw for Misere<P> {
    fn draw(&self, state: &G::State, marked: &[G::Move]) -> Result<Picture, Error> {
        self.0.draw(state, marked)
    }
}
