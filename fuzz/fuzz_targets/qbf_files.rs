//! QDIMACS, QCIR and infix notation.

#![no_main]

use pspace_fuzz::check_read;
use qbf::Qbf;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = text.parse::<Qbf>();
    if let Ok(formula) = &read {
        let typed = formula.infix().to_string();
        assert_eq!(typed.parse::<Qbf>().unwrap().infix().to_string(), typed);
    }
    check_read(read);
});
