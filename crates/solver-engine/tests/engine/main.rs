//! The engine, on random game graphs, against plain minimax.

mod budgets;
mod certificates;
mod games;
mod guides;
mod search;
mod shared_vec;
