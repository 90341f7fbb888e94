//! Our format, bare sets, hMETIS and PACE.

#![no_main]

use avoider_enforcer::AvoiderEnforcer;
use pspace_fuzz::check_read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A header may declare millions of cells, which is legal but slow.
    let is_small = |game: &AvoiderEnforcer| game.cells().len() < 1000;
    for read in [str::parse, AvoiderEnforcer::from_sets, AvoiderEnforcer::from_hgr] {
        check_read(read(text).ok().filter(is_small).ok_or(()));
    }
});
