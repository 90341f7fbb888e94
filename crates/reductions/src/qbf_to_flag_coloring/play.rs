//! Play on the board: legal tokens are the even game's moves, and flipping the hub punishes the rest.

use paintbucket_core::{Fill, FlagColoring, FlagPosition, Vertex};
use solver_engine::Game;
#[cfg(feature = "picture")]
use solver_engine::{Error, picture::Picture};

use super::{EvenGame, EvenGamePosition, EvenGameToFlagColoring};
use crate::{Advice, Meaning, Reduction};

/// The [trace](Reduction::Trace) of [`EvenGameToFlagColoring`]: which stage play has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EvenGameToFlagColoringTrace(Stage);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Only legal tokens have been flipped.
    Intended,
    /// The last move was the first stray one, and did not flip the hub.
    Strayed,
    /// The hub has been flipped, which leaves a centre with leaves and four-cycles.
    Ending,
    /// A stray move went unpunished, so the proof says no more.
    Unpunished,
}

impl EvenGameToFlagColoring {
    /// The flip of the region that holds `vertex`, unless the game is over.
    fn flip(&self, position: &FlagPosition, vertex: Vertex) -> Option<Fill> {
        self.target.moves_at(position, vertex).pop()
    }

    /// In intended play, a token is taken exactly when it has the hub's colour.
    fn even_position(&self, position: &FlagPosition) -> EvenGamePosition {
        let colour = |vertex| self.target.colour(position, vertex);
        let vertices = (0..self.source.tokens.len()).filter_map(|token| self.vertex_of(token));
        EvenGamePosition { is_taken: vertices.map(|v| colour(v) == colour(self.hub)).collect() }
    }

    /// Lemma 2's strategy: end the game if one flip does so, and otherwise flip a leaf.
    fn ending_move(&self, position: &FlagPosition) -> Option<Fill> {
        let regions = self.target.regions(position);
        let centre = regions.iter().find(|(_, around)| around.len() + 1 == regions.len());
        let leaf = || regions.iter().find(|(_, around)| around.len() == 1);
        self.flip(position, centre.or_else(leaf).map_or(self.hub, |&(vertex, _)| vertex))
    }
}

impl Reduction for EvenGameToFlagColoring {
    type Source = EvenGame;
    type Target = FlagColoring;
    type Trace = EvenGameToFlagColoringTrace;

    fn source(&self) -> &EvenGame {
        &self.source
    }

    fn target(&self) -> &FlagColoring {
        &self.target
    }

    fn start(&self) -> Self::Trace {
        EvenGameToFlagColoringTrace(Stage::Intended)
    }

    fn follow(&self, trace: &mut Self::Trace, position: &FlagPosition, mv: Fill) -> Meaning<usize> {
        // The hub is the first vertex, so it names its region.
        let (stage, is_hub) = (&mut trace.0, mv.vertex() == self.hub);
        match *stage {
            Stage::Intended => {
                let legal = self.source.legal_moves(&self.even_position(position));
                if let Some(token) = self.token_at(mv.vertex()).filter(|t| legal.contains(t)) {
                    return Meaning::Source(token);
                }
                *stage = if is_hub { Stage::Ending } else { Stage::Strayed };
                return Meaning::Departure;
            }
            Stage::Strayed => *stage = if is_hub { Stage::Ending } else { Stage::Unpunished },
            Stage::Ending | Stage::Unpunished => {}
        }
        Meaning::Nothing
    }

    fn advise(&self, trace: &Self::Trace, position: &FlagPosition) -> Advice<Fill> {
        let hub = || self.flip(position, self.hub);
        let advice = match trace.0 {
            Stage::Intended => hub().map(|otherwise| Advice::Consult { otherwise }),
            Stage::Strayed => hub().map(Advice::Play),
            Stage::Ending => self.ending_move(position).map(Advice::Play),
            Stage::Unpunished => None,
        };
        advice.unwrap_or(Advice::Search)
    }

    fn lift(&self, _: &Self::Trace, position: &FlagPosition, token: usize) -> Option<Fill> {
        self.flip(position, self.vertex_of(token)?)
    }

    fn describe(&self, trace: &Self::Trace, position: &FlagPosition, mv: Fill) -> Option<String> {
        let (vertex, name) = (mv.vertex(), self.target.name(mv.vertex()));
        let stray = match (trace.0, self.follow(&mut trace.clone(), position, mv)) {
            (_, Meaning::Source(_)) => return Some(format!("{name} is taken")),
            (Stage::Strayed, _) if vertex == self.hub => {
                return Some(
                    "the hub is flipped, which leaves an even number of leaves".to_owned(),
                );
            }
            (Stage::Strayed, _) => return Some("flipping the hub would have won".to_owned()),
            (_, Meaning::Nothing) => return None,
            _ if vertex == self.hub => "flipping the hub leaves an odd number of leaves".to_owned(),
            _ if self.tokens.contains(&vertex.index()) => {
                format!("{name} lies in an odd number of live sets")
            }
            _ if self.sets.contains(&vertex.index()) => format!("{name} is a set, not a token"),
            _ => format!("{name} is in a hexagon"),
        };
        Some(format!("{stray}, so this loses"))
    }

    fn counterparts(&self, token: usize) -> Vec<Fill> {
        // Each label asks, so this must not take time in proportion to the board.
        self.vertex_of(token)
            .and_then(|vertex| self.target.fill(vertex, "white"))
            .into_iter()
            .collect()
    }

    #[cfg(feature = "picture")]
    fn draw_with(
        &self,
        position: &FlagPosition,
        marked: &[Fill],
        labels: &[(Fill, String)],
    ) -> Result<Picture, Error> {
        let figure = self.draw_play(position, marked)?;
        crate::picture::with_key(figure, labels, |mv| self.target.name(mv.vertex()).into_owned())
    }
}
