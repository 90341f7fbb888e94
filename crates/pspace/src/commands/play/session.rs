//! One game in the terminal.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use solver_engine::{Player, Status, Strategy, text::quote};

use super::commentary::Commentary;
use crate::games::CliGame;

const HELP: &str = "Type a move, or one of: moves, hint, undo, board, help, quit.";
const MAX_LISTED: usize = 60;
const LONGEST_LINE: u64 = 4096;

pub struct Session<'g, G: CliGame, S, C> {
    game: &'g G,
    strategy: S,
    commentary: C,
    is_human: [bool; 2],
    state: G::State,
    moves: Vec<G::Move>,
    /// The lengths of `moves` at which a person chose.
    decisions: Vec<usize>,
}

/// A closed pipe is an error here, so that it ends the game.
fn print(text: impl std::fmt::Display) -> Result<()> {
    write!(io::stdout(), "{text}")?;
    Ok(io::stdout().flush()?)
}

fn say(line: impl std::fmt::Display) -> Result<()> {
    print(format_args!("{line}\n"))
}

/// The next line typed, or `None` at the end of input.
fn listen() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    Ok((length > 0)
        .then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

impl<'g, G: CliGame, S: Strategy<G>, C: Commentary<G>> Session<'g, G, S, C> {
    pub fn new(game: &'g G, strategy: S, commentary: C, is_human: [bool; 2]) -> Self {
        let state = game.start();
        Self {
            game,
            strategy,
            commentary,
            is_human,
            state,
            moves: Vec::new(),
            decisions: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<()> {
        if self.is_human.contains(&true) {
            say(HELP)?;
        }
        loop {
            self.skip_forced_moves()?;
            let (Status::Turn(mover), None) =
                (self.game.status(&self.state), self.game.ending(&self.state))
            else {
                break;
            };
            if !self.is_human[mover.index()] {
                let mv = self.strategy.choose(&self.state)?;
                self.announce(mover, mv)?;
            } else if !self.take_turn(mover)? {
                return say("\nThe game is left unfinished.");
            }
        }
        self.show_board()?;
        let winner = self.game.ending(&self.state).map(|outcome| self.game.outcome_name(outcome));
        say(format_args!("Winner: {}", winner.unwrap_or_default()))
    }

    /// Asks until the position changes; false if the person leaves.
    fn take_turn(&mut self, mover: Player) -> Result<bool> {
        self.show_board()?;
        loop {
            print(format_args!("{} to move> ", self.game.player_name(mover)))?;
            let Some(text) = listen()? else { return Ok(false) };
            // A vertex may be named like a command; `/undo` is always the command.
            if let Some(mv) =
                self.game.read_move(&self.state, &text).ok().or_else(|| self.commentary.lift(&text))
            {
                self.decisions.push(self.moves.len());
                return self.announce(mover, mv).map(|()| true);
            }
            match text.trim_start_matches('/').to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => say(HELP)?,
                "board" => self.show_board()?,
                "moves" => self.list_moves()?,
                "hint" => match self.strategy.choose(&self.state) {
                    Ok(mv) => say(format_args!("Hint: {}", self.spell(mv)))?,
                    Err(error) => say(format_args!("No hint: {error}."))?,
                },
                "undo" => match self.decisions.pop() {
                    Some(length) => return self.rewind(length).map(|()| true),
                    None => say("There is no move of yours to take back.")?,
                },
                _ => say(format_args!(
                    "{} is not a legal move. Type `moves` to see them.",
                    quote(&text)
                ))?,
            }
        }
    }

    fn skip_forced_moves(&mut self) -> Result<()> {
        let mut skipped = 0;
        while let Some(mv) = self.commentary.forced() {
            if let Some(meaning) = self.commentary.describe(mv) {
                say(format_args!("  ({meaning})"))?;
            }
            self.make(mv)?;
            skipped += 1;
        }
        match skipped {
            0 => Ok(()),
            1 => say("  (1 forced move)"),
            _ => say(format_args!("  ({skipped} forced moves)")),
        }
    }

    fn announce(&mut self, mover: Player, mv: G::Move) -> Result<()> {
        say(format_args!("{} plays {}", self.game.player_name(mover), self.spell(mv)))?;
        self.make(mv)
    }

    fn make(&mut self, mv: G::Move) -> Result<()> {
        self.strategy.observe(&self.state, mv);
        self.commentary.observe(mv)?;
        self.state = self.game.play(&self.state, mv)?;
        self.moves.push(mv);
        Ok(())
    }

    fn rewind(&mut self, length: usize) -> Result<()> {
        self.strategy.restart();
        self.commentary.restart();
        self.state = self.game.start();
        std::mem::take(&mut self.moves).into_iter().take(length).try_for_each(|mv| self.make(mv))
    }

    /// A move, and what it means.
    fn spell(&self, mv: G::Move) -> String {
        let meaning = self.commentary.describe(mv).map(|meaning| format!(": {meaning}"));
        self.game.write_move(&self.state, mv) + &meaning.unwrap_or_default()
    }

    fn show_board(&self) -> Result<()> {
        say(format_args!("\n{}", self.game.diagram(&self.state).trim_end()))
    }

    fn list_moves(&self) -> Result<()> {
        let moves = self.game.legal_moves(&self.state);
        let listed: Vec<_> = moves.iter().take(MAX_LISTED).map(|&mv| self.spell(mv)).collect();
        let has_meanings = listed.iter().any(|entry| entry.contains(": "));
        say(listed.join(if has_meanings { "\n" } else { "  " }))?;
        if moves.len() > MAX_LISTED {
            say(format_args!("(and {} more)", moves.len() - MAX_LISTED))?;
        }
        Ok(())
    }
}
