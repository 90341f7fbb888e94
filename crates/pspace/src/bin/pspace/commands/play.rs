//! `pspace play`.

use std::time::Duration;

use pspace::{Catalog, Error, Outlook, Result, Session, files};
use solver_engine::text::quote;

use crate::{
    arguments::{Input, ReduceArgs, SearchArgs},
    console::Console,
};

const HELP: &str = "Type a move, or one of: moves, hint, undo, board, help, quit.";
/// For each move, unless the arguments give a budget.
const THINKING_TIME: Duration = Duration::from_secs(3);
const MAX_LISTED: usize = 60;

#[derive(clap::Args)]
pub struct Play {
    /// The file's game
    game: String,
    #[command(flatten)]
    input: Input,
    /// The player that you are, or `both`, or `none` to watch [default: the player to move]
    #[arg(long, value_name = "PLAYER")]
    side: Option<String>,
    /// Reduce to this game, and play it against the strategy that the proof carries across
    #[arg(long = "as", value_name = "TO")]
    target: Option<String>,
    #[command(flatten)]
    reduction: ReduceArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Play {
    pub fn run(&self, catalog: &Catalog, console: &mut Console<'_>) -> Result<()> {
        let (input, search) = (&self.input, self.search.or_timeout(THINKING_TIME).search()?);
        let message = "play reads moves from standard input, so it needs a file";
        Error::unless(!files::is_standard(&input.file), message)?;
        files::check(&[&input.file], [], None)?;
        let reduce = |to: &String| input.reduce(catalog, &self.game, to, &self.reduction);
        let reduced = self.target.as_ref().map(reduce).transpose()?;
        let mut session = match &reduced {
            Some(reduced) => Session::of_reduction(reduced, &search)?,
            None => Session::new(&input.load(catalog, &self.game)?, &search)?,
        };
        let side = match self.side.as_deref().map(str::to_lowercase).as_deref() {
            None => session.position().to_move(),
            Some("both") => Some("both"),
            Some("none") => None,
            Some(name) => Some(session.position().player(name).map_err(|e| e.context("--side"))?),
        };
        if let Some(reduced) = &reduced {
            console.say(format_args!("{}\n{}\n", reduced.statement(), reduced.summary()))?;
        }
        if side.is_some() {
            console.say(format_args!("{HELP}\n"))?;
        }
        loop {
            skip_forced_moves(&mut session, console)?;
            let Some(mover) = session.position().to_move() else { break };
            if side != Some(mover) && side != Some("both") {
                console.say(format_args!("{mover} plays {}\n", session.reply()?))?;
            } else if !take_turn(&mut session, mover, console)? {
                return Ok(console.say("\nThe game is left unfinished.\n")?);
            }
        }
        let (end, winner) = (session.diagram()?, session.position().winner().unwrap_or_default());
        Ok(console.say(format_args!("\n{end}\nWinner: {winner}\n"))?)
    }
}

fn skip_forced_moves(session: &mut Session, console: &mut Console<'_>) -> Result<()> {
    let steps = session.skip_forced()?;
    for meaning in steps.iter().filter_map(|step| step.meaning.as_ref()) {
        console.say(format_args!("  ({meaning})\n"))?;
    }
    match steps.len() {
        0 => Ok(()),
        1 => Ok(console.say("  (1 forced move)\n")?),
        count => Ok(console.say(format_args!("  ({count} forced moves)\n"))?),
    }
}

/// Asks until the position changes; false if the person leaves.
fn take_turn(session: &mut Session, mover: &str, console: &mut Console<'_>) -> Result<bool> {
    console.say(format_args!("\n{}\n", session.diagram()?))?;
    for choice in session.choices().iter().take(MAX_LISTED) {
        console.say(format_args!("  {choice}\n"))?;
    }
    loop {
        console.say(format_args!("{mover} to move> "))?;
        let Some(text) = console.listen()? else { return Ok(false) };
        // A vertex may be named like a command; `/undo` is always the command.
        if let Ok(step) = session.play(&text) {
            console.say(format_args!("{mover} plays {step}\n"))?;
            return Ok(true);
        }
        let answer = match text.trim_start_matches('/').to_lowercase().as_str() {
            "" => continue,
            "quit" | "exit" | "q" => return Ok(false),
            "help" | "?" => HELP.to_owned(),
            "board" => format!("\n{}", session.position()),
            "moves" => list_moves(session),
            "hint" => match session.hint() {
                Ok(step) if step.outlook == Some(Outlook::Lost) => {
                    format!("Hint: {step}\nThe position is lost.")
                }
                Ok(step) => format!("Hint: {step}"),
                Err(error) => format!("No hint: {error}."),
            },
            "undo" if session.undo()? => return Ok(true),
            "undo" => "There is no move of yours to take back.".to_owned(),
            _ => format!("{} is not a legal move. Type `moves` to see them.", quote(&text)),
        };
        console.say(answer + "\n")?;
    }
}

fn list_moves(session: &Session) -> String {
    let mut moves = session.moves();
    let listed = Vec::from_iter(moves.by_ref().take(MAX_LISTED).map(|step| step.to_string()));
    let has_meanings = listed.iter().any(|entry| entry.contains(": "));
    let list = listed.join(if has_meanings { "\n" } else { "  " });
    if moves.len() > 0 { format!("{list}\n(and {} more)", moves.len()) } else { list }
}
