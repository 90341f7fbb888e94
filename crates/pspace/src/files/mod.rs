//! The one place that reads and writes files. The path `-` is standard input or output.

mod identity;
mod input;
mod output;
mod path;

pub use input::{list, read, stream};
pub use output::{Output, check};
pub use path::{extension, is_standard, name};
