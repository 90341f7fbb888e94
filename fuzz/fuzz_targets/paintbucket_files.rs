//! Grids, graphs and graph6.

#![no_main]

use paintbucket_core::{Graph, Paintbucket};
use pspace_fuzz::check_read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_read(text.parse::<Paintbucket>());
    check_read(Graph::from_graph6(text).map(Paintbucket::new));
});
