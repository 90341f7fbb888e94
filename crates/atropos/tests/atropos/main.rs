//! The tests of the `atropos` crate, as one binary.

mod edge_cases;
mod perft;
mod picture;
mod rules;
mod search;
mod text;
