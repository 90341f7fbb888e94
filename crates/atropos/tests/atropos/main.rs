//! The tests of the `atropos` crate, as one binary.

mod picture;
mod rules;
mod search;
mod text;
