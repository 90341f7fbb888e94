//! Intended play on G_K, and the punishment of shenanigans.

use avoider_enforcer::{AvoiderEnforcer, Cell};
use paintbucket_core::{Paintbucket, Position, Vertex};
#[cfg(feature = "picture")]
use solver_engine::{Error, picture::Picture};
use solver_engine::{Game, Notation, Player, Status};

use super::{Gk, Role, claim_in_words};
use crate::{Advice, Meaning, Reduction};

/// The [trace](Reduction::Trace) of [`Gk`]: the position that the graph simulates (Lemma 4.4), until
/// intended play ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GkTrace(Option<avoider_enforcer::Position>);

impl Gk {
    /// The cell that a move claims, if it is intended. The vertices of claimed cells have become
    /// part of r or s.
    fn claimed_by(&self, simulated: &avoider_enforcer::Position, vertex: Vertex) -> Option<Cell> {
        match self.role(vertex)? {
            Role::U(cell) | Role::V(cell) => simulated.is_free(cell).then_some(cell),
            _ => None,
        }
    }

    /// The strategy of Lemma 3.1: play anywhere but the vertex that holds one's own leaves, unless
    /// nothing else is left. After a shenanigan at a w, Black's leaves hang on s, and after one at a
    /// t, White's hang on r. After one at r or s, the only move wins at once.
    fn spare_the_leaves(&self, position: &Position, mover: Player) -> Option<Vertex> {
        let hub = self.vertex(if mover == Paintbucket::BLACK { Role::S } else { Role::R })?;
        let hub = self.target.group(position, hub);
        self.target.legal_moves(position).into_iter().min_by_key(|&vertex| Some(vertex) == hub)
    }
}

impl Reduction for Gk {
    type Source = AvoiderEnforcer;
    type Target = Paintbucket;
    type Trace = GkTrace;

    fn source(&self) -> &AvoiderEnforcer {
        &self.source
    }

    fn target(&self) -> &Paintbucket {
        &self.target
    }

    fn start(&self) -> GkTrace {
        GkTrace(Some(self.source.start()))
    }

    fn follow(&self, trace: &mut GkTrace, _: &Position, vertex: Vertex) -> Meaning<Cell> {
        let Some(simulated) = trace.0.take() else { return Meaning::Nothing };
        if let Some(cell) = self.claimed_by(&simulated, vertex) {
            trace.0 = Some(self.source.apply(&simulated, cell));
            return Meaning::Source(cell);
        }
        // With no cell and no set left, Black's one move wins, and Lemma 4.3 does not apply.
        let ending = self.source.ending(&simulated).and_then(|outcome| outcome.winner());
        let is_the_last_move =
            ending == Some(AvoiderEnforcer::AVOIDER) && ending == Some(simulated.mover());
        if is_the_last_move { Meaning::Nothing } else { Meaning::Departure }
    }

    fn advise(&self, trace: &GkTrace, position: &Position) -> Advice<Vertex> {
        let free = trace.0.as_ref().and_then(|simulated| simulated.free_cells().next());
        match (free.and_then(|cell| self.lift(trace, position, cell)), self.target.status(position))
        {
            (Some(otherwise), _) => Advice::Consult { otherwise },
            (None, Status::Turn(mover)) => {
                self.spare_the_leaves(position, mover).map_or(Advice::Search, Advice::Play)
            }
            (None, Status::Over(_)) => Advice::Search,
        }
    }

    fn lift(&self, GkTrace(simulated): &GkTrace, _: &Position, cell: Cell) -> Option<Vertex> {
        self.vertex(Role::claiming(simulated.as_ref()?.mover(), cell))
    }

    fn counterparts(&self, cell: Cell) -> Vec<Vertex> {
        [Role::U(cell), Role::V(cell)].into_iter().filter_map(|role| self.vertex(role)).collect()
    }

    #[cfg(feature = "picture")]
    fn draw_with(
        &self,
        position: &Position,
        marked: &[Vertex],
        labels: &[(Vertex, String)],
    ) -> Result<Picture, Error> {
        let name = |vertex| self.target.board().name(vertex).into_owned();
        crate::picture::with_key(self.draw_play(position, marked)?, labels, name)
    }

    fn describe(&self, trace: &GkTrace, position: &Position, vertex: Vertex) -> Option<String> {
        let simulated = trace.0.as_ref()?;
        let mover = simulated.mover();
        match self.follow(&mut trace.clone(), position, vertex) {
            Meaning::Source(cell) => Some(claim_in_words(&self.source, simulated, cell)),
            Meaning::Departure => {
                let [own, other] =
                    [mover, mover.opponent()].map(|player| self.target.player_name(player));
                let effect = match self.role(self.target.group(position, vertex)?)? {
                    Role::R | Role::S => {
                        format!("it joins all {own} vertices into one for {other} to fill")
                    }
                    _ => format!("it turns its twins into {other} leaves"),
                };
                Some(match simulated.free_cells().next() {
                    Some(_) => format!("a shenanigan: {effect}"),
                    None => format!("a shenanigan, as no cell is left: {effect}"),
                })
            }
            Meaning::Nothing => None,
        }
    }
}
