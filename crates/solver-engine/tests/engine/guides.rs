//! `check_guide` finds each kind of mistake.

use solver_engine::{
    Fault, Game, Guide, Interrupt, Key, MoveList, Outcome, Plain, Player, Previews, Search, Status,
    check_guide,
};

use crate::games::Maze;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Key,
    Decision,
    Bound,
    Pruning,
    Invention,
    PreviewedKey,
    PreviewedMover,
    PreviewedTooFew,
    HandOver,
}

impl Guide<Maze> for Mistake {
    fn key(&self, _: &Maze, &at: &usize, key: &mut Key) {
        std::hash::Hasher::write_usize(key, if *self == Self::Key { 0 } else { at });
    }
    fn decide(&self, _: &Maze, _: &usize) -> Option<Outcome> {
        (*self == Self::Decision).then_some(Outcome::Draw)
    }
    fn cannot_win(&self, _: &Maze, _: &usize, _: Player) -> bool {
        *self == Self::Bound
    }
    fn moves(&self, game: &Maze, at: &usize, out: &mut MoveList<usize>) {
        game.moves(at, out);
        out.retain(|&to| *self != Self::Pruning || to != 2);
        out.extend((*self == Self::Invention).then_some(0));
    }
    fn preview(&self, game: &Maze, &at: &usize, out: &mut Previews<'_, usize>) {
        let next = if *self == Self::PreviewedMover { Player::First } else { Player::Second };
        let keyed = if *self == Self::PreviewedKey { 0 } else { 2 };
        if at == 0 && *self != Self::PreviewedTooFew {
            out.push(1, Player::First, |key| std::hash::Hasher::write_usize(key, 1));
        }
        if at == 0 {
            out.push(2, next, |key| self.key(game, &keyed, key));
        }
    }
    fn hand_over(
        &self,
        _: &Maze,
        _: &usize,
        _: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        Ok((*self == Self::HandOver).then_some(Outcome::Draw))
    }
}

#[test]
fn each_mistake_gives_its_own_fault() {
    let game = Maze(vec![
        (Status::Turn(Player::First), vec![1, 2]),
        (Status::Over(Outcome::Draw), vec![]),
        (Status::Turn(Player::Second), vec![]),
    ]);
    assert_eq!(check_guide(&game, Plain), Ok(None));
    for (mistake, fault) in [
        (Mistake::Key, Fault::KeySharedWith(2)),
        (Mistake::Decision, Fault::Decision),
        (Mistake::Bound, Fault::Decision),
        (Mistake::Pruning, Fault::PrunedBestMoves),
        (Mistake::Invention, Fault::IllegalMove),
        (Mistake::PreviewedKey, Fault::Preview),
        (Mistake::PreviewedMover, Fault::Preview),
        (Mistake::PreviewedTooFew, Fault::Preview),
        (Mistake::HandOver, Fault::Search),
    ] {
        assert_eq!(check_guide(&game, mistake).unwrap().unwrap().fault, fault);
    }
}

#[test]
fn texts_of_different_lengths_have_different_keys() {
    let texts = ["", "\0", "\0\0", "abcdefg", "gfedcba\0", "gfedcba\x01", "abcdefg\0"];
    assert_eq!(std::collections::HashSet::from(texts.map(Key::digest)).len(), texts.len());
}

/// Merges positions whose movers both win, and claims that this keeps more than the winner.
#[derive(Clone, Copy, PartialEq)]
enum Boast {
    Bounds,
    Length,
    Scores,
    Tree,
}

impl Guide<Maze> for Boast {
    fn key(&self, game: &Maze, at: &usize, key: &mut Key) {
        std::hash::Hash::hash(&game.legal_moves(at).is_empty(), key);
    }
    fn score_bounds(&self, _: &Maze, _: &usize, _: i32) -> std::ops::RangeInclusive<i32> {
        if *self == Self::Bounds { 5..=9 } else { -9..=9 }
    }
    fn plies_left(&self, _: &Maze, _: &usize) -> Option<u32> {
        (*self == Self::Length).then_some(1)
    }
    fn keeping_scores(&self) -> Option<Self> {
        (*self == Self::Scores).then_some(*self)
    }
    fn keeping_tree(&self) -> Option<Self> {
        (*self == Self::Tree).then_some(*self)
    }
}

#[test]
fn a_guide_that_keeps_less_than_it_says_is_found_out() {
    let (first, won) = (Status::Turn(Player::First), Status::Over(Outcome::Win(Player::First)));
    let mut game =
        Maze(vec![(first, vec![1, 2]), (first, vec![3]), (first, vec![4]), (first, vec![5])]);
    game.0.extend([(won, vec![]), (won, vec![])]);
    assert_ne!(game.score(&4), game.score(&5));
    let fault = |boast| check_guide(&game, boast).unwrap().unwrap().fault;
    assert!(matches!(fault(Boast::Bounds), Fault::ScoreBounds(_)));
    assert!(matches!(fault(Boast::Scores), Fault::Score(_)));
    assert_eq!(fault(Boast::Length), Fault::Length);
    assert_eq!(fault(Boast::Tree), Fault::Tree);
}
