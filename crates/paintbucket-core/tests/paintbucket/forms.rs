//! The paper's three forms play alike, and survive files and `petgraph`.

use std::collections::BTreeSet;

use paintbucket_core::{Board, Colour, Graph, Paintbucket, arbitrary};
use proptest::{collection::vec, prelude::*, sample::Index};
use solver_engine::{Game, Notation, Outcome, Status};

/// The bipartite form, written as the paper defines it.
#[derive(Debug, PartialEq)]
struct Bipartite {
    vertices: BTreeSet<(usize, Colour)>,
    edges: BTreeSet<(usize, usize)>,
}

impl Bipartite {
    /// Vertices are numbered as in `whole`.
    fn of(whole: &Graph) -> Self {
        let groups = whole.contracted();
        let number = |group| whole.vertex_named(groups.name(group)).unwrap().index();
        Self {
            vertices: groups
                .vertices()
                .map(|group| (number(group), groups.colour(group).unwrap()))
                .collect(),
            edges: groups
                .edges()
                .flat_map(|(a, b)| [(number(a), number(b)), (number(b), number(a))])
                .collect(),
        }
    }

    fn play(&mut self, vertex: usize, mover: Colour) {
        let around = self.edges.iter().filter(|edge| edge.0 == vertex).map(|edge| edge.1);
        let merged: BTreeSet<_> = around.chain([vertex]).collect();
        let image = |old| if merged.contains(&old) { *merged.first().unwrap() } else { old };
        self.vertices.retain(|(old, _)| !merged.contains(old));
        self.vertices.insert((image(vertex), mover));
        self.edges =
            self.edges.iter().map(|&(a, b)| (image(a), image(b))).filter(|(a, b)| a != b).collect();
    }
}

proptest! {
    #[test]
    fn the_forms_play_alike_move_for_move(game in arbitrary::game(1..=36), choices in vec(any::<Index>(), 36)) {
        let (mut position, mut board) = (game.start(), game.board().clone());
        let mut graph = board.to_graph().into_owned();
        let mut bipartite = Bipartite::of(&graph);
        for choice in choices {
            let Status::Turn(mover) = game.status(&position) else { break };
            let (moves, mover) = (game.legal_moves(&position), Colour::of(mover));
            let theirs = bipartite.vertices.iter().filter(|(_, colour)| *colour != mover);
            prop_assert!(moves.iter().map(|mv| mv.index()).eq(theirs.map(|&(vertex, _)| vertex)));

            let mv = *choice.get(&moves);
            prop_assert_eq!(game.read_move(&position, &game.write_move(&position, mv)), Ok(mv));
            position = game.play(&position, mv).unwrap();
            graph = graph.flipped(mv).unwrap();
            bipartite.play(mv.index(), mover);
            board = match board {
                Board::Grid(grid) => grid.flipped(mv).unwrap().into(),
                _ => graph.clone().into(),
            };
            prop_assert_eq!(&game.board_at(&position), &board);
            prop_assert_eq!(game.starting_at(&position), Ok(Paintbucket::new(board.clone()).with_first(mover.opposite().player())));
            prop_assert_eq!(&*board.to_graph(), &graph);
            prop_assert_eq!(&Bipartite::of(&graph), &bipartite);
        }
        let (_, last) = bipartite.vertices.pop_first().unwrap();
        prop_assert!(bipartite.vertices.is_empty());
        prop_assert_eq!(game.ending(&position), Some(Outcome::Win(last.player())));
    }

    #[test]
    fn text_round_trips(game in arbitrary::game(1..=40)) {
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }

    #[test]
    fn petgraph_round_trips(graph in arbitrary::graph(1..=20)) {
        prop_assert_eq!(Graph::from_petgraph(&graph.to_petgraph(), |_, weight| weight.clone()), Ok(graph));
    }
}

#[test]
fn any_pixel_of_a_group_names_its_move() {
    let game: Paintbucket = "BWW\nBBW".parse().unwrap();
    let start = game.start();
    for text in ["0,1", "1,2", " (0, 2) ", "1 2"] {
        assert_eq!(game.read_move(&start, text), Ok(game.legal_moves(&start)[0]));
    }
    for text in ["0,0", "2,0", "0,3", "0,1,2", "", "x"] {
        assert!(game.read_move(&start, text).is_err());
    }
}
