//! All that the page shows of a game.

use pspace::{Error, Step};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Game, Turn};

/// A browser pans a larger picture too slowly.
const MAX_SPOTS: usize = 20_000;

#[wasm_bindgen]
impl Game {
    /// The game now, with some legal moves marked, as JSON.
    pub fn scene(&self, marked: Vec<String>) -> Result<String, JsError> {
        let (session, position) = (&self.session, self.session.position());
        let picture = session.draw(&marked)?;
        let limit = "the board is too large for this page; `pspace render` can draw it";
        Error::unless(picture.spots().len() <= MAX_SPOTS, limit)?;

        let spots = picture.spots().iter().map(|spot| {
            json!({
                "name": spot.name, "x": spot.centre.0, "y": spot.centre.1,
                "width": spot.size.0, "height": spot.size.1, "round": spot.is_round,
                "moves": session.moves_at(&spot.name),
            })
        });
        let swatches = picture.swatches().iter();
        let swatches = swatches.map(|it| json!({"name": it.name, "fill": it.fill, "ink": it.ink}));
        let placed = |step: &Step| {
            let spot = picture.spot_of(&step.mv).map(|spot| &spot.name);
            json!({"move": step.mv, "meaning": step.meaning, "spot": spot})
        };
        let all_placed = |steps: &[Step]| Value::from_iter(steps.iter().map(placed));
        let turns = self.turns.iter().map(|Turn { chosen, forced }| {
            let (player, chosen) = chosen.as_ref().map(|(who, step)| (who, placed(step))).unzip();
            json!({"player": player, "chosen": chosen, "forced": all_placed(forced)})
        });
        let scene = json!({
            "svg": picture.to_svg(), "width": picture.size().0, "height": picture.size().1,
            "spots": Value::from_iter(spots), "swatches": Value::from_iter(swatches),
            "players": position.players(), "toMove": position.to_move(), "winner": position.winner(),
            "moves": Vec::from_iter(session.moves()), "choices": all_placed(&session.choices()),
            "turns": Value::from_iter(turns), "parts": session.parts(),
            "summary": self.summary, "warnings": self.source.warnings(),
        });
        Ok(scene.to_string())
    }
}
