//! This has a program of its own, since it counts every allocation.

#[path = "../examples/domineering/rules.rs"]
mod domineering;

use game_values::Calculator;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn a_value_that_needs_more_memory_is_an_error() {
    let (game, board) = domineering::Domineering::new(9, 9).unwrap();
    for threads in [1, 2] {
        let error = Calculator::new().memory(4).threads(threads).value(&game, &board).unwrap_err();
        assert!(error.is_budget() && error.to_string().contains("limit of 4"), "{error}");
    }
    // Forms are reserved ahead, in pages that stay untouched.
    assert!((3.0..5.5).contains(&HEAP.peak_usage_as_mb()), "{} MiB", HEAP.peak_usage_as_mb());
}
