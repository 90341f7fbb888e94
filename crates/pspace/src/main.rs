//! The `pspace` command.

#![allow(unreachable_pub, reason = "a binary exports nothing")]

mod commands;
mod files;
mod games;
mod input;
mod journal;
mod memory;
mod output;
mod pictures;
mod reduced;
mod search;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

const REJECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const OUT_OF_BUDGET: u8 = 3;

/// Solves PSPACE-complete games exactly, and runs their hardness proofs.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  pspace generate checkerboard 7x7 | pspace solve paintbucket -\n\n\
        Exit status: 0 answered, 1 certificate rejected, 2 bad input or usage, 3 a budget ran out."
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // Rust aborts when the system refuses it memory or stack, after saying so on standard error.
    #[cfg(unix)]
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        OUT_OF_BUDGET.into(),
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true)),
    );
    Arguments::parse().command.run().unwrap_or_else(|error| {
        let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(if error.is::<solver_engine::Rejection>() {
            REJECTED
        } else if error.downcast_ref().is_some_and(solver_engine::Error::is_budget) {
            OUT_OF_BUDGET
        } else {
            BAD_INPUT
        })
    })
}
