#![doc = include_str!("../README.md")]

mod census;
#[cfg(feature = "picture")]
mod chart;
mod error;
mod instance;
mod journal;
mod lines;
mod row;
mod shard;
mod split;
mod writer;

pub use census::{Census, Failure, Summary, Trial};
#[cfg(feature = "picture")]
pub use chart::Chart;
pub use error::Error;
pub use instance::Instance;
pub use journal::record;
pub use lines::lines;
pub use row::{Row, Value};
pub use shard::Shard;
pub use split::{Split, Totals, Verdict};
pub use writer::{Format, RowWriter};
