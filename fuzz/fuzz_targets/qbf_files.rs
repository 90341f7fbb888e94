//! QDIMACS and QCIR.

#![no_main]

use pspace_fuzz::check_read;

libfuzzer_sys::fuzz_target!(|text: &str| check_read(
    qbf::Qbf::read(text).map(|reading| reading.formula)
));
