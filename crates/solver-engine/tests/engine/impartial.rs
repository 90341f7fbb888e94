//! Impartial games that fall apart.

use solver_engine::{
    Game, Guide, Impartial, ImpartialGuide, Interrupt, KeySpace, MoveList, Outcome, Player, Search,
    Solver, Status, Table, check_guide,
};

/// Knock down one pin, or two that stand together.
struct Kayles(Vec<u16>);

/// The lengths of the rows.
type Rows = (Vec<u16>, Player);

impl Game for Kayles {
    type State = Rows;
    /// A row, and the pins that it keeps on either side.
    type Move = (usize, [u16; 2]);

    fn start(&self) -> Rows {
        (self.0.clone(), Player::First)
    }
    fn status(&self, &(_, mover): &Rows) -> Status {
        Status::Turn(mover)
    }
    fn moves(&self, (rows, _): &Rows, out: &mut MoveList<Self::Move>) {
        for (row, &pins) in rows.iter().enumerate() {
            for kept in pins.saturating_sub(2)..pins {
                out.extend((0..=kept / 2).map(|left| (row, [left, kept - left])));
            }
        }
    }
    fn apply(&self, (rows, mover): &Rows, (row, kept): Self::Move) -> Rows {
        let mut rows = rows.clone();
        rows.splice(row..=row, kept.into_iter().filter(|&pins| pins > 0));
        (rows, mover.opponent())
    }
}

impl Impartial for Kayles {
    fn parts(&self, (rows, _): &Rows) -> impl Iterator<Item = Rows> {
        rows.iter().map(|&pins| (vec![pins], Player::First))
    }
}

/// The Grundy value of each row up to `longest`, by the mex rule.
fn by_mex(longest: u16) -> Vec<u32> {
    let mut values = Vec::new();
    for pins in 0..=usize::from(longest) {
        let splits =
            (pins.saturating_sub(2)..pins).flat_map(|kept| (0..=kept).map(move |a| (a, kept - a)));
        let options = Vec::from_iter(splits.map(|(a, b)| values[a] ^ values[b]));
        values.extend((0..).find(|value| !options.contains(value)));
    }
    values
}

#[test]
fn kayles_takes_polynomially_many_nodes() {
    let values = by_mex(200);
    assert_eq!(values[..16], [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]);
    for pins in [25, 50, 100, 200] {
        let game = Kayles(vec![pins]);
        let mut solver = Solver::plain(&game);
        assert_eq!(solver.grundy(&game.start()), Ok(values[usize::from(pins)]));
        println!("{pins} pins: {:?}", solver.stats());
        assert!(solver.stats().nodes < 4 * u64::from(pins).pow(2), "{:?}", solver.stats());
    }
}

#[test]
fn sums_have_their_values_and_moves_with_any_table_and_threads() {
    let (values, mut rng) = (by_mex(40), fastrand::Rng::with_seed(1));
    let value =
        |(rows, _): &Rows| rows.iter().fold(0, |sum, &pins| sum ^ values[usize::from(pins)]);
    for (entries, threads, longest) in [(0, 1, 5), (256, 1, 9), (1 << 20, 1, 20), (1 << 20, 3, 40)]
    {
        for count in [0, 1, 2, 3, 5] {
            let game = Kayles((0..count).map(|_| rng.u16(1..=longest)).collect());
            let (start, table) = (game.start(), Table::with_entries(entries).unwrap());
            let mut solver = Solver::plain(&game).table(&table).threads(threads);
            assert_eq!(solver.grundy(&start), Ok(value(&start)));
            let moves = solver.grundy_moves(&start).unwrap().into_iter();
            assert!(moves.map(|mv| value(&game.play(&start, mv).unwrap())).eq(0..value(&start)));
        }
    }
}

/// Finds winners part by part.
struct ByParts;

impl Guide<Kayles> for ByParts {
    const KEYS: KeySpace = KeySpace::named("kayles");

    fn hand_over(
        &self,
        game: &Kayles,
        rows: &Rows,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let wins = search.wins_with_heap(game, self, rows, 0)?;
        Ok(Some(Outcome::Win(if wins { rows.1 } else { rows.1.opponent() })))
    }
}

impl ImpartialGuide<Kayles> for ByParts {}

#[test]
fn a_guide_can_find_winners_by_parts() {
    assert_eq!(check_guide(&Kayles(vec![5, 6]), ByParts), Ok(None));
    let game = Kayles(vec![27, 11, 15, 1]);
    assert_eq!(
        Solver::with_guide(&game, ByParts).solve().unwrap().outcome,
        Outcome::Win(Player::First)
    );
}
