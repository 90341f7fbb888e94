//! The `pspace` library for JavaScript. Structures cross as JSON, whose types are in
//! `web/src/protocol.ts`.

#![allow(clippy::missing_errors_doc, reason = "every error is the library's message, thrown")]

mod scene;

use std::time::Duration;

use pspace::{
    Budget, Catalog, Error, Position, ReadOptions, ReduceOptions, Reduced, Search, Session, Step,
};
use wasm_bindgen::prelude::*;

/// The most bytes of a position.
const MAX_BYTES: usize = 1 << 20;
/// The most variables and clauses, together, of a formula that is reduced.
const MAX_PARTS: usize = 100;
const THINKING_TIME: Duration = Duration::from_secs(3);

#[wasm_bindgen]
extern "C" {
    /// A worker's message that is only a number is the progress of its search.
    #[wasm_bindgen(js_name = postMessage)]
    fn report(nodes: f64);
}

fn read(game: &str, bytes: &[u8], format: Option<&str>) -> pspace::Result<Position> {
    Error::unless(bytes.len() <= MAX_BYTES, "this page takes positions of at most 1 MiB")?;
    let mut options = ReadOptions::default();
    options.format = format.map(Into::into);
    Catalog::standard().read(game, bytes, &options)
}

fn reduce(source: &Position, to: &str, k: Option<String>) -> pspace::Result<Reduced> {
    let parts = source.instance().map_or(0, |f: &qbf::Qbf| f.prefix().len() + f.clauses().len());
    let limit = format_args!("this page takes at most {MAX_PARTS} variables and clauses in all");
    Error::unless(parts <= MAX_PARTS, limit)?;
    let mut options = ReduceOptions::default();
    options.k = k;
    Catalog::standard().reducer(source.game(), to)?.reduce(source, &options)
}

/// The text of the position in a file.
#[wasm_bindgen]
pub fn convert(game: &str, bytes: &[u8], extension: &str) -> Result<String, JsError> {
    let catalog = Catalog::standard();
    let mut formats = catalog.games().filter(|&(name, _)| name == game).flat_map(|(_, all)| all);
    let format = formats.find(|format| format.extensions.contains(&extension));
    Ok(read(game, bytes, format.map(|format| format.name))?.text()?.to_string())
}

/// The text of a standard instance. `parameters` has each name and then its value.
#[wasm_bindgen]
pub fn generate(name: &str, parameters: Vec<String>) -> Result<String, JsError> {
    let pairs = parameters.as_chunks().0.iter().map(|[name, value]| (&**name, &**value));
    Ok(Catalog::standard().generate(name, &Vec::from_iter(pairs))?)
}

/// A move that somebody chose, and the forced ones that followed it. The start has only those.
#[derive(Debug)]
struct Turn {
    chosen: Option<(&'static str, Step)>,
    forced: Vec<Step>,
}

/// A game in play.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    /// What was read: the board, or the formula that became one.
    source: Position,
    summary: Option<String>,
    search: Search,
    session: Session,
    turns: Vec<Turn>,
}

#[wasm_bindgen]
impl Game {
    /// Reads a position, and reduces it if there is a game `to`. The table may take `mib` MiB.
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: &str,
        text: &str,
        to: Option<String>,
        k: Option<String>,
        mib: usize,
    ) -> Result<Self, JsError> {
        let budget = Budget::new().timeout(THINKING_TIME);
        let budget = budget.on_progress(|stats| report(stats.nodes as f64));
        let search = Search::default().memory(mib)?.budget(budget);
        let source = read(game, text.as_bytes(), None)?;
        let reduced = to.map(|to| reduce(&source, &to, k)).transpose()?;
        let mut session = match &reduced {
            Some(reduced) => Session::of_reduction(reduced, &search)?,
            None => Session::new(&source, &search)?,
        };
        let turns = vec![Turn { chosen: None, forced: session.skip_forced()? }];
        Ok(Self { source, summary: reduced.as_ref().map(Reduced::summary), search, session, turns })
    }

    /// Takes back and makes moves until the chosen ones are `moves`.
    pub fn go_to(&mut self, moves: Vec<String>) -> Result<(), JsError> {
        let made = self.turns.iter().filter_map(|turn| turn.chosen.as_ref());
        let kept = made.zip(&moves).take_while(|((_, step), mv)| step.mv == **mv).count();
        while self.turns.len() > 1 + kept && self.session.undo()? {
            self.turns.pop();
        }
        for mv in &moves[kept..] {
            let mover = self.session.position().to_move().unwrap_or_default();
            let chosen = Some((mover, self.session.play(mv)?));
            self.turns.push(Turn { chosen, forced: self.session.skip_forced()? });
        }
        Ok(())
    }

    /// The move that the computer would make, as JSON.
    pub fn hint(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.session.hint()?)?)
    }

    /// The winning moves, unless they take too long to find.
    pub fn winning_moves(&mut self) -> Result<Option<Vec<String>>, JsError> {
        within_budget(self.session.winning_moves())
    }

    /// The winner of the position that was read, unless that takes too long to find.
    pub fn winner(&self) -> Result<Option<String>, JsError> {
        within_budget(self.source.solve(&self.search).map(|solution| solution.winner.into()))
    }

    /// The position now, as a file.
    pub fn text(&self) -> Result<String, JsError> {
        Ok(self.session.position().text()?.to_string())
    }

    /// The same with one pixel or node changed.
    pub fn painted(&self, spot: &str, letter: char) -> Result<String, JsError> {
        Ok(self.session.position().painted(spot, letter)?)
    }
}

fn within_budget<T>(result: pspace::Result<T>) -> Result<Option<T>, JsError> {
    match result {
        Err(error) if error.is_budget() => Ok(None),
        result => Ok(Some(result?)),
    }
}
