//! The engine, on random game graphs, against plain minimax.

mod budgets;
mod certificates;
mod games;
mod guides;
mod poor_hashes;
mod search;
mod shared_vec;
