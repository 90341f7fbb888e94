//! The graph G_K(C, A).

use std::fmt;

use avoider_enforcer::{AvoiderEnforcer, Cell};
use paintbucket_core::{Colour, Graph, Paintbucket, Vertex};
use solver_engine::{Player, TooLarge};

use crate::Error;

/// A vertex of G_K in the paper's terms. Numbers count from 0 here, and from 1 in the vertex's
/// name, which `Display` writes: `T { set: 2, copy: 1 }` is `t3_2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The black vertex that is joined to every white one.
    R,
    /// The white vertex that is joined to every black one.
    S,
    /// The black vertex of a cell. White plays it for the enforcer's claim.
    V(Cell),
    /// The white vertex of a cell. Black plays it for the avoider's claim.
    U(Cell),
    /// One of K black twins.
    W {
        /// Which of them.
        copy: usize,
    },
    /// One of the K white twins of an avoider set.
    T {
        /// The index of the set.
        set: usize,
        /// Which of them.
        copy: usize,
    },
}

impl Role {
    /// The vertex whose move stands for `player`'s claim of `cell`.
    pub(crate) fn claiming(player: Player, cell: Cell) -> Self {
        if player == AvoiderEnforcer::AVOIDER { Self::U(cell) } else { Self::V(cell) }
    }

    /// The colour that the vertex starts with.
    pub fn colour(self) -> Colour {
        Colour::black_if(matches!(self, Self::R | Self::V(_) | Self::W { .. }))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::R => write!(f, "r"),
            Self::S => write!(f, "s"),
            Self::V(cell) => write!(f, "v{}", cell.index() + 1),
            Self::U(cell) => write!(f, "u{}", cell.index() + 1),
            Self::W { copy } => write!(f, "w{}", copy + 1),
            Self::T { set, copy } => write!(f, "t{}_{}", set + 1, copy + 1),
        }
    }
}

/// Paintbucket on the paper's graph G_K(C, A), for a game exactly as it is given. Black stands for
/// the avoider, and starts if she does.
///
/// Play is *intended* while Black plays vertices of type u and White of type v. Any other move is a
/// *shenanigan*, which [`Replay::meaning`](crate::Replay::meaning) reports as a departure and a
/// transferred strategy punishes without search.
#[derive(Clone, Debug)]
pub struct Gk {
    pub(super) source: AvoiderEnforcer,
    pub(crate) target: Paintbucket,
    k: usize,
    /// Whether each t is joined to one w only.
    pub(super) is_as_printed: bool,
    /// In the order r, s, v, u, w, t. A group is named after its earliest vertex, so the groups of r
    /// and s keep those names as they grow.
    vertices: Vec<Vertex>,
}

impl Gk {
    /// The graph for K = |C| + 2.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph would have too many vertices or edges.
    pub fn new(game: &AvoiderEnforcer) -> Result<Self, Error> {
        Self::with_k(game, game.cells().len() + 2)
    }

    /// The graph for any K.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph would have too many vertices or edges.
    pub fn with_k(game: &AvoiderEnforcer, k: usize) -> Result<Self, Error> {
        Self::build(game, k, false)
    }

    /// The graph in which the printed edges (t_{j,k}, w_k) are read as a matching. The paper's prose
    /// joins every t to every w, and this reading is here to show that the proof needs that.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph would have too many vertices or edges.
    pub fn as_printed(game: &AvoiderEnforcer, k: usize) -> Result<Self, Error> {
        Self::build(game, k, true)
    }

    /// The number of twins in each cluster.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Whether Proposition 4.5 applies: K ≥ |C| + 2, the enforcer is last, and the graph is not the
    /// one [as printed](Self::as_printed). If not, the winner may differ, and a transferred strategy
    /// may lose.
    pub fn is_guaranteed(&self) -> bool {
        self.k >= self.source.cells().len() + 2
            && self.source.last_player() == AvoiderEnforcer::ENFORCER
            && !self.is_as_printed
    }

    /// The role of a vertex; `None` for one of another graph.
    pub fn role(&self, vertex: Vertex) -> Option<Role> {
        (vertex.index() < self.vertices.len())
            .then(|| role_at(&self.source, self.k, vertex.index()))?
    }

    /// The vertex with this role, if the graph has one.
    pub fn vertex(&self, role: Role) -> Option<Vertex> {
        let (cells, k) = (self.source.cells().len(), self.k);
        let exists = match role {
            Role::R | Role::S => true,
            Role::V(cell) | Role::U(cell) => cell.index() < cells,
            Role::W { copy } => copy < k,
            Role::T { set, copy } => set < self.source.sets().len() && copy < k,
        };
        exists.then(|| self.vertices[index_of(cells, k, role)])
    }

    /// The same construction for another game.
    pub(crate) fn rebuilt_for(&self, game: &AvoiderEnforcer) -> Result<Self, Error> {
        Self::build(game, self.k, self.is_as_printed)
    }

    fn build(game: &AvoiderEnforcer, k: usize, is_as_printed: bool) -> Result<Self, Error> {
        let count = refuse_if_too_large(game, k, is_as_printed)?;
        let mut builder = Graph::builder();
        let vertices = ((0..count).filter_map(|index| role_at(game, k, index)))
            .map(|role| builder.add_vertex(&role.to_string(), role.colour()))
            .collect::<Result<Vec<_>, _>>()?;
        let vertex = |role| vertices[index_of(game.cells().len(), k, role)];
        let mut join = |black, white| builder.add_edge(vertex(black), vertex(white));

        join(Role::R, Role::S)?;
        for cell in game.cells() {
            join(Role::R, Role::U(cell))?;
            join(Role::V(cell), Role::U(cell))?;
            join(Role::V(cell), Role::S)?;
        }
        (0..k).try_for_each(|copy| join(Role::W { copy }, Role::S))?;
        for (set, cells) in game.sets().enumerate() {
            for copy in 0..k {
                let t = Role::T { set, copy };
                let mut copies_of_w = if is_as_printed { copy..copy + 1 } else { 0..k };
                join(Role::R, t)?;
                copies_of_w.try_for_each(|copy| join(Role::W { copy }, t))?;
                cells.iter().try_for_each(|&cell| join(Role::V(cell), t))?;
            }
        }
        let target = Paintbucket::new(builder.build()?).with_first(game.first());
        Ok(Self { source: game.clone(), target, k, is_as_printed, vertices })
    }
}

/// The number of vertices, if they and the edges are within the limits.
fn refuse_if_too_large(
    game: &AvoiderEnforcer,
    k: usize,
    is_as_printed: bool,
) -> Result<usize, Error> {
    let members: usize = game.sets().map(<[Cell]>::len).sum();
    let (cells, sets) = (game.cells().len(), game.sets().len());
    let vertices = k.saturating_mul(1 + sets).saturating_add(2 + 2 * cells);
    TooLarge::check("vertices", vertices, Graph::MAX_VERTICES)?;
    let from_t_to_w = sets * if is_as_printed { 1 } else { k };
    let edges = k.saturating_mul(1 + sets + members + from_t_to_w).saturating_add(1 + 3 * cells);
    TooLarge::check("edges", edges, Graph::MAX_EDGES)?;
    Ok(vertices)
}

fn index_of(cells: usize, k: usize, role: Role) -> usize {
    match role {
        Role::R => 0,
        Role::S => 1,
        Role::V(cell) => 2 + cell.index(),
        Role::U(cell) => 2 + cells + cell.index(),
        Role::W { copy } => 2 + 2 * cells + copy,
        Role::T { set, copy } => 2 + 2 * cells + k * (1 + set) + copy,
    }
}

fn role_at(game: &AvoiderEnforcer, k: usize, index: usize) -> Option<Role> {
    let cells = game.cells().len();
    match (index, index.checked_sub(2 + 2 * cells)) {
        (0, _) => Some(Role::R),
        (1, _) => Some(Role::S),
        (_, None) => (game.cell(index - 2).map(Role::V))
            .or_else(|| game.cell(index - 2 - cells).map(Role::U)),
        (_, Some(copy)) if copy < k => Some(Role::W { copy }),
        (_, Some(twin)) => Some(Role::T { set: twin / k - 1, copy: twin % k }),
    }
}
