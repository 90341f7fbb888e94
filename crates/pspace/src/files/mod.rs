//! The one place that reads and writes files. The path `-` is standard input or output.

mod check;
mod identity;
mod input;
mod output;
mod path;
mod replace;

pub use check::check;
pub use input::{MAX_BYTES, list, read, stream};
pub use output::{Draft, Output};
pub use path::{extension, is_standard, name};
