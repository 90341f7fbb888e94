//! The rules, against a fully painted board that shares no code with them.

use std::collections::{BTreeMap, HashMap};

use atropos::{
    Atropos, Board, BoardBuilder, Colour, Error, Move, Node, Reach, Symmetry, arbitrary,
};
use proptest::prelude::*;
use solver_engine::{Game, Oracle, Outcome, Status};

/// The rules as the paper words them.
#[derive(Clone)]
struct Painted {
    nodes: BTreeMap<Node, Option<Colour>>,
    last: Option<Node>,
    reach: Reach,
}

fn nodes(rows: u32) -> impl Iterator<Item = Node> {
    (0..rows).flat_map(|row| (0..=row).map(move |column| Node::new(row, column)))
}

impl Painted {
    fn of(game: &Atropos) -> Self {
        let nodes = nodes(game.board().rows()).map(|node| (node, game.board().colour(node)));
        Self { nodes: nodes.collect(), last: game.last_node(), reach: game.reach() }
    }

    fn moves(&self) -> Vec<Move> {
        let empty =
            || self.nodes.iter().filter(|(_, colour)| colour.is_none()).map(|(&node, _)| node);
        let is_near = |&node: &Node| self.last.is_some_and(|last| self.reach.joins(last, node));
        let jumps = !empty().any(|node| is_near(&node));
        let playable = empty().filter(|node| jumps || is_near(node));
        playable.flat_map(|node| Colour::ALL.map(|colour| Move::new(node, colour))).collect()
    }

    fn after(&self, mv: Move) -> Self {
        let mut next = Self { last: Some(mv.node()), ..self.clone() };
        next.nodes.insert(mv.node(), Some(mv.colour()));
        next
    }

    fn has_rainbow(&self) -> bool {
        let colour = |row, column| self.nodes.get(&Node::new(row, column)).copied().flatten();
        self.nodes.keys().any(|node| {
            let (r, c) = (node.row(), node.column());
            [colour(r + 1, c), colour(r, c + 1)].into_iter().any(|third| {
                let triangle = [colour(r, c), colour(r + 1, c + 1), third];
                Colour::ALL.iter().all(|&colour| triangle.contains(&Some(colour)))
            })
        })
    }
}

proptest! {
    #[test]
    fn random_plays_match_a_painted_board(game in arbitrary::game(1..=7, 28), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut position, mut painted) = (game.start(), Painted::of(&game));
        while let Status::Turn(mover) = game.status(&position) {
            let legal = painted.moves();
            prop_assert_eq!(&game.legal_moves(&position), &legal);
            let safe: Vec<_> = legal.iter().copied().filter(|&mv| !painted.after(mv).has_rainbow()).collect();
            prop_assert_eq!(&game.safe_moves(&position), &safe);
            // Sperner's lemma: until someone makes a rainbow, a node is empty.
            let mv = rng.choice(if safe.is_empty() { legal } else { safe }).expect("no draw");
            (position, painted) = (game.apply(&position, mv), painted.after(mv));
            let next = mover.opponent();
            let expected = if painted.has_rainbow() { Status::Over(Outcome::Win(next)) } else { Status::Turn(next) };
            prop_assert_eq!(game.status(&position), expected);
        }
    }

    #[test]
    fn equal_positions_stand_for_boards_with_the_same_safe_moves(game in arbitrary::game(2..=5, 4)) {
        let mut safe_moves = HashMap::new();
        let mut open = vec![(game.start(), Painted::of(&game))];
        while let Some((position, painted)) = open.pop() {
            let mut safe = painted.moves();
            safe.retain(|&mv| !painted.after(mv).has_rainbow());
            open.extend(safe.iter().map(|&mv| (game.apply(&position, mv), painted.after(mv))));
            prop_assert_eq!(&*safe_moves.entry(position).or_insert_with(|| safe.clone()), &safe);
        }
    }

    #[test]
    fn turning_the_board_keeps_the_winner(game in arbitrary::game(2..=6, 5)) {
        let outcome = |game: &Atropos| Oracle::new(game).outcome(&game.start());
        for symmetry in Symmetry::ALL {
            let image = game.transformed(symmetry);
            prop_assert_eq!(&image.board().to_builder().build()?, image.board());
            prop_assert_eq!(outcome(&image)?, outcome(&game)?);
        }
    }
}

#[test]
fn every_full_colouring_has_a_rainbow() -> Result<(), Error> {
    let board = Board::standard(4)?;
    for mut code in 0..3_usize.pow(10) {
        let mut builder = board.to_builder();
        for &node in board.empty_nodes() {
            builder.set(node, Some(Colour::ALL[code % 3]))?;
            code /= 3;
        }
        assert!(matches!(builder.build(), Err(Error::Rainbow(_))));
    }
    Ok(())
}

/// A red sea with these empty nodes.
pub(crate) fn sea(rows: u32, empty: impl IntoIterator<Item = Node>) -> Result<Board, Error> {
    let mut builder = BoardBuilder::filled(rows.into(), Colour::Red)?;
    for row in 0..rows {
        builder
            .set(Node::new(row, row), Some(if row < 2 { Colour::Green } else { Colour::Blue }))?;
    }
    empty.into_iter().chain([Node::new(2, 1)]).try_for_each(|node| builder.set(node, None))?;
    builder.build()
}

#[test]
fn the_positions_along_a_path_are_linear_in_number() -> Result<(), Box<dyn std::error::Error>> {
    // Steps of 1, 2 and 2 in turn, so that some of the nodes touch.
    let path = (10..500).filter(|row| [0, 1, 3].contains(&(row % 5))).map(|row| Node::new(row, 3));
    let game = Atropos::new(sea(510, path)?, Reach::new(2)?).with_last(Node::new(8, 3))?;
    let mut oracle = Oracle::new(&game);
    oracle.outcome(&game.start())?;
    assert!(oracle.positions().count() < 2 * game.board().empty_nodes().len());
    Ok(())
}
