//! Our format and the referee's.

#![no_main]

use pspace_fuzz::check_read;

libfuzzer_sys::fuzz_target!(|text: &str| check_read(text.parse::<atropos::Atropos>()));
