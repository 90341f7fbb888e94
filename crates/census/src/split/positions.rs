//! The game's side of a split: which position each node of the tree is.

use std::collections::{BTreeSet, HashMap};

use solver_engine::{Error, Guide, MoveList, Notation, Outcome, Player, Solver, Status};

use super::{
    Verdict,
    tree::{Conflict, Edge, Score, Tree},
};

/// The first position seen with a node's key. It stands for all the others.
struct Position<S> {
    state: S,
    depth: usize,
    task: String,
}

/// What makes two positions one: the guide's key or, where it writes none, equal states.
#[derive(PartialEq, Eq, Hash)]
enum Identity<S> {
    Key(u128),
    State(S),
}

pub(super) struct Positions<'g, G: Notation, H> {
    pub solver: Solver<'g, G, H>,
    pub tree: Tree,
    /// By node.
    positions: Vec<Position<G::State>>,
    /// Keys stay in memory, so a journal outlives a change of guide. A key may recur within a line
    /// of play; with the depth beside it, no node can be below itself.
    nodes: HashMap<(usize, Identity<G::State>), usize>,
    /// In the order of the root's edges.
    first_moves: Vec<G::Move>,
}

impl<'g, G: Notation, H: Guide<G>> Positions<'g, G, H> {
    /// The root is always split, so that a best move comes with its score.
    pub(super) fn new(solver: Solver<'g, G, H>) -> Self {
        let start = solver.game().start();
        let mut this = Self {
            solver,
            tree: Tree::default(),
            positions: Vec::new(),
            nodes: HashMap::new(),
            first_moves: Vec::new(),
        };
        let is_over = this.is_over(&start);
        let root = this.node(start, 0, String::new);
        if !is_over {
            let (moves, edges) = this.children(root).into_iter().unzip();
            this.first_moves = moves;
            // Nothing has a score yet that this could conflict with.
            _ = this.tree.expand(root, edges);
        }
        this
    }

    pub(super) fn tasks(&self) -> impl Iterator<Item = &str> {
        self.tree.tasks().map(|node| self.positions[node].task.as_str())
    }

    /// The position after a task's moves, and their number.
    pub(super) fn follow(&self, task: &str) -> Result<(G::State, usize), Error> {
        let game = self.solver.game();
        task.split_whitespace().try_fold((game.start(), 0), |(state, depth), word| {
            Ok((game.apply(&state, game.read_move(&state, word)?), depth + 1))
        })
    }

    /// Takes in a position's outcome, or with `None` that it must be split. Gives its node, and
    /// whether that was still a task.
    pub(super) fn learn(
        &mut self,
        state: G::State,
        depth: usize,
        task: &str,
        outcome: Option<Outcome>,
    ) -> Result<(usize, bool), Conflict> {
        let score = outcome.map(|outcome| score(outcome, self.mover(&state)));
        let node = self.node(state, depth, || task.to_owned());
        let is_news = self.tree.is_task(node);
        match score {
            // The root's score must come with a move.
            Some(score) if depth > 0 => self.tree.settle(node, score)?,
            _ => self.split(node)?,
        }
        Ok((node, is_news))
    }

    pub(super) fn verdict(&self) -> Option<Verdict<G::Move>> {
        let root = &self.tree.nodes[0];
        let (score, mover) = (root.score?, self.mover(&self.positions[0].state));
        let outcome = match score {
            1 => Outcome::Win(mover),
            0 => Outcome::Draw,
            _ => Outcome::Win(mover.opponent()),
        };
        let mut moves = self.first_moves.iter().zip(root.edges.iter().flatten());
        let best = moves.find(|&(_, &edge)| score >= 0 && self.tree.worth(edge) == Some(score));
        Some(Verdict { outcome, best_move: best.map(|(&mv, _)| mv) })
    }

    fn split(&mut self, node: usize) -> Result<(), Conflict> {
        if !self.tree.is_task(node) {
            return Ok(());
        }
        let edges = self.children(node).into_iter().map(|(_, edge)| edge).collect();
        self.tree.expand(node, edges)
    }

    /// The guide's moves, without those that repeat an earlier one's position.
    fn children(&mut self, node: usize) -> Vec<(G::Move, Edge)> {
        let (game, mut moves) = (self.solver.game(), MoveList::new());
        let Position { state, depth, task } = &self.positions[node];
        let (state, depth, task) = (state.clone(), *depth, task.clone());
        self.solver.guide().moves(game, &state, &mut moves);
        let mut seen = BTreeSet::new();
        let children = moves.iter().filter_map(|&mv| {
            let after = game.apply(&state, mv);
            let sign = if self.mover(&after) == self.mover(&state) { 1 } else { -1 };
            let path = || format!("{task} {}", game.write_move(&state, mv)).trim_start().to_owned();
            let child = self.node(after, depth + 1, path);
            seen.insert((child, sign)).then_some((mv, Edge { child, sign }))
        });
        children.collect()
    }

    fn node(&mut self, state: G::State, depth: usize, task: impl FnOnce() -> String) -> usize {
        let known = match self.solver.game().status(&state) {
            Status::Over(outcome) => Some(outcome),
            Status::Turn(_) if depth == 0 => None,
            Status::Turn(_) => self.solver.guide().decide(self.solver.game(), &state),
        };
        let known = known.map(|outcome| score(outcome, self.mover(&state)));
        // A guide is asked nothing about a game that is over; all that matters there is the score.
        let key = known.map(|score| score as u128).or_else(|| self.solver.key(&state));
        let key = key.map_or_else(|| Identity::State(state.clone()), Identity::Key);
        *self.nodes.entry((depth, key)).or_insert_with(|| {
            self.positions.push(Position { state, depth, task: task() });
            self.tree.add(known)
        })
    }

    fn is_over(&self, state: &G::State) -> bool {
        matches!(self.solver.game().status(state), Status::Over(_))
    }

    /// A game that is over is scored for the first player.
    fn mover(&self, state: &G::State) -> Player {
        match self.solver.game().status(state) {
            Status::Turn(mover) => mover,
            Status::Over(_) => Player::First,
        }
    }
}

fn score(outcome: Outcome, mover: Player) -> Score {
    outcome.winner().map_or(0, |winner| if winner == mover { 1 } else { -1 })
}
