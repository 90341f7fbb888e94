//! The tests of the `atropos` crate, as one binary.

mod rules;
mod search;
mod text;
