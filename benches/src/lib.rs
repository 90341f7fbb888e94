//! What the benchmark command, the Criterion benchmarks and the signature test share.

#![allow(clippy::missing_errors_doc, reason = "only the benchmarks use this library")]

pub mod games;
pub mod signature;

/// A benchmark can only report an error, so any kind will do.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
