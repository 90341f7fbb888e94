//! The `pspace` command, as its users run it.

mod atropos;
mod avoider_enforcer;
mod census;
mod commands;
#[cfg(unix)]
mod files;
mod flag_coloring;
mod journal;
mod paintbucket;
mod qbf;
mod qbf_to_atropos;
mod questions;
#[cfg(unix)]
mod recipes;
mod share;
mod support;
mod values;
