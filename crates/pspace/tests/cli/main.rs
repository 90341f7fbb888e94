//! The `pspace` command, as its users run it.

mod paintbucket;
mod qbf;
mod support;
