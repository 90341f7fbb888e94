//! The game's side of a split: which position each node of the tree is.
//!
//! A position is kept as the moves that lead to it, since a state can be as large as the input.
//! Splitting one normally makes each child at once, to merge transpositions before they become
//! tasks. Where that would be slow, each move is a task as it stands, and gets its edge when its
//! result comes in.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    hash::BuildHasher,
};

use solver_engine::{Guide, MoveList, Notation, Outcome, Player, Solver, Status};

use super::tree::{Conflict, Edge, Score, Tree};
use crate::Error;

/// Making a position and its key takes time in proportion to the instance's text. This many bytes'
/// worth take some tens of milliseconds.
const BYTES_AT_ONCE: usize = 1 << 18;
const MAX_POSITIONS_AT_ONCE: usize = 4096;

/// Who wins the start of a [`Split`](crate::Split), and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitSolution<M> {
    /// The outcome under best play.
    pub outcome: Outcome,
    /// A move that achieves it; `None` if the player to move loses anyway or the game is over.
    pub best_move: Option<M>,
}

/// What makes two positions one: the guide's key or, where it writes none, equal states.
#[derive(PartialEq, Eq, Hash)]
enum Identity<S> {
    Key(u128),
    State(S),
}

/// A position that was split without making its children.
struct Partial<G: Notation> {
    node: usize,
    state: G::State,
    /// The moves that have no edge yet.
    moves: Vec<G::Move>,
}

pub(super) struct Positions<'g, G: Notation, H> {
    pub solver: Solver<'g, G, H>,
    pub tree: Tree,
    /// For each node, the moves to the first position seen there. It stands for all the others.
    paths: Vec<String>,
    /// Keys stay in memory, so a journal outlives a change of guide. A key may recur within a line
    /// of play; with the depth beside it, no node can be below itself.
    nodes: HashMap<(usize, Identity<G::State>), usize>,
    /// By path.
    partial: HashMap<String, Partial<G>>,
    /// In the order of the root's edges.
    first_moves: Vec<G::Move>,
    /// How many positions of this game can be made in a moment.
    at_once: usize,
}

impl<'g, G: Notation, H: Guide<G>> Positions<'g, G, H> {
    /// The root is always split, so that a best move comes with its score.
    pub(super) fn new(solver: Solver<'g, G, H>, instance_bytes: usize) -> Self {
        let start = solver.game().start();
        let at_once = (BYTES_AT_ONCE / instance_bytes.max(1)).min(MAX_POSITIONS_AT_ONCE);
        let (tree, paths, nodes, partial, first_moves) = Default::default();
        let mut this = Self { solver, tree, paths, nodes, partial, first_moves, at_once };
        let root = this.node(&start, "");
        if this.tree.is_task(root) {
            // Nothing has a score yet that this could conflict with.
            _ = this.split(root, start);
        }
        this
    }

    pub(super) fn tasks(&self) -> impl Iterator<Item = String> {
        self.tree.tasks().flat_map(move |node| {
            let path = &self.paths[node];
            let moves = self.partial.get(path).into_iter().flat_map(move |partial| {
                partial.moves.iter().map(move |&mv| self.path_after(path, &partial.state, mv))
            });
            self.tree.is_task(node).then(|| path.clone()).into_iter().chain(moves)
        })
    }

    /// The position after a task's moves.
    pub(super) fn follow(&self, task: &str) -> Result<G::State, Error> {
        let game = self.solver.game();
        let play = |state, word| Ok(game.apply(&state, game.read_move(&state, word)?));
        task.split_whitespace().try_fold(game.start(), play)
    }

    /// The result of a task whose position is already known, as [`Positions::learn`] takes it.
    pub(super) fn recall(&mut self, task: &str) -> Result<Option<Option<Outcome>>, Error> {
        let state = self.follow(task)?;
        let node = self.node(&state, task);
        let known = self.tree.nodes[node].score.map(|score| outcome(score, self.mover(&state)));
        Ok((!self.tree.is_task(node)).then_some(known))
    }

    /// Takes in a task's outcome, or with `None` that it must be split.
    pub(super) fn learn(&mut self, task: &str, outcome: Option<Outcome>) -> Result<(), Error> {
        let state = self.follow(task)?;
        let (node, mover) = (self.node(&state, task), self.mover(&state));
        let was_task = self.tree.is_task(node);
        let linked = self.link(task, node, mover);
        let learnt = match outcome {
            // The root's score must come with a move.
            Some(outcome) if node != 0 => self.tree.settle(node, outcome.score(mover)),
            _ if was_task => self.split(node, self.follow(&self.paths[node])?),
            _ => Ok(()),
        };
        linked.and(learnt).map_err(|Conflict| Error::Contradiction(task.to_owned()))
    }

    pub(super) fn solution(&self) -> Option<SplitSolution<G::Move>> {
        let (root, score) = (&self.tree.nodes[0], self.tree.nodes[0].score?);
        let outcome = outcome(score, self.mover(&self.solver.game().start()));
        let mut moves = self.first_moves.iter().zip(root.edges.iter().flatten());
        let best = moves.find(|&(_, &edge)| score >= 0 && self.tree.worth(edge) == Some(score));
        Some(SplitSolution { outcome, best_move: best.map(|(&mv, _)| mv) })
    }

    /// Whether the guide wrote no key for the start.
    pub(super) fn is_by_eq(&self) -> bool {
        self.nodes.contains_key(&(0, Identity::State(self.solver.game().start())))
    }

    /// Whether the guide writes no keys, and `Hash` confuses two positions near the start.
    pub(super) fn hash_is_lossy(&self) -> bool {
        if !self.is_by_eq() {
            return false;
        }
        let (game, mut seen) = (self.solver.game(), HashSet::new());
        let (mut states, mut next) = (vec![game.start()], 0);
        while let Some(state) = states.get(next).cloned() {
            let moves = game.legal_moves(&state).into_iter().take(self.at_once + 1 - states.len());
            let children = moves.map(|mv| game.apply(&state, mv));
            states.extend(children.filter(|child| seen.insert(child.clone())));
            next += 1;
        }
        let hashes: HashSet<_> = seen.iter().map(|state| seen.hasher().hash_one(state)).collect();
        hashes.len() < seen.len()
    }

    fn split(&mut self, node: usize, state: G::State) -> Result<(), Conflict> {
        let (game, path, mut moves) =
            (self.solver.game(), self.paths[node].clone(), MoveList::new());
        self.solver.guide().moves(game, &state, &mut moves);
        let mover = self.mover(&state);
        let stalemate = game.stalemate(&state, mover).score(mover);
        // A node with no edges is lost, which is right only if a stalemate is.
        if moves.is_empty() && stalemate >= 0 {
            game.moves(&state, &mut moves);
            if moves.is_empty() {
                return self.tree.settle(node, stalemate);
            }
        }
        if moves.len() > self.at_once {
            self.partial.insert(path, Partial { node, state, moves: moves.into_vec() });
            return self.add_edges(node, Vec::new(), true);
        }
        let edges = moves.iter().map(|&mv| {
            let after = game.apply(&state, mv);
            let child = self.node(&after, &self.path_after(&path, &state, mv));
            (mv, Edge::new(child, self.mover(&after) == self.mover(&state)))
        });
        let edges = edges.collect();
        self.add_edges(node, edges, false)
    }

    /// Gives the last move of `task` its edge, if it still lacks one.
    fn link(&mut self, task: &str, child: usize, mover: Player) -> Result<(), Conflict> {
        let (game, (path, word)) =
            (self.solver.game(), task.rsplit_once(' ').unwrap_or(("", task)));
        let Some(Partial { node, state, moves }) = self.partial.get_mut(path) else {
            return Ok(());
        };
        let place = moves.iter().position(|&mv| game.write_move(state, mv) == word);
        let Some(mv) = place.map(|place| moves.remove(place)) else { return Ok(()) };
        let edge = Edge::new(child, game.status(state) == Status::Turn(mover));
        let (node, is_partial) = (*node, !moves.is_empty());
        self.add_edges(node, vec![(mv, edge)], is_partial)
    }

    /// Adds the edges that do not repeat an earlier one.
    fn add_edges(
        &mut self,
        node: usize,
        edges: Vec<(G::Move, Edge)>,
        is_partial: bool,
    ) -> Result<(), Conflict> {
        let mut seen: BTreeSet<_> = self.tree.nodes[node].edges.iter().flatten().copied().collect();
        let (moves, edges): (Vec<_>, _) = edges.into_iter().filter(|e| seen.insert(e.1)).unzip();
        if node == 0 {
            self.first_moves.extend(moves);
        }
        self.tree.expand(node, edges, is_partial)
    }

    /// Finds or adds the node of a position.
    fn node(&mut self, state: &G::State, path: &str) -> usize {
        let depth = path.split_whitespace().count();
        let known = match self.solver.game().status(state) {
            Status::Over(outcome) => Some(outcome),
            Status::Turn(_) if depth == 0 => None,
            Status::Turn(_) => self.solver.guide().decide(self.solver.game(), state),
        };
        let known = known.map(|outcome| outcome.score(self.mover(state)));
        // A guide is asked nothing about a game that is over; all that matters there is the score.
        let key = known.map(|score| score as u128).or_else(|| self.solver.key(state));
        let key = key.map_or_else(|| Identity::State(state.clone()), Identity::Key);
        *self.nodes.entry((depth, key)).or_insert_with(|| {
            self.paths.push(path.to_owned());
            self.tree.add(known)
        })
    }

    fn path_after(&self, path: &str, state: &G::State, mv: G::Move) -> String {
        format!("{path} {}", self.solver.game().write_move(state, mv)).trim_start().to_owned()
    }

    /// A game that is over is scored for the first player.
    fn mover(&self, state: &G::State) -> Player {
        self.solver.game().status(state).mover().unwrap_or(Player::First)
    }
}

fn outcome(score: Score, mover: Player) -> Outcome {
    match score {
        1 => Outcome::Win(mover),
        0 => Outcome::Draw,
        _ => Outcome::Win(mover.opponent()),
    }
}
