//! The `pspace` command, as its users run it.

mod atropos;
mod paintbucket;
mod qbf;
mod support;
