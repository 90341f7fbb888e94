//! Flag Coloring beside a plain memoised search, on one thread. See `docs/reference/performance.md`.

use std::{collections::HashMap, time::Instant};

use ahash::RandomState;
use paintbucket_core::FlagColoring;
use solver_engine::{Key, Outcome, Player, Solver};

/// Rows, columns and colours. Each board has this many seeds.
type Shape = (usize, usize, usize);
const SEEDS: u64 = 3;

const TUNED: [Shape; 4] = [(6, 6, 2), (3, 11, 2), (4, 5, 3), (4, 4, 4)];
const UNTUNED: [Shape; 6] = [(5, 7, 2), (4, 9, 2), (3, 8, 3), (5, 5, 3), (3, 6, 4), (2, 9, 4)];

/// A board in which each pixel differs from the one before it and the one above, if it can, except
/// for one in ten.
fn board((rows, columns, colours): Shape, seed: u64) -> Vec<usize> {
    let mut pixels = Vec::new();
    for at in 0..rows * columns {
        let random = Key::digest((seed, at, rows, columns)) as u32 as usize;
        let before = [at.checked_sub(columns), (at % columns > 0).then(|| at - 1)];
        let differs = |colour: &usize| before.iter().flatten().all(|&it| pixels[it] != *colour);
        let mut allowed = Vec::from_iter((0..colours).filter(differs));
        if colours == 2 {
            allowed = vec![(at / columns + at % columns) % 2];
        }
        if (random >> 16).is_multiple_of(10) {
            allowed = Vec::from_iter(0..colours);
        }
        pixels.push(allowed[random % allowed.len()]);
    }
    pixels
}

/// Flood fill on a word for each colour, with cut-offs and a hash map. Each row has a spare bit.
struct Plain {
    row: usize,
    known: HashMap<[u64; 4], bool, RandomState>,
    nodes: u64,
}

impl Plain {
    fn around(&self, set: u64) -> u64 {
        set | set << 1 | set >> 1 | set << self.row | set >> self.row
    }

    /// The region of the first of `pixels`, which are whole regions of one colour.
    fn first_region(&self, pixels: u64) -> u64 {
        let mut region = pixels & pixels.wrapping_neg();
        while self.around(region) & pixels != region {
            region = self.around(region) & pixels;
        }
        region
    }

    /// Moves that touch the most pixels of the new colour come first.
    fn wins(&mut self, board: [u64; 4]) -> bool {
        self.nodes += 1;
        if let Some(&wins) = self.known.get(&board) {
            return wins;
        }
        let mut options = Vec::new();
        for (old, mut rest) in board.into_iter().enumerate() {
            while rest != 0 {
                let region = self.first_region(rest);
                rest ^= region;
                for new in (0..4).filter(|&new| new != old) {
                    let (mut after, touched) = (board, self.around(region) & board[new]);
                    (after[old], after[new]) = (board[old] ^ region, board[new] | region);
                    options.extend((touched != 0).then_some((touched.count_zeros(), after)));
                }
            }
        }
        options.sort_by_key(|option| option.0);
        let wins = options.into_iter().any(|(_, after)| !self.wins(after));
        self.known.insert(board, wins);
        wins
    }
}

/// Our nodes and seconds, and theirs.
fn race(shape @ (rows, columns, _): Shape, seed: u64) -> [f64; 4] {
    let pixels = board(shape, seed);
    let letter = |row, column| ['R', 'G', 'B', 'Y'][pixels[row * columns + column]];
    let game = FlagColoring::from_fn(rows, columns, letter).unwrap();
    let start = Instant::now();
    let solution = Solver::new(&game).solve().unwrap();
    let ours = start.elapsed().as_secs_f64();

    let mut words = [0; 4];
    (0..pixels.len()).for_each(|at| words[pixels[at]] |= 1 << (at + at / columns));
    let known = HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
    let mut plain = Plain { row: columns + 1, known, nodes: 0 };
    let start = Instant::now();
    assert_eq!(plain.wins(words), solution.outcome == Outcome::Win(Player::First));
    [solution.stats.nodes as f64, ours, plain.nodes as f64, start.elapsed().as_secs_f64()]
}

fn main() {
    let is_tuned = std::env::args().any(|argument| argument == "tuned");
    let mut logarithms = Vec::new();
    for &shape in if is_tuned { &TUNED[..] } else { &UNTUNED[..] } {
        let races = Vec::from_iter((0..SEEDS).map(|seed| race(shape, seed)));
        let [nodes, seconds, their_nodes, their_seconds]: [f64; 4] =
            std::array::from_fn(|column| races.iter().map(|race| race[column]).sum());
        let logarithm =
            races.iter().map(|race| (race[3] / race[1]).ln()).sum::<f64>() / SEEDS as f64;
        print!("{}x{} in {} colours: {nodes:>9} nodes {seconds:>6.3} s", shape.0, shape.1, shape.2);
        println!(
            "  against {their_nodes:>10} nodes {their_seconds:>6.3} s {:>6.1}x",
            logarithm.exp()
        );
        logarithms.push(logarithm);
    }
    let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
    println!("geometric mean: {:.1}x", mean.exp());
}
