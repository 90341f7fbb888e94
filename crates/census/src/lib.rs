#![doc = include_str!("../README.md")]

mod census;
#[cfg(feature = "picture")]
mod chart;
mod digest;
mod entry;
mod error;
mod instance;
mod journal;
mod lines;
mod record;
mod row;
mod shard;
mod split;
mod value;
mod writer;

pub use census::{Census, Failure, Summary, Trial};
#[cfg(feature = "picture")]
pub use chart::Chart;
pub use error::Error;
pub use instance::Instance;
pub use lines::lines;
pub use record::record;
pub use row::Row;
pub use shard::Shard;
pub use split::{Split, SplitSolution, Totals};
pub use value::Value;
pub use writer::{Format, RowWriter};
