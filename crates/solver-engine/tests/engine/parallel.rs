//! Threads and peers give the outcomes of the oracle.

use std::{
    hash::Hash,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use solver_engine::{
    Budget, Carrier, Effort, Error, Game, Guide, Key, MoveList, Oracle, Outcome, Peer, Player,
    Solver, Status, Table,
};

/// Layers of positions with moves drawn by a seed. It has draws, and turns need not alternate.
struct Layers(u64);

const WIDTH: u64 = 1500;

impl Layers {
    fn lot(&self, what: impl Hash) -> u64 {
        Key::digest((self.0, what)) as u64
    }
}

impl Game for Layers {
    type State = (u8, u64);
    type Move = u8;

    fn start(&self) -> (u8, u64) {
        (0, 0)
    }

    fn status(&self, state: &(u8, u64)) -> Status {
        let lot = self.lot(state);
        match state.0 {
            14 => Status::Over(Outcome::from_sign([-1, -1, 0, 1, 1][lot as usize % 5])),
            ply => Status::Turn(Player::BOTH[usize::from(ply % 2 == 1 && !lot.is_multiple_of(16))]),
        }
    }

    fn moves(&self, state: &(u8, u64), out: &mut MoveList<u8>) {
        out.extend(0..2 + (self.lot(state) >> 8) as u8 % 4);
    }

    fn apply(&self, state: &(u8, u64), mv: u8) -> (u8, u64) {
        (state.0 + 1, self.lot((state, mv)) % WIDTH)
    }
}

/// Its keys are private, and some positions have none.
struct Keyed;

impl Guide<Layers> for Keyed {
    fn key(&self, _: &Layers, state: &(u8, u64), key: &mut Key) {
        if state.1 % 16 == 5 { key.decline() } else { state.hash(key) }
    }

    fn moves(&self, game: &Layers, state: &(u8, u64), out: &mut MoveList<u8>) {
        game.moves(state, out);
    }

    fn effort(&self, _: &Layers, state: &(u8, u64)) -> Effort {
        [Effort::Heavy, Effort::Normal, Effort::Heavy, Effort::Trivial][state.1 as usize % 4]
    }
}

/// A list of all messages, and how many of them this carrier has brought.
struct Noticeboard(Arc<Mutex<Vec<Vec<u8>>>>, AtomicUsize);

impl Carrier for Noticeboard {
    fn end_slice(&self, peer: &Peer) {
        let mut messages = self.0.lock().unwrap();
        messages.push(peer.news());
        let unread = &messages[self.1.swap(messages.len(), Relaxed)..];
        unread.iter().for_each(|message| _ = peer.hear(message));
        drop(messages);
        thread::yield_now();
    }
}

fn joined<'g>(
    game: &'g Layers,
    id: u64,
    board: &Arc<Mutex<Vec<Vec<u8>>>>,
) -> Solver<'g, Layers, Keyed> {
    let solver = Solver::with_guide(game, Keyed).table(&Table::with_mib(1).unwrap());
    solver.join("", id, |_| Ok::<_, Error>(Noticeboard(board.clone(), 0.into()))).unwrap()
}

#[test]
fn peers_of_different_games_on_one_carrier_agree_with_the_oracle() {
    for seed in 0..10 {
        let (games, board) = ([Layers(2 * seed), Layers(2 * seed + 1)], Arc::default());
        let expected = games.each_ref().map(|game| {
            let mut oracle = Oracle::new(game);
            let after = |mv| (mv, oracle.outcome(&game.apply(&game.start(), mv)).unwrap());
            Vec::from_iter(game.legal_moves(&game.start()).into_iter().map(after))
        });
        thread::scope(|scope| {
            for id in 0..6 {
                let (game, expected, board) = (&games[id % 2], &expected[id % 2], &board);
                scope.spawn(move || {
                    let mut solver = joined(game, id as u64, board).threads(1 + id / 4);
                    assert_eq!(solver.all_moves(&game.start()).as_ref(), Ok(expected));
                });
            }
        });
    }
}

#[test]
fn a_latecomer_is_spared_the_work_of_the_first() {
    let (mut first, mut late) = (0, 0);
    for game in (0..5).map(Layers) {
        let board = Arc::default();
        first += joined(&game, 0, &board).solve().unwrap().stats.nodes;
        late += joined(&game, 1, &board).solve().unwrap().stats.nodes;
    }
    assert!(2 * late < first, "{late} against {first}");
}

#[test]
fn a_search_with_no_keys_or_no_table_is_not_shared() {
    let connect = |_| Ok::<_, Error>(Noticeboard(Arc::default(), 0.into()));
    let no_table = Solver::with_guide(&Layers(0), Keyed).table(&Table::with_mib(0).unwrap());
    assert_eq!(no_table.join("", 0, connect).unwrap_err(), Error::NothingToShare);
    // A game that is solved at once is let through, whatever its keys.
    let error = (0..40).find_map(|seed| Solver::plain(&Layers(seed)).join("", 0, connect).err());
    assert_eq!(error, Some(Error::NothingToShare));
}

#[test]
fn progress_counts_the_top_moves() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    /// Slow enough for a report to fall due.
    struct Slow;
    impl Guide<Layers> for Slow {
        fn decide(&self, _: &Layers, _: &(u8, u64)) -> Option<Outcome> {
            thread::sleep(std::time::Duration::from_millis(5));
            None
        }
    }
    let budget =
        Budget::new().max_nodes(100).on_progress(move |s| heard.lock().unwrap().push(s.progress));
    let game = Layers(0);
    assert_eq!(Solver::with_guide(&game, Slow).budget(budget).solve(), Err(Error::NodeLimit));
    let last = *reports.lock().unwrap().last().unwrap();
    assert_eq!(last.moves, [0, game.legal_moves(&game.start()).len()]);
    assert!(last.replies[1] >= 2);
}
