//! The `pspace` command: it parses arguments, calls the library, and prints.

#![allow(unreachable_pub, reason = "a binary exports nothing")]

mod arguments;
mod commands;
mod console;
#[cfg(test)]
mod tests;

use std::{io, process::ExitCode};

use pspace::{Catalog, Error};

use console::{Console, remark};

const REJECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const OUT_OF_BUDGET: u8 = 3;

fn main() -> ExitCode {
    // Rust aborts when the system refuses it memory or stack, after saying so on standard error.
    #[cfg(unix)]
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        OUT_OF_BUDGET.into(),
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true)),
    );
    let mut console = Console { input: &mut io::stdin(), out: &mut io::stdout() };
    commands::run(&Catalog::standard(), std::env::args_os(), &mut console).unwrap_or_else(|error| {
        let status = match error.root() {
            // A game or a census ends when nobody reads it. Other commands go on to their status.
            Error::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Error::Rejected(_) | Error::WrongFunctions(_) => REJECTED,
            _ if error.is_budget() => OUT_OF_BUDGET,
            _ => BAD_INPUT,
        };
        remark(format_args!("error: {error}"));
        status.into()
    })
}
