//! QDIMACS and QCIR.

#![no_main]

use pspace_fuzz::check_read;

libfuzzer_sys::fuzz_target!(|text: &str| check_read(
    str::parse::<qbf::Reading>(text).map(|reading| reading.formula)
));
