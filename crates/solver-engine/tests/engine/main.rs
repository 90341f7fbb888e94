//! The engine, on random game graphs, against plain minimax.

mod budgets;
mod certificates;
mod choices;
mod games;
mod guides;
mod impartial;
mod parallel;
mod poor_hashes;
mod repetition;
mod search;
mod shared_vec;
mod sound_guides;
mod values;
